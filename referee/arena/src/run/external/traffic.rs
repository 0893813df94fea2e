//! What passed between a referee and its bots, as a digest that is equal for a repeated game.
//!
//! The inputs show the game. Replies often end in a message with times or node counts, and a bot
//! may print far ahead of its turn, so they count only by the set of words that begin them.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use plyground_games::Seat;

pub(crate) struct Traffic {
    inputs: Vec<DefaultHasher>,
    first_words: BTreeSet<u64>,
}

impl Traffic {
    pub fn new(seats: usize) -> Traffic {
        Traffic {
            inputs: vec![DefaultHasher::new(); seats],
            first_words: BTreeSet::new(),
        }
    }

    pub fn add_input(&mut self, seat: Seat, input: &[u8]) {
        self.inputs[seat].write(input);
    }

    pub fn add_replies(&mut self, seat: Seat, replies: &str) {
        for line in replies.lines() {
            let mut hasher = DefaultHasher::new();
            (seat, line.split_whitespace().next()).hash(&mut hasher);
            self.first_words.insert(hasher.finish());
        }
    }

    pub fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let inputs: Vec<u64> = self.inputs.iter().map(Hasher::finish).collect();
        (inputs, &self.first_words).hash(&mut hasher);
        hasher.finish()
    }
}
