//! What no bundle has: the local commands, a judge of played moves, and the levels' heuristic.

mod heuristic;
pub mod judge;

use super::deepening::{Searcher, ENDGAME_LEAP};
use super::evaluation::DISC;
use super::player::{Player, TABLE_BITS};
use super::rules::{Othello, PASS};
use crate::rules::game::{Move, Position};
use crate::search::clock::Budget;
use crate::support::random::Rng;
use crate::tools::analysis::Analysis;
use crate::tools::commands::{Protocol, Solution, Tools};
use crate::tools::weights_file::Shape;

/// From this many empty squares, `solve` takes a table of 64 MB.
const BIG_ENDGAME: u32 = 24;
const BIG_TABLE_BITS: u32 = 21;

const BENCH_POSITIONS: usize = 24;
const BENCH_NODES: u64 = 1_000_000;

impl Player {
    /// Every move with its score, best first, or `None` if the budget ran out.
    fn score_moves(&mut self, position: &Othello, budget: &mut Budget) -> Option<Vec<(Move, i32)>> {
        let mut scores = Vec::new();
        for &square in position.legal_moves().iter() {
            let found = self.search(position.board(), 1 << square, *budget);
            budget.nodes = budget.nodes.saturating_sub(found.nodes);
            if budget.depth > 1 && (budget.nodes == 0 || budget.is_late()) {
                return None;
            }
            scores.push((square, found.score));
        }
        scores.sort_by_key(|&(_, score)| -score);
        Some(scores)
    }

    /// The play that the table expects after `first`, for at most `plies` moves.
    fn expected_line(&mut self, start: &Othello, first: Move, plies: u32) -> Vec<Move> {
        let mut line = vec![first];
        let mut position = start.play(first);
        while start.board().empties() - position.board().empties() < plies {
            let legal = position.legal_moves();
            let next = match legal[..] {
                [only] => only,
                _ => self.searcher().remembered_move(position.board()),
            };
            if !legal.contains(&next) {
                break;
            }
            line.push(next);
            position = position.play(next);
        }
        line
    }
}

impl Tools for Player {
    const ABOUT: &'static str = "An Othello bot for CodinGame.";
    const EXAMPLES: &'static str = "\
A position is `start`, a move list (`f5d6c3`; passes may be left out), or 64 cells
from a1 along the rows (X black, O white, -), a space and the side to move.

Examples:
  echo f5d6c3 | othello-bot
  echo f5d6c3 | othello-bot analyze --move-ms 2000
  othello-bot solve < endgames.obf
  othello-bot perft 11

`othello-bot nboard` speaks the NBoard protocol, for Othello boards and match runners.
So does a bot whose first line of input is `nboard 1` or `nboard 2`.";
    const WEIGHTS: Option<Shape> = Some(super::model::SHAPE);
    const OTHER_PROTOCOL: Option<Protocol> = Some(super::nboard::PROTOCOL);

    fn is_contest_opening(line: &str) -> bool {
        line.bytes().all(|byte| byte.is_ascii_digit())
    }

    fn solve(&mut self, position: &Othello) -> Solution {
        let (best, discs, nodes) = match position.past_any_pass() {
            None => (None, position.board().final_score(), 0),
            Some(moving) => {
                let (board, moves) = (moving.board(), moving.legal_squares());
                let big = board.empties() >= BIG_ENDGAME;
                let bits = if big { BIG_TABLE_BITS } else { TABLE_BITS };
                match &mut self.searcher {
                    // Clearing a table is far quicker than getting new pages.
                    Some(searcher) if searcher.table_bits() == bits => searcher.forget(),
                    other => *other = Some(Searcher::new(bits)),
                }
                let found = self.search(board, moves, Budget::UNLIMITED);
                let (best, score) = match moving == *position {
                    true => (found.best, found.score),
                    false => (PASS, -found.score),
                };
                (Some(best), score / DISC, found.nodes)
            }
        };
        Solution {
            best,
            value: discs.to_string(),
            nodes,
        }
    }

    fn analyze(&mut self, position: &Othello, limits: Budget) -> Analysis {
        let moving = position.past_any_pass().unwrap_or(*position);
        let empties = moving.board().empties();
        let (mut budget, mut scores, mut depth) = (limits, Vec::new(), 0);
        while depth < limits.depth.min(empties) {
            // The last plies cost less in one leap than one at a time.
            let leap = depth > 0 && depth + ENDGAME_LEAP >= empties && limits.depth >= empties;
            budget.depth = if leap { empties } else { depth + 1 };
            match self.score_moves(&moving, &mut budget) {
                Some(deeper) => (scores, depth) = (deeper, budget.depth),
                None => break,
            }
        }
        let mut line = self.expected_line(&moving, scores[0].0, depth);
        if moving != *position {
            line.insert(0, PASS);
            scores = vec![(PASS, -scores[0].1)];
        }
        let (reach, decimals) = match depth == empties {
            true => ("exact".into(), 0),
            false => (format!("depth {depth}"), 2),
        };
        let describe = |score: i32| format!("{:+.decimals$}", score as f32 / DISC as f32);
        let side = ["black", "white"][position.mover()];
        Analysis {
            heading: format!("{side} to move; {reach}, in discs:"),
            scores: scores.iter().map(|&(m, s)| (m, describe(s))).collect(),
            line,
            notes: Vec::new(),
        }
    }

    /// Plays both sides of a game from a seeded opening, through its midgame.
    fn bench(&mut self) -> u64 {
        let mut rng = Rng::new(1);
        let mut position = Othello::START;
        for _ in 0..8 {
            position = position.play(rng.pick(&position.legal_moves()));
        }
        let mut nodes = 0;
        for _ in 0..BENCH_POSITIONS {
            let Some(moving) = position.past_any_pass() else {
                break;
            };
            let (board, moves) = (moving.board(), moving.legal_squares());
            let budget = Budget {
                depth: board.empties() - 1,
                ..Budget::of_nodes(BENCH_NODES)
            };
            let found = self.search(board, moves, budget);
            nodes += found.nodes;
            position = moving.play(found.best);
        }
        nodes
    }
}
