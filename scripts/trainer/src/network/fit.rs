//! Fits a network to labelled positions: Adam on the cross-entropy, in floats.

use super::labels::logistic;
use super::{Rows, Subject};
use crate::progress;
use plyground_engine::cpu::{avx2, Cpu};
use plyground_engine::neurons::{ACTIVE, HEAD_ONE};
use plyground_engine::random::Rng;
use std::array::from_fn;
use std::marker::PhantomData;

const WARM_UP_STEPS: f32 = 30.0;
/// Keeps Adam from taking full strides on features that it has hardly seen.
const DAMPING: f32 = 0.05;
/// The search multiplies a hidden value by a head weight in 16 bits.
const LARGEST_WEIGHT: f32 = 127.0 / HEAD_ONE as f32;
/// The head's products are summed in this many lanes, which the compiler makes vectors of.
const LANES: usize = 32;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row<const WIDTH: usize>([f32; WIDTH]);

impl<const WIDTH: usize> Row<WIDTH> {
    const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    fn add(&mut self, other: &Self) {
        for unit in 0..WIDTH {
            self.0[unit] += other.0[unit];
        }
    }
}

/// A model being fitted.
pub struct Fit<const WIDTH: usize, const VIEWS: usize, S> {
    weights: Vec<Row<WIDTH>>,
    gradients: Vec<Row<WIDTH>>,
    /// Adam's running means of each gradient and of its square.
    moments: Vec<[Row<WIDTH>; 2]>,
    /// The rows of the sample in hand.
    views: [Vec<u16>; VIEWS],
    subject: PhantomData<S>,
}

impl<const WIDTH: usize, const VIEWS: usize, S: Subject<WIDTH, VIEWS>> Fit<WIDTH, VIEWS, S> {
    /// The integer that stands for 1 in a row.
    fn scale(row: usize) -> f32 {
        match row >= S::FIRST_HEAD {
            true => HEAD_ONE as f32,
            false => ACTIVE as f32,
        }
    }

    /// Starts from a model.
    pub fn new(rows: &Rows<WIDTH>) -> Self {
        let unscaled = |row: usize| Row(rows[row].map(|weight| weight as f32 / Self::scale(row)));
        Self {
            weights: (0..rows.len()).map(unscaled).collect(),
            gradients: vec![Row::ZERO; rows.len()],
            moments: vec![[Row::ZERO; 2]; rows.len()],
            views: from_fn(|_| Vec::new()),
            subject: PhantomData,
        }
    }

    /// Passes over the samples `epochs` times, and returns the rounded model.
    pub fn run(
        mut self,
        samples: &mut [(S::Sample, f32)],
        epochs: usize,
        peak_rate: f32,
        rng: &mut Rng,
    ) -> Rows<WIDTH> {
        let batches = samples.len().div_ceil(S::BATCH);
        let (steps, mut step) = (epochs * batches, 0);
        let bar = progress::bar("fitting", steps);
        for _ in 0..epochs {
            rng.shuffle(samples);
            for batch in samples.chunks(S::BATCH) {
                let left = 1.0 - step as f32 / steps as f32;
                step += 1;
                let rate = peak_rate * left.min(step as f32 / WARM_UP_STEPS);
                let ridge = S::RIDGE / batches as f32;
                match avx2() {
                    Some(cpu) => cpu.run(
                        #[inline(always)]
                        || self.learn(batch, rate, ridge, step),
                    ),
                    None => self.learn(batch, rate, ridge, step),
                }
                bar.inc(1);
            }
        }
        bar.finish_and_clear();
        let rounded = |(index, Row(row)): (usize, &Row<WIDTH>)| {
            row.map(|weight| (weight * Self::scale(index)).round() as i16)
        };
        self.weights.iter().enumerate().map(rounded).collect()
    }

    /// The root of the mean squared error, in shares of the points.
    pub fn error(&mut self, samples: &[(S::Sample, f32)]) -> f64 {
        let squared =
            |(sample, label): &(S::Sample, f32)| (self.forward(sample, 0).1 - label).powi(2) as f64;
        (samples.iter().map(squared).sum::<f64>() / samples.len().max(1) as f64).sqrt()
    }

    /// The clipped hidden layers, and the predicted share of the points.
    #[inline(always)]
    fn forward(&mut self, sample: &S::Sample, symmetry: usize) -> ([Row<WIDTH>; VIEWS], f32) {
        self.views.iter_mut().for_each(Vec::clear);
        S::describe(sample, symmetry, &mut self.views);
        let (mut layers, mut lanes) = ([Row::ZERO; VIEWS], [0.0; LANES]);
        for (layer, rows) in layers.iter_mut().zip(&self.views) {
            let mut hidden = Row::ZERO;
            for &row in &rows[1..] {
                hidden.add(&self.weights[row as usize]);
            }
            let head = &self.weights[rows[0] as usize];
            for first in (0..WIDTH).step_by(LANES) {
                for (lane, unit) in lanes.iter_mut().zip(first..) {
                    let value = hidden.0[unit].clamp(0.0, 1.0);
                    layer.0[unit] = value;
                    *lane += value * value * head.0[unit];
                }
            }
        }
        (layers, logistic(lanes.iter().sum()))
    }

    #[inline(always)]
    fn learn(&mut self, batch: &[(S::Sample, f32)], rate: f32, ridge: f32, step: usize) {
        // The samples are shuffled, so their places serve as random symmetries.
        for (place, (sample, label)) in batch.iter().enumerate() {
            let (layers, predicted) = self.forward(sample, place % 8);
            let error = predicted - label;
            for (Row(hidden), rows) in layers.iter().zip(&self.views) {
                let Row(head) = &self.weights[rows[0] as usize];
                let (mut of_head, mut of_features) = (Row::ZERO, Row::ZERO);
                for (unit, &value) in hidden.iter().enumerate() {
                    let slope = if value < 1.0 { 2.0 * value } else { 0.0 };
                    of_head.0[unit] = error * value * value;
                    of_features.0[unit] = error * head[unit] * slope;
                }
                self.gradients[rows[0] as usize].add(&of_head);
                for &row in &rows[1..] {
                    self.gradients[row as usize].add(&of_features);
                }
            }
        }
        self.descend(rate, ridge, step);
    }

    #[inline(always)]
    fn descend(&mut self, rate: f32, ridge: f32, step: usize) {
        let unbias = 1.0 / (1.0 - 0.995f32.powi(step as i32));
        for (row, [Row(mean), Row(square)]) in self.moments.iter_mut().enumerate() {
            let Row(gradients) = std::mem::replace(&mut self.gradients[row], Row::ZERO);
            let ridge = if row >= S::FIRST_HEAD { 0.0 } else { ridge };
            for (unit, weight) in self.weights[row].0.iter_mut().enumerate() {
                // The tiny constant keeps unused rows out of slow subnormal numbers.
                let gradient = gradients[unit] + ridge * *weight + 1e-12;
                mean[unit] += 0.1 * (gradient - mean[unit]);
                square[unit] += 0.005 * (gradient * gradient - square[unit]);
                let stride = rate * mean[unit] / ((square[unit] * unbias).sqrt() + DAMPING);
                *weight = (*weight - stride).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            }
        }
    }
}
