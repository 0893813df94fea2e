//! Forcing sequences: wins in which each move makes a threat that must be blocked.
//!
//! They need no evaluation, so they are followed far past the search's depth.

use super::forcing::{Choice, Cube};
use super::survey::Surveyor;
use crate::search::scores::WIN;
use crate::support::bits::Bits;

/// The score of a win in so many `threats` that starts on one of some safe, forcing `cells`.
/// A threat is followed only by those that are new, and not by the `earlier` ones.
pub fn forced_win(
    cpu: impl Surveyor,
    cube: &Cube,
    cells: u64,
    earlier: u64,
    threats: i32,
) -> Option<i32> {
    cpu.run(
        #[inline(always)]
        || {
            let earlier = earlier | cells;
            for cell in Bits(cells) {
                let threatened = cube.with(cell);
                let blocked = match threatened.look(cpu).choice {
                    Choice::Decided(score) if score < 0 => return Some(-score),
                    Choice::Block(block) => threatened.with(block),
                    _ => continue,
                };
                let survey = blocked.look(cpu);
                let next = match survey.choice {
                    Choice::Decided(score) if score > 0 => return Some(score),
                    Choice::Decided(_) => 0,
                    Choice::Block(cell) => survey.forcing & (1 << cell),
                    Choice::Free(_) if survey.unstoppable != 0 => {
                        return Some(WIN - blocked.board.count() as i32 - 3)
                    }
                    Choice::Free(safe) => survey.forcing & safe & !earlier,
                };
                if next != 0 && threats > 1 {
                    if let Some(score) = forced_win(cpu, &blocked, next, earlier, threats - 1) {
                        return Some(score);
                    }
                }
            }
            None
        },
    )
}

#[cfg(test)]
mod tests {
    use super::super::board::Board;
    use super::super::network::Network;
    use super::super::search::Searcher;
    use super::*;
    use crate::search::clock::Budget;
    use crate::support::cpu::Portable;
    use crate::support::random::Rng;

    #[test]
    fn a_full_search_wins_as_soon_as_a_sequence_does() {
        let (mut rng, mut plain, mut long) =
            (Rng::new(6), Searcher::new(Network::committed(), 14), 0);
        plain.selective = false;
        for _ in 0..40 {
            let mut cube = Cube::new(Board::default());
            loop {
                let (survey, board) = (cube.look(Portable), cube.board);
                let safe = survey.choice.free_cells();
                if let Some(score) = forced_win(Portable, &cube, survey.forcing & safe, 0, 1) {
                    let plies = (WIN - score) as u32 - board.count();
                    let found = plain.search(board, safe, Budget::of_depth(plies - 2));
                    assert!(found.score >= score, "{board:?}");
                    long += (plies > 3) as u32;
                    break;
                }
                cube = cube.with(match survey.choice {
                    Choice::Decided(_) => break,
                    Choice::Block(cell) => cell,
                    Choice::Free(cells) => rng.pick(&Vec::from_iter(Bits(cells))),
                });
            }
        }
        assert!(long > 5, "{long}");
    }
}
