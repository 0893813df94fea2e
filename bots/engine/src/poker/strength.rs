//! Which of two hands is the better.

use super::cards::Cards;

/// The kinds of hand, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Category {
    /// None of the others.
    HighCard,
    /// Two cards of a rank.
    Pair,
    /// Two cards of each of two ranks.
    TwoPairs,
    /// Three cards of a rank.
    Trips,
    /// Five ranks in a row. An ace is high or low.
    Straight,
    /// Five cards of a suit.
    Flush,
    /// Three cards of one rank and two of another.
    FullHouse,
    /// Four cards of a rank.
    Quads,
    /// A straight in one suit.
    StraightFlush,
}

use Category::*;

impl Category {
    /// Every category, weakest first.
    pub const ALL: [Self; 9] = [
        HighCard,
        Pair,
        TwoPairs,
        Trips,
        Straight,
        Flush,
        FullHouse,
        Quads,
        StraightFlush,
    ];
}

/// The worth of five cards: the greater wins, and equals split the pot.
///
/// In hexadecimal it reads as the category, then the five ranks in the order that breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Strength(pub(super) u32);

const RANK_BITS: u32 = 20;
const ACE_TO_FIVE: u32 = 0xc3210;
const FIVE_HIGH: u32 = 0x3210c;

impl Strength {
    /// Rates a five-card hand.
    pub fn of(hand: Cards) -> Self {
        let ranks = hand.by_importance().map(|card| card.rank());
        let digits = ranks.iter().fold(0, |sum, &rank| 16 * sum + rank as u32);
        let (category, digits) = match (hand.of_rank(ranks[0]), hand.of_rank(ranks[3])) {
            (4, _) => (Quads, digits),
            (3, 2) => (FullHouse, digits),
            (3, _) => (Trips, digits),
            (2, 2) => (TwoPairs, digits),
            (2, _) => (Pair, digits),
            _ if digits == ACE_TO_FIVE => (Straight, FIVE_HIGH),
            _ if ranks[0] - ranks[4] == 4 => (Straight, digits),
            _ => (HighCard, digits),
        };
        let offsuit = Self(((category as u32) << RANK_BITS) + digits);
        if (0..4).any(|suit| hand.of_suit(suit) == hand) {
            offsuit.suited()
        } else {
            offsuit
        }
    }

    /// The worth of the same five different ranks in one suit.
    pub(super) fn suited(self) -> Self {
        let category = match self.category() {
            Straight => StraightFlush,
            _ => Flush,
        };
        Self(((category as u32) << RANK_BITS) + self.0 % (1 << RANK_BITS))
    }

    /// The kind of hand.
    pub fn category(self) -> Category {
        Category::ALL[(self.0 >> RANK_BITS) as usize]
    }

    /// The rank of the card at `place`, from 0 to 4, in the order that breaks ties.
    pub(super) fn rank(self, place: usize) -> usize {
        (self.0 as usize >> (16 - 4 * place)) & 15
    }

    /// The hand as a dealer would call it: "two pairs, kings and fives".
    pub fn in_words(self) -> String {
        const RANKS: [&str; 13] = [
            "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack",
            "queen", "king", "ace",
        ];
        let top = RANKS[self.rank(0)];
        let plural = |place| match RANKS[self.rank(place)] {
            "six" => "sixes".to_string(),
            name => format!("{name}s"),
        };
        match self.category() {
            HighCard => format!("{top} high"),
            Pair => format!("a pair of {}", plural(0)),
            TwoPairs => format!("two pairs, {} and {}", plural(0), plural(2)),
            Trips => format!("three {}", plural(0)),
            Straight => format!("a straight, {top} high"),
            Flush => format!("a flush, {top} high"),
            FullHouse => format!("a full house, {} over {}", plural(0), plural(3)),
            Quads => format!("four {}", plural(0)),
            StraightFlush if top == "ace" => "a royal flush".into(),
            StraightFlush => format!("a straight flush, {top} high"),
        }
    }
}
