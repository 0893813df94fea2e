//! The evaluation as it is trained and stored: a network of [`crate::nnue::model`].
//!
//! Each peg has a sum of its own, so the network sees which lines cross or lie above one
//! another. All pegs have the same weights, so it is exactly symmetric. A peg's sum has a row for
//! - each line that passes through the peg and that somebody can still make;
//! - the grades (see [`super::survey`]) of its lowest three empty cells;
//! - the stage: the side to move, and the number of beads in steps of 8.

use super::board::Board;
use super::survey::{GRADES, PEG_STATES};
use crate::nnue::gates::LANES;
use crate::nnue::model::{self, Recipe, Trunks, HIDDEN};
use crate::nnue::phases::{polynomials, Vector};
use crate::support::bits::Bits;

/// The values in a peg's sum.
pub const WIDTH: usize = LANES;
pub type Model = model::Model<WIDTH>;

/// Three classes of line lie in each level, three are upright and three slant.
pub const LINE_CLASSES: usize = 18;
const UPRIGHT: usize = 12;
const SLANTED: usize = 15;
/// A line's pattern has a digit for each cell, lowest first: 0 if empty, or 1 + the seat.
pub const PATTERNS: usize = 81;
const STAGES: usize = 16;
const CELL_STATES: usize = GRADES * GRADES;

// A line's inputs are its class, and then either its place and one seat's beads, or a whole peg.
const BEAD_INPUTS: usize = LINE_CLASSES;
const COLUMN_INPUTS: usize = BEAD_INPUTS + 4 * 32;
/// Lines have an outlet for each class, and pegs one for each height. Stages have one.
pub const TRUNKS: Trunks = Trunks(&[
    [COLUMN_INPUTS + 32, LINE_CLASSES],
    [9 * CELL_STATES, 4],
    [STAGES, 1],
]);

// The first row of each sort. A line has four, one for each of its cells' pegs.
pub const PEG_ROWS: usize = 4 * LINE_CLASSES * PATTERNS;
const STAGE_ROWS: usize = PEG_ROWS + 4 * PEG_STATES;
/// The number of rows of all sorts together.
pub const ROWS: usize = STAGE_ROWS + STAGES;
/// What a weights file says of itself.
pub const SHAPE: [usize; 2] = [ROWS, HIDDEN];

/// The class of a line, given as its cells.
pub fn line_class(line: u64) -> usize {
    let (first, last) = (line.trailing_zeros(), 63 - line.leading_zeros());
    let inner = |coordinate: u32| ((coordinate ^ (coordinate >> 1)) & 1) as usize;
    let centrality = inner(first) + inner(first / 4);
    let diagonal = (first ^ last) % 16 == 15;
    let kind = if diagonal { 2 } else { centrality };
    match first ^ last {
        0..16 => 3 * (first as usize / 16) + kind,
        48 => UPRIGHT + kind,
        _ => SLANTED + kind,
    }
}

/// The pattern of a line's beads.
pub fn line_pattern(board: Board, line: u64) -> usize {
    let digit = |cell: usize| (board.0[0] >> cell) % 2 + (board.0[1] >> cell) % 2 * 2;
    let digits = Bits(line).zip([1, 3, 9, 27]);
    digits
        .map(|(cell, place)| digit(cell) as usize * place)
        .sum()
}

/// How a row is made, unless it is all zeros.
pub fn recipe(row: usize) -> Option<Recipe> {
    match row {
        0..PEG_ROWS => line_recipe(row / 4 / PATTERNS, row / 4 % PATTERNS, row % 4),
        PEG_ROWS..STAGE_ROWS => peg_recipe(row - PEG_ROWS),
        _ => Some(Recipe::new(LINE_CLASSES + 4, &[row - STAGE_ROWS])),
    }
}

fn line_recipe(class: usize, pattern: usize, mut place: usize) -> Option<Recipe> {
    let mut digits = [1, 3, 9, 27].map(|unit| pattern / unit % 3);
    // A flat line is its own mirror image.
    if class < UPRIGHT && place > 1 {
        digits.reverse();
        place = 3 - place;
    }
    let beads = |digit| {
        (0..4).fold(0, |beads, cell| {
            beads | ((digits[cell] == digit) as usize) << cell
        })
    };
    let (first, second) = (beads(1), beads(2));
    let input = match class {
        // The cell above the beads is marked, so that each peg has a number of its own.
        UPRIGHT..SLANTED if place == 0 => COLUMN_INPUTS + (((first | second) + 1) | second),
        UPRIGHT..SLANTED => return None,
        _ if second == 0 => BEAD_INPUTS + 32 * place + first,
        _ if first == 0 => BEAD_INPUTS + 32 * place + 16 + second,
        _ => return None,
    };
    Some(Recipe::new(class, &[class, input]))
}

fn peg_recipe(state: usize) -> Option<Recipe> {
    let height = state / PEG_STATES;
    let grades = |level: usize| state / CELL_STATES.pow(level as u32 % 3) % CELL_STATES;
    // No estimate is made when somebody can win at once.
    let wins = grades(height) % GRADES == GRADES - 1 || grades(height) / GRADES == GRADES - 1;
    if wins || (4..height + 3).any(|level| grades(level) != 0) {
        return None;
    }
    let mut recipe = Recipe::new(LINE_CLASSES + height, &[]);
    for level in (height..4).take(3) {
        let cell = [0, 2, 4, 5][height] + level;
        recipe
            .inputs
            .push((cell * CELL_STATES + grades(level)) as u16);
    }
    Some(recipe)
}

/// The stage's row, when so many beads are on the board.
pub fn stage_row(beads: usize) -> usize {
    STAGE_ROWS + beads / 8 * 2 + beads % 2
}

/// The phase of the head that weighs a board: its number of beads.
#[inline(always)]
pub fn head_row(board: Board) -> usize {
    board.count() as usize % 64
}

pub fn basis(beads: usize) -> Vector {
    polynomials(beads as f32 / 32.0 - 1.0, 1.0 - (beads % 2 * 2) as f32)
}
