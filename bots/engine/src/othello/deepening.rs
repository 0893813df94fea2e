//! The root of the search: iterative deepening with aspiration windows.

use super::board::Board;
use super::endgame::{Solver, MOST_EMPTIES};
use super::evaluation::{Evaluation, Node, DISC, INFINITY};
use super::midgame::{Search, EXACT};
use super::movegen::MoveGen;
use super::parameters::ASPIRATION;
use super::transpositions::Table;
use crate::search::clock::{Budget, Meter};
use crate::support::bits::Bits;
use crate::support::cpu::{simd, Portable};

/// The solver's own table has at most `2^this` buckets.
const SOLVER_TABLE_BITS: u32 = 14;
/// More would be found more often, but push the evaluation's rows out of the processor's cache.
const RECENT_ESTIMATES: usize = 1 << 14;
/// A search this many plies short of the end costs about as much as one that gets there.
pub const ENDGAME_LEAP: u32 = 10;
/// Against a clock the leap comes later: until then, a finished search is a better guide.
const HURRIED_LEAP: u32 = 4;

/// What a search found. Its score is in 64ths of a disc.
pub type Finding = crate::search::deepening::Finding<u8>;

/// What one search leaves to the next.
pub struct Searcher {
    table: Table,
    solver_table: Table,
    recent: Vec<u64>,
}

impl Searcher {
    /// A searcher whose table takes `32 << table_bits` bytes.
    pub fn new(table_bits: u32) -> Self {
        Self {
            table: Table::new(table_bits),
            solver_table: Table::new(table_bits.min(SOLVER_TABLE_BITS)),
            recent: vec![0; RECENT_ESTIMATES],
        }
    }

    /// Forgets earlier searches, as it must before it is given another evaluation.
    pub fn forget(&mut self) {
        self.table.clear();
        self.solver_table.clear();
        self.recent.fill(0);
    }

    pub(super) fn table_bits(&self) -> u32 {
        self.table.bits()
    }

    /// The move that the table holds for a board, if any.
    pub(super) fn remembered_move(&self, board: Board) -> u8 {
        let key = super::transpositions::key(board);
        match self.table.probe(key).best {
            super::transpositions::NO_SQUARE => self.solver_table.probe(key).best,
            square => square,
        }
    }

    /// Finds the best of `moves`, which are legal and not none. The result is exact
    /// if the budget lets the search reach the end of the game.
    pub fn search(
        &mut self,
        evaluation: &impl Evaluation,
        board: Board,
        moves: u64,
        budget: Budget,
    ) -> Finding {
        match simd() {
            Some(cpu) => self.start(cpu, evaluation, budget).deepen(board, moves),
            None => self
                .start(Portable, evaluation, budget)
                .deepen(board, moves),
        }
    }

    fn start<'a, C, E>(
        &'a mut self,
        cpu: C,
        evaluation: &'a E,
        budget: Budget,
    ) -> Search<'a, C, E> {
        self.table.grow_older();
        self.solver_table.grow_older();
        Search {
            solver: Solver {
                cpu,
                meter: Meter::new(budget),
                table: &mut self.solver_table,
            },
            evaluation,
            table: &mut self.table,
            recent: &mut self.recent,
            level: 0,
            is_hurried: false,
            killers: [0; 64],
        }
    }
}

