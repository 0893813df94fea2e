//! Self-play games, and the labelled positions that they give.

use crate::data::Ply;
use crate::learning::pair_points;
use crate::odds::labels::Hindsight;
use anyhow::{ensure, Result};
use plyground_engine::clock::Budget;
use plyground_engine::game::Move;
use plyground_engine::random::Rng;
use plyground_engine::ultimate::training::{Board, Searcher};

/// A table that fits the processor's cache, and is quick to make for each game.
pub const TABLE_BITS: u32 = 13;
/// The cell `4 4`, with which strong bots open, and so do three games in four.
const CENTRE: usize = 40;
/// Games open with up to this many exploring moves.
const LONGEST_OPENING: usize = 8;
/// After that, one move in this many explores: the search meets bad moves too.
const EXPLORATION: usize = 10;
/// The best of up to this many random moves varies a game without throwing it away.
const EXPLORED_MOVES: usize = 3;

/// Plays one game, and returns its record.
pub fn play(searcher: &mut Searcher, budget: Budget, seed: u64) -> Vec<u8> {
    searcher.forget(TABLE_BITS);
    let mut rng = Rng::new(seed);
    let opening = 1 + rng.below(LONGEST_OPENING) as i32;
    let (mut board, mut record) = (Board::EMPTY, Vec::new());
    while !board.is_over() && !board.summary.can_make_line() {
        let moves = board.moves();
        let found = searcher.search(board, &moves, budget);
        let mut cell = found.best;
        if board == Board::EMPTY && rng.below(4) > 0 {
            cell = CENTRE;
        } else if board.summary.plies() < opening || rng.below(EXPLORATION) == 0 {
            let count = 1 + rng.below(EXPLORED_MOVES);
            let few: Vec<Move> = (0..count).map(|_| rng.pick(&moves)).collect();
            cell = searcher.search(board, &few, Budget::of_depth(1)).best;
        }
        let (explored, score) = (cell != found.best, found.score);
        Ply {
            cell,
            explored,
            score,
        }
        .write(&mut record);
        board = board.after(cell);
    }
    record
}

/// The first searcher's half-points in two games that open in the centre, and then at random.
pub fn play_pair(searchers: &mut [Searcher; 2], nodes: u64, seed: u64) -> usize {
    let mut rng = Rng::new(seed);
    let random_move = |board: Board, _| board.after(rng.pick(&board.moves()).into());
    let opening = (0..4).fold(Board::EMPTY.after(CENTRE), random_move);
    pair_points(|players| {
        searchers.iter_mut().for_each(|it| it.forget(TABLE_BITS));
        let mut board = opening;
        while !board.is_over() {
            let searcher = &mut searchers[players[board.summary.seat()]];
            board = board.after(
                searcher
                    .search(board, &board.moves(), Budget::of_nodes(nodes))
                    .best,
            );
        }
        board.summary.result() * (1 - 2 * board.summary.seat() as i32)
    })
}

/// A game's positions, each with the mover's share of the points.
pub fn label(record: &[u8], hindsight: f32) -> Result<Vec<(Board, f32)>> {
    let (mut board, mut plies) = (Board::EMPTY, Vec::new());
    for ply in Ply::read(record) {
        let is_legal = board.moves().contains(&(ply.cell as Move));
        ensure!(is_legal, "a stored game is damaged");
        plies.push((board, ply));
        board = board.after(ply.cell);
    }
    let mut hindsight = Hindsight::new(hindsight);
    let labelled = |(board, ply): (Board, Ply)| (board, hindsight.label(board.summary.seat(), ply));
    // The search never evaluates the empty board, which would be in every game.
    Ok(plies.into_iter().skip(1).rev().map(labelled).collect())
}
