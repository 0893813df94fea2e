//! Builds the opening book: runs the searches that the tree asks for, and packs the result.

use super::as_black;
use super::opening_tree::{Question, Tree, Turn};
use crate::checkpoint::{self, digest, Identity};
use crate::progress;
use anyhow::{ensure, Context, Result};
use plyground_engine::clock::Budget;
use plyground_engine::othello::training::{Searcher, Weights, BOOK_SHAPE, DISC};
use plyground_engine::othello::Board;
use plyground_engine::packing::Encoder;
use plyground_engine::pausable::finish;
use plyground_engine::weights_file::with_checksum;
use rayon::prelude::*;
use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

const TABLE_BITS: u32 = 18;
/// A search for a position's next best move gets this many times fewer nodes than its first.
const RUNNER_UP_THRIFT: u64 = 3;
/// Walks for each side between two updates of the tree. Their searches run side by side.
const WALKS: usize = 4;

/// The options of `train othello book`.
#[derive(clap::Args)]
pub struct Settings {
    /// Where finished searches are kept
    #[arg(long, default_value = "training/othello")]
    checkpoints: PathBuf,
    /// The packed weights to search with
    #[arg(long, default_value = "bots/engine/src/othello/weights.txt")]
    weights: PathBuf,
    /// Where the packed book goes
    #[arg(long, default_value = "bots/engine/src/othello/book.txt")]
    out: PathBuf,
    /// How many searches to run
    #[arg(long, default_value_t = 20_000)]
    searches: usize,
    /// The nodes of a position's first search
    #[arg(long, default_value_t = 1_200_000)]
    nodes: u64,
}

/// For each finished search, its best square and its score in 64ths of a disc.
type Answers = HashMap<Question, (u8, i32)>;

/// Grows the tree from the start, searching only what the checkpoint lacks, and writes the book.
pub fn run(settings: &Settings) -> Result<()> {
    let packed = fs::read_to_string(&settings.weights)
        .with_context(|| format!("cannot read {}", settings.weights.display()))?;
    let weights = finish(Weights::unpack(&packed));
    let identity = Identity::of_code("othello", &[include_str!("book.rs")]);
    // Searches with other weights, limits or code must not be mixed in.
    let job = format!(
        "book-{}",
        digest(&format!("{identity} {} {packed}", settings.nodes))
    );
    let path = checkpoint::folder(&settings.checkpoints, &job, &identity)?.join(job + ".searches");
    let mut answers = load(&path)?;

    let (mut tree, bar) = (Tree::default(), progress::bar("book", settings.searches));
    while (bar.position() as usize) < settings.searches {
        let questions = next_questions(&mut tree);
        let open = questions.par_iter().filter(|q| !answers.contains_key(q));
        let search = |&question: &Question| {
            let nodes = match question.moves == as_black(question.board).legal_squares() {
                true => settings.nodes,
                false => settings.nodes / RUNNER_UP_THRIFT,
            };
            let (mut searcher, budget) = (Searcher::new(TABLE_BITS), Budget::of_nodes(nodes));
            let found = searcher.search(&weights, question.board, question.moves, budget);
            (question, (found.best, found.score))
        };
        let fresh: Vec<_> = open.map(search).collect();
        if !fresh.is_empty() {
            answers.extend(fresh);
            store(&path, &answers)?;
        }
        for question in &questions {
            let (square, score) = answers[question];
            tree.learn(*question, square, score as f32 / DISC as f32);
        }
        bar.inc(questions.len().max(1) as u64);
    }
    bar.finish_and_clear();

    let mut encoder = Encoder::default();
    let book = finish(tree.book().transcode(&mut encoder));
    let text = encoder.finish();
    let deepest = book.0.keys().map(|board| 61 - board.empties()).max();
    say!(
        "{} positions, to move {}, in {} characters",
        book.0.len(),
        deepest.unwrap_or(0),
        text.chars().count()
    );
    checkpoint::save(&settings.out, with_checksum(&text, BOOK_SHAPE))
}

fn next_questions(tree: &mut Tree) -> Vec<Question> {
    let mut questions = Vec::new();
    for first in [Turn::Book, Turn::Opponent].repeat(WALKS) {
        let question = tree.next_question(first);
        questions.extend(question.filter(|question| !questions.contains(question)));
    }
    questions
}

fn store(path: &Path, answers: &Answers) -> Result<()> {
    let lines = answers
        .iter()
        .map(|(Question { board, moves }, (square, score))| {
            format!("{} {} {moves} {square} {score}\n", board.own, board.other)
        });
    checkpoint::save(path, lines.collect::<String>())
}

fn load(path: &Path) -> Result<Answers> {
    let parse = |line: &str| {
        let fields: Vec<&str> = line.split(' ').collect();
        ensure!(fields.len() == 5, "expected five numbers, found {line:?}");
        let board = Board {
            own: fields[0].parse()?,
            other: fields[1].parse()?,
        };
        let moves = fields[2].parse()?;
        Ok((
            Question { board, moves },
            (fields[3].parse()?, fields[4].parse()?),
        ))
    };
    let text = checkpoint::text(path, || Ok(String::new()))?;
    let answers: Result<Answers> = text.lines().map(parse).collect();
    answers.with_context(|| format!("{} is damaged", path.display()))
}
