//! What the page is told of a game, live or stored: its steps, and how it ended.
//!
//! A frame is many times the size of its move, so none is kept: each is made as it is written.

use std::borrow::Borrow;
use std::cell::RefCell;

use serde::{Serialize, Serializer};
use serde_json::Value;

use plyground_games::find_move;
use plyground_games::{given, Game, GameKind, Seat, Setup};

/// A turn. A game's first step is the default one, which only shows the start.
#[derive(Default, Serialize)]
pub(super) struct Step {
    pub seat: Option<Seat>,
    /// `None` on a turn that forfeits.
    #[serde(rename = "move")]
    pub played: Option<String>,
    /// A legal reply that makes the move. It may name cards that the viewer must not see.
    #[serde(skip)]
    pub reply: Option<String>,
    pub message: Option<String>,
    pub ms: Option<f64>,
    pub stderr: String,
    /// Whether the move was given, and no player chose it.
    pub opening: bool,
    /// In a first step: the board on one line, unless the game has its usual start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
}

/// The first step and those of `moves` that no player chose, and the game after them.
pub(super) fn given_steps(
    kind: &GameKind,
    setup: &Setup,
    board: Option<&str>,
    moves: &[String],
) -> Result<(Vec<Step>, Box<dyn Game>), String> {
    let mut game = given::start(kind, setup, board)?;
    let mut steps = vec![Step {
        board: board.map(String::from),
        ..Step::default()
    }];
    for name in moves {
        let (seat, legal) = (game.to_act(), find_move(game.as_ref(), name)?);
        game.apply(&legal.reply)?;
        steps.push(Step {
            seat,
            played: Some(legal.name),
            reply: Some(legal.reply),
            opening: true,
            ..Step::default()
        });
    }
    Ok((steps, game))
}

#[derive(Serialize)]
pub(super) struct Ending {
    /// `None` is a draw.
    pub winner: Option<Seat>,
    pub score: Option<[i64; 2]>,
    /// What the loser did to forfeit, to follow its name.
    pub forfeit: Option<String>,
}

/// Plays a game's steps again, and makes the frame after each.
pub(super) struct FrameMaker {
    game: RefCell<Box<dyn Game>>,
    viewer: Option<Seat>,
}

impl FrameMaker {
    pub fn new(kind: &GameKind, setup: &Setup, viewer: Option<Seat>) -> FrameMaker {
        let game = RefCell::new((kind.start)(setup));
        FrameMaker { game, viewer }
    }

    /// Moves on by one step.
    pub fn pass(&self, step: &Step) {
        // The board and the reply were legal when the step was made.
        if let Some(board) = &step.board {
            let _ = self.game.borrow_mut().set_up(board);
        }
        if let Some(reply) = &step.reply {
            let _ = self.game.borrow_mut().apply(reply);
        }
    }

    /// The object `head` as JSON, with `steps` added. They follow those that have passed.
    pub fn to_json(&self, head: &Value, steps: &[impl Borrow<Step>]) -> String {
        #[derive(Serialize)]
        struct WithSteps<'a, Steps> {
            #[serde(flatten)]
            head: &'a Value,
            steps: Steps,
        }
        let steps = Framed(self, steps);
        serde_json::to_string(&WithSteps { head, steps }).unwrap_or_default()
    }
}

struct Framed<'a, S>(&'a FrameMaker, &'a [S]);

impl<S: Borrow<Step>> Serialize for Framed<'_, S> {
    fn serialize<Out: Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        #[derive(Serialize)]
        struct WithFrame<'a> {
            frame: Value,
            #[serde(flatten)]
            step: &'a Step,
        }
        let Framed(frames, steps) = self;
        out.collect_seq(steps.iter().map(S::borrow).map(|step| {
            frames.pass(step);
            let frame = RefCell::borrow(&frames.game).frame(frames.viewer);
            WithFrame { frame, step }
        }))
    }
}
