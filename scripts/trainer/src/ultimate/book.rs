//! Builds the second player's book: the best of all long lines against the ladder's habit.
//!
//! Each round keeps fewer lines, and looks harder at them. A line is judged both by a search and
//! by trial games, because the first player is ahead in all of them and must be led astray.

use super::selfplay::habitual_move;
use super::trial::Players;
use crate::checkpoint::{self, digest, Identity};
use anyhow::{Context, Result};
use plyground_engine::random::Rng;
use plyground_engine::sources;
use plyground_engine::ultimate::training::{habitual_game, Board};
use std::cell::RefCell;
use std::collections::HashSet;
use std::path::PathBuf;

/// The fewest moves in a line. Short lines that won the trials gained nothing in a match.
const SHORTEST: usize = 8;
/// How much a line's search counts, against all of its trials.
const SEARCH_WEIGHT: f32 = 1.5;

/// How hard a round looks at each line, and how many lines it keeps.
struct Round {
    search_nodes: u64,
    trials: u32,
    trial_nodes: u64,
    kept: usize,
}

const fn round(search_nodes: u64, (trials, trial_nodes): (u32, u64), kept: usize) -> Round {
    Round {
        search_nodes,
        trials,
        trial_nodes,
        kept,
    }
}

const ROUNDS: [Round; 6] = [
    round(3000, (0, 0), 16_000),
    round(30_000, (0, 0), 3000),
    round(200_000, (8, 5000), 600),
    round(1_500_000, (24, 12_000), 120),
    round(8_000_000, (40, 50_000), 30),
    round(40_000_000, (60, 200_000), 10),
];

/// The options of `train ultimate book`.
#[derive(clap::Args)]
pub struct Settings {
    /// Where finished searches are kept
    #[arg(long, default_value = "training/ultimate-book")]
    checkpoints: PathBuf,
    /// Where the book goes
    #[arg(long, default_value = "bots/engine/src/ultimate/book.txt")]
    out: PathBuf,
}

struct Line {
    /// The second player's squares.
    squares: Vec<usize>,
    /// The position after them, in which the first player has a choice.
    board: Board,
    /// The second player's shares of the points: by the last search, and summed over all trials.
    searched: f32,
    tried: f32,
}

/// Judges every line that the checkpoints lack, and writes the book.
pub fn run(settings: &Settings) -> Result<()> {
    build(settings, all_lines(), &ROUNDS)
}

fn build(settings: &Settings, mut lines: Vec<Line>, rounds: &[Round]) -> Result<()> {
    let code = [include_str!("book.rs"), include_str!("trial.rs")];
    let weights = sources::file("ultimate/weights.txt").unwrap_or_default();
    let identity = Identity::of_code("ultimate", &code).with("weights", digest(weights));
    checkpoint::folder(&settings.checkpoints, "round", &identity)?;
    let mut trials = 0;
    for (number, round) in (1..).zip(rounds) {
        let file = settings.checkpoints.join(format!("round-{number}.shares"));
        let judge = |index: usize| judge(lines[index].board, round);
        let records = checkpoint::records(&file, lines.len(), judge)?;
        for (line, record) in lines.iter_mut().zip(records) {
            let shares = match record.as_chunks() {
                (&[searched, tried], []) => Some([searched, tried].map(f32::from_le_bytes)),
                _ => None,
            };
            let [searched, tried] =
                shares.with_context(|| format!("{} is damaged", file.display()))?;
            (line.searched, line.tried) = (searched, line.tried + tried);
        }
        trials += round.trials;
        let worth = |line: &Line| SEARCH_WEIGHT * line.searched + line.tried / trials.max(1) as f32;
        lines.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
        lines.truncate(round.kept);
    }
    let mut book = String::new();
    for line in lines {
        let digits = String::from_iter(line.squares.iter().map(usize::to_string));
        say!(
            "{digits:9}  {:.0}% by search, {:.0}% in {trials} trials",
            100.0 * line.searched,
            100.0 * line.tried / trials as f32
        );
        book += &(digits + "\n");
    }
    checkpoint::save(&settings.out, book)
}

/// One of each set of mirror images.
fn all_lines() -> Vec<Line> {
    let (mut lines, mut seen, mut waiting) = (Vec::new(), HashSet::new(), vec![Vec::new()]);
    while let Some(start) = waiting.pop() {
        // The first player has the square that names the board itself.
        for square in (0..9).filter(|square| square != start.last().unwrap_or(&4)) {
            let squares = [&start[..], &[square]].concat();
            let game = habitual_game(squares.iter().copied());
            let board = (game.iter()).fold(Board::EMPTY, |it, &cell| it.after(cell as usize));
            let images = (0..8).map(|symmetry| board.transformed(symmetry).key());
            if !seen.insert(images.min()) {
                continue;
            }
            if habitual_move(board).is_some() {
                waiting.push(squares);
            } else if squares.len() >= SHORTEST {
                lines.push(Line {
                    squares,
                    board,
                    searched: 0.0,
                    tried: 0.0,
                });
            }
        }
    }
    lines
}

/// The second player's share by a search, and the sum of its shares in the trials.
fn judge(board: Board, round: &Round) -> Vec<u8> {
    thread_local! {
        /// A searcher gets faster as it meets more positions, so it is used again.
        static PLAYERS: RefCell<Players> = Players::new().into();
    }
    PLAYERS.with_borrow_mut(|players| {
        let searched = players.searched_share(board, round.search_nodes);
        let mut rng = Rng::new(board.key() ^ round.trial_nodes);
        let trial = |_| players.trial_share(board, round.trial_nodes, &mut rng);
        let tried: f32 = (0..round.trials).map(trial).sum();
        [searched, tried].map(f32::to_le_bytes).concat()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn the_lines_are_every_order_of_seven_or_eight_outer_boards_with_every_way_out() {
        let lines = all_lines();
        let count = |moves| lines.iter().filter(|it| it.squares.len() == moves).count();
        // There are 8! orders, and each has eight mirror images.
        assert_eq!([count(8), count(9)], [5040 * 7, 5040 * 8]);
        assert_eq!(lines.len(), 5040 * 15);
    }

    #[test]
    fn the_book_keeps_the_best_lines_and_a_resumed_run_writes_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let settings = Settings {
            checkpoints: folder.path().join("work"),
            out: folder.path().join("book.txt"),
        };
        let few = || Vec::from_iter(all_lines().into_iter().step_by(7000));
        let rounds = [round(300, (0, 0), 2), round(300, (2, 100), 2)];
        let book = || {
            build(&settings, few(), &rounds).unwrap();
            fs::read_to_string(&settings.out).unwrap()
        };
        let (first, mut players) = (book(), Players::new());
        let (mut kept, mut dropped) = (Vec::new(), Vec::new());
        for line in few() {
            let digits = String::from_iter(line.squares.iter().map(usize::to_string));
            let share = players.searched_share(line.board, 300);
            match first.lines().any(|it| it == digits) {
                true => kept.push(share),
                false => dropped.push(share),
            }
        }
        assert_eq!(kept.len(), 2);
        assert!(dropped.iter().all(|&it| it <= kept[0].min(kept[1])));
        fs::remove_file(settings.checkpoints.join("round-2.shares")).unwrap();
        assert_eq!(book(), first);
    }
}
