//! Fits the network to labelled positions.

use super::as_black;
use super::pattern_rows::{PatternRows, Views};
use super::selfplay::Sample;
use crate::data::Batch;
use crate::descent::{self, count, vectorised, Coefficients, Floats, Outputs, HEAD_PACE};
use plyground_engine::nnue::gates::{OUTPUTS, POOLING};
use plyground_engine::othello::training::*;
use plyground_engine::othello::Board;
use rayon::prelude::*;

/// The samples in a step.
pub const BATCH: usize = 8192;
/// An error beyond this many discs pulls no harder: such labels are mostly noise.
const HUBER_DISCS: f32 = 10.0;
/// A position that seems won by this many discs counts half: close ones decide games.
const LOPSIDED_DISCS: f32 = 30.0;

/// The head's rows, or their gradients, for one number of empty squares.
type Head = [Outputs; HEAD_ROWS];

/// A model being fitted.
pub struct Fit {
    layout: Layout,
    patterns: Vec<PatternRows>,
    head: Coefficients,
    /// For each sample of a batch, the gradient of each octant's sum.
    of_sums: Vec<[Views; OCTANTS]>,
    steps_taken: usize,
}

/// The samples of a batch that have the same number of empty squares.
struct Phase<'a> {
    samples: &'a [Sample],
    /// The first one's place in the batch.
    first: usize,
    of_sums: &'a mut [[Views; OCTANTS]],
}

impl Fit {
    /// Starts from each part's values.
    pub fn new(values: &[Vec<f32>]) -> Self {
        let pattern = |it| PatternRows::new(it, &values[2 * it], &values[2 * it + 1]);
        Self {
            layout: Layout::default(),
            patterns: (0..PATTERNS.len()).map(pattern).collect(),
            head: Coefficients::new(&values[2 * PATTERNS.len()]),
            of_sums: Vec::new(),
            steps_taken: 0,
        }
    }

    /// Each part's values.
    pub fn values(&self) -> Vec<Vec<f32>> {
        let values = (self.patterns.iter()).flat_map(|it| [it.trunk.values(), it.outlet.values()]);
        values.chain([self.head.values()]).collect()
    }

    /// One step of the descent, whose learning rate falls from `peak_rate`.
    pub fn learn(&mut self, batch: Batch<Sample>, peak_rate: f32) {
        let mut samples = batch.samples.to_vec();
        samples.sort_by_key(|sample| sample.board.empties());
        self.pass(&samples);
        let rate = descent::rate(peak_rate, self.steps_taken, batch.progress);
        let (patterns, of_sums) = (self.patterns.par_iter_mut(), &self.of_sums);
        rayon::join(
            || patterns.for_each(|pattern| pattern.learn(of_sums, rate)),
            || self.head.step(rate * HEAD_PACE),
        );
        self.steps_taken += 1;
    }

    /// Finds the gradients of the head and of the sums, and returns the estimates in discs.
    pub fn pass(&mut self, samples: &[Sample]) -> Vec<f32> {
        let describe = |it: &Sample| (self.layout.indices(it.board), it.board.empties());
        let boards: Vec<_> = samples.par_iter().map(describe).collect();
        (self.patterns.par_iter_mut()).for_each(|pattern| pattern.prepare(&boards));
        (self.of_sums).resize(samples.len(), [[Floats::ZERO; 2]; OCTANTS]);

        let (mut phases, mut first, mut rest) = (Vec::new(), 0, &mut self.of_sums[..]);
        for samples in samples.chunk_by(|a, b| a.board.empties() == b.board.empties()) {
            let of_sums;
            (of_sums, rest) = rest.split_at_mut(samples.len());
            phases.push(Phase {
                samples,
                first,
                of_sums,
            });
            first += samples.len();
        }
        let pass = |phase: Phase| {
            let basis = basis(phase.samples[0].board.empties());
            let head = self.head.in_phase(&basis);
            (basis, pass_phase(&self.patterns, &head, phase))
        };
        let mut all_estimates = Vec::new();
        for (basis, (estimates, of_head)) in phases.into_par_iter().map(pass).collect::<Vec<_>>() {
            all_estimates.extend(estimates);
            self.head.add_gradient(&basis, &of_head);
        }
        all_estimates
    }
}

fn mobility_rows(board: Board) -> [usize; 2] {
    let count =
        |board| (as_black(board).legal_squares().count_ones() as usize).min(MOVE_COUNTS - 1);
    [count(board), MOVE_COUNTS + count(board.passed())].map(|row| MOBILITY_ROWS + row)
}

/// The slope of the loss.
#[inline(always)]
fn pull(estimate: f32, label: f32) -> f32 {
    // The weight goes by the estimate: going by the noisy label would bias the fit.
    let weight = 1.0 / (1.0 + (estimate / LOPSIDED_DISCS).powi(2));
    weight * (estimate - label).clamp(-HUBER_DISCS, HUBER_DISCS)
}

vectorised! {
    fn pass_phase(patterns: &[PatternRows], head: &Head, phase: Phase) -> (Vec<f32>, Head) {
        let (mut estimates, mut of_head) = (Vec::new(), [Outputs::ZERO; HEAD_ROWS]);
        let layer = |view: usize| &head[PRODUCT_ROWS + view * CHANNELS..][..CHANNELS];
        let columns: [[Floats<CHANNELS>; OUTPUTS]; 2] = [0, 1].map(|it| Floats::transposed(layer(it)));
        for (place, (sample, sums)) in (phase.first..).zip(phase.samples.iter().zip(phase.of_sums)) {
            for (octant, sum) in sums.iter_mut().enumerate() {
                let (mut own, mut other) = (head[0], head[1]);
                for pattern in patterns {
                    let row = pattern.used[place][octant] as usize;
                    own.add(&pattern.rows[row]);
                    other.add(&pattern.rows[row ^ 1]);
                }
                *sum = [own, other];
            }
            let (mobility, mut pooled) = (mobility_rows(sample.board), [Floats::ZERO; 2]);
            let mut outputs = head[mobility[0]];
            outputs.add(&head[mobility[1]]);
            for view in 0..2 {
                sums.iter().for_each(|sum| pooled[view].add_times(&sum[view].gated(), POOLING));
                outputs.add_weighed(layer(view), &pooled[view].0);
            }
            let (total, counted) = count(&outputs);
            estimates.push(total * OUTPUT_DISCS);

            let mut of_outputs = Outputs::ZERO;
            of_outputs.add_times(&counted, pull(total * OUTPUT_DISCS, sample.label));
            mobility.iter().for_each(|&row| of_head[row].add(&of_outputs));
            for view in 0..2 {
                of_outputs.spread(&mut of_head[PRODUCT_ROWS + view * CHANNELS..], &pooled[view].0);
                let mut of_products = Floats::ZERO;
                of_products.add_weighed(&columns[view], &of_outputs.0.map(|it| it * POOLING));
                for sum in sums.iter_mut() {
                    sum[view] = sum[view].ungate(&of_products);
                    of_head[view].add(&sum[view]);
                }
            }
        }
        (estimates, of_head)
    }
}
