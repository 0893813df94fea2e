//! Othello as the levels for people see it: corners, the squares beside them, and freedom to move.

use crate::othello::board::{spread, CORNERS};
use crate::othello::rules::Othello;
use crate::tools::levels::{Heuristic, Level};

/// So far above the rest that even `easy`, whose noise drowns those, seldom gives a corner away.
const CORNER: i32 = 10_000;
const BESIDE_EMPTY_CORNER: i32 = -250;
const LEGAL_MOVE: i32 = 50;

impl Heuristic for Othello {
    #[rustfmt::skip]
    const LEVELS: [Level; 3] = [
        Level { depth: 2, lapse: 10, noise: 32_000 },
        Level { depth: 2, lapse: 10, noise: 1800 },
        Level { depth: 4, lapse: 15, noise: 1200 },
    ];
    const UNIT: f32 = 1000.0;

    fn rough_score(&self, seat: usize) -> i32 {
        let count = |squares: u64| (squares & self.discs(seat)).count_ones() as i32;
        let turned = Othello::new([0, 1].map(|side| self.discs(side)), seat);
        let moves = turned.map_or(0, |position| position.legal_squares().count_ones());
        CORNER * count(CORNERS)
            + BESIDE_EMPTY_CORNER * count(spread(CORNERS & self.board().empty()))
            + LEGAL_MOVE * moves as i32
    }
}
