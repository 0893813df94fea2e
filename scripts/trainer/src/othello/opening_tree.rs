//! The tree of searched openings: where to search next, and which moves to keep.
//!
//! The tree is grown twice over, once for the book as black and once as white. At the
//! book's turns it follows the best moves, and the others in proportion to their doubt. At
//! the opponent's it follows each reply as often as a good player would choose it. Values
//! are backed up with the same odds, so the book likes lines where it is easy to go wrong.

use super::as_black;
use plyground_engine::game::Position;
use plyground_engine::othello::training::{Book, BOOK_SCORES_PER_DISC};
use plyground_engine::othello::{Board, Othello};
use std::collections::HashMap;

/// A reply that looks this many discs worse is e times rarer.
const TEMPERATURE: f32 = 0.55;
/// Searches agree more often than their scores suggest: a first choice counts as this much better.
const FIRST_CHOICE_LEAD: f32 = 0.9;
/// How often the opponent knows all that the tree knows, and not just what a search shows.
/// Half of a search's errors are noise, which the next search does not repeat.
const PREPARED: f32 = 0.6;
/// The weight of doubt against value at the book's own turns, in discs.
const CURIOSITY: f32 = 0.7;
/// The best unsearched move is taken to be this much worse than the last one searched.
const NEXT_MOVE_GAP: f32 = 0.4;
/// The book chooses at random among moves within this many discs of its best.
const VARIETY: f32 = 0.3;
/// From here the bot's own search sees to the end.
const FEWEST_EMPTIES: u32 = 26;

/// A search to run: the best of `moves` on a canonical board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Question {
    pub board: Board,
    pub moves: u64,
}

/// One choice at a node.
#[derive(Clone, Copy)]
struct Edge {
    /// The canonical board after the move, or `None` for all the moves not yet searched.
    next: Option<Board>,
    /// What the search said, in discs for the mover.
    score: f32,
    /// How often it was followed, at the book's turn and at the opponent's.
    visits: [u32; 2],
}

struct Node {
    /// In the order found, so the first is what a search would play.
    edges: Vec<Edge>,
    unsearched: u64,
}

/// Whose turn it is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Turn {
    Book,
    Opponent,
}

impl Turn {
    fn next(self) -> Self {
        match self {
            Self::Book => Self::Opponent,
            Self::Opponent => Self::Book,
        }
    }
}

/// Searched positions, by canonical board.
#[derive(Default)]
pub struct Tree {
    nodes: HashMap<Board, Node>,
    /// Backed-up values for the mover. Emptied whenever the tree grows.
    values: HashMap<(Board, Turn), f32>,
}

fn start() -> Board {
    Othello::START.board().canonical()
}

/// How often a player who believes these scores takes each of a node's edges.
fn odds(mut scores: Vec<f32>) -> Vec<f32> {
    scores[0] += FIRST_CHOICE_LEAD;
    let best = greatest(scores.iter().copied());
    let weights = scores.iter().map(|s| ((s - best) / TEMPERATURE).exp());
    let total: f32 = weights.clone().sum();
    weights.map(|weight| weight / total).collect()
}

fn greatest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::MIN, f32::max)
}

fn index_of_greatest(merits: impl Iterator<Item = f32>) -> usize {
    let greatest = merits.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    greatest.map_or(0, |(index, _)| index)
}

impl Tree {
    /// Walks from the start to the search that is most wanted. `None` if the walk
    /// runs into a pass or into the endgame.
    pub fn next_question(&mut self, mut turn: Turn) -> Option<Question> {
        let mut board = start();
        while self.nodes.contains_key(&board) {
            let choice = self.choose(board, turn);
            let node = self.nodes.get_mut(&board)?;
            node.edges[choice].visits[turn as usize] += 1;
            let moves = node.unsearched;
            match node.edges[choice].next {
                Some(next) => (board, turn) = (next, turn.next()),
                None => return Some(Question { board, moves }),
            }
        }
        let moves = as_black(board).legal_squares();
        (moves != 0 && board.empties() >= FEWEST_EMPTIES).then_some(Question { board, moves })
    }

    /// Adds a search's answer: its best square, and the score in discs.
    pub fn learn(&mut self, Question { board, moves }: Question, square: u8, score: f32) {
        let after = |square: u8| as_black(board).play(square).board().canonical();
        let next = after(square);
        let distinct = (0..64).filter(|&other| (moves >> other) & 1 == 1 && after(other) != next);
        let unsearched = distinct.map(|other| 1u64 << other).sum();
        let mut edges = self
            .nodes
            .remove(&board)
            .map_or(Vec::new(), |node| node.edges);
        edges.retain(|edge| edge.next.is_some());
        let edge = |next, score| Edge {
            next,
            score,
            visits: [0; 2],
        };
        edges.push(edge(Some(next), score));
        if unsearched != 0 {
            edges.push(edge(None, score - NEXT_MOVE_GAP));
        }
        self.nodes.insert(board, Node { edges, unsearched });
        self.values.clear();
    }

