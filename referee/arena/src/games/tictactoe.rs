//! Tic-tac-toe, with the contest's text and reply rules.

use plyground_engine::game::{Move, Position};
use plyground_engine::tictactoe::{self, Grid};
use serde_json::json;

use super::board::{self, cell_names, cell_symbol};
use super::{reply, Game, GameKind, LegalMove, OpeningRules, Outcome, Played, Seat};
use crate::seed::Seed;

pub(super) static TICTACTOE: GameKind = GameKind {
    name: "tictactoe",
    title: "Tic-tac-toe",
    seats: ["X", "O"],
    first_move_ms: 1000,
    move_ms: 100,
    strategies: tictactoe::STRATEGIES,
    run_bot: tictactoe::run,
    start: |setup| {
        Box::new(TicTacToe {
            grid: Grid::START,
            moves: Vec::new(),
            seed: setup.seed,
        })
    },
    deals_hands: false,
    openings: Some(OpeningRules {
        parse: board::parse_opening::<Grid>,
        varied: None,
        walked: true,
    }),
};

struct TicTacToe {
    grid: Grid,
    moves: Vec<Move>,
    seed: Seed,
}

fn row_and_column(cell: Move) -> String {
    format!("{} {}", cell / 3, cell % 3)
}

impl Game for TicTacToe {
    fn to_act(&self) -> Option<Seat> {
        board::to_act(&self.grid)
    }

    fn first_input(&self, _seat: Seat) -> String {
        String::new()
    }

    fn turn_input(&self, offered: &[LegalMove]) -> String {
        let last = self.moves.last().map(|&cell| row_and_column(cell));
        reply::last_move_and_choices(
            last,
            offered,
            self.seed.derive("order", self.moves.len() as u64),
        )
    }

    fn legal_moves(&self) -> Vec<LegalMove> {
        let choice = |cell| LegalMove {
            name: Grid::move_name(cell),
            reply: row_and_column(cell),
        };
        self.grid.legal_moves().into_iter().map(choice).collect()
    }

    fn apply(&mut self, line: &str) -> Result<Played, String> {
        let (row, column, message) = reply::row_and_column(line)?;
        let cell = Grid::move_at(column, row).filter(|cell| self.grid.legal_moves().contains(cell));
        let cell = cell.ok_or_else(|| reply::not_legal(&self.legal_moves()))?;
        self.grid = self.grid.play(cell);
        self.moves.push(cell);
        Ok(Played {
            name: Grid::move_name(cell),
            message,
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        self.to_act().is_none().then(|| Outcome {
            winner: self.grid.winner(),
            score: None,
        })
    }

    fn frame(&self, _viewer: Option<Seat>) -> serde_json::Value {
        json!({
            "cells": (0..9).map(|cell| cell_symbol(self.grid.owner(cell))).collect::<String>(),
            "last": self.moves.last().map(|&cell| Grid::move_name(cell)),
            "line": cell_names::<Grid>(self.grid.winning_line().unwrap_or(0).into()),
        })
    }

    fn draw(&self, _viewer: Option<Seat>) -> String {
        self.grid.diagram()
    }
}
