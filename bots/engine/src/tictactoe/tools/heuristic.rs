//! Tic-tac-toe as the levels for people see it: nothing counts but a line.

use crate::tictactoe::rules::Grid;
use crate::tools::levels::{Heuristic, Level};

impl Heuristic for Grid {
    /// Two plies see a threat, and four see a fork coming.
    #[rustfmt::skip]
    const LEVELS: [Level; 3] = [
        Level { depth: 2, lapse: 40, noise: 0 },
        Level { depth: 3, lapse: 15, noise: 0 },
        Level { depth: 6, lapse: 15, noise: 0 },
    ];

    fn rough_score(&self, _seat: usize) -> i32 {
        0
    }
}
