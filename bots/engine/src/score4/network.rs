//! The evaluation as the search uses it: lines are updated move by move, and a peg is one look-up.

use super::board::{image, Board, LINES};
use super::forcing::Cube;
use super::model::*;
use super::survey::{Bytes, Surveyor, PEG_STATES};
use crate::nnue::gates::{Lanes, Row};
use crate::nnue::model::Head;
use crate::support::bits::Bits;
use crate::support::checksum;
use crate::support::deps::Lazy;
use crate::support::huge_pages::prefer_huge_pages;
use crate::support::random::Rng;

/// No cell is on more lines than this, besides its upright one.
const MOST_LINES: usize = 6;
/// The 76 lines, rounded up to whole vectors.
const PADDED_LINES: usize = 96;
/// What a bead can add to a pattern.
const DIGITS: [usize; 8] = [1, 2, 3, 6, 9, 18, 27, 54];

/// What a bead changes on one of its lines.
#[derive(Clone, Copy, Default)]
struct Crossing {
    line: u8,
    /// Where its changes start, which go by the pattern before.
    changes: u16,
    pegs: [u8; 4],
}

/// What a bead of one seat in one cell changes.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Step {
    /// What it adds to each line's pattern.
    digits: [u8; PADDED_LINES],
    upright: Crossing,
    /// Its other lines: three, or else all six.
    lines: [Crossing; MOST_LINES],
    count: usize,
    key: u64,
}

/// A position in a search.
pub struct Node {
    /// Each peg's sum of its lines' rows.
    sums: [Lanes; 16],
    pub cube: Cube,
    patterns: [u8; PADDED_LINES],
    pub key: u64,
}

/// A model, expanded into tables.
pub struct Network {
    steps: Box<[[Step; 64]; 2]>,
    /// What a line gives the pegs of its four cells, by class and pattern.
    lines: Vec<[Lanes; 4]>,
    /// What a bead adds to those, by digit, class and pattern.
    changes: Vec<[Lanes; 4]>,
    pegs: Vec<Lanes>,
    /// By the number of beads, the stage's row and the head.
    phases: Vec<(Lanes, Head)>,
}

