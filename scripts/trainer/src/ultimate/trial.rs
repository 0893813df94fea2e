//! Trial games, which show how easily the first player goes wrong in an opening.

use super::selfplay::{habitual_move, TABLE_BITS};
use crate::nnue::labels::logistic;
use plyground_engine::clock::Budget;
use plyground_engine::game::Move;
use plyground_engine::random::Rng;
use plyground_engine::scores::{is_proven, UNIT};
use plyground_engine::ultimate::training::{committed_model, Board, Searcher};

/// From this ply on, the second player's score stands for the rest of a trial.
const LAST_PLY: i32 = 30;
/// For each of its moves, the first player gets this fraction of the second's nodes.
const HANDICAP: u64 = 25;
/// The first player is e times less likely to play a move for each such loss of score.
const SLOPPINESS: f32 = UNIT as f32 / 8.0;
/// What a sure draw is worth to the second player, since the first can still go wrong.
const DRAW_SHARE: f32 = 0.65;

/// The searches of both seats.
pub struct Players([Searcher<'static>; 2]);

fn share(score: i32) -> f32 {
    logistic(score as f32 / UNIT as f32)
}

impl Players {
    pub fn new() -> Self {
        Self([(); 2].map(|()| Searcher::new(committed_model(), TABLE_BITS)))
    }

    /// The second player's share of the points under best play, when the first is to move.
    pub fn searched_share(&mut self, board: Board, nodes: u64) -> f32 {
        let searcher = &mut self.0[1];
        searcher.forget((nodes / 4).max(1).ilog2());
        let found = searcher.search(board, &board.moves(), Budget::of_nodes(nodes));
        share(-found.score)
    }

    /// The second player's share of the points in one game against a weaker, habitual opponent.
    pub fn trial_share(&mut self, board: Board, nodes: u64, rng: &mut Rng) -> f32 {
        self.0.iter_mut().for_each(|it| it.forget(TABLE_BITS));
        let mut board = board.transformed(rng.below(8));
        while !board.is_over() {
            // Budgets vary so that the games do.
            let nodes = nodes / 2 + rng.below(nodes as usize + 1) as u64;
            if board.summary.seat() == 0 {
                let habit = habitual_move(board);
                let cell = habit.unwrap_or_else(|| self.sloppy_move(board, nodes / HANDICAP, rng));
                board = board.after(cell as usize);
                continue;
            }
            let found = self.0[1].search(board, &board.moves(), Budget::of_nodes(nodes));
            if board.summary.plies() >= LAST_PLY || is_proven(found.score) {
                return match found.score {
                    0 => DRAW_SHARE,
                    score => share(score),
                };
            }
            board = board.after(found.best);
        }
        let result = board.summary.result() * (2 * board.summary.seat() as i32 - 1);
        (1 + result) as f32 / 2.0
    }

    fn sloppy_move(&mut self, board: Board, nodes: u64, rng: &mut Rng) -> Move {
        const STEPS: usize = 10_000;
        let appeal = |&cell: &Move| {
            let found = self.0[0].search(board, &[cell], Budget::of_nodes(nodes));
            // With Gumbel noise, the best of the scores is a draw from their softmax.
            let uniform = (rng.below(STEPS) as f32 + 0.5) / STEPS as f32;
            (
                found.score - (SLOPPINESS * (-uniform.ln()).ln()) as i32,
                cell,
            )
        };
        let best = board.moves().iter().map(appeal).max();
        best.expect("an unfinished game has a move").1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_shares_are_the_second_players() {
        let (mut players, mut rng, mut seen) = (Players::new(), Rng::new(1), [0; 2]);
        for _ in 0..20 {
            let mut board = Board::EMPTY;
            while !board.is_over() && !board.summary.can_make_line() {
                board = board.after(rng.pick(&board.moves()) as usize);
            }
            if board.is_over() {
                continue;
            }
            let winner = board.summary.seat();
            seen[winner] += 1;
            assert_eq!(players.trial_share(board, 100, &mut rng), winner as f32);
            if winner == 0 {
                assert_eq!(players.searched_share(board, 100), 0.0);
            }
        }
        assert!(!seen.contains(&0), "{seen:?}");
    }
}
