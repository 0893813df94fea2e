//! The network's table, whose rows are made as they are met. A game meets few of them, so this
//! is quicker and denser than making them all.

use super::board::Summary;
use super::model::*;
use crate::nnue::gates::{Lanes, LANES};
use crate::nnue::views::interleave;
use crate::search::clock::Budget;
use crate::support::huge_pages::prefer_huge_pages;
use std::mem::MaybeUninit;

/// The rows of lanes that one turn of the board has, and that all have.
pub const PER_TURN: usize = 2 * WIDTH / LANES;
pub const GROUPS: usize = TURNS.len() * PER_TURN;
/// About the most rows that a game meets at the contest's limits: 64 MB.
const GAME_ROWS: usize = 1 << 17;

/// For each turn of the board, both views' rows in alternate runs, the first player's first.
#[derive(Clone, Copy)]
pub struct Views(pub [Lanes; GROUPS]);

impl Views {
    pub const ZERO: Self = Self([Lanes::ZERO; GROUPS]);

    /// Becomes a `sum` with its `old` part exchanged for a `new` one.
    #[inline(always)]
    pub fn exchange(&mut self, sum: &Self, old: &Self, new: &Self) {
        for group in 0..GROUPS {
            let mut lanes = sum.0[group];
            lanes.add(&old.0[group].0, -1);
            lanes.add(&new.0[group].0, 1);
            self.0[group] = lanes;
        }
    }
}

/// Where a row is kept. Only [`Rows`] makes one.
#[derive(Clone, Copy, PartialEq)]
pub struct Place(u32);

impl Place {
    /// Stands for a row that is not yet made, and holds zeros.
    pub const NONE: Self = Self(0);
}

pub struct Rows<'a> {
    model: &'a Model,
    /// By the row in the first player's view.
    places: Vec<u32>,
    views: Vec<Views>,
}

impl<'a> Rows<'a> {
    pub fn new(model: &'a Model) -> Self {
        // Growing would copy the rows in the middle of a turn. Untouched room costs nothing.
        let mut views = Vec::with_capacity(ROWS);
        prefer_huge_pages(&views);
        views.push(Views::ZERO);
        Self {
            model,
            places: vec![0; ROWS],
            views,
        }
    }

    /// Touches the memory that a game's rows will need, until the budget is late. On a virtual
    /// machine, the first touch of a huge page can stall a turn for longer than its margin.
    pub fn claim_memory(&mut self, budget: &Budget) {
        for rows in self.views.spare_capacity_mut()[..GAME_ROWS].chunks_mut(1024) {
            if budget.is_late() {
                break;
            }
            rows.fill(MaybeUninit::new(Views::ZERO));
        }
    }

    #[inline(always)]
    pub fn find(&self, row: usize) -> Place {
        Place(self.places[row])
    }

    #[inline(always)]
    pub fn find_or_make(&mut self, part: Part, board: &Summary) -> Place {
        match self.find(part.row(board, 0)) {
            Place::NONE => self.make((part, *board)),
            place => place,
        }
    }

    /// Makes `next` a `sum` with the large board's row exchanged for that after a move.
    #[inline(always)]
    pub fn exchange_large(
        &mut self,
        next: &mut Views,
        sum: &Views,
        before: &Summary,
        after: &Summary,
    ) {
        let old = self.find_or_make(Part::Large, before);
        let new = self.find_or_make(Part::Large, after);
        next.exchange(sum, self.at(old), self.at(new));
    }

    /// It takes copies, so that the originals can stay in registers.
    #[cold]
    fn make(&mut self, (part, board): (Part, Summary)) -> Place {
        let (mut both, place) = (Views::ZERO, self.views.len() as u32);
        for (groups, turn) in both.0.chunks_mut(PER_TURN).zip(TURNS) {
            for view in 0..2 {
                let row = recipe(part.image(turn).row(&board.image(turn), view));
                let row = row.map_or([0; WIDTH], |recipe| self.model.row(&recipe));
                interleave(&row, view, groups);
            }
        }
        self.views.push(both);
        self.places[part.row(&board, 0)] = place;
        Place(place)
    }

    #[inline(always)]
    pub fn at(&self, place: Place) -> &Views {
        &self.views[place.0 as usize]
    }
}
