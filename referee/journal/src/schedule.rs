//! Which players, seats and seed each game number stands for.
//!
//! A round is the games that one table plays on one seed: a pair, with two seats. Each
//! pairing has a table, and the tables take the rounds in turn. A solo contest has one
//! table, at which every player plays alone. Nothing depends on the order in which games finish.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Format;
use crate::Plan;
use plyground_games::seed::Seed;

/// A share of the rounds: `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 1, count: 1 };
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Shard, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Shard { index, count }),
            _ => Err("a shard is I/N, with I from 1 to N".into()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Shard, String> {
        text.parse()
    }
}

/// A game to be played.
#[derive(Clone, Debug)]
pub struct Fixture {
    /// From 1.
    pub number: u64,
    /// From 0. It picks the opening.
    pub round: u64,
    pub seed: Seed,
    /// The player in each seat.
    pub players: Vec<usize>,
}

/// Where a game stands in the schedule.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub table: usize,
    pub round: u64,
    /// Among its table's games, from 0.
    pub place: u64,
}

/// The players of each game of one round, by seat.
///
/// With one seat, each of `lineup` plays alone. Otherwise the table turns, so that each has
/// every seat once. Of two players, copies of the second fill the table; more are repeated.
pub fn round_seatings(seats: usize, lineup: &[usize]) -> Vec<Vec<usize>> {
    if seats == 1 {
        return lineup.iter().map(|&player| vec![player]).collect();
    }
    let seated = |seat: usize| match lineup {
        [first, second] => *if seat == 0 { first } else { second },
        _ => lineup[seat % lineup.len()],
    };
    let turned = |by: usize| {
        (0..seats)
            .map(|it| seated((it + seats - by) % seats))
            .collect()
    };
    (0..seats).map(turned).collect()
}

#[derive(Clone)]
pub struct Schedule {
    pub pairings: Vec<[usize; 2]>,
    players: usize,
    seats: usize,
    seed: Seed,
    /// The games of each pairing.
    games_each: Option<u64>,
}

impl Schedule {
    pub fn new(plan: &Plan) -> Schedule {
        let players = plan.players.len();
        let hosts = if plan.format == Format::Gauntlet {
            1
        } else {
            players
        };
        let pairings = (0..hosts)
            .flat_map(|a| (a + 1..players).map(move |b| [a, b]))
            .collect();
        Schedule {
            pairings,
            players,
            seats: plan.contest.seats,
            seed: plan.seed,
            games_each: plan.games,
        }
    }

    pub fn tables(&self) -> usize {
        if self.seats == 1 {
            1
        } else {
            self.pairings.len()
        }
    }

    /// The pairings that a table's games are for.
    pub fn pairings_at(&self, table: usize) -> std::ops::Range<usize> {
        if self.seats == 1 {
            0..self.pairings.len()
        } else {
            table..table + 1
        }
    }

    pub fn games_in_a_round(&self) -> u64 {
        (if self.seats == 1 {
            self.players
        } else {
            self.seats
        }) as u64
    }

    /// The games at each table, unless it plays until a decision.
    pub fn games_at_a_table(&self) -> Option<u64> {
        let games = self.games_each?;
        // A pairing has two games on each seed of a solo contest.
        let shared = self.seats == 1 && self.players > 2;
        Some(match shared {
            true => games.div_ceil(2).saturating_mul(self.players as u64),
            false => games,
        })
    }

    /// Where the game with this number stands. An unfinished last round leaves gaps.
    pub fn slot(&self, number: u64) -> Option<Slot> {
        let (index, length) = (number.checked_sub(1)?, self.games_in_a_round());
        let tables = self.tables() as u64;
        let round = (index / length).checked_div(tables)?;
        let slot = Slot {
            table: (index / length % tables) as usize,
            round,
            place: round * length + index % length,
        };
        let games = self.games_at_a_table();
        games.is_none_or(|games| slot.place < games).then_some(slot)
    }

    /// The game with this number, if there is one.
    pub fn fixture(&self, number: u64) -> Option<Fixture> {
        let slot = self.slot(number)?;
        let (seed, lineup) = self.seed_and_lineup(slot);
        let turn = (slot.place % self.games_in_a_round()) as usize;
        Some(Fixture {
            number,
            round: slot.round,
            seed,
            players: round_seatings(self.seats, &lineup).swap_remove(turn),
        })
    }

