//! The evaluation as it is trained and stored: a network of [`crate::nnue::model`].
//!
//! A position falls into parts, each of which depends on so little that it can be tabled. Each
//! seat has a view, in which its marks are its own. The parts' rows are summed for each view
//! and each quarter turn of the board, so that a weight learns from all four.

use super::board::{Summary, FREE};
use super::small::{completions, moved, Pair, Prospects, ALL, CODES};
use crate::nnue::model::{self, Recipe, Trunks, HIDDEN};
use crate::nnue::phases::{polynomials, Vector};
use crate::support::bits::Bits;

/// The values in one sum.
pub const WIDTH: usize = 32;
/// The symmetries that are quarter turns.
pub const TURNS: [usize; 4] = [0, 5, 3, 6];
pub type Model = model::Model<WIDTH>;

const GRADE_PAIRS: usize = Prospects::GRADES.pow(2);
/// A grid's inputs: each square with both players' grades, then their standings.
const GRID: usize = 9 * GRADE_PAIRS + Prospects::STANDINGS.pow(2);
const OUTLOOKS: usize = 52;
/// The ways to count both players' boards that are one mark from winning the game.
const DANGERS: usize = 9;
const PLIES_IN_STAGE: usize = 4;
/// Each stage has a phase with a target, and one with a free move.
pub const PHASES: usize = 2 * (81 / PLIES_IN_STAGE + 1);

/// A small board has an outlet for each place, and two more for each as the target: for the
/// mover's view and for the other. The large board and the outlook have trunks of their own.
pub const TRUNKS: Trunks = Trunks(&[[GRID + 3, 27], [GRID + 19, 1], [OUTLOOKS + DANGERS, 2]]);
const LARGE_OUTLET: usize = 27;

// The first row of each part. A small board's rows go by its outlet, and then by its marks.
const FREE_ROWS: usize = LARGE_OUTLET * CODES;
const LARGE_ROWS: usize = FREE_ROWS + CODES + 1;
const OUTLOOK_ROWS: usize = LARGE_ROWS + 512 * 512;
/// The number of rows of all parts together.
pub const ROWS: usize = OUTLOOK_ROWS + 2 * OUTLOOKS * DANGERS;
/// What a weights file says of itself.
pub const SHAPE: [usize; 2] = [ROWS, HIDDEN];

/// What has a row.
#[derive(Clone, Copy)]
pub enum Part {
    /// One small board, with its marks.
    Small(usize, Pair),
    /// The large board.
    Large,
    /// The board that the mover is sent to.
    Target,
    /// What the mover's moves would give the opponent.
    Outlook,
}

impl Part {
    /// The part in one of the board's eight symmetries.
    pub fn image(self, symmetry: usize) -> Self {
        match self {
            Self::Small(small, marks) => Self::Small(moved(small, symmetry), marks.image(symmetry)),
            _ => self,
        }
    }

    /// The part's row in one seat's view. It decides the row in the other view too.
    #[inline(always)]
    pub fn row(self, board: &Summary, view: usize) -> usize {
        let waits = board.seat() ^ view;
        let code = |marks: Pair| marks.seen_by(view).code();
        match self {
            Self::Small(small, marks) => small * CODES + code(marks),
            Self::Large => {
                let closed_to = |seat: usize| (ALL ^ board.open ^ board.won.of(seat)) as usize;
                LARGE_ROWS + 512 * closed_to(view) + closed_to(1 - view)
            }
            Self::Target => (9 + 2 * board.target() + waits) * CODES + code(board.sent_to),
            Self::Outlook => {
                let danger = |seat: usize| board.decisive(seat).count_ones().min(2) as usize;
                let dangers = 3 * danger(board.seat()) + danger(1 - board.seat());
                OUTLOOK_ROWS + 2 * (DANGERS * outlook(board) + dangers) + waits
            }
        }
    }
}

