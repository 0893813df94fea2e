//! How the evaluation is trained.

use super::selfplay;
use crate::data::Corpus;
use crate::learning::{Effort, Generation, Learner, Plan};
use crate::nnue::{self, generation, NnueGame};
use anyhow::Result;
use plyground_engine::nnue::model::{Recipe, Trunks};
use plyground_engine::nnue::phases::Vector;
use plyground_engine::random::Rng;
use plyground_engine::ultimate::training::*;
use plyground_engine::weights_file::Shape;

const EARLY: Plan = Plan {
    passes: 3,
    rate: 0.04,
    td_lambda: 0.8,
    carry: 0.0,
};
/// Once play has settled, a low rate keeps more of what earlier generations learnt.
const LATE: Plan = Plan {
    rate: 0.02,
    td_lambda: 0.6,
    ..EARLY
};

pub struct Evaluation;

impl Learner for Evaluation {
    type Weights = Model;

    const NAME: &'static str = "ultimate";
    const SHAPE: Shape = SHAPE;
    const CODE: [&'static [&'static str]; 2] = [
        &[include_str!("selfplay.rs")],
        &[include_str!("weights.rs"), nnue::CODE, crate::descent::CODE],
    ];
    const FROM_NOTHING: &'static [Generation] = &[
        generation((6000, 200, 1, 4), EARLY),
        generation((10_000, 300, 1, 4), EARLY),
        generation((15_000, 400, 2, 3), EARLY),
        generation((25_000, 600, 2, 3), EARLY),
        generation((50_000, 600, 2, 3), EARLY),
        generation((70_000, 800, 2, 3), LATE),
        generation((150_000, 600, 2, 3), LATE),
        generation((50_000, 3000, 3, 3), LATE),
        generation((50_000, 3000, 4, 4), LATE),
    ];
    const ONWARD: Generation = generation(
        (120_000, 2500, 4, 2),
        Plan {
            rate: 0.008,
            carry: 0.3,
            ..LATE
        },
    );
    const MATCH_NODES: u64 = 10_000;

    fn untrained(rng: &mut Rng) -> String {
        nnue::untrained(&Self, rng)
    }

    fn unpack(text: &str) -> Model {
        Model::unpack(TRUNKS, text)
    }

    fn self_play(model: &Model, effort: Effort, seeds: &[u64]) -> Vec<Vec<u8>> {
        // A searcher gets faster as it meets more positions, so it is used again.
        let mut searcher = Searcher::new(model, selfplay::TABLE_BITS);
        let play = |&seed: &u64| selfplay::play(&mut searcher, effort.budget, seed);
        seeds.iter().map(play).collect()
    }

    fn fit(start: &str, corpus: &Corpus, plan: Plan, characters: Option<usize>) -> Result<String> {
        nnue::fit(&Self, start, corpus, plan, characters)
    }

    fn play_pairs(models: [&Model; 2], nodes: u64, seeds: &[u64]) -> Vec<usize> {
        let mut searchers = models.map(|model| Searcher::new(model, selfplay::TABLE_BITS));
        let play = |&seed: &u64| selfplay::play_pair(&mut searchers, nodes, seed);
        seeds.iter().map(play).collect()
    }
}

impl NnueGame<WIDTH> for Evaluation {
    type Board = Board;

    /// For each turn of the board, the mover's view and the other.
    const SUMS: usize = 2 * TURNS.len();

    fn trunks(&self) -> Trunks<'_> {
        TRUNKS
    }

    fn rows(&self) -> usize {
        ROWS
    }

    fn samples(&self, record: &[u8], td_lambda: f32) -> Result<Vec<(Board, f32)>> {
        selfplay::label(record, td_lambda)
    }

    #[inline(always)]
    fn for_each_row(&self, board: &Board, draw: usize, mut add: impl FnMut(usize, usize)) {
        let board = board.transformed(draw % 8);
        for (number, turn) in TURNS.into_iter().enumerate() {
            let (board, mover) = (board.transformed(turn), board.summary.seat());
            for view in 0..2 {
                for_each_row(&board, view ^ mover, |row| add(2 * number + view, row));
            }
        }
    }

    fn recipe(&self, row: usize) -> Option<Recipe> {
        recipe(row)
    }

    #[inline(always)]
    fn pool(sum: usize, run: usize) -> usize {
        run / (WIDTH / 16) * 2 + sum % 2
    }

    fn phase(&self, board: &Board) -> usize {
        phase(board.summary.plies(), board.summary.target() == FREE)
    }

    fn basis(phase: usize) -> Vector {
        basis(phase)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_fit_lowers_the_error_keeps_to_its_budget_and_agrees_with_the_bot() {
        nnue::assert_learns(&Evaluation, |model, board| {
            Network::new(model).static_score(board)
        });
    }
}
