//! Measures the search's speed, beside a peer's on the same positions, and the solver's.

use super::study::self_play;
use super::{board_after, move_list};
use anyhow::{ensure, Context, Result};
use plyground_engine::clock::Budget;
use plyground_engine::game::{Move, Position};
use plyground_engine::random::Rng;
use plyground_engine::score4::training::{threats, Board, Choice, Network, Searcher, TABLE_BITS};
use plyground_engine::score4::Score4;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

/// Speed is measured in self-play positions of these many beads, from each of a few games.
const SPEED_BEADS: std::ops::Range<usize> = 4..32;
const SPEED_GAMES: u64 = 2;
/// About a turn's worth.
const SPEED_NODES: u64 = 1_000_000;
const SELF_PLAY_NODES: u64 = 5000;
const SOLVED_BEADS: usize = 28;

/// The options of `train score4 bench`.
#[derive(clap::Args)]
pub struct Settings {
    /// A shell command that reads a move list on each line, and answers `MOVE NODES MS`
    #[arg(long)]
    peer: Option<String>,
    /// How many positions of 28 beads to solve
    #[arg(long, default_value_t = 100)]
    positions: usize,
    /// Take those from self-play, and not from random play
    #[arg(long)]
    self_play: bool,
    /// Decides every position
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Prints the figures.
pub fn run(settings: &Settings) -> Result<()> {
    let mut rng = Rng::new(settings.seed);
    let mut lines = Vec::new();
    for _ in 0..SPEED_GAMES {
        let game = self_play(0, SELF_PLAY_NODES, rng.next_u64());
        let prefixes = SPEED_BEADS.take_while(|&beads| beads < game.len());
        lines.extend(prefixes.map(|beads| game[..beads].to_vec()));
    }
    lines.retain(|line| matches!(Choice::on(board_after(line)), Choice::Free(_)));
    let own = own_speed(&lines);
    println!(
        "search: {:.2}M nodes/s in {} positions",
        own / 1e6,
        lines.len()
    );
    if let Some(command) = &settings.peer {
        let peer = peer_speed(command, &lines).context("cannot measure the peer")?;
        println!("peer: {:.2}M nodes/s; ratio {:.2}", peer / 1e6, own / peer);
    }
    let draw = if settings.self_play {
        played_board
    } else {
        random_board
    };
    let boards = std::iter::repeat_with(|| draw(&mut rng))
        .flatten()
        .filter(is_calm);
    report_solving(&boards.take(settings.positions).collect::<Vec<_>>());
    Ok(())
}

fn own_speed(lines: &[Vec<Move>]) -> f64 {
    let mut searcher = Searcher::new(Network::committed(), TABLE_BITS);
    let (started, budget) = (Instant::now(), Budget::of_nodes(SPEED_NODES));
    let boards = lines.iter().map(|line| board_after(line));
    let nodes = boards.map(|board| searcher.search(board, board.playable(), budget).nodes);
    nodes.sum::<u64>() as f64 / started.elapsed().as_secs_f64()
}

/// By the peer's own clock, so that its start-up does not count against it.
fn peer_speed(command: &str, lines: &[Vec<Move>]) -> Result<f64> {
    let mut shell = Command::new("sh");
    shell
        .args(["-c", command])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut peer = shell.spawn()?;
    let input: String = lines.iter().map(|line| move_list(line) + "\n").collect();
    let sent = peer
        .stdin
        .take()
        .map(|mut stdin| stdin.write_all(input.as_bytes()));
    let output = peer.wait_with_output()?;
    ensure!(output.status.success(), "it ended with {}", output.status);
    sent.transpose()?;
    let (mut nodes, mut ms, answers) = (0.0, 0.0, String::from_utf8_lossy(&output.stdout));
    for answer in answers.lines() {
        let field = |index| answer.split_whitespace().nth(index)?.parse::<f64>().ok();
        let counts = field(1).zip(field(2));
        let counts = counts.with_context(|| format!("expected MOVE NODES MS, found {answer:?}"))?;
        (nodes, ms) = (nodes + counts.0, ms + counts.1);
    }
    let answered = answers.lines().count();
    ensure!(
        answered == lines.len(),
        "it answered {answered} of {} positions",
        lines.len()
    );
    ensure!(nodes > 0.0 && ms > 0.0, "it reported no nodes or no time");
    Ok(1000.0 * nodes / ms)
}

fn random_board(rng: &mut Rng) -> Option<Board> {
    let mut position = Score4::START;
    for _ in 0..SOLVED_BEADS {
        position = position.play(rng.pick(&position.legal_moves()));
        if position.winner().is_some() {
            return None;
        }
    }
    Some(position.board())
}

fn played_board(rng: &mut Rng) -> Option<Board> {
    let game = self_play(rng.below(16) as Move, SELF_PLAY_NODES, rng.next_u64());
    (game.len() > SOLVED_BEADS).then(|| board_after(&game[..SOLVED_BEADS]))
}

/// Whether neither side has a cell in which it could win now.
fn is_calm(&board: &Board) -> bool {
    let mut all = (0..2).flat_map(|seat| threats(board, seat));
    all.all(|(cell, _)| board.playable() >> cell & 1 == 0)
}

/// Each position gets empty tables, and the time to make them counts.
fn report_solving(boards: &[Board]) {
    let (mut times, mut values, mut nodes) = (Vec::new(), [0; 3], 0);
    for &board in boards {
        let started = Instant::now();
        let solved =
            Searcher::new(Network::committed(), TABLE_BITS).solve(board, Budget::UNLIMITED);
        times.push(1000.0 * started.elapsed().as_secs_f64());
        values[solved.map_or(1, |found| 1 - found.score) as usize] += 1;
        nodes += solved.map_or(0, |found| found.nodes);
    }
    times.sort_by(f64::total_cmp);
    if let (Some(slowest), [wins, draws, losses]) = (times.last(), values) {
        let (count, total) = (times.len(), times.iter().sum::<f64>());
        println!(
            "solve: mean {:.1} ms, median {:.1}, slowest {slowest:.0}, in {count} positions \
             ({wins} wins, {draws} draws, {losses} losses); mean {} nodes",
            total / count as f64,
            times[count / 2],
            nodes / count as u64
        );
    }
}
