//! A tuning run: what decides it, and where its steps have taken the values.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::params::Param;
use super::spsa::{Gains, Spsa};
use plyground_journal::Plan;

/// Runs with up to this many jobs take the same steps.
const SHORTEST_LAG: u64 = 8;

/// All that decides a run. It heads the run's file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Design {
    /// Its one player is the bot that is tuned.
    #[serde(rename = "settings")]
    pub plan: Plan,
    pub params: Vec<Param>,
    pub gains: Vec<Gains>,
    /// A step probes around the values of this many steps before. So steps can be played at
    /// once, and still nothing depends on which of them ends first.
    pub lag: u64,
    /// The options that give `match` the same rules.
    pub match_options: Vec<String>,
    /// The parameters that the bot does not read, which get no value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
    /// Those for which trial games could not tell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unconfirmed: Vec<String>,
}

/// A finished step: one round between the two sides.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Step {
    pub step: u64,
    /// The first side's wins less its losses.
    pub margin: f64,
    pub values: Vec<f64>,
    /// The games that a side forfeited.
    pub faults: u64,
    pub void: u64,
}

pub struct Tuning {
    pub design: Design,
    pub steps_done: u64,
    pub faults: u64,
    pub void: u64,
    /// Whether any step had a winner.
    pub has_moved: bool,
    /// The values after each of the latest steps, oldest first.
    recent: VecDeque<Vec<f64>>,
    /// Each value's sum over the second half of the run.
    sums: Vec<f64>,
}

impl Design {
    /// The games of `plan` are rounded up to whole rounds.
    pub fn new(mut plan: Plan, params: Vec<Param>, jobs: usize, options: Vec<String>) -> Design {
        let round = plan.contest.round_games();
        let games = plan.games.unwrap_or(round).next_multiple_of(round);
        plan.games = Some(games);
        Design {
            gains: params.iter().map(|it| Gains::of(it, games)).collect(),
            lag: SHORTEST_LAG.max(jobs as u64),
            match_options: options,
            unread: Vec::new(),
            unconfirmed: Vec::new(),
            plan,
            params,
        }
    }

    pub fn games(&self) -> u64 {
        self.plan.games.unwrap_or(0)
    }

    pub fn steps(&self) -> u64 {
        self.games() / self.plan.contest.round_games()
    }

    pub fn starts(&self) -> Vec<f64> {
        self.params.iter().map(|param| param.start).collect()
    }

    /// Whether the command line has `{name}` for a parameter.
    pub fn is_spelled_out(&self, param: &Param) -> bool {
        let mut commands = self.plan.players.iter().map(|it| &it.command);
        commands.any(|it| it.contains(&format!("{{{}}}", param.name)))
    }

    /// Each name, with its value as the bot gets it.
    pub fn named(&self, values: &[f64]) -> Vec<(String, String)> {
        let each = self.params.iter().zip(values);
        each.map(|(param, &value)| (param.name.clone(), param.rounded(value).to_string()))
            .collect()
    }

    /// The same in a line: `depth=4 margin=0.25`.
    pub fn listed(&self, values: &[f64]) -> String {
        let each = self.named(values).into_iter();
        let each: Vec<_> = each.map(|(name, text)| format!("{name}={text}")).collect();
        each.join(" ")
    }

    fn spsa(&self) -> Spsa<'_> {
        Spsa {
            params: &self.params,
            gains: &self.gains,
            steps: self.steps(),
            seed: self.plan.seed,
        }
    }
}

impl Tuning {
    pub fn new(design: Design) -> Tuning {
        Tuning {
            recent: [design.starts()].into(),
            sums: vec![0.0; design.params.len()],
            design,
            steps_done: 0,
            faults: 0,
            void: 0,
            has_moved: false,
        }
    }

    pub fn games_done(&self) -> u64 {
        self.steps_done * self.design.plan.contest.round_games()
    }

    pub fn is_finished(&self) -> bool {
        self.steps_done == self.design.steps()
    }

    pub fn values(&self) -> &[f64] {
        &self.recent[self.recent.len() - 1]
    }

    /// The values of the two sides of a step to come, once enough steps before it have ended.
    pub fn probe(&self, step: u64) -> Option<[Vec<f64>; 2]> {
        let age = self
            .steps_done
            .checked_sub(step.saturating_sub(self.design.lag))?;
        let values = self.recent.iter().nth_back(age as usize)?;
        Some(self.design.spsa().probe(step, values))
    }

    /// The next step, if the first side ends it `margin` games ahead.
    pub fn next_step(&self, margin: f64) -> Step {
        let step = self.steps_done + 1;
        Step {
            step,
            margin,
            values: self.design.spsa().update(step, self.values(), margin),
            ..Step::default()
        }
    }

    /// Whether a step that was read from a file can come next.
    pub fn admits(&self, step: &Step) -> bool {
        let params = &self.design.params;
        let mut each = params.iter().zip(&step.values);
        !self.is_finished()
            && step.step == self.steps_done + 1
            && step.faults.max(step.void) <= self.design.plan.contest.round_games()
            && step.values.len() == params.len()
            && each.all(|(param, &value)| param.clamp(value) == value)
    }

    pub fn take(&mut self, step: Step) {
        self.steps_done += 1;
        self.faults += step.faults;
        self.void += step.void;
        self.has_moved |= step.margin != 0.0;
        if self.steps_averaged() > 0 {
            let each = self.sums.iter_mut().zip(&step.values);
            each.for_each(|(sum, value)| *sum += value);
        }
        self.recent.push_back(step.values);
        if self.recent.len() as u64 > self.design.lag {
            self.recent.pop_front();
        }
    }

    /// The best values known. The default steps are long, so that they get there and then
    /// wander, and their mean over the run's second half is nearer than the last of them.
    /// A parameter that the bot does not read has its start.
    pub fn result(&self) -> Vec<f64> {
        let count = self.steps_averaged();
        let each = self.design.params.iter().zip(self.values()).zip(&self.sums);
        each.map(|((param, &last), sum)| match param.r_end {
            _ if self.design.unread.contains(&param.name) => param.rounded(param.start),
            None if count > 0 => param.rounded(sum / count as f64),
            _ => param.rounded(last),
        })
        .collect()
    }

    fn steps_averaged(&self) -> u64 {
        self.steps_done.saturating_sub(self.design.steps() / 2)
    }
}
