//! The bot: its strategies, and what they keep between turns.

use super::board::Board;
use super::book::{Book, BOOK_SHAPE, PACKED_BOOK};
use super::classic::Classic;
use super::deepening::{Finding, Searcher};
use super::evaluation::DISC;
use super::model::SHAPE;
use super::protocol;
use super::rules::Othello;
use super::weights::{Weights, PACKED};
use crate::program::bot::{Bot, Report};
use crate::program::input::{Fallible, Input};
use crate::program::options::{Options, Profile};
use crate::rules::game::{Move, MoveList, Position};
use crate::search::clock::Budget;
use crate::search::pausable::{resume, Task};
use crate::support::checksum;
use crate::support::packing::Decoder;
use crate::support::random::Rng;

/// 16 MB, which a turn does not fill.
pub(super) const TABLE_BITS: u32 = 19;

pub struct Player {
    strategy: &'static str,
    rng: Rng,
    seat: usize,
    /// Made on first use: `random` and `greedy` start faster without it.
    pub(super) searcher: Option<Searcher>,
    /// Until they are unpacked, `best` plays as `classic`.
    weights: Option<Weights>,
    book: Book,
    unpacking: Option<Task<'static, (Weights, Book)>>,
}

async fn unpack(with_book: bool) -> (Weights, Book) {
    let mut book = Book::default();
    if with_book {
        book = book
            .transcode(&mut Decoder::new(checksum::intact(PACKED_BOOK, BOOK_SHAPE)))
            .await;
    }
    (
        Weights::unpack(checksum::weights(PACKED, SHAPE)).await,
        book,
    )
}

impl Player {
    pub(super) fn searcher(&mut self) -> &mut Searcher {
        self.searcher
            .get_or_insert_with(|| Searcher::new(TABLE_BITS))
    }

    /// Searches with the best evaluation at hand.
    pub(super) fn search(&mut self, board: Board, moves: u64, budget: Budget) -> Finding {
        let searcher = self
            .searcher
            .get_or_insert_with(|| Searcher::new(TABLE_BITS));
        match &self.weights {
            Some(weights) => searcher.search(weights, board, moves, budget),
            None => searcher.search(&Classic, board, moves, budget),
        }
    }

    fn greediest(&mut self, position: &Othello, offered: &[Move]) -> Move {
        let discs = |square: Move| position.play(square).board().other.count_ones();
        let most = offered.iter().map(|&square| discs(square)).max();
        let tied = offered.iter().copied().filter(|&m| Some(discs(m)) == most);
        self.rng.pick(&tied.collect::<MoveList>())
    }
}

/// Squares as a bitboard.
fn square_set(squares: &[Move]) -> u64 {
    squares.iter().fold(0, |set, square| set | (1 << square))
}

impl Bot for Player {
    type Position = Othello;
    const PROFILE: Profile = Profile {
        program: "othello-bot",
        strategies: super::STRATEGIES,
        first_move_ms: 2000,
        move_ms: 150,
    };

    fn new(options: &Options) -> Self {
        let trained = matches!(options.strategy, "best" | "nobook");
        Self {
            strategy: options.strategy,
            rng: options.rng.clone(),
            seat: 0,
            searcher: None,
            weights: None,
            book: Book::default(),
            unpacking: trained.then(|| Box::pin(unpack(options.strategy == "best")) as Task<_>),
        }
    }

    fn read_introduction(&mut self, input: &mut Input) -> Fallible<()> {
        self.seat = protocol::read_introduction(input)?;
        Ok(())
    }

    fn read_turn(&mut self, input: &mut Input) -> Fallible<(Othello, MoveList)> {
        protocol::read_turn(input, self.seat)
    }

    fn prepare(&mut self, budget: &Budget) {
        if !matches!(self.strategy, "random" | "greedy") {
            self.searcher();
        }
        if let Some((weights, book)) = self.unpacking.as_mut().and_then(|t| resume(t, budget)) {
            (self.weights, self.book, self.unpacking) = (Some(weights), book, None);
            // The other evaluation's scores would mislead this one.
            self.searcher().forget();
        }
    }

    fn think(&mut self, position: &Othello, offered: &[Move], mut budget: Budget) -> Report {
        match self.strategy {
            "random" => return Report::unsearched(self.rng.pick(offered)),
            "greedy" => return Report::unsearched(self.greediest(position, offered)),
            _ => {}
        }
        if let Some((moves, score)) = self.book.look_up(position.board(), offered) {
            let mut report = Report::unsearched(self.rng.pick(&moves));
            report.score = score;
            return report;
        }
        if offered.len() == 1 {
            // There is no choice, but the score is still reported.
            budget.nodes = budget.nodes.min(100_000);
        }
        let found = self.search(position.board(), square_set(offered), budget);
        Report {
            best: found.best,
            depth: found.depth,
            score: found.score as f32 / DISC as f32,
            nodes: found.nodes,
        }
    }
}
