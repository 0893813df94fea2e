//! A gated network that gives log-odds, for a game that is won, drawn or lost.
//!
//! Each part of a position has a table row, which a [generator](super::generator) makes. A
//! *trunk* holds the stored rows that are summed for it, and an *outlet* maps the gated sum to
//! the row. Similar parts share a trunk. Sums of table rows are [gated](super::gates), and the
//! head of the game's phase weighs their products.

use super::gates::*;
use super::generator::{add_row, generate};
use super::matrices::{Matrices, Part};
use super::phases::{in_phase, Vector, COMPONENTS};
use crate::search::pausable::finish;
use crate::search::scores::{UNIT, WIN};
use crate::support::cpu::{simd, Cpu};
use crate::support::deps::ArrayVec;
use crate::support::packing::Decoder;

/// The size of a generator's hidden layer.
pub const HIDDEN: usize = 64;
/// The most stored rows that make one table row.
pub const MOST_INPUTS: usize = 20;
/// A head has a row for each product, and then its bias.
pub const HEAD_ROWS: usize = LANES + 1;
/// The second layer's outputs are this much finer than scores.
const FINENESS: i32 = 1024;
const OUTPUT_ONE: f32 = (UNIT * FINENESS) as f32;

/// For each trunk, its stored rows and its outlets. Outlets are numbered on through all trunks.
#[derive(Clone, Copy)]
pub struct Trunks<'a>(pub &'a [[usize; 2]]);

impl Trunks<'_> {
    /// Each outlet's trunk.
    pub fn of_outlets(self) -> Vec<usize> {
        let outlets = |trunk: usize| vec![trunk; self.0[trunk][1]];
        (0..self.0.len()).flat_map(outlets).collect()
    }

    /// Every part, in stored order: the trunks, the outlets and the head.
    pub fn parts(self, width: usize) -> Vec<Part> {
        let mut parts = Vec::from_iter(self.0.iter().map(|it| Part::new(it[0], HIDDEN, 1.0)));
        for _ in self.of_outlets() {
            parts.push(Part::new(HIDDEN, width, 4.0));
        }
        parts.push(Part::new(HEAD_ROWS, COMPONENTS * OUTPUTS, 8.0));
        parts
    }
}

/// How a table row is made.
pub struct Recipe {
    pub outlet: usize,
    /// Stored rows of the outlet's trunk.
    pub inputs: ArrayVec<u16, MOST_INPUTS>,
    /// What the row is multiplied by.
    pub gain: f32,
}

impl Recipe {
    pub fn new(outlet: usize, inputs: &[usize]) -> Self {
        let inputs = inputs.iter().map(|&row| row as u16).collect();
        Self {
            outlet,
            inputs,
            gain: 1.0,
        }
    }
}

/// The trained weights, for table rows of `WIDTH` values.
pub struct Model<const WIDTH: usize> {
    /// Each part's.
    values: Vec<Vec<f32>>,
    /// Each outlet's trunk.
    trunks: Vec<usize>,
}

impl<const WIDTH: usize> Model<WIDTH> {
    pub fn unpack(trunks: Trunks, text: &str) -> Self {
        let parts = trunks.parts(WIDTH);
        let mut matrices = Matrices::zero(&parts);
        finish(matrices.transcode(&parts, &mut [], &mut Decoder::new(text)));
        Self {
            values: Vec::from_iter((0..parts.len()).map(|part| matrices.values(&parts, part))),
            trunks: trunks.of_outlets(),
        }
    }

    pub fn row(&self, recipe: &Recipe) -> [i16; WIDTH] {
        match simd() {
            Some(cpu) => cpu.run(
                #[inline(always)]
                || self.generate(recipe),
            ),
            None => self.generate(recipe),
        }
    }

    #[inline(always)]
    fn generate(&self, recipe: &Recipe) -> [i16; WIDTH] {
        let (trunk, mut hidden) = (&self.values[self.trunks[recipe.outlet]], [0.0; HIDDEN]);
        for &input in &recipe.inputs {
            add_row(&mut hidden, &trunk[input as usize * HIDDEN..], 1.0);
        }
        let outlet = &self.values[self.values.len() - 1 - self.trunks.len() + recipe.outlet];
        let (values, mut row) = (generate::<HIDDEN, WIDTH>(&hidden, outlet), [0; WIDTH]);
        for (stored, value) in row.iter_mut().zip(values) {
            *stored = narrow(value * (recipe.gain * ROW_ONE));
        }
        row
    }

    /// The head of a phase. It finds each product in the lane of its number XOR `swap`.
    pub fn head(&self, basis: &Vector, swap: usize) -> Head {
        let coefficients = &self.values[self.values.len() - 1];
        let row = |row: usize| in_phase(&coefficients[row * COMPONENTS * OUTPUTS..], basis);
        let mut layer = [Lanes::ZERO; LANES / 2];
        for lane in 0..LANES {
            for (column, weight) in row(lane ^ swap).into_iter().enumerate() {
                layer[lane / 2].0[2 * column + lane % 2] =
                    narrow(weight * (POOLING * OUTPUT_ONE / PRODUCT_ONE));
            }
        }
        let bias = row(LANES).map(|weight| nearest(weight * OUTPUT_ONE));
        Head { layer, bias }
    }
}

/// The second layer in one phase.
pub struct Head {
    layer: Layer,
    bias: Outputs,
}

impl Head {
    /// The score for the side to move. It never counts as a proof.
    #[inline(always)]
    pub fn score(&self, cpu: impl Gates, products: &Lanes) -> i32 {
        (cpu.weigh(products, &self.layer, &self.bias) / FINENESS).clamp(-WIN / 2, WIN / 2)
    }
}
