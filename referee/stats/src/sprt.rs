//! The generalised sequential probability ratio test.
//!
//! Each hypothesis stands for the likeliest distribution of results that has
//! its Elo, and the LLR compares the likelihoods of those two.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{distribution, expected_score, mean_and_variance, Chance, Sample, ELO_PER_LOGIT};

/// The chance of each kind of wrong decision.
const ERROR_RATE: f64 = 0.05;
/// A hypothesis whose log likelihood is this far below the best one's is out of the question.
const REFUTED: f64 = 12.0;
const BISECTIONS: usize = 60;
const MOST_REFITS: usize = 200;
const SETTLED: f64 = 1e-13;

/// What the bounds of a test measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Model {
    /// Ordinary Elo, a function of the mean score.
    Logistic,
    /// The mean score over its deviation: a test's length does not depend on the draw rate.
    Normalized,
}

impl Model {
    /// How far from 0 a hypothesis may lie. Beyond it, the fit of a distribution is unsound.
    pub fn largest_elo(self) -> f64 {
        match self {
            Model::Logistic => 1000.0,
            Model::Normalized => 200.0,
        }
    }
}

impl std::str::FromStr for Model {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Model, Self::Err> {
        let mut models = [Model::Logistic, Model::Normalized].into_iter();
        let found = models.find(|model| model.to_string() == name);
        found.ok_or("expected logistic or normalized")
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Model::Logistic {
            "logistic"
        } else {
            "normalized"
        })
    }
}

/// How a test ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Decision {
    /// The difference is `elo0` rather than `elo1`.
    H0,
    /// The difference is `elo1` rather than `elo0`.
    H1,
    /// The results refute both, as endless draws do with bounds on either side of 0.
    #[serde(rename = "between")]
    Between,
}

/// A test of `elo0` against `elo1`, with error rates of 5%.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The lower hypothesis.
    pub elo0: f64,
    /// The higher hypothesis.
    pub elo1: f64,
    /// What the two measure.
    pub model: Model,
}

impl Sprt {
    /// The test ends when the LLR is this far from 0.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log likelihood ratio of five counts of pairs or three of games, worst first.
    pub fn llr(&self, counts: &[u64]) -> f64 {
        self.llr_of(Sample::of_two_seats(counts))
    }

    /// The log likelihood ratio of rounds of any size.
    pub fn llr_of(&self, sample: Sample) -> f64 {
        let [shortfall0, shortfall1] = self.shortfalls(sample);
        shortfall0 - shortfall1
    }

    /// The decision, if these counts allow one.
    pub fn decide(&self, counts: &[u64]) -> Option<Decision> {
        self.decide_on(Sample::of_two_seats(counts))
    }

    /// The decision, if these rounds allow one.
    pub fn decide_on(&self, sample: Sample) -> Option<Decision> {
        let [shortfall0, shortfall1] = self.shortfalls(sample);
        match shortfall0 - shortfall1 {
            llr if llr >= Sprt::bound() => Some(Decision::H1),
            llr if llr <= -Sprt::bound() => Some(Decision::H0),
            _ if shortfall0.min(shortfall1) < REFUTED => None,
            _ => self.brackets(sample).then_some(Decision::Between),
        }
    }

    /// Whether the observed difference lies between the hypotheses.
    fn brackets(&self, sample: Sample) -> bool {
        let (mean, variance) = mean_and_variance(&distribution(sample).0);
        let observed = match self.model {
            Model::Logistic => ELO_PER_LOGIT * (mean / (1.0 - mean)).ln(),
            Model::Normalized => (mean - 0.5) / variance.sqrt() / t_value(1.0, sample.games_each),
        };
        (self.elo0..=self.elo1).contains(&observed)
    }

    /// How far each hypothesis's log likelihood is below that of the observed distribution.
    fn shortfalls(&self, sample: Sample) -> [f64; 2] {
        let (seen, size) = distribution(sample);
        [self.elo0, self.elo1].map(|elo| {
            let fitted = match self.model {
                Model::Logistic => likeliest(&seen, |score| score - expected_score(elo)),
                Model::Normalized => likeliest_with_t_value(&seen, t_value(elo, sample.games_each)),
            };
            let term =
                |(s, f): (&Chance, &Chance)| s.probability * (s.probability / f.probability).ln();
            size * seen.iter().zip(&fitted).map(term).sum::<f64>()
        })
    }
}

/// The mean's distance from a half, in deviations of one round, at a normalized Elo.
fn t_value(elo: f64, games_in_a_round: f64) -> f64 {
    elo / (2.0 * ELO_PER_LOGIT) * games_in_a_round.sqrt()
}

/// The likeliest distribution under which `excess` has a mean of 0.
///
/// By Lagrange it is `seen / (1 + tilt * excess)`, and the mean falls as the tilt grows.
fn likeliest(seen: &[Chance], excess: impl Fn(f64) -> f64) -> Vec<Chance> {
    let excesses: Vec<f64> = seen.iter().map(|chance| excess(chance.score)).collect();
    let tilted = |tilt: f64| {
        let pairs = seen.iter().zip(&excesses);
        pairs.map(move |(c, e)| Chance {
            probability: c.probability / (1.0 + tilt * e),
            ..*c
        })
    };
    let mut low = -1.0 / excesses.iter().copied().fold(f64::EPSILON, f64::max);
    let mut high = -1.0 / excesses.iter().copied().fold(-f64::EPSILON, f64::min);
    for _ in 0..BISECTIONS {
        let tilt = (low + high) / 2.0;
        let mean: f64 = tilted(tilt)
            .zip(&excesses)
            .map(|(c, e)| c.probability * e)
            .sum();
        *(if mean > 0.0 { &mut low } else { &mut high }) = tilt;
    }
    tilted((low + high) / 2.0).collect()
}

/// The condition `mean - 1/2 = t * deviation` is not linear, so it is
/// linearised around the last fit until the fit stays put.
fn likeliest_with_t_value(seen: &[Chance], t: f64) -> Vec<Chance> {
    let uniform = 1.0 / seen.len() as f64;
    let mut fit: Vec<_> = seen
        .iter()
        .map(|c| Chance {
            probability: uniform,
            ..*c
        })
        .collect();
    for _ in 0..MOST_REFITS {
        let (mean, variance) = mean_and_variance(&fit);
        let spread = |score: f64| (variance + (score - mean).powi(2)) / (2.0 * variance.sqrt());
        let next = likeliest(seen, |score| score - 0.5 - t * spread(score));
        let moved = |(a, b): (&Chance, &Chance)| (a.probability - b.probability).abs();
        let settled = fit.iter().zip(&next).map(moved).sum::<f64>() < SETTLED;
        fit = next;
        if settled {
            break;
        }
    }
    fit
}
