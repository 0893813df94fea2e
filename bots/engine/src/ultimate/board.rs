//! The rules. A move is `9 * board + square`.

use super::small::{completions, has, ALL};
use crate::bits::Bits;
use crate::game::{Move, MoveList};

/// The target of a player who may choose any open board.
pub const FREE: usize = 9;

/// All that decides the rest of a game. Its sets of boards are masks of the large board.
#[derive(Clone, Copy, PartialEq)]
pub struct Board {
    /// Each small board's squares, by seat. A won board is all its winner's.
    pub marks: [[u16; 2]; 9],
    pub won: [u16; 2],
    /// The open boards that a seat could win with one mark.
    pub ripe: [u16; 2],
    /// The boards that are neither won nor full. None is open once the game is over.
    pub open: u16,
    /// The board to play in, or [`FREE`].
    target: u8,
    plies: u8,
    /// Whether the last move made a line of boards.
    pub has_line: bool,
}

impl Board {
    pub const EMPTY: Self = Self {
        marks: [[0; 2]; 9],
        won: [0; 2],
        ripe: [0; 2],
        open: ALL,
        target: FREE as u8,
        plies: 0,
        has_line: false,
    };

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

    #[inline(always)]
    pub fn empty(&self, board: usize) -> u16 {
        ALL ^ self.marks[board][0] ^ self.marks[board][1]
    }

    /// The boards that the side to move may play in.
    #[inline(always)]
    pub fn playable(&self) -> u16 {
        self.open
            & if self.target() == FREE {
                ALL
            } else {
                1 << self.target
            }
    }

    #[inline(always)]
    pub fn moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        for board in Bits(self.playable() as u64) {
            for square in Bits(self.empty(board) as u64) {
                moves.push((9 * board + square) as Move);
            }
        }
        moves
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn after(&self, played: usize) -> Self {
        self.with(played / 9, played % 9)
    }

    /// The position after a legal move, given as its board and its square.
    #[inline(always)]
    pub fn with(&self, board: usize, square: usize) -> Self {
        let (mut next, seat, bit) = (*self, self.seat(), 1 << board);
        let mut marks = self.marks[board];
        if has(completions(marks[seat]), square) {
            marks = [0; 2];
            marks[seat] = ALL;
            next.has_line = has(completions(self.won[seat]), board);
            next.won[seat] |= bit;
        }
        marks[seat] |= 1 << square;
        next.marks[board] = marks;
        let empty = ALL ^ marks[0] ^ marks[1];
        if empty == 0 {
            next.open &= if next.has_line { 0 } else { !bit };
        }
        for (ripe, own) in next.ripe.iter_mut().zip(marks) {
            *ripe = *ripe & !bit | ((completions(own) & empty != 0) as u16) << board;
        }
        next.target = if has(next.open, square) { square } else { FREE } as u8;
        next.plies += 1;
        next
    }

    /// The boards in which a seat could make a line of boards with one mark.
    #[inline(always)]
    pub fn decisive(&self, seat: usize) -> u16 {
        self.ripe[seat] & completions(self.won[seat])
    }

    /// Whether the side to move can make a line of boards at once.
    #[inline(always)]
    pub fn can_make_line(&self) -> bool {
        self.playable() & self.decisive(self.seat()) != 0
    }

    /// A hash key. Positions that differ only inside won boards have the same.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let (mut key, mut factor) = ((2 * self.target() + self.seat()) as u64, 1u64);
        for [first, second] in self.marks {
            factor = factor.wrapping_mul(ODD);
            key = key.wrapping_add(factor.wrapping_mul(first as u64 | (second as u64) << 16));
        }
        key = (key ^ key >> 29).wrapping_mul(ODD);
        key ^ key >> 32
    }

    /// The position in one of the square's eight symmetries.
    #[cfg(feature = "tools")]
    #[inline(always)]
    pub fn image(&self, symmetry: usize) -> Self {
        let image = |squares| super::small::image(squares, symmetry);
        let place = |board: usize| image(1 << board).trailing_zeros() as usize;
        let mut marks = self.marks;
        for (board, before) in self.marks.iter().enumerate() {
            marks[place(board)] = before.map(image);
        }
        Self {
            marks,
            won: self.won.map(image),
            ripe: self.ripe.map(image),
            open: image(self.open),
            target: place(self.target()).min(FREE) as u8,
            ..*self
        }
    }

    /// The result of a finished game for the side to move: -1, 0 or 1.
    #[inline(always)]
    pub fn result(&self) -> i32 {
        let count = |seat: usize| self.won[seat].count_ones() as i32;
        match self.has_line {
            true => -1,
            false => (count(self.seat()) - count(1 - self.seat())).signum(),
        }
    }
}
