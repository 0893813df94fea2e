//! The game as people and the referee see it: rows and columns, and every mark that was made.

use super::board::Board;
use super::small::{has, LINES};
use crate::rules::game::{cell_name, Move, MoveList, Position};

/// A position of Ultimate tic-tac-toe. X is seat 0.
///
/// A move is `9 * board + square`, both counted along the rows from the top left.
#[derive(Clone, Copy)]
pub struct Ultimate {
    pub(super) board: Board,
    history: [Move; 81],
}

impl Ultimate {
    /// The row and the column of a move, from 0 to 8.
    pub fn row_and_column(played: Move) -> (u8, u8) {
        let (board, square) = (played / 9, played % 9);
        (board / 3 * 3 + square / 3, board % 3 * 3 + square % 3)
    }

    /// The move at a row and a column from 0 to 8.
    pub(super) fn move_of(row: u8, column: u8) -> Move {
        9 * (row / 3 * 3 + column / 3) + row % 3 * 3 + column % 3
    }

    /// The moves so far.
    pub fn history(&self) -> &[Move] {
        &self.history[..self.board.summary.plies() as usize]
    }
}

/// Sets of small boards are masks, with bit `3 * row + column` for each.
impl Ultimate {
    /// The seat whose mark is in a cell, which is numbered as a move.
    pub fn owner(&self, cell: Move) -> Option<usize> {
        let ply = self.history().iter().position(|&played| played == cell);
        ply.map(|ply| ply % 2)
    }

    /// The small boards that a seat has won.
    pub fn won_boards(&self, seat: usize) -> u16 {
        self.board.summary.won.of(seat)
    }

    /// The small boards that were filled without a winner.
    pub fn drawn_boards(&self) -> u16 {
        let full = (0..9).filter(|&board| self.board.marks[board].empty() == 0);
        full.fold(0, |mask, board| mask | 1 << board) & !(self.won_boards(0) | self.won_boards(1))
    }

    /// The small boards that the side to move may play in.
    pub fn playable_boards(&self) -> u16 {
        self.board.summary.playable()
    }

    /// The three small boards that won the game, if a line did.
    pub fn winning_line(&self) -> Option<u16> {
        let won = self.won_boards(1 - self.mover());
        LINES.into_iter().find(|line| line & !won == 0)
    }

    /// A row of the cells, with bars between the small boards.
    fn draw_row(&self, row: u8) -> String {
        let symbol = |column| {
            let cell = Self::move_of(row, column);
            let is_open = self.board.marks[cell as usize / 9].empty() != 0;
            let blank = if is_open { "." } else { " " };
            self.owner(cell).map_or(blank, |seat| ["X", "O"][seat])
        };
        let thirds = [0, 3, 6].map(|first| [first, first + 1, first + 2].map(symbol).join(" "));
        thirds.join(" | ")
    }

    /// A row of the large board.
    fn draw_boards(&self, row: usize) -> String {
        let symbols = [
            (self.won_boards(0), "X"),
            (self.won_boards(1), "O"),
            (self.drawn_boards(), "="),
            (self.playable_boards(), "*"),
        ];
        let symbol = |column| {
            let found = symbols.iter().find(|it| has(it.0, 3 * row + column));
            found.map_or(".", |it| it.1)
        };
        [0, 1, 2].map(symbol).join(" ")
    }
}

impl Position for Ultimate {
    const START: Self = Self {
        board: Board::EMPTY,
        history: [0; 81],
    };

    fn legal_moves(&self) -> MoveList {
        self.board.moves()
    }

    fn play(&self, played: Move) -> Self {
        let mut history = self.history;
        history[self.history().len()] = played;
        Self {
            board: self.board.after(played as usize),
            history,
        }
    }

    fn move_name(played: Move) -> String {
        let (row, column) = Self::row_and_column(played);
        cell_name(column, row)
    }

    fn one_line(&self) -> String {
        let names: Vec<String> = self.history().iter().map(|&m| Self::move_name(m)).collect();
        match names.is_empty() {
            true => "start".into(),
            false => names.join(" "),
        }
    }

    fn mover(&self) -> usize {
        self.board.summary.seat()
    }

    fn winner(&self) -> Option<usize> {
        let result = self.board.summary.result();
        (self.board.is_over() && result != 0).then(|| self.mover() ^ (result < 0) as usize)
    }

    /// The cells, and beside them the large board.
    fn diagram(&self) -> String {
        let mut lines = vec!["  a b c   d e f   g h i".to_string()];
        for row in 0..9 {
            if row == 3 || row == 6 {
                lines.push("  ------+-------+------".into());
            }
            lines.push(format!("{} {}", row + 1, self.draw_row(row)));
        }
        lines[0] += "    boards";
        for (row, key) in ["X, O won", "= drawn", "* playable"].iter().enumerate() {
            lines[row + 1] += &format!("    {}    {key}", self.draw_boards(row));
        }
        let trimmed: Vec<&str> = lines.iter().map(|line| line.trim_end()).collect();
        trimmed.join("\n")
    }

    const ROW_AND_COLUMN: bool = true;

    fn move_at(column: usize, row: usize) -> Option<Move> {
        (column < 9 && row < 9).then(|| Self::move_of(row as u8, column as u8))
    }

    fn objection(&self, cell: Move) -> &'static str {
        if self.owner(cell).is_some() {
            "the cell is taken"
        } else if !has(self.board.summary.open, cell as usize / 9) {
            "its small board is already won"
        } else {
            "the last move sends play to another small board"
        }
    }
}
