//! The root of a search: iterative deepening in narrow windows.

use crate::search::clock::Meter;
use crate::search::scores::{is_proven, Window, WIN};
use crate::search::transpositions::DEEPEST;

/// How far from the last score the first window reaches.
const ASPIRATION: i32 = 40;
/// The plies that are searched after a proof, in case there is a shorter one.
const PLIES_AFTER_PROOF: u32 = 2;

/// What a search found.
#[derive(Clone, Copy)]
pub struct Finding<Cell = usize> {
    /// The cell to fill.
    pub best: Cell,
    /// For the side to move.
    pub score: i32,
    /// The deepest search that was finished.
    pub depth: u32,
    /// Moves made in the search.
    pub nodes: u64,
}

/// A position at the root of a search.
pub trait Root {
    fn meter(&mut self) -> &mut Meter;

    /// The score of filling a cell, with `depth` plies to follow. The move with rank 0 is
    /// searched in full, and others only as far as it takes to show that they are no better.
    fn scout(&mut self, cell: usize, rank: u32, depth: i32, window: Window) -> i32;
}

/// Chooses among legal `cells`, of which there must be one.
pub fn deepen(root: &mut impl Root, cells: &[usize]) -> Finding {
    // The first ply takes no notice of the budget, so the move is never a blunder.
    let mut scored = Vec::new();
    for &cell in cells {
        scored.push((cell, root.scout(cell, 0, 0, Window::FULL)));
    }
    scored.sort_by_key(|&(_, score)| -score);
    let ((mut best, mut score), mut depth) = (scored[0], 1);
    let mut cells: Vec<usize> = scored.iter().map(|&(cell, _)| cell).collect();
    let mut last_depth = root.meter().budget.depth.min(DEEPEST as u32);
    while depth < last_depth && !root.meter().is_spent() {
        let deeper = aspiration_search(root, &mut cells, depth as i32, score);
        // A selective search can miss what it proved before.
        if is_proven(score) && (!is_proven(deeper) || score > deeper.max(0)) {
            break;
        }
        (best, score) = (cells[0], deeper);
        depth += !root.meter().stopped as u32;
        if is_proven(score) {
            last_depth = last_depth.min(depth + PLIES_AFTER_PROOF);
        }
    }
    Finding {
        best,
        score,
        depth,
        nodes: root.meter().nodes,
    }
}

/// Puts the best cell first and returns its score, or else the best guess at it when
/// the budget ran out. `depth` plies follow each move.
fn aspiration_search(root: &mut impl Root, cells: &mut [usize], depth: i32, mut guess: i32) -> i32 {
    let mut reach = ASPIRATION;
    loop {
        let (floor, ceiling) = ((guess - reach).max(-WIN), (guess + reach).min(WIN));
        let mut best = -WIN;
        for index in 0..cells.len() {
            let window = Window(best.max(floor), ceiling);
            // Root moves are reduced little: one that is missed here is missed for good.
            let score = root.scout(cells[index], index.min(2) as u32, depth, window);
            if root.meter().stopped {
                // A loss is a proof only when every move has been seen.
                let sound = best > floor && (best > 0 || !is_proven(best));
                return if sound { best } else { guess };
            }
            if score > window.0 {
                cells[..=index].rotate_right(1);
            }
            best = best.max(score);
            if best >= ceiling {
                break;
            }
        }
        if floor < best && best < ceiling {
            return best;
        }
        (guess, reach) = (best, reach * 3);
    }
}
