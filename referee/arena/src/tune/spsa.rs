//! SPSA with OpenBench's gains: where each step probes, and how its result moves the values.

use serde::{Deserialize, Serialize};

use super::params::{Kind, Param};
use plyground_games::seed::Seed;

/// Spall's exponents, by which the gain and the probes shrink.
const ALPHA: f64 = 0.602;
const GAMMA: f64 = 0.101;
/// The gain shrinks as if this share of the steps had gone before the first.
const HEAD_START: f64 = 0.1;
/// With less, both sides would mostly get the same integer.
const SMALLEST_INT_PROBE: f64 = 0.5;

/// The default steps are those that did best in simulated runs of this length.
const USUAL_GAMES: f64 = 2000.0;
/// As a share of the range.
const USUAL_C_END: f64 = 0.15;
const LARGEST_C_END: f64 = 0.2;
const USUAL_R_END: f64 = 0.07;
/// With more, a few lucky rounds carry a value past where it was probed.
const LARGEST_R_END: f64 = 0.25;

/// The sizes of a parameter's steps at the end of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gains {
    pub c_end: f64,
    pub r_end: f64,
}

impl Gains {
    /// Those of the file, or else those that suit its range and so many games.
    pub fn of(param: &Param, games: u64) -> Gains {
        if param.is_frozen() {
            return Gains::default();
        }
        let brevity = USUAL_GAMES / games as f64;
        // A wide probe is biased where the two slopes differ, and a narrow one is noisy.
        let usual = param.range() * (USUAL_C_END * brevity.powf(1.0 / 6.0)).min(LARGEST_C_END);
        let c_end = param.c_end.unwrap_or(usual.max(smallest_probe(param)));
        let r_end = USUAL_R_END * brevity.sqrt() * (usual / c_end).powi(2);
        Gains {
            c_end,
            r_end: param.r_end.unwrap_or(r_end.min(LARGEST_R_END)),
        }
    }
}

fn smallest_probe(param: &Param) -> f64 {
    match param.kind {
        Kind::Int => SMALLEST_INT_PROBE,
        Kind::Float => 0.0,
    }
}

/// The method for one run. Steps count from 1, and all their chance comes from the seed.
pub struct Spsa<'a> {
    pub params: &'a [Param],
    pub gains: &'a [Gains],
    pub steps: u64,
    pub seed: Seed,
}

/// What one step does to one parameter.
struct Nudge {
    /// From the value to the first side's.
    offset: f64,
    /// Added before an integer is rounded down.
    dither: f64,
    /// The change for each game that the first side ends ahead.
    rate: f64,
}

impl Spsa<'_> {
    /// The values of the two sides that play a step.
    pub fn probe(&self, step: u64, values: &[f64]) -> [Vec<f64>; 2] {
        [1.0, -1.0].map(|side| {
            let probe = |((param, nudge), value): ((&Param, Nudge), &f64)| {
                let value = value + side * nudge.offset;
                param.rounded(match param.kind {
                    Kind::Int => (value + nudge.dither).floor(),
                    Kind::Float => value,
                })
            };
            self.nudges(step).zip(values).map(probe).collect()
        })
    }

    /// The values after a step in which the first side won `margin` more games than it lost.
    pub fn update(&self, step: u64, values: &[f64], margin: f64) -> Vec<f64> {
        let moved = self.nudges(step).zip(values);
        moved
            .map(|((param, nudge), value)| match param.is_frozen() {
                true => param.start,
                false => param.clamp(value + nudge.rate * margin),
            })
            .collect()
    }

    fn nudges(&self, step: u64) -> impl Iterator<Item = (&Param, Nudge)> {
        let (k, n) = (step as f64, self.steps as f64);
        let seed = self.seed.derive("step", step);
        let each = self.params.iter().zip(self.gains).zip(0..);
        each.map(move |((param, &Gains { c_end, r_end }), place)| {
            let c = (c_end * (n / k).powf(GAMMA)).max(smallest_probe(param));
            let decay = ((HEAD_START * n + n) / (HEAD_START * n + k)).powf(ALPHA);
            let bits = seed.derive("nudge", place).0;
            let sign = if bits >> 127 == 0 { 1.0 } else { -1.0 };
            let nudge = Nudge {
                offset: sign * c,
                dither: f64::from(bits as u32) / 2_f64.powi(32),
                rate: sign * r_end * c_end * (c_end / c) * decay,
            };
            (param, nudge)
        })
    }
}
