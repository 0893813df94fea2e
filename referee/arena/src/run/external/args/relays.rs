//! The relays of one game, through which the referee starts its bots.

use std::path::PathBuf;

use anyhow::Context;
use tempfile::TempDir;

use plyground_games::Seat;
use plyground_players::{Observed, Seated};
use plyground_text::bad_input;

pub(super) struct Relays<'a> {
    seats: &'a [Seated],
    folder: TempDir,
}

impl<'a> Relays<'a> {
    pub fn new(seats: &'a [Seated]) -> anyhow::Result<Relays<'a>> {
        let folder = TempDir::with_prefix("plyground-game-");
        let folder = folder.context("cannot make a temporary folder")?;
        let relays = Relays { seats, folder };
        for notes in (0..seats.len()).map(|seat| relays.notes(seat)) {
            std::fs::write(&notes, "")
                .with_context(|| format!("cannot write {}", notes.display()))?;
        }
        Ok(relays)
    }

    /// The command of each seat's relay.
    pub fn commands(&self) -> anyhow::Result<Vec<String>> {
        let command = |(seat, it): (Seat, &Seated)| it.external_command(Some(&self.notes(seat)));
        self.seats.iter().enumerate().map(command).collect()
    }

    /// What each has seen by now. A bot that we could not start has lost nothing: the run stops.
    pub fn observed(&self) -> anyhow::Result<Vec<Observed>> {
        let of_seat = |(seat, seated): (Seat, &Seated)| {
            let seen = Observed::read(&self.notes(seat))?;
            if !seen.started {
                plyground_players::check_relay()?;
            }
            match &seen.unstarted {
                Some(why) => Err(bad_input!("{}: {why}", seated.player.label)),
                None => Ok(seen),
            }
        };
        self.seats.iter().enumerate().map(of_seat).collect()
    }

    fn notes(&self, seat: Seat) -> PathBuf {
        self.folder.path().join(seat.to_string())
    }
}