    /// The best searched moves in every searched position.
    pub fn book(&mut self) -> Book {
        let mut book = Book::default();
        for board in self.nodes.keys().copied().collect::<Vec<_>>() {
            let (choices, value) = self.best_moves(board);
            let score = (value * BOOK_SCORES_PER_DISC).round() as i32;
            book.0.insert(board, (choices, score));
        }
        book
    }

    /// The boards after the moves that are about as good as any, and their mean value.
    fn best_moves(&mut self, board: Board) -> (Vec<Board>, f32) {
        let values = self.edge_values(board, Turn::Book);
        let edges = self.nodes[&board].edges.iter().zip(values);
        let searched = edges.filter_map(|(edge, value)| Some((edge.next?, value)));
        let best = greatest(searched.clone().map(|m| m.1));
        let (choices, values): (Vec<_>, Vec<_>) =
            searched.filter(|m| m.1 >= best - VARIETY).unzip();
        (choices, values.iter().sum::<f32>() / values.len() as f32)
    }

    fn choose(&mut self, board: Board, turn: Turn) -> usize {
        let values = self.edge_values(board, turn);
        let edges = self.nodes[&board].edges.iter();
        let visits = edges.map(|edge| 1.0 + edge.visits[turn as usize] as f32);
        match turn {
            Turn::Book => {
                let doubt = CURIOSITY * visits.clone().sum::<f32>().sqrt().sqrt();
                // All the moves that the book would play are followed alike.
                let enough = greatest(values.iter().copied()) - VARIETY;
                let merit = |(n, value): (f32, f32)| value.min(enough) + doubt / n.sqrt();
                index_of_greatest(visits.zip(values).map(merit))
            }
            Turn::Opponent => {
                let odds = self.reply_odds(board, &values);
                index_of_greatest(visits.zip(odds).map(|(n, chance)| chance / n))
            }
        }
    }

    fn reply_odds(&self, board: Board, values: &[f32]) -> Vec<f32> {
        let scores = self.nodes[&board].edges.iter().map(|e| e.score).collect();
        let both = odds(scores).into_iter().zip(odds(values.to_vec()));
        both.map(|(searching, prepared)| searching + PREPARED * (prepared - searching))
            .collect()
    }

    /// What each choice is worth to the mover, as far as the tree knows.
    fn edge_values(&mut self, board: Board, turn: Turn) -> Vec<f32> {
        let edges = self.nodes[&board].edges.clone();
        let value = |edge: Edge| {
            let deeper = edge.next.and_then(|next| self.value(next, turn.next()));
            deeper.map_or(edge.score, |theirs| -theirs)
        };
        edges.into_iter().map(value).collect()
    }

    fn value(&mut self, board: Board, turn: Turn) -> Option<f32> {
        if !self.nodes.contains_key(&board) {
            return None;
        }
        if let Some(&known) = self.values.get(&(board, turn)) {
            return Some(known);
        }
        let value = match turn {
            Turn::Book => self.best_moves(board).1,
            Turn::Opponent => {
                let values = self.edge_values(board, turn);
                let odds = self.reply_odds(board, &values);
                odds.iter().zip(values).map(|(chance, v)| chance * v).sum()
            }
        };
        self.values.insert((board, turn), value);
        Some(value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_book_drops_a_first_choice_that_deeper_search_refutes() {
        let mut tree = Tree::default();
        let mut refuted = None;
        for _ in 0..40 {
            let question = tree.next_question(Turn::Opponent).unwrap();
            if question.board.empties() == 58 {
                refuted.get_or_insert(question.board);
            }
            // Every position is even, but the first one after white's reply wins for black.
            let score = if Some(question.board) == refuted {
                30.0
            } else {
                0.0
            };
            tree.learn(question, question.moves.trailing_zeros() as u8, score);
            if score > 0.0 {
                let white = tree.nodes[&start()].edges[0].next.unwrap();
                assert_eq!(tree.book().0[&white], (vec![question.board], -120));
            }
        }
        let white = tree.nodes[&start()].edges[0].next.unwrap();
        assert!(!tree.book().0[&white].0.contains(&refuted.unwrap()));
    }
}
