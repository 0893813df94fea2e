//! Principal-variation search.
//!
//! A position's moves are all estimated first: the evaluation of each orders them, and
//! decides how deeply it is searched. A move that is cut short keeps its estimate, so a win
//! or a loss is always a proof.

use super::board::Summary;
use super::corrections::{Corrections, Likeness};
use super::model::Model;
use super::network::{Network, Node};
use super::parameters::{EXTENSION_LEAD, PROBCUT_REDUCTION};
use super::preview::Preview;
use super::selectivity::{is_settled, leniency, probe_window, reduction};
use crate::nnue::gates::Gates;
use crate::search::clock::{Budget, Meter};
use crate::search::scores::{is_proven, Window, WIN};
use crate::search::transpositions::Table;
use crate::support::bits::Bits;
use crate::support::deps::ArrayVec;

/// The search, and what it keeps from one move to the next.
pub struct Searcher<'a> {
    pub(super) network: Network<'a>,
    pub(super) table: Table,
    pub(super) corrections: Corrections,
    pub(super) meter: Meter,
    /// When on, the depth never falls, so every line is followed to the end of the game.
    pub(super) exhaustive: bool,
}

/// A move with its estimate for the side that makes it. The greatest is searched first.
#[derive(Clone, Copy)]
pub struct Candidate(i32);

impl Candidate {
    #[inline(always)]
    pub fn new(cell: usize, estimate: i32) -> Self {
        Self((estimate << 8) + cell as i32)
    }

    #[inline(always)]
    fn cell(self) -> usize {
        self.0 as u8 as usize
    }

    #[inline(always)]
    fn estimate(self) -> i32 {
        (self.0 >> 8) as i16 as i32
    }
}

/// The score of a move that lets the opponent make a line at once.
#[inline(always)]
pub fn fatal_score(before: &Summary) -> i32 {
    before.plies() + 2 - WIN
}

/// The moves of a position that do not lose at once.
struct Choices<'a> {
    candidates: &'a mut [Candidate],
    /// The best estimate of any move, and the second best.
    top: i32,
    runner_up: i32,
}

impl Choices<'_> {
    #[inline(always)]
    fn put_first(&mut self, cell: usize) {
        if let Some(candidate) = self.candidates.iter_mut().find(|it| it.cell() == cell) {
            candidate.0 += 1 << 24;
        }
    }

    /// Moves the greatest of the candidates from `rank` on out of their way, without branches.
    #[inline(always)]
    fn take(&mut self, rank: usize) -> Candidate {
        let mut greatest = self.candidates[rank].0;
        for Candidate(other) in &mut self.candidates[rank + 1..] {
            (greatest, *other) = (greatest.max(*other), greatest.min(*other));
        }
        Candidate(greatest)
    }
}

impl<'a> Searcher<'a> {
    /// A searcher whose table has `2^table_bits` entries of 8 bytes.
    pub fn new(model: &'a Model, table_bits: u32) -> Self {
        Self {
            network: Network::new(model),
            table: Table::new(table_bits),
            corrections: Corrections::new(),
            meter: Meter::new(Budget::UNLIMITED),
            exhaustive: false,
        }
    }

    /// Starts again with an empty table.
    pub fn forget(&mut self, table_bits: u32) {
        self.table = Table::new(table_bits);
        self.corrections = Corrections::new();
    }

    /// Searches a move, with `depth` plies to follow. One that has a reduction is searched
    /// in full only if cheaper searches find it above alpha.
    #[inline(always)]
    pub(super) fn scout(
        &mut self,
        cpu: impl Gates,
        parent: &Node,
        candidate: Candidate,
        depth: i32,
        reduction: Option<i32>,
        Window(alpha, beta): Window,
    ) -> i32 {
        let (estimate, plies) = (candidate.estimate(), parent.board.summary.plies());
        let mut ceiling = if reduction.is_none() { beta } else { alpha + 1 };
        let mut reduction = reduction.unwrap_or(0);
        loop {
            let (depth, window) = (depth - reduction, Window(alpha, ceiling));
            let settled = !self.exhaustive && is_settled(estimate, depth, plies, window);
            let score = match settled || is_proven(estimate) {
                true => estimate,
                false => -cpu.run(
                    #[inline(always)]
                    || self.visit(cpu, parent, candidate, depth, window.reversed()),
                ),
            };
            if score > alpha && reduction > 0 {
                reduction = 0;
            } else if score >= ceiling && score < beta {
                ceiling = beta;
            } else {
                return score;
            }
        }
    }

