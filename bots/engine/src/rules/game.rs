//! What every board game's rules offer.

use crate::support::deps::ArrayVec;

/// A move. Each game numbers its own.
pub type Move = u8;

/// Room for the moves of any position in any game.
pub type MoveList = ArrayVec<Move, 81>;

/// A position in a two-player board game. Positions are copied, never undone.
pub trait Position: Copy + 'static {
    /// The opening position.
    const START: Self;

    /// The legal moves: none when the game is over, and the pass alone when it is forced.
    fn legal_moves(&self) -> MoveList;

    /// The position after a legal move.
    fn play(&self, legal_move: Move) -> Self;

    /// A move as move lists write it.
    fn move_name(played: Move) -> String;

    /// The position on one line, in a form that its bot reads back.
    fn one_line(&self) -> String;

    /// The seat to move. Seat 0 moves first.
    fn mover(&self) -> usize;

    /// The seat that won a finished game, or `None` for a draw.
    fn winner(&self) -> Option<usize>;

    /// The board as lines of plain text, with coordinates.
    fn diagram(&self) -> String;

    /// The move that skips a turn, in a game that has one.
    const PASS: Option<Move> = None;

    /// Whether the contest writes a move as `row col`, so that people do too.
    const ROW_AND_COLUMN: bool = false;

    /// The cells along a side, in a game whose board form is one square, row by row.
    const DIAGRAM_WIDTH: Option<usize> = None;

    /// The move at a column and row counted from 0, or `None` off the board.
    fn move_at(column: usize, row: usize) -> Option<Move>;

    /// Why a move on the board is not legal in this unfinished position.
    fn objection(&self, illegal_move: Move) -> &'static str;

    /// Reads the game's board form from text that [`crate::rules::notation::normalise`] has cleaned.
    fn from_board(_text: &str) -> Result<Self, String> {
        Err("expected a list of moves".into())
    }

    /// The number of positions exactly `depth` plies on.
    fn perft(&self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let moves = self.legal_moves();
        if depth == 1 {
            return moves.len() as u64;
        }
        moves.iter().map(|&m| self.play(m).perft(depth - 1)).sum()
    }
}

/// The name of a cell: a letter for the column and a digit for the row.
pub(crate) fn cell_name(column: u8, row: u8) -> String {
    format!("{}{}", (b'a' + column) as char, row + 1)
}
