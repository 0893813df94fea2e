//! A position with colours, passes and notation.

use super::board::Board;
use super::movegen::MoveGen;
use crate::rules::game::{cell_name, Move, MoveList, Position};
use crate::rules::notation::{draw_cells, take_cells};
use crate::support::bits::Bits;
use crate::support::cpu::Portable;

/// The move of a side that has no other. Every other move is a square, `8 * row + column`.
pub const PASS: Move = 64;

const CENTRE: u64 = 0x0000_0018_1800_0000;

/// An Othello position. Black is seat 0.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "tools", derive(Debug, PartialEq, Eq, Hash))]
pub struct Othello {
    board: Board,
    mover: usize,
}

impl Othello {
    /// A position from black's and white's discs, and the seat to move.
    /// `None` if the discs overlap, or one of the four centre squares is empty.
    pub fn new(discs: [u64; 2], mover: usize) -> Option<Self> {
        let board = Board {
            own: *discs.get(mover)?,
            other: discs[1 - mover],
        };
        let possible = board.own & board.other == 0 && board.empty() & CENTRE == 0;
        possible.then_some(Self { board, mover })
    }

    /// The discs as the side to move sees them.
    pub fn board(&self) -> Board {
        self.board
    }

    /// A seat's discs.
    pub fn discs(&self, seat: usize) -> u64 {
        if seat == self.mover {
            self.board.own
        } else {
            self.board.other
        }
    }

    /// The seat whose disc is on a square.
    pub fn owner(&self, square: usize) -> Option<usize> {
        (0..2).find(|&seat| (self.discs(seat) >> square) & 1 == 1)
    }

    /// The squares where the side to move may play: none if it must pass.
    pub fn legal_squares(&self) -> u64 {
        Portable.moves(self.board)
    }

    /// This position, or the one after its forced pass. `None` when the game is over.
    pub fn past_any_pass(self) -> Option<Self> {
        let both = [self, self.play(PASS)];
        both.into_iter().find(|next| next.legal_squares() != 0)
    }

    /// Black's and white's points in a finished game: empty squares go to the winner.
    pub fn final_points(&self) -> [u32; 2] {
        let own = (32 + self.board.final_score() / 2) as u32;
        [0, 1].map(|seat| if seat == self.mover { own } else { 64 - own })
    }

    fn symbol(&self, square: usize, empty: char) -> char {
        self.owner(square).map_or(empty, |seat| ['X', 'O'][seat])
    }
}

impl Position for Othello {
    const START: Self = Self {
        board: Board {
            own: 0x0000_0008_1000_0000,
            other: 0x0000_0010_0800_0000,
        },
        mover: 0,
    };

    fn legal_moves(&self) -> MoveList {
        let squares = self.legal_squares();
        let mut moves: MoveList = Bits(squares).map(|square| square as Move).collect();
        if squares == 0 && Portable.moves(self.board.passed()) != 0 {
            moves.push(PASS);
        }
        moves
    }

    fn play(&self, legal_move: Move) -> Self {
        Self {
            board: match legal_move {
                PASS => self.board.passed(),
                square => Portable.play(self.board, square as usize),
            },
            mover: 1 - self.mover,
        }
    }

    fn move_name(played: Move) -> String {
        match played {
            PASS => "pass".into(),
            square => cell_name(square % 8, square / 8),
        }
    }

    fn one_line(&self) -> String {
        let cells = (0..64).map(|square| self.symbol(square, '-'));
        cells.chain([' ', ['X', 'O'][self.mover]]).collect()
    }

    fn mover(&self) -> usize {
        self.mover
    }

    fn winner(&self) -> Option<usize> {
        self.final_points().iter().position(|&points| points > 32)
    }

    fn diagram(&self) -> String {
        let [black, white] = [0, 1].map(|seat| self.discs(seat).count_ones());
        let cells = draw_cells(8, |square| self.symbol(square, '.'));
        format!("{cells}\nblack (X) {black}, white (O) {white}")
    }

    const PASS: Option<Move> = Some(PASS);

    const DIAGRAM_WIDTH: Option<usize> = Some(8);

    fn move_at(column: usize, row: usize) -> Option<Move> {
        (column < 8 && row < 8).then(|| (8 * row + column) as Move)
    }

    fn objection(&self, illegal_move: Move) -> &'static str {
        match illegal_move {
            PASS => "a side that can move may not pass",
            square if self.owner(square as usize).is_some() => "the square is taken",
            _ => "it flips no disc",
        }
    }

    fn from_board(text: &str) -> Result<Self, String> {
        let (discs, side) = take_cells(text, 8)?;
        let mover = match side {
            "x" | "*" | "b" | "0" | "black" => 0,
            "o" | "w" | "1" | "white" => 1,
            _ => {
                return Err(format!(
                    "expected 64 cells and then X or O for the side to move, found {side:?} after the 64th"
                ))
            }
        };
        Self::new(discs, mover).ok_or("the four centre squares are never empty".into())
    }

    fn perft(&self, depth: u32) -> u64 {
        super::perft::count(self.board, depth)
    }
}
