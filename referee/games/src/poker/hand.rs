//! One hand by seats, and who may see which cards.

use plyground_engine::poker::{Action, Cards, Deal, Move, Phase, Role, Table, Variant};

use crate::Seat;

pub(super) struct Hand {
    /// Counted from 1.
    pub number: u32,
    pub table: Table,
    pub actions: Vec<(Seat, Action)>,
}

impl Hand {
    pub fn new(number: u32, variant: Variant, deal: Deal) -> Hand {
        Hand {
            number,
            table: Table::new(variant, deal),
            actions: Vec::new(),
        }
    }

    /// Seat 0 has the button in odd hands.
    pub fn button(&self) -> Seat {
        Seat::from(self.number.is_multiple_of(2))
    }

    pub fn role(&self, seat: Seat) -> Role {
        if seat == self.button() {
            Role::Button
        } else {
            Role::Blind
        }
    }

    pub fn actor(&self) -> Seat {
        Seat::from(self.role(1) == self.table.round().actor())
    }

    pub fn play(&mut self, chosen: Move) -> Result<(), String> {
        let seat = self.actor();
        self.table.play(chosen)?;
        self.actions.push((seat, chosen.action()));
        Ok(())
    }

    /// The seat's net chips, once the hand is over.
    pub fn won(&self, seat: Seat) -> Option<i32> {
        self.table.payoff(self.role(seat))
    }

    pub fn was_shown(&self) -> bool {
        self.table.round().phase() == Phase::Showdown
    }

    /// The seat's cards, if `viewer` may see them. `None` sees everything.
    pub fn cards(&self, seat: Seat, viewer: Option<Seat>) -> Option<Cards> {
        let visible = self.was_shown() || viewer.is_none_or(|viewer| viewer == seat);
        visible.then(|| self.table.hand(self.role(seat)))
    }

    /// How many cards the seat drew, once it has.
    pub fn drew(&self, seat: Seat) -> Option<u8> {
        self.actions.iter().find_map(|&taken| match taken {
            (actor, Action::Draw(count)) if actor == seat => Some(count),
            _ => None,
        })
    }

    /// The actions as the protocol lists them.
    pub fn history(&self) -> String {
        let names: Vec<_> = self
            .actions
            .iter()
            .map(|(_, action)| action.to_string())
            .collect();
        if names.is_empty() {
            "-".into()
        } else {
            names.join(" ")
        }
    }
}
