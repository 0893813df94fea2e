//! How long a large league takes to answer, in the terminal and to the page.
//!
//! `cargo bench --bench league`

use std::fmt::Write as _;
use std::io::{stdout, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{ensure, Context};
use plyground_engine::random::Rng;
use serde_json::{json, Value};

const REFEREE: &str = env!("CARGO_BIN_EXE_referee");
/// A usual league, and the largest.
const VERSIONS: [usize; 2] = [50, 1000];
const GAMES: usize = 100_000;
const REPEATS: usize = 5;

fn main() -> anyhow::Result<()> {
    for (versions, seats) in VERSIONS
        .into_iter()
        .flat_map(|it| [(it, 2), (it, 4), (it, 8)])
    {
        let folder = tempfile::tempdir()?;
        make_league(folder.path(), versions, seats)?;
        let show = median_ms(|| time_show(folder.path()))?;
        let page = median_ms(|| time_page(folder.path()))?;
        writeln!(
            stdout(),
            "{GAMES} games, {versions} versions, {seats} seats: show {show:.0} ms, page {page:.0} ms"
        )?;
    }
    Ok(())
}

fn median_ms(time: impl Fn() -> anyhow::Result<f64>) -> anyhow::Result<f64> {
    let mut seconds = (0..REPEATS)
        .map(|_| time())
        .collect::<Result<Vec<_>, _>>()?;
    seconds.sort_by(f64::total_cmp);
    Ok(1000.0 * seconds[REPEATS / 2])
}

/// A real league's header, and made-up events in its format.
fn make_league(folder: &Path, count: usize, seats: usize) -> anyhow::Result<()> {
    let mut new = Command::new(REFEREE);
    new.args(["league", "new"]).arg(folder);
    new.args(["--external", REFEREE, "--seats", &seats.to_string()]);
    ensure!(new.output()?.status.success(), "league new failed");
    let path = folder.join("league.jsonl");
    let mut events = std::fs::read_to_string(&path)?;
    for name in (0..count).map(|version| format!("v{version}")) {
        let player = json!({"label": name, "command": "./bot"});
        writeln!(
            events,
            "{}",
            json!({"add": {"player": player, "folder": name}})
        )?;
    }
    let (mut rng, mut versions) = (Rng::new(1), Vec::from_iter(0..count));
    for round in 0..GAMES / seats {
        rng.shuffle(&mut versions);
        let table = &mut versions[..seats];
        writeln!(
            events,
            "{}",
            json!({"round": {"number": round + 1, "table": table}})
        )?;
        for leg in 1..=seats {
            writeln!(
                events,
                "{}",
                game(round * seats + leg, table, count, &mut rng)
            )?;
            table.rotate_right(1);
        }
    }
    Ok(std::fs::write(path, events)?)
}

/// Later versions are stronger.
fn game(number: usize, players: &[usize], count: usize, rng: &mut Rng) -> Value {
    let forms: Vec<_> = players.iter().map(|it| it + rng.below(2 * count)).collect();
    let ahead = |own: &usize| forms.iter().filter(|other| *other > own).count();
    let ranks: Vec<_> = forms.iter().map(ahead).collect();
    json!({"game": {
        "number": number, "players": players, "ranks": ranks,
        "fingerprint": rng.next_u64(), "at": 5000 * number,
    }})
}

fn check(answer: &[u8]) -> anyhow::Result<()> {
    let standings: Value = serde_json::from_slice(answer)?;
    let ratings = standings["ratings"].as_array().context("ratings")?;
    let is_rated = ratings.last().is_some_and(|last| last["elo"].is_f64());
    ensure!(standings["games"] == GAMES && is_rated, "{standings}");
    Ok(())
}

fn time_show(folder: &Path) -> anyhow::Result<f64> {
    let (mut show, began) = (Command::new(REFEREE), Instant::now());
    let output = show
        .args(["league", "show", "--json"])
        .arg(folder)
        .output()?;
    let seconds = began.elapsed().as_secs_f64();
    check(&output.stdout).map(|()| seconds)
}

/// From the start of the server, which reads the league, to its answer with the ladder.
fn time_page(folder: &Path) -> anyhow::Result<f64> {
    let (mut serve, began) = (Command::new(REFEREE), Instant::now());
    serve.args(["serve", "--port", "0", "--league"]).arg(folder);
    let mut server = serve.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let answer = server
        .stdout
        .take()
        .context("a pipe")
        .and_then(ask_for_ladder);
    let seconds = began.elapsed().as_secs_f64();
    server.kill().and_then(|()| server.wait())?;
    check(answer?.as_bytes()).map(|()| seconds)
}

fn ask_for_ladder(server_output: impl Read) -> anyhow::Result<String> {
    let mut address = String::new();
    BufReader::new(server_output).read_line(&mut address)?;
    let host = address.split('/').nth(2).context("the server's address")?;
    let (mut stream, mut answer) = (TcpStream::connect(host)?, String::new());
    write!(
        stream,
        "GET /api/leagues/1 HTTP/1.0\r\nHost: {host}\r\n\r\n"
    )?;
    stream.read_to_string(&mut answer)?;
    Ok(answer.split_once("\r\n\r\n").context("a body")?.1.into())
}
