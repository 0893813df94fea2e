//! Self-play games, and the labelled positions that they give.

use crate::data::Ply;
use crate::learning::pair_points;
use crate::nnue::labels::TdLambda;
use anyhow::{ensure, Result};
use plyground_engine::clock::Budget;
use plyground_engine::game::Move;
use plyground_engine::random::Rng;
use plyground_engine::scores::UNIT;
use plyground_engine::ultimate::training::{Board, Searcher, FREE};

/// A table that fits the processor's cache, and is quick to make for each game.
pub const TABLE_BITS: u32 = 13;
/// The cell `4 4`, with which strong bots open.
const CENTRE: usize = 40;
/// One game in this many is played as on the ladder. The others are loose: a network that has
/// seen few loose games gains from the site's start, and nothing from other openings.
const LADDER_GAMES: usize = 4;
/// Loose games open with up to this many exploring moves.
const LONGEST_OPENING: usize = 8;
/// After that, one move in this many explores: the search meets bad moves too.
const EXPLORATION: usize = 10;
/// The best of up to this many random moves varies a game without throwing it away.
const EXPLORED_MOVES: usize = 3;
/// A ladder game varies up to this ply, in one move of `VARIATION`.
const VARIED_PLIES: i32 = 24;
const VARIATION: usize = 3;
/// The most that a varied move may lose against the best.
const VARIED_LOSS: i32 = UNIT / 4;
/// Some strong bots send the opponent back to an empty board until about this ply.
const LONGEST_HABIT: usize = 24;

/// The move that sends the opponent back, if the mover was sent to an empty board.
pub fn habitual_move(board: Board) -> Option<Move> {
    let target = board.summary.target();
    (target != FREE && board.moves().len() == 9).then_some(10 * target as Move)
}

/// How a game leaves the search's own line.
enum Style {
    /// Poor moves anywhere, and on each of the first plies.
    Loose { opening_plies: i32 },
    /// Strong moves only, but for each seat's habit, which lasts until the given ply.
    Ladder { habit_plies: [i32; 2] },
}

impl Style {
    fn draw(rng: &mut Rng) -> Self {
        if rng.below(LADDER_GAMES) > 0 {
            let opening_plies = 1 + rng.below(LONGEST_OPENING) as i32;
            return Self::Loose { opening_plies };
        }
        let habit_plies = [(); 2].map(|()| (rng.below(2) * rng.below(LONGEST_HABIT + 1)) as i32);
        Self::Ladder { habit_plies }
    }

    /// The move to play instead of the search's, which scored `best`.
    fn detour(
        &self,
        searcher: &mut Searcher,
        board: Board,
        (best, budget): (i32, Budget),
        rng: &mut Rng,
    ) -> Option<usize> {
        let (moves, plies) = (board.moves(), board.summary.plies());
        match *self {
            Self::Loose { opening_plies } => (plies < opening_plies || rng.below(EXPLORATION) == 0)
                .then(|| {
                    let count = 1 + rng.below(EXPLORED_MOVES);
                    let few: Vec<Move> = (0..count).map(|_| rng.pick(&moves)).collect();
                    searcher.search(board, &few, Budget::of_depth(1)).best
                }),
            Self::Ladder { .. } if plies == 0 => Some(CENTRE),
            Self::Ladder { habit_plies } => {
                let has_habit = plies < habit_plies[board.summary.seat()];
                if let Some(back) = habitual_move(board).filter(|_| has_habit) {
                    return Some(back as usize);
                }
                if plies >= VARIED_PLIES || rng.below(VARIATION) > 0 {
                    return None;
                }
                let some: Vec<Move> = moves
                    .iter()
                    .copied()
                    .filter(|_| rng.below(2) == 0)
                    .collect();
                let brief = Budget {
                    nodes: budget.nodes / 4,
                    ..budget
                };
                let other = (!some.is_empty()).then(|| searcher.search(board, &some, brief))?;
                (other.score >= best - VARIED_LOSS).then_some(other.best)
            }
        }
    }
}

/// Plays one game, and returns its record.
pub fn play(searcher: &mut Searcher, budget: Budget, seed: u64) -> Vec<u8> {
    searcher.forget(TABLE_BITS);
    let mut rng = Rng::new(seed);
    let style = Style::draw(&mut rng);
    let (mut board, mut record) = (Board::EMPTY, Vec::new());
    while !board.is_over() && !board.summary.can_make_line() {
        let found = searcher.search(board, &board.moves(), budget);
        let detour = style.detour(searcher, board, (found.score, budget), &mut rng);
        let cell = detour.unwrap_or(found.best);
        let (explored, score) = (cell != found.best, found.score);
        Ply {
            cell,
            explored,
            score,
        }
        .write(&mut record);
        board = board.after(cell);
    }
    record
}

/// The first searcher's half-points in two games that open in the centre, and then at random.
pub fn play_pair(searchers: &mut [Searcher; 2], nodes: u64, seed: u64) -> usize {
    let mut rng = Rng::new(seed);
    let random_move = |board: Board, _| board.after(rng.pick(&board.moves()).into());
    let opening = (0..4).fold(Board::EMPTY.after(CENTRE), random_move);
    pair_points(|players| {
        searchers.iter_mut().for_each(|it| it.forget(TABLE_BITS));
        let mut board = opening;
        while !board.is_over() {
            let searcher = &mut searchers[players[board.summary.seat()]];
            board = board.after(
                searcher
                    .search(board, &board.moves(), Budget::of_nodes(nodes))
                    .best,
            );
        }
        board.summary.result() * (1 - 2 * board.summary.seat() as i32)
    })
}

/// A game's positions, each with the mover's share of the points.
pub fn label(record: &[u8], td_lambda: f32) -> Result<Vec<(Board, f32)>> {
    let (mut board, mut plies) = (Board::EMPTY, Vec::new());
    for ply in Ply::read(record) {
        let is_legal = board.moves().contains(&(ply.cell as Move));
        ensure!(is_legal, "a stored game is damaged");
        plies.push((board, ply));
        board = board.after(ply.cell);
    }
    let mut labels = TdLambda::new(td_lambda);
    let labelled = |(board, ply): (Board, Ply)| (board, labels.label(board.summary.seat(), ply));
    // The search never evaluates the empty board, which would be in every game.
    Ok(plies.into_iter().skip(1).rev().map(labelled).collect())
}
