//! Exact values, from two questions with a yes or no: can this seat force a win, and can that one?

use super::board::{has_four, Board, LEVELS};
use super::deepening::Finding;
use super::forcing::{is_proven, Choice};
use super::network::Node;
use super::ordering::Ranking;
use super::search::{Junction, Searcher, Window};
use super::survey::Surveyor;
use crate::bits::Bits;
use crate::clock::Budget;
use crate::cpu::{avx2, Portable};

/// From this many empty cells, the search orders the moves, and not their history.
const SEARCHED_EMPTIES: i32 = 20;
/// That search gains a ply for each so many more.
const EMPTIES_PER_PLY: i32 = 4;

/// Answers that were proved. A slot holds a whole key, but for its lowest bit, which is
/// the answer; the slot's place vouches for that bit. Zero is an empty slot.
pub struct Proofs(Vec<u64>);

impl Proofs {
    pub fn new(bits: u32) -> Self {
        Self(vec![0; 1 << bits])
    }

    #[inline(always)]
    fn slot(&mut self, key: u64) -> &mut u64 {
        let index = key as usize & (self.0.len() - 1);
        &mut self.0[index]
    }
}

/// The key of a position, asked whether `attacker` can force a win.
#[inline(always)]
fn question(node: &Node, attacker: usize) -> u64 {
    node.key ^ [0x5851_f42d_4c95_7f2d, 0x1405_7b7e_f767_814f][attacker % 2]
}

