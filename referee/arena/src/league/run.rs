//! Plays a league's games on several threads, beside any other runs on the same folder.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::folder::Writer;
use super::pairing::Pairing;
use super::standings::Standings;
use crate::run::jobs::{lock, run_jobs};
use crate::run::watch::Watch;
use crate::run::Arena;
use plyground_journal::schedule::{round_seatings, Fixture};
use plyground_journal::Record;
use plyground_players::Player;
use plyground_text::bad_input;

const TOO_FEW: &str = "a league needs two versions that are not retired or benched";
const CURES: &str = "`referee league add` adds one, and `referee league retire --undo` recalls one";
/// How often a run that has nobody to pair looks again.
const PATIENCE: Duration = Duration::from_millis(200);

struct Shared<'a> {
    writer: &'a mut Writer,
    pairing: Pairing,
    /// The versions that have been started so far.
    players: BTreeMap<usize, Player>,
    arena: Arc<Arena>,
    /// The rest of the latest round.
    waiting: VecDeque<Fixture>,
    games: Option<u64>,
    begun: u64,
    ended: u64,
    scored: u64,
    watch: Watch,
}

enum Work {
    Play(Arc<Arena>, Fixture),
    Wait,
    Stop,
}

/// Plays so many `games` under the rules of `arena`, or until the run is cancelled.
/// Gives the number that were scored.
pub fn run(
    writer: &mut Writer,
    arena: &Arena,
    games: Option<u64>,
    jobs: usize,
) -> anyhow::Result<u64> {
    let shared = Mutex::new(Shared {
        writer,
        pairing: Pairing::default(),
        players: BTreeMap::new(),
        arena: Arc::new(arena.clone()),
        waiting: VecDeque::new(),
        games,
        begun: 0,
        ended: 0,
        scored: 0,
        watch: Watch::start(games, 0),
    });
    let ran = run_jobs(jobs, &arena.cancel, |_| loop {
        let work = lock(&shared).next_work()?;
        match work {
            Work::Stop => return Ok(()),
            Work::Wait => std::thread::sleep(PATIENCE),
            Work::Play(arena, fixture) => {
                if let Some(record) = arena.play(&fixture)? {
                    lock(&shared).enter(&record)?;
                }
            }
        }
    });
    let mut shared = lock(&shared);
    let warnings: Vec<_> = shared.players.values().flat_map(Player::warnings).collect();
    for warning in warnings {
        shared.watch.meter.warn_once(&warning, || warning.clone());
    }
    ran.and(shared.writer.sync()).map(|()| shared.scored)
}

impl Shared<'_> {
    fn next_work(&mut self) -> anyhow::Result<Work> {
        if self.arena.is_cancelled() || self.games == Some(self.begun) {
            return Ok(Work::Stop);
        }
        if self.waiting.is_empty() {
            self.begin_round()?;
        }
        if let Some(fixture) = self.waiting.pop_front() {
            self.begun += 1;
            return Ok(Work::Play(Arc::clone(&self.arena), fixture));
        }
        if self.games.is_some() {
            if self.begun > 0 {
                let warning = || format!("{TOO_FEW}, so this run ends early");
                self.watch.meter.warn_once("ending", warning);
                return Ok(Work::Stop);
            }
            return Err(bad_input!("{TOO_FEW}; {CURES}"));
        }
        let warning = || format!("{TOO_FEW}, so this run waits for `referee league add`");
        self.watch.meter.warn_once("waiting", warning);
        Ok(Work::Wait)
    }

    fn begin_round(&mut self) -> anyhow::Result<()> {
        let Some((number, table)) = self.writer.begin_round(&mut self.pairing)? else {
            return Ok(());
        };
        table.iter().try_for_each(|&version| self.thaw(version))?;
        let (plan, round) = (&self.arena.plan, number - 1);
        let numbers = round * plan.contest.round_games() + 1..;
        let games = round_seatings(plan.contest.seats, &table).into_iter();
        self.waiting
            .extend(games.zip(numbers).map(|(players, number)| Fixture {
                number,
                round,
                seed: plan.seed.derive("round", round),
                players,
            }));
        Ok(())
    }

    /// Only a version that has to play is opened, so to retire a broken one is a cure.
    fn thaw(&mut self, version: usize) -> anyhow::Result<()> {
        if self.players.contains_key(&version) {
            return Ok(());
        }
        let league = &self.writer.league;
        let name = league.state.name(version);
        let player = league.thaw(version).map_err(|error| {
            bad_input!("{name} cannot play: {error:#}; `referee league retire` leaves it out")
        })?;
        self.players.insert(version, player);
        let count = league.state.versions.len();
        self.arena = Arc::new(self.arena.with_some_players(count, &self.players));
        Ok(())
    }

    fn enter(&mut self, record: &Record) -> anyhow::Result<()> {
        self.writer.enter(record)?;
        self.ended += 1;
        self.scored += u64::from(record.void.is_none());
        let state = &self.writer.league.state;
        if let Some(forfeit) = record.faults.first() {
            let name = state.name(record.players[forfeit.seat]);
            let verdict = || record.verdict(&state.header.plan);
            let warning = || format!("in game {}, {}", record.number, verdict());
            self.watch
                .meter
                .warn_once(&format!("forfeit of {name}"), warning);
        }
        let leaders = || super::text::leaders(&Standings::of(state));
        self.watch.meter.update(self.ended, leaders);
        self.watch.note(&state.header.plan, record)
    }
}
