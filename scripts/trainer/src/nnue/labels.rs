//! The labels that a self-play game gives.

use crate::data::Ply;
use plyground_engine::scores::is_proven;
use plyground_engine::scores::UNIT;

/// The share of the points that log-odds stand for.
pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// Labels a game's positions by TD(λ). They are given from the last to the first.
pub struct TdLambda {
    lambda: f32,
    later_for_first: Option<f32>,
}

impl TdLambda {
    /// `lambda` is how much of a label comes from the rest of the game, and not from its own search.
    pub fn new(lambda: f32) -> Self {
        Self {
            lambda,
            later_for_first: None,
        }
    }

    /// The mover's share of the points. It blends the position's own search with the later
    /// ones, as far as the moves in between were the search's choice.
    pub fn label(&mut self, seat: usize, ply: Ply) -> f32 {
        let flip = |share: f32| if seat == 0 { share } else { 1.0 - share };
        let own = logistic(ply.score as f32 / UNIT as f32);
        let label = match self.later_for_first {
            Some(later) if !ply.explored && !is_proven(ply.score) => {
                own + self.lambda * (flip(later) - own)
            }
            _ => own,
        };
        self.later_for_first = Some(flip(label));
        label
    }
}
