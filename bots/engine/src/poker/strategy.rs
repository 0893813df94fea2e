//! Turns a strategy's name into moves.

use super::abstraction::{discards, row, table_size};
use super::blueprint::{Blueprint, CERTAIN};
use super::cards::Cards;
use super::characters::Character;
use super::rules::{Move, Phase, Round, Variant};
use crate::support::random::Rng;

/// A way to play that sees only the public state and its own five cards.
pub struct Strategy(Source);

enum Source {
    Trained(Blueprint),
    Character(Character),
}

impl From<Blueprint> for Strategy {
    fn from(blueprint: Blueprint) -> Self {
        Self(Source::Trained(blueprint))
    }
}

impl Strategy {
    /// Any of the bot's strategies but `random`, which does not look at its cards.
    pub fn named(name: &str, variant: Variant) -> Option<Self> {
        Some(Self(Source::Character(match name {
            "best" => return Some(Blueprint::committed(variant).into()),
            "classic" => Character::Classic,
            "rock" => Character::Rock,
            "bluffer" => Character::Bluffer,
            "always-call" => Character::AlwaysCall,
            "always-raise" => Character::AlwaysRaise,
            _ => return None,
        })))
    }

    /// Out of [`CERTAIN`], the chance of each plan at the draw, or else of each legal action.
    /// The hand must not be over.
    pub fn chances(&self, round: &Round, hand: Cards) -> Vec<u8> {
        match &self.0 {
            Source::Trained(blueprint) => blueprint.chances(round, row(round, hand)).to_vec(),
            Source::Character(character) => {
                character.chances(round, hand)[..table_size(round).1].to_vec()
            }
        }
    }

    /// A move picked by those chances.
    pub fn choose(&self, round: &Round, hand: Cards, rng: &mut Rng) -> Move {
        let ticket = rng.below(CERTAIN as usize) as u8;
        let mut passed = 0;
        let option = self.chances(round, hand).iter().position(|chance| {
            passed += chance;
            ticket < passed
        });
        let option = option.unwrap_or(0);
        match round.phase() {
            Phase::Draw => Move::Discard(discards(hand, option)),
            _ => Move::Wager(round.actions()[option]),
        }
    }
}
