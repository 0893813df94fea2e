//! The game that an NBoard client has set, with each side's clock.

use crate::othello::rules::Othello;
use crate::rules::game::Position;
use crate::rules::notation::Played;
use crate::rules::records::{self, read_ggf_move, GgfTree};
use std::time::Duration;

/// Each side's time in a game that states none: NBoard's own default.
const USUAL_SECONDS: f32 = 900.0;
/// The least time for a move, even when the clock has run out.
const LEAST_SECONDS: f32 = 0.05;
const MOST_SECONDS: f32 = 86_400.0;

#[derive(Clone)]
pub struct Game {
    /// The first position, and the one after each move and pass.
    pub positions: Vec<Othello>,
    seconds_left: [f32; 2],
}

impl Game {
    pub fn from_start() -> Game {
        Game {
            positions: vec![Othello::START],
            seconds_left: [USUAL_SECONDS; 2],
        }
    }

    pub fn from_ggf(text: &str) -> Result<Game, String> {
        let entry = records::read::<Othello>(records::numbered(text)).next();
        let record = entry.ok_or("expected a game in GGF")?.record?;
        let mut seconds_left = [USUAL_SECONDS; 2];
        for property in GgfTree::of(text).main_line {
            let (name, value) = (property.name, property.value.as_str());
            // A clock is `start/increment/extension`, and a move is `square/eval/time`.
            let clock = seconds(value, 0)
                .filter(|&start| start > 0.0)
                .unwrap_or(USUAL_SECONDS);
            match name.as_str() {
                "TI" => seconds_left = [clock; 2],
                "TB" | "TW" => seconds_left[usize::from(name == "TW")] = clock,
                "B" | "W" => {
                    seconds_left[usize::from(name == "W")] -= seconds(value, 2).unwrap_or(0.0)
                }
                _ => {}
            }
        }
        Ok(Game {
            positions: record.positions(),
            seconds_left,
        })
    }

    pub fn position(&self) -> Othello {
        self.positions[self.positions.len() - 1]
    }

    /// Plays `F5` or `F5/eval/time`.
    pub fn play(&mut self, text: &str) -> Result<(), String> {
        let played = Played::replay(self.position(), &[read_ggf_move::<Othello>(text)?])?;
        for next in played.moves {
            self.positions.push(self.position().play(next));
        }
        self.seconds_left[1 - played.position.mover()] -= seconds(text, 2).unwrap_or(0.0);
        Ok(())
    }

    /// An even share of the mover's time, with two shares to spare.
    pub fn time_for_move(&self) -> Duration {
        let position = self.position();
        let shares = position.board().empties() / 2 + 2;
        let share = self.seconds_left[position.mover()] / shares as f32;
        Duration::from_secs_f32(share.clamp(LEAST_SECONDS, MOST_SECONDS))
    }
}

/// The time in one of the fields between slashes: `7.5`, `15:00` or `1:30:00`.
fn seconds(value: &str, field: usize) -> Option<f32> {
    let mut parts = value.split('/').nth(field)?.split(':');
    let total = parts.try_fold(0.0, |total, part| {
        Some(60.0 * total + part.trim().parse::<f32>().ok()?)
    });
    total.filter(|total| (0.0..=MOST_SECONDS).contains(total))
}
