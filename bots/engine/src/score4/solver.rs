//! Exact values, from two questions with a yes or no: can this seat force a win, and can that one?

use super::board::{Board, LEVELS};
use super::forcing::Survey;
use super::lines::Open;
use super::network::Node;
use super::pairing::{self, widen};
use super::proof_numbers::{Work, ANY_WORK};
use super::proofs::Proof;
use super::refutations::Refutations;
use super::search::{Choices, Searcher};
use super::survey::{Surveyor, MAKES_THIRD};
use crate::search::clock::Budget;
use crate::search::deepening::Finding;
use crate::search::scores::{is_proven, Window};
use crate::support::bits::Bits;
use crate::support::cpu::{simd, Portable};

/// Up to this many empty cells, a search of one ply chooses the move to try.
const SHALLOW_EMPTIES: u32 = 18;
/// That search gains a ply for each so many more.
const EMPTIES_PER_PLY: u32 = 6;
/// Under this score, every move is likely to fail, and their order is not worth a search.
const HOPELESS: i32 = -200;

impl Searcher<'_> {
    /// The exact value of an unfinished position, as a score of -1, 0 or 1, with a cell
    /// that keeps it. `None` if the budget ran out.
    pub fn solve(&mut self, board: Board, budget: Budget) -> Option<Finding> {
        // Most wins are short, and the ordinary search proves those far sooner.
        let empties = 64 - board.count();
        let shallow = Budget {
            depth: empties,
            nodes: budget.nodes.min((1 << (empties / 2).min(28)) / 16),
            ..budget
        };
        let mut found = self.search(board, board.playable(), shallow);
        if is_proven(found.score) {
            found.score = found.score.signum();
            return Some(found);
        }
        (self.meter.budget, self.meter.stopped) = (budget, false);
        let node = self.network.node(board);
        (found.score, found.best) = match simd() {
            Some(cpu) => self.settle(cpu, &node, found),
            None => self.settle(Portable, &node, found),
        };
        (found.depth, found.nodes) = (empties, self.meter.nodes);
        (!self.meter.stopped).then_some(found)
    }

    /// The value and a cell that keeps it, given the search's opinion.
    fn settle(&mut self, cpu: impl Surveyor, node: &Node, opinion: Finding) -> (i32, usize) {
        let (board, seat) = (node.cube.board, node.cube.board.seat());
        let mut keeping = |value: i32| {
            let open = Open::new(board, if value > 0 { seat } else { 1 - seat });
            self.frontier.clear();
            let attempt = self.prove_cheapest(cpu, node, &open, board.playable(), ANY_WORK);
            let (proof, cell) = attempt.ok()?;
            (proof.winner == seat).then_some((value, cell))
        };
        // The likelier answer may spare the other question.
        let loss = (-1, opinion.best);
        if opinion.score > 0 {
            return keeping(1).or_else(|| keeping(0)).unwrap_or(loss);
        }
        keeping(0).map_or(loss, |draw| keeping(1).unwrap_or(draw))
    }

    /// Who wins once `cell`, which does not make four, is filled. The proof is the parent's.
    /// If that takes more than `limits`, it gives the work that is left.
    pub(super) fn prove_move(
        &mut self,
        cpu: impl Surveyor,
        parent: &Node,
        open: &Open,
        cell: usize,
        limits: Work,
    ) -> Result<Proof, Work> {
        cpu.run(
            #[inline(always)]
            || {
                self.meter.nodes += 1;
                let board = parent.cube.board;
                self.proofs.prefetch_slot(cpu, board.empty() ^ (1 << cell));
                let (node, seat) = (self.network.child(parent, cell), board.seat());
                let proof = self.prove(cpu, &node, &open.with(seat, cell), cell, limits)?;
                Ok(proof.before(seat, cell))
            },
        )
    }

    /// Who wins a position that was reached by filling `last`.
    #[inline(always)]
    fn prove(
        &mut self,
        cpu: impl Surveyor,
        node: &Node,
        open: &Open,
        last: usize,
        limits: Work,
    ) -> Result<Proof, Work> {
        let (board, survey) = (node.cube.board, node.cube.look(cpu));
        let seat = board.seat();
        let [wins, threats] = survey.wins.map(|cells| cells & board.playable());
        if wins != 0 {
            return Ok(Proof::four(board, seat, wins));
        }
        if threats != 0 {
            let block = threats.trailing_zeros() as usize;
            let others = (threats ^ (1 << block)) | (survey.wins[1] & (1 << block << 16));
            let mut proof = match others {
                0 => self.prove_move(cpu, node, open, block, limits)?,
                _ => Proof::four(board, 1 - seat, others),
            };
            if proof.winner != seat {
                proof.merge(Proof::four(board, 1 - seat, threats));
                proof.closed |= widen(&mut proof.zone, board, open);
            }
            return Ok(proof);
        }
        if survey.unstoppable != 0 {
            let cell = survey.unstoppable.trailing_zeros() as usize;
            return self.prove_move(cpu, node, open, cell, limits);
        }
        let known = pairing::prove(board, open, survey.wins[1]);
        if let Some(proof) = known.or_else(|| self.proofs.find(board.empty(), open)) {
            return Ok(proof);
        }
        if self.meter.is_spent() {
            return Err(limits);
        }
        let choices = Choices::new(node, &survey, survey.choice.free_cells(), last);
        let is_wide = 64 - board.count() as i32 > self.narrow_empties;
        let hopeful = is_wide || self.network.estimate(cpu, node, &survey.marks) >= HOPELESS;
        let known = match hopeful {
            true => self.known_win(cpu, &choices, open, &survey),
            false => None,
        };
        let proof = match known {
            Some(proof) => proof,
            None if is_wide => {
                self.prove_cheapest(cpu, node, open, choices.cells, limits)?
                    .0
            }
            None => self.prove_in_turn(cpu, choices, open, hopeful)?,
        };
        self.proofs.store(board.empty(), proof);
        Ok(proof)
    }

    /// Follows each move to its end, until one wins or all that matter have lost.
    #[inline(always)]
    fn prove_in_turn(
        &mut self,
        cpu: impl Surveyor,
        mut choices: Choices,
        open: &Open,
        mut hopeful: bool,
    ) -> Result<Proof, Work> {
        let mut refutations = Refutations::new(choices.node.cube.board, choices.cells);
        loop {
            choices.cells = refutations.untried(open);
            if choices.cells == 0 {
                return Ok(refutations.conclude());
            }
            let cell = self.choose(cpu, &choices, &mut hopeful);
            let proof = self.prove_move(cpu, choices.node, open, cell, ANY_WORK)?;
            if proof.winner == choices.context.seat {
                let tried = refutations.tried | (1 << cell);
                self.history.learn(choices.context, cell, tried, 1);
                return Ok(proof);
            }
            refutations.add(cell, proof);
        }
    }

    /// A win by one move to a position that pairing or the table settles.
    #[inline(always)]
    fn known_win(
        &self,
        cpu: impl Surveyor,
        choices: &Choices,
        open: &Open,
        survey: &Survey,
    ) -> Option<Proof> {
        let (board, seat) = (choices.node.cube.board, choices.context.seat);
        let left = |cell: usize| board.empty() ^ (1 << cell);
        for cell in Bits(choices.cells) {
            self.proofs.prefetch_slot(cpu, left(cell));
        }
        let making = cpu.marked(&survey.marks, 0, MAKES_THIRD);
        for cell in Bits(choices.cells) {
            let (next, mut wins) = (board.with(cell), survey.wins[0]);
            // The first player's plans all rest on a trap on the third level.
            if seat == 0 {
                if (making >> cell) & 1 == 1 {
                    wins |= open.gaps(0, cell, next.empty());
                }
                if wins & LEVELS[2] == 0 {
                    continue;
                }
            }
            match pairing::prove(next, &open.with(seat, cell), wins) {
                Some(proof) if proof.winner == seat => return Some(proof.before(seat, cell)),
                _ => {}
            }
        }
        for cell in Bits(choices.cells) {
            self.proofs.prefetch_record(cpu, left(cell));
        }
        for cell in Bits(choices.cells) {
            match self.proofs.find(left(cell), &open.with(seat, cell)) {
                Some(proof) if proof.winner == seat => return Some(proof.before(seat, cell)),
                _ => {}
            }
        }
        None
    }

    /// The cell to try next: by a search while there is hope, and then by history.
    #[inline(always)]
    fn choose(&mut self, cpu: impl Surveyor, choices: &Choices, hopeful: &mut bool) -> usize {
        if !*hopeful || choices.cells.is_power_of_two() {
            return self.history.rank(choices.context, choices.cells).take();
        }
        let (mut score, mut best, mut hint) = (0, 0, 0);
        for depth in 1..ordering_depth(choices.node.cube.board) + 1 {
            (score, best) = self.try_cells(cpu, choices, hint, depth, Window::FULL);
            hint = 1 << best;
            if is_proven(score) || score < HOPELESS {
                break;
            }
        }
        *hopeful = score >= HOPELESS;
        best
    }
}

