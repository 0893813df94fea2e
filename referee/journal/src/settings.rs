//! All that decides the games of a run. It heads the journal.

use plyground_stats::Sprt;
use serde::{Deserialize, Serialize};

use plyground_games::seed::Seed;
use plyground_games::{GameKind, Setup, DEFAULT_HANDS};
use plyground_text::bad_input;

/// The settings of a run. Runs with equal settings may be resumed and merged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// A name in the table of games, or `None` under an external referee.
    pub game: Option<String>,
    /// The external referee's command.
    pub external: Option<String>,
    /// Who meets whom.
    pub format: Format,
    /// In the order of the command line.
    pub players: Vec<Entrant>,
    /// The games of each pairing. `None` plays until the SPRT decides.
    pub games: Option<u64>,
    /// The run's seed.
    pub seed: Seed,
    /// `none`, `varied`, or a description of an openings file's content.
    pub openings: String,
    /// The length of a card game.
    pub hands: Option<u32>,
    /// The test that ends a pairing.
    pub sprt: Option<Sprt>,
    /// The overrun that is forgiven.
    pub grace_ms: u32,
    /// The limit on each bot's memory; 0 is none.
    pub memory_mb: u32,
}

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// Two players.
    Match,
    /// Everyone meets everyone.
    RoundRobin,
    /// The first player meets all the others.
    Gauntlet,
}

/// A player of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// Its name in reports.
    pub label: String,
    /// As typed, without the label.
    pub command: String,
    /// A digest of its source, if it was given as a source file.
    pub source: Option<String>,
    /// The limit for its first turn; `None` under an external referee.
    pub first_move_ms: Option<u32>,
    /// The limit for its later turns.
    pub move_ms: Option<u32>,
}

impl Settings {
    /// The game's row in the table. A run under an external referee has none.
    pub fn kind(&self) -> anyhow::Result<&'static GameKind> {
        let external =
            || bad_input!("an external referee judged these games, and kept their moves");
        let name = self.game.as_deref().ok_or_else(external)?;
        plyground_games::find(name).map_err(|message| bad_input!("{message}"))
    }

    /// The setup of the game that has this seed.
    pub fn setup(&self, seed: Seed) -> Setup {
        Setup {
            seed,
            hands: self.hands.unwrap_or(DEFAULT_HANDS),
        }
    }
}
