//! Players with simple habits, to practise and measure against.

use super::abstraction::{prospect, Prospect, CHASE, PLANS};
use super::blueprint::CERTAIN;
use super::cards::Cards;
use super::rules::{Action, Phase, Round};
use super::strength::{Category, Strength};

/// The lowest pair that `rock` plays: jacks.
const ROCK_PAIR: usize = 9;
/// How often `bluffer` bets or raises with nothing.
const BLUFF: u8 = 50;
/// How often `bluffer` stands with nothing, to feign a straight or better.
const STAND_AS_BLUFF: u8 = 25;

/// A player's habits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Character {
    Classic,
    Rock,
    Bluffer,
    AlwaysCall,
    AlwaysRaise,
}

/// How far a player will go. It checks if it can rather than fold, and calls at the cap.
#[derive(Clone, Copy)]
enum Appetite {
    Fold,
    Call,
    Raise,
}

impl Appetite {
    fn graded(calls: bool, raises: bool) -> Self {
        match (calls, raises) {
            (_, true) => Self::Raise,
            (true, _) => Self::Call,
            _ => Self::Fold,
        }
    }

    fn place_among(self, actions: &[Action]) -> usize {
        match self {
            Self::Fold => 0,
            Self::Call => (actions[0] == Action::Fold) as usize,
            Self::Raise => actions.len() - 1,
        }
    }
}

impl Character {
    /// The chance of each plan or legal action.
    pub fn chances(self, round: &Round, hand: Cards) -> [u8; PLANS] {
        let strength = Strength::of(hand);
        let (usual, bluff, bluffing) = if round.phase() == Phase::Draw {
            (self.plan(hand, strength.category()), 0, STAND_AS_BLUFF)
        } else {
            let usual = self.appetite(round.phase(), strength);
            let [usual, bluff] = [usual, Appetite::Raise].map(|it| it.place_among(round.actions()));
            (usual, bluff, BLUFF)
        };
        let mut chances = [0; PLANS];
        chances[usual] = CERTAIN;
        if self == Self::Bluffer && strength.category() == Category::HighCard {
            chances[usual] -= bluffing;
            chances[bluff] += bluffing;
        }
        chances
    }

    fn plan(self, hand: Cards, category: Category) -> usize {
        let draws_well = || prospect(hand, category).0 >= Prospect::OpenStraight;
        match category {
            Category::HighCard if self == Self::Bluffer && draws_well() => CHASE,
            Category::HighCard => 5,
            Category::Pair => 3,
            Category::Trips => 2,
            Category::TwoPairs | Category::Quads => 1,
            _ => 0,
        }
    }

    fn appetite(self, phase: Phase, strength: Strength) -> Appetite {
        let category = strength.category();
        let [pair, two_pairs, trips] =
            [Category::Pair, Category::TwoPairs, Category::Trips].map(|least| category >= least);
        let high_pair = pair && strength.rank(0) >= ROCK_PAIR;
        match self {
            Self::Classic => Appetite::graded(pair, two_pairs),
            Self::Rock => Appetite::graded(two_pairs || high_pair, trips),
            Self::Bluffer => Appetite::graded(phase == Phase::BeforeDraw, pair),
            Self::AlwaysCall => Appetite::Call,
            Self::AlwaysRaise => Appetite::Raise,
        }
    }
}
