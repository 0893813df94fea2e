//! The textbook evaluation: five terms, each a difference between the sides.

use super::board::{spread, Board};
use super::evaluation::Evaluation;
use super::movegen::MoveGen;
use super::stability::stable_discs;

/// Squares of equal worth, and that worth: corners, the squares beside them (C and X),
/// the rest of the edge, the ring inside it, and the middle.
const SQUARE_WEIGHTS: [(u64, i32); 6] = [
    (0x8100_0000_0000_0081, 60),
    (0x4281_0000_0000_8142, -14),
    (0x0042_0000_0000_4200, -36),
    (0x3c00_8181_8181_003c, 3),
    (0x003c_4242_4242_3c00, -4),
    (0x0000_3c3c_3c3c_0000, 0),
];

// What one unit of each term is worth, in 64ths of a disc.
const PER_MEAN_WEIGHT: i32 = 140;
const PER_MOVE: i32 = 60;
const PER_STABLE_DISC: i32 = 70;
const PER_OPEN_SQUARE: i32 = -6;
const PER_ENCLOSURE: i32 = 12;

/// The `classic` strategy's evaluation.
pub struct Classic;

/// The terms that need only one side's view of the board.
#[inline(always)]
fn merit(board: Board, moves: u64) -> i32 {
    let count = |squares: u64| squares.count_ones() as i32;
    let mut weight = 0;
    for (squares, worth) in SQUARE_WEIGHTS {
        weight += worth * count(board.own & squares);
    }
    // A disc lies inside the opponent's when it touches one of them and no empty square.
    let enclosed = board.own & spread(board.other) & !spread(board.empty());
    PER_MEAN_WEIGHT * weight / count(board.own).max(1)
        + PER_MOVE * count(moves)
        + PER_STABLE_DISC * count(stable_discs(board))
        + PER_ENCLOSURE * count(enclosed)
}

impl Evaluation for Classic {
    /// The openness of the last move of the side to move, and of the other side:
    /// the empty squares beside the discs that it flipped.
    type State = [i32; 2];
    const READS_HISTORY: bool = true;

    fn state(&self, _: Board) -> [i32; 2] {
        [0; 2]
    }

    #[inline(always)]
    fn advance(&self, state: &[i32; 2], _: usize, flips: u64, next: Board) -> [i32; 2] {
        [state[1], (spread(flips) & next.empty()).count_ones() as i32]
    }

    #[inline(always)]
    fn estimate(&self, cpu: impl MoveGen, openness: &[i32; 2], board: Board, moves: u64) -> i32 {
        let other = board.passed();
        merit(board, moves) - merit(other, cpu.moves(other))
            + PER_OPEN_SQUARE * (openness[0] - openness[1])
    }
}
