//! A run's settings, with those that only an external referee's contest has.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::settings::Settings;

pub const MOST_SEATS: usize = 8;

/// All that decides the games of a run and their results. It heads the journal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    #[serde(flatten)]
    pub settings: Settings,
    #[serde(default, skip_serializing_if = "Contest::is_usual")]
    pub contest: Contest,
}

/// The shape of an external referee's game. The built-in games have the default one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    pub seats: usize,
    pub mode: Mode,
    pub lower_is_better: bool,
    /// Whether a solo contest's scores are compared by ratio too.
    pub by_ratio: bool,
}

/// The protocol of an external referee.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// It is given the bots' commands, starts them, and prints the scores
    #[default]
    Args,
    /// It talks to the bots through this program, as under cg-brutaltester's -o
    Stdio,
    /// The same, and it is sent ###Seed first
    StdioSeeded,
}

impl Default for Contest {
    fn default() -> Contest {
        Contest {
            seats: 2,
            mode: Mode::Args,
            lower_is_better: false,
            by_ratio: false,
        }
    }
}

impl Contest {
    pub fn is_usual(&self) -> bool {
        *self == Contest::default()
    }

    /// Whether a game can have its number of seats.
    pub fn has_seats(&self) -> bool {
        (1..=MOST_SEATS).contains(&self.seats)
    }

    /// The games of a round in which each player has every seat, or of a solo pair.
    pub fn round_games(&self) -> u64 {
        self.seats.max(2) as u64
    }

    pub fn is_solo(&self) -> bool {
        self.seats == 1
    }

    /// A key that sorts results best first. A fault is behind any score.
    pub fn order(&self, score: i64, faulted: bool) -> (bool, i128) {
        let lower_wins = self.lower_is_better && !faulted;
        (faulted, i128::from(score) * if lower_wins { 1 } else { -1 })
    }
}

impl Deref for Plan {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}

impl DerefMut for Plan {
    fn deref_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }
}

impl Plan {
    /// Whether the bots run under this program's clocks and memory limit.
    pub fn runs_bots(&self) -> bool {
        self.external.is_none() || self.contest.mode != Mode::Args
    }

    /// Whether this run goes on after `other` would end.
    pub fn outlasts(&self, other: &Plan) -> bool {
        self.games.unwrap_or(u64::MAX) > other.games.unwrap_or(u64::MAX)
    }

    /// Each difference that makes `other` another run, as in `seed: 1 against 2`.
    /// Its length is none, and neither is a digest that only one of the two has.
    pub fn differences(&self, other: &Plan) -> Vec<String> {
        let mut found = Vec::new();
        compare("", &self.comparable(), &other.comparable(), &mut found);
        for (i, (ours, theirs)) in self.players.iter().zip(&other.players).enumerate() {
            let digests = ours.source.as_ref().zip(theirs.source.as_ref());
            if let Some((old, new)) = digests.filter(|(old, new)| !same_version(old, new)) {
                let (place, label) = (i + 1, &ours.label);
                found.push(format!(
                    "player {place} source: {label} has changed, {old} against {new}"
                ));
            }
        }
        found
    }

    fn comparable(&self) -> Value {
        let mut plan = self.clone();
        plan.games = None;
        plan.players.iter_mut().for_each(|it| it.source = None);
        let mut json = serde_json::to_value(plan).unwrap_or_default();
        json["contest"] = serde_json::to_value(self.contest).unwrap_or_default();
        json
    }
}

/// The first release knew a script by its own digest, without the `+` and that of its modules.
fn same_version(one: &str, other: &str) -> bool {
    let extends = |long: &str, short| long.split_once('+').is_some_and(|(own, _)| own == short);
    one == other || extends(one, other) || extends(other, one)
}

fn compare(name: &str, ours: &Value, theirs: &Value, found: &mut Vec<String>) {
    match (ours, theirs) {
        (Value::Object(our_keys), Value::Object(their_keys)) => {
            let only_theirs = their_keys.keys().filter(|key| !our_keys.contains_key(*key));
            for key in our_keys.keys().chain(only_theirs) {
                let name = format!("{name} {}", key.replace('_', "-"));
                compare(name.trim(), &ours[key], &theirs[key], found);
            }
        }
        (Value::Array(ours), Value::Array(theirs)) if ours.len() == theirs.len() => {
            for (i, (ours, theirs)) in ours.iter().zip(theirs).enumerate() {
                let name = format!("{} {}", name.trim_end_matches('s'), i + 1);
                compare(&name, ours, theirs, found);
            }
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            found.push(format!("{name}: {} against {}", ours.len(), theirs.len()));
        }
        _ if ours != theirs => found.push(format!("{name}: {ours} against {theirs}")),
        _ => {}
    }
}
