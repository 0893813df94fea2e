//! "Play it again" plays that very game.

use serde_json::Value;

use crate::lab::{assert_has, Lab, PATIENT};

/// A folder with a referee whose scores are what its bots print, and with two such bots.
fn lab() -> Lab {
    let lab = Lab::new();
    lab.mock("judge/judge", "score-bots 0");
    lab.mock("a/bot", "say 7");
    lab.mock("b/bot", "say 5");
    lab
}

/// Checks that the command which is offered for each game gives its seats, seed and scores.
#[track_caller]
fn assert_all_play_again(lab: &Lab, stored: &str) {
    let games = lab.ok(&format!("replay '{stored}' --json"));
    assert!(games.lines().count() >= 2);
    for game in games.lines().map(|line| line.parse::<Value>().unwrap()) {
        let command = game["play_again"].as_str().unwrap();
        let again = lab.json(command.strip_prefix("referee ").unwrap());
        for key in ["game", "players", "score", "referee_seed"] {
            assert_eq!(again[key], game[key], "{command}");
        }
    }
}

#[test]
fn a_game_has_its_old_versions_and_seats_after_every_file_has_changed() {
    let lab = lab();
    lab.ok("match --external judge/judge a/bot b/bot --out 'my run'");
    for seed in 1..=2 {
        lab.ok(&format!(
            "league new arena{seed} --external judge/judge --seed {seed}"
        ));
        lab.ok(&format!("league add arena{seed} a a/bot"));
        lab.ok(&format!("league add arena{seed} b b/bot"));
        lab.ok(&format!("league run arena{seed} --games 2"));
    }
    lab.mock("a/bot", "say 1");
    lab.mock("judge/judge", "say 0 0");
    assert_all_play_again(&lab, "my run");
    std::fs::remove_dir_all(lab.path("cache")).unwrap();
    assert_all_play_again(&lab, "arena1");
    assert_all_play_again(&lab, "arena2");
    lab.refuses(
        "replay 'my run' --again",
        "cannot be played again: the external referee has changed",
    );
}

#[test]
fn a_game_has_its_build_flags_even_if_the_cache_is_gone() {
    let lab = lab();
    lab.write(
        "c/bot.rs",
        "fn main() { println!(\"{}\", if cfg!(fast) { 9 } else { 1 }) }",
    );
    lab.ok("match --external judge/judge c/bot.rs b/bot --build-flags '--cfg fast' --out j");
    assert_has(&lab.ok("replay j"), "Scores: 9 5");
    std::fs::remove_dir_all(lab.path("cache")).unwrap();
    assert_all_play_again(&lab, "j");
}

#[test]
fn a_built_in_game_has_its_opening_and_its_bots_seeds() {
    let lab = Lab::new();
    lab.ok(&format!(
        "match othello random 'best --depth 1' --games 4 --out j {PATIENT}"
    ));
    let moves = |game: &Value| {
        Vec::from_iter(
            game["turns"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it["move"].clone()),
        )
    };
    let (stored, again) = (&lab.games(&["j"])[3], lab.json("replay j --game 4 --again"));
    assert_eq!(
        (moves(&again), &again["opening"]),
        (moves(stored), &stored["opening"])
    );
}
