//! Self-play games, and the labelled positions that they give.

use crate::data::Ply;
use crate::learning::Effort;
use anyhow::{ensure, Result};
use plyground_engine::clock::Budget;
use plyground_engine::game::Position;
use plyground_engine::othello::training::{Searcher, Weights, DISC};
use plyground_engine::othello::{Board, Othello};
use plyground_engine::random::Rng;

/// A table that fits the processor's cache, and is quick to clear between games.
pub const TABLE_BITS: u32 = 14;
/// Games open with up to this many exploring moves.
const LONGEST_OPENING: usize = 18;
/// After that, one move in this many explores: the search meets bad moves too.
const EXPLORATION: usize = 20;
/// Earlier positions are so few that they would only be learnt by heart.
const MOST_EMPTIES: u32 = 56;
/// With fewer empty squares the solver has taken over, so only one position in four is learnt.
const FEWEST_EMPTIES: u32 = 10;

/// A position, and what it is worth in discs to the side to move.
#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    pub label: f32,
}

/// Plays one game. Returns its record.
pub fn play(searcher: &mut Searcher, weights: &Weights, effort: Effort, seed: u64) -> Vec<u8> {
    searcher.forget();
    let mut rng = Rng::new(seed);
    let opening = 4 + rng.below(LONGEST_OPENING - 3);
    let (mut position, mut record) = (Othello::START, Vec::new());
    while let Some(next) = position.past_any_pass() {
        position = next;
        let (board, moves) = (position.board(), position.legal_squares());
        let budget = match board.empties() {
            empties if empties <= effort.exact_empties => Budget::UNLIMITED,
            _ => effort.budget,
        };
        let found = searcher.search(weights, board, moves, budget);
        let mut square = found.best;
        if record.len() / 3 < opening || rng.below(EXPLORATION) == 0 {
            // The best of a few random moves varies the game without throwing it away.
            let legal = position.legal_moves();
            let few = (0..=rng.below(4)).fold(0, |few, _| few | (1 << rng.pick(&legal)));
            square = searcher
                .search(weights, board, few, Budget::of_depth(1))
                .best;
        }
        let (cell, explored, score) = (square.into(), square != found.best, found.score);
        Ply {
            cell,
            explored,
            score,
        }
        .write(&mut record);
        position = position.play(square);
    }
    record
}

/// A game's positions. A label blends the position's own search with the
/// later ones, as in TD(λ): `td_lambda` is the share that comes from the rest of the game.
pub fn label(record: &[u8], td_lambda: f32) -> Result<Vec<Sample>> {
    let mut position = Othello::START;
    let (mut plies, mut samples) = (Vec::new(), Vec::new());
    for ply in Ply::read(record) {
        position = position.past_any_pass().unwrap_or(position);
        let square = ply.cell as u8;
        ensure!(
            position.legal_moves().contains(&square),
            "a stored game is damaged"
        );
        let score = ply.score as f32 / DISC as f32;
        plies.push((position, score, ply.explored));
        position = position.play(square);
    }
    let for_black = |position: &Othello| 1.0 - 2.0 * position.mover() as f32;
    // Black's view of the next position: its label, and its own search.
    let mut next_label = position.board().final_score() as f32 * for_black(&position);
    let mut next_score = next_label;
    for (position, score, explored) in plies.into_iter().rev() {
        let score = score * for_black(&position);
        // What an exploring move threw away is not this position's fault.
        let expected = if explored { next_score } else { score };
        (next_label, next_score) = (score + td_lambda * (next_label - expected), score);
        let label = next_label * for_black(&position);
        let board = position.board();
        let is_spared = board.empties() < FEWEST_EMPTIES && !(board.own % 251).is_multiple_of(4);
        if board.empties() <= MOST_EMPTIES && !is_spared {
            samples.push(Sample { board, label });
        }
    }
    Ok(samples)
}
