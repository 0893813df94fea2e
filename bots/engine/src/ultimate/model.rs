//! The evaluation as it is trained and stored: a network of [`crate::nnue::model`].
//!
//! A position falls into parts, each of which depends on so little that it can be tabled. Each
//! seat has a view, in which its marks are its own. The parts' rows are summed for each view
//! and each quarter turn of the board, so that a weight learns from all four.

use super::board::{Summary, FREE};
use super::small::{completions, if_any, moved, Pair, Prospects, ALL, CODES};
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
            Self::Small(small, marks) => small_row(small, code(marks)),
            Self::Large => {
                let closed_to = |seat: usize| (ALL ^ board.open ^ board.won.of(seat)) as usize;
                LARGE_ROWS + 512 * closed_to(view) + closed_to(1 - view)
            }
            Self::Target => target_row(board.target(), waits, code(board.sent_to)),
            Self::Outlook => outlook_row(Situation::of(board).outlook(), waits),
        }
    }
}

#[inline(always)]
pub fn small_row(small: usize, code: usize) -> usize {
    small * CODES + code
}

/// `waits` is 0 in the mover's view, and 1 in the other.
#[inline(always)]
pub fn target_row(target: usize, waits: usize, code: usize) -> usize {
    (9 + 2 * target + waits) * CODES + code
}

#[inline(always)]
pub fn outlook_row(outlook: u16, waits: usize) -> usize {
    OUTLOOK_ROWS + 2 * outlook as usize + waits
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

/// What decides a position's outlook. Each pair has the mover's boards first.
pub struct Situation {
    pub open: u16,
    pub ripe: [u16; 2],
    pub decisive: [u16; 2],
    /// The target's empty squares; none if the move is free.
    pub empty: u16,
    /// The squares with which the mover would win the target.
    pub winning: u16,
}

impl Situation {
    #[inline(always)]
    fn of(board: &Summary) -> Self {
        let seats = [board.seat(), 1 - board.seat()];
        Self {
            open: board.open,
            ripe: seats.map(|seat| board.ripe.of(seat)),
            decisive: seats.map(|seat| board.decisive(seat)),
            empty: board.sent_to.empty() & if_any((board.target() != FREE) as u16),
            winning: completions(board.sent_to.of(board.seat())),
        }
    }

    /// Counts the mover's calm moves, and those that give away a board or a free move but not
    /// the game, and says which sort wins the target. With a free move, it counts the boards
    /// to be won. Then come both sides' decisive boards.
    #[inline(always)]
    pub fn outlook(&self) -> u16 {
        // Vectors have no instruction that counts bits.
        let count = |mut squares: u16, most: usize| {
            let mut count = 0;
            for _ in 0..most {
                count += (squares != 0) as u16;
                squares &= squares.wrapping_sub(1);
            }
            count
        };
        let (closed, [own, other]) = (ALL ^ self.open, self.decisive);
        let safe = self.empty & !(other | (closed & if_any(other)));
        let calm = safe & !(closed | self.ripe[1]);
        let wins = |squares: u16| count(squares & self.winning, 1);
        let choices = 12 * (wins(self.empty) + wins(safe) + wins(calm))
            + 4 * count(safe ^ calm, 2)
            + count(calm, 3);
        let free = (OUTLOOKS as u16 - 1 - count(self.ripe[0], 3)) & !if_any(self.empty);
        DANGERS as u16 * (choices + free) + 3 * count(own, 2) + count(other, 2)
    }
}

#[inline(always)]
pub fn phase(plies: i32, is_free: bool) -> usize {
    plies as usize / PLIES_IN_STAGE * 2 + is_free as usize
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
