//! Records as other programs and sites write them.

use serde_json::{json, Value};

use crate::lab::assert_has;
use crate::{as_saved, case, holding, moves_of, pipe, review, text_case, OTHELLO, TIGER, WIPE_OUT};

/// Asserts that a text, however it is saved, is reviewed as these moves are.
#[track_caller]
fn assert_read_as(text: &str, moves: &str) -> Value {
    let (found, expected) = (review("othello", text), review("othello", moves));
    for key in ["board", "moves", "next"] {
        assert_eq!(found[key], expected[key], "{text}");
    }
    let windows = &as_saved(text)[1];
    assert_eq!(review("othello", windows)["moves"], expected["moves"]);
    found
}

#[test]
fn edaxs_moves_after_a_board_are_played_and_its_scores_are_not() {
    let text = text_case("board-semicolon-moves.txt");
    let board = text.split(';').next().unwrap();
    let found = assert_read_as(&text, &format!("{board} c5 d6 e7"));
    assert_eq!(moves_of(&found), "c5 d6 e7");
    let analysis = |text: &str| pipe(OTHELLO, "analyze --depth 1", text).stdout;
    assert_eq!(analysis(&text), analysis("c4 c5 d6 e7"));
    let scored = assert_read_as(&format!("{board}; C5:+18; E3:-2;"), board);
    assert_eq!(scored["title"], "C5:+18; E3:-2;");
    holding(format!("{board};C5D6EE")).refuses("review othello record", "line 1: column 72");
}

#[test]
fn a_repeated_tag_opens_a_game_only_if_it_is_the_first() {
    let text = text_case("repeated-tag.pgn");
    assert_read_as(&text, "c4 c5 f6 d3 e2 c3");
    let games = review("othello", format!("[Event \"x\"]\n[Round \"1\"]\n{text}"))["games"].take();
    assert_eq!([0, 1].map(|game| &games[game]["plies"]), [0, 6]);
    assert_read_as("[Black \"One\"] [White \"Two\"] 1.f5 d6 2.c3 *", "f5d6c3");
}

#[test]
fn sgf_is_read_with_its_names_and_without_its_variations() {
    let found = assert_read_as(&text_case("game.sgf"), "c4 c5 b6 b5 d6 c7");
    assert_eq!(found["players"], json!(["Black", "White"]));
    assert_eq!(found["result"], "unfinished");
    let branched = "(;GM[2]C[a (note\\]]\n;B[fe]CR[d3]\n(;W[df];B[cc])\n(;W[ff]))";
    assert_read_as(branched, "f5 d6 c3");
    let passed = "(;GM[2];B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];B[PA];W[e3])";
    assert_read_as(passed, "d3c3b3b2f5a3a1c1e3");
    let set_up = "(;GM[2]AB[c3][d4][e4][e5][f5]AW[d5][d6]PL[W];W[d3])";
    assert_read_as(set_up, &format!("{TIGER} d3"));
    holding("(;GM[1]SZ[19];B[dd])").refuses("review othello record", "not of Othello");
}

#[test]
fn a_table_is_read_by_its_header() {
    let text = text_case("games.csv");
    let last_moves = text.trim().rsplit(',').next().unwrap();
    let quoted = text.replace(',', "\",\"").replace('\n', "\"\n\"");
    for text in [
        format!("My games,,\n,,\n{text},,\n"),
        format!("```csv\n{text}Total,0,\n```\n"),
        text.replace(',', ";"),
        text.replace(',', "\t"),
        format!("\"{}", quoted.trim_end_matches('"')),
    ] {
        let lab = holding(&text);
        let games = lab.json("review othello record")["games"].take();
        assert_eq!(games.as_array().unwrap().len(), 2, "{text}");
        let second = lab.json("review othello record --game 2 --depth 1 --exact 0");
        assert_eq!(moves_of(&second).replace(' ', ""), last_moves);
        assert_eq!(second["title"], "1002");
    }
    let named =
        "White,Number of moves,Moves,Black,Winner\n\nB,3,\"f5, d6, c3\",A,white\n\nD,2,f5a1,C,\n";
    let games = review("othello", named)["games"].take();
    assert_eq!(games[0]["players"], json!(["A", "B"]));
    assert_eq!(games[0]["result"], "white wins early");
    assert_eq!(games[1]["error"], "line 5: move 2 (a1): it flips no disc");
    holding("id,winner\n1001,1\n").refuses("review othello record", "a column named `moves`");
    let titled_list = review("othello", "Openings, by me\nf5,d6\n");
    assert_eq!(moves_of(&titled_list), "f5 d6");
}