/// The plies of the search that chooses a move.
#[inline(always)]
fn ordering_depth(board: Board) -> i32 {
    1 + ((64 - board.count()).saturating_sub(SHALLOW_EMPTIES) / EMPTIES_PER_PLY) as i32
}

#[cfg(test)]
mod tests {
    use super::super::board::has_four;
    use super::super::forcing::Choice;
    use super::super::network::Network;
    use super::*;
    use crate::support::random::Rng;

    const GAMES: usize = 80;

    fn is_calm(board: Board) -> bool {
        !board.0.into_iter().any(has_four) && matches!(Choice::on(board), Choice::Free(_))
    }

    /// A position after random moves that never allow a win at once.
    fn careful_play(beads: usize, rng: &mut Rng) -> Option<Board> {
        (0..beads).try_fold(Board::default(), |board, _| match Choice::on(board) {
            Choice::Free(cells) => Some(board.with(rng.pick(&Bits(cells).collect::<Vec<_>>()))),
            Choice::Block(cell) => Some(board.with(cell)),
            Choice::Decided(_) => None,
        })
    }

    /// The same cells are empty, so the table offers the one's proofs for the other.
    fn with_two_beads_swapped(Board(beads): Board, rng: &mut Rng) -> Board {
        let [first, second] = beads.map(|own| 1 << rng.pick(&Bits(own).collect::<Vec<_>>()));
        Board(beads.map(|own| own ^ first ^ second))
    }

