//! Seeded matches at tables of three and four, to show that intervals and tests keep their promises.

use plyground_engine::random::Rng;
use plyground_stats::{Decision, Model, Sprt};
use serde_json::json;

use super::{Duel, Results};
use plyground_games::seed::Seed;
use plyground_journal::schedule::round_seatings;
use plyground_journal::{Plan, Record};

/// Deviations of a player's form. A map favours some seats, and suits the first player more
/// or less, in all the games of its round: they are far from independent.
const SEAT_LUCK: f64 = 0.6;
const MAP_LUCK: f64 = 1.0;
const GAME_LUCK: f64 = 0.8;
/// The better player's lead, in deviations of the gap between two seats.
const LEAD: f64 = 0.2;
/// The Elo at which the normal chance of that lead, 0.57926, is the score.
const LEAD_ELO: f64 = 55.543;

fn normal(rng: &mut Rng) -> f64 {
    let mut uniform = || (rng.next_u64() as f64 + 1.0) / (u64::MAX as f64 + 1.0);
    (-2.0 * uniform().ln()).sqrt() * (std::f64::consts::TAU * uniform()).cos()
}

fn plan(seats: usize, sprt: Option<Sprt>) -> Plan {
    let player = json!({"label": "bot", "command": "bot"});
    let contest =
        json!({"seats": seats, "mode": "args", "lower_is_better": false, "by_ratio": false});
    let plan = json!({
        "external": "judge", "format": "match", "players": [player, player], "seed": "0",
        "openings": "none", "sprt": sprt, "grace_ms": 0, "memory_mb": 0, "contest": contest,
    });
    serde_json::from_value(plan).unwrap()
}

/// Plays until the test decides, or for so many rounds.
fn play(plan: &Plan, lead: f64, rounds: usize, rng: &mut Rng) -> Duel {
    let (seats, mut results) = (plan.contest.seats, Results::new(plan, true));
    let gap = (MAP_LUCK.powi(2) + 2.0 * SEAT_LUCK.powi(2) + 2.0 * GAME_LUCK.powi(2)).sqrt();
    let mut numbers = 1..;
    for _ in 0..rounds {
        let edges = [lead * gap + MAP_LUCK * normal(rng), 0.0];
        let favours: Vec<f64> = (0..seats).map(|_| SEAT_LUCK * normal(rng)).collect();
        for (players, number) in round_seatings(seats, &[0, 1]).into_iter().zip(&mut numbers) {
            let form = |seat: usize| edges[players[seat]] + favours[seat] + GAME_LUCK * normal(rng);
            let keys: Vec<i64> = (0..seats).map(form).map(|it| (-1e6 * it) as i64).collect();
            let mut game = Record::new(number, players, Seed(0));
            game.rank_by(&keys);
            results.add(game, &mut |_, _| {});
        }
        if results.all_closed() {
            break;
        }
    }
    results.duels.remove(0)
}

fn share(runs: u32, mut holds: impl FnMut() -> bool) -> f64 {
    (0..runs).filter(|_| holds()).count() as f64 / f64::from(runs)
}

/// How often the interval of 50 rounds holds the true Elo, and how often a test decides
/// wrongly under each of its hypotheses.
fn cover_and_errors(seats: usize, runs: u32) -> [f64; 3] {
    let rng = &mut Rng::new(seats as u64);
    let fixed = plan(seats, None);
    let cover = share(runs, || {
        let estimate = play(&fixed, LEAD, 50, rng).estimate();
        (estimate.elo.unwrap() - LEAD_ELO).abs() < estimate.error.unwrap()
    });
    let sprt = Sprt {
        elo0: 0.0,
        elo1: LEAD_ELO,
        model: Model::Logistic,
    };
    let tested = plan(seats, Some(sprt));
    let mut errors = |lead, right| {
        share(runs, || {
            play(&tested, lead, usize::MAX, rng).decision != Some(right)
        })
    };
    [cover, errors(0.0, Decision::H0), errors(LEAD, Decision::H1)]
}

#[test]
fn intervals_and_tests_keep_their_promises() {
    for seats in [3, 4] {
        let found = cover_and_errors(seats, 200);
        println!("{seats} seats: cover and the two error rates are {found:?}");
        let near = |(found, promised): (&f64, f64)| (found - promised).abs() < 0.04;
        assert!(
            found.iter().zip([0.95, 0.05, 0.05]).all(near),
            "{seats}: {found:?}"
        );
    }
}
