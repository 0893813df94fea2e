//! What the referee itself costs, measured with an Othello bot in C that answers at once.
//!
//! `cargo bench --bench referee -- overhead|jobs|memory`
//!
//! `overhead REFEREE...` compares other builds of the referee with this one.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use tempfile::TempDir;

const REFEREE: &str = env!("CARGO_BIN_EXE_referee");
/// The sides of a comparison take turns, so that a slow spell hits them all.
const ROUNDS: usize = 9;
const GAMES_IN_A_ROUND: u32 = 300;
const TURNS: usize = 60;
/// A turn of the usual length.
const TURN: &str =
    "........\n........\n..1.....\n..110...\n..111000\n.101100.\n.0...0..\n........\n\
                    8\nb2\nc2\nb3\nb4\nb5\na6\nd7\ne7\n";

/// A side of a comparison: its name, and what plays its round.
type Side<'a> = (String, Box<dyn Fn() + 'a>);

/// A folder with the bot's source, and with the program that `cc` makes of it.
struct Bot(TempDir);

fn main() {
    let words: Vec<String> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let bot = &Bot::build();
    match words.first().map_or("overhead", String::as_str) {
        "overhead" => {
            let mut sides: Vec<Side> = vec![("the floor".into(), Box::new(|| bot.floor()))];
            for referee in words.iter().skip(1).map(String::as_str).chain([REFEREE]) {
                sides.extend(["./bot", "bot.c"].map(|player| bot.side(referee, player, 1)));
            }
            compare(&sides);
        }
        "jobs" => compare(&[2, 1].map(|jobs| bot.side(REFEREE, "./bot", jobs))),
        "memory" => [10_000, 100_000]
            .into_iter()
            .for_each(|games| bot.print_peak_memory(games)),
        other => {
            eprintln!("expected overhead, jobs or memory, not {other}");
            std::process::exit(2);
        }
    }
}

impl Bot {
    fn build() -> Bot {
        let folder = tempfile::tempdir().expect("a folder");
        let source = include_str!("instant_bot.c");
        std::fs::write(folder.path().join("bot.c"), source).expect("room for the source");
        let mut compiler = Command::new("cc");
        compiler
            .args(["-O2", "bot.c", "-o", "bot"])
            .current_dir(&folder);
        assert!(compiler.status().expect("a C compiler").success());
        Bot(folder)
    }

    /// A bare loop that starts two bots and trades a game's turns, with no rules and no clock.
    fn floor(&self) {
        let program = self.0.path().join("bot");
        for _ in 0..GAMES_IN_A_ROUND {
            let mut bots = [0, 1].map(|_| {
                let mut command = Command::new(&program);
                command.stdin(Stdio::piped()).stdout(Stdio::piped());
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

    fn side<'a>(&'a self, referee: &'a str, player: &'a str, jobs: u32) -> Side<'a> {
        let play = move || {
            let (started, _journal) = self.start_match(referee, player, GAMES_IN_A_ROUND, jobs);
            finish_match(started, GAMES_IN_A_ROUND);
        };
        (format!("{referee} {player} --jobs {jobs}"), Box::new(play))
    }

    /// Starts a match with the default openings, and a journal in the folder that it gives.
    fn start_match(&self, referee: &str, player: &str, games: u32, jobs: u32) -> (Child, TempDir) {
        let folder = tempfile::tempdir().expect("a folder");
        let mut command = Command::new(std::path::absolute(referee).expect("a path"));
        command.args(["match", "othello", player, player, "--seed", "1"]);
        command.args(["--games", &games.to_string(), "--jobs", &jobs.to_string()]);
        command.args(["--move-ms", "10000", "--json", "--out"]);
        command.arg(folder.path().join("journal.jsonl"));
        command
            .current_dir(&self.0)
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        (command.spawn().expect("the referee"), folder)
    }

    /// Prints the referee's peak memory, as Linux last showed it before the end.
    fn print_peak_memory(&self, games: u32) {
        let (mut referee, _journal) = self.start_match(REFEREE, "./bot", games, 1);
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
}

fn finish_match(referee: Child, games: u32) {
    let output = referee.wait_with_output().expect("the referee's report");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).expect("a report");
    assert!(
        report["games"] == games && report["faults"] == serde_json::json!([0, 0]),
        "{report}"
    );
}

/// Prints each side's time, and its ratio to the first side's in the same round.
fn compare(sides: &[Side]) {
    let ms_a_game = |(_, play): &Side| {
        let began = Instant::now();
        play();
        began.elapsed().as_secs_f64() * 1000.0 / f64::from(GAMES_IN_A_ROUND)
    };
    let rounds: Vec<Vec<_>> = (0..ROUNDS)
        .map(|_| sides.iter().map(ms_a_game).collect())
        .collect();
    let spread = |figure: &dyn Fn(&Vec<f64>) -> f64| {
        let mut figures: Vec<f64> = rounds.iter().map(figure).collect();
        figures.sort_by(f64::total_cmp);
        [0, ROUNDS / 2, ROUNDS - 1].map(|place| figures[place])
    };
    println!("The medians of {ROUNDS} rounds:");
    for (side, (name, _)) in sides.iter().enumerate() {
        let [_, ms, _] = spread(&|round| round[side]);
        let [least, ratio, most] = spread(&|round| round[side] / round[0]);
        println!("{ms:.3} ms a game, ratio {ratio:.2} ({least:.2} to {most:.2}): {name}");
    }
}
