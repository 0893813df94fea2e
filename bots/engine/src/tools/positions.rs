//! The positions that people pipe into a bot, in any of the plain-text forms.

use crate::program::input::{coordinates, Failure, Fallible, Input};
use crate::program::options::Profile;
use crate::rules::game::Position;
use crate::rules::records;
use std::cell::Cell;

/// Refuses what only the referee reads. Call it before any line is taken.
pub fn expect_plain_text(profile: &Profile, input: &mut Input) -> Fallible<()> {
    let found = match input.upcoming()?.iter().take(16).any(|&byte| byte == 0) {
        true => "UTF-8 text, found a WTHOR file or other bytes",
        false => match input.peek()?.map(str::to_lowercase) {
            Some(line) if line == "[" || line.trim_start_matches(['[', ' ']).starts_with('{') => {
                "a position, found JSON"
            }
            Some(line) if line.starts_with("standard ") && line.contains("stream:") => {
                "a position, found a replay's console"
            }
            _ => return Ok(()),
        },
    };
    let game = profile.program.trim_end_matches("-bot");
    Err(Failure::BadInput(format!(
        "line 1: expected {found}; `referee review {game} FILE` reads games that are kept so"
    )))
}

/// Whether the line after the one peeked at is `row col`. In a contest's turn it is a count.
pub fn lists_rows_and_columns<P: Position>(input: &mut Input) -> Fallible<bool> {
    if !P::ROW_AND_COLUMN {
        return Ok(false);
    }
    let upcoming = String::from_utf8_lossy(input.upcoming()?);
    let next = upcoming
        .lines()
        .map(str::trim)
        .find(|line| !line.is_empty());
    Ok(next.and_then(coordinates).is_some())
}

/// Hands over the last position of each record as soon as it is read. A bad one ends the input.
pub fn for_each<P: Position>(
    input: &mut Input,
    mut answer: impl FnMut(&P) -> Fallible<()>,
) -> Fallible<()> {
    let unreadable = Cell::new(Ok(()));
    let lines = std::iter::from_fn(|| {
        input.take_line().unwrap_or_else(|failure| {
            unreadable.set(Err(failure));
            None
        })
    });
    for entry in records::read::<P>(lines) {
        unreadable.replace(Ok(()))?;
        let blame = |why: String| {
            let is_text = !why.contains(char::REPLACEMENT_CHARACTER);
            let why = if is_text { &why } else { "expected UTF-8 text" };
            Failure::BadInput(format!("line {}: {why}", entry.line))
        };
        let positions = entry.record.map_err(blame)?.positions::<P>();
        answer(&positions[positions.len() - 1])?;
    }
    unreadable.into_inner()
}
