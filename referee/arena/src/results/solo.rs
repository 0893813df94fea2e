//! The scores of two players on the same seeds of a solo contest.

use plyground_stats::Z_95;
use serde::Serialize;

use super::repeats::Variety;
use super::round::Leg;
use plyground_journal::{Contest, Score};

const KEPT_SEEDS: usize = 5;
/// Logarithms are summed as whole numbers of this size, so that their order changes nothing.
const LOG_UNIT: f64 = 1e-9;

/// A mean, and half the width of its 95% interval.
#[derive(Default)]
pub struct Mean {
    count: u64,
    sum: f64,
    squares: f64,
    /// Of the seeds. Repeated ones make the mean no surer.
    variety: Variety,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.count += 1;
        self.sum += value;
        self.squares += value * value;
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn value(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    pub fn error(&self) -> Option<f64> {
        let (mean, count) = (self.value().filter(|_| self.count > 1)?, self.count as f64);
        let residuals = self.squares - 2.0 * mean * self.sum + mean * mean * count;
        let error = Z_95 * (residuals.max(0.0) * (count / (count - 1.0))).sqrt() / count;
        let widened = error / self.variety.weight().sqrt();
        self.variety.allows_an_interval().then_some(widened)
    }
}

/// One seed, with the game and the score of each player.
#[derive(Serialize)]
pub struct SeedScores {
    pub seed: Option<u32>,
    pub games: [u64; 2],
    pub scores: [Score; 2],
    #[serde(skip)]
    gap: f64,
}

#[derive(Default)]
pub struct SoloScores {
    pub scores: [Mean; 2],
    /// The first player's score less the second's.
    pub difference: Mean,
    log_ratio: Mean,
    /// The seeds on which the two differ most, widest first.
    pub widest: Vec<SeedScores>,
}

impl SoloScores {
    pub(super) fn add(&mut self, contest: &Contest, legs: [&Leg; 2], variety: Variety) {
        (self.difference.variety, self.log_ratio.variety) = (variety, variety);
        // The score of a failure would pass for the best one.
        let has_failed = |leg: &&Leg| leg.faulted || leg.score < Score::ZERO;
        if contest.lower_is_better && legs.iter().any(has_failed) {
            return;
        }
        let scores = legs.map(|leg| leg.score);
        let [a, b] = scores.map(Score::value);
        self.scores[0].add(a);
        self.scores[1].add(b);
        self.difference.add(a - b);
        let log_ratio = (a > 0.0 && b > 0.0).then(|| (a / b).ln());
        if let Some(log_ratio) = log_ratio {
            self.log_ratio.add((log_ratio / LOG_UNIT).round());
        }
        let gap = match contest.by_ratio {
            true => log_ratio.map_or(f64::INFINITY, f64::abs),
            false => (a - b).abs(),
        };
        if scores[0] != scores[1] {
            self.keep_if_wide(SeedScores {
                seed: legs[0].referee_seed,
                games: legs.map(|leg| leg.number),
                scores,
                gap,
            });
        }
    }

    /// The geometric mean of the first player's score over the second's.
    pub fn ratio(&self) -> Option<f64> {
        Some((self.log_ratio.value()? * LOG_UNIT).exp())
    }

    /// The ends of its 95% interval.
    pub fn ratio_interval(&self) -> Option<[f64; 2]> {
        let (ratio, spread) = (self.ratio()?, (self.log_ratio.error()? * LOG_UNIT).exp());
        Some([ratio / spread, ratio * spread])
    }

    /// The seeds that have a ratio: those on which both scores are above 0.
    pub fn ratio_count(&self) -> u64 {
        self.log_ratio.count()
    }

    fn keep_if_wide(&mut self, seed: SeedScores) {
        self.widest.push(seed);
        let widest_first = |a: &SeedScores, b: &SeedScores| b.gap.total_cmp(&a.gap);
        self.widest
            .sort_by(|a, b| widest_first(a, b).then(a.games.cmp(&b.games)));
        self.widest.truncate(KEPT_SEEDS);
    }
}
