//! A game under another referee, which follows one of cg-brutaltester's contracts.

mod args;
mod claims;
pub(super) mod contest;
mod running;
mod stdio;
mod traffic;

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use plyground_journal::{Mode, Plan, Record};
use plyground_players::{Player, Seated};
use plyground_process::Launch;
use plyground_text::digest;

/// In a referee's command, these stand for the game's seed and for its log file.
const SEED_PLACEHOLDER: &str = "{seed}";
pub const LOG_PLACEHOLDER: &str = "{log}";

#[derive(Clone)]
pub struct ExternalReferee {
    pub program: Player,
    /// For a whole game.
    pub limit: Duration,
    /// The folder for the games' logs.
    pub logs: Option<PathBuf>,
}

/// Some referees read the seed into a 32-bit integer.
fn seed_of(record: &Record) -> u32 {
    record.seed.derive("external", 0).for_player(0)
}

impl ExternalReferee {
    /// Has the game judged, and fills in `record`. `None` means cancelled.
    pub fn play(
        &self,
        plan: &Plan,
        seats: &[Seated],
        mut record: Record,
        cancel: &AtomicBool,
    ) -> anyhow::Result<Option<Record>> {
        let seed = seed_of(&record);
        let is_given = plan.contest.mode != Mode::Stdio || self.mentions(SEED_PLACEHOLDER);
        record.referee_seed = is_given.then_some(seed);
        record.log = self.log_file(plan, &record);
        let fill =
            |word: String| word.replace(LOG_PLACEHOLDER, record.log.as_deref().unwrap_or_default());
        record.command = self
            .program
            .start(seed)
            .words
            .into_iter()
            .map(fill)
            .collect();
        match plan.contest.mode {
            Mode::Args => args::play(self, &plan.contest, seats, record, cancel),
            mode => stdio::play(self, mode, seats, record, cancel),
        }
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.program.spec.contains(placeholder)
    }

    /// How to start it for a game whose `command` is whole.
    fn launch(&self, record: &Record) -> Launch {
        let start = self.program.start(record.referee_seed.unwrap_or_default());
        Launch {
            folder: start.folder,
            env: start.env,
            ..Launch::of(&record.command)
        }
    }

    /// Its name tells runs apart, so that several can share a folder.
    fn log_file(&self, plan: &Plan, record: &Record) -> Option<String> {
        let run = serde_json::json!([plan.seed, plan.external, plan.players, plan.contest]);
        let run = digest(run.to_string().as_bytes());
        let name = format!("{}-game-{}.log", &run[..8], record.number);
        Some(self.logs.as_ref()?.join(name).display().to_string())
    }
}
