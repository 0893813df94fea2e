//! The evaluation as the search uses it: each part of a position is one look-up.

use super::board::{small_key, Board, Summary, FREE};
use super::model::*;
use super::preview::{Preview, Smalls};
use super::rows::{Place, Rows, Views, GROUPS, PER_TURN};
use super::small::{has, Pair};
use crate::nnue::gates::{Gates, Lanes};
use crate::nnue::model::Head;
use crate::nnue::views::RUN;
use crate::support::bits::Bits;
use crate::support::checksum;
use crate::support::cpu::{Cpu, Portable};
use crate::support::deps::Lazy;
use std::hint::{black_box, select_unpredictable};

/// Probes and second searches ask for a third of all estimates again, and mostly very soon.
const RECENT_BOARDS: usize = 1 << 12;

/// The model that the bot plays with. Made by `train ultimate weights`.
pub fn committed_model() -> &'static Model {
    static MODEL: Lazy<Model> = Lazy::new(|| {
        Model::unpack(
            TRUNKS,
            checksum::weights(include_str!("weights.txt"), SHAPE),
        )
    });
    &MODEL
}

/// A position in a search.
pub struct Node {
    /// The sum of the small boards' rows and the large board's.
    hidden: Views,
    pub smalls: Smalls,
    pub board: Board,
    pub key: u64,
    /// The small board of the move that led here; [`FREE`] at the root.
    pub last: u16,
}

impl Node {
    /// The key after a [`Board::step`] in a small board.
    #[inline(always)]
    pub fn key_after(&self, small: usize, (marks, after): (Pair, Summary)) -> u64 {
        let old = small_key(small, self.board.marks[small]) ^ self.board.summary.key();
        self.key ^ old ^ small_key(small, marks) ^ after.key()
    }
}

/// The scores after the moves in one small board of one position, by square.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Estimates {
    key: u64,
    scores: [i16; 9],
}

pub struct Network<'a> {
    pub(super) rows: Rows<'a>,
    /// By phase, for each seat to move.
    heads: Vec<Head>,
    recent: Vec<Estimates>,
    /// The hidden layer without one small board, for the moves that leave that open and for
    /// those that close it. On the stack, the compiler would copy them from place to place.
    rests: [Views; 2],
    products: [Lanes; 9],
}

/// The key and the slot of some [`Estimates`]. A position's own key leaves out the plies.
#[inline(always)]
fn recent_place(key: u64, plies: i32, small: usize) -> (u64, usize) {
    let key = key ^ (16 * plies as u64 + small as u64);
    (key, key as usize % RECENT_BOARDS)
}

impl<'a> Network<'a> {
    pub fn new(model: &'a Model) -> Self {
        // A head takes the mover's products first.
        let head = |index: usize| model.head(&basis(index / 2), index % 2 * RUN);
        Self {
            rows: Rows::new(model),
            heads: Vec::from_iter((0..2 * PHASES).map(head)),
            recent: vec![Estimates::default(); RECENT_BOARDS],
            rests: [Views::ZERO; 2],
            products: [Lanes::ZERO; 9],
        }
    }

    fn sum(&mut self, board: &Board, others: &[Part]) -> Views {
        let mut sum = Views::ZERO;
        let smalls = (0..9).map(|small| Part::Small(small, board.marks[small]));
        for part in smalls.chain(others.iter().copied()) {
            let place = self.rows.find_or_make(part, &board.summary);
            sum.exchange(&{ sum }, &Views::ZERO, self.rows.at(place));
        }
        sum
    }

    pub fn node(&mut self, board: Board) -> Node {
        Node {
            hidden: self.sum(&board, &[Part::Large]),
            smalls: Smalls::of(&board),
            board,
            key: board.key(),
            last: FREE as u16,
        }
    }

    /// The position after a [`Board::step`] in a small board, given its [`Node::key_after`].
    #[inline(always)]
    pub fn child(
        &mut self,
        cpu: impl Cpu,
        parent: &Node,
        small: usize,
        (marks, after): (Pair, Summary),
        key: u64,
    ) -> Node {
        let (before, rows) = (&parent.board.summary, &mut self.rows);
        cpu.prefetch(&self.recent[recent_place(key, after.plies(), after.target()).1]);
        let old = rows.find_or_make(Part::Small(small, parent.board.marks[small]), before);
        let new = rows.find_or_make(Part::Small(small, marks), &after);
        let (mut sum, mut hidden) = (&parent.hidden, Views::ZERO);
        if before.open != after.open {
            rows.exchange_large(&mut self.rests[1], sum, before, &after);
            sum = &self.rests[1];
        }
        hidden.exchange(sum, rows.at(old), rows.at(new));
        // A write to one board's marks would stall the next copy of them all.
        let marks_of =
            |other| select_unpredictable(other == small, marks, parent.board.marks[other]);
        Node {
            hidden,
            smalls: parent.smalls.with(small, marks),
            board: Board {
                marks: std::array::from_fn(marks_of),
                summary: after,
            },
            key,
            last: small as u16,
        }
    }