impl Searcher<'_> {
    /// The exact value of an unfinished position, as a score of -1, 0 or 1, with a cell
    /// that keeps it. `None` if the budget ran out.
    pub fn solve(&mut self, board: Board, budget: Budget) -> Option<Finding> {
        // Most wins are short, and the ordinary search proves those far sooner.
        let empties = 64 - board.count();
        let glance = Budget {
            depth: empties,
            nodes: budget.nodes.min(1 << (empties / 2).min(24)),
            ..budget
        };
        let mut found = self.search(board, board.playable(), glance);
        if is_proven(found.score) {
            found.score = found.score.signum();
            return Some(found);
        }
        (self.meter.budget, self.meter.stopped) = (budget, false);
        let node = self.network.node(board);
        (found.score, found.best) = match avx2() {
            Some(cpu) => self.settle(cpu, &node, found),
            None => self.settle(Portable, &node, found),
        };
        (found.depth, found.nodes) = (empties, self.meter.nodes);
        (!self.meter.stopped).then_some(found)
    }

    /// The value and a cell that keeps it, given the search's opinion.
    fn settle(&mut self, cpu: impl Surveyor, node: &Node, opinion: Finding) -> (i32, usize) {
        let (board, seat) = (node.cube.board, node.cube.board.seat());
        let mut ranking = Ranking::EMPTY;
        for cell in Bits(board.playable()) {
            let depth = ordering_depth(board).max(0);
            let score = self.try_cell(cpu, node, cell, depth, Window::FULL);
            ranking.put(cell, if cell == opinion.best { 1 << 16 } else { score });
        }
        let cells: Vec<usize> = Bits(board.playable()).map(|_| ranking.take()).collect();
        let mut keeping = |value: i32| {
            let attacker = if value > 0 { seat } else { 1 - seat };
            let keeps = |&&cell: &&usize| self.wins_after(cpu, node, cell, attacker) == (value > 0);
            cells.iter().find(keeps).map(|&cell| (value, cell))
        };
        // The likelier answer may spare the other question.
        let loss = (-1, opinion.best);
        if opinion.score > 0 {
            return keeping(1).or_else(|| keeping(0)).unwrap_or(loss);
        }
        keeping(0).map_or(loss, |draw| keeping(1).unwrap_or(draw))
    }

    /// Whether `attacker` can force a win once `cell`, which does not make four, is filled.
    fn wins_after(
        &mut self,
        cpu: impl Surveyor,
        parent: &Node,
        cell: usize,
        attacker: usize,
    ) -> bool {
        cpu.run(
            #[inline(always)]
            || {
                self.meter.nodes += 1;
                let node = self.network.child(parent, cell);
                let (key, board) = (question(&node, attacker), node.cube.board);
                cpu.prefetch(self.proofs.slot(key));
                let sight = node.cube.look(cpu);
                let cells = match sight.choice {
                    Choice::Decided(score) => {
                        return score != 0 && (score > 0) == (board.seat() == attacker)
                    }
                    Choice::Block(block) => return self.wins_after(cpu, &node, block, attacker),
                    Choice::Free(cells) => cells,
                };
                if sight.unstoppable != 0 {
                    return board.seat() == attacker;
                }
                if let Some(answer) = by_pairing(board, sight.wins[1], attacker) {
                    return answer;
                }
                let stored = *self.proofs.slot(key);
                if stored | 1 == key | 1 || self.meter.is_spent() {
                    return stored & 1 == 1;
                }
                let attacking = board.seat() == attacker;
                let junction = Junction::new(&node, &sight, cells, cell);
                let answer = self.succeeds(cpu, &junction, attacker) == attacking;
                if !self.meter.stopped {
                    *self.proofs.slot(key) = (key & !1) | answer as u64;
                }
                answer
            },
        )
    }

    /// Whether one of the cells gives the side to move its way: a win for the attacker,
    /// and anything but a loss for the other.
    #[inline(always)]
    fn succeeds(&mut self, cpu: impl Surveyor, junction: &Junction, attacker: usize) -> bool {
        let (node, context, mut cells) = (junction.node, junction.context, junction.cells);
        let depth = ordering_depth(node.cube.board);
        let mut ranking = Ranking::EMPTY;
        if depth < 0 {
            ranking = self.history.rank(context, cells);
        }
        for cell in Bits(if depth < 0 { 0 } else { cells }) {
            let score = self.try_cell(cpu, node, cell, depth, Window::FULL);
            match is_proven(score) {
                true if score > 0 => return true,
                true => cells ^= 1 << cell,
                false => ranking.put(cell, score),
            }
        }
        let mut tried = 0;
        while tried != cells {
            let cell = ranking.take();
            tried |= 1 << cell;
            if self.wins_after(cpu, node, cell, attacker) == (context.seat == attacker) {
                self.history.learn(context, cell, tried, 1);
                return true;
            }
        }
        false
    }
}

/// The plies searched after each move to order it, or less than 0 for no search.
#[inline(always)]
fn ordering_depth(board: Board) -> i32 {
    (64 - board.count() as i32 - SEARCHED_EMPTIES).div_euclid(EMPTIES_PER_PLY)
}

/// The answer, if it follows from a simple plan for the side that is waiting: reply on the
/// same peg, or else, to a bead on an even level, on another peg of odd height. The side
/// to move then gets at most the odd levels and the cells that are playable now.
///
/// The plan needs an even number of cells. The second player always has that. The first has
/// it by keeping off a peg on whose third level it wins: the opponent must open that cell.
#[inline(always)]
fn by_pairing(board: Board, waiting_wins: u64, attacker: usize) -> Option<bool> {
    let (seat, empty) = (board.seat(), board.empty());
    let conceded = board.sides()[0] | board.playable() | (empty & (LEVELS[0] | LEVELS[2]));
    if seat == 0 && !has_four(conceded) {
        if attacker == 0 {
            return Some(false);
        }
        if has_four(!conceded) {
            return Some(true);
        }
    }
    let thirds = waiting_wins & LEVELS[2];
    let third = thirds & thirds.wrapping_neg();
    if seat == 1 && third != 0 && !has_four((conceded & !third) | ((third >> 16) & empty)) {
        return Some(attacker == 0);
    }
    (!has_four(board.0[attacker % 2] | empty)).then_some(false)
}
