//! The method on made-up games, whose best values are known.

use plyground_stats::expected_score;
use serde_json::json;

use super::params::{Kind, Param};
use super::{Design, Tuning};
use plyground_games::seed::Seed;

fn param(kind: Kind, start: f64, min: f64, max: f64) -> Param {
    Param {
        name: "x".into(),
        kind,
        start,
        min,
        max,
        c_end: None,
        r_end: None,
    }
}

fn tuning(params: Vec<Param>, games: u64, seed: u64) -> Tuning {
    let plan = json!({
        "format": "match", "players": [], "games": games, "seed": seed.to_string(),
        "openings": "none", "grace_ms": 0, "memory_mb": 0,
    });
    let plan = serde_json::from_value(plan).unwrap();
    Tuning::new(Design::new(plan, params, 1, Vec::new()))
}

/// Plays a run out between bots whose strength is `elo` of their values.
fn simulate(mut tuning: Tuning, elo: impl Fn(&[f64]) -> f64) -> Vec<f64> {
    let mut dice = Seed(tuning.design.plan.seed.0 + 1000).dice();
    while !tuning.is_finished() {
        // As late as a job may ask for it.
        let [plus, minus] = tuning.probe(tuning.steps_done + 1).unwrap();
        let chance = expected_score(elo(&plus) - elo(&minus));
        let mut game = || match (dice.below(1_000_000) as f64) < 1e6 * chance {
            true => 1.0,
            false => -1.0,
        };
        tuning.take(tuning.next_step(game() + game()));
    }
    tuning.result()
}

/// The mean share of the lost Elo that runs win back, from three values that each start
/// 40% of their range away and cost `cost` Elo.
fn share_won_back(games: u64, cost: f64, r_end: Option<f64>, runs: u64) -> f64 {
    let best = [0.5, 0.4, 0.6];
    let elo = |values: &[f64]| {
        let errors = values.iter().zip(best).map(|(value, best)| value - best);
        errors.map(|error| -cost * (error / 0.4).powi(2)).sum()
    };
    let run = |seed| {
        let params = [0.1, 0.8, 0.2].map(|start| Param {
            c_end: r_end.map(|_| 0.05),
            r_end,
            ..param(Kind::Float, start, 0.0, 1.0)
        });
        1.0 + elo(&simulate(tuning(params.into(), games, seed), elo)) / (3.0 * cost)
    };
    (0..runs).map(run).sum::<f64>() / runs as f64
}

#[test]
fn a_step_follows_openbench() {
    let given = Param {
        c_end: Some(4.0),
        r_end: Some(0.002),
        ..param(Kind::Float, 50.0, 0.0, 100.0)
    };
    let tuning = tuning(vec![given], 2000, 1);
    // c = 4 * 1000^0.101, and a = 0.002 * 16 * (1100 / 101)^0.602.
    let (c, a) = (8.036_371, 0.134_731);
    let [plus, minus] = tuning.probe(1).unwrap().map(|values| values[0] - 50.0);
    assert!((plus.abs() - c).abs() < 1e-3 && (plus + minus).abs() < 1e-9);
    let moved = tuning.next_step(2.0).values[0] - 50.0;
    assert!(
        (moved - 2.0 * a / c * plus.signum()).abs() < 1e-5,
        "{moved}"
    );
}

#[test]
fn an_integer_is_rounded_at_random_and_alike_on_both_sides() {
    let fine = Param {
        c_end: Some(0.01),
        ..param(Kind::Int, 3.25, 0.0, 10.0)
    };
    let mut tuning = tuning(vec![fine], 2000, 1);
    let mut sum = 0.0;
    while !tuning.is_finished() {
        let [plus, minus] = tuning.probe(tuning.steps_done + 1).unwrap();
        assert_eq!(((plus[0] - minus[0]).abs(), plus[0].fract()), (1.0, 0.0));
        sum += plus[0] + minus[0];
        tuning.take(tuning.next_step(0.0));
    }
    assert!((sum / 2000.0 - 3.25).abs() < 0.05, "{sum}");
}

#[test]
fn a_probe_does_not_depend_on_when_it_is_asked_for() {
    let mut tuning = tuning(vec![param(Kind::Float, 0.5, 0.0, 1.0)], 200, 1);
    let lag = tuning.design.lag;
    (0..20).for_each(|_| tuning.take(tuning.next_step(2.0)));
    assert_eq!(tuning.probe(21 + lag), None);
    let early = tuning.probe(20 + lag).unwrap();
    (1..lag).for_each(|_| tuning.take(tuning.next_step(2.0)));
    assert_eq!(tuning.probe(20 + lag), Some(early));
}

#[test]
fn default_steps_suit_gentle_and_steep_slopes() {
    for (games, cost, runs, least) in [
        (400, 30.0, 30, 0.8),
        (2000, 30.0, 10, 0.85),
        (2000, 400.0, 3, 0.98),
    ] {
        let share = share_won_back(games, cost, None, runs);
        println!("{games} games at a cost of {cost}: {share:.2} is won back");
        assert!(share > least);
    }
    // Steps made for far longer runs get nowhere.
    assert!(share_won_back(2000, 30.0, Some(0.002), 3) < 0.2);
}

#[test]
fn a_switch_ends_on_its_better_side() {
    let tuning = tuning(vec![param(Kind::Int, 0.0, 0.0, 1.0)], 2000, 1);
    assert_eq!(simulate(tuning, |values| 40.0 * values[0]), [1.0]);
}