impl Network {
    /// The network that the bot plays with. Made by `train score4 weights`.
    pub fn committed() -> &'static Self {
        static NETWORK: Lazy<Network> = Lazy::new(|| {
            Network::new(&Model::unpack(
                TRUNKS,
                checksum::weights(include_str!("weights.txt"), SHAPE),
            ))
        });
        &NETWORK
    }

    /// Expands a model.
    pub fn new(model: &Model) -> Self {
        let row = |row: usize| recipe(row).map_or(Lanes::ZERO, |recipe| Row(model.row(&recipe)));
        let line = |index: usize| [0, 1, 2, 3].map(|place| row(4 * index + place));
        let lines = Vec::from_iter((0..LINE_CLASSES * PATTERNS).map(line));
        let mut changes = Vec::with_capacity(DIGITS.len() * lines.len() + 256);
        prefer_huge_pages(&changes);
        for digit in DIGITS {
            for (index, before) in lines.iter().enumerate() {
                let mut change = lines[(index + digit) % lines.len()];
                (0..4).for_each(|place| change[place].add(&before[place].0, -1));
                changes.push(change);
            }
        }
        // A board that no game reaches gives any byte as a pattern, and any 16 bits as a state.
        changes.extend([[Lanes::ZERO; 4]; 256]);
        let mut pegs = Vec::with_capacity(1 << 16);
        prefer_huge_pages(&pegs);
        pegs.extend((0..4 * PEG_STATES).map(|state| row(PEG_ROWS + state)));
        pegs.resize(1 << 16, Lanes::ZERO);
        let phase = |beads: usize| (row(stage_row(beads)), model.head(&basis(beads), 0));
        Self {
            steps: steps(),
            lines,
            changes,
            pegs,
            phases: (0..64).map(phase).collect(),
        }
    }

    pub(super) fn node(&self, board: Board) -> Node {
        let (mut sums, mut patterns) = ([Lanes::ZERO; 16], [0; PADDED_LINES]);
        for (line, pattern) in LINES.into_iter().zip(&mut patterns) {
            *pattern = line_pattern(board, line) as u8;
            let rows = &self.lines[line_class(line) * PATTERNS + *pattern as usize];
            for (cell, row) in Bits(line).zip(rows) {
                sums[cell % 16].add(&row.0, 1);
            }
        }
        Node {
            sums,
            cube: Cube::new(board),
            patterns,
            key: self.key(board, 0),
        }
    }

    /// The score of a board on which nobody can win at once, without search.
    pub fn static_score(&self, board: Board) -> i32 {
        let (cpu, node) = (crate::support::cpu::Portable, self.node(board));
        self.estimate(cpu, &node, &cpu.survey(&node.cube.codes)[0])
    }

    /// The hash key of a board in one of its symmetries.
    pub(super) fn key(&self, board: Board, symmetry: usize) -> u64 {
        let mut key = 0;
        for (steps, beads) in self.steps.iter().zip(board.0) {
            Bits(beads).for_each(|cell| key ^= steps[image(cell, symmetry)].key);
        }
        key
    }

    /// The position after the side to move has filled a playable cell.
    #[inline(always)]
    pub(super) fn child(&self, node: &Node, cell: usize) -> Node {
        let step = &self.steps[node.cube.board.seat()][cell % 64];
        let mut child = Node {
            cube: node.cube.with(cell),
            key: node.key ^ step.key,
            ..*node
        };
        child.sums[cell % 16].add(&self.change(node, step.upright)[0].0, 1);
        for &line in &step.lines[..step.count] {
            for (peg, change) in line.pegs.into_iter().zip(self.change(node, line)) {
                child.sums[peg as usize % 16].add(&change.0, 1);
            }
        }
        for (pattern, digit) in child.patterns.iter_mut().zip(&step.digits) {
            *pattern = pattern.wrapping_add(*digit);
        }
        child
    }

    #[inline(always)]
    fn change(&self, node: &Node, crossing: Crossing) -> &[Lanes; 4] {
        // SAFETY: a step names real lines, and 256 changes follow the first of each.
        unsafe {
            let pattern = *node.patterns.get_unchecked(crossing.line as usize) as usize;
            self.changes
                .get_unchecked(crossing.changes as usize + pattern)
        }
    }

    /// The score for the side to move, in a position where nobody can win at once.
    #[inline(always)]
    pub(super) fn estimate(&self, cpu: impl Surveyor, node: &Node, marks: &Bytes) -> i32 {
        let ((stage, head), mut products) = (&self.phases[head_row(node.cube.board)], Lanes::ZERO);
        // Loading the states from memory is faster than picking them out of a register.
        let states = cpu.peg_states(&node.cube.codes, marks);
        for (sum, &state) in node.sums.iter().zip(std::hint::black_box(&states)) {
            // SAFETY: the table has a row for every `u16`.
            let peg = unsafe { self.pegs.get_unchecked(state as usize) };
            cpu.gate([stage, sum, peg], &mut products);
        }
        head.score(cpu, &products)
    }
}

fn steps() -> Box<[[Step; 64]; 2]> {
    let mut rng = Rng::new(0);
    Box::new([0, 1].map(|seat: usize| {
        std::array::from_fn(|cell| {
            let mut step = Step {
                digits: [0; PADDED_LINES],
                upright: Crossing::default(),
                lines: Default::default(),
                count: 0,
                key: rng.next_u64(),
            };
            for line in (0..76).filter(|&line| (LINES[line] >> cell) & 1 == 1) {
                let digit = 2 * (LINES[line] % (1 << cell)).count_ones() as usize + seat;
                let mut crossing = Crossing {
                    line: line as u8,
                    changes: ((digit * LINE_CLASSES + line_class(LINES[line])) * PATTERNS) as u16,
                    pegs: [0; 4],
                };
                for (peg, cell) in crossing.pegs.iter_mut().zip(Bits(LINES[line])) {
                    *peg = cell as u8 % 16;
                }
                step.digits[line] = DIGITS[digit] as u8;
                if crossing.pegs[0] == crossing.pegs[1] {
                    step.upright = crossing;
                } else {
                    step.lines[step.count] = crossing;
                    step.count += 1;
                }
            }
            step
        })
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::cpu::Portable;

    #[test]
    fn estimates_agree_move_by_move_from_scratch_and_in_every_symmetry() {
        let mut rng = Rng::new(2);
        let network = Network::committed();
        let estimate =
            |node: &Node| network.estimate(Portable, node, &Portable.survey(&node.cube.codes)[0]);
        for _ in 0..10 {
            let mut node = network.node(Board::default());
            for _ in 0..63 {
                let cells: Vec<usize> = Bits(node.cube.board.playable()).collect();
                node = network.child(&node, rng.pick(&cells));
                let board = node.cube.board;
                assert_eq!(node.key, network.key(board, 0));
                for symmetry in 0..8 {
                    let mirrored = network.node(board.image(symmetry));
                    assert_eq!(estimate(&mirrored), estimate(&node));
                }
            }
        }
    }
}
