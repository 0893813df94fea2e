//! The Othello bot as an NBoard engine.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use plyground_engine::game::Position;
use plyground_engine::notation::{parse_move, parse_position};
use plyground_engine::othello::Othello;

use crate::lab::assert_has;
use crate::{pipe, random_game, text_case, BEFORE_A_PASS, OTHELLO, WIPE_OUT};

struct Client(Child, BufReader<ChildStdout>);

impl Client {
    fn start(options: &str) -> Client {
        let mut command = Command::new(OTHELLO);
        command
            .args(options.split_whitespace())
            .stdout(Stdio::piped());
        let mut engine = command.stdin(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(engine.stdout.take().unwrap());
        let mut client = Client(engine, output);
        client.ask("nboard 2", "set myname ");
        client
    }

    /// Sends lines, and gives the rest of the first answer that starts so.
    fn ask(&mut self, lines: &str, start: &str) -> String {
        writeln!(self.0.stdin.as_mut().unwrap(), "{lines}").unwrap();
        let mut answers = (&mut self.1).lines().map(Result::unwrap);
        answers
            .find_map(|line| Some(line.strip_prefix(start)?.to_string()))
            .unwrap()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The answers to a script that first plays `moves`.
fn answers(moves: &str, script: &str) -> String {
    let moves: String = moves
        .split_whitespace()
        .map(|name| format!("move {name}\n"))
        .collect();
    let ran = pipe(OTHELLO, "nboard", format!("set depth 6\n{moves}{script}\n"));
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
    ran.stdout
}

fn words_after<'a>(answers: &'a str, start: &str) -> Vec<Vec<&'a str>> {
    let lines = answers.lines().filter_map(|line| line.strip_prefix(start));
    lines.map(|rest| rest.split([' ', '/']).collect()).collect()
}

#[test]
fn it_plays_a_game_to_its_end_and_passes_when_it_must() {
    let (mut client, mut position) = (
        Client::start(""),
        parse_position::<Othello>(BEFORE_A_PASS).unwrap(),
    );
    let tags = BEFORE_A_PASS.split(' ').zip(["B", "W"].iter().cycle());
    let tags: String = tags.map(|(name, side)| format!("{side}[{name}]")).collect();
    let setup =
        format!("set game (;GM[Othello]TI[15:0]{tags};)\nset depth 2\nset contempt 0\nping 1");
    assert_eq!(client.ask(&setup, "pong "), "1");
    assert_eq!(client.ask("go", "=== "), "PA");
    while !position.legal_moves().is_empty() {
        let answer = client.ask("go", "=== ");
        let played = parse_move::<Othello>(&answer[..2]).unwrap();
        assert!(position.legal_moves().contains(&played), "{answer}");
        position = position.play(played);
        client.ask(&format!("move {answer}\nping 2"), "pong 2");
    }
}

#[test]
fn go_does_not_play_its_move_and_unknown_lines_are_ignored() {
    let script = format!("nboard 1\r\nset depth 2\r\nset game {}\r\nwhat now\r\ngo\r\ngo\r\nlearn\r\nD3\r\ngo\r\nquit\r\ngo\r\n", text_case("game.ggf"));
    let ran = pipe(OTHELLO, "", script);
    let moves = words_after(&ran.stdout, "=== ");
    assert_eq!((ran.status, moves.len()), (Some(0), 3));
    assert!(moves[..2]
        .iter()
        .all(|it| ["D3", "F3", "F4", "G5"].contains(&it[0]) && it.len() == 3));
    let after_d3: Othello = parse_position("f5d6c3d3").unwrap();
    assert!(after_d3
        .legal_moves()
        .contains(&parse_move::<Othello>(moves[2][0]).unwrap()));
    assert_has(&ran.stdout, "\nlearned\n");
}

#[test]
fn hints_near_the_end_are_the_solvers_values() {
    let moves = random_game::<Othello>(3)[..50].join(" ");
    let position: Othello = parse_position(&moves).unwrap();
    let said = answers(&moves, "hint 3");
    let hints = words_after(&said, "search ");
    let exact = Vec::from_iter(hints.iter().filter(|hint| hint[2..] == ["0", "100%"]));
    let children: String = position
        .legal_moves()
        .iter()
        .map(|&it| position.play(it).one_line() + "\n")
        .collect();
    let solved = pipe(OTHELLO, "solve", children).stdout;
    let values = solved
        .lines()
        .map(|line| -line.split(' ').nth(1).unwrap().parse::<f32>().unwrap());
    let mut values = Vec::from_iter(position.legal_moves().into_iter().zip(values));
    values.sort_by(|a, b| b.1.total_cmp(&a.1));
    assert_eq!(exact.len(), 3, "{said}");
    for (hint, (_, value)) in exact.into_iter().zip(&values) {
        assert_eq!(hint[1].parse(), Ok(*value));
        assert!(values.contains(&(parse_move::<Othello>(hint[0]).unwrap(), *value)));
    }
    assert_has(&answers(BEFORE_A_PASS, "hint 2"), "search PA ");
}

#[test]
fn analyze_scores_every_position_for_black() {
    let said = answers(WIPE_OUT, "analyze");
    let scores = words_after(&said, "analysis ");
    assert_eq!(scores.len(), 10);
    assert_eq!(scores[..2], [["9", "64.00"], ["8", "64.00"]]);
    let said = pipe(OTHELLO, "", text_case("nboard-analyze.txt")).stdout;
    let leads = words_after(&said, "analysis ").into_iter().map(|it| it[1]);
    assert_eq!(
        Vec::from_iter(leads),
        ["24.00", "24.00", "24.00", "24.00", "30.00"]
    );
    assert_eq!(
        words_after(
            &answers(&format!("{BEFORE_A_PASS} e3"), "analyze"),
            "analysis "
        )[0][0],
        "10"
    );
}

#[test]
fn a_name_in_latin_1_does_no_harm() {
    let script = b"nboard 2\nset depth 2\nset game (;GM[Othello]PB[Bl\xe4ck]B[F5];)\ngo\n";
    let ran = pipe(OTHELLO, "", script);
    let moves = words_after(&ran.stdout, "=== ");
    assert!(["D6", "F4", "F6"].contains(&moves[0][0]), "{}", ran.stderr);
}

#[test]
fn ping_stops_a_search_that_would_never_end() {
    let mut client = Client::start("");
    client.ask("set depth 60\nhint 4", "search ");
    assert_eq!(client.ask("analyze\nping 7", "pong "), "7");
    assert_eq!(client.ask("set depth 3\nhint 1", "status"), "");
}

#[test]
fn limits_on_the_command_line_hold_under_any_depth() {
    for limit in ["--nodes 1000", "--move-ms 20"] {
        let mut client = Client::start(limit);
        assert_has(&client.ask("set depth 60\nhint 1", "search "), " 0 ");
        assert_eq!(client.ask("", "status"), "");
    }
}

#[test]
fn a_game_that_cannot_be_followed_is_reported_until_another_is_set() {
    let said = answers(
        "f5 a1",
        &format!("go\nset game {}go", text_case("game.ggf")),
    );
    assert_has(
        &said,
        "status The game cannot be followed: move 1 (a1): it flips no disc",
    );
    assert_eq!(words_after(&said, "=== ").len(), 1);
}
