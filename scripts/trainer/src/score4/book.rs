//! Builds the book ply by ply: the bot's one best move, against the replies that give up least.

use super::selfplay::cells_of;
use super::{board_after, canonical};
use crate::checkpoint;
use anyhow::{ensure, Result};
use plyground_engine::clock::Budget;
use plyground_engine::game::Move;
use plyground_engine::score4::training::{book_entry, Choice, Network, Searcher};
use plyground_engine::scores::is_proven;
use std::collections::HashSet;
use std::path::PathBuf;

const TABLE_BITS: u32 = 20;
/// Each reply gets this fraction of a book move's nodes.
const REPLY_SHARE: u64 = 100;

/// The options of `train score4 book`.
#[derive(clap::Args)]
pub struct Settings {
    /// Where finished searches are kept
    #[arg(long, default_value = "training/score4-book")]
    checkpoints: PathBuf,
    /// Where the book goes
    #[arg(long, default_value = "bots/engine/src/score4/book.txt")]
    out: PathBuf,
    /// The book's last move is on this ply
    #[arg(long, default_value_t = 12, value_parser = clap::value_parser!(u8).range(1..=24))]
    plies: u8,
    /// The most positions on each ply
    #[arg(long, default_value_t = 48)]
    width: usize,
    /// Nodes for each book move
    #[arg(long, default_value_t = 5_000_000)]
    nodes: u64,
}

/// A game in which the bot is to move, after the sum of what the opponent's moves gave up.
type Line = (i32, Vec<Move>);

/// Searches every position that the checkpoints lack, and writes the book.
pub fn run(settings: &Settings) -> Result<()> {
    let identity = super::identity(include_str!("book.rs"))
        .with("width", settings.width)
        .with("nodes", settings.nodes);
    checkpoint::folder(&settings.checkpoints, "ply", &identity)?;
    let first_moves = (0..16).map(|peg| (0, vec![peg])).collect();
    let mut waiting: [Vec<Line>; 2] = [vec![(0, Vec::new())], first_moves];
    let mut book = String::new();
    for ply in 0..settings.plies as usize {
        let lines = likeliest(std::mem::take(&mut waiting[ply % 2]), settings.width);
        let file = settings.checkpoints.join(format!("ply-{}.moves", ply + 1));
        let search = |index: usize| examine(&lines[index].1, settings.nodes);
        let records = checkpoint::records(&file, lines.len(), search)?;
        for ((cost, game), record) in lines.iter().zip(records) {
            let pegs = record.iter().step_by(2);
            ensure!(
                record.len() % 2 == 0 && pegs.max() < Some(&16),
                "{} is damaged",
                file.display()
            );
            let Some(([best, _], replies)) = record.split_first_chunk() else {
                continue;
            };
            book += &(book_entry(game, *best) + "\n");
            for reply in replies.chunks_exact(2) {
                let longer = [&game[..], &[*best, reply[0]]].concat();
                waiting[ply % 2].push((cost + reply[1] as i32, longer));
            }
        }
    }
    say!(
        "{} positions, {} characters",
        book.lines().count(),
        book.len()
    );
    checkpoint::save(&settings.out, book)
}

/// The cheapest lines, one for each position.
fn likeliest(mut lines: Vec<Line>, width: usize) -> Vec<Line> {
    let mut seen = HashSet::new();
    lines.sort();
    lines.retain(|(_, game)| seen.insert(canonical(board_after(game))));
    lines.truncate(width);
    lines
}

/// Pairs of a peg and what it gives up: the best move, and then the replies to it.
/// A position that is already decided needs no book, and has none.
fn examine(game: &[Move], nodes: u64) -> Vec<u8> {
    let (mut searcher, board) = (
        Searcher::new(Network::committed(), TABLE_BITS),
        board_after(game),
    );
    let found = searcher.search(board, board.playable(), Budget::of_nodes(nodes));
    if is_proven(found.score) {
        return Vec::new();
    }
    let next = board.with(found.best);
    let replies = match Choice::on(next) {
        Choice::Decided(_) => 0,
        Choice::Block(cell) => 1 << cell,
        Choice::Free(cells) => cells,
    };
    let budget = Budget::of_nodes(nodes / REPLY_SHARE);
    let score = |cell: usize| {
        (
            searcher.search(next, 1 << cell, budget).score,
            cell as u8 % 16,
        )
    };
    let scored: Vec<(i32, Move)> = cells_of(replies).into_iter().map(score).collect();
    let top = scored.iter().map(|&(score, _)| score).max().unwrap_or(0);
    let pairs = scored
        .iter()
        .map(|&(score, peg)| [peg, (top - score).min(255) as u8]);
    [[found.best as u8 % 16, 0]]
        .into_iter()
        .chain(pairs)
        .flatten()
        .collect()
}
