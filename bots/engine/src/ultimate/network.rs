//! The evaluation as the search uses it: each part of a position is one look-up.

use super::board::Board;
use super::model::{Model, Part, STATES, WIDTH};
use crate::deps::Lazy;
use crate::neurons::{Row, Weigher, PER_SCORE};
use crate::scores::{LONGEST_GAME, WIN};

/// Both views' rows, the first player's first.
type Views = Row<{ 2 * WIDTH }>;

/// The model that the bot plays with. Made by `train ultimate weights`.
pub fn committed_model() -> &'static Model {
    static MODEL: Lazy<Model> = Lazy::new(|| Model::unpack(include_str!("weights.txt")));
    &MODEL
}

/// A position in a search.
pub struct Node {
    /// The sum of the small boards' rows and the large board's.
    hidden: Views,
    pub board: Board,
}

/// A model, and the sum of its rows for each state of a part that has been met.
/// A game meets few of the states, so this is quicker and denser than summing them all.
pub struct Network<'a> {
    model: &'a Model,
    /// Where each state's sum is; 0 if it has none yet.
    places: Vec<u32>,
    sums: Vec<Views>,
}

impl<'a> Network<'a> {
    pub fn new(model: &'a Model) -> Self {
        // Growing would copy the sums in the middle of a turn. Untouched room costs nothing.
        let mut sums = Vec::with_capacity(STATES);
        sums.push(Views::ZERO);
        Self {
            model,
            places: vec![0; STATES],
            sums,
        }
    }

    #[inline(always)]
    fn place(&mut self, part: Part, board: &Board) -> usize {
        // SAFETY: every state is below `STATES`.
        match unsafe { *self.places.get_unchecked(part.state(board)) } {
            0 => self.make_sum(part, *board),
            place => place as usize,
        }
    }

    #[cold]
    fn make_sum(&mut self, part: Part, board: Board) -> usize {
        let (mut both, place) = (Views::ZERO, self.sums.len());
        for view in 0..2 {
            let mut sum = Row::ZERO;
            part.rows(&board, view, &mut |row| sum.add(&self.model.0[row], 1));
            both.0[view * WIDTH..][..WIDTH].copy_from_slice(&sum.0);
        }
        self.sums.push(both);
        self.places[part.state(&board)] = place as u32;
        place
    }

    #[inline(always)]
    fn sum(&self, place: usize) -> &Views {
        // SAFETY: `places` holds only places of sums.
        unsafe { self.sums.get_unchecked(place) }
    }

    pub fn node(&mut self, board: Board) -> Node {
        let mut hidden = Views::ZERO;
        for part in (0..9).map(Part::Small).chain([Part::Large]) {
            let place = self.place(part, &board);
            hidden.add(&self.sum(place).0, 1);
        }
        Node { hidden, board }
    }

    /// The node for a board that is one move on from the parent's, in the board `small`.
    #[inline(always)]
    pub fn child(&mut self, parent: &Node, board: &Board, small: usize) -> Node {
        let mut hidden = parent.hidden;
        self.replace(&mut hidden, Part::Small(small), &parent.board, board);
        if board.open != parent.board.open {
            self.replace(&mut hidden, Part::Large, &parent.board, board);
        }
        Node {
            hidden,
            board: *board,
        }
    }

    #[inline(always)]
    fn replace(&mut self, hidden: &mut Views, part: Part, before: &Board, after: &Board) {
        let (before, after) = (self.place(part, before), self.place(part, after));
        hidden.add(&self.sum(before).0, -1);
        hidden.add(&self.sum(after).0, 1);
    }

    /// The score for the side to move in a [`Self::child`] that is not over. It proves nothing.
    #[inline(always)]
    pub fn estimate(
        &mut self,
        cpu: impl Weigher,
        parent: &Node,
        board: &Board,
        small: usize,
    ) -> i32 {
        let target = self.place(Part::Target, board);
        let outlook = self.place(Part::Outlook, board);
        let head = self.place(Part::Head, board);
        let mut hidden = self.child(parent, board, small).hidden;
        hidden.add(&self.sum(target).0, 1);
        hidden.add(&self.sum(outlook).0, 1);
        let score = cpu.weigh(&hidden, self.sum(head)) / PER_SCORE;
        score.clamp(LONGEST_GAME - WIN, WIN - LONGEST_GAME)
    }
}

#[cfg(test)]
mod tests {
    use super::super::model::ROWS;
    use super::*;
    use crate::cpu::{avx2, Portable};
    use crate::neurons::ACTIVE;
    use crate::random::Rng;

    /// The estimate as the trainer computes it, from the lists of features.
    fn by_features(Model(rows): &Model, board: &Board) -> i32 {
        let mut total = 0;
        for view in 0..2 {
            let mut features = Vec::new();
            Model::features(board, view, &mut |row| features.push(rows[row]));
            for unit in 0..WIDTH {
                let sum: i32 = features[1..].iter().map(|row| row[unit] as i32).sum();
                total += sum.clamp(0, ACTIVE as i32).pow(2) * features[0][unit] as i32;
            }
        }
        total / PER_SCORE
    }

    #[test]
    fn estimates_agree_move_by_move_and_by_features() {
        let mut rng = Rng::new(2);
        let row = |_| [0; WIDTH].map(|_| rng.below(41) as i16 - 19);
        let model = Model((0..ROWS).map(row).collect());
        let unpacked = Model::unpack(&Model(model.0.clone()).pack());
        // One network for all games: a state that left out a feature would find a stale sum.
        let mut network = Network::new(&unpacked);
        for _ in 0..200 {
            let mut node = network.node(Board::EMPTY);
            loop {
                let played = rng.pick(&node.board.moves()) as usize;
                let (next, small) = (node.board.after(played), played / 9);
                if next.open == 0 {
                    break;
                }
                let expected = by_features(&model, &next);
                assert_eq!(network.estimate(Portable, &node, &next, small), expected);
                if let Some(cpu) = avx2() {
                    assert_eq!(network.estimate(cpu, &node, &next, small), expected);
                }
                node = network.child(&node, &next, small);
            }
        }
    }

    #[test]
    fn a_game_played_in_a_mirror_gives_the_mirrored_board() {
        let mut rng = Rng::new(3);
        for symmetry in 0..8 {
            let place = |square: usize| {
                super::super::small::image(1 << square, symmetry).trailing_zeros() as usize
            };
            let (mut board, mut mirrored) = (Board::EMPTY, Board::EMPTY);
            while board.open != 0 {
                let played = rng.pick(&board.moves()) as usize;
                board = board.after(played);
                mirrored = mirrored.with(place(played / 9), place(played % 9));
                assert!(board.image(symmetry) == mirrored);
            }
        }
    }
}
