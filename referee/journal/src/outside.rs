//! A game that an external referee judged, at a table of any size.

use serde::{Deserialize, Serialize};

use crate::settings::Settings;
use crate::{Forfeit, GameRecord, Turn};
use plyground_games::seed::Seed;
use plyground_games::Seat;
use plyground_text::printable;

/// Its arrays go by seat. With two seats, its line also reads as a `GameRecord`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OutsideRecord {
    pub game: u64,
    /// Places in `Settings::players`.
    pub players: Vec<usize>,
    pub seed: Seed,
    /// The seat that was first alone.
    #[serde(deserialize_with = "Option::deserialize")]
    pub winner: Option<Seat>,
    /// How many seats finished ahead of each. A void game has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ranks: Vec<usize>,
    /// The `stdio` protocol gives none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<Vec<i64>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Forfeit>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub void: Option<String>,
    #[serde(default)]
    pub peak_kb: Vec<Option<u64>>,
    /// The seed that the referee was given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub referee_seed: Option<u32>,
    /// The lines that it printed after the scores.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub data: Vec<String>,
    /// The end of the referee's own stderr.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// The path of the game's log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub log: Option<String>,
    /// The referee's program and arguments, as started.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub command: Vec<String>,
    /// Only the `stdio` protocol shows them.
    #[serde(default)]
    pub turns: Vec<Turn>,
}

impl OutsideRecord {
    /// A game that has yet to be played.
    pub fn new(game: u64, players: Vec<usize>, seed: Seed) -> OutsideRecord {
        OutsideRecord {
            game,
            peak_kb: vec![None; players.len()],
            players,
            seed,
            winner: None,
            ranks: Vec::new(),
            score: None,
            faults: Vec::new(),
            void: None,
            referee_seed: None,
            data: Vec::new(),
            stderr: String::new(),
            log: None,
            command: Vec::new(),
            turns: Vec::new(),
        }
    }

    /// The seed that the bot in `seat` was given.
    pub fn bot_seed(&self, seat: Seat) -> u32 {
        let index = self.players.len() * self.players[seat] + seat;
        self.seed.for_player(index as u64)
    }

    /// Sets the result from a key for each seat. The least key is first.
    pub fn rank_by<K: Ord>(&mut self, keys: &[K]) {
        let ahead = |key: &K| keys.iter().filter(|other| *other < key).count();
        self.ranks = keys.iter().map(ahead).collect();
        self.winner = sole_leader(&self.ranks);
    }

    /// Whether it has a result, and only one.
    pub(super) fn is_coherent(&self) -> bool {
        let seats = self.players.len();
        let scored = match &self.score {
            Some(scores) => scores.len() == seats,
            None => seats > 1,
        };
        let ranked = self.ranks.len() == seats && self.winner == sole_leader(&self.ranks);
        self.void.is_some() || (scored && ranked)
    }

    /// The seed that the referee says it used, if that is not the one that it was given.
    pub fn foreign_seed(&self) -> Option<&str> {
        let given = self.referee_seed?;
        let mut words = self.data.iter().flat_map(|line| line.split_whitespace());
        let reported = words.find_map(|word| word.strip_prefix("seed="))?;
        (reported.parse() != Ok(given)).then_some(reported)
    }

    /// A seat's label and role: "new (player 2)".
    pub fn seat_name(&self, settings: &Settings, seat: Seat) -> String {
        let label = printable(&settings.players[self.players[seat]].label);
        match self.players.len() {
            1 => label,
            _ => format!("{label} (player {})", seat + 1),
        }
    }

    /// How the game ended, in a line.
    pub fn verdict(&self, settings: &Settings) -> String {
        if let Some(why) = &self.void {
            return format!("not scored: {}", printable(why));
        }
        if !self.faults.is_empty() {
            let blame =
                |it: &Forfeit| it.verdict(&self.seat_name(settings, it.seat), &self.turns, 0);
            return self.faults.iter().map(blame).collect::<Vec<_>>().join("; ");
        }
        let mut order: Vec<Seat> = (0..self.players.len()).collect();
        order.sort_by_key(|&seat| self.ranks[seat]);
        let scores = self.score.as_ref().map(|scores| {
            let texts = order.iter().map(|&seat| scores[seat].to_string());
            texts.collect::<Vec<_>>().join(" to ")
        });
        let leaders = order.iter().filter(|&&seat| self.ranks[seat] == 0);
        let leaders: Vec<_> = leaders.map(|&it| self.seat_name(settings, it)).collect();
        let result = match leaders.as_slice() {
            [alone] if order.len() == 1 => {
                return format!("{alone} scores {}", scores.unwrap_or_default());
            }
            [winner] => format!("{winner} wins"),
            all if all.len() == order.len() => "a draw".into(),
            some => format!("{} share first place", some.join(" and ")),
        };
        result + &scores.map(|text| format!(", {text}")).unwrap_or_default()
    }

    /// The same game as the type that the public reader gives, if it has two seats.
    pub(super) fn into_two_seats(self) -> Option<GameRecord> {
        let players = self.players.try_into().ok()?;
        Some(GameRecord {
            winner: self.winner,
            score: self.score.and_then(|scores| scores.try_into().ok()),
            faults: self.faults,
            void: self.void,
            peak_kb: self.peak_kb.try_into().unwrap_or_default(),
            turns: self.turns,
            ..GameRecord::new(self.game, players, self.seed)
        })
    }
}

fn sole_leader(ranks: &[usize]) -> Option<Seat> {
    let mut leaders = (0..ranks.len()).filter(|&seat| ranks[seat] == 0);
    leaders.next().filter(|_| leaders.next().is_none())
}
