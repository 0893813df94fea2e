//! The study: what a ply is worth, and how each opening peg scores.

use super::selfplay::cells_of;
use super::{board_after, shapes};
use crate::checkpoint;
use anyhow::{ensure, Result};
use plyground_engine::clock::Budget;
use plyground_engine::game::{Move, Position};
use plyground_engine::random::Rng;
use plyground_engine::score4::training::{Board, Choice, Network, Searcher};
use plyground_engine::score4::Score4;
use plyground_engine::scores::is_proven;
use plyground_engine::scores::UNIT;
use plyground_stats::Estimate;
use std::path::PathBuf;

const TABLE_BITS: u32 = 16;
/// Up to symmetry there are three first moves.
const OPENING_PEGS: [(Move, &str); 3] = [(0, "corner (a1)"), (1, "edge (b1)"), (5, "centre (b2)")];
/// Games vary up to this many beads, by a choice among the moves that are near the best.
const VARIED_BEADS: u32 = 8;
const NEAR: i32 = UNIT / 4;
const VARIETY_DEPTH: u32 = 4;
/// Node counts are means over this many positions, of 8 to 23 beads.
const COUNTED_POSITIONS: usize = 32;
const MINIMAX_PROBES: usize = 2000;

/// The options of `train score4 study`.
#[derive(clap::Args)]
pub struct Settings {
    /// Where finished games are kept
    #[arg(long, default_value = "training/score4-study")]
    checkpoints: PathBuf,
    /// The deepest search to measure
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(2..=16))]
    depth: u32,
    /// Pairs of games between each depth and the one before
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    pairs: u32,
    /// Self-play games for each opening peg
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Nodes for each move of those
    #[arg(long, default_value_t = 20_000)]
    nodes: u64,
    /// Decides every game
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// Plays every game that the checkpoints lack, and prints the tables in Markdown.
pub fn run(settings: &Settings) -> Result<()> {
    let identity = super::identity(include_str!("study.rs"))
        .with("nodes", settings.nodes)
        .with("seed", settings.seed);
    for job in ["peg", "depth"] {
        checkpoint::folder(&settings.checkpoints, job, &identity)?;
    }
    let games = report_pegs(settings)?;
    shapes::report(&games)?;
    report_depths(settings, &games)
}

fn searcher(selective: bool) -> Searcher<'static> {
    let mut searcher = Searcher::new(Network::committed(), TABLE_BITS);
    searcher.selective = selective;
    searcher
}

/// The position at the end of a stored game.
pub fn replay(game: &[Move]) -> Result<Score4> {
    game.iter().try_fold(Score4::START, |position, peg| {
        ensure!(
            position.legal_moves().contains(peg),
            "a stored game is damaged"
        );
        Ok(position.play(*peg))
    })
}

/// A whole game of the bot against itself, varied by the seed.
pub fn self_play(first: Move, nodes: u64, seed: u64) -> Vec<Move> {
    let (mut searcher, mut rng) = (searcher(true), Rng::new(seed));
    let (mut game, mut position) = (vec![first], Score4::START.play(first));
    while !position.legal_moves().is_empty() {
        let board = position.board();
        let cell = match Choice::on(board) {
            Choice::Block(cell) => cell,
            Choice::Free(cells) if board.count() < VARIED_BEADS => {
                rng.pick(&near_best(&mut searcher, board, cells))
            }
            _ => {
                searcher
                    .search(board, board.playable(), Budget::of_nodes(nodes))
                    .best
            }
        };
        game.push(cell as Move % 16);
        position = position.play(cell as Move % 16);
    }
    game
}

fn near_best(searcher: &mut Searcher, board: Board, cells: u64) -> Vec<usize> {
    let budget = Budget::of_depth(VARIETY_DEPTH);
    let score = |cell: usize| (searcher.search(board, 1 << cell, budget).score, cell);
    let scored: Vec<(i32, usize)> = cells_of(cells).into_iter().map(score).collect();
    let top = scored.iter().map(|&(score, _)| score).max().unwrap_or(0);
    let near = scored.into_iter().filter(|&(score, _)| score >= top - NEAR);
    near.map(|(_, cell)| cell).collect()
}

/// Prints the first player's results by opening peg, and returns the games.
fn report_pegs(settings: &Settings) -> Result<Vec<Vec<Move>>> {
    say!("| first peg | games | different | wins | draws | losses | score |");
    say!("| --- | --: | --: | --: | --: | --: | --: |");
    let mut all_games = Vec::new();
    for (peg, name) in OPENING_PEGS {
        let file = settings.checkpoints.join(format!("peg-{peg}.games"));
        let seed = Rng::new(settings.seed).next_u64() ^ (peg as u64) << 32;
        let play = |game| self_play(peg, settings.nodes, seed ^ game as u64);
        let mut games = checkpoint::records(&file, settings.games as usize, play)?;
        let mut results = [0; 3];
        for game in &games {
            results[replay(game)?.winner().map_or(1, |seat| 2 * seat)] += 1;
        }
        games.sort();
        games.dedup();
        let (total, [wins, draws, losses]) = (settings.games as f64, results);
        let mean = (wins as f64 + draws as f64 / 2.0) / total;
        let variance = (wins as f64 + draws as f64 / 4.0) / total - mean * mean;
        say!(
            "| {name} | {total} | {} | {wins} | {draws} | {losses} | {:.1}% ± {:.1} |",
            games.len(),
            100.0 * mean,
            196.0 * (variance / total).sqrt()
        );
        all_games.extend(games);
    }
    Ok(all_games)
}