    /// The score of the position after a move, for the side that is then to move.
    #[inline(always)]
    fn visit(
        &mut self,
        cpu: impl Gates,
        parent: &Node,
        candidate: Candidate,
        depth: i32,
        window: Window,
    ) -> i32 {
        let small = candidate.cell() / 9;
        let step @ (_, summary) = parent.board.step(small, candidate.cell() % 9);
        if summary.open == 0 {
            // The move's estimate settles any other ending.
            return 0;
        }
        if self.meter.is_spent() {
            return window.0;
        }
        let key = parent.key_after(small, step);
        self.table.prefetch(cpu, key);
        let node = self.network.child(cpu, parent, small, step, key);
        let mut candidates = ArrayVec::<_, 81>::new();
        let (mut top, mut runner_up) = (-WIN, -WIN);
        for small in Bits(summary.playable() as u64) {
            self.estimate_moves(
                cpu,
                &node,
                small,
                #[inline(always)]
                |cell, estimate| {
                    runner_up = runner_up.max(top.min(estimate));
                    top = top.max(estimate);
                    candidates.push(Candidate::new(cell, estimate));
                },
            );
        }
        // Moves that lose at once are left out, and may be all that there are.
        top = top.max(fatal_score(&summary));
        if is_proven(top) || depth == 1 && !self.exhaustive {
            return top;
        }
        let mut choices = Choices {
            candidates: &mut candidates,
            top,
            runner_up,
        };
        // The table seldom answers, and by now its entry has reached the cache.
        let entry = self.table.probe(key);
        if let Some(score) = entry.and_then(|entry| entry.answer(depth, window)) {
            return score;
        }
        if let Some(entry) = entry {
            choices.put_first(entry.best as usize);
        }
        if let Some(raised) =
            probe_window(top, depth, summary.plies(), window).filter(|_| !self.exhaustive)
        {
            let first = choices
                .candidates
                .iter()
                .fold(i32::MIN, |it, other| it.max(other.0));
            let score = self.scout(
                cpu,
                &node,
                Candidate(first),
                depth - *PROBCUT_REDUCTION,
                None,
                raised,
            );
            if score >= raised.1 {
                return score;
            }
        }
        let (score, best) = self.try_moves(cpu, &node, &mut choices, depth, window);
        if !self.meter.stopped {
            self.table.store(key, depth, window, score, best);
            let surprise = score + candidate.estimate();
            // A bound tells only on one side.
            if surprise > 0 && score > window.0 || surprise < 0 && score < window.1 {
                let code = parent.smalls.codes[small];
                let likeness = Likeness::new(&summary, candidate.cell(), code, parent.last);
                self.corrections.learn(&likeness, surprise, depth);
            }
        }
        score
    }

    /// Passes the moves in a small board to `note`, with their scores for the side that makes
    /// them, without search. It leaves out those that let the opponent make a line at once.
    #[inline(always)]
    pub(super) fn estimate_moves(
        &mut self,
        cpu: impl Gates,
        node: &Node,
        small: usize,
        mut note: impl FnMut(usize, i32),
    ) {
        let preview = Preview::new(&node.board, &node.smalls, small, node.last);
        let empty = node.board.marks[small].empty();
        self.meter.nodes += empty.count_ones() as u64;
        let mut moves = empty & !preview.fatal;
        if let Some(square) = Bits(preview.closing as u64).next() {
            let (_, next) = node.board.step(small, square);
            if next.open == 0 {
                moves &= !preview.closing;
                for square in Bits(preview.closing as u64) {
                    note(9 * small + square, -next.result() * (WIN - next.plies()));
                }
            }
        }
        let scores = self.network.estimates(cpu, node, small, &preview, moves);
        for square in Bits(moves as u64) {
            let correction = self.corrections.of(|kind| preview.slots[kind][square]);
            note(9 * small + square, -(scores[square] as i32) - correction);
        }
    }

    /// The best score among a position's moves, and the move to try first next time.
    #[inline(always)]
    fn try_moves(
        &mut self,
        cpu: impl Gates,
        node: &Node,
        choices: &mut Choices,
        depth: i32,
        mut window: Window,
    ) -> (i32, usize) {
        let (count, plies) = (choices.candidates.len(), node.board.summary.plies());
        let (leniency, mut best_score, mut best) = (leniency(count, window), -WIN, 0);
        for rank in 0..count {
            let candidate = choices.take(rank);
            let (estimate, mut depth, mut reduced) = (candidate.estimate(), depth, 0);
            if !self.exhaustive {
                depth -= (estimate - choices.runner_up < *EXTENSION_LEAD) as i32;
                reduced = reduction(rank as u32, depth, choices.top - estimate, leniency);
                let is_poor = rank > 0 && estimate <= window.0;
                if is_poor && is_settled(estimate, depth - reduced, plies, window) {
                    // The rest are worse still.
                    return (best_score.max(estimate), best);
                }
            }
            let reduction = (rank > 0).then_some(reduced);
            let score = self.scout(cpu, node, candidate, depth, reduction, window);
            if score >= window.1 {
                return (score, candidate.cell());
            }
            if score > window.0 || rank == 0 {
                (window.0, best) = (window.0.max(score), candidate.cell());
            }
            best_score = best_score.max(score);
        }
        (best_score, best)
    }
}
