//! How the evaluation is trained.

use super::selfplay;
use crate::network::generations::Games;
use crate::network::{Generation, Rows, Subject};
use anyhow::Result;
use plyground_engine::neurons::{ACTIVE, HEAD_ONE};
use plyground_engine::random::Rng;
use plyground_engine::ultimate::training::{Board, Model, Searcher, ROWS, WIDTH};
use std::array::from_fn;
use std::sync::{Mutex, PoisonError};

pub struct Evaluation;

impl Subject<WIDTH, 2> for Evaluation {
    type Sample = Board;

    const NAME: &'static str = "ultimate";
    const SCHEDULE: &'static [Generation] = &[
        (4000, 200, 1, 4),
        (6000, 300, 1, 4),
        (10_000, 400, 1, 4),
        (10_000, 500, 2, 3),
        (10_000, 600, 2, 3),
        (15_000, 600, 2, 3),
        (15_000, 800, 2, 3),
        (20_000, 800, 2, 3),
        (30_000, 1000, 2, 3),
        (50_000, 1200, 2, 2),
        (60_000, 1500, 2, 2),
        (60_000, 1500, 3, 2),
        (60_000, 1500, 4, 3),
    ];
    const FIRST_HEAD: usize = Model::FIRST_HEAD;
    const BATCH: usize = 2048;
    const RIDGE: f32 = 50.0;

    /// Once play has settled, a low rate keeps more of what earlier generations learnt.
    fn peak_rate(generation: usize) -> f32 {
        match generation {
            ..9 => 0.004,
            _ => 0.0015,
        }
    }

    fn untrained(rng: &mut Rng) -> Rows<WIDTH> {
        let row = |row: usize| {
            // The mover's heads are the opposite of the other player's.
            let to_move = row >= (Model::FIRST_HEAD + ROWS) / 2;
            let sign = |unit: usize| 1 - 2 * ((unit + to_move as usize) % 2) as i16;
            match row {
                Model::FIRST_HEAD.. => from_fn(|unit| sign(unit) * HEAD_ONE as i16 / 4),
                _ if Model::OUTLOOKS.contains(&row) => [ACTIVE / 4; WIDTH],
                _ => from_fn(|_| rng.below(9) as i16 - 4),
            }
        };
        (0..ROWS).map(row).collect()
    }

    fn pack(rows: Rows<WIDTH>) -> String {
        Model(rows).pack()
    }

    fn unpack(text: &str) -> Rows<WIDTH> {
        Model::unpack(text).0
    }

    fn self_play(rows: Rows<WIDTH>, games: &Games) -> Result<Vec<Vec<u8>>> {
        let model = Model(rows);
        // A searcher gets faster as it meets more positions, so each is used again.
        let idle = Mutex::new(Vec::new());
        let pool = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        games.records(|seed| {
            let used = pool().pop();
            let mut searcher = used.unwrap_or_else(|| Searcher::new(&model, selfplay::TABLE_BITS));
            let record = selfplay::play(&mut searcher, games.nodes, seed);
            pool().push(searcher);
            record
        })
    }

    fn samples(record: &[u8]) -> Result<Vec<(Board, f32)>> {
        selfplay::label(record)
    }

    #[inline(always)]
    fn describe(board: &Board, symmetry: usize, views: &mut [Vec<u16>; 2]) {
        let board = board.image(symmetry);
        for (view, rows) in views.iter_mut().enumerate() {
            Model::features(&board, view, &mut |row| rows.push(row as u16));
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_short_fit_lowers_the_error() {
        crate::network::assert_learns::<{ super::WIDTH }, 2, super::Evaluation>();
    }
}
