//! The moves of a position that are known to lose, and those that must still be tried.

use super::board::Board;
use super::lines::Open;
use super::pairing::widen_evenly;
use super::proofs::Proof;
use crate::support::bits::Bits;

pub struct Refutations {
    board: Board,
    /// The moves that need a search. Any other lets the opponent win just above it.
    cells: u64,
    pub tried: u64,
    loss: Proof,
}

impl Refutations {
    #[inline(always)]
    pub fn new(board: Board, cells: u64) -> Self {
        let mut loss = Proof::new(1 - board.seat());
        // A zone must hold a move for the loser, and here no refutation would add one.
        if cells == 0 {
            loss.zone = !0;
        }
        Self {
            board,
            cells,
            tried: 0,
            loss,
        }
    }

    #[inline(always)]
    pub fn add(&mut self, cell: usize, proof: Proof) {
        self.tried |= 1 << cell;
        self.loss.merge(proof);
    }

    /// Any move at first, and then those in the zone of the refutations. None once all is lost.
    #[inline(always)]
    pub fn untried(&mut self, open: &Open) -> u64 {
        let left = self.cells & !self.tried;
        if self.tried == 0 && left != 0 {
            return left;
        }
        if left & self.loss.zone == 0 {
            let closed = widen_evenly(&mut self.loss.zone, self.board, open);
            if left & self.loss.zone == 0 {
                self.loss.closed |= closed;
            }
        }
        left & self.loss.zone
    }

    /// The opponent's proof, once nothing is left to try.
    #[inline(always)]
    pub fn conclude(mut self) -> Proof {
        for cell in Bits(self.board.playable() & !self.cells & self.loss.zone) {
            let four = Proof::four(self.board, self.loss.winner, 1 << cell << 16);
            self.loss.merge(four);
        }
        self.loss
    }
}
