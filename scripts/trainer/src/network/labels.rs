//! The record of a self-play game, and the labels that it gives.

use plyground_engine::neurons::UNIT;
use plyground_engine::scores::is_proven;

/// Set on a recorded cell that was not the search's choice.
const EXPLORED: u8 = 0x80;

/// The share of the points that log-odds stand for.
pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// One move of a game.
#[derive(Clone, Copy)]
pub struct Ply {
    pub cell: usize,
    /// Whether the move was not the search's choice.
    pub explored: bool,
    /// The search's score before the move.
    pub score: i32,
}

impl Ply {
    /// Appends the move to a game's record, in three bytes.
    pub fn write(self, record: &mut Vec<u8>) {
        record.push(self.cell as u8 | if self.explored { EXPLORED } else { 0 });
        record.extend((self.score as i16).to_le_bytes());
    }

    /// The moves in a record.
    pub fn read(record: &[u8]) -> impl Iterator<Item = Self> + '_ {
        record.chunks_exact(3).map(|bytes| Self {
            cell: (bytes[0] & !EXPLORED) as usize,
            explored: bytes[0] & EXPLORED != 0,
            score: i16::from_le_bytes([bytes[1], bytes[2]]) as i32,
        })
    }
}

/// Labels a game's positions, which are given from the last to the first.
pub struct Hindsight {
    weight: f32,
    later_for_first: Option<f32>,
}

impl Hindsight {
    /// `weight` is how much of a label comes from the rest of the game, and not from its own search.
    pub fn new(weight: f32) -> Self {
        Self {
            weight,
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
                own + self.weight * (flip(later) - own)
            }
            _ => own,
        };
        self.later_for_first = Some(flip(label));
        label
    }
}
