//! What the opponent may hold after its draw, in real cards.

use super::census::Census;
use plyground_engine::poker::abstraction::{self, BUCKETS, CLASSES};
use plyground_engine::poker::{Card, Cards, Evaluator, Strength};
use plyground_engine::random::Rng;

/// Deals in a range. About a quarter of them avoid the cards that the responder has seen.
const SAMPLES: usize = 1 << 17;
const WORDS: usize = SAMPLES / 64;

/// The hands before the draw.
pub struct Classes {
    pub census: Census,
    members: Vec<Vec<Cards>>,
}

impl Classes {
    pub fn count() -> Self {
        let mut members = vec![Vec::new(); CLASSES];
        let census = Census::take(CLASSES, |hand| {
            let class = abstraction::class(hand);
            members[class].push(hand);
            class
        });
        Self { census, members }
    }

    /// Deals a hand of the class, and draws to it. Gives its strength and all the cards used.
    fn play_out(&self, class: usize, plan: usize, rng: &mut Rng) -> (Strength, Cards) {
        let mut seen = rng.pick(&self.members[class]);
        let thrown = abstraction::discards(seen, plan);
        while seen.without(thrown).count() < 5 {
            seen = seen.with(Card::new(rng.below(52)));
        }
        (Evaluator::shared().rate_set(seen.without(thrown)), seen)
    }
}

/// A sample of the deals in which the opponent plays one way, the weakest hand first.
pub struct Range {
    strengths: Vec<Strength>,
    /// The first deal of each bucket, and the end of the last.
    starts: Vec<usize>,
    /// For each card, a bit for each deal in which the opponent has held it.
    holders: Vec<[u64; WORDS]>,
}

/// A range without the deals that the responder's own cards rule out.
pub struct Odds {
    /// How many deals fall in each bucket.
    pub reach: Vec<f32>,
    /// For each bucket, the share that the responder beats, less the share that beats it.
    pub edge: Vec<f32>,
}

impl Range {
    /// `weights` says how likely each plan and class is, in the order of a policy.
    pub fn sample(classes: &Classes, weights: &[f32], rng: &mut Rng) -> Self {
        let total: f64 = weights.iter().copied().map(f64::from).sum();
        let (mut deals, mut passed) = (Vec::new(), 0.0);
        for (place, &weight) in weights.iter().enumerate() {
            passed += f64::from(weight);
            let due = (passed / total * SAMPLES as f64).round() as usize;
            deals.resize_with(due, || {
                classes.play_out(place % CLASSES, place / CLASSES, rng)
            });
        }
        deals.sort_unstable();
        let mut holders = vec![[0; WORDS]; 52];
        for (deal, (_, seen)) in deals.iter().enumerate() {
            for card in seen.iter() {
                holders[card.number()][deal / 64] |= 1 << (deal % 64);
            }
        }
        let strengths: Vec<_> = deals.iter().map(|&(strength, _)| strength).collect();
        let start = |bucket| strengths.partition_point(|&it| abstraction::bucket(it) < bucket);
        let starts = (0..=BUCKETS).map(start).collect();
        Self {
            strengths,
            starts,
            holders,
        }
    }

    /// The odds for a responder who has `seen` these cards, and now holds `strength`.
    pub fn odds(&self, seen: Cards, strength: Strength) -> Odds {
        let mut possible = [u64::MAX; WORDS];
        for card in seen.iter() {
            let words = possible.iter_mut().zip(&self.holders[card.number()]);
            words.for_each(|(possible, held)| *possible &= !held);
        }
        let mut running = [0; WORDS + 1];
        for (word, bits) in possible.iter().enumerate() {
            running[word + 1] = running[word] + bits.count_ones();
        }
        let before = |deal: usize| {
            let part = possible
                .get(deal / 64)
                .map_or(0, |bits| bits % (1 << (deal % 64)));
            (running[deal / 64] + part.count_ones()) as f32
        };
        let tied = before(self.strengths.partition_point(|&it| it < strength));
        let better = before(self.strengths.partition_point(|&it| it <= strength));
        let bucket = |bounds: &[usize]| {
            let (start, end) = (before(bounds[0]), before(bounds[1]));
            let balance = (tied.clamp(start, end) - start) - (end - better.clamp(start, end));
            (end - start, balance / (end - start).max(1.0))
        };
        let (reach, edge) = self.starts.windows(2).map(bucket).unzip();
        Odds { reach, edge }
    }
}