#[test]
fn logistellos_signs_are_the_sides() {
    let text = text_case("signed-moves.gam");
    let listed = holding(&text).json("review othello record --depth 1 --exact 0");
    let moves = text.split(':').next().unwrap().replace(['+', '-'], " ");
    assert_eq!(moves_of(&listed), moves.trim());
    let early = assert_read_as("+f5-d6+c3: -04 10", "f5d6c3");
    assert_eq!(early["result"], "white wins early");
    holding("+f5+d6: +04 10").refuses("review othello record", "other side's turn");
}

#[test]
fn a_board_may_be_in_letters_or_digits_but_not_in_both() {
    let analysis = |text: &str| pipe(OTHELLO, "analyze --depth 1", text).stdout;
    for (name, moves) in [("board-bw.txt", "c4 e3 f5"), ("board-01.txt", "f5 f6 e6")] {
        let after = review("othello", text_case(name))["next"].take();
        assert_eq!(after["seat"], 1);
        for text in as_saved(&text_case(name)) {
            assert_eq!(
                analysis(&text),
                analysis(after["position"].as_str().unwrap())
            );
        }
        assert_eq!(after, review("othello", moves)["next"], "{name}");
    }
    let named = review("othello", case("board-01.txt"));
    assert_eq!(named["title"], "First Line");
    let rows = text_case("eight-rows.txt");
    let in_letters = rows.replace('X', "B").replace('O', "W");
    assert_eq!(review("othello", in_letters)["next"]["position"], TIGER);
    holding(TIGER.replacen('O', "0", 1)).refuses("review othello record", "found '0'");
}

#[test]
fn a_game_keeps_how_it_ended() {
    let (pgn, quest) = (text_case("resigned.pgn"), text_case("quest-resigned.json"));
    let ggf = |result: &str| text_case("game.ggf").replace("RE[?]", &format!("RE[{result}]"));
    let sgf = |result: &str| text_case("game.sgf").replace("Void", result);
    let played_out = format!("[Result \"0-1\"]\n[Termination \"time forfeit\"]\n{WIPE_OUT}");
    for (text, ending) in [
        (pgn.clone(), json!(["white wins early", 1, "resignation"])),
        (
            pgn.replace("normal", "time forfeit"),
            json!(["white wins early", 1, "time"]),
        ),
        (
            pgn.replace("0-1", "1/2-1/2"),
            json!(["a draw", null, "agreement"]),
        ),
        (quest.clone(), json!(["black wins early", 0, "resignation"])),
        (
            quest.replace("RESIGN", "TIMEUP"),
            json!(["black wins early", 0, "time"]),
        ),
        (
            ggf("-64.00:r"),
            json!(["white wins early", 1, "resignation"]),
        ),
        (ggf("+2.00:t"), json!(["black wins early", 0, "time"])),
        (ggf("-127.000"), json!(["unfinished", null, null])),
        (
            sgf("W+Resign"),
            json!(["white wins early", 1, "resignation"]),
        ),
        (sgf("B+F"), json!(["white forfeits", 0, "forfeit"])),
        (
            played_out.replace("time forfeit", "normal"),
            json!(["black wins", 0, null]),
        ),
        (played_out, json!(["white wins on time", 1, "time"])),
    ] {
        let found = review("othello", &text);
        let found = json!([found["result"], found["winner"], found["cause"]]);
        assert_eq!(found, ending, "{text}");
    }
    let shown = holding(quest).ok("review othello record --depth 1");
    assert_has(&shown, "black wins early, as white resigned\n");
}

#[test]
fn a_replay_is_read_however_it_names_its_agents() {
    let text = text_case("replay-without-agentid.json");
    let stored = assert_read_as(&text, "f5 f6 d3 c3");
    assert_eq!(stored["result"], "black forfeits");
    let resaved = text.replace(":0", ":0.0").replace("-1.0", "\"-1\"");
    assert_eq!(review("othello", format!("```json\n{resaved}```")), stored);
    let boss = review("othello", case("replay-boss.json"));
    for found in [stored, boss] {
        assert_eq!(found["players"], json!(["Black", "White"]));
    }
    holding(text.replace("\"agent\"", "\"player\"")).refuses(
        "review othello record",
        "frame 1 has a reply, but no `agentId`",
    );
}

#[test]
fn text_in_utf_16_is_read() {
    let text = format!("\u{feff}{}", text_case("game.pgn").replace('\n', "\r\n"));
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let saved = Vec::from_iter(text.encode_utf16().flat_map(bytes));
        assert_eq!(moves_of(&review("othello", saved)), "f5 d6 c3");
    }
}
