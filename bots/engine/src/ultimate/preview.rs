//! What the evaluation needs to know after each move in one small board, for all at once.
//!
//! A move's square is also the board that it sends the opponent to, so one lane serves for
//! both. Nothing here branches on a square: wrong guesses would cost more than the network.

use super::board::{Board, FREE};
use super::corrections::{Likeness, KINDS};
use super::model::Situation;
use super::small::{completions, if_any, Pair, Prospects, ALL};

/// A value for each square or small board, in one vector register.
pub type BySquare = [u16; 16];

const SQUARES: BySquare = [1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0, 0];
/// What a first player's mark adds to a small board's code.
const DIGITS: BySquare = [1, 3, 9, 27, 81, 243, 729, 2187, 6561, 0, 0, 0, 0, 0, 0, 0];
const NUMBERS: BySquare = [0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0, 0, 0, 0];

/// The small boards of a position, side by side.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Smalls {
    pub codes: BySquare,
    empty: BySquare,
    /// For each seat, the squares that would win the board.
    winning: [BySquare; 2],
}

impl Smalls {
    pub fn of(board: &Board) -> Self {
        (0..9).fold(Self::default(), |it, small| {
            it.with(small, board.marks[small])
        })
    }

    #[inline(always)]
    pub fn with(&self, small: usize, marks: Pair) -> Self {
        let winning = |seat| completions(marks.of(seat)) & marks.empty();
        let (code, first, second) = (marks.code() as u16, winning(0), winning(1));
        // Seeing the constants, the compiler would treat the unused lanes apart.
        let (mut next, squares) = (Self::default(), std::hint::black_box(&SQUARES));
        for (lane, square) in squares.iter().enumerate() {
            let mask = if_any(square & (1 << small));
            let set = |old: u16, new: u16| (old & !mask) | (new & mask);
            next.codes[lane] = set(self.codes[lane], code);
            next.empty[lane] = set(self.empty[lane], marks.empty());
            next.winning[0][lane] = set(self.winning[0][lane], first);
            next.winning[1][lane] = set(self.winning[1][lane], second);
        }
        next
    }
}

/// The moves in a small board.
#[derive(Default)]
#[repr(align(32))]
pub struct Preview {
    /// The board's code after a move that leaves it open.
    pub codes: BySquare,
    /// The target's code, or 0 for a free move.
    pub targets: BySquare,
    pub outlooks: BySquare,
    /// The places of the corrections.
    pub slots: [BySquare; KINDS],
    /// The moves that win or fill the board.
    pub closing: u16,
    /// The moves that give a free move.
    pub freeing: u16,
    /// The moves that let the opponent make a line of boards at once.
    pub fatal: u16,
}

impl Preview {
    /// `last` is the small board of the move before.
    #[inline(always)]
    pub fn new(board: &Board, smalls: &Smalls, small: usize, last: u16) -> Self {
        let (summary, marks, here) = (&board.summary, board.marks[small], 1u16 << small);
        let (seat, empty) = (summary.seat(), marks.empty());
        let (won, lost) = (summary.won.of(seat), summary.won.of(1 - seat));
        let own = Prospects::new(marks.of(seat), empty);
        let closing = own.winning | (empty & !if_any(empty & (empty - 1)));
        // The moves after which each side could win this board with one mark.
        let ripening = (own.threatening | if_any(own.winning)) & !closing;
        let threats = smalls.winning[1 - seat][small];
        let blocking = threats & !if_any(threats & threats.wrapping_sub(1));
        let exposing = if_any(threats) & !blocking & !closing;

        let freeing = (ALL ^ summary.open) | (closing & here);
        let elsewhere = summary.decisive(1 - seat) & !here;
        let still_here = exposing & if_any(completions(lost) & here);
        let mut preview = Self {
            closing,
            freeing,
            fatal: elsewhere | (still_here & here) | (freeing & (if_any(elsewhere) | still_here)),
            ..Self::default()
        };
        let [lines, more_lines, other_lines] = [won, won | here, lost].map(completions);
        let code = smalls.codes[small];
        for lane in 0..16 {
            let among = |moves: u16| if_any(moves & SQUARES[lane]);
            let ripe = |seat, moves| (summary.ripe.of(seat) & !here) | (here & among(moves));
            let ripe = [ripe(1 - seat, exposing), ripe(seat, ripening)];
            let mark = DIGITS[lane] << seat;
            let situation = Situation {
                open: summary.open & !(here & among(closing)),
                ripe,
                decisive: [
                    ripe[0] & other_lines,
                    ripe[1] & (lines | (more_lines & among(own.winning))),
                ],
                empty: smalls.empty[lane] & !(here & SQUARES[lane]) & !among(freeing),
                winning: smalls.winning[1 - seat][lane],
            };
            preview.codes[lane] = code + mark;
            preview.targets[lane] = (smalls.codes[lane] + (mark & among(here))) & !among(freeing);
            preview.outlooks[lane] = situation.outlook();
            let likeness = Likeness {
                seat: 1 - seat as u16,
                won: [lost, won | (here & among(own.winning))],
                ripe,
                target: NUMBERS[lane] + ((FREE as u16 - NUMBERS[lane]) & among(freeing)),
                target_code: preview.targets[lane],
                small: small as u16,
                small_code: code,
                square: NUMBERS[lane],
                last,
            };
            for (slots, slot) in preview.slots.iter_mut().zip(likeness.slots()) {
                slots[lane] = slot;
            }
        }
        preview
    }
}

#[cfg(test)]
mod tests {
    use super::super::model::{outlook_row, Part};
    use super::super::small::has;
    use super::*;
    use crate::support::random::Rng;

    fn assert_foresees(board: &Board, smalls: &Smalls, cell: usize) {
        let (small, square) = (cell / 9, cell % 9);
        let (preview, (marks, next)) = (
            Preview::new(board, smalls, small, 5),
            board.step(small, square),
        );
        assert_eq!(has(preview.closing, square), marks.empty() == 0);
        if next.open == 0 {
            return;
        }
        assert_eq!(has(preview.freeing, square), next.target() == FREE);
        assert_eq!(has(preview.fatal, square), next.can_make_line());
        assert!(marks.empty() == 0 || preview.codes[square] == marks.code() as u16);
        assert_eq!(preview.targets[square], next.sent_to.code() as u16);
        assert_eq!(
            outlook_row(preview.outlooks[square], 0),
            Part::Outlook.row(&next, next.seat())
        );
        let likeness = Likeness::new(&next, cell, smalls.codes[small], 5);
        assert_eq!(preview.slots.map(|slots| slots[square]), likeness.slots());
    }

    #[test]
    fn it_agrees_with_making_each_move() {
        let mut rng = Rng::new(5);
        for _ in 0..150 {
            let (mut board, mut smalls) = (Board::EMPTY, Smalls::of(&Board::EMPTY));
            while !board.is_over() {
                for cell in board.moves() {
                    assert_foresees(&board, &smalls, cell as usize);
                }
                let played = rng.pick(&board.moves()) as usize;
                board = board.after(played);
                smalls = smalls.with(played / 9, board.marks[played / 9]);
            }
        }
    }
}
