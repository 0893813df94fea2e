//! The rules. A move is `9 * board + square`.

use super::small::{completions, has, image, moved, Pair, ALL};
use crate::rules::game::{Move, MoveList};
use crate::support::bits::Bits;

/// The target of a player who may choose any open board.
pub const FREE: usize = 9;

/// A position apart from its small boards, which is little enough to stay in registers.
/// Its sets of boards are masks of the large board.
#[derive(Clone, Copy, PartialEq)]
pub struct Summary {
    pub(super) won: Pair,
    /// The open boards that a seat could win with one mark.
    pub(super) ripe: Pair,
    /// The marks in the target; none if the move is free.
    pub(super) sent_to: Pair,
    /// The boards that are neither won nor full. None is open once the game is over.
    pub(super) open: u16,
    /// The board to play in, or [`FREE`].
    target: u8,
    plies: u8,
}

impl Summary {
    #[inline(always)]
    pub fn seat(&self) -> usize {
        self.plies as usize % 2
    }

    #[inline(always)]
    pub fn plies(&self) -> i32 {
        self.plies as i32
    }

    #[inline(always)]
    pub fn target(&self) -> usize {
        self.target as usize
    }

    /// The boards that the side to move may play in.
    #[inline(always)]
    pub fn playable(&self) -> u16 {
        match self.target() {
            FREE => self.open,
            target => 1 << target,
        }
    }

    /// The boards in which a seat could make a line of boards with one mark.
    #[inline(always)]
    pub fn decisive(&self, seat: usize) -> u16 {
        self.ripe.of(seat) & completions(self.won.of(seat))
    }

    /// Whether the side to move can make a line of boards at once.
    #[inline(always)]
    pub fn can_make_line(&self) -> bool {
        self.playable() & self.decisive(self.seat()) != 0
    }

    /// The summary in one of the square's eight symmetries.
    #[inline(always)]
    pub fn image(&self, symmetry: usize) -> Self {
        Self {
            won: self.won.image(symmetry),
            ripe: self.ripe.image(symmetry),
            sent_to: self.sent_to.image(symmetry),
            open: image(self.open, symmetry),
            target: moved(self.target(), symmetry).min(FREE) as u8,
            plies: self.plies,
        }
    }

    /// The part of a [`Board::key`] that says who is to move, and where.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        small_key(9, Pair(2 * self.target as u32 + self.seat() as u32))
    }

    /// The result of a finished game for the side to move: -1, 0 or 1.
    #[inline(always)]
    pub fn result(&self) -> i32 {
        let (own, other) = (self.won.of(self.seat()), self.won.of(1 - self.seat()));
        match completions(other) & other {
            0 => (own.count_ones() as i32 - other.count_ones() as i32).signum(),
            _ => -1,
        }
    }
}

/// One small board's part of a [`Board::key`].
#[inline(always)]
pub fn small_key(small: usize, Pair(marks): Pair) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = (16 * marks as u64 + small as u64).wrapping_mul(ODD);
    (mixed ^ (mixed >> 32)).wrapping_mul(ODD).rotate_left(32)
}

/// All that decides the rest of a game.
#[derive(Clone, Copy, PartialEq)]
pub struct Board {
    /// Each small board's squares. A won board is all its winner's.
    pub(super) marks: [Pair; 9],
    pub summary: Summary,
}

impl Board {
    pub const EMPTY: Self = Self {
        marks: [Pair::NONE; 9],
        summary: Summary {
            won: Pair::NONE,
            ripe: Pair::NONE,
            sent_to: Pair::NONE,
            open: ALL,
            target: FREE as u8,
            plies: 0,
        },
    };

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.summary.open == 0
    }

    pub fn moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        for small in Bits(self.summary.playable() as u64) {
            for square in Bits(self.marks[small].empty() as u64) {
                moves.push((9 * small + square) as Move);
            }
        }
        moves
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, cell: usize) -> Self {
        let mut next = *self;
        (next.marks[cell / 9], next.summary) = self.step(cell / 9, cell % 9);
        next
    }

    /// All that a legal move changes: its small board, and the summary.
    #[inline(always)]
    pub fn step(&self, small: usize, square: usize) -> (Pair, Summary) {
        let (mut next, seat, bit) = (self.summary, self.summary.seat(), 1 << small);
        let mut marks = self.marks[small].with(seat, 1 << square);
        if has(completions(self.marks[small].of(seat)), square) {
            if has(completions(next.won.of(seat)), small) {
                next.open = 0;
            }
            (marks, next.won) = (Pair::NONE.with(seat, ALL), next.won.with(seat, bit));
        }
        let empty = marks.empty();
        next.open &= !(((empty == 0) as u16) << small);
        let ripe = |seat| ((completions(marks.of(seat)) & empty != 0) as u16) << small;
        next.ripe = next.ripe.without(bit).with(0, ripe(0)).with(1, ripe(1));
        let sent_to = if square == small {
            marks
        } else {
            self.marks[square]
        };
        (next.target, next.sent_to) = match has(next.open, square) {
            true => (square as u8, sent_to),
            false => (FREE as u8, Pair::NONE),
        };
        next.plies += 1;
        (marks, next)
    }

    /// A hash key. Positions that differ only inside won boards have the same.
    pub fn key(&self) -> u64 {
        let keys = (0..9).map(|small| small_key(small, self.marks[small]));
        keys.fold(self.summary.key(), |key, other| key ^ other)
    }

    /// The position in one of the square's eight symmetries.
    #[inline(always)]
    pub fn transformed(&self, symmetry: usize) -> Self {
        let mut marks = self.marks;
        for (small, before) in self.marks.iter().enumerate() {
            marks[moved(small, symmetry)] = before.image(symmetry);
        }
        let summary = self.summary.image(symmetry);
        Self { marks, summary }
    }
}
