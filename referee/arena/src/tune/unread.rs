//! Trial games that find the parameters which a bot never reads. Their values would be noise.
//!
//! A name counts as read once the bot is seen to ask for the variable, or a game goes otherwise
//! when only that value differs. The games of a bot that plays by the clock differ anyway, so such
//! a bot is given a value that is no number, to see whether it fails on that.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::Mutex;

use super::run::{fixture, seat};
use super::tuning::Design;
use crate::run::jobs::{lock, run_jobs};
use crate::run::Arena;
use plyground_process::GetenvWatch;

const FEWEST_TRIALS: u64 = 10;
/// A game that goes the same way this many times more is taken to follow its seed.
const REPEATS: usize = 3;
/// The games spent on single parameters are at most this many, or half as many as the run has.
const SINGLE_GAMES: u64 = 200;

/// The sources whose languages ask the C library for each variable. Others copy them all.
const ASKERS: [&str; 6] = [".c", ".cc", ".cpp", ".rs", ".js", ".ts"];

/// What one side gets in place of a parameter's start.
#[derive(Clone, Copy, PartialEq)]
enum Change {
    Bound,
    NoNumber,
}

/// A trial's number, which decides the seed, and the places of the parameters that are changed.
type Game = (u64, Vec<usize>);

#[derive(Clone, Copy, Default, PartialEq)]
struct Outcome {
    /// Whether it was played out, with no forfeit.
    is_sound: bool,
    fingerprint: Option<u64>,
}

struct Trials<'a> {
    arena: &'a Arena,
    design: &'a Design,
    jobs: usize,
    watch: Option<GetenvWatch>,
    /// The places of the parameters that the bot has not been seen to read.
    unseen: Vec<usize>,
    /// Whether the watch has seen it ask for any parameter, or would have.
    uses_getenv: bool,
    games: u64,
    single_games: u64,
}

/// Fills in the `unread` and `unconfirmed` names of `design`. The arena's one player is the bot.
pub fn find_unread(arena: &Arena, jobs: usize, design: &mut Design) -> anyhow::Result<()> {
    let places = 0..design.params.len();
    let mut trials = Trials {
        unseen: places
            .filter(|&it| !design.params[it].is_frozen())
            .collect(),
        watch: GetenvWatch::build(),
        uses_getenv: false,
        games: 0,
        single_games: 0,
        arena,
        design,
        jobs,
    };
    // A run learns nothing of a value that changes fewer of its games than the root of their number.
    let count = FEWEST_TRIALS.max(2 * design.games().isqrt());
    let is_sure = trials.run(Change::Bound, count)? || trials.run_without_numbers()?;
    let name = |&place: &usize| design.params[place].name.clone();
    let names = trials.unseen.iter().map(name).collect();
    match is_sure {
        true => design.unread = names,
        false => design.unconfirmed = names,
    }
    Ok(())
}

