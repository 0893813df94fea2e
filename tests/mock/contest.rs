//! Steps of an external referee. A bot's strength is the number that it prints.
//!
//! | step | what it does |
//! | --- | --- |
//! | `score-bots LUCK` | Runs each `-pN` command, and prints its number plus up to LUCK. Sets `$seed`. |
//! | `ask-bots QUESTION` | Starts each `-pN` command, asks them in turn until one does not reply, and closes their input. Sets `$replyN` to a reply's first word, or 0. |
//! | `host-bots TURNS LUCK` | Plays a game of the `stdio` protocol, in which the same sums rank the seats. |

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::streams::{read_line, say};
use crate::{number, Mock};

pub fn step(mock: &mut Mock, words: &[&str]) -> bool {
    match words {
        ["score-bots", luck] => score_bots(mock, number(luck)),
        ["ask-bots", question] => ask_bots(mock, question),
        ["host-bots", turns, luck] => host_bots(number(turns), number(luck)),
        _ => return false,
    }
    true
}

fn with_luck(strength: i64, seed: &str, seat: usize, most: u64) -> i64 {
    let mut hasher = DefaultHasher::new();
    (strength, seed, seat).hash(&mut hasher);
    strength + (hasher.finish() % (most + 1)) as i64
}

fn after(mock: &Mock, flag: &str) -> Option<String> {
    let at = mock.arguments.iter().position(|word| word == flag)?;
    Some(mock.arguments[at + 1].clone())
}

fn bots(mock: &Mock) -> Vec<Command> {
    let lines = (1..).map_while(|place| after(mock, &format!("-p{place}")));
    let command = |line: String| {
        // As Java does, this knows no quotes.
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words);
        command
    };
    lines.map(command).collect()
}

fn score_bots(mock: &mut Mock, luck: u64) {
    let seed = after(mock, "-seed")
        .or_else(|| after(mock, "-d"))
        .unwrap_or_default();
    let seed = seed.trim_start_matches("seed=");
    for (seat, mut bot) in bots(mock).into_iter().enumerate() {
        let output = bot.output().ok();
        let strength = output.and_then(|it| String::from_utf8(it.stdout).ok()?.trim().parse().ok());
        let score = strength.map_or(-1, |it| with_luck(it, seed, seat, luck));
        say(&score.to_string());
    }
    mock.set("seed", seed);
}

fn ask_bots(mock: &mut Mock, question: &str) {
    let start = |mut bot: Command| {
        bot.stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap()
    };
    let mut bots: Vec<_> = bots(mock).into_iter().map(start).collect();
    let mut is_over = false;
    for (bot, place) in bots.iter_mut().zip(1..) {
        let mut reply = String::new();
        if !is_over {
            let _ = writeln!(bot.stdin.as_mut().unwrap(), "{question}");
            let _ = BufReader::new(bot.stdout.as_mut().unwrap()).read_line(&mut reply);
        }
        is_over = reply.is_empty();
        mock.set(
            &format!("reply{place}"),
            reply.split_whitespace().next().unwrap_or("0"),
        );
    }
    // Waiting closes a bot's input.
    bots.iter_mut().for_each(|bot| drop(bot.wait()));
}

fn host_bots(turns: u32, luck: u64) {
    let mut line = read_line();
    let seed = line.strip_prefix("###Seed ").map(String::from);
    if seed.is_some() {
        line = read_line();
    }
    let seats: usize = number(line.trim_start_matches("###Start "));
    // A seat that is out has no sum.
    let mut sums = vec![Some(0); seats];
    for turn in 0..turns {
        for (seat, sum) in sums.iter_mut().enumerate().filter(|it| it.1.is_some()) {
            say(&format!("###Input {seat}\nturn {turn}\n###Output {seat} 1"));
            let reply = read_line();
            *sum = sum.zip(reply.parse::<i64>().ok()).map(|(a, b)| a + b);
            if sum.is_none() {
                let _ = writeln!(std::io::stderr(), "###Error {seat} InvalidInput {reply}");
            }
        }
    }
    let seed = seed.unwrap_or_default();
    let total = |seat: usize| sums[seat].map(|sum| with_luck(sum, &seed, seat, luck));
    let mut order: Vec<_> = (0..seats).collect();
    order.sort_by_key(|&seat| std::cmp::Reverse(total(seat)));
    let groups = order.chunk_by(|&a, &b| total(a) == total(b));
    let groups: Vec<String> = groups
        .map(|it| it.iter().map(usize::to_string).collect())
        .collect();
    say(&format!("###End {}", groups.join(" ")));
}
