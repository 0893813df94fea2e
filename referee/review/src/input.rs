//! The text that a bot read in a recorded game, to pipe into it again.

use super::Subject;
use plyground_games::find_move;
use plyground_games::session::Session;
use plyground_games::{given, Setup};
use plyground_import::Reader;
use plyground_text::counted;

/// All that the side to move at `ply` was sent, that turn included. With `walk`, the earlier
/// moves are an opening, so that a bot which keeps its own board cannot leave the game.
pub fn up_to(reader: &Reader, subject: Subject, ply: usize, walk: bool) -> Result<String, String> {
    let (names, calls) = (reader.study.names(subject.record), &subject.game.calls);
    let no_such_move = || {
        format!(
            "there is no move {ply}: the game has {}",
            counted(names.len() as u64, "move")
        )
    };
    let earlier = names.get(..ply - 1).ok_or_else(no_such_move)?;
    let hears_openings = given::is_walked(reader.kind);
    let opening_plies = if walk {
        earlier.len()
    } else {
        calls.opening_plies.min(names.len())
    };
    if hears_openings && subject.record.board().is_some() {
        return Err(
            "a bot of this game hears only moves, and the record starts from a board".into(),
        );
    }
    if !hears_openings && ply <= opening_plies {
        return Err(format!(
            "move {ply} is of the opening, for which no bot was called; --walk shows its input"
        ));
    }
    let opening = given::opening(reader.kind, subject.record.board(), &names[..opening_plies]);
    let mut session = Session::start(reader.kind, &calls.setup.unwrap_or(Setup::PLAIN), &opening)?;
    let mut read = [String::new(), String::new()];
    for (index, name) in
        earlier
            .iter()
            .enumerate()
            .skip(if hears_openings { 0 } else { opening_plies })
    {
        let seat = session.game().to_act().ok_or_else(no_such_move)?;
        read[seat] += &session.input();
        match index
            .checked_sub(calls.opening_plies)
            .and_then(|chosen| calls.replies.get(chosen))
        {
            Some(reply) => session.apply(reply)?,
            None => session.apply(&find_move(session.game(), name)?.reply)?,
        };
    }
    let seat = session.game().to_act().ok_or_else(no_such_move)?;
    Ok(std::mem::take(&mut read[seat]) + &session.input())
}
