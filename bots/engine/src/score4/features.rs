//! The rows of a position, as the trainer needs them.

use super::board::{Board, LINES};
use super::forcing::Cube;
use super::model::*;
use super::survey::{Surveyor, PEG_STATES};
use crate::support::bits::Bits;
use crate::support::cpu::{simd, Cpu, Portable};
use crate::support::deps::Lazy;

/// A line's cells, and the row of its first peg when it is empty.
struct Line {
    cells: [usize; 4],
    first_row: usize,
}

/// Passes each peg and row that count in a position to `add`.
#[inline(always)]
pub fn for_each_row(board: Board, mut add: impl FnMut(usize, usize)) {
    static ALL: Lazy<[Line; 76]> = Lazy::new(|| {
        LINES.map(|line| {
            let mut cells = Bits(line);
            Line {
                cells: [(); 4].map(|_| cells.next().unwrap_or_default()),
                first_row: 4 * PATTERNS * line_class(line),
            }
        })
    });
    let digit = |cell: usize| ((board.0[0] >> cell) % 2 + (board.0[1] >> cell) % 2 * 2) as usize;
    let digits: [usize; 64] = std::array::from_fn(digit);
    for (Line { cells, first_row }, line) in ALL.iter().zip(LINES) {
        let pattern = cells
            .iter()
            .rfold(0, |it, &cell| 3 * it + digits[cell % 64]);
        let row = first_row + 4 * pattern;
        if cells[0] % 16 == cells[1] % 16 {
            add(cells[0], row);
        } else if board.0[0] & line == 0 || board.0[1] & line == 0 {
            (0..4).for_each(|place| add(cells[place] % 16, row + place));
        }
    }
    let states = match simd() {
        Some(cpu) => cpu.run(
            #[inline(always)]
            || peg_states(cpu, board),
        ),
        None => peg_states(Portable, board),
    };
    for (peg, state) in states.map(usize::from).into_iter().enumerate() {
        add(peg, stage_row(head_row(board)));
        if state < 4 * PEG_STATES {
            add(peg, PEG_ROWS + state);
        }
    }
}

#[inline(always)]
fn peg_states(cpu: impl Surveyor, board: Board) -> [u16; 16] {
    let codes = Cube::new(board).codes;
    cpu.peg_states(&codes, &cpu.survey(&codes)[0])
}
