//! The players and the rules of a run, which can play any one of its games.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::Arc;

use anyhow::Context;

use crate::run::external::ExternalReferee;
use crate::run::openings::Openings;
use crate::run::play_game::play_game;
use plyground_journal::schedule::Fixture;
use plyground_journal::{Entrant, Plan, Record};
use plyground_players::{unblended, Player, Seated};
use plyground_process::Launch;

/// All that is needed to play any game of a run.
#[derive(Clone)]
pub struct Arena {
    pub plan: Plan,
    pub players: Vec<Player>,
    pub clocks: Clocks,
    pub openings: Arc<Openings>,
    pub external: Option<ExternalReferee>,
    /// Ends the games in progress, which are then dropped.
    pub cancel: Arc<AtomicBool>,
}

/// The time limits. A list has one limit for all, or one for each player.
#[derive(Clone)]
pub struct Clocks {
    pub move_ms: Vec<u32>,
    pub first_move_ms: Vec<u32>,
    /// The contest's limits for the first turn and for later ones, if the bots run here.
    pub usual_ms: Option<(u32, u32)>,
}

impl Arena {
    /// The same rules for other players.
    pub fn with_players(&self, players: Vec<Player>) -> Arena {
        let mut plan = self.plan.clone();
        let entrant = |place| self.clocks.entrant(&players, place);
        plan.players = (0..players.len()).map(entrant).collect();
        Arena {
            plan,
            players,
            ..self.clone()
        }
    }

    /// Plays one game. `None` means that it was cancelled.
    pub fn play(&self, fixture: &Fixture) -> anyhow::Result<Option<Record>> {
        let players: Vec<_> = fixture
            .players
            .iter()
            .map(|&it| &self.players[it])
            .collect();
        let record = unblended(&players, || self.judge(fixture))?;
        // The signal that stops the referee may have hit a bot too, which is no crash.
        let blameless = |record: &Record| record.faults.is_empty() && record.void.is_none();
        Ok(record.filter(|record| blameless(record) || !self.is_cancelled()))
    }

    /// What the user should know of the players, after their games.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings: Vec<_> = self.players.iter().flat_map(Player::warnings).collect();
        warnings.dedup();
        warnings
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    fn judge(&self, fixture: &Fixture) -> anyhow::Result<Option<Record>> {
        let mut record = Record::new(fixture.number, fixture.players.clone(), fixture.seed);
        let seat = |(seat, &player)| self.seat(player, record.bot_seed(seat));
        let seats: Vec<_> = fixture.players.iter().enumerate().map(seat).collect();
        if let Some(referee) = &self.external {
            return referee.play(&self.plan, &seats, record, &self.cancel);
        }
        let seats = seats.as_slice().try_into();
        let seats = seats.context("this game has two seats")?;
        record.opening = self.openings.for_round(fixture.round, fixture.seed);
        play_game(&self.plan, &self.openings, seats, record)
    }

    fn seat(&self, player: usize, seed: u32) -> Seated {
        let entrant = &self.plan.players[player];
        let launch = Launch {
            first_move_ms: entrant.first_move_ms.unwrap_or_default(),
            move_ms: entrant.move_ms.unwrap_or_default(),
            grace_ms: self.plan.grace_ms,
            memory_mb: self.plan.memory_mb,
            seed,
            cancel: Arc::clone(&self.cancel),
            ..Launch::default()
        };
        let player = self.players[player].clone();
        Seated { player, launch }
    }
}

impl Clocks {
    fn entrant(&self, players: &[Player], place: usize) -> Entrant {
        let own = |limits: &[u32]| limits.get(place).or(limits.first()).copied();
        let (usual_first_ms, usual_ms) = self.usual_ms.unzip();
        let move_ms = own(&self.move_ms).or(usual_ms);
        let player = &players[place];
        let namesakes = players.iter().filter(|other| other.label == player.label);
        Entrant {
            label: match namesakes.count() {
                1 => player.label.clone(),
                _ => format!("{} #{}", player.label, place + 1),
            },
            command: player.spec.clone(),
            source: player.source.clone(),
            first_move_ms: own(&self.first_move_ms).or(usual_first_ms.max(move_ms)),
            move_ms,
        }
    }
}
