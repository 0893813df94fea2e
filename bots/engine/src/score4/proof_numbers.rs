//! Depth-first proof-number search, for the top of a proof, where a wrong move costs most.
//!
//! A move is followed only until another looks much cheaper to prove. Its numbers start from
//! a shallow search's score, since counts of moves say little where nearly all have sixteen.

use super::lines::Open;
use super::network::Node;
use super::proofs::Proof;
use super::refutations::Refutations;
use super::search::Searcher;
use super::survey::Surveyor;
use crate::search::scores::Window;
use crate::support::bits::Bits;
use std::collections::HashMap;

/// Positions with more empty cells are searched in this way.
pub const NARROW_EMPTIES: i32 = 28;
/// The shallow search gains a ply for each so many more.
const EMPTIES_PER_PLY: i32 = 4;
/// A proof's work doubles with each so many empty cells.
const DOUBLING_EMPTIES: f32 = 10.0;
/// It halves with each so many points of lead, and doubles with each so many of deficit.
const HALVING_LEAD: f32 = 170.0;
const DOUBLING_DEFICIT: f32 = 128.0;
/// A draw is enough for the defender, which is worth this many points.
const DRAW_ODDS: i32 = 30;
/// A forcing move leaves this share of the work.
const FORCING_SHARE: f32 = 0.6;
/// A move is left when it looks this many times as hard as the next best.
const PERSISTENCE: f32 = 1.3;
/// At most this many positions are left unfinished, in some 100 MB. Then all are forgotten.
const MOST_UNFINISHED: usize = 400_000;

/// For each seat, an estimate of the work to prove that it gets its way.
pub type Work = [f32; 2];
pub const ANY_WORK: Work = [f32::INFINITY; 2];

/// The positions that were left unfinished, with the work for each peg. It suits one attacker.
pub type Frontier = HashMap<[u64; 2], ([Work; 16], Refutations)>;

impl Searcher<'_> {
    /// Who wins, and by which of `cells` if that is the mover. Once either seat's work has
    /// reached its limit, or the budget is spent, it gives the work that is left instead.
    pub(super) fn prove_cheapest(
        &mut self,
        cpu: impl Surveyor,
        node: &Node,
        open: &Open,
        cells: u64,
        limits: Work,
    ) -> Result<(Proof, usize), Work> {
        let board = node.cube.board;
        let (own, other) = (board.seat(), 1 - board.seat());
        let (mut works, mut refutations) = self.frontier.remove(&board.0).unwrap_or_else(|| {
            let works = self.guess_work(cpu, node, open, cells);
            (works, Refutations::new(board, cells))
        });
        loop {
            let untried = refutations.untried(open);
            if untried == 0 {
                return Ok((refutations.conclude(), 0));
            }
            // The mover needs one of its moves, and the opponent an answer to all.
            let (mut best, mut left, mut runner_up) = (0, ANY_WORK, f32::INFINITY);
            left[other] = 0.0;
            for cell in Bits(untried) {
                let work = works[cell % 16];
                runner_up = runner_up.min(work[own].max(left[own]));
                if work[own] < left[own] {
                    (best, left[own]) = (cell, work[own]);
                }
                left[other] += work[other];
            }
            if left[0] >= limits[0] || left[1] >= limits[1] || self.meter.stopped {
                if self.frontier.len() >= MOST_UNFINISHED {
                    self.frontier.clear();
                }
                self.frontier.insert(board.0, (works, refutations));
                return Err(left);
            }
            let mut share = limits;
            share[own] = limits[own].min(runner_up * PERSISTENCE);
            // The slack keeps rounding from leaving the move no room to grow.
            share[other] = (limits[other] - left[other] + works[best % 16][other]) * 1.001;
            match self.prove_move(cpu, node, open, best, share) {
                Ok(proof) if proof.winner == own => return Ok((proof, best)),
                Ok(proof) => refutations.add(best, proof),
                Err(work) => works[best % 16] = work,
            }
        }
    }

    fn guess_work(
        &mut self,
        cpu: impl Surveyor,
        node: &Node,
        open: &Open,
        cells: u64,
    ) -> [Work; 16] {
        let (seat, empties) = (node.cube.board.seat(), 64 - node.cube.board.count() as i32);
        let depth = 1 + (empties - NARROW_EMPTIES).max(0) / EMPTIES_PER_PLY;
        let bonus = if seat == open.attacker() {
            -DRAW_ODDS
        } else {
            DRAW_ODDS
        };
        let (forcing, mut works) = (node.cube.look(cpu).forcing, [ANY_WORK; 16]);
        for cell in Bits(cells) {
            let score = self.try_cell(cpu, node, cell, depth, Window::FULL) + bonus;
            let lead = score.clamp(-1500, 1500) as f32;
            let share = if (forcing >> cell) & 1 == 1 {
                FORCING_SHARE
            } else {
                1.0
            };
            let work = |lead: f32| {
                let scale = if lead > 0.0 {
                    HALVING_LEAD
                } else {
                    DOUBLING_DEFICIT
                };
                share * (empties as f32 / DOUBLING_EMPTIES - lead / scale).exp2()
            };
            // After the move, its player must meet every reply, and the opponent needs but one.
            works[cell % 16][seat] = 2.0 * work(lead);
            works[cell % 16][1 - seat] = work(-lead);
        }
        works
    }
}