/// Prints each depth's gain over the one before, and its cost.
fn report_depths(settings: &Settings, games: &[Vec<Move>]) -> Result<()> {
    let mut rng = Rng::new(settings.seed);
    let prefix = |index: usize| {
        let game = &games[rng.below(games.len())];
        replay(&game[..(8 + index % 16).min(game.len() - 1)])
    };
    let positions = (0..COUNTED_POSITIONS)
        .map(prefix)
        .collect::<Result<Vec<_>>>()?;
    let boards: Vec<Board> = positions.iter().map(Score4::board).collect();
    let minimax = minimax_nodes(&positions, settings.depth, &mut rng);

    say!("\n| depth | Elo over one ply less | alpha-beta nodes | minimax nodes | ratio |");
    say!("| --: | --: | --: | --: | --: |");
    for depth in 2..=settings.depth {
        let budget = Budget::of_depth(depth);
        let nodes = |&board: &Board| {
            searcher(false)
                .search(board, board.playable(), budget)
                .nodes
        };
        let nodes = boards.iter().map(nodes).sum::<u64>() as f64 / boards.len() as f64;
        let (gain, plain) = (gain(settings, depth)?, minimax[depth as usize - 1]);
        say!(
            "| {depth} | {gain} | {nodes:.0} | {plain:.1e} | {:.0} |",
            plain / nodes
        );
    }
    Ok(())
}

/// The Elo by which a depth beats the one before, as text.
fn gain(settings: &Settings, depth: u32) -> Result<String> {
    let file = settings.checkpoints.join(format!("depth-{depth}.pairs"));
    let seed = Rng::new(settings.seed).next_u64();
    let play = |pair| vec![play_pair(depth, seed ^ pair as u64)];
    let pairs = checkpoint::records(&file, settings.pairs as usize, play)?;
    let count = |points: u8| pairs.iter().filter(|pair| pair[..] == [points]).count() as u64;
    let estimate = Estimate::from_counts(&[0, 1, 2, 3, 4].map(count));
    let figure = |value: Option<f64>| value.map_or("?".into(), |value| format!("{value:.0}"));
    Ok(format!(
        "{} ± {}",
        figure(estimate.elo),
        figure(estimate.error)
    ))
}

/// The half-points that `depth` takes from one ply less, in both seats of a random opening.
fn play_pair(depth: u32, seed: u64) -> u8 {
    let mut rng = Rng::new(seed);
    let opening = board_after(&[0; 4].map(|_| rng.below(16) as Move));
    let value = |depths| first_players_value(opening, depths);
    (2 + value([depth, depth - 1]) - value([depth - 1, depth])) as u8
}

/// The result, 1, 0 or -1, between two plain searches. The game ends when one proves a win.
fn first_players_value(mut board: Board, depths: [u32; 2]) -> i32 {
    let mut searchers = [searcher(false), searcher(false)];
    while board.empty() != 0 {
        let (seat, budget) = (board.seat(), Budget::of_depth(depths[board.seat()]));
        let cell = match Choice::on(board) {
            Choice::Block(cell) => cell,
            _ => match searchers[seat].search(board, board.playable(), budget) {
                found if found.score > 0 && is_proven(found.score) => return [1, -1][seat],
                found => found.best,
            },
        };
        board = board.with(cell);
    }
    0
}

/// For each depth from 1, the mean number of moves that plain minimax would make. This is
/// Knuth's estimate: along a random line, the product of the numbers of legal moves.
fn minimax_nodes(positions: &[Score4], depth: u32, rng: &mut Rng) -> Vec<f64> {
    let mut totals = vec![0.0; depth as usize];
    let probes = positions.len() * MINIMAX_PROBES;
    for &start in positions.iter().cycle().take(probes) {
        let (mut position, mut on_ply, mut so_far) = (start, 1.0, 0.0);
        for total in &mut totals {
            let moves = position.legal_moves();
            on_ply *= moves.len() as f64;
            so_far += on_ply;
            *total += so_far / probes as f64;
            if !moves.is_empty() {
                position = position.play(rng.pick(&moves));
            }
        }
    }
    totals
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_estimate_of_minimax_is_close_to_a_full_count() {
        let position = replay(&self_play(0, 500, 1)[..12]).unwrap();
        let estimate = minimax_nodes(&[position], 5, &mut Rng::new(1))[4];
        let exact: u64 = (1..=5).map(|depth| position.perft(depth)).sum();
        assert!(
            (estimate / exact as f64 - 1.0).abs() < 0.05,
            "{estimate} {exact}"
        );
    }
}
