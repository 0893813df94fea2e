//! One league of a contest, with the JVMs that are kept for its games.

use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::Context;

use crate::build::Built;
use crate::config::{top_level, Config};
use crate::jvm::{self, Jvm};
use crate::{Game, Outcome, Request, Source, Step, Stop};
use plyground_journal::{ContestRules, Forfeit, Plan, Record};
use plyground_text::bad_input;

/// The SDK's own runner takes no higher one.
const HIGHEST_LEVEL: u32 = 19;
/// Enough for a referee that shortens its limit after the opening.
const TRIAL_TURNS: usize = 8;
/// It is generous, since it has to cover the start of a JVM on a busy machine.
const TRIAL_TIME: Duration = Duration::from_secs(600);

/// A contest's referee, which has been seen to start a game.
pub struct Referee {
    pub source: Source,
    level: u32,
    pub seats: usize,
    /// For the first turn and for later ones, as a trial game showed them.
    limits_ms: (u32, u32),
    /// For the referee's own work in one game.
    pub time_limit: Duration,
    config: Config,
    command: Vec<String>,
    idle: Mutex<Vec<Jvm>>,
}

impl Referee {
    /// Builds the contest if need be. The defaults are its highest level, and its fewest seats.
    pub fn open(
        source: Source,
        level: Option<u32>,
        seats: Option<usize>,
    ) -> anyhow::Result<Referee> {
        let built = Built::of(&source)?;
        let at = |level| Referee::at_level(&source, &built, level, seats);
        if let Some(level) = level.or_else(|| top_level(&built.folder.join("config"))) {
            return at(level);
        }
        // Nothing lists the leagues. Most referees take any high level for their last.
        let highest = (2..=HIGHEST_LEVEL).rev().find_map(|level| at(level).ok());
        highest.map_or_else(|| at(1), Ok)
    }

    /// The referee that judged a stored run. To build a contest is to run its code, so only a plan
    /// that `is_trusted` may name one that the cache lacks.
    pub fn of_plan(plan: &Plan, is_trusted: bool) -> anyhow::Result<Referee> {
        let no_contest = || bad_input!("these games were not played in a contest's folder");
        let rules = plan.rules.as_ref().ok_or_else(no_contest)?;
        let source = Source::recall(rules, is_trusted)?;
        Referee::open(source, Some(rules.level), Some(plan.contest.seats))
    }

    fn at_level(
        source: &Source,
        built: &Built,
        level: u32,
        seats: Option<usize>,
    ) -> anyhow::Result<Referee> {
        let name = &source.name;
        let config = Config::read(&built.folder.join("config"), level);
        let config = config.map_err(|why| bad_input!("{name}: {why:#}"))?;
        let (fewest, most) = (*config.seats.start(), *config.seats.end());
        let seats = seats.unwrap_or(fewest);
        if !config.seats.contains(&seats) {
            let up_to = (most > fewest).then(|| format!(" to {most}"));
            let up_to = up_to.unwrap_or_default();
            return Err(bad_input!(
                "{name} seats {fewest}{up_to} in a game, not {seats}"
            ));
        }
        let mut referee = Referee {
            source: source.clone(),
            level,
            seats,
            limits_ms: (0, 0),
            time_limit: TRIAL_TIME,
            command: jvm::command(built, level, seats == 1)?,
            config,
            idle: Mutex::default(),
        };
        referee.limits_ms = referee.trial_game()?;
        Ok(referee)
    }

    /// Its bots repeat their last line of input, which in many contests is a legal move.
    fn trial_game(&self) -> anyhow::Result<(u32, u32)> {
        let never = AtomicBool::new(false);
        let mut game = self.start_on(1, self.test_of_round(0), &never)?;
        let mut turns = 0;
        let why = loop {
            match game.advance() {
                Ok(Step::Ask(Request { input, lines, .. })) if turns < TRIAL_TURNS => {
                    let last = input.lines().last().unwrap_or_default();
                    game.send(Some(vec![last; lines]), 0);
                }
                Ok(Step::Ask(_)) => game.time_out(),
                Ok(Step::End(_)) => break "played no turn".into(),
                Err(Stop::Failed(why)) => break why,
                Err(Stop::Cancelled) => anyhow::bail!("interrupted"),
                Err(Stop::Broken(error)) => return Err(error),
            }
            turns += 1;
        };
        // A referee may well fail on such bots, once it has begun.
        let (name, level) = (&self.source.name, self.level);
        let limits = game.limits_ms().filter(|_| turns > 0);
        limits.ok_or_else(|| bad_input!("at level {level}, the referee of {name} {why}"))
    }

    /// What a plan keeps of it.
    pub fn rules(&self) -> ContestRules {
        ContestRules {
            name: self.source.name.clone(),
            path: self.source.path.display().to_string(),
            version: self.source.version.clone(),
            level: self.level,
            limits_ms: self.limits_ms,
        }
    }

    pub fn lower_is_better(&self) -> bool {
        self.config.lower_is_better
    }

    /// How many tests a solo contest has.
    pub fn tests(&self) -> usize {
        self.config.tests.len()
    }

    /// A solo contest's rounds go through its tests in turn.
    pub fn test_of_round(&self, round: u64) -> Option<&str> {
        let place = round.checked_rem(self.tests() as u64)?;
        Some(&self.config.tests[place as usize].name)
    }

    /// The first round that has the solo test of `record`.
    pub fn round_of(&self, record: &Record) -> Option<u64> {
        (0..self.tests() as u64).find(|&round| self.test_of_round(round) == record.test.as_deref())
    }

    /// Starts a game on the seed of `record`, or on its solo test.
    pub fn start<'a>(
        &'a self,
        record: &Record,
        cancel: &'a AtomicBool,
    ) -> anyhow::Result<Game<'a>> {
        self.start_on(
            record.referee_seed.unwrap_or_default(),
            record.test.as_deref(),
            cancel,
        )
    }

    fn start_on<'a>(
        &'a self,
        seed: u32,
        test: Option<&str>,
        cancel: &'a AtomicBool,
    ) -> anyhow::Result<Game<'a>> {
        let seed = format!("seed={seed}");
        let setup = match test {
            None => vec![&seed[..]],
            Some(name) => {
                let test = self.config.tests.iter().find(|it| it.name == name);
                let test = test.with_context(|| format!("the contest has no {name}"))?;
                test.input.trim_end_matches(['\r', '\n']).lines().collect()
            }
        };
        let kept = self.idle().pop();
        let jvm = kept.map_or_else(|| Jvm::start(&self.command), Ok)?;
        Ok(Game::start(self, jvm, &setup, cancel))
    }

    pub(super) fn keep(&self, jvm: Option<Jvm>) {
        self.idle().extend(jvm.filter(|jvm| !jvm.is_worn_out()));
    }

    fn idle(&self) -> std::sync::MutexGuard<'_, Vec<Jvm>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives `record` the referee's scores, and its verdict on each seat that has no fault yet.
    pub fn score(&self, outcome: &Outcome, record: &mut Record) -> Result<(), Stop> {
        record.score = Some(outcome.scores(&self.config).map_err(Stop::Failed)?);
        for seat in 0..self.seats {
            if record.faults.iter().all(|forfeit| forfeit.seat != seat) {
                let fault = outcome.fault(seat, &self.config);
                record
                    .faults
                    .extend(fault.map(|fault| Forfeit { seat, fault }));
            }
        }
        Ok(())
    }
}
