//! Measures the search's speed, beside a peer's on the same positions, and the solver's.

use super::study::self_play;
use super::{board_after, move_list};
use crate::peer::Peer;
use anyhow::Result;
use plyground_engine::clock::Budget;
use plyground_engine::game::{Move, Position};
use plyground_engine::random::Rng;
use plyground_engine::score4::training::{threats, Board, Choice, Network, Searcher, TABLE_BITS};
use plyground_engine::score4::Score4;
use std::time::{Duration, Instant};

/// Speed is measured in self-play positions of these many beads, from each of a few games.
const SPEED_BEADS: std::ops::Range<usize> = 4..32;
const SPEED_GAMES: u64 = 2;
/// About a turn's worth.
const SPEED_NODES: u64 = 1_000_000;
const SELF_PLAY_NODES: u64 = 5000;

/// The options of `train score4 bench`.
#[derive(clap::Args)]
pub struct Settings {
    #[command(flatten)]
    peer: Peer,
    /// The beads in the positions to solve
    #[arg(long, default_value_t = 28, value_parser = clap::value_parser!(u8).range(1..=40))]
    beads: u8,
    /// Gives up on a position after this many seconds [default: never]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    seconds: Option<u32>,
    /// How many positions to solve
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
    let move_lists: Vec<String> = lines.iter().map(|line| move_list(line)).collect();
    let mut searcher = Searcher::new(Network::committed(), TABLE_BITS);
    settings.peer.compare(&move_lists, || {
        let (boards, budget) = (
            lines.iter().map(|line| board_after(line)),
            Budget::of_nodes(SPEED_NODES),
        );
        boards
            .map(|board| searcher.search(board, board.playable(), budget).nodes)
            .sum()
    })?;
    let draw = if settings.self_play {
        played_board
    } else {
        random_board
    };
    let boards = std::iter::repeat_with(|| draw(settings.beads.into(), &mut rng))
        .flatten()
        .filter(is_calm);
    report_solving(
        &boards.take(settings.positions).collect::<Vec<_>>(),
        settings.seconds,
    );
    Ok(())
}

fn random_board(beads: usize, rng: &mut Rng) -> Option<Board> {
    let mut position = Score4::START;
    for _ in 0..beads {
        position = position.play(rng.pick(&position.legal_moves()));
        if position.winner().is_some() {
            return None;
        }
    }
    Some(position.board())
}

fn played_board(beads: usize, rng: &mut Rng) -> Option<Board> {
    let game = self_play(rng.below(16) as Move, SELF_PLAY_NODES, rng.next_u64());
    (game.len() > beads).then(|| board_after(&game[..beads]))
}

/// Whether neither side has a cell in which it could win now.
fn is_calm(&board: &Board) -> bool {
    let mut all = (0..2).flat_map(|seat| threats(board, seat));
    all.all(|(cell, _)| board.playable() >> cell & 1 == 0)
}

/// Each position gets empty tables, and the time to make them counts.
fn report_solving(boards: &[Board], seconds: Option<u32>) {
    let (mut times, mut values, mut nodes) = (Vec::new(), [0; 3], 0);
    for &board in boards {
        let started = Instant::now();
        let budget = Budget {
            deadline: seconds.map(|seconds| started + Duration::from_secs(seconds.into())),
            ..Budget::UNLIMITED
        };
        let solved = Searcher::for_solving(Network::committed(), board).solve(board, budget);
        times.push(1000.0 * started.elapsed().as_secs_f64());
        if let Some(found) = solved {
            values[(1 - found.score) as usize] += 1;
            nodes += found.nodes;
        }
    }
    times.sort_by(f64::total_cmp);
    if let (Some(slowest), [wins, draws, losses]) = (times.last(), values) {
        let (count, total, solved) = (
            times.len(),
            times.iter().sum::<f64>(),
            wins + draws + losses,
        );
        say!(
            "solve: mean {:.1} ms, median {:.1}, slowest {slowest:.0}, in {count} positions \
             ({wins} wins, {draws} draws, {losses} losses); mean {} nodes",
            total / count as f64,
            times[count / 2],
            nodes / solved.max(1) as u64
        );
        if let Some(seconds) = seconds {
            say!("{solved} were solved within {seconds} s each; the others count with that time");
        }
    }
}
