//! Fits the network to labelled positions: Adam on the cross-entropy, in floats.

use super::selfplay::{logistic, Labelled};
use crate::progress;
use plyground_engine::random::Rng;
use plyground_engine::score4::training::{head_row, Model, ACTIVE, HEAD_ONE, ROWS, WIDTH};
use std::array::from_fn;

const BATCH: usize = 1024;
const PEAK_RATE: f32 = 0.004;
const WARM_UP_STEPS: f32 = 30.0;
/// The pull towards zero in each pass over the samples.
const RIDGE: f32 = 150.0;
/// Keeps Adam from taking full strides on features that it has hardly seen.
const DAMPING: f32 = 0.05;
/// The search multiplies a hidden value by a head weight in 16 bits.
const LARGEST_WEIGHT: f32 = 127.0 / HEAD_ONE as f32;

type Row = [f32; WIDTH];

/// A position's feature rows, and its label.
pub struct Sample(Box<[u16]>, f32);

impl Sample {
    pub fn new((board, label): Labelled) -> Self {
        Self(
            Model::features(board)
                .into_iter()
                .map(|row| row as u16)
                .collect(),
            label,
        )
    }

    fn head(&self) -> usize {
        head_row(self.0[0].into())
    }
}

/// A model being fitted.
pub struct Fit {
    weights: Vec<Row>,
    gradients: Vec<Row>,
    /// Adam's running means of each gradient and of its square.
    moments: Vec<[Row; 2]>,
}

/// The integer that stands for 1 in a row.
fn scale(row: usize) -> f32 {
    if row >= Model::FIRST_HEAD {
        HEAD_ONE as f32
    } else {
        ACTIVE as f32
    }
}

fn add(sum: &mut Row, row: &Row) {
    *sum = from_fn(|unit| sum[unit] + row[unit]);
}

/// A model that knows nothing, but whose hidden units differ and are half awake.
pub fn untrained(rng: &mut Rng) -> Model {
    let mut rows: Vec<_> = (0..ROWS)
        .map(|_| from_fn(|_| rng.below(9) as i16 - 4))
        .collect();
    let stages = ROWS - Model::FIRST_HEAD;
    for stage in 0..stages {
        let sign = |unit: usize| 1 - 2 * ((unit + stage) % 2) as i16;
        rows[Model::FIRST_HEAD - stages + stage] = [ACTIVE / 3; WIDTH];
        rows[Model::FIRST_HEAD + stage] = from_fn(|unit| sign(unit) * HEAD_ONE as i16 / 2);
    }
    Model(rows)
}

impl Fit {
    /// Starts from a model.
    pub fn new(Model(rows): &Model) -> Self {
        let unscaled = |row: usize| rows[row].map(|weight| weight as f32 / scale(row));
        Self {
            weights: (0..ROWS).map(unscaled).collect(),
            gradients: vec![[0.0; WIDTH]; ROWS],
            moments: vec![[[0.0; WIDTH]; 2]; ROWS],
        }
    }

    /// Passes over the samples `epochs` times, and returns the rounded model.
    pub fn run(mut self, samples: &mut [&Sample], epochs: usize, rng: &mut Rng) -> Model {
        let batches = samples.len().div_ceil(BATCH);
        let (steps, mut step) = (epochs * batches, 0);
        let bar = progress::bar("fitting", steps);
        for _ in 0..epochs {
            rng.shuffle(samples);
            for batch in samples.chunks(BATCH) {
                batch.iter().for_each(|sample| self.accumulate(sample));
                let left = 1.0 - step as f32 / steps as f32;
                step += 1;
                let rate = PEAK_RATE * left.min(step as f32 / WARM_UP_STEPS);
                self.descend(rate, RIDGE / batches as f32, step);
                bar.inc(1);
            }
        }
        bar.finish_and_clear();
        let rounded = |row: usize| self.weights[row].map(|w| (w * scale(row)).round() as i16);
        Model((0..ROWS).map(rounded).collect())
    }

    /// The root of the mean squared error, in shares of the points.
    pub fn error(&self, samples: &[&Sample]) -> f64 {
        let squared = |sample: &&Sample| (self.forward(sample).1 - sample.1).powi(2) as f64;
        (samples.iter().map(squared).sum::<f64>() / samples.len().max(1) as f64).sqrt()
    }

    /// The clipped hidden layer, and the predicted share of the points.
    fn forward(&self, sample: &Sample) -> (Row, f32) {
        let mut hidden = [0.0; WIDTH];
        for &row in &sample.0 {
            add(&mut hidden, &self.weights[row as usize]);
        }
        let hidden = hidden.map(|value| value.clamp(0.0, 1.0));
        let terms = hidden.iter().zip(&self.weights[sample.head()]);
        (
            hidden,
            logistic(terms.map(|(h, weight)| h * h * weight).sum()),
        )
    }

    fn accumulate(&mut self, sample: &Sample) {
        let (hidden, predicted) = self.forward(sample);
        let (error, head) = (predicted - sample.1, self.weights[sample.head()]);
        add(
            &mut self.gradients[sample.head()],
            &hidden.map(|h| error * h * h),
        );
        let slope = |unit: usize| {
            if hidden[unit] < 1.0 {
                2.0 * hidden[unit]
            } else {
                0.0
            }
        };
        let gradient = from_fn(|unit| error * head[unit] * slope(unit));
        for &row in &sample.0 {
            add(&mut self.gradients[row as usize], &gradient);
        }
    }

    fn descend(&mut self, rate: f32, ridge: f32, step: usize) {
        let unbias = 1.0 / (1.0 - 0.995f32.powi(step as i32));
        for (row, [mean, square]) in self.moments.iter_mut().enumerate() {
            let gradients = std::mem::replace(&mut self.gradients[row], [0.0; WIDTH]);
            let ridge = if row >= Model::FIRST_HEAD { 0.0 } else { ridge };
            for (unit, weight) in self.weights[row].iter_mut().enumerate() {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score4::selfplay::{label, play};
    use plyground_engine::score4::training::Network;

    #[test]
    fn a_short_fit_lowers_the_error() {
        let mut rng = Rng::new(1);
        let model = untrained(&mut rng);
        let network = Network::new(&model);
        let labelled = (0..8).flat_map(|seed| label(&play(&network, 200, seed)).unwrap());
        let samples: Vec<Sample> = labelled.map(Sample::new).collect();
        let mut samples: Vec<&Sample> = samples.iter().collect();
        let fitted = Fit::new(&model).run(&mut samples, 20, &mut rng);
        let error = |model| Fit::new(model).error(&samples);
        assert!(error(&fitted) < 0.9 * error(&model));
    }
}
