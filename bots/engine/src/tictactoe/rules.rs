//! The rules. A move is a cell, `3 * row + column`, and so is a bit of a mask.

use crate::rules::game::{cell_name, Move, MoveList, Position};
use crate::rules::notation::{draw_cells, take_cells};
use crate::support::bits::Bits;

const ALL_CELLS: u16 = 0o777;
/// In octal, a digit is a row.
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

/// A tic-tac-toe position. X is seat 0.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "tools", derive(Debug, Eq, Hash))]
pub struct Grid {
    marks: [u16; 2],
}

impl Grid {
    /// The seat whose mark is in a cell.
    pub fn owner(&self, cell: usize) -> Option<usize> {
        (0..2).find(|&seat| (self.marks[seat] >> cell) & 1 == 1)
    }

    /// The cells of a completed line, as a mask.
    pub fn winning_line(&self) -> Option<u16> {
        self.line_of(0).or(self.line_of(1))
    }

    pub(super) fn empty_count(&self) -> u32 {
        self.empty().count_ones()
    }

    fn line_of(&self, seat: usize) -> Option<u16> {
        LINES.into_iter().find(|line| line & !self.marks[seat] == 0)
    }

    fn empty(&self) -> u16 {
        ALL_CELLS & !(self.marks[0] | self.marks[1])
    }

    fn symbol(&self, cell: usize) -> char {
        self.owner(cell).map_or('.', |seat| ['X', 'O'][seat])
    }
}

impl Position for Grid {
    const START: Self = Self { marks: [0; 2] };

    fn legal_moves(&self) -> MoveList {
        let open = self.winning_line().map_or(self.empty(), |_| 0);
        Bits(open as u64).map(|cell| cell as Move).collect()
    }

    fn play(&self, cell: Move) -> Self {
        let mut next = *self;
        next.marks[self.mover()] |= 1 << cell;
        next
    }

    fn move_name(cell: Move) -> String {
        cell_name(cell % 3, cell / 3)
    }

    fn one_line(&self) -> String {
        (0..9).map(|cell| self.symbol(cell)).collect()
    }

    fn mover(&self) -> usize {
        1 - self.empty_count() as usize % 2
    }

    fn winner(&self) -> Option<usize> {
        (0..2).find(|&seat| self.line_of(seat).is_some())
    }

    fn diagram(&self) -> String {
        draw_cells(3, |cell| self.symbol(cell))
    }

    const ROW_AND_COLUMN: bool = true;

    const DIAGRAM_WIDTH: Option<usize> = Some(3);

    fn move_at(column: usize, row: usize) -> Option<Move> {
        (column < 3 && row < 3).then(|| (3 * row + column) as Move)
    }

    fn objection(&self, _: Move) -> &'static str {
        "the cell is taken"
    }

    fn from_board(text: &str) -> Result<Self, String> {
        let (cells, rest) = take_cells(text, 3)?;
        if !rest.is_empty() {
            return Err(format!("expected 9 cells, but {rest:?} follows them"));
        }
        let [crosses, noughts] = cells.map(u64::count_ones);
        if crosses != noughts && crosses != noughts + 1 {
            return Err(format!(
                "{crosses} X and {noughts} O are impossible: X moves first, and turns alternate"
            ));
        }
        let grid = Self {
            marks: cells.map(|mask| mask as u16),
        };
        match grid.line_of(grid.mover()) {
            Some(_) => Err("a move was made after a line was complete".into()),
            None => Ok(grid),
        }
    }
}
