//! Heads-up five-card draw: `poker`, with fixed-limit betting, and `showdown`, without.

pub mod abstraction;
mod blueprint;
mod cards;
mod characters;
mod dealing;
mod evaluator;
mod protocol;
mod rules;
mod strategy;
mod strength;
#[cfg(feature = "tools")]
mod tools;
mod typed;

use crate::program::{bot, options};

use std::process::ExitCode;

pub use {
    blueprint::{Blueprint, CERTAIN, SHAPE},
    cards::{Card, Cards},
    dealing::{Deal, Table},
    evaluator::Evaluator,
    rules::{Action, Move, Phase, Role, Round, Variant},
    strategy::Strategy,
    strength::{Category, Strength},
    typed::parse_hand,
};

/// The names that `--strategy` takes.
pub const STRATEGIES: &[&str] = &[
    "best",
    "classic",
    "rock",
    "bluffer",
    "random",
    "always-call",
    "always-raise",
];

const PROFILE: options::Profile = options::Profile {
    program: "poker-bot",
    strategies: STRATEGIES,
    first_move_ms: 1000,
    move_ms: 50,
};

/// Runs `poker-bot` with this process's arguments.
pub fn main() -> ExitCode {
    run(&bot::arguments())
}

/// Runs `poker-bot` with the given arguments, on the standard streams.
pub fn run(args: &[String]) -> ExitCode {
    bot::on_stdin(&PROFILE, |input| {
        #[cfg(feature = "tools")]
        return tools::dispatch(args, input);
        #[cfg(not(feature = "tools"))]
        protocol::play_contest(&options::Options::parse(&PROFILE, args)?, input)
    })
}