impl Trials<'_> {
    /// Says whether the parameters that stay unseen are unread. Silence shows that only if the bot
    /// uses `getenv`, or fails on some other parameter.
    fn run_without_numbers(&mut self) -> anyhow::Result<bool> {
        let design = self.design;
        self.unseen
            .retain(|&it| !design.is_spelled_out(&design.params[it]));
        let before = self.unseen.len();
        let is_steady = self.run(Change::NoNumber, FEWEST_TRIALS)?;
        Ok(is_steady && (self.uses_getenv || self.unseen.len() < before))
    }

    /// Strikes off each parameter whose change alters one of `count` games. It gives up, and says
    /// `false`, if the games vary by themselves.
    fn run(&mut self, change: Change, count: u64) -> anyhow::Result<bool> {
        let mut next = 0;
        while next < count && !self.unseen.is_empty() {
            // The first trial settles most bots, so the batches start small.
            let batch = next..count.min(next + (self.jobs as u64).div_ceil(2).min(next + 1));
            next = batch.end;
            let both = |trial| [(trial, Vec::new()), (trial, self.unseen.clone())];
            let outcomes = self.play(change, batch.clone().flat_map(both).collect())?;
            let mut pairs = batch.zip(outcomes.chunks(2));
            if let Some((trial, pair)) = pairs.find(|(_, it)| !it[0].is_sound || it[0] != it[1]) {
                next = trial + 1;
                if !self.unseen.is_empty() && !self.try_each(change, trial, pair[0])? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Finds which parameters took a trial off its `usual` way, unless that cannot be told.
    fn try_each(&mut self, change: Change, trial: u64, usual: Outcome) -> anyhow::Result<bool> {
        let repeats = |trials: &mut Trials, times| {
            let outcomes = trials.play(change, vec![(trial, Vec::new()); times])?;
            anyhow::Ok(outcomes.iter().all(|&it| it == usual))
        };
        if !usual.is_sound || change == Change::Bound && !repeats(self, 1)? {
            return Ok(false);
        }
        let tried = self.unseen.clone();
        self.single_games += tried.len() as u64;
        if self.single_games > SINGLE_GAMES.max(self.design.games() / 2) {
            return Ok(false);
        }
        let outcomes = self.play(change, tried.iter().map(|&it| (trial, vec![it])).collect())?;
        // These come last, for a bot that takes its seed from the time of day.
        if change == Change::Bound && !repeats(self, REPEATS)? {
            return Ok(false);
        }
        for (place, _) in tried.iter().zip(outcomes).filter(|it| it.1 != usual) {
            self.unseen.retain(|it| it != place);
        }
        Ok(true)
    }

    /// Plays games, and strikes off the parameters that the bot asked for in them.
    fn play(&mut self, change: Change, games: Vec<Game>) -> anyhow::Result<Vec<Outcome>> {
        let outcomes = Mutex::new(vec![Outcome::default(); games.len()]);
        let begun = AtomicUsize::new(0);
        run_jobs(self.jobs.min(games.len()), &self.arena.cancel, |_| loop {
            let place = begun.fetch_add(1, Ordering::Relaxed);
            let Some(game) = games.get(place).filter(|_| !self.arena.is_cancelled()) else {
                return Ok(());
            };
            let outcome = self.play_one(change, game, self.games + place as u64 + 1)?;
            lock(&outcomes)[place] = outcome;
        })?;
        self.games += games.len() as u64;
        let asked = self.watch.as_ref().map(GetenvWatch::asked);
        let (asked, params) = (asked.unwrap_or_default(), &self.design.params);
        let is_asker = ASKERS
            .iter()
            .any(|it| self.arena.players[0].spec.ends_with(it));
        self.uses_getenv =
            is_asker && !asked.is_empty() || params.iter().any(|param| asked.contains(&param.name));
        self.unseen.retain(|&it| !asked.contains(&params[it].name));
        let outcomes = lock(&outcomes).clone();
        Ok(outcomes)
    }

    fn play_one(&self, change: Change, game: &Game, number: u64) -> anyhow::Result<Outcome> {
        let (design, &(trial, ref changed)) = (self.design, game);
        let mut usual = design.named(&design.starts());
        usual.extend(self.watch.iter().flat_map(GetenvWatch::env));
        let mut values = usual.clone();
        for &place in changed {
            values[place].1 = match change {
                Change::Bound => self.bound(trial, place).to_string(),
                Change::NoNumber => "no-number".into(),
            };
        }
        let contest = &design.plan.contest;
        let leg = trial % contest.seats as u64;
        let mut fixture = fixture(design, trial * contest.round_games() + leg);
        // An external referee's log is named after it.
        fixture.number = number;
        let record = seat(self.arena, [values, usual]).play(&fixture)?;
        Ok(record.map_or_else(Outcome::default, |record| Outcome {
            is_sound: record.faults.is_empty() && record.void.is_none(),
            fingerprint: (change == Change::Bound).then(|| record.fingerprint()),
        }))
    }

    /// A bound that is not the start. It is drawn, so that two changes do not always cancel.
    fn bound(&self, trial: u64, place: usize) -> f64 {
        let (param, seed) = (&self.design.params[place], self.design.plan.seed);
        let mut bounds = vec![param.min, param.max];
        bounds.retain(|&bound| bound != param.rounded(param.start));
        let mut dice = seed
            .derive("trial", trial)
            .derive("bound", place as u64)
            .dice();
        bounds[dice.below(bounds.len())]
    }
}
