//! Contests of one seat.

use serde_json::{json, Value};

use super::lab_with;
use crate::lab::{assert_has, Lab};

const SOLO: &str = "match --external ./judge a=./bot b=./talker --seats 1 --jobs 1";

/// A referee that gives these scores in turn.
fn lab_scoring(scores: &[i64]) -> Lab {
    let cases = scores
        .iter()
        .zip(1..)
        .map(|(score, game)| format!("if $count = {game} (say {score})"));
    lab_with(&format!(
        "count games; {}",
        cases.collect::<Vec<_>>().join("; ")
    ))
}

fn assert_near(value: &Value, expected: f64) {
    assert!(
        (value.as_f64().unwrap() - expected).abs() < 1e-3,
        "{value} is not {expected}"
    );
}

#[test]
fn the_report_has_the_means_the_paired_difference_and_the_widest_seeds() {
    let lab = lab_scoring(&[1010, 1000, 20, 20, 500, 530, 140, 100]);
    let report = lab.json(&format!("{SOLO} --games 8 --out j"));
    assert_eq!(report["mean_score"], json!([417.5, 412.5]));
    assert_eq!(
        [&report["wins"], &report["draws"]],
        [&json!([2, 1]), &json!(1)]
    );
    assert_eq!([&report["score"], &report["difference"]], [0.625, 5.0]);
    // The differences are 10, 0, -30 and 40, whose deviation is 28.868.
    assert_near(&report["difference_error"], 28.290);
    let games = lab.games(&["j"]);
    assert_eq!(games[6]["referee_seed"], games[7]["referee_seed"]);
    let widest = json!({"seed": games[6]["referee_seed"], "games": [7, 8], "scores": [140, 100]});
    assert_eq!(report["widest_seeds"][0], widest);
    assert_eq!(report, lab.json("report j"));
    assert_has(
        &lab.ok("report j"),
        "Difference on a seed: +5.00 +/- 28.29 (95%)",
    );
    assert_has(&lab.ok("replay j --game 2"), "Result: b scores 1000");
}

#[test]
fn where_lower_is_better_a_fault_still_loses_and_flatters_no_mean() {
    let lab = lab_scoring(&[10, 20, -1, 30, 50, 70]);
    let report = lab.json(&format!("{SOLO} --games 6 --lower-is-better"));
    assert_eq!(
        [&report["wins"], &report["mean_score"]],
        [&json!([2, 1]), &json!([30.0, 45.0])]
    );
    assert_has(
        report["warnings"][0].as_str().unwrap(),
        "leave out 1 seed with a fault",
    );
}

#[test]
fn by_ratio_a_small_seed_counts_as_much_as_a_large_one() {
    let lab = lab_scoring(&[8, 1, 5000, 10000, 20, 10, 0, 0]);
    let report = lab.json(&format!("{SOLO} --games 8 --by-ratio"));
    assert_near(&report["ratio"], 2.0);
    // The logarithms to base 2 are 3, -1 and 1, so the error is 2.2632 doublings.
    assert_near(&report["ratio_interval"][1], 9.601);
    assert_eq!(report["widest_seeds"][0]["scores"], json!([8, 1]));
    assert_has(
        report["warnings"][0].as_str().unwrap(),
        "the ratio leaves out 1 seed",
    );
}

#[test]
fn an_sprt_counts_the_seeds_won() {
    let lab = lab_with("score-bots 10");
    let line = "match --external ./judge './bot 5' './bot 1' --seats 1 --sprt 0,200 --seed 1";
    assert_eq!(lab.json(line)["sprt"]["decision"], "H1");
    assert_eq!(
        lab.json(&format!("{line} --lower-is-better"))["sprt"]["decision"],
        "H0"
    );
}

#[test]
fn in_a_tournament_everyone_plays_each_seed_once() {
    let lab = lab_with("ask-bots $4; say $reply1");
    let line =
        "tournament --external ./judge './talker 2' './talker 3' './talker 1' --seats 1 --games 8 --seed 1";
    for shard in 1..=2 {
        lab.ok(&format!("{line} --shard {shard}/2 --out {shard}"));
    }
    let report = lab.json("report 1 2");
    assert_eq!(
        [&report["games"], &report["warnings"]],
        [&json!(12), &json!([])]
    );
    assert_eq!(report["pairings"][2]["mean_score"], json!([3.0, 1.0]));
    let elo = |player: usize| report["ratings"][player]["elo"].as_f64().unwrap();
    assert!(elo(1) > elo(0) && elo(0) > elo(2));
}

#[test]
fn scores_that_are_fractions_or_have_a_label_are_stored_and_compared() {
    let lab = lab_with(
        "say 2024 Challenge, part 1; count games; if $count = 1 (say 12.5) else (say Score = 12)",
    );
    let report = lab.json(&format!("{SOLO} --out j"));
    assert_eq!(
        [&report["wins"], &report["mean_score"]],
        [&json!([1, 0]), &json!([12.5, 12.0])]
    );
    assert_eq!(report, lab.json("report j"));
    assert_has(&lab.ok("replay j"), "a scores 12.5");
}
