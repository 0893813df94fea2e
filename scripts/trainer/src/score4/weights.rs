//! How the evaluation is trained.

use super::selfplay;
use crate::network::generations::Games;
use crate::network::{Generation, Rows, Subject};
use anyhow::Result;
use plyground_engine::neurons::{ACTIVE, HEAD_ONE};
use plyground_engine::random::Rng;
use plyground_engine::score4::training::{head_row, Board, Model, Network, ROWS, WIDTH};
use std::array::from_fn;

pub struct Evaluation;

impl Subject<WIDTH, 1> for Evaluation {
    /// The rows of the features, which are slow to find.
    type Sample = Box<[u16]>;

    const NAME: &'static str = "score4";
    /// Recent games are worth more than many: fitting four generations in place of two
    /// lost 41 ± 33 Elo.
    const SCHEDULE: &'static [Generation] = &[
        (3000, 200, 1, 4),
        (4000, 300, 1, 4),
        (8000, 500, 1, 3),
        (16_000, 800, 2, 3),
        (30_000, 1200, 2, 3),
        (10_000, 1200, 2, 2),
        (10_000, 1200, 2, 3),
        (6000, 1500, 2, 2),
        (6000, 1500, 2, 2),
        (6000, 1500, 2, 2),
        (6000, 1500, 2, 2),
        (6000, 2000, 3, 2),
        (6000, 2000, 3, 2),
        (6000, 2000, 4, 3),
    ];
    const FIRST_HEAD: usize = Model::FIRST_HEAD;
    const BATCH: usize = 1024;
    const RIDGE: f32 = 150.0;

    fn peak_rate(_: usize) -> f32 {
        0.004
    }

    fn untrained(rng: &mut Rng) -> Rows<WIDTH> {
        let mut rows: Vec<_> = (0..ROWS)
            .map(|_| from_fn(|_| rng.below(9) as i16 - 4))
            .collect();
        let stages = ROWS - Model::FIRST_HEAD;
        for stage in 0..stages {
            let sign = |unit: usize| 1 - 2 * ((unit + stage) % 2) as i16;
            rows[Model::FIRST_HEAD - stages + stage] = [ACTIVE / 3; WIDTH];
            rows[Model::FIRST_HEAD + stage] = from_fn(|unit| sign(unit) * HEAD_ONE as i16 / 2);
        }
        rows
    }

    fn pack(rows: Rows<WIDTH>) -> String {
        Model(rows).pack()
    }

    fn unpack(text: &str) -> Rows<WIDTH> {
        Model::unpack(text).0
    }

    fn self_play(rows: Rows<WIDTH>, games: &Games) -> Result<Vec<Vec<u8>>> {
        let network = Network::new(&Model(rows));
        games.records(|seed| selfplay::play(&network, games.nodes, seed))
    }

    fn samples(record: &[u8]) -> Result<Vec<(Box<[u16]>, f32)>> {
        let sample = |(board, label): (Board, f32)| {
            let rows = Model::features(board).into_iter();
            (rows.map(|row| row as u16).collect(), label)
        };
        Ok(selfplay::label(record)?.into_iter().map(sample).collect())
    }

    fn describe(features: &Box<[u16]>, _: usize, [rows]: &mut [Vec<u16>; 1]) {
        rows.push(head_row(features[0].into()) as u16);
        rows.extend_from_slice(features);
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_short_fit_lowers_the_error() {
        crate::network::assert_learns::<{ super::WIDTH }, 1, super::Evaluation>();
    }
}
