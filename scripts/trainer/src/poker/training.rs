//! `train poker strategy`.

use super::blockers;
use super::model::{Deck, Model};
use super::regret::Solver;
use super::response::{exploitability, Fixed};
use super::rounding;
use crate::checkpoint::{self, Identity};
use crate::learning::spare_characters;
use crate::progress;
use anyhow::{ensure, Context, Result};
use plyground_engine::poker::{Blueprint, Role, Variant, SHAPE};
use plyground_engine::random::Rng;
use plyground_engine::weights_file::with_checksum;
use std::fs;
use std::path::{Path, PathBuf};

/// The sources that decide the regrets.
const CODE: [&str; 5] = [
    include_str!("blockers.rs"),
    include_str!("census.rs"),
    include_str!("model.rs"),
    include_str!("regret.rs"),
    include_str!("tree.rs"),
];
const ITERATIONS_BETWEEN_CHECKPOINTS: u32 = 100;
const SHOWDOWN_CHARACTERS: usize = 500;

/// The defaults make the committed strategy.
#[derive(clap::Args)]
pub struct Settings {
    /// Passes over the whole game
    #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
    iterations: u32,
    /// Hands mix between bets whose values are within this many chips
    #[arg(long, default_value_t = 0.03, value_parser = chips)]
    smoothing: f32,
    /// The folder that keeps unfinished work
    #[arg(long, default_value = "training/poker")]
    checkpoints: PathBuf,
    /// The file to write
    #[arg(long, default_value = "bots/engine/src/poker/strategy.txt")]
    out: PathBuf,
}

fn chips(text: &str) -> Result<f32, &'static str> {
    let value = text.parse().ok().filter(|it| (0.0..=10.0).contains(it));
    value.ok_or("expected a number from 0 to 10")
}

/// Solves both variants, and writes the strategy file.
pub fn run(settings: &Settings) -> Result<()> {
    let identity = Identity::of_code("poker", &CODE);
    for job in ["poker", "showdown"] {
        checkpoint::folder(&settings.checkpoints, job, &identity)?;
    }
    let deck = Deck::count();
    let (spare, mut text) = (spare_characters("poker", "strategy.txt")?, String::new());
    // With no bets, `showdown` has no bluffs to hide.
    for (variant, smoothing, characters) in [
        (
            Variant::Poker,
            settings.smoothing,
            spare - SHOWDOWN_CHARACTERS,
        ),
        (Variant::Showdown, 0.0, SHOWDOWN_CHARACTERS),
    ] {
        let model = Model::new(&deck, variant);
        let policy = solve(&model, smoothing, settings)?;
        let line = rounding::packed(&model, &policy, characters);
        text += &format!("{line}\n");

        let stored = model.tabulate(&Blueprint::unpack(variant, &text).into());
        let mut against_itself = Fixed {
            own: &stored,
            opposing: &stored,
        };
        say!(
            "{}: {} characters; the button wins {:+.4} chips a hand; \
             a best response wins {:.4}, or {:.4} before rounding",
            super::name(variant),
            line.chars().count(),
            model
                .tree
                .winnings(Role::Button as usize, &mut against_itself),
            exploitability(&model.tree, &stored),
            exploitability(&model.tree, &policy),
        );
    }
    checkpoint::save(&settings.out, with_checksum(&text, SHAPE))
}

fn solve(model: &Model, smoothing: f32, settings: &Settings) -> Result<Vec<f32>> {
    let name = super::name(model.variant);
    let path = settings.checkpoints.join(format!("{name}.regrets"));
    let rivals = blockers::informed(&model.tree.profiles, &mut Rng::new(1));
    let mut solver = Solver::new(&model.tree, smoothing, rivals.into());
    if path.exists() {
        resume(&mut solver, &path, settings.iterations)
            .with_context(|| format!("cannot resume from {}", path.display()))?;
    }
    let bar = progress::bar(name, settings.iterations as usize);
    while solver.iterations < settings.iterations {
        solver.iterate(&model.tree);
        let done = solver.iterations;
        if done.is_multiple_of(ITERATIONS_BETWEEN_CHECKPOINTS) || done == settings.iterations {
            checkpoint::save(&path, solver.to_bytes())?;
        }
        bar.set_position(done.into());
    }
    bar.finish_and_clear();
    Ok(solver.policy(&model.tree))
}

fn resume(solver: &mut Solver, path: &Path, iterations: u32) -> Result<()> {
    solver.restore(&fs::read(path)?)?;
    let done = solver.iterations;
    ensure!(done <= iterations, "it already holds {done} iterations");
    Ok(())
}
