//! Plays a schedule, and passes each game to the journal and the totals.

use std::sync::Mutex;

use super::jobs::{lock, run_jobs, VoidStreak};
use super::Arena;
use crate::report::progress::Progress;
use crate::results::Results;
use plyground_journal::lines::LineWriter;
use plyground_journal::schedule::{Schedule, Shard};
use plyground_journal::Record;

/// Where finished games go.
pub struct Ledger {
    pub results: Results,
    pub journal: Option<LineWriter>,
    /// The game of a run that has only one.
    pub only_game: Option<Record>,
}

struct Shared<'a, I> {
    numbers: I,
    ledger: &'a mut Ledger,
    progress: Progress,
    voids: VoidStreak,
}

impl Arena {
    /// Plays the shard's games that the ledger lacks, until they end or the run is cancelled.
    pub fn run(&self, shard: Shard, jobs: usize, ledger: &mut Ledger) -> anyhow::Result<()> {
        let schedule = Schedule::new(&self.plan);
        let shared = Mutex::new(Shared {
            numbers: schedule.numbers(shard),
            progress: Progress::start(schedule.game_count(shard), &ledger.results),
            ledger,
            voids: VoidStreak::default(),
        });
        let next_fixture = || {
            let number = lock(&shared).next_number()?;
            schedule.fixture(number).filter(|_| !self.is_cancelled())
        };
        run_jobs(jobs, &self.cancel, |_| {
            while let Some(fixture) = next_fixture() {
                if let Some(record) = self.play(&fixture)? {
                    lock(&shared).enter(record)?;
                }
            }
            Ok(())
        })
    }
}

impl<I: Iterator<Item = u64>> Shared<'_, I> {
    fn next_number(&mut self) -> Option<u64> {
        let results = &self.ledger.results;
        if results.all_closed() {
            return None;
        }
        self.numbers.find(|&number| results.wants(number))
    }

    fn enter(&mut self, record: Record) -> anyhow::Result<()> {
        if let Some(journal) = &mut self.ledger.journal {
            // After a failed write the file may end in half a line, so nothing may follow it.
            let appended = journal.append(&record);
            appended.inspect_err(|_| self.ledger.journal = None)?;
        }
        let referee_works = self.voids.note(&record);
        if self.ledger.results.plan.games == Some(1) {
            self.ledger.only_game = Some(record.clone());
        }
        self.ledger.results.add(record, &mut |_, _| {});
        self.progress.update(&self.ledger.results);
        referee_works
    }
}
