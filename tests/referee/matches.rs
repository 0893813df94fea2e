//! Matches and tournaments between sound bots.

use plyground_games::GAMES;
use serde_json::json;

use crate::lab::{assert_has, result, Lab, PATIENT};

#[test]
fn every_strategy_of_every_game_plays_without_a_fault() {
    for kind in GAMES {
        let hands = if kind.deals_hands { "--hands 3" } else { "" };
        let players = kind
            .strategies
            .iter()
            .map(|name| format!("'{name} --nodes 500'"));
        let players = players.collect::<Vec<_>>().join(" ");
        let line = format!(
            "tournament {} random {players} --gauntlet {hands}",
            kind.name
        );
        let lab = Lab::new();
        let report = lab.json(&format!("{line} --out j {PATIENT}"));
        assert_eq!(report["verdicts"], json!([]), "{}", kind.name);
        assert_eq!(
            lab.ok("replay j --list").lines().count(),
            2 * kind.strategies.len()
        );
        assert_eq!(
            report["pairings"][0]["chips_per_hand"].is_number(),
            kind.deals_hands
        );
    }
}

#[test]
fn one_game_prints_its_moves_and_board() {
    let lab = Lab::new();
    let text = lab.ok(&format!(
        "match othello greedy random --games 1 --seed 5 --out j {PATIENT}"
    ));
    for part in [
        "greedy (black) against random (white)",
        "Moves: ",
        "a b c d e f g h",
        "1 game,",
    ] {
        assert_has(&text, part);
    }
    assert_eq!(lab.games(&["j"]).len(), 1);
}

#[test]
fn pairs_swap_seats_and_an_odd_game_is_in_no_pair() {
    let lab = Lab::new();
    let report = lab.json(&format!(
        "match othello greedy random --games 5 --out j {PATIENT}"
    ));
    let pairs = report["pentanomial"]
        .as_array()
        .unwrap()
        .iter()
        .map(|n| n.as_u64().unwrap());
    assert_eq!((&report["games"], pairs.sum::<u64>()), (&json!(5), 2));
    let games = lab.games(&["j"]);
    assert_eq!(
        (&games[0]["players"], &games[1]["players"]),
        (&json!([0, 1]), &json!([1, 0]))
    );
    for key in ["seed", "opening"] {
        assert_eq!(games[0][key], games[1][key]);
        assert_ne!(games[0][key], games[2][key]);
    }
    let won = |game: &&serde_json::Value| {
        game["winner"]
            .as_u64()
            .is_some_and(|seat| game["players"][seat as usize] == 0)
    };
    assert_eq!(report["wins"][0], games.iter().filter(won).count());
}

#[test]
fn jobs_and_shards_give_the_games_of_one_run() {
    let lab = Lab::new();
    let line = format!("match othello greedy random --games 15 --seed 3 {PATIENT}");
    let one = lab.json(&format!("{line} --jobs 1 --out one"));
    let many = lab.json(&format!("{line} --jobs 4 --out many"));
    for shard in 1..=3 {
        lab.ok(&format!("{line} --shard {shard}/3 --out {shard}"));
    }
    assert_eq!(lab.games(&["one"]), lab.games(&["many"]));
    assert_eq!(lab.games(&["one"]), lab.games(&["1", "2", "3"]));
    assert_eq!(result(&one), result(&many));
    assert_eq!(result(&one), result(&lab.json("report 3 1 2 1 many")));
    assert_has(
        &lab.run("report 1 3").stderr,
        "shards of this run are missing",
    );
}

#[test]
fn an_sprt_decides_at_the_same_game_however_it_is_run() {
    let lab = Lab::new();
    let line = format!("match tictactoe best random --sprt -100,100 --seed 3 --games 60 {PATIENT}");
    let one = lab.json(&format!("{line} --jobs 1 --out one"));
    assert_eq!(one["sprt"]["decision"], "H1");
    assert!(one["games"].as_u64().unwrap() < 60 && one["llr"].as_f64().unwrap() > 2.94);
    for shard in 1..=2 {
        lab.ok(&format!("{line} --shard {shard}/2 --out {shard}"));
    }
    assert_eq!(result(&one), result(&lab.json(&format!("{line} --jobs 4"))));
    assert_eq!(
        result(&one),
        result(&lab.json(&format!("{line} --out one --resume")))
    );
    assert_eq!(result(&one), result(&lab.json("report 1 2")));
    assert_has(
        &lab.ok("report one"),
        "SPRT [-100, 100], pentanomial, logistic: LLR",
    );
}

