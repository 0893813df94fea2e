//! Plain text: the engine's forms, a table, or what was copied from a replay's console.

use plyground_engine::records::{Entry, Form};

use super::{collect_games, site, table, Collection, Imported, Purpose, Reader, LONGEST_LINE};

/// Refuses a line that is too long for any form but GGF, which may put a whole archive on one.
pub(super) fn check_lines(text: &str) -> Result<(), String> {
    let is_too_long = |line: &str| line.len() > LONGEST_LINE && !line.contains("(;");
    match text.lines().position(is_too_long) {
        Some(before) => Err(format!(", line {}: the line is over 64 KB", before + 1)),
        None => Ok(()),
    }
}

pub(super) fn read(reader: &Reader, text: &str) -> Result<Collection, String> {
    if let Some(game) = site::from_console(reader, text) {
        return Ok(vec![game].into());
    }
    check_lines(text)?;
    if let Some(table) = table::read(reader, text) {
        return table;
    }
    let mut entries = match reader.purpose {
        Purpose::Games => reader.study.read_wrapped(text).peekable(),
        Purpose::Openings => reader.study.read(text).peekable(),
    };
    let titles = std::iter::from_fn(|| entries.next_if(|it| it.form == Form::Prose));
    let mut collection = Collection {
        titles: collect_games(titles.map(|it| (it.line, it.record.err().unwrap_or_default())))?,
        games: collect_games(entries.zip(1..).map(imported))?,
    };
    let first_fault = match collection.games.first_mut() {
        Some(game) => game.record.as_mut().err(),
        None => collection.titles.first_mut().map(|(_, why)| why),
    };
    let has_columns = text.lines().next().is_some_and(|it| it.contains(','));
    if let Some(why) = first_fault.filter(|why| has_columns && why.starts_with("column 1:")) {
        *why += "; a table needs a column named `moves`, with games in it";
    }
    Ok(collection)
}

fn imported((entry, number): (Entry, usize)) -> Imported {
    let blame_bytes = |why: String| match why.contains(char::REPLACEMENT_CHARACTER) {
        true => "the line is not UTF-8".into(),
        false => why,
    };
    let game = Imported::new(number, entry.about, entry.record.map_err(blame_bytes));
    let mut game = game.on_line(entry.line);
    if entry.form == Form::Tagged {
        game.place.insert_str(0, &format!("game {number}, "));
    }
    game
}
