//! Score Four as the levels for people see it: lines that are still open.

use crate::score4::board::LINES;
use crate::score4::rules::Score4;
use crate::tools::levels::{Heuristic, Level};

/// By the beads in a line that the opponent has not blocked.
const OPEN_LINE: [i32; 5] = [0, 5, 20, 60, 0];

impl Heuristic for Score4 {
    #[rustfmt::skip]
    const LEVELS: [Level; 3] = [
        Level { depth: 2, lapse: 78, noise: 1000 },
        Level { depth: 2, lapse: 25, noise: 1500 },
        Level { depth: 3, lapse: 20, noise: 1000 },
    ];

    fn rough_score(&self, seat: usize) -> i32 {
        let beads = self.board().0;
        let open = LINES.iter().filter(|&line| line & beads[1 - seat] == 0);
        open.map(|line| OPEN_LINE[(line & beads[seat]).count_ones() as usize])
            .sum()
    }
}
