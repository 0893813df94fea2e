//! A network's matrices as they are stored: whole numbers of steps, through a range coder.

use crate::search::pausable::pause;
use crate::support::packing::{Coder, IntegerModel};

/// One matrix of a network.
pub struct Part {
    pub rows: usize,
    pub columns: usize,
    /// The size of a stored unit, for each unit of coarseness.
    pub step: f32,
}

impl Part {
    /// The few weights that count in every estimate get finer steps.
    pub fn new(rows: usize, columns: usize, fineness: f32) -> Self {
        Self {
            rows,
            columns,
            step: 1.0 / 65536.0 / fineness,
        }
    }
}

#[derive(Clone)]
pub struct Matrices {
    /// By part, row after row, in the part's steps.
    pub stored: Vec<Vec<i16>>,
    /// The trainer raises this until the network fits the bundle.
    pub coarseness: i32,
}

impl Matrices {
    pub fn zero(parts: &[Part]) -> Self {
        let blank = |part: &Part| vec![0; part.rows * part.columns];
        Self {
            stored: parts.iter().map(blank).collect(),
            coarseness: 0,
        }
    }

    /// One part's weights, row after row.
    pub fn values(&self, parts: &[Part], part: usize) -> Vec<f32> {
        let step = parts[part].step * self.coarseness as f32;
        Vec::from_iter(self.stored[part].iter().map(|&it| it as f32 * step))
    }

    /// Passes the matrices through a coder, in either direction, after a game's `extras`.
    pub async fn transcode(&mut self, parts: &[Part], extras: &mut [i32], coder: &mut impl Coder) {
        let model = &mut IntegerModel::default();
        self.coarseness = coder.integer(model, self.coarseness);
        for extra in extras {
            *extra = coder.integer(model, *extra);
        }
        for (part, stored) in parts.iter().zip(&mut self.stored) {
            let model = &mut IntegerModel::default();
            for row in stored.chunks_mut(part.columns) {
                pause().await;
                for stored in row {
                    *stored = coder.integer(model, *stored as i32) as i16;
                }
            }
        }
    }
}
