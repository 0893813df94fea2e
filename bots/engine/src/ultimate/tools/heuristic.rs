//! Ultimate as the levels for people see it: boards won, and two in a line, large or small.

use crate::tools::levels::{Heuristic, Level};
use crate::ultimate::rules::Ultimate;
use crate::ultimate::small::{completions, has, ALL};

/// A won board, by its place: the centre lies on most lines.
const BOARD: [i32; 9] = [120, 100, 120, 100, 150, 100, 120, 100, 120];
/// For each open board that would complete a line of boards.
const LARGE_THREAT: i32 = 150;
/// For each open board that one more mark would win.
const SMALL_THREAT: i32 = 30;

impl Heuristic for Ultimate {
    #[rustfmt::skip]
    const LEVELS: [Level; 3] = [
        Level { depth: 2, lapse: 30, noise: 1000 },
        Level { depth: 2, lapse: 15, noise: 150 },
        Level { depth: 4, lapse: 20, noise: 110 },
    ];

    fn rough_score(&self, seat: usize) -> i32 {
        let won = self.won_boards(seat);
        let open = ALL & !(won | self.won_boards(1 - seat) | self.drawn_boards());
        let worth = |board: usize| {
            if !has(open, board) {
                return BOARD[board] * i32::from(has(won, board));
            }
            let marks = self.board.marks[board];
            let is_ripe = completions(marks.of(seat)) & marks.empty() != 0;
            SMALL_THREAT * i32::from(is_ripe)
                + LARGE_THREAT * i32::from(has(completions(won), board))
        };
        (0..9).map(worth).sum()
    }
}
