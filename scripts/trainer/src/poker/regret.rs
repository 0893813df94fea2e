//! Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), without sampling.

use super::blockers::Profiles;
use super::tree::{add_scaled, expectation, sum, Decision, Tree, Walker};
use anyhow::{ensure, Result};

/// The opponent is taken to slip into every option this often. That gives a sound answer to
/// moves that a good player never makes.
const TREMBLE: f32 = 1e-4;
/// Each iteration, a negative regret keeps this share.
const FORGIVENESS: f32 = 0.5;

/// What one player has learnt, in both roles.
#[derive(Clone, PartialEq)]
struct Player {
    regrets: Vec<f32>,
    /// The sum of the iterations' chances, weighted by reach and by the square of their number.
    totals: Vec<f32>,
}

impl Player {
    fn current(&self, decision: &Decision) -> Vec<f32> {
        proportions(&self.regrets[decision.span.clone()], decision.hands)
    }
}

/// The state of a search for the strategy that loses least to rivals who see more than it does.
pub struct Solver {
    /// The iterations done.
    pub iterations: u32,
    /// A cost in chips for always taking one option. It makes hands mix between options that
    /// are nearly equal.
    smoothing: f32,
    /// The bot, and then each rival.
    players: Vec<Player>,
    rivals: Vec<Profiles>,
}

impl Solver {
    pub fn new(tree: &Tree, smoothing: f32, rivals: Vec<Profiles>) -> Self {
        let player = Player {
            regrets: vec![0.0; tree.size],
            totals: vec![0.0; tree.size],
        };
        Self {
            iterations: 0,
            smoothing,
            players: vec![player; 1 + rivals.len()],
            rivals,
        }
    }

    /// Improves the bot and the next rival against each other, once in each role.
    pub fn iterate(&mut self, tree: &Tree) {
        self.iterations += 1;
        let rival = self.iterations as usize % self.rivals.len();
        let (bot, rivals) = self.players.split_at_mut(1);
        let mut lesson = Traversal {
            iteration: self.iterations as f32,
            smoothing: self.smoothing,
            players: [&mut bot[0], &mut rivals[rival]],
            profiles: [&tree.profiles, &self.rivals[rival]],
        };
        for _ in 0..2 {
            for role in 0..2 {
                tree.winnings(role, &mut lesson);
            }
            lesson.players.reverse();
            lesson.profiles.reverse();
        }
    }

    /// The bot's average policy, which is what converges.
    pub fn policy(&self, tree: &Tree) -> Vec<f32> {
        let decisions = (0..tree.nodes.len()).filter_map(|node| tree.decision(node));
        let totals = &self.players[0].totals;
        let chances = |it: &Decision| proportions(&totals[it.span.clone()], it.hands);
        decisions.flat_map(chances).collect()
    }

    /// A checkpoint: the iterations, the smoothing, and each player's regrets and totals, four
    /// bytes each.
    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = (self.players.iter()).flat_map(|it| it.regrets.iter().chain(&it.totals));
        let words = [self.iterations, self.smoothing.to_bits()].into_iter();
        let words = words.chain(numbers.map(|it| it.to_bits()));
        words.flat_map(u32::to_le_bytes).collect()
    }

    /// Goes on from a checkpoint of the same game and smoothing.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<()> {
        let size = self.players.len() * self.players[0].regrets.len();
        ensure!(
            bytes.len() == 8 * (size + 1),
            "it is damaged, or for another abstraction"
        );
        let words = bytes.as_chunks().0;
        let smoothing = f32::from_le_bytes(words[1]);
        ensure!(
            smoothing == self.smoothing,
            "it was made with --smoothing {smoothing}"
        );
        self.iterations = u32::from_le_bytes(words[0]);
        let players = self.players.iter_mut();
        let numbers = players.flat_map(|it| it.regrets.iter_mut().chain(&mut it.totals));
        (numbers.zip(&words[2..])).for_each(|(number, &word)| *number = f32::from_le_bytes(word));
        Ok(())
    }
}