impl<C: MoveGen, E: Evaluation> Search<'_, C, E> {
    fn deepen(&mut self, board: Board, moves: u64) -> Finding {
        let cpu = self.solver.cpu;
        let root = Node::new(cpu, self.evaluation, board);
        let mut children: Vec<_> = cpu.run(
            #[inline(always)]
            || {
                Bits(moves)
                    .map(|square| self.child(&root, square))
                    .collect()
            },
        );
        children.sort_by_key(|child| child.estimate);
        let (mut score, mut reached) = (-children[0].estimate, 1);
        let budget = self.solver.meter.budget;
        let is_selective = self
            .evaluation
            .misses(board.empties(), board.empties())
            .is_some();
        self.is_hurried = is_selective && budget.deadline.is_some();
        for (depth, level) in self.iterations(board.empties(), budget.depth) {
            self.level = level;
            // Against a clock, a proved win matters more than its size.
            if level == EXACT && budget.deadline.is_some() && score.abs() > DISC {
                let result = self.root(&mut children, -DISC, DISC, depth);
                if !self.solver.meter.stopped && result.signum() != score.signum() {
                    score = result;
                }
            }
            let result = self.aspiration_search(&mut children, score, depth);
            if self.solver.meter.stopped {
                break;
            }
            (score, reached) = (result, depth);
        }
        Finding {
            best: children[0].square,
            score,
            depth: reached,
            nodes: self.solver.meter.nodes,
        }
    }

    /// The depth and the endgame level of each iteration after the first ply.
    fn iterations(&self, empties: u32, depth_limit: u32) -> Vec<(u32, usize)> {
        let to_the_end = depth_limit >= empties;
        // Small endgames are solved sooner than they are forecast.
        let (leap, levels) = match self.evaluation.misses(empties, empties) {
            _ if self.is_hurried => (HURRIED_LEAP, empties.saturating_sub(MOST_EMPTIES) * 2 / 3),
            Some(_) => (ENDGAME_LEAP, empties.saturating_sub(MOST_EMPTIES + 3) / 2),
            None => (ENDGAME_LEAP, 0),
        };
        let last = if to_the_end {
            empties.saturating_sub(leap)
        } else {
            depth_limit
        };
        // Scores swing with the side that moves last, so every other depth is left out.
        let depths = (2 + last % 2..=last).step_by(2);
        let mut iterations: Vec<_> = depths.map(|depth| (depth, 0)).collect();
        if to_the_end {
            iterations.extend((0..EXACT.min(levels as usize)).map(|level| (empties, level)));
            iterations.push((empties, EXACT));
        }
        iterations
    }

    /// Searches a window around `guess`, and widens it until the score falls inside.
    fn aspiration_search(&mut self, children: &mut [Node<E>], mut guess: i32, depth: u32) -> i32 {
        let mut width = *ASPIRATION;
        if depth > children[0].board.empties() {
            // Final scores are even.
            width = DISC;
            guess = (guess + DISC).div_euclid(2 * DISC) * 2 * DISC;
        }
        let (mut alpha, mut beta) = (guess - width, guess + width);
        loop {
            let score = self.root(children, alpha.max(-INFINITY), beta.min(INFINITY), depth);
            if self.solver.meter.stopped || (alpha < score && score < beta) {
                return score;
            }
            if score <= alpha {
                (alpha, beta) = (score - width, beta.min(score + width));
            } else {
                (alpha, beta) = (alpha.max(score - width), score + width);
            }
            width += width / 2;
        }
    }

    /// Searches the root's children. A move that proves better goes to the front at
    /// once, so that an unfinished iteration is not wasted.
    fn root(&mut self, children: &mut [Node<E>], alpha: i32, beta: i32, depth: u32) -> i32 {
        let mut best = -self.search(&children[0], -beta, -alpha, depth - 1);
        for index in 1..children.len() {
            let floor = alpha.max(best);
            if floor >= beta {
                break;
            }
            let score = self.scout(&children[index], floor, beta, depth - 1);
            if self.solver.meter.stopped {
                break;
            }
            if score > floor {
                children[..=index].rotate_right(1);
            }
            best = best.max(score);
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::othello::classic::Classic;
    use crate::othello::weights::Weights;
    use crate::othello::Othello;
    use crate::rules::game::Position;
    use crate::support::random::Rng;

    /// Plain alpha-beta to the end of the game.
    fn reference(board: Board, mut alpha: i32, beta: i32) -> i32 {
        let moves = Portable.moves(board);
        if moves == 0 {
            return match Portable.moves(board.passed()) {
                0 => board.final_score(),
                _ => -reference(board.passed(), -beta, -alpha),
            };
        }
        for square in Bits(moves) {
            alpha = alpha.max(-reference(Portable.play(board, square), -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }

    /// A clock that never runs out.
    fn far_deadline() -> Budget {
        Budget {
            deadline: Some(std::time::Instant::now() + std::time::Duration::from_secs(86_400)),
            ..Budget::UNLIMITED
        }
    }

    /// A board from a random game, whose side to move has a move.
    fn random_board(rng: &mut Rng, empties: u32) -> Board {
        let mut position = Othello::START;
        while position.board().empties() > empties || Portable.moves(position.board()) == 0 {
            position = match position.legal_moves()[..] {
                [] => Othello::START,
                ref moves => position.play(rng.pick(moves)),
            };
        }
        position.board()
    }

    #[test]
    fn endgames_get_their_exact_score_and_a_move_that_keeps_it() {
        let mut rng = Rng::new(11);
        let [mut trained, mut hurried, mut classic] = [10; 3].map(Searcher::new);
        for round in 0..70 {
            let board = random_board(&mut rng, 1 + round % 14);
            let (moves, exact) = (Portable.moves(board), reference(board, -65, 65));
            for found in [
                trained.search(Weights::committed(), board, moves, Budget::UNLIMITED),
                hurried.search(Weights::committed(), board, moves, far_deadline()),
                classic.search(&Classic, board, moves, Budget::UNLIMITED),
            ] {
                assert_eq!(found.score, exact * DISC, "{board:?}");
                let next = Portable.play(board, found.best as usize);
                assert_eq!(-reference(next, -exact - 1, -exact + 1), exact, "{board:?}");
            }
        }
    }

    #[test]
    fn selective_iterations_leave_the_exact_one_exact() {
        let mut rng = Rng::new(12);
        for _ in 0..3 {
            let board = random_board(&mut rng, 18);
            let moves = Portable.moves(board);
            let weights = Weights::committed();
            let full_width = Searcher::new(14).search(&Classic, board, moves, Budget::UNLIMITED);
            for budget in [Budget::UNLIMITED, far_deadline()] {
                let selective = Searcher::new(14).search(weights, board, moves, budget);
                assert_eq!(selective.score, full_width.score, "{board:?}");
            }
        }
    }

    #[test]
    fn no_budget_lets_it_walk_into_a_wipe_out() {
        // White is far ahead with one disc, and every move but a5 and a8 loses all at once.
        let text = "------------------XXXXXX--XXXXXX-XXOXXXX-XXXXXXX-XX---XX--X----- O";
        let board = crate::rules::notation::parse_position::<Othello>(text)
            .unwrap()
            .board();
        for nodes in (1..200).map(|step| 200 * step) {
            let (moves, budget) = (Portable.moves(board), Budget::of_nodes(nodes));
            let found = Searcher::new(10).search(Weights::committed(), board, moves, budget);
            assert!(
                ["a5", "a8"].contains(&&*Othello::move_name(found.best)),
                "{nodes}"
            );
        }
    }

    #[test]
    fn both_instruction_sets_search_the_same_tree() {
        let mut rng = Rng::new(13);
        for empties in [50, 35, 18] {
            let board = random_board(&mut rng, empties);
            let (moves, budget) = (Portable.moves(board), Budget::of_nodes(50_000));
            let weights = Weights::committed();
            let fast = Searcher::new(12).search(weights, board, moves, budget);
            let mut searcher = Searcher::new(12);
            let slow = searcher
                .start(Portable, weights, budget)
                .deepen(board, moves);
            let summary = |found: Finding| (found.best, found.score, found.depth, found.nodes);
            assert_eq!(summary(fast), summary(slow));
        }
    }
}
