//! The training schedule: each generation plays with the last one's weights, and improves them.

use super::fit::{untrained, Fit, Sample};
use super::{make_folder, selfplay};
use crate::checkpoint;
use anyhow::Result;
use plyground_engine::random::Rng;
use plyground_engine::score4::training::{Model, Network};
use std::path::PathBuf;

/// One game in this many is kept out of the fit, to measure it.
const HELD_OUT: usize = 25;

/// For each generation: its games, the nodes for a move, how many generations' games are
/// fitted, counting its own, and the passes over them. Recent games are worth more than
/// many: fitting four generations in place of two lost 41 ± 33 Elo.
const SCHEDULE: &[(usize, u64, usize, usize)] = &[
    (3000, 200, 1, 4),
    (4000, 300, 1, 4),
    (8000, 500, 1, 3),
    (16_000, 800, 2, 3),
    (30_000, 1200, 2, 3),
    (10_000, 1200, 2, 2),
    (10_000, 1200, 2, 3),
    (6000, 1500, 2, 2),
    (6000, 1500, 2, 2),
    (6000, 1500, 2, 2),
    (6000, 1500, 2, 2),
    (6000, 2000, 3, 2),
    (6000, 2000, 3, 2),
    (6000, 2000, 4, 3),
];

/// The options of `train score4 weights`.
#[derive(clap::Args)]
pub struct Settings {
    /// Where games and each generation's weights are kept
    #[arg(long, default_value = "training/score4")]
    checkpoints: PathBuf,
    /// Where the packed weights go
    #[arg(long, default_value = "bots/engine/src/score4/weights.txt")]
    out: PathBuf,
    /// Decides every game. Give each seed a checkpoint folder of its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Runs every generation that the checkpoints lack, and writes the last one's weights.
pub fn run(settings: &Settings) -> Result<()> {
    let folder = &settings.checkpoints;
    make_folder(folder)?;
    let mut seeds = Rng::new(settings.seed);
    let mut packed = untrained(&mut seeds).pack();
    let mut games = Vec::new();
    for (index, &(count, nodes, memory, epochs)) in SCHEDULE.iter().enumerate() {
        let file = |extension| folder.join(format!("generation-{}.{extension}", index + 1));
        let (model, seed) = (Model::unpack(&packed), seeds.next_u64());
        let network = Network::new(&model);
        let play = |_: &mut (), game| selfplay::play(&network, nodes, seed ^ game as u64);
        games.push(checkpoint::records(&file("games"), count, || (), play)?);
        packed = checkpoint::text(&file("weights"), || {
            print!("generation {} of {}: ", index + 1, SCHEDULE.len());
            learn(
                &model,
                &games[games.len() - memory..].concat(),
                epochs,
                seed,
            )
        })?;
    }
    checkpoint::save(&settings.out, packed + "\n")
}

/// Improves a model on some games, and packs it.
pub fn learn(model: &Model, games: &[Vec<u8>], epochs: usize, seed: u64) -> Result<String> {
    let mut samples = [Vec::new(), Vec::new()];
    for (index, game) in games.iter().enumerate() {
        let labelled = selfplay::label(game)?.into_iter();
        samples[(index % HELD_OUT == 0) as usize].extend(labelled.map(Sample::new));
    }
    let [mut fitted, held_out]: [Vec<&Sample>; 2] = samples.each_ref().map(|s| s.iter().collect());
    let learnt = Fit::new(model).run(&mut fitted, epochs, &mut Rng::new(seed));
    let [before, after] = [model, &learnt].map(|model| Fit::new(model).error(&held_out));
    let own = Fit::new(&learnt).error(&fitted[..held_out.len().min(fitted.len())]);
    let packed = learnt.pack();
    println!(
        "{} positions, {} characters; error {own:.4}, and on other games {after:.4}, from {before:.4}",
        fitted.len(),
        packed.chars().count()
    );
    Ok(packed)
}
