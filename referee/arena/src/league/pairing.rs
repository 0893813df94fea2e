//! Who plays next: the version whose rating is least sure, against rivals near its strength.

use plyground_stats::{expected_score, Pairs};

use super::state::State;
use plyground_games::seed::Dice;

/// A fit costs more than a fast game, and a few rounds change it little.
const ROUNDS_BETWEEN_FITS: u64 = 10;
/// A lopsided game tells less than this, but counts for this much. Otherwise a version that
/// always loses, whose rating no games can make sure, would be given them all.
const LEAST_INFORMATION: f64 = 0.1;
/// The weights of a draw are taken in steps of one in this many.
const GRAIN: usize = 1 << 30;

/// The rounds that every two versions have begun together. Those in progress count, so that
/// jobs and runs at once do not all make the same choice.
#[derive(Default)]
pub(super) struct Meetings(Pairs<u64>);

impl Meetings {
    pub fn add(&mut self, table: &[usize]) {
        for (seat, &a) in table.iter().enumerate() {
            for &b in &table[..seat] {
                *self.0.entry([a.min(b), a.max(b)]) += 1;
            }
        }
    }
}

/// Chooses tables by the ratings of a few rounds ago.
#[derive(Default)]
pub(super) struct Pairing {
    elos: Vec<f64>,
    fitted_at: u64,
}

impl Pairing {
    /// The versions of the next round, unless fewer than two are active.
    pub fn choose(&mut self, state: &State) -> Option<Vec<usize>> {
        let (count, round) = (state.versions.len(), state.rounds());
        if self.elos.len() != count || round >= self.fitted_at + ROUNDS_BETWEEN_FITS {
            (self.elos, self.fitted_at) = (state.tally.ladder.elos(count), round);
        }
        let mut rivals = state.active();
        let sureness = self.sureness(&state.meetings);
        let by_sureness = |a: &usize, b: &usize| sureness[*a].total_cmp(&sureness[*b]);
        let host = rivals.iter().copied().min_by(by_sureness)?;
        rivals.retain(|&rival| rival != host);
        let plan = &state.header.plan;
        let mut dice = plan.seed.derive("table", round).dice();
        let mut table = vec![host];
        while !rivals.is_empty() && (table.len() as u64) < plan.contest.round_games() {
            let weight = |&rival: &usize| self.information([host, rival]).powi(2);
            let weights: Vec<f64> = rivals.iter().map(weight).collect();
            table.push(rivals.swap_remove(draw(&weights, &mut dice)));
        }
        dice.shuffle(&mut table);
        (table.len() > 1).then_some(table)
    }

    /// For each version, a measure of one over its rating's variance.
    fn sureness(&self, meetings: &Meetings) -> Vec<f64> {
        let mut sureness = vec![0.0; self.elos.len()];
        for (pair, rounds) in meetings.0.iter() {
            let information = rounds as f64 * self.information(pair).max(LEAST_INFORMATION);
            pair.iter().for_each(|&it| sureness[it] += information);
        }
        sureness
    }

    /// What a game tells of the difference between two versions: most, 1/4, between equals.
    fn information(&self, [a, b]: [usize; 2]) -> f64 {
        let expected = expected_score(self.elos[a] - self.elos[b]);
        expected * (1.0 - expected)
    }
}

/// A place in `weights`, each as likely as its weight. Always to take the nearest rival would
/// rate a version by one opponent's habits.
fn draw(weights: &[f64], dice: &mut Dice) -> usize {
    let mut left = weights.iter().sum::<f64>() * dice.below(GRAIN) as f64 / GRAIN as f64;
    let place = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    place.unwrap_or(0)
}