    /// The numbers of a shard's games, in order.
    pub fn numbers(&self, shard: Shard) -> impl Iterator<Item = u64> + Send + '_ {
        let length = self.games_in_a_round();
        let rounds = self
            .rounds_with(0)
            .unwrap_or(u64::MAX)
            .min(u64::MAX / length - 1);
        (shard.index - 1..rounds)
            .step_by(shard.count as usize)
            .flat_map(move |round| round * length + 1..=(round + 1) * length)
            .filter(|&number| self.slot(number).is_some())
    }

    /// How many games a shard has, unless it runs until a decision.
    pub fn game_count(&self, shard: Shard) -> Option<u64> {
        let share = |rounds: u64| rounds.saturating_sub(shard.index - 1).div_ceil(shard.count);
        (0..self.games_in_a_round()).try_fold(0, |sum: u64, turn| {
            Some(sum.saturating_add(share(self.rounds_with(turn)?)))
        })
    }

    /// The rounds, of all tables, that are long enough to have a game at this place.
    fn rounds_with(&self, turn: u64) -> Option<u64> {
        let games = self.games_at_a_table()?.saturating_sub(turn);
        let rounds = games.div_ceil(self.games_in_a_round());
        Some(rounds.saturating_mul(self.tables() as u64))
    }

    fn seed_and_lineup(&self, slot: Slot) -> (Seed, Vec<usize>) {
        let seed = self.seed.derive("round", slot.round);
        let pairing = self.pairings[slot.table];
        if self.seats == 1 {
            return (seed, (0..self.players).collect());
        }
        if self.seats == 2 || self.players == 2 {
            return (seed, pairing.into());
        }
        // Two tables may seat the same players, so each has a seed of its own.
        let seed = seed.derive("table", slot.table as u64);
        let mut dice = seed.derive("lineup", 0).dice();
        let mut guests: Vec<_> = (0..self.players)
            .filter(|it| !pairing.contains(it))
            .collect();
        dice.shuffle(&mut guests);
        let everyone = pairing.iter().chain(&guests).copied().cycle();
        let mut lineup: Vec<_> = everyone.take(self.seats).collect();
        dice.shuffle(&mut lineup);
        (seed, lineup)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn round_robin(players: usize, seats: usize, games: u64) -> Schedule {
        let pairings = (0..players).flat_map(|a| (a + 1..players).map(move |b| [a, b]));
        Schedule {
            pairings: pairings.collect(),
            players,
            seats,
            seed: Seed(1),
            games_each: Some(games),
        }
    }

    #[test]
    fn shards_split_the_games_and_keep_rounds_whole() {
        for seats in [2, 3, 8] {
            for (games, count) in [(1, 1), (1, 4), (7, 2), (8, 3), (9, 5), (25, 2)] {
                let schedule = round_robin(3, seats, games);
                let mut numbers = Vec::new();
                for shard in (1..=count).map(|index| Shard { index, count }) {
                    let own: Vec<u64> = schedule.numbers(shard).collect();
                    assert_eq!(schedule.game_count(shard), Some(own.len() as u64));
                    let opens = |n: &u64| n % seats as u64 == 1;
                    assert!(own.iter().all(|n| opens(n) || own.contains(&(n - 1))));
                    numbers.extend(own);
                }
                numbers.sort_unstable();
                assert!(numbers.windows(2).all(|two| two[0] < two[1]));
                assert_eq!(numbers.len() as u64, 3 * games);
            }
        }
    }

    #[test]
    fn a_round_has_one_seed_and_gives_every_seat_the_same_players() {
        for (players, seats) in [(2, 2), (2, 8), (3, 3), (3, 8), (6, 4)] {
            let schedule = round_robin(players, seats, 4 * seats as u64);
            let numbers = schedule.numbers(Shard::WHOLE);
            let games: Vec<_> = numbers.filter_map(|it| schedule.fixture(it)).collect();
            for round in games.chunks(seats) {
                let in_seat = |seat: usize| {
                    let mut seated: Vec<_> = round.iter().map(|it| it.players[seat]).collect();
                    seated.sort_unstable();
                    seated
                };
                assert!(round.iter().all(|game| game.seed == round[0].seed));
                assert!((1..seats).all(|seat| in_seat(seat) == in_seat(0)));
                let mut present = in_seat(0);
                present.dedup();
                assert_eq!(present.len(), players.min(seats));
            }
        }
    }
}