    /// The opponent's scores after `moves` in a small board, by square. They prove nothing.
    /// The moves are all that neither end the game nor let the opponent make a line.
    #[inline(always)]
    pub fn estimates(
        &mut self,
        cpu: impl Gates,
        node: &Node,
        small: usize,
        preview: &Preview,
        moves: u16,
    ) -> &[i16; 9] {
        let plies = node.board.summary.plies();
        let (key, slot) = recent_place(node.key, plies, small);
        if self.recent[slot].key != key {
            self.gate(cpu, node, small, preview, moves);
            let (recent, seat) = (&mut self.recent[slot], 1 - plies as usize % 2);
            recent.key = key;
            for square in Bits(moves as u64) {
                let head = &self.heads[2 * phase(plies + 1, has(preview.freeing, square)) + seat];
                recent.scores[square] = head.score(cpu, &self.products[square]) as i16;
            }
        }
        &self.recent[slot].scores
    }

    /// Works out each move's products. Each step has a loop of its own, so that the moves'
    /// loads overlap.
    #[inline(always)]
    fn gate(&mut self, cpu: impl Gates, node: &Node, small: usize, preview: &Preview, moves: u16) {
        let (board, before, rows) = (&node.board, &node.board.summary, &mut self.rows);
        let ([open, closed], waits, mut closed_code) = (&mut self.rests, 1 - before.seat(), 0);
        let old = rows.find_or_make(Part::Small(small, board.marks[small]), before);
        open.exchange(black_box(&node.hidden), rows.at(old), &Views::ZERO);
        if let Some(square) = Bits((moves & preview.closing) as u64).next() {
            let (marks, after) = board.step(small, square);
            rows.exchange_large(closed, black_box(open), before, &after);
            closed_code = marks.code() as u16;
        }
        let mut places = [[Place::NONE; 3]; 9];
        for square in Bits(moves as u64) {
            let code = select_unpredictable(
                has(preview.closing, square),
                closed_code,
                preview.codes[square],
            );
            let target = select_unpredictable(has(preview.freeing, square), FREE, square);
            places[square] = [
                rows.find(small_row(small, code as usize)),
                rows.find(target_row(target, waits, preview.targets[square] as usize)),
                rows.find(outlook_row(preview.outlooks[square], waits)),
            ];
            if places[square].contains(&Place::NONE) {
                let (marks, after) = board.step(small, square);
                let parts = [Part::Small(small, marks), Part::Target, Part::Outlook];
                places[square] = parts.map(|part| rows.find_or_make(part, &after));
            }
        }
        for square in Bits(moves as u64) {
            let [own, target, outlook] = places[square].map(|it| &rows.at(it).0);
            let rest = &self.rests[has(preview.closing, square) as usize].0;
            let mut products = Lanes::ZERO;
            for group in 0..GROUPS {
                // The outlook is the same in every turn.
                let rows = [
                    &rest[group],
                    &own[group],
                    &target[group],
                    &outlook[group % PER_TURN],
                ];
                cpu.gate(rows, &mut products);
            }
            self.products[square] = products;
        }
    }

    /// A board's score without search, from scratch.
    pub fn static_score(&mut self, board: Board) -> i32 {
        let (summary, mut products) = (board.summary, Lanes::ZERO);
        for group in &self
            .sum(&board, &[Part::Large, Part::Target, Part::Outlook])
            .0
        {
            Portable.gate([group], &mut products);
        }
        let phase = phase(summary.plies(), summary.target() == FREE);
        self.heads[2 * phase + summary.seat()].score(Portable, &products)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::cpu::simd;
    use crate::support::random::Rng;

    fn assert_estimates_agree(cpu: impl Gates) {
        let mut rng = Rng::new(2);
        // One network for all games: a row that did not decide its twin would find a stale one.
        let mut network = Network::new(committed_model());
        for _ in 0..10 {
            let mut fresh = Network::new(committed_model());
            let mut node = network.node(Board::EMPTY);
            while !node.board.is_over() {
                let (board, played) = (node.board, rng.pick(&node.board.moves()) as usize);
                let (small, after) = (played / 9, |square| board.after(played / 9 * 9 + square));
                let preview = Preview::new(&board, &node.smalls, small, node.last);
                let squares = Bits((board.marks[small].empty() & !preview.fatal) as u64);
                let squares = Vec::from_iter(squares.filter(|&it| !after(it).is_over()));
                let moves = squares.iter().map(|it| 1 << it).sum();
                let scores = *network.estimates(cpu, &node, small, &preview, moves);
                for square in squares {
                    assert_eq!(scores[square] as i32, fresh.static_score(after(square)));
                }
                let step = board.step(small, played % 9);
                node = network.child(cpu, &node, small, step, node.key_after(small, step));
                assert_eq!(node.key, board.after(played).key());
            }
        }
    }

    #[test]
    fn estimates_agree_move_by_move_and_from_scratch_on_both_instruction_sets() {
        assert_estimates_agree(Portable);
        simd().into_iter().for_each(assert_estimates_agree);
    }

    #[test]
    fn a_game_played_in_a_mirror_gives_the_mirrored_board() {
        let mut rng = Rng::new(3);
        for symmetry in 0..8 {
            let place = |square: usize| super::super::small::moved(square, symmetry);
            let (mut board, mut mirrored) = (Board::EMPTY, Board::EMPTY);
            while !board.is_over() {
                let played = rng.pick(&board.moves()) as usize;
                board = board.after(played);
                mirrored = mirrored.after(9 * place(played / 9) + place(played % 9));
                assert!(board.transformed(symmetry) == mirrored);
            }
        }
    }
}
