//! Exact minimax. The game is small enough to search to its end on every turn.

use super::rules::Grid;
use crate::rules::game::{Move, MoveList, Position};

/// Beyond any value.
const INFINITY: i32 = 10;

/// Counts the moves that its searches make.
#[derive(Default)]
pub struct Minimax {
    pub nodes: u64,
}

impl Minimax {
    /// The value for the side to move: 0 for a draw, and for a win one more than the
    /// cells left empty at the end. A faster win and a slower loss are thus worth more.
    pub fn value(&mut self, grid: &Grid) -> i32 {
        self.search(grid, -INFINITY, INFINITY)
    }

    /// The value of playing in `cell`, for the side that plays it.
    pub fn value_of(&mut self, grid: &Grid, cell: Move) -> i32 {
        self.nodes += 1;
        -self.value(&grid.play(cell))
    }

    /// Those of `offered` that have the best value and, among them, leave most ways to go wrong.
    pub fn choose(&mut self, grid: &Grid, offered: &[Move]) -> MoveList {
        let merits: Vec<_> = offered.iter().map(|&c| self.merit(grid, c)).collect();
        let best = merits.iter().max();
        let ranked = offered.iter().zip(&merits);
        ranked
            .filter_map(|(&cell, merit)| (Some(merit) == best).then_some(cell))
            .collect()
    }

    /// A move's value, and how many replies would turn the opponent's result worse.
    pub fn merit(&mut self, grid: &Grid, cell: Move) -> (i32, usize) {
        let value = self.value_of(grid, cell);
        let next = grid.play(cell);
        let replies = next.legal_moves();
        let mistakes = replies
            .iter()
            .filter(|&&reply| self.value_of(&next, reply).signum() < -value.signum());
        (value, mistakes.count())
    }

    /// Exact inside the window; outside it, a bound.
    fn search(&mut self, grid: &Grid, alpha: i32, beta: i32) -> i32 {
        if grid.winning_line().is_some() {
            return -1 - grid.empty_count() as i32;
        }
        if grid.empty_count() == 0 {
            return 0;
        }
        let mut best = -INFINITY;
        for &cell in grid.legal_moves().iter() {
            self.nodes += 1;
            best = best.max(-self.search(&grid.play(cell), -beta, -alpha.max(best)));
            if best >= beta {
                break;
            }
        }
        best
    }
}

/// The moves that `best` chooses among: none when the game is over.
pub fn best_moves(grid: &Grid) -> MoveList {
    Minimax::default().choose(grid, &grid.legal_moves())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::notation::parse_position;

    fn choices(text: &str) -> Vec<String> {
        let moves = best_moves(&parse_position(text).unwrap());
        moves.iter().map(|&cell| Grid::move_name(cell)).collect()
    }

    fn never_loses(grid: Grid, seat: usize) -> bool {
        let moves = if grid.mover() == seat {
            best_moves(&grid)
        } else {
            grid.legal_moves()
        };
        grid.winner() != Some(1 - seat) && moves.iter().all(|&m| never_loses(grid.play(m), seat))
    }

    #[test]
    fn no_opponent_beats_it_in_either_seat() {
        assert!(never_loses(Grid::START, 0));
        assert!(never_loses(Grid::START, 1));
    }

    #[test]
    fn it_wins_at_once_and_loses_slowly() {
        assert_eq!(choices("OXX.O..X."), ["c3"]);
        // O is lost whatever it does, but only blocking makes X work for it.
        assert_eq!(choices("XO..X...."), ["c3"]);
    }

    #[test]
    fn it_opens_in_a_corner_where_seven_of_eight_replies_lose() {
        assert_eq!(choices("start"), ["a1", "c1", "a3", "c3"]);
    }
}
