//! Between a fit's floats and the whole numbers that are stored.

use plyground_engine::nnue::gates::OUTPUTS;
use plyground_engine::nnue::matrices::{Matrices, Part};
use plyground_engine::random::Rng;
use std::ops::Range;

/// A teacher's steps are too fine to matter, and still let every weight fit 16 bits.
const FINEST: i32 = 64;
const COARSEST: i32 = 1 << 20;

/// Each part's weights, row after row.
pub type Values = Vec<Vec<f32>>;

pub fn values(parts: &[Part], matrices: &Matrices) -> Values {
    Vec::from_iter((0..parts.len()).map(|part| matrices.values(parts, part)))
}

/// The matrices nearest to `values` that `pack` into so many characters.
pub fn rounded(
    parts: &[Part],
    values: &Values,
    characters: Option<usize>,
    pack: impl Fn(Matrices) -> String,
) -> Matrices {
    let round = |coarseness: i32| {
        let stored = |(part, values): (&Part, &Vec<f32>)| {
            let steps = values.iter().map(|it| it / (part.step * coarseness as f32));
            Vec::from_iter(steps.map(|steps| steps.round().clamp(-32767.0, 32767.0) as i16))
        };
        let stored = parts.iter().zip(values).map(stored).collect();
        Matrices { stored, coarseness }
    };
    let Some(most) = characters else {
        return round(FINEST);
    };
    let choices = Vec::from_iter(FINEST..=COARSEST);
    let too_fine = choices.partition_point(|&it| pack(round(it)).chars().count() > most);
    round(COARSEST.min(FINEST + too_fine as i32))
}

/// Random values, of a size that neither dies out nor blows up on its way through the layers.
/// The last part is the head, whose `layer` rows weigh the products.
pub fn untrained(
    parts: &[Part],
    is_trunk: impl Fn(usize) -> bool,
    layer: Range<usize>,
    rng: &mut Rng,
) -> Values {
    let spread = |part: usize, row: usize, column: usize| match is_trunk(part) {
        _ if part + 1 == parts.len() => {
            (layer.contains(&row) && column < OUTPUTS) as u8 as f32 * 0.1
        }
        true => 0.25,
        false => 0.04,
    };
    let mut draw = |spread: f32| spread * 3f32.sqrt() * (rng.below(2001) as f32 / 1000.0 - 1.0);
    let mut values = Vec::new();
    for (number, &Part { rows, columns, .. }) in parts.iter().enumerate() {
        let value = |place| draw(spread(number, place / columns, place % columns));
        values.push((0..rows * columns).map(value).collect());
    }
    values
}