/// How a row is made. The target of a free move has a row of zeros.
pub fn recipe(row: usize) -> Option<Recipe> {
    Some(match row {
        0..FREE_ROWS => {
            let marks = Pair::from_code(row % CODES);
            let [won, lost] = [0, 1].map(|seat| (marks.of(seat) == ALL) as usize);
            match marks.empty() {
                0 => Recipe::new(row / CODES, &[GRID + won + 2 * lost]),
                empty => grid(row / CODES, [marks.of(0), marks.of(1)], empty),
            }
        }
        FREE_ROWS..LARGE_ROWS => return None,
        LARGE_ROWS..OUTLOOK_ROWS => {
            let [to_own, to_other] = [9, 0].map(|shift| ((row - LARGE_ROWS) >> shift) as u16 & ALL);
            let (won, lost) = (to_other & !to_own, to_own & !to_other);
            let open = ALL ^ (to_own | to_other);
            let lead = (won.count_ones() + 4).saturating_sub(lost.count_ones());
            let mut recipe = grid(LARGE_OUTLET, [won, lost], open);
            let counts = [lead.min(8), 9 + open.count_ones()];
            (recipe.inputs).extend(counts.map(|count| GRID as u16 + count as u16));
            recipe
        }
        _ => {
            let (state, waits) = ((row - OUTLOOK_ROWS) / 2, (row - OUTLOOK_ROWS) % 2);
            Recipe::new(
                LARGE_OUTLET + 1 + waits,
                &[state / DANGERS, OUTLOOKS + state % DANGERS],
            )
        }
    })
}

/// The inputs of an open board, small or large.
fn grid(outlet: usize, marks: [u16; 2], empty: u16) -> Recipe {
    let [own, other] = marks.map(|marks| Prospects::new(marks, empty));
    let standings = Prospects::STANDINGS * own.standing() + other.standing();
    let mut recipe = Recipe::new(outlet, &[9 * GRADE_PAIRS + standings]);
    for square in Bits(empty as u64) {
        let grades = Prospects::GRADES * own.grade(square) + other.grade(square);
        recipe.inputs.push((GRADE_PAIRS * square + grades) as u16);
    }
    recipe
}

/// Counts the mover's calm moves, and those that give away a board or a free move but not the
/// game, and says which sort wins the target. With a free move, counts the boards to be won.
#[inline(always)]
fn outlook(board: &Summary) -> usize {
    let (seat, closed) = (board.seat(), ALL ^ board.open);
    let count = |squares: u16, most: u32| squares.count_ones().min(most) as usize;
    if board.target() == FREE {
        return OUTLOOKS - 1 - count(board.ripe.of(seat), 3);
    }
    let (decisive, empty) = (board.decisive(1 - seat), board.sent_to.empty());
    let safe = empty & !(decisive | if decisive == 0 { 0 } else { closed });
    let calm = safe & !(closed | board.ripe.of(1 - seat));
    let winning = completions(board.sent_to.of(seat));
    let wins = |squares: u16| (squares & winning != 0) as usize;
    12 * (wins(empty) + wins(safe) + wins(calm)) + 4 * count(safe ^ calm, 2) + count(calm, 3)
}

#[inline(always)]
pub fn phase(board: &Summary) -> usize {
    board.plies() as usize / PLIES_IN_STAGE * 2 + (board.target() == FREE) as usize
}

pub fn basis(phase: usize) -> Vector {
    // Few games last 64 plies.
    let plies = (phase / 2 * PLIES_IN_STAGE).min(64);
    polynomials(plies as f32 / 32.0 - 1.0, 1.0 - (phase % 2 * 2) as f32)
}

/// Passes each part's row in one seat's view to `add`.
#[inline(always)]
pub fn for_each_row(board: &super::board::Board, view: usize, mut add: impl FnMut(usize)) {
    for part in [Part::Outlook, Part::Target, Part::Large] {
        add(part.row(&board.summary, view));
    }
    for (small, &marks) in board.marks.iter().enumerate() {
        add(Part::Small(small, marks).row(&board.summary, view));
    }
}
