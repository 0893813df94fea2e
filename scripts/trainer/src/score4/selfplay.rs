//! Self-play games, and the labelled positions that they give.

use crate::data::Ply;
use crate::learning::pair_points;
use crate::nnue::labels::TdLambda;
use anyhow::{ensure, Result};
use plyground_engine::clock::Budget;
use plyground_engine::random::Rng;
use plyground_engine::score4::training::{Board, Choice, Network, Searcher};
use plyground_engine::scores::WIN;

/// A table that fits the processor's cache, and is quick to make for each game.
const TABLE_BITS: u32 = 14;
/// Games open with up to this many exploring moves.
const LONGEST_OPENING: usize = 10;
/// After that, one move in this many explores: the search meets bad moves too.
const EXPLORATION: usize = 12;
/// The search finds a win this short without asking the evaluation.
const SHORT_WIN_PLIES: i32 = 3;

/// The cells of a mask.
pub fn cells_of(mask: u64) -> Vec<usize> {
    (0..64).filter(|cell| mask >> cell & 1 == 1).collect()
}

/// Plays one game, and returns its record.
pub fn play(network: &Network, budget: Budget, seed: u64) -> Vec<u8> {
    let (mut searcher, mut rng) = (Searcher::new(network, TABLE_BITS), Rng::new(seed));
    let opening = 2 + rng.below(LONGEST_OPENING - 1) as u32;
    let (mut board, mut record) = (Board::default(), Vec::new());
    loop {
        let (cell, explored, score) = match Choice::on(board) {
            Choice::Decided(_) => return record,
            Choice::Block(cell) => (cell, false, 0),
            Choice::Free(safe) => {
                let found = searcher.search(board, safe, budget);
                let mut cell = found.best;
                if board.count() < opening || rng.below(EXPLORATION) == 0 {
                    // The best of a few random moves varies the game without throwing it away.
                    let cells = cells_of(safe);
                    let few = (0..=rng.below(5)).fold(0, |few, _| few | 1 << rng.pick(&cells));
                    cell = searcher.search(board, few, Budget::of_depth(2)).best;
                }
                (cell, cell != found.best, found.score)
            }
        };
        Ply {
            cell,
            explored,
            score,
        }
        .write(&mut record);
        board = board.with(cell);
    }
}

/// The first network's half-points in two games from four random moves.
pub fn play_pair(networks: [&Network; 2], nodes: u64, seed: u64) -> usize {
    let mut rng = Rng::new(seed);
    let random_move = |board: Board, _| board.with(rng.pick(&cells_of(board.playable())));
    let opening = (0..4).fold(Board::default(), random_move);
    pair_points(|players| {
        let mut searchers = players.map(|player| Searcher::new(networks[player], TABLE_BITS));
        let mut board = opening;
        loop {
            let (seat, budget) = (board.seat(), Budget::of_nodes(nodes));
            board = board.with(match Choice::on(board) {
                Choice::Decided(score) => return if seat == 0 { score } else { -score },
                Choice::Block(cell) => cell,
                Choice::Free(safe) => searchers[seat].search(board, safe, budget).best,
            });
        }
    })
}

/// A game's quiet positions, each with the mover's share of the points.
pub fn label(record: &[u8], td_lambda: f32) -> Result<Vec<(Board, f32)>> {
    let (mut board, mut plies) = (Board::default(), Vec::new());
    for ply in Ply::read(record) {
        let is_legal = ply.cell < 64 && board.playable() >> ply.cell & 1 == 1;
        ensure!(is_legal, "a stored game is damaged");
        if let Choice::Free(_) = Choice::on(board) {
            plies.push((board, ply));
        }
        board = board.with(ply.cell);
    }
    let (mut labelled, mut labels) = (Vec::new(), TdLambda::new(td_lambda));
    for (board, ply) in plies.into_iter().rev() {
        let label = labels.label(board.seat(), ply);
        if WIN - ply.score - board.count() as i32 > SHORT_WIN_PLIES {
            labelled.push((board, label));
        }
    }
    Ok(labelled)
}
