//! Self-play games, and the labelled positions that they give.

use anyhow::{ensure, Result};
use plyground_engine::clock::Budget;
use plyground_engine::random::Rng;
use plyground_engine::score4::training::{is_proven, Board, Choice, Network, Searcher, UNIT, WIN};

/// A table that fits the processor's cache, and is quick to make for each game.
const TABLE_BITS: u32 = 14;
/// Games open with up to this many exploring moves.
const LONGEST_OPENING: usize = 10;
/// After that, one move in this many explores: the search meets bad moves too.
const EXPLORATION: usize = 12;
/// How much of a label comes from the rest of the game, and not from its own search.
const HINDSIGHT: f32 = 0.7;
/// The search finds a win this short without asking the evaluation.
const SHORT_WIN_PLIES: i32 = 3;
/// Set on a recorded cell that was not the search's choice.
const EXPLORED: u8 = 0x80;

/// A position's share of the points, from 0 to 1, for the side to move.
pub type Labelled = (Board, f32);

/// The share of the points that log-odds stand for.
pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The cells of a mask.
pub fn cells_of(mask: u64) -> Vec<usize> {
    (0..64).filter(|cell| mask >> cell & 1 == 1).collect()
}

/// Plays one game. The record has three bytes a move: its cell, and the search's score before it.
pub fn play(network: &Network, nodes: u64, seed: u64) -> Vec<u8> {
    let (mut searcher, mut rng) = (Searcher::new(network, TABLE_BITS), Rng::new(seed));
    let opening = 2 + rng.below(LONGEST_OPENING - 1) as u32;
    let (mut board, mut record) = (Board::default(), Vec::new());
    loop {
        let (cell, explored, score) = match Choice::on(board) {
            Choice::Decided(_) => return record,
            Choice::Block(cell) => (cell, false, 0),
            Choice::Free(safe) => {
                let found = searcher.search(board, safe, Budget::of_nodes(nodes));
                let mut cell = found.best;
                if board.count() < opening || rng.below(EXPLORATION) == 0 {
                    // The best of a few random moves varies the game without throwing it away.
                    let cells = cells_of(safe);
                    let few = (0..=rng.below(5)).fold(0, |few, _| few | 1 << rng.pick(&cells));
                    cell = searcher.search(board, few, Budget::of_depth(2)).best;
                }
                (cell, cell != found.best, found.score as i16)
            }
        };
        record.push(cell as u8 | if explored { EXPLORED } else { 0 });
        record.extend(score.to_le_bytes());
        board = board.with(cell);
    }
}

/// A game's quiet positions. A label blends the position's own search with the later
/// ones, as far as the moves in between were the search's choice.
pub fn label(record: &[u8]) -> Result<Vec<Labelled>> {
    let (mut board, mut plies) = (Board::default(), Vec::new());
    for ply in record.chunks_exact(3) {
        let cell = (ply[0] & !EXPLORED) as usize;
        ensure!(
            cell < 64 && board.playable() >> cell & 1 == 1,
            "a stored game is damaged"
        );
        if let Choice::Free(_) = Choice::on(board) {
            let score = i16::from_le_bytes([ply[1], ply[2]]) as i32;
            plies.push((board, score, ply[0] & EXPLORED != 0));
        }
        board = board.with(cell);
    }
    let (mut labelled, mut later_for_first) = (Vec::new(), None);
    for (board, score, explored) in plies.into_iter().rev() {
        let flip = |share: f32| {
            if board.seat() == 0 {
                share
            } else {
                1.0 - share
            }
        };
        let own = logistic(score as f32 / UNIT as f32);
        let label = match later_for_first {
            Some(later) if !explored && !is_proven(score) => own + HINDSIGHT * (flip(later) - own),
            _ => own,
        };
        later_for_first = Some(flip(label));
        if WIN - score - board.count() as i32 > SHORT_WIN_PLIES {
            labelled.push((board, label));
        }
    }
    Ok(labelled)
}
