//! Tables of three to eight seats.

use serde_json::{json, Value};

use super::{lab_with, replay_command};
use crate::lab::{assert_has, result};

const VERSION_2: &str = include_str!("../journals/version-2.jsonl");
const MATCH: &str = "match --external ./judge 'new=./bot 9' 'old=./bot 3'";

#[test]
fn in_a_round_the_first_player_takes_each_seat_on_one_seed() {
    for seats in [3, 8] {
        let lab = lab_with("score-bots 0");
        let report = lab.json(&format!(
            "{MATCH} --seats {seats} --games {} --out j",
            2 * seats
        ));
        assert_eq!(report["by_seat"], json!(vec![1.0; seats]));
        assert_eq!(
            [&report["rounds"], &report["pentanomial"]],
            [&json!(2), &Value::Null]
        );
        let games = lab.games(&["j"]);
        for (i, game) in games.iter().enumerate() {
            let players: Vec<_> = (0..seats).map(|seat| u8::from(seat != i % seats)).collect();
            assert_eq!(game["players"], json!(players));
            assert_eq!(game["referee_seed"] == games[0]["referee_seed"], i < seats);
        }
    }
}

#[test]
fn points_are_the_share_of_seats_beaten_and_a_tie_is_half() {
    let lab = lab_with("say 7 4 4 -1");
    let report = lab.json(&format!("{MATCH} --seats 4 --out j"));
    assert_eq!(report["by_seat"], json!([1.0, 0.5, 0.5, 0.0]));
    assert_eq!(
        [&report["score"], &report["marks"]],
        [&json!(0.5), &json!([1, 3])]
    );
    assert_eq!(lab.ok("replay j --list --lost-by new").lines().count(), 3);
    let report = lab.json(&format!("{MATCH} --seats 4 --lower-is-better"));
    assert_eq!(
        report["by_seat"],
        json!([1.0 / 3.0, 5.0 / 6.0, 5.0 / 6.0, 0.0])
    );
}

#[test]
fn a_round_with_a_void_game_is_no_sample() {
    let lab = lab_with("count games; if $count = 2 (exit 1); score-bots 0");
    let report = lab.json(&format!("{MATCH} --seats 3 --games 7 --jobs 1"));
    assert_eq!(
        [&report["games"], &report["void"], &report["rounds"]],
        [6, 1, 1]
    );
}

#[test]
fn an_sprt_decides_at_the_same_round_over_jobs_shards_and_a_resume() {
    let lab = lab_with("score-bots 20");
    let line = format!("{MATCH} --seats 3 --sprt 0,150 --seed 1 --games 60");
    let one = lab.json(&format!("{line} --jobs 1 --out one"));
    assert_eq!(one["sprt"]["decision"], "H1");
    assert_eq!(one["games"], 3 * one["rounds"].as_u64().unwrap());
    for shard in 1..=2 {
        lab.ok(&format!("{line} --shard {shard}/2 --out {shard}"));
    }
    let whole = lab.read("one");
    lab.write("cut", &whole[..whole.len() / 2]);
    for other in [
        "report 2 1".into(),
        format!("{line} --jobs 3 --out cut --resume"),
    ] {
        assert_eq!(result(&lab.json(&other)), result(&one), "{other}");
    }
    let two_seats = line.replace("--seats 3", "--out one --resume");
    lab.refuses(&two_seats, "seats: 3 against 2");
}

#[test]
fn a_tournament_mixes_its_players_at_one_table() {
    for (seats, games) in [(3, 6), (8, 8)] {
        let lab = lab_with("score-bots 15");
        let players = "'c=./bot 10' 'a=./bot 30' 'd=./bot 0' 'b=./bot 20'";
        let options = format!("--seats {seats} --games {games} --seed 1 --out j");
        let report = lab.json(&format!(
            "tournament --external ./judge {players} {options}"
        ));
        assert_eq!(report["games"], 6 * games);
        let elo = |player: usize| report["ratings"][player]["elo"].as_f64().unwrap();
        assert!(
            elo(1) > elo(3) && elo(3) > elo(0) && elo(0) > elo(2),
            "{report}"
        );
        let stored = lab.games(&["j"]);
        for game in &stored {
            let seated = |player| game["players"].as_array().unwrap().contains(&json!(player));
            assert_eq!(
                (0..4).filter(|&player| seated(player)).count(),
                seats.min(4)
            );
        }
        let again = lab.json(replay_command(&lab.ok("replay j --game 11")));
        assert_eq!(
            [&again["players"], &again["score"]],
            [&stored[10]["players"], &stored[10]["score"]]
        );
    }
}

#[test]
fn a_version_2_journal_reports_and_replays_but_names_no_versions_to_resume() {
    let lab = lab_with("score-bots 20");
    lab.write("j", VERSION_2);
    let report = lab.json("report j");
    assert_eq!(
        [&report["games"], &report["void"], &report["rounds"]],
        [5, 1, 1]
    );
    assert_eq!(report["by_seat"], json!([0.875, 0.5, 0.25]));
    let shown = lab.ok("replay j --json");
    assert_eq!(shown.lines().count(), 6);
    for (shown, stored) in shown.lines().zip(VERSION_2.lines().skip(1)) {
        let mut shown: Value = shown.parse().unwrap();
        shown.as_object_mut().unwrap().remove("play_again");
        assert_eq!(shown, stored.parse::<Value>().unwrap(), "every key is read");
    }
    assert_has(&lab.ok("replay j"), "new (player 1) wins, 21 to 12 to 8");
    lab.refuses(
        &format!("{MATCH} --seats 3 --games 9 --out j --resume"),
        "was stored by an earlier release",
    );
}

#[test]
fn seats_that_no_game_has_are_refused() {
    let lab = lab_with("score-bots 0");
    lab.refuses(&format!("{MATCH} --seats 9"), "1..=8");
    lab.refuses(&format!("{MATCH} --seats 0"), "1..=8");
    lab.refuses("match othello best random --seats 3", "two seats");
    lab.refuses(&format!("{MATCH} --by-ratio"), "add --seats 1");
    lab.write("j", VERSION_2.replace("\"seats\":3", "\"seats\":0"));
    lab.refuses("report j", "j, line 1");
}
