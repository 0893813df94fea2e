//! What the referee itself costs, measured with Othello bots that answer at once.
//!
//! `cargo bench --bench referee -- overhead|jobs|memory`

use std::io::{stdin, stdout, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

const REFEREE: &str = env!("CARGO_BIN_EXE_referee");
/// The argument that makes this program the bot.
const BOT: &str = "bot";
/// The two sides of a comparison take turns, so that a slow spell hits both.
const ROUNDS: usize = 9;
const GAMES_IN_A_ROUND: u32 = 300;
const TURNS: usize = 60;
/// A turn of the usual length.
const TURN: &str =
    "........\n........\n..1.....\n..110...\n..111000\n.101100.\n.0...0..\n........\n\
                    8\nb2\nc2\nb3\nb4\nb5\na6\nd7\ne7\n";

fn main() {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    match words.first().map_or("overhead", String::as_str) {
        BOT => play_first_moves(),
        "overhead" => compare(["the floor", "the referee"], floor, || referee(1)),
        "jobs" => compare(["two jobs", "one job"], || referee(2), || referee(1)),
        "memory" => [10_000, 100_000].into_iter().for_each(print_peak_memory),
        other => {
            eprintln!("expected overhead, jobs or memory, not {other}");
            std::process::exit(2);
        }
    }
}

/// The bot: it plays the first legal move of each turn.
fn play_first_moves() {
    let mut lines = stdin().lock().lines().map_while(Result::ok).skip(2);
    while let Some(count) = lines.nth(8) {
        let mut moves = lines
            .by_ref()
            .take(count.parse().expect("a number of moves"));
        let reply = moves.next().expect("a move") + "\n";
        moves.for_each(drop);
        stdout()
            .write_all(reply.as_bytes())
            .expect("a referee to read it");
    }
}

fn own_program() -> String {
    std::env::current_exe()
        .expect("this program's path")
        .display()
        .to_string()
}

/// A bare loop that starts two bots and trades a game's turns, with no rules and no clock.
fn floor() {
    let program = own_program();
    for _ in 0..GAMES_IN_A_ROUND {
        let mut bots = [0, 1].map(|_| {
            let mut command = Command::new(&program);
            command
                .arg(BOT)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped());
            command.spawn().expect("a bot")
        });
        let mut inputs = bots.each_mut().map(|bot| bot.stdin.take().expect("a pipe"));
        let mut outputs = bots
            .each_mut()
            .map(|b| BufReader::new(b.stdout.take().expect("a pipe")));
        let mut reply = String::new();
        for turn in 0..TURNS {
            let input = if turn < 2 {
                &format!("{turn}\n8\n{TURN}")
            } else {
                TURN
            };
            inputs[turn % 2]
                .write_all(input.as_bytes())
                .expect("a bot to read it");
            reply.clear();
            outputs[turn % 2].read_line(&mut reply).expect("a reply");
            assert_eq!(reply, "b2\n");
        }
        for mut bot in bots {
            bot.kill()
                .and_then(|()| bot.wait())
                .expect("the bot to end");
        }
    }
}

/// Starts a match with the default openings and a journal.
fn start_match(games: u32, jobs: u32, folder: &tempfile::TempDir) -> Child {
    let bot = shlex::try_join([own_program().as_str(), BOT]).expect("a path without NUL");
    let mut command = Command::new(REFEREE);
    command.args([
        "match",
        "othello",
        &bot,
        &bot,
        "--seed",
        "1",
        "--move-ms",
        "10000",
        "--json",
    ]);
    command.args(["--games", &games.to_string(), "--jobs", &jobs.to_string()]);
    command
        .arg("--out")
        .arg(folder.path().join("journal.jsonl"));
    command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("the referee")
}

fn finish_match(referee: Child, games: u32) {
    let output = referee.wait_with_output().expect("the referee's report");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect("a report");
    assert!(
        report["games"] == games && report["faults"] == serde_json::json!([0, 0]),
        "{report}"
    );
}

fn referee(jobs: u32) {
    let folder = tempfile::tempdir().expect("a folder");
    finish_match(
        start_match(GAMES_IN_A_ROUND, jobs, &folder),
        GAMES_IN_A_ROUND,
    );
}

fn compare(names: [&str; 2], first: impl Fn(), second: impl Fn()) {
    let ms_a_game = |play: &dyn Fn()| {
        let began = Instant::now();
        play();
        began.elapsed().as_secs_f64() * 1000.0 / f64::from(GAMES_IN_A_ROUND)
    };
    let rounds: Vec<_> = (0..ROUNDS)
        .map(|_| [ms_a_game(&first), ms_a_game(&second)])
        .collect();
    let sorted = |figure: &dyn Fn(&[f64; 2]) -> f64| {
        let mut figures: Vec<f64> = rounds.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        figures
    };
    for (side, name) in names.iter().enumerate() {
        println!(
            "{name}: {:.3} ms a game",
            sorted(&|round| round[side])[ROUNDS / 2]
        );
    }
    let ratios = sorted(&|[first, second]| second / first);
    let [least, median, most] = [ratios[0], ratios[ROUNDS / 2], ratios[ROUNDS - 1]];
    println!("ratio: {median:.2} (the median of {ROUNDS} rounds, from {least:.2} to {most:.2})");
}

/// Prints the referee's peak memory, as Linux last showed it before the end.
fn print_peak_memory(games: u32) {
    let folder = tempfile::tempdir().expect("a folder");
    let mut referee = start_match(games, 1, &folder);
    let mut peak = String::from("unknown on this system");
    while referee.try_wait().expect("the referee's state").is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", referee.id()));
        let status = status.unwrap_or_default();
        if let Some(figure) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
            peak = figure.trim().into();
        }
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    finish_match(referee, games);
    println!("{games} games: {peak}");
}
