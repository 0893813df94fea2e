//! A stored game's inputs and the viewer's frames, which the referee makes again from the seed and
//! the replies. They would be most of a journal.

use std::sync::atomic::AtomicBool;

use anyhow::bail;

use crate::words::Remark;
use crate::{Game, Referee, Step, Stop};
use plyground_journal::{Plan, Record};
use plyground_text::bad_input;

/// What the viewer draws of one turn of the game, in which several bots may act.
#[derive(Debug)]
pub struct Frame {
    /// The lines of the SDK's message VIEW.
    pub view: Vec<String>,
    pub remarks: Vec<Remark>,
}

impl Frame {
    /// The other frames are empty, and stand for the further bots of a turn.
    pub(super) fn add(frames: &mut Vec<Frame>, view: &[String]) {
        if view.first().is_some_and(|it| it.starts_with("KEY_FRAME")) {
            frames.push(Frame {
                view: view.into(),
                remarks: Vec::new(),
            });
        }
    }
}

#[derive(Debug, Default)]
pub struct Replay {
    /// For each turn of the record, what the bot read.
    pub inputs: Vec<String>,
    /// For each turn of the record, the frame that shows what came of it.
    pub frame_of_turn: Vec<usize>,
    pub frames: Vec<Frame>,
}

impl Referee {
    /// Plays a stored game again, with no bots.
    pub fn replay(&self, plan: &Plan, record: &Record) -> anyhow::Result<Replay> {
        let never = AtomicBool::new(false);
        let mut game = self.start(record, &never)?;
        game.frames = Some(Vec::new());
        let (mut replay, mut turns) = (Replay::default(), record.turns.iter());
        let mut silent_seats = Vec::new();
        let is_whole = |game: &Game| record.inputs.as_deref() == Some(game.inputs());
        // A referee that hung would hang again.
        while record.void.is_none() || !is_whole(&game) {
            let request = match game.advance() {
                Ok(Step::Ask(request)) => request,
                Ok(Step::End(_)) | Err(Stop::Failed(_)) => break,
                Err(Stop::Cancelled) => bail!("interrupted"),
                Err(Stop::Broken(error)) => return Err(error),
            };
            if silent_seats.contains(&request.seat) {
                game.time_out();
                continue;
            }
            let Some(turn) = turns.next() else { break };
            match &turn.reply {
                Some(reply) if reply.split('\n').count() == request.lines => {
                    game.answer(plan, record.players[turn.seat], turn);
                }
                _ => {
                    silent_seats.push(turn.seat);
                    game.time_out();
                }
            }
            replay.inputs.push(request.input);
            replay
                .frame_of_turn
                .extend(game.frames.as_ref().map(Vec::len));
        }
        if !is_whole(&game) {
            return Err(bad_input!(
                "game {} cannot be made again: from the same seed and replies, the referee of {} \
                 sends the bots other input",
                record.number,
                self.source.name
            ));
        }
        replay.frames = game.frames.unwrap_or_default();
        Ok(replay)
    }
}
