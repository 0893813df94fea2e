//! Follows a schedule: each generation plays with the last one's weights, and improves them.

use super::fit::Fit;
use super::{Rows, Subject};
use crate::checkpoint;
use anyhow::Result;
use plyground_engine::random::Rng;
use std::path::PathBuf;

/// One game in this many is kept out of the fit, to measure it.
const HELD_OUT: usize = 25;

/// The options of `train GAME weights`.
#[derive(clap::Args)]
pub struct Settings {
    /// Where games and each generation's weights are kept [default: training/GAME]
    #[arg(long)]
    checkpoints: Option<PathBuf>,
    /// Where the packed weights go [default: bots/engine/src/GAME/weights.txt]
    #[arg(long)]
    out: Option<PathBuf>,
    /// Decides every game. Give each seed a checkpoint folder of its own
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The games that one generation plays.
pub struct Games {
    /// Their checkpoint.
    pub path: PathBuf,
    pub count: usize,
    /// The search's limit for a move.
    pub nodes: u64,
    pub seed: u64,
}

impl Games {
    /// All their records. `play` gets a seed, which must decide the game.
    pub fn records(&self, play: impl Fn(u64) -> Vec<u8> + Sync) -> Result<Vec<Vec<u8>>> {
        let play = |_: &mut (), game| play(self.seed ^ game as u64);
        checkpoint::records(&self.path, self.count, || (), play)
    }
}

/// Runs every generation that the checkpoints lack, and writes the last one's weights.
pub fn run<const WIDTH: usize, const VIEWS: usize, S: Subject<WIDTH, VIEWS>>(
    settings: Settings,
) -> Result<()> {
    let folder = (settings.checkpoints).unwrap_or(format!("training/{}", S::NAME).into());
    let out = (settings.out).unwrap_or(format!("bots/engine/src/{}/weights.txt", S::NAME).into());
    checkpoint::folder(&folder)?;
    let mut seeds = Rng::new(settings.seed);
    let mut packed = S::pack(S::untrained(&mut seeds));
    let mut played = Vec::new();
    for (index, &(count, nodes, memory, epochs)) in S::SCHEDULE.iter().enumerate() {
        let file = |extension| folder.join(format!("generation-{}.{extension}", index + 1));
        let (rows, path, seed) = (S::unpack(&packed), file("games"), seeds.next_u64());
        played.push(S::self_play(
            rows.clone(),
            &Games {
                path,
                count,
                nodes,
                seed,
            },
        )?);
        packed = checkpoint::text(&file("weights"), || {
            print!("generation {} of {}: ", index + 1, S::SCHEDULE.len());
            learn::<WIDTH, VIEWS, S>(
                &rows,
                &played[played.len() - memory..].concat(),
                epochs,
                S::peak_rate(index),
                seed,
            )
        })?;
    }
    checkpoint::save(&out, packed + "\n")
}

/// Improves a model on some games, and packs it.
fn learn<const WIDTH: usize, const VIEWS: usize, S: Subject<WIDTH, VIEWS>>(
    rows: &Rows<WIDTH>,
    games: &[Vec<u8>],
    epochs: usize,
    peak_rate: f32,
    seed: u64,
) -> Result<String> {
    let mut samples = [Vec::new(), Vec::new()];
    for (index, game) in games.iter().enumerate() {
        samples[(index % HELD_OUT == 0) as usize].extend(S::samples(game)?);
    }
    let ([mut fitted, held_out], fit) = (samples, Fit::<WIDTH, VIEWS, S>::new);
    let learnt = fit(rows).run(&mut fitted, epochs, peak_rate, &mut Rng::new(seed));
    let [before, after] = [rows, &learnt].map(|rows| fit(rows).error(&held_out));
    let own = fit(&learnt).error(&fitted[..held_out.len().min(fitted.len())]);
    let packed = S::pack(learnt);
    println!(
        "{} positions, {} characters; error {own:.4}, and on other games {after:.4}, from {before:.4}",
        fitted.len(),
        packed.chars().count()
    );
    Ok(packed)
}
