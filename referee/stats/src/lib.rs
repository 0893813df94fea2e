//! The arithmetic of results. Counts always run from the worst result to the best:
//! five for pairs, three for games, and more for the rounds of a larger table.
//!
//! It uses no other crate of the project, and does no input or output.

mod chains;
mod chips;
mod elo;
mod fit;
mod ladder;
mod pairs;
mod sample;
mod sprt;
mod times;

pub use chips::ChipTally;
pub use elo::Estimate;
pub use ladder::{Encounter, Ladder, Rating, Ratings};
pub use pairs::Pairs;
pub use sample::Sample;
pub use sprt::{Decision, Model, Sprt};
pub use times::Times;

/// The standard deviations on each side of a 95% interval.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// Elo points for one unit of log odds.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// A share of the points, from 0 to 1, and how often it comes.
#[derive(Clone, Copy)]
struct Chance {
    score: f64,
    probability: f64,
}

/// The observed distribution and its sample size. An empty cell counts as
/// `EMPTY_CELL`, as in fishtest, so that every result stays possible.
fn distribution(Sample { counts, weight, .. }: Sample) -> (Vec<Chance>, f64) {
    const EMPTY_CELL: f64 = 1e-3;
    let weights = || {
        counts
            .iter()
            .map(|&count| (count as f64 * weight).max(EMPTY_CELL))
    };
    let size: f64 = weights().sum();
    let best = (counts.len() - 1) as f64;
    let chance = |(i, weight)| Chance {
        score: i as f64 / best,
        probability: weight / size,
    };
    (weights().enumerate().map(chance).collect(), size)
}

fn mean_and_variance(chances: &[Chance]) -> (f64, f64) {
    let mean: f64 = chances.iter().map(|c| c.probability * c.score).sum();
    (
        mean,
        chances
            .iter()
            .map(|c| c.probability * (c.score - mean).powi(2))
            .sum(),
    )
}

/// The share of the points that goes to a player who is `elo` ahead.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}
