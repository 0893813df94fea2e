//! How the evaluation is trained.

use super::fit::{Fit, BATCH};
use super::selfplay::{self, Sample};
use super::{probcut, storage};
use crate::data::Corpus;
use crate::learning::{Effort, Generation, Learner, Plan};
use crate::progress;
use anyhow::Result;
use plyground_engine::othello::training::{Model, Searcher, Weights, DISC, SHAPE};
use plyground_engine::pausable::finish;
use plyground_engine::random::Rng;
use plyground_engine::weights_file::Shape;

/// What Multi-ProbCut's coefficients can add to a packed model.
const SPREAD_CHARACTERS: usize = 60;
/// Weights without ProbCut get a first, rough fit of it once they have learnt from this many games.
const GAMES_BEFORE_PROBCUT: usize = 25_000;
const ROUGH_FORECASTS: usize = 200;
/// A schedule's last ProbCut fit has a position for this many games, up to its usual number.
const GAMES_PER_FORECAST: usize = 100;

const fn generation(
    games: usize,
    effort: Effort,
    memory: usize,
    passes: usize,
    td_lambda: f32,
) -> Generation {
    let plan = Plan {
        passes,
        rate: 0.04,
        td_lambda,
        carry: 0.0,
    };
    Generation {
        games,
        effort,
        memory,
        plan,
    }
}

pub struct Evaluation;

impl Learner for Evaluation {
    type Weights = Weights;

    const NAME: &'static str = "othello";
    const SHAPE: Shape = SHAPE;
    const CODE: [&'static [&'static str]; 2] = [
        &[include_str!("selfplay.rs")],
        &[
            include_str!("weights.rs"),
            include_str!("fit.rs"),
            include_str!("pattern_rows.rs"),
            include_str!("storage.rs"),
            crate::descent::CODE,
            include_str!("probcut.rs"),
        ],
    ];
    /// Early generations are cheap: they carry the endgame's truth back towards the opening.
    const FROM_NOTHING: &'static [Generation] = &[
        generation(6000, Effort::depth(1, 8), 1, 2, 1.0),
        generation(10_000, Effort::depth(1, 8), 1, 2, 0.97),
        generation(15_000, Effort::depth(2, 9), 1, 2, 0.93),
        generation(20_000, Effort::depth(2, 10), 1, 2, 0.88),
        generation(25_000, Effort::depth(3, 11), 2, 2, 0.83),
        generation(30_000, Effort::depth(4, 12), 2, 2, 0.78),
        generation(90_000, Effort::depth(6, 14), 1, 3, 0.78),
        generation(350_000, Effort::depth(6, 14), 2, 2, 0.78),
        generation(70_000, Effort::depth(8, 16), 3, 4, 0.78),
        Generation {
            games: 300_000,
            memory: 1,
            ..Self::ONWARD
        },
    ];
    const ONWARD: Generation = Generation {
        games: 100_000,
        effort: Effort::depth(10, 18),
        memory: 8,
        plan: Plan {
            passes: 3,
            rate: 0.01,
            td_lambda: 0.78,
            carry: 0.3,
        },
    };
    const MATCH_NODES: u64 = 10_000;

    fn untrained(rng: &mut Rng) -> String {
        storage::pack(&storage::rounded(&storage::untrained(rng), None))
    }

    fn unpack(text: &str) -> Weights {
        finish(Weights::unpack(text))
    }

    fn self_play(weights: &Weights, effort: Effort, seeds: &[u64]) -> Vec<Vec<u8>> {
        let mut searcher = Searcher::new(selfplay::TABLE_BITS);
        let play = |&seed: &u64| selfplay::play(&mut searcher, weights, effort, seed);
        seeds.iter().map(play).collect()
    }

    fn fit(start: &str, corpus: &Corpus, plan: Plan, characters: Option<usize>) -> Result<String> {
        let (previous, carried) = (storage::read(start), Self::unpack(start));
        let mut fit = Fit::new(&storage::values(&previous));
        let held_out = corpus.held_out(|record| selfplay::label(record, plan.td_lambda))?;
        say!("  mean error in discs on games that were not fitted, by empty squares:");
        report_errors("before", &carried, &held_out);

        let bar = progress::fraction("fitting");
        let label = |record: &[u8]| {
            let mut samples = selfplay::label(record, plan.td_lambda)?;
            for sample in samples.iter_mut().filter(|_| plan.carry > 0.0) {
                let estimate = carried.static_score(sample.board) as f32 / DISC as f32;
                sample.label += plan.carry * (estimate - sample.label);
            }
            Ok(samples)
        };
        corpus.stream((plan.passes, BATCH), &mut Rng::new(0), label, |batch| {
            bar.show(batch.progress);
            fit.learn(batch, plan.rate);
        })?;
        let characters = characters.map(|most| most - SPREAD_CHARACTERS);
        let model = Model {
            forecasts: previous.forecasts,
            ..storage::rounded(&fit.values(), characters)
        };
        let packed = storage::pack(&model);
        report_errors("after ", &Self::unpack(&packed), &held_out);
        say!(
            "  {} games, {} characters",
            corpus.games(),
            packed.chars().count()
        );
        match model.forecasts[0][0][0] == 0 && corpus.games() >= GAMES_BEFORE_PROBCUT {
            true => probcut::refit(&packed, corpus, ROUGH_FORECASTS),
            false => Ok(packed),
        }
    }

    fn finish(packed: String, corpus: &Corpus) -> Result<String> {
        match (corpus.games() / GAMES_PER_FORECAST).min(probcut::POSITIONS) {
            ..ROUGH_FORECASTS => Ok(packed),
            positions => probcut::refit(&packed, corpus, positions),
        }
    }

    fn play_pairs(weights: [&Weights; 2], nodes: u64, seeds: &[u64]) -> Vec<usize> {
        let play = |&seed: &u64| super::duel::play_pair(weights, nodes, seed);
        seeds.iter().map(play).collect()
    }
}

