//! Plain text: the engine's forms, or what was copied from a replay's console.

use plyground_engine::notation::normalise;
use plyground_engine::records::{Entry, Form};

use super::{collect_games, site, Collection, Imported, Purpose, Reader, LONGEST_LINE};

/// No game has this many moves, so no more lines than this make one.
const MOST_JOINED_LINES: usize = 128;

/// Refuses a line that is too long for any form but GGF, which may put a whole archive on one.
pub(super) fn check_lines(text: &str) -> Result<(), String> {
    let is_too_long = |line: &str| line.len() > LONGEST_LINE && !line.contains("(;");
    match with_lf(text).lines().position(is_too_long) {
        Some(before) => Err(format!(", line {}: the line is over 64 KB", before + 1)),
        None => Ok(()),
    }
}

fn with_lf(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

pub(super) fn read(reader: &Reader, text: &str) -> Result<Collection, String> {
    let text = &with_lf(text);
    if let Some(game) = site::from_console(reader, text) {
        return Ok(vec![game].into());
    }
    check_lines(text)?;
    let entries = collect_games(reader.study.read(text))?;
    let first_game = entries
        .iter()
        .find(|it| it.form != Form::Prose)
        .map(|it| it.line);
    let is_title = |line| first_game.is_none_or(|first| line < first);
    let is_passed_over = |it: &Entry| {
        it.form == Form::Prose && (reader.purpose == Purpose::Games || is_title(it.line))
    };
    let (prose, mut entries): (Vec<_>, Vec<_>) = entries.into_iter().partition(is_passed_over);
    if let Some(whole) = joined(reader, text, &entries) {
        entries = vec![whole];
    }
    let expected = |entry: Entry| (entry.line, entry.record.err().unwrap_or_default());
    Ok(Collection {
        games: entries.into_iter().zip(1..).map(imported).collect(),
        prose: prose.into_iter().map(expected).collect(),
    })
}

fn imported((entry, number): (Entry, usize)) -> Imported {
    let place = match entry.form {
        Form::Tagged => format!("game {number}, line {}", entry.line),
        _ => format!("line {}", entry.line),
    };
    let blame_bytes = |why: String| match why.contains(char::REPLACEMENT_CHARACTER) {
        true => "the line is not UTF-8".into(),
        false => why,
    };
    Imported {
        place,
        ..Imported::new(number, entry.about, entry.record.map_err(blame_bytes))
    }
}

/// One game whose list goes on over several lines, unless each line is a game of its own.
fn joined(reader: &Reader, text: &str, entries: &[Entry]) -> Option<Entry> {
    let is_short = |entry: &Entry| entry.record.as_ref().is_ok_and(|it| it.moves().len() == 1);
    let are_apart = entries.iter().all(|it| it.record.is_ok()) && !entries.iter().all(is_short);
    let are_lists = entries.iter().all(|it| it.form == Form::List);
    if reader.purpose != Purpose::Games
        || !are_lists
        || are_apart
        || !(2..=MOST_JOINED_LINES).contains(&entries.len())
    {
        return None;
    }
    let is_listed = |(_, number): &(&str, usize)| entries.iter().any(|it| it.line == *number);
    let lines = text.lines().zip(1..).filter(is_listed);
    let parts: Vec<_> = lines.map(|(line, _)| without_comment(line)).collect();
    let mut whole = reader.study.read(&parts.join(" ")).next()?;
    whole.line = entries[0].line;
    // A numbered list is one game even where it goes wrong, and its error then names the move.
    let is_numbered = parts[0].trim_start().starts_with('1')
        && parts[1]
            .trim_start()
            .starts_with(['2', '3', '4', '5', '6', '7', '8', '9']);
    (whole.record.is_ok() || is_numbered && parts[0].contains('.')).then_some(whole)
}

/// The contest's semicolons are kept, as commas.
fn without_comment(line: &str) -> String {
    match line.trim_end().ends_with(';') {
        true => normalise(&line.replace(';', ",")),
        false => normalise(line),
    }
}