#[test]
fn all_draws_or_all_wins_end_an_sprt_with_no_nan() {
    let lab = Lab::new();
    lab.mock("quits", "exit 1");
    for (opponent, decision) in [("best", "H0"), ("./quits", "H1")] {
        for model in ["logistic", "normalized"] {
            let test = format!("--sprt 0,200 --sprt-model {model} --out {decision}{model}");
            let report = lab.json(&format!("match tictactoe best {opponent} {test} {PATIENT}"));
            assert_eq!(report["sprt"]["decision"], decision);
            assert!(report["llr"].is_number() && report["elo_error"].is_null());
            let text = lab.ok(&format!("report {decision}{model}"));
            assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
        }
    }
}

#[test]
fn repeated_games_bring_a_warning_and_a_result_without_them() {
    let lab = Lab::new();
    let players = "'greedy --seed 1' 'random --seed 1'";
    let ran = lab.run(&format!(
        "match othello {players} --games 10 --openings none {PATIENT}"
    ));
    assert_has(&ran.stderr, "8 of 10 games repeat");
    assert_has(&ran.stdout, "Distinct games: 2 of 10; over those,");
    let varied = lab.json(&format!(
        "match othello {players} --games 10 --seed 1 {PATIENT}"
    ));
    assert_eq!(
        (&varied["distinct"]["games"], &varied["warnings"]),
        (&json!(10), &json!([]))
    );
}

#[test]
fn a_game_of_32_to_32_is_a_draw_in_every_report() {
    let lab = Lab::new();
    lab.write("opening", &DRAWN_GAME[..DRAWN_GAME.len() - 2]);
    let line = format!("match othello greedy random --openings opening {PATIENT}");
    assert_has(
        &lab.ok(&format!("{line} --games 1 --out j")),
        "a draw, 32 to 32",
    );
    assert_has(&lab.ok("replay j"), "a draw, 32 to 32");
    for report in [lab.json("report j"), lab.json(&format!("{line} --games 1"))] {
        assert_eq!(
            (&report["draws"], &report["wins"]),
            (&json!(1), &json!([0, 0]))
        );
    }
    let judge = format!("judge othello -p1 greedy -p2 random --openings opening {PATIENT} --for");
    assert_eq!(lab.ok(&format!("{judge} brutaltester")), "0\n0\n");
    assert_has(&lab.ok(&format!("{judge} cgarena")), r#""ranks":[0,0]"#);
}

const DRAWN_GAME: &str = "e6d6c3d3c2f7e7f8c5d2e2b6g8b2a1f5e8b3e3f2b5a5g4a2b1g5f3c1f1h3g6g2a7f6c4d7a6h6h1g3h7h2g7d8c6c8c7h8h5a4a3b7h4b4b8a8d1e1g1f4";

#[test]
fn too_many_jobs_bring_a_warning() {
    let cores = std::thread::available_parallelism().unwrap().get();
    let line = format!("match tictactoe random random {PATIENT} --jobs");
    let stderr = |jobs: usize| Lab::new().run(&format!("{line} {jobs}")).stderr;
    assert_has(&stderr(cores + 1), "time losses are likely");
    assert!(!stderr(cores).contains("time losses"));
}

#[test]
fn a_tournament_rates_and_crosses_all_players() {
    let lab = Lab::new();
    let players = "weak=random strong='classic --depth 2' greedy";
    let text = lab.ok(&format!(
        "tournament othello {players} --games 6 --seed 1 --out j {PATIENT}"
    ));
    assert_has(&text, "\n1 strong");
    assert_has(&text, "v 3");
    let report = lab.json("report j");
    assert_eq!(report["games"], 18);
    assert_eq!(
        report["pairings"][2]["players"],
        json!(["strong", "greedy"])
    );
    let elo = |player: usize| report["ratings"][player]["elo"].as_f64().unwrap();
    assert!(elo(1) > elo(0) && (elo(0) + elo(1) + elo(2)).abs() < 1e-6);
    assert!(report["ratings"][1]["elo_error"].as_f64().unwrap() > 0.0);
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    let lab = Lab::new();
    lab.refuses("match chess best best", "the games are othello");
    lab.refuses("match othello best", "needs 2 players");
    lab.refuses("tournament othello best", "at least 2 players");
    for (options, cause) in [
        ("--games 0", "--games"),
        ("--jobs 0", "--jobs"),
        ("--seed five", "a seed is"),
        ("--sprt 5,0", "rising"),
        ("--sprt 0,NaN", "rising"),
        ("--sprt 0,300 --sprt-model normalized", "within 200"),
        ("--move-ms 1,2,3", "one for each"),
        ("--shard 3/2 --seed 1", "I from 1 to N"),
        ("--shard 1/2", "needs --seed"),
        ("--shard 1/2 --seed 1 --sprt 0,5", "give --games"),
        ("--resume", "--out"),
        ("--hands 5", "card games"),
        ("--out no/such/folder", "cannot write"),
    ] {
        lab.refuses(&format!("match othello random random {options}"), cause);
    }
}