    #[test]
    fn proofs_agree_with_a_full_search_when_similar_positions_share_a_table() {
        assert_agrees(Searcher::new(Network::committed(), 12));
    }

    #[test]
    fn proof_numbers_agree_with_a_full_search() {
        let mut prover = Searcher::new(Network::committed(), 12);
        prover.narrow_empties = 6;
        assert_agrees(prover);
    }

    fn assert_agrees(mut prover: Searcher) {
        let network = Network::committed();
        let mut plain = Searcher::new(network, 16);
        plain.selective = false;
        let (mut rng, mut seen) = (Rng::new(3), [[false; 3]; 2]);
        let mut boards = Vec::new();
        let games = (0..).filter_map(|game| careful_play(46 + game % 6, &mut rng));
        for board in games.take(GAMES).collect::<Vec<_>>() {
            boards.push(board);
            boards.extend((0..8).map(|_| with_two_beads_swapped(board, &mut rng)));
        }
        for board in boards.into_iter().filter(|&board| is_calm(board)) {
            let (node, seat) = (network.node(board), board.seat());
            let guess = prover.search(board, board.playable(), Budget::of_depth(1));
            let (solved, best) = prover.settle(Portable, &node, guess);
            for cell in Bits(board.playable()) {
                let value = plain
                    .search(board, 1 << cell, Budget::UNLIMITED)
                    .score
                    .signum();
                assert!(
                    value <= solved && (cell != best || value == solved),
                    "{board:?}, cell {cell}"
                );
                seen[seat][(value + 1) as usize] = true;
                for (attacker, least) in [(seat, 1), (1 - seat, 0)] {
                    let open = Open::new(board, attacker);
                    prover.frontier.clear();
                    let proof = prover
                        .prove_move(Portable, &node, &open, cell, ANY_WORK)
                        .unwrap();
                    assert_eq!(
                        proof.winner == seat,
                        value >= least,
                        "{board:?}, cell {cell}"
                    );
                }
            }
        }
        assert_eq!(seen, [[true; 3]; 2]);
    }
}