/// One player's walk against another. The learner comes first.
struct Traversal<'a> {
    iteration: f32,
    smoothing: f32,
    players: [&'a mut Player; 2],
    profiles: [&'a Profiles; 2],
}

/// For each hand, chances in proportion to the positive weights; even ones if none is positive.
fn proportions(weights: &[f32], hands: usize) -> Vec<f32> {
    let mut chances: Vec<f32> = weights.iter().map(|&weight| weight.max(0.0)).collect();
    let mut sums = vec![0.0; hands];
    for option in chances.chunks(hands) {
        add_scaled(&mut sums, option, 1.0);
    }
    let even = hands as f32 / weights.len() as f32;
    for option in chances.chunks_mut(hands) {
        for (chance, &sum) in option.iter_mut().zip(&sums) {
            *chance = if sum > 0.0 { *chance / sum } else { even };
        }
    }
    chances
}

impl Walker for Traversal<'_> {
    fn profiles(&self) -> Option<[&Profiles; 2]> {
        Some(self.profiles)
    }

    fn opposing(&mut self, decision: &Decision, reach: &[f32]) -> Vec<f32> {
        let mut chances = self.players[1].current(decision);
        let weight = self.iteration.powi(2);
        let steady = 1.0 - TREMBLE * (chances.len() / decision.hands) as f32;
        let totals = self.players[1].totals[decision.span.clone()].chunks_mut(decision.hands);
        for (option, totals) in chances.chunks_mut(decision.hands).zip(totals) {
            for ((chance, total), reach) in option.iter_mut().zip(totals).zip(reach) {
                *total += weight * reach * *chance;
                *chance = steady * *chance + TREMBLE;
            }
        }
        chances
    }

    fn decide(&mut self, decision: &Decision, mut options: Vec<f32>, reach: &[f32]) -> Vec<f32> {
        let chances = self.players[0].current(decision);
        let value = expectation(&options, &chances, decision.hands);
        add_scaled(&mut options, &chances, -self.smoothing * sum(reach));
        let smoothed = expectation(&options, &chances, decision.hands);

        let age = self.iteration * self.iteration.sqrt();
        let memory = age / (age + 1.0);
        let regrets = self.players[0].regrets[decision.span.clone()].chunks_mut(decision.hands);
        for (option, regrets) in options.chunks(decision.hands).zip(regrets) {
            for ((regret, option), smoothed) in regrets.iter_mut().zip(option).zip(&smoothed) {
                *regret += option - smoothed;
                *regret *= if *regret > 0.0 { memory } else { FORGIVENESS };
            }
        }
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::poker::response::{exploitability, Fixed};
    use crate::poker::tree::Node;

    /// Three cards, an ante of 1, and one bet of 1.
    fn kuhn_poker() -> Tree {
        // These make equal cards never meet, and others half as often again.
        let profile = |card: usize| {
            let mut profile = crate::poker::blockers::Profile::ZERO;
            profile.0[..3].fill(-1.5f32.sqrt() / 3.0);
            profile.0[card] *= -2.0;
            profile
        };
        let mut tree = Tree {
            prior: vec![1.0 / 3.0; 3],
            profiles: [(0..3).map(profile).collect(), Vec::new()],
            ..Tree::default()
        };
        let checked_down = tree.add(Node::Showdown { stake: 1.0 });
        let called = tree.add(Node::Showdown { stake: 2.0 });
        let facing_bet = [0, 1].map(|loser| {
            let folded = tree.add(Node::Fold { loser, stake: 1.0 });
            tree.add_decision(loser, vec![folded, called], (3, 2), false)
        });
        let checked = tree.add_decision(1, vec![checked_down, facing_bet[0]], (3, 2), false);
        tree.add_decision(0, vec![checked, facing_bet[1]], (3, 2), false);
        tree
    }

    fn solved(tree: &Tree, rivals: usize, iterations: u32) -> Solver {
        let mut solver = Solver::new(tree, 0.0, vec![tree.profiles.clone(); rivals]);
        (0..iterations).for_each(|_| solver.iterate(tree));
        solver
    }

    #[test]
    fn kuhn_poker_is_worth_minus_one_eighteenth() {
        let tree = kuhn_poker();
        let policy = solved(&tree, 1, 3000).policy(&tree);
        let value = tree.winnings(
            0,
            &mut Fixed {
                own: &policy,
                opposing: &policy,
            },
        );
        assert!((value + 1.0 / 18.0).abs() < 1e-4, "{value}");
        assert!(exploitability(&tree, &policy) < 5e-4);
        // Rivals who take turns shake the policy, so it settles more slowly.
        assert!(exploitability(&tree, &solved(&tree, 2, 3000).policy(&tree)) < 5e-3);
    }

    #[test]
    fn even_chances_in_kuhn_poker_lose_eleven_twenty_fourths() {
        let tree = kuhn_poker();
        let lost = exploitability(&tree, &solved(&tree, 2, 0).policy(&tree));
        assert!((lost - 11.0 / 24.0).abs() < 1e-6, "{lost}");
    }

    #[test]
    fn a_checkpoint_resumes_exactly_and_only_with_its_own_settings() {
        let tree = kuhn_poker();
        let checkpoint = solved(&tree, 2, 20).to_bytes();
        let mut resumed = solved(&tree, 2, 0);
        resumed.restore(&checkpoint).unwrap();
        (20..50).for_each(|_| resumed.iterate(&tree));
        assert!(resumed.players == solved(&tree, 2, 50).players);

        assert!(resumed.restore(&checkpoint[1..]).is_err());
        assert!(Solver {
            smoothing: 0.1,
            ..resumed
        }
        .restore(&checkpoint)
        .is_err());
    }
}
