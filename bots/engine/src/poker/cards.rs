//! Cards, and sets of them.

use std::fmt;

pub const RANK_LETTERS: &[u8; 13] = b"23456789TJQKA";
pub const SUIT_LETTERS: &[u8; 4] = b"cdhs";

/// One card, numbered `4 * rank + suit`. It prints as in the protocol: `As`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Card(u8);

impl Card {
    /// The card with this number, from 0 (`2c`) to 51 (`As`).
    pub fn new(number: usize) -> Self {
        assert!(number < 52);
        Self(number as u8)
    }

    /// From 0 (`2c`) to 51 (`As`).
    pub fn number(self) -> usize {
        self.0 as usize
    }

    /// From 0 for a two to 12 for an ace.
    pub fn rank(self) -> usize {
        self.number() / 4
    }

    /// Reads the protocol's form.
    pub fn parse(text: &str) -> Option<Self> {
        let [rank, suit] = *text.as_bytes() else {
            return None;
        };
        let rank = RANK_LETTERS.iter().position(|&letter| letter == rank)?;
        let suit = SUIT_LETTERS.iter().position(|&letter| letter == suit)?;
        Some(Self::new(4 * rank + suit))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (rank, suit) = (RANK_LETTERS[self.rank()], SUIT_LETTERS[self.number() % 4]);
        write!(f, "{}{}", rank as char, suit as char)
    }
}

/// A set of cards, one bit for each card's number. It prints from the highest card down,
/// so a hand that is shown does not tell which of its cards were drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cards(pub u64);

impl Cards {
    /// No cards.
    pub const NONE: Self = Self(0);
    /// All 52 cards.
    pub const DECK: Self = Self((1 << 52) - 1);

    /// How many cards the set holds.
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds `card`.
    pub fn holds(self, card: Card) -> bool {
        (self.0 >> card.0) & 1 == 1
    }

    /// The set with one card more.
    pub fn with(self, card: Card) -> Self {
        Self(self.0 | (1 << card.0))
    }

    /// The cards that are not among `others`.
    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// The cards of one suit, from 0 for clubs to 3 for spades.
    pub fn of_suit(self, suit: usize) -> Self {
        Self(self.0 & (0x1_1111_1111_1111 << suit))
    }

    /// The cards, highest first.
    pub fn iter(self) -> impl Iterator<Item = Card> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let number = left.checked_ilog2()?;
            left ^= 1 << number;
            Some(Card(number as u8))
        })
    }

    /// Reads cards in the protocol's form, separated by spaces. None may come twice.
    pub fn parse(text: &str) -> Option<Self> {
        text.split_whitespace().try_fold(Self::NONE, |cards, word| {
            let card = Card::parse(word).filter(|&card| !cards.holds(card))?;
            Some(cards.with(card))
        })
    }

    /// How many of the cards have this rank.
    pub(super) fn of_rank(self, rank: usize) -> u32 {
        ((self.0 >> (4 * rank)) & 15).count_ones()
    }

    /// The cards of a five-card hand, the larger groups of a rank first, then the higher ranks.
    pub(super) fn by_importance(self) -> [Card; 5] {
        let mut cards = [Card(0); 5];
        for (place, card) in cards.iter_mut().zip(self.iter()) {
            *place = card;
        }
        cards.sort_by_key(|card| 4 - self.of_rank(card.rank()));
        cards
    }

    /// The cards whose places are set in `places`; bit 0 is the highest card.
    pub fn at_places(self, places: usize) -> Self {
        let chosen = self.iter().enumerate();
        let chosen = chosen.filter(|(place, _)| (places >> place) & 1 == 1);
        chosen.map(|(_, card)| card).collect()
    }

    /// Calls `visit` with `base` joined to each choice of `count` cards from this set.
    pub fn for_each_choice(self, count: usize, base: Self, visit: &mut impl FnMut(Self)) {
        if count == 0 {
            return visit(base);
        }
        for card in self.iter() {
            let lower = Self(self.0 & ((1 << card.0) - 1));
            lower.for_each_choice(count - 1, base.with(card), visit);
        }
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::NONE, Self::with)
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<String> = self.iter().map(|card| card.to_string()).collect();
        f.pad(&names.join(" "))
    }
}