fn report_errors(when: &str, weights: &Weights, held_out: &[Sample]) {
    let estimate = |sample: &Sample| weights.static_score(sample.board) as f32 / DISC as f32;
    let estimates: Vec<f32> = held_out.iter().map(estimate).collect();
    let mut line = format!("    {when}");
    for range in [1..=14, 15..=24, 25..=34, 35..=44, 45..=56, 1..=56] {
        let inside = |(sample, _): &(&Sample, _)| range.contains(&sample.board.empties());
        let pairs = held_out.iter().zip(&estimates).filter(inside);
        let errors: Vec<f64> = pairs
            .map(|(it, estimate)| (it.label - estimate).abs() as f64)
            .collect();
        let mean = errors.iter().sum::<f64>() / errors.len().max(1) as f64;
        line += &format!("  {}-{}: {mean:.3}", range.start(), range.end());
    }
    say!("{line}");
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::Batch;

    #[test]
    fn a_short_fit_lowers_the_error_keeps_to_its_budget_and_agrees_with_the_bot() {
        let start = Evaluation::untrained(&mut Rng::new(1));
        let (weights, seeds) = (Evaluation::unpack(&start), Vec::from_iter(0..3));
        let games = Evaluation::self_play(&weights, Effort::depth(1, 6), &seeds);
        let label = |game: &Vec<u8>| selfplay::label(game, 1.0).unwrap();
        let samples: Vec<Sample> = games.iter().flat_map(label).collect();
        let [alone, shared] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            let mut fit = Fit::new(&storage::values(&storage::read(&start)));
            let batch = || Batch {
                samples: &samples,
                progress: 0.0,
            };
            (pool.unwrap()).install(|| (0..4).for_each(|_| fit.learn(batch(), 0.1)));
            fit.values()
        });
        assert!(alone == shared);

        let model = storage::rounded(&alone, Some(40_000));
        let packed = storage::pack(&model);
        assert!((39_900..=40_000).contains(&packed.chars().count()));
        let (bot, mut errors) = (Evaluation::unpack(&packed), [0.0; 2]);
        let estimates = Fit::new(&storage::values(&model)).pass(&samples);
        for (sample, estimate) in samples.iter().zip(estimates) {
            let [before, after] =
                [&weights, &bot].map(|it| it.static_score(sample.board) as f32 / DISC as f32);
            assert!((after - estimate).abs() < 0.2, "{after} for {estimate}");
            errors[0] += (before - sample.label).abs();
            errors[1] += (after - sample.label).abs();
        }
        assert!(errors[1] < 0.9 * errors[0], "{errors:?}");
    }
}
