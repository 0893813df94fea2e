//! What both players know of a hand: whose turn it is, what is legal, and the stakes.

use super::cards::Cards;
use std::fmt;

const SMALL_BET: i32 = 2;
const BIG_BET: i32 = 4;
/// Bets and raises in one round of betting. The blind counts as the first.
const MOST_BETS: i32 = 4;

/// The two games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    /// Fixed-limit betting before and after the draw.
    Poker,
    /// The draw alone, for one chip.
    Showdown,
}

/// A player's part in one hand. As a number, it indexes pairs of values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Posts 1, acts first before the draw, and last from then on.
    Button,
    /// Posts 2.
    Blind,
}

impl Role {
    /// The opponent's role.
    pub fn other(self) -> Self {
        [Self::Blind, Self::Button][self as usize]
    }

    /// As in the protocol.
    pub fn name(self) -> &'static str {
        ["BUTTON", "BLIND"][self as usize]
    }
}

/// How far a hand has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The first round of betting.
    BeforeDraw,
    /// The blind draws, then the button.
    Draw,
    /// The second round of betting.
    AfterDraw,
    /// Over: the last actor gave up.
    Folded,
    /// Over: the better hand wins.
    Showdown,
}

/// A move as the opponent sees it. It prints as in the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Gives up the pot.
    Fold,
    /// Adds nothing to equal stakes.
    Check,
    /// Matches the opponent's stake.
    Call,
    /// Opens the betting after the draw.
    Bet,
    /// Goes one bet above the opponent's stake.
    Raise,
    /// Replaces this many cards.
    Draw(u8),
}

use Action::*;

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Fold => "FOLD",
            Check => "CHECK",
            Call => "CALL",
            Bet => "BET",
            Raise => "RAISE",
            Draw(count) => return write!(f, "DRAW{count}"),
        })
    }
}

/// A move as its player makes it. It prints as a reply in the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Any action but a draw.
    Wager(Action),
    /// Replaces these cards.
    Discard(Cards),
}

impl Move {
    /// Reads a reply, legal or not, without its message.
    pub fn parse(text: &str) -> Option<Self> {
        Some(match text {
            "FOLD" => Self::Wager(Fold),
            "CHECK" => Self::Wager(Check),
            "CALL" => Self::Wager(Call),
            "BET" => Self::Wager(Bet),
            "RAISE" => Self::Wager(Raise),
            "STAND" => Self::Discard(Cards::NONE),
            _ => {
                let cards = Cards::parse(text.strip_prefix("DISCARD ")?);
                Self::Discard(cards.filter(|&cards| cards != Cards::NONE)?)
            }
        })
    }

    /// What the opponent sees of the move.
    pub fn action(self) -> Action {
        match self {
            Self::Wager(action) => action,
            Self::Discard(cards) => Draw(cards.count() as u8),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Wager(action) => action.fmt(f),
            Self::Discard(Cards::NONE) => f.write_str("STAND"),
            Self::Discard(cards) => write!(f, "DISCARD {cards}"),
        }
    }
}

/// The public state of one hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Round {
    variant: Variant,
    phase: Phase,
    actor: Role,
    stakes: [i32; 2],
    /// The highest stake that this round of betting allows.
    cap: i32,
    /// Whether someone has acted in this phase.
    opened: bool,
    /// A leading 1, then an octal digit for each action: its place among the legal ones.
    history: u64,
}

impl Round {
    /// A hand that has just been dealt.
    pub fn start(variant: Variant) -> Self {
        let (phase, actor, stakes) = match variant {
            Variant::Poker => (Phase::BeforeDraw, Role::Button, [1, SMALL_BET]),
            Variant::Showdown => (Phase::Draw, Role::Blind, [1, 1]),
        };
        Self {
            variant,
            phase,
            actor,
            stakes,
            cap: MOST_BETS * SMALL_BET,
            opened: false,
            history: 1,
        }
    }

    /// How far the hand has come.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Whose turn it is; after a fold, who folded.
    pub fn actor(&self) -> Role {
        self.actor
    }

    /// The chips that a player has put in.
    pub fn stake(&self, role: Role) -> i32 {
        self.stakes[role as usize]
    }

    /// The chips that both have put in.
    pub fn pot(&self) -> i32 {
        self.stakes[0] + self.stakes[1]
    }

    /// What the actor must add to stay in.
    pub fn owed(&self) -> i32 {
        self.stake(self.actor.other()) - self.stake(self.actor)
    }

    /// A number that only this sequence of actions has.
    pub(super) fn history(&self) -> u64 {
        self.history
    }

    /// The legal actions, the meekest first; none when the hand is over.
    pub fn actions(&self) -> &'static [Action] {
        match self.phase {
            Phase::Folded | Phase::Showdown => &[],
            Phase::Draw => &[Draw(0), Draw(1), Draw(2), Draw(3), Draw(4), Draw(5)],
            _ if self.stake(self.actor.other()) == self.cap => &[Fold, Call],
            _ if self.owed() > 0 => &[Fold, Call, Raise],
            Phase::BeforeDraw => &[Check, Raise],
            Phase::AfterDraw => &[Check, Bet],
        }
    }

    /// The state after an action, or `None` if it is not legal.
    pub fn play(&self, action: Action) -> Option<Self> {
        let place = self.actions().iter().position(|&legal| legal == action)?;
        let mut next = Self {
            actor: self.actor.other(),
            opened: true,
            history: 8 * self.history + place as u64,
            ..*self
        };
        let matched = self.stake(next.actor);
        match action {
            Fold => (next.phase, next.actor) = (Phase::Folded, self.actor),
            Bet | Raise => next.stakes[self.actor as usize] = matched + self.bet_size(),
            Check | Call | Draw(_) => {
                next.stakes = [matched; 2];
                if self.opened {
                    next.begin_next_phase();
                }
            }
        }
        Some(next)
    }

    /// What a bet or a raise adds to the opponent's stake.
    pub fn bet_size(&self) -> i32 {
        match self.phase {
            Phase::BeforeDraw => SMALL_BET,
            _ => BIG_BET,
        }
    }

    fn begin_next_phase(&mut self) {
        self.phase = match (self.phase, self.variant) {
            (Phase::BeforeDraw, _) => Phase::Draw,
            (Phase::Draw, Variant::Poker) => Phase::AfterDraw,
            _ => Phase::Showdown,
        };
        self.actor = Role::Blind;
        self.cap = self.stakes[0] + MOST_BETS * BIG_BET;
        self.opened = false;
    }
}
