//! The bot in the contest's protocol.

use super::book;
use super::network::committed_model;
use super::rules::Ultimate;
use super::search::Searcher;
use crate::program::bot::{Bot, Report};
use crate::program::input::{coordinates, Fallible, Input};
use crate::program::options::{Options, Profile};
use crate::rules::game::{Move, MoveList, Position};
use crate::search::clock::{Budget, BUNDLE_MARGIN_MS};
use crate::search::scores::log_odds;
use crate::support::random::Rng;

/// A table of 4 MB, which is twice what a turn stores.
pub const TABLE_BITS: u32 = 19;
/// The only move on offer is searched only for a score to report.
const FORCED_NODES: u64 = 20_000;

const OTHER_LEAGUE: &str =
    "this is the 3x3 league, and this bot plays Ultimate (9x9): send the tictactoe bundle";

pub struct Player {
    strategy: &'static str,
    rng: Rng,
    /// The game so far: the contest sends only the last move.
    game: Ultimate,
    /// Made on first use: `random` starts faster without it.
    searcher: Option<Searcher<'static>>,
}

impl Player {
    pub(super) fn searcher(&mut self) -> &mut Searcher<'static> {
        self.searcher
            .get_or_insert_with(|| Searcher::new(committed_model(), TABLE_BITS))
    }

    /// The legal move at the coordinates that were just read.
    fn legal_move(&self, input: &Input, (row, column): (i8, i8)) -> Fallible<Move> {
        if row.min(column) < 0 || row.max(column) > 8 {
            return Err(input.blame("expected a row and a column from 0 to 8"));
        }
        let (cell, history) = (
            Ultimate::move_of(row as u8, column as u8),
            self.game.history(),
        );
        if self.game.legal_moves().contains(&cell) {
            return Ok(cell);
        }
        // The top-left board is all that the 3x3 league has.
        let is_small = !history.contains(&cell) && history.iter().chain([&cell]).all(|&m| m < 9);
        Err(input.blame(match is_small {
            true => OTHER_LEAGUE,
            false => "expected an empty cell of a playable board, in an unfinished game",
        }))
    }
}

impl Bot for Player {
    type Position = Ultimate;
    const PROFILE: Profile = Profile {
        program: "ultimate-bot",
        strategies: super::STRATEGIES,
        first_move_ms: 1000,
        move_ms: 100,
    };

    fn new(options: &Options) -> Self {
        Self {
            strategy: options.strategy,
            rng: options.rng.clone(),
            game: Ultimate::START,
            searcher: None,
        }
    }

    fn read_turn(&mut self, input: &mut Input) -> Fallible<(Ultimate, MoveList)> {
        let last = input.read("the opponent's move as `row col`", coordinates)?;
        let opens = last == (-1, -1) && self.game.history().is_empty();
        if !opens {
            self.game = self.game.play(self.legal_move(input, last)?);
        }
        let mut offered = MoveList::new();
        for _ in 0..input.read_move_count(81)? {
            let place = input.read("a legal move as `row col`", coordinates)?;
            offered.push(self.legal_move(input, place)?);
        }
        if opens && offered.len() == 9 && offered.iter().all(|&cell| cell < 9) {
            return Err(input.blame(OTHER_LEAGUE));
        }
        Ok((self.game, offered))
    }

    fn prepare(&mut self, budget: &Budget) {
        if self.strategy != "random" && self.searcher.is_none() {
            let rows = &mut self.searcher().network.rows;
            // Other builds have a wider margin, and play many short games.
            if BUNDLE_MARGIN_MS.is_some() {
                rows.claim_memory(budget);
            }
        }
    }

    fn think(&mut self, game: &Ultimate, offered: &[Move], mut budget: Budget) -> Report {
        if self.strategy == "random" {
            return Report::unsearched(self.rng.pick(offered));
        }
        if offered.len() == 1 {
            budget.nodes = budget.nodes.min(FORCED_NODES);
        }
        let mut known = book::moves(game.history());
        known.retain(|cell| self.strategy == "best" && offered.contains(cell));
        // A book move is searched too, which makes the network's rows for the turns to come.
        let moves = match known.is_empty() {
            true => offered,
            false => &[self.rng.pick(&known)],
        };
        let found = self.searcher().choose(game.board, moves, budget);
        Report {
            best: found.best as Move,
            depth: found.depth,
            score: log_odds(found.score),
            nodes: found.nodes,
        }
    }

    fn reply(&mut self, cell: Move, message: &str) -> String {
        self.game = self.game.play(cell);
        let (row, column) = Ultimate::row_and_column(cell);
        format!("{row} {column} {message}")
    }
}
