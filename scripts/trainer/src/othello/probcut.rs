//! Fits Multi-ProbCut's model of how far shallow searches are from deep ones.

use super::as_black;
use super::selfplay::{self, Sample};
use super::storage;
use super::weights::Evaluation;
use crate::data::Corpus;
use crate::learning::{read_weights, Learner};
use crate::{checkpoint, progress};
use anyhow::{ensure, Result};
use plyground_engine::clock::Budget;
use plyground_engine::othello::training::{
    bias_terms, probe_depth, spread_terms, Forecasts, Searcher, Weights, DISC, SPREAD_TERMS,
    SPREAD_UNIT,
};
use plyground_engine::othello::Board;
use plyground_engine::weights_file::with_checksum;
use rayon::prelude::*;
use std::path::PathBuf;

/// The positions that a full fit searches.
pub const POSITIONS: usize = 2000;
/// Fewer would leave the endgame's coefficients to chance.
const FEWEST_POSITIONS: usize = 100;
const TABLE_BITS: u32 = 16;
const DEEPEST: u32 = 10;
/// The endgames that are solved for the fit.
const ENDGAMES: std::ops::RangeInclusive<u32> = 12..=20;
/// Lopsided positions have wide errors, and do not decide games.
const CLOSE_DISCS: f32 = 20.0;
/// A normal distribution's standard deviation over its mean absolute deviation.
const SIGMA_PER_MEAN_ERROR: f32 = 1.2533;

type Terms = [f32; SPREAD_TERMS];

/// What a deep search added to one forecast, in discs, and the terms that are to explain it.
struct Observation {
    endgame: bool,
    spread_terms: Terms,
    bias_terms: Terms,
    miss: f32,
}

/// The options of `train othello probcut`.
#[derive(clap::Args)]
pub struct Settings {
    /// Files of self-play games, which give the positions
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The weights file to change
    #[arg(long)]
    weights: PathBuf,
    /// How many positions to search
    #[arg(long, default_value_t = POSITIONS)]
    positions: usize,
}

/// Runs `train othello probcut`.
pub fn run(settings: &Settings) -> Result<()> {
    let packed = read_weights::<Evaluation>(&settings.weights)?;
    let corpus = Corpus::open(Evaluation::NAME, &settings.files)?;
    let packed = refit(&packed, &corpus, settings.positions)?;
    checkpoint::save(&settings.weights, with_checksum(&packed, Evaluation::SHAPE))
}

/// The same weights, with margins from about `count` positions that no fit has seen.
pub fn refit(packed: &str, corpus: &Corpus, count: usize) -> Result<String> {
    let samples = corpus.held_out(|record| selfplay::label(record, 0.0))?;
    ensure!(
        count.min(samples.len() / 2) >= FEWEST_POSITIONS,
        "ProbCut needs {FEWEST_POSITIONS} positions or more, from a few hundred games"
    );
    let mut model = storage::read(packed);
    model.forecasts = Default::default();
    let weights = Evaluation::unpack(&storage::pack(&model));
    model.forecasts = fit(&weights, &samples, count);
    Ok(storage::pack(&model))
}

/// The coefficients of the spreads and of the biases, from about `count` of the samples.
/// The `weights` have no such fit yet, so they search at full width.
fn fit(weights: &Weights, samples: &[Sample], count: usize) -> [Forecasts; 2] {
    let suitable = |sample: &&Sample| {
        sample.label.abs() < CLOSE_DISCS && sample.board.empties() >= *ENDGAMES.start()
    };
    let samples: Vec<&Sample> = samples.iter().filter(suitable).collect();
    let spaced = samples.par_iter().step_by((samples.len() / count).max(1));
    let bar = progress::bar("measuring forecasts", spaced.len());
    let observations: Vec<Observation> = spaced
        .flat_map_iter(|sample| {
            bar.inc(1);
            observe(weights, sample.board)
        })
        .collect();
    bar.finish_and_clear();
    let [midgame, endgame] = [false, true].map(|endgame| {
        let observations = observations.iter().filter(|it| it.endgame == endgame);
        let biases = least_squares(observations.clone().map(|it| (it.bias_terms, it.miss)));
        let spreads = least_squares(observations.map(|it| {
            let bias: f32 = it.bias_terms.iter().zip(biases).map(|(a, b)| a * b).sum();
            (
                it.spread_terms,
                (it.miss - bias).abs() * SIGMA_PER_MEAN_ERROR,
            )
        }));
        say!("  spreads {spreads:.2?}, biases {biases:.2?}");
        [spreads, biases].map(|fit| fit.map(|it| (it / SPREAD_UNIT).round() as i32))
    });
    [0, 1].map(|kind| [midgame[kind], endgame[kind]])
}

fn observe(weights: &Weights, board: Board) -> Vec<Observation> {
    let empties = board.empties();
    let moves = as_black(board).legal_squares();
    let mut searcher = Searcher::new(TABLE_BITS);
    let mut search = |depth| {
        searcher
            .search(weights, board, moves, Budget::of_depth(depth))
            .score
    };
    let mut scores = vec![weights.static_score(board)];
    scores.extend((1..=DEEPEST).map(&mut search));
    let exact = ENDGAMES
        .contains(&empties)
        .then(|| (empties, search(empties)));

    let deeper = (1..=DEEPEST).map(|depth| (depth, scores[depth as usize]));
    let mut observations = Vec::new();
    for (depth, score) in deeper.chain(exact) {
        for probe in [0, probe_depth(empties, depth)] {
            observations.push(Observation {
                endgame: depth == empties,
                spread_terms: spread_terms(empties, depth, probe),
                bias_terms: bias_terms(empties, depth, probe),
                miss: (score - scores[probe as usize]) as f32 / DISC as f32,
            });
        }
    }
    observations
}

/// Solves the normal equations by Gauss-Jordan elimination. An unused term gets zero.
fn least_squares(observations: impl Iterator<Item = (Terms, f32)>) -> Terms {
    let mut rows = [[0.0; SPREAD_TERMS + 1]; SPREAD_TERMS];
    for (terms, value) in observations {
        for (row, &term) in rows.iter_mut().zip(&terms) {
            let others = terms.iter().chain([&value]);
            for (cell, &other) in row.iter_mut().zip(others) {
                *cell += term as f64 * other as f64;
            }
        }
    }
    for pivot in 0..SPREAD_TERMS {
        rows[pivot][pivot] += 1e-6;
        let unit = rows[pivot].map(|cell| cell / rows[pivot][pivot]);
        for row in &mut rows {
            *row = std::array::from_fn(|column| row[column] - row[pivot] * unit[column]);
        }
        rows[pivot] = unit;
    }
    rows.map(|row| row[SPREAD_TERMS] as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn least_squares_recovers_a_known_model() {
        let observe = |x: f32| ([1.0, x, x * x, 0.0, 0.0], 2.0 - 3.0 * x + 0.5 * x * x);
        let found = least_squares((0..10).map(|x| observe(x as f32)));
        for (found, wanted) in found.into_iter().zip([2.0, -3.0, 0.5, 0.0, 0.0]) {
            assert!((found - wanted).abs() < 1e-4, "{found} for {wanted}");
        }
    }
}
