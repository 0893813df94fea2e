//! The bot in the contest's protocol.

use super::rules::Grid;
use super::search::Minimax;
use crate::program::bot::{Bot, Report};
use crate::program::input::{coordinates, Fallible, Input};
use crate::program::options::{Options, Profile};
use crate::rules::game::{Move, MoveList, Position};
use crate::search::clock::Budget;
use crate::support::random::Rng;

const OTHER_LEAGUE: &str =
    "this is Ultimate (9x9), and this bot plays the 3x3 league: send the ultimate bundle";

pub struct Player {
    plays_randomly: bool,
    rng: Rng,
    /// The game so far: the contest sends only the last move.
    grid: Grid,
}

impl Player {
    /// The empty cell at the coordinates that were just read.
    fn open_cell(&self, input: &Input, (row, column): (i8, i8)) -> Fallible<Move> {
        if row.min(column) < 0 || row.max(column) > 8 {
            return Err(input.blame("expected a row and a column from 0 to 2"));
        }
        if row.max(column) > 2 {
            return Err(input.blame(OTHER_LEAGUE));
        }
        let cell = (3 * row + column) as Move;
        if !self.grid.legal_moves().contains(&cell) {
            return Err(input.blame("expected an empty cell in an unfinished game"));
        }
        Ok(cell)
    }
}

impl Bot for Player {
    type Position = Grid;
    const PROFILE: Profile = Profile {
        program: "tictactoe-bot",
        strategies: super::STRATEGIES,
        first_move_ms: 1000,
        move_ms: 100,
    };

    fn new(options: &Options) -> Self {
        Self {
            plays_randomly: options.strategy == "random",
            rng: options.rng.clone(),
            grid: Grid::START,
        }
    }

    fn read_turn(&mut self, input: &mut Input) -> Fallible<(Grid, MoveList)> {
        let last = input.read("the opponent's move as `row col`", coordinates)?;
        if last != (-1, -1) || self.grid != Grid::START {
            self.grid = self.grid.play(self.open_cell(input, last)?);
        }
        let mut offered = MoveList::new();
        for _ in 0..input.read_move_count(81)? {
            let place = input.read("a legal move as `row col`", coordinates)?;
            offered.push(self.open_cell(input, place)?);
        }
        Ok((self.grid, offered))
    }

    fn think(&mut self, grid: &Grid, offered: &[Move], _: Budget) -> Report {
        if self.plays_randomly {
            return Report::unsearched(self.rng.pick(offered));
        }
        let mut minimax = Minimax::default();
        let best = self.rng.pick(&minimax.choose(grid, offered));
        Report {
            best,
            depth: grid.empty_count(),
            score: minimax.value_of(grid, best).signum() as f32,
            nodes: minimax.nodes,
        }
    }

    fn reply(&mut self, cell: Move, message: &str) -> String {
        self.grid = self.grid.play(cell);
        format!("{} {} {message}", cell / 3, cell % 3)
    }
}
