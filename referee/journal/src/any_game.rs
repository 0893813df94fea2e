//! A finished game of either kind: one line of a journal.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;

use crate::settings::Settings;
use crate::{Forfeit, GameRecord, OutsideRecord, Turn};
use plyground_games::{Chips, Seat};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Record {
    /// Played under this program's rules.
    BuiltIn(GameRecord),
    Outside(OutsideRecord),
}

/// The same expression for both kinds.
macro_rules! either {
    ($record:expr, $game:ident => $value:expr) => {
        match $record {
            Record::BuiltIn($game) => $value,
            Record::Outside($game) => $value,
        }
    };
}

impl Record {
    /// Reads a line. Check `is_coherent` before any other use.
    pub fn parse(settings: &Settings, line: &[u8]) -> serde_json::Result<Record> {
        if settings.external.is_none() {
            return serde_json::from_slice(line).map(Record::BuiltIn);
        }
        let mut game: OutsideRecord = serde_json::from_slice(line)?;
        // The first release stored scores and a winner, and no ranks.
        if game.ranks.is_empty() && game.score.as_ref().is_some_and(|it| it.len() == 2) {
            game.ranks = ranks_of_two(game.winner);
        }
        Ok(Record::Outside(game))
    }

    /// Whether its seats exist, and the parts of its result agree.
    pub fn is_coherent(&self, settings: &Settings) -> bool {
        let at_fault = self.faults().iter().map(|forfeit| forfeit.seat);
        let seats = self.turns().iter().map(|turn| turn.seat);
        let mut seats = seats.chain(at_fault).chain(self.winner());
        let whole = match self {
            Record::Outside(game) => game.is_coherent(),
            Record::BuiltIn(game) => {
                let lost = |it: &Forfeit| game.winner.is_some_and(|winner| winner != it.seat);
                game.faults.iter().all(lost) && game.chips.is_some() == settings.hands.is_some()
            }
        };
        whole && seats.all(|seat| seat < self.players().len())
    }

    pub fn number(&self) -> u64 {
        either!(self, game => game.game)
    }

    /// The player in each seat.
    pub fn players(&self) -> &[usize] {
        either!(self, game => &game.players)
    }

    /// The seat that was first alone.
    pub fn winner(&self) -> Option<Seat> {
        either!(self, game => game.winner)
    }

    pub fn scores(&self) -> Option<&[i64]> {
        either!(self, game => game.score.as_ref().map(|scores| &scores[..]))
    }

    pub fn faults(&self) -> &[Forfeit] {
        either!(self, game => &game.faults)
    }

    /// Why the game is not scored.
    pub fn void(&self) -> Option<&str> {
        either!(self, game => game.void.as_deref())
    }

    pub fn turns(&self) -> &[Turn] {
        either!(self, game => &game.turns)
    }

    pub fn peak_kb(&self, seat: Seat) -> Option<u64> {
        either!(self, game => *game.peak_kb.get(seat)?)
    }

    pub fn bot_seed(&self, seat: Seat) -> u32 {
        either!(self, game => game.bot_seed(seat))
    }

    pub fn chips(&self) -> Option<Chips> {
        match self {
            Record::BuiltIn(game) => game.chips,
            Record::Outside(_) => None,
        }
    }

    /// How many seats finished ahead of each, unless the game is void.
    pub fn ranks(&self) -> Option<Vec<usize>> {
        match self {
            _ if self.void().is_some() => None,
            Record::BuiltIn(game) => Some(ranks_of_two(game.winner)),
            Record::Outside(game) => Some(game.ranks.clone()),
        }
    }

    /// Whether another player finished ahead of all the seats of `player`. Alone, only a fault loses.
    pub fn lost_by(&self, player: usize) -> bool {
        let (players, ranks) = (self.players(), self.ranks().unwrap_or_default());
        let own = players.iter().zip(ranks).filter(|(&it, _)| it == player);
        let best = own.map(|(_, rank)| rank).min();
        best.is_some_and(|rank| rank > 0 || (players.len() == 1 && !self.faults().is_empty()))
    }

    /// A seat's label and role: "best (black)".
    pub fn seat_name(&self, settings: &Settings, seat: Seat) -> String {
        either!(self, game => game.seat_name(settings, seat))
    }

    /// How the game ended, in a line.
    pub fn verdict(&self, settings: &Settings) -> String {
        either!(self, game => game.verdict(settings))
    }

    /// The last that a bot at fault wrote to stderr.
    pub fn last_words(&self) -> Option<&str> {
        self.faults().first()?.last_words(self.turns())
    }

    /// Equal for the same players in the same seats, with the same moves, cards and result.
    /// Times, logs and messages do not count.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.players(), self.ranks(), self.scores()).hash(&mut hasher);
        let at_fault = self.faults().iter().map(|forfeit| forfeit.seat);
        at_fault.for_each(|seat| seat.hash(&mut hasher));
        match self {
            Record::Outside(game) => game.data.hash(&mut hasher),
            Record::BuiltIn(game) => {
                game.chips.map(|_| game.seed).hash(&mut hasher);
                game.moves().for_each(|name| name.hash(&mut hasher));
            }
        }
        hasher.finish()
    }
}

fn ranks_of_two(winner: Option<Seat>) -> Vec<usize> {
    vec![
        usize::from(winner == Some(1)),
        usize::from(winner == Some(0)),
    ]
}
