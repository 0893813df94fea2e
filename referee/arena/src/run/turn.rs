//! One turn of a bot, in a match or in a game with a person.

use plyground_games::session::Session;
use plyground_games::{Played, Seat};
use plyground_journal::Turn;
use plyground_process::fault::{Fault, FaultKind};
use plyground_process::{BotProcess, NoAnswer};
use plyground_text::{named_error, tail, without_frames};

/// The start of an illegal reply that a record keeps.
const KEPT_ILLEGAL_CHARS: usize = 1024;
/// The end of a turn's stderr that a record keeps.
const KEPT_STDERR_BYTES: usize = 2048;

/// Why a turn has no move.
pub enum Miss {
    Fault(Fault),
    /// The move was legal, but not the opening's.
    LeftOpening {
        offered: String,
        played: String,
    },
    Cancelled,
    /// The referee failed. The game must not be scored.
    Failed(std::io::Error),
}

/// Asks the bot of the acting `seat` for a move, and plays it. The turn has stderr only if it has a fault.
pub fn take_turn(
    bot: &mut BotProcess,
    session: &mut Session,
    seat: Seat,
) -> (Turn, Result<Played, Miss>) {
    let forced = session.forced_move().map(String::from);
    let answer = bot.ask(&session.input());
    let mut turn = Turn {
        seat,
        ms: answer.elapsed.as_micros() as f64 / 1000.0,
        forced: forced.is_some(),
        forgiven: answer.forgiven,
        ..Turn::default()
    };
    let mut outcome = match answer.reply {
        Err(NoAnswer::Failed(error)) => Err(Miss::Failed(error)),
        Err(NoAnswer::Cancelled) => Err(Miss::Cancelled),
        Err(NoAnswer::Fault(fault)) => Err(Miss::Fault(fault)),
        Ok(reply) => match session.apply(&reply.line) {
            Ok(played) => {
                (turn.reply, turn.played) = (Some(reply.line), Some(played.name.clone()));
                check_opening(played, forced)
            }
            Err(why) => {
                turn.reply = Some(reply.line.chars().take(KEPT_ILLEGAL_CHARS).collect());
                Err(Miss::Fault(bot.blame(&reply, &why)))
            }
        },
    };
    if let Err(Miss::Fault(fault)) = &mut outcome {
        turn.stderr = last_words(bot, fault);
    }
    (turn, outcome)
}

fn check_opening(played: Played, forced: Option<String>) -> Result<Played, Miss> {
    match forced {
        Some(offered) if offered != played.name => Err(Miss::LeftOpening {
            offered,
            played: played.name,
        }),
        _ => Ok(played),
    }
}

/// The end of what the bot has written to stderr since the last call.
pub fn take_log(bot: &mut BotProcess) -> String {
    kept_log(&bot.take_long_stderr())
}

/// As much of a bot's stderr as a record keeps.
pub fn kept_log(stderr: &str) -> String {
    // A deep stack would push its error out.
    if stderr.len() > KEPT_STDERR_BYTES && named_error(stderr).is_some() {
        return tail(
            &(without_frames(stderr).join("\n") + "\n"),
            KEPT_STDERR_BYTES,
        )
        .into();
    }
    tail(stderr, KEPT_STDERR_BYTES).into()
}

/// The end of a failed bot's stderr. The error of a crash is added to its `fault`.
pub fn last_words(bot: &mut BotProcess, fault: &mut Fault) -> String {
    let stderr = take_log(bot);
    quote_error(fault, &stderr);
    stderr
}

/// Adds the error in `stderr`, if there is one, to the fault of a crash.
pub fn quote_error(fault: &mut Fault, stderr: &str) {
    if let Some(error) = named_error(stderr).filter(|_| fault.kind == FaultKind::Crashed) {
        fault.reason += &format!(", after {error}");
    }
}

/// Takes the bot in `seat` through what is left of the opening. The other seat's moves are made for it.
pub fn walk_opening(bot: &mut BotProcess, session: &mut Session, seat: Seat) -> Result<(), Miss> {
    while session.forced_move().is_some() {
        play_alone(bot, session, seat)?;
    }
    Ok(())
}

/// One ply of a game that has a bot in `seat` alone. The other seat takes the first move offered.
pub fn play_alone(bot: &mut BotProcess, session: &mut Session, seat: Seat) -> Result<(), Miss> {
    if session.game().to_act() == Some(seat) {
        return take_turn(bot, session, seat).1.map(drop);
    }
    let offered = session.offered().into_iter().next();
    let played = session.apply(&offered.map(|choice| choice.reply).unwrap_or_default());
    played
        .map(drop)
        .map_err(|why| Miss::Failed(std::io::Error::other(why)))
}
