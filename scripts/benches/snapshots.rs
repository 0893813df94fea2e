//! What versions cost: a second start in a large folder, and many versions with the same weights.
//!
//! `cargo bench --bench snapshots -- [OTHER_REFEREE]` measures beside another build of the referee.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const REFEREE: &str = env!("CARGO_BIN_EXE_referee");
const FILES: usize = 1000;
const FILE_BYTES: usize = 100_000;
const WEIGHTS_BYTES: usize = 50_000_000;
const VERSIONS: usize = 100;
const ROUNDS: usize = 9;
/// It reads its weights, and plays the last move that it is offered.
const BOT: &str = r#"#include <stdio.h>
int main(void) {
    int row, column, count;
    if (getc(fopen("weights.bin", "rb")) < 0) return 1;
    while (scanf("%d%d%d", &row, &column, &count) == 3) {
        while (count--) scanf("%d%d", &row, &column);
        printf("%d %d\n", row, column);
    }
}"#;

fn main() -> anyhow::Result<()> {
    let others = std::env::args().skip(1).filter(|word| word != "--bench");
    let referees = Vec::from_iter([REFEREE.into()].into_iter().chain(others));
    second_starts(&referees)?;
    shared_weights()
}

/// Runs a referee in `top/bot`, and gives the seconds that it took.
fn run(referee: &str, top: &Path, line: &str) -> anyhow::Result<f64> {
    let (mut command, began) = (Command::new(referee), Instant::now());
    command.args(line.split(' ')).current_dir(top.join("bot"));
    command.env("XDG_CACHE_HOME", top.join("cache"));
    let status = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()?;
    anyhow::ensure!(status.success(), "{referee} {line} failed");
    Ok(began.elapsed().as_secs_f64())
}

fn folder_with_bot(weights_bytes: usize) -> anyhow::Result<tempfile::TempDir> {
    let top = tempfile::tempdir()?;
    fs::create_dir(top.path().join("bot"))?;
    fs::write(top.path().join("bot/bot.c"), BOT)?;
    fs::write(top.path().join("bot/weights.bin"), vec![1; weights_bytes])?;
    Ok(top)
}

fn second_starts(referees: &[String]) -> anyhow::Result<()> {
    let top = folder_with_bot(FILE_BYTES)?;
    for number in 2..FILES {
        let content = format!("{number:010}").repeat(FILE_BYTES / 10);
        fs::write(top.path().join(format!("bot/{number}.bin")), content)?;
    }
    let mut seconds = vec![Vec::new(); referees.len()];
    for _ in 0..=ROUNDS {
        for (referee, seconds) in referees.iter().zip(&mut seconds) {
            seconds.push(run(
                referee,
                top.path(),
                "match tictactoe bot.c random --games 1",
            )?);
        }
    }
    for (referee, mut seconds) in referees.iter().zip(seconds) {
        let (first, second) = (seconds.remove(0), seconds[0]);
        seconds.sort_by(f64::total_cmp);
        let median = seconds[ROUNDS / 2];
        println!(
            "{referee}: first start {first:.3} s, second {second:.3} s, later ones {median:.3} s"
        );
    }
    Ok(())
}

fn shared_weights() -> anyhow::Result<()> {
    let top = folder_with_bot(WEIGHTS_BYTES)?;
    run(REFEREE, top.path(), "league new ../arena tictactoe")?;
    for number in 0..VERSIONS {
        fs::write(
            top.path().join("bot/bot.c"),
            format!("{BOT}\nint version = {number};"),
        )?;
        run(
            REFEREE,
            top.path(),
            &format!("league add ../arena v{number} bot.c"),
        )?;
    }
    let mut bytes = 0;
    for entry in walkdir::WalkDir::new(top.path().join("arena")) {
        bytes += entry?.metadata()?.len();
    }
    let (weights, league) = (WEIGHTS_BYTES as f64 / 1e6, bytes as f64 / 1e6);
    println!(
        "{VERSIONS} versions that share {weights} MB of weights: the league has {league:.1} MB"
    );
    Ok(())
}
