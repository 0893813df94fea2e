//! Plays a tuning run's steps on several threads, and takes them in order.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use anyhow::bail;

use super::tuning::{Design, Step, Tuning};
use crate::results::round::head_to_head;
use crate::results::Leg;
use crate::run::jobs::{lock, run_jobs};
use crate::run::watch::Watch;
use crate::run::Arena;
use plyground_journal::lines::LineWriter;
use plyground_journal::schedule::{round_seatings, Fixture};
use plyground_journal::Record;
use plyground_text::printable;

const SIDES: [&str; 2] = ["plus", "minus"];
/// Forfeits are counted over this many of the latest games.
const WINDOW: usize = 60;
/// The run stops when a quarter of them were forfeited, and at least this many.
const FEWEST_FORFEITS: usize = 4;
/// The lines from the end of a bot's stderr that go with a verdict.
const STDERR_LINES: usize = 6;
/// How often a job that waits for an earlier step looks for a signal.
const PATIENCE: Duration = Duration::from_millis(50);

struct Shared<'a> {
    tuning: &'a mut Tuning,
    file: Option<&'a mut LineWriter>,
    games_begun: u64,
    /// The games of steps not yet taken; `None` is a void one.
    played: BTreeMap<u64, Vec<Option<Leg>>>,
    forfeited: VecDeque<bool>,
    watch: Watch,
}

/// Plays the steps that `tuning` lacks, until they end or the run is cancelled.
/// The arena's one player is the bot.
pub fn run(
    arena: &Arena,
    jobs: usize,
    tuning: &mut Tuning,
    file: Option<&mut LineWriter>,
) -> anyhow::Result<()> {
    let design = tuning.design.clone();
    let shared = Mutex::new(Shared {
        watch: Watch::start(Some(design.games()), tuning.games_done()),
        games_begun: tuning.games_done(),
        tuning,
        file,
        played: BTreeMap::new(),
        forfeited: VecDeque::new(),
    });
    let step_taken = Condvar::new();
    let next_game = || {
        let mut shared = lock(&shared);
        while shared.games_begun < design.games() && !arena.is_cancelled() {
            let fixture = fixture(&design, shared.games_begun);
            if let Some(sides) = shared.tuning.probe(fixture.round + 1) {
                shared.games_begun += 1;
                return Some((fixture, sides));
            }
            let woken = step_taken.wait_timeout(shared, PATIENCE);
            shared = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        None
    };
    run_jobs(jobs, &arena.cancel, |_| {
        while let Some((fixture, sides)) = next_game() {
            let table = seat(arena, sides.each_ref().map(|it| design.named(it)));
            if let Some(record) = table.play(&fixture)? {
                lock(&shared).enter(&table, fixture.round + 1, &record, &sides)?;
                step_taken.notify_all();
            }
        }
        Ok(())
    })
}

/// The game that follows so many others.
pub(super) fn fixture(design: &Design, index: u64) -> Fixture {
    let contest = &design.plan.contest;
    let (round, leg) = (index / contest.round_games(), index % contest.round_games());
    Fixture {
        number: index + 1,
        round,
        seed: design.plan.seed.derive("round", round),
        players: round_seatings(contest.seats, &[0, 1]).swap_remove(leg as usize),
    }
}

/// The bot against itself, with each side's names and values.
pub(super) fn seat(arena: &Arena, sides: [Vec<(String, String)>; 2]) -> Arena {
    let side = |(values, label): (&Vec<_>, &str)| {
        let mut player = arena.players[0].with_values(values);
        player.label = label.into();
        player
    };
    arena.with_players(sides.iter().zip(SIDES).map(side).collect())
}

impl Shared<'_> {
    fn enter(
        &mut self,
        table: &Arena,
        step: u64,
        record: &Record,
        sides: &[Vec<f64>; 2],
    ) -> anyhow::Result<()> {
        self.watch.note(&table.plan, record)?;
        self.check_forfeits(table, record, sides)?;
        self.played
            .entry(step)
            .or_default()
            .push(Leg::of(&table.plan, record));
        while let Some(step) = self.next_whole_step() {
            if let Some(file) = &mut self.file {
                // After a failed write the file may end in half a line, so nothing may follow it.
                let appended = file.append(&step);
                appended.inspect_err(|_| self.file = None)?;
            }
            self.tuning.take(step);
        }
        let tuning = &self.tuning;
        let values = || tuning.design.listed(tuning.values());
        self.watch.meter.update(tuning.games_done(), values);
        Ok(())
    }

    fn next_whole_step(&mut self) -> Option<Step> {
        let contest = self.tuning.design.plan.contest;
        let (games, first) = (contest.round_games(), self.played.first_entry()?);
        if *first.key() != self.tuning.steps_done + 1 || (first.get().len() as u64) < games {
            return None;
        }
        let legs: Vec<Leg> = first.remove().into_iter().flatten().collect();
        let void = games - legs.len() as u64;
        // A part of a round would measure the seats, not the values.
        let share = head_to_head(&contest, &legs, [0, 1])
            .share()
            .filter(|_| void == 0);
        let margin = share.map_or(0.0, |share| games as f64 * (2.0 * share - 1.0));
        Some(Step {
            faults: legs.iter().filter(|leg| leg.faulted).count() as u64,
            void,
            ..self.tuning.next_step(margin)
        })
    }

    fn check_forfeits(
        &mut self,
        table: &Arena,
        record: &Record,
        sides: &[Vec<f64>; 2],
    ) -> anyhow::Result<()> {
        self.forfeited.push_front(!record.faults.is_empty());
        self.forfeited.truncate(WINDOW);
        let Some(forfeit) = record.faults.first() else {
            return Ok(());
        };
        let side = record.players[forfeit.seat];
        let cause = format!(
            "in game {}, {}\n  {} had {}{}",
            record.number,
            record.verdict(&table.plan),
            SIDES[side],
            self.tuning.design.listed(&sides[side]),
            last_words(record),
        );
        let games = self.forfeited.len();
        let forfeits = self.forfeited.iter().filter(|&&it| it).count();
        if forfeits >= FEWEST_FORFEITS && 4 * forfeits >= games {
            bail!(
                "{forfeits} of the last {games} games were forfeited, so the results say little \
                 of the values. Mend the bot, narrow the ranges or give it more time:\n{cause}"
            );
        }
        self.watch.meter.warn_once("forfeit", || cause);
        Ok(())
    }
}

fn last_words(record: &Record) -> String {
    let lines: Vec<_> = record.last_words().unwrap_or_default().lines().collect();
    let end = lines[lines.len().saturating_sub(STDERR_LINES)..].iter();
    end.map(|line| format!("\n  stderr: {}", printable(line)))
        .collect()
}
