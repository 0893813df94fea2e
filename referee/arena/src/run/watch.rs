//! What a run that keeps no report says while it plays.

use anyhow::Context;

use super::jobs::VoidStreak;
use crate::report::{foreign_seed_text, Meter};
use crate::results::ForeignSeed;
use plyground_journal::{Plan, Record};
use plyground_text::printable;

pub struct Watch {
    pub meter: Meter,
    voids: VoidStreak,
}

impl Watch {
    pub fn start(total: Option<u64>, done: u64) -> Watch {
        Watch {
            meter: Meter::start(total, done),
            voids: VoidStreak::default(),
        }
    }

    /// Warns of an external referee that fails or ignores its seed, and fails if it is broken.
    pub fn note(&mut self, plan: &Plan, record: &Record) -> anyhow::Result<()> {
        if let Some(found) = ForeignSeed::of(record) {
            self.meter
                .warn_once("seed", || foreign_seed_text(plan, &found));
        }
        let cause = || {
            let why = printable(record.void.as_deref().unwrap_or_default());
            format!("in game {}, {why}", record.number)
        };
        if record.void.is_some() {
            self.meter.warn_once("void", cause);
        }
        self.voids.note(record).with_context(cause)
    }
}
