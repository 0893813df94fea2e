//! The statistics against values from fishtest's formulas, and against simulation.

use plyground_engine::random::Rng;
use plyground_stats::Model::{Logistic, Normalized};
use plyground_stats::{Decision, Estimate, Model, Sprt};

#[test]
fn llr_has_the_reference_values() {
    let cases: [(&[u64], Model, f64, f64, f64); 5] = [
        (
            &[223, 9863, 21279, 10037, 246],
            Logistic,
            0.5,
            2.5,
            -3.074126,
        ),
        (
            &[871, 26175, 55983, 26678, 821],
            Logistic,
            0.0,
            2.0,
            -4.978673,
        ),
        (&[21184, 40708, 21404], Logistic, 0.5, 2.5, -1.571889),
        (
            &[365, 16618, 36229, 16974, 390],
            Normalized,
            0.0,
            2.0,
            2.250368,
        ),
        (
            &[127, 4883, 10712, 5150, 104],
            Normalized,
            -1.75,
            0.25,
            3.010154,
        ),
    ];
    for (counts, model, elo0, elo1, expected) in cases {
        let llr = Sprt { elo0, elo1, model }.llr(counts);
        assert!((llr - expected).abs() < 1e-6, "{counts:?}: {llr}");
    }
}

#[test]
fn elo_has_the_reference_values() {
    let cases: [(&[u64], f64, f64, f64); 3] = [
        (&[34, 54, 63, 64, 75], 55.5798, 27.6534, 0.999970),
        (&[332, 433, 498, 333, 334], -8.6427, 10.3342, 0.050470),
        (&[96, 111, 136], 40.7025, 30.4272, 0.996010),
    ];
    for (counts, elo, error, chance) in cases {
        let found = Estimate::from_counts(counts);
        assert!((found.elo.unwrap() - elo).abs() < 1e-4, "{found:?}");
        assert!((found.error.unwrap() - error).abs() < 1e-4, "{found:?}");
        assert!(
            (found.chance_better.unwrap() - chance).abs() < 1e-6,
            "{found:?}"
        );
    }
}

#[test]
fn values_that_do_not_exist_are_none() {
    assert_eq!(Estimate::from_counts(&[0; 5]), Estimate::default());
    assert_eq!(Estimate::from_counts(&[0, 0, 0, 0, 9]), Estimate::default());
    let drawn = Estimate::from_counts(&[0, 0, 9, 0, 0]);
    assert_eq!((drawn.elo, drawn.error), (Some(0.0), None));
}

#[test]
fn a_test_ends_rightly_when_every_pair_has_the_same_result() {
    for model in [Logistic, Normalized] {
        for (elo0, elo1, drawn) in [
            (0.0, 5.0, Decision::H0),
            (-5.0, 0.0, Decision::H1),
            (-5.0, 5.0, Decision::Between),
            (-200.0, 200.0, Decision::Between),
        ] {
            let sprt = Sprt { elo0, elo1, model };
            for (cell, expected) in [(0, Decision::H0), (2, drawn), (4, Decision::H1)] {
                let decision = (0..20).find_map(|doublings| {
                    let mut pairs = [0; 5];
                    pairs[cell] = 1 << doublings;
                    assert!(sprt.llr(&pairs).is_finite(), "{sprt:?} {pairs:?}");
                    sprt.decide(&pairs)
                });
                assert_eq!(decision, Some(expected), "{sprt:?}, cell {cell}");
            }
        }
    }
}

/// The share of seeded tests that decide wrongly, when the truth is `elo0` and when it is `elo1`.
fn error_rates(sprt: Sprt, tests: u32) -> [f64; 2] {
    const DRAW_RATE: f64 = 0.2;
    let mut rng = Rng::new(1);
    [(sprt.elo0, Decision::H0), (sprt.elo1, Decision::H1)].map(|(elo, right)| {
        let score = match sprt.model {
            Logistic => 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)),
            Normalized => {
                let t = elo * std::f64::consts::LN_10 / 800.0;
                0.5 + t * ((1.0 - DRAW_RATE) / 4.0 / (1.0 + t * t)).sqrt()
            }
        };
        let mut half_points = || {
            let throw = rng.next_u64() as f64 / u64::MAX as f64;
            usize::from(throw < score - DRAW_RATE / 2.0)
                + usize::from(throw < score + DRAW_RATE / 2.0)
        };
        let mut run_test = || {
            let mut pairs = [0; 5];
            loop {
                pairs[half_points() + half_points()] += 1;
                if let Some(decision) = sprt.decide(&pairs) {
                    return decision;
                }
            }
        };
        (0..tests).filter(|_| run_test() != right).count() as f64 / f64::from(tests)
    })
}

#[test]
fn simulated_error_rates_are_near_five_percent() {
    for model in [Logistic, Normalized] {
        let (elo0, elo1) = (0.0, 60.0);
        let rates = error_rates(Sprt { elo0, elo1, model }, 400);
        println!("{model}: the error rates are {rates:?}");
        assert!(rates.iter().all(|rate| (0.02..0.08).contains(rate)));
    }
}
