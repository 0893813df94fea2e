//! JSON files: which program's they are, and the games of Othello Quest.

use plyground_engine::records::{About, Cause, Record};
use serde_json::Value;

use super::{collect_games, site, Collection, Imported, Reader};

/// A download may wrap its game in this many objects, such as `success` and `gameResult`.
const DEEPEST_WRAPPING: usize = 3;
const NO_GAME: &str =
    "this JSON has no `frames`, `outputs` or `position.moves`, so it is no replay, log or game";

/// Reads one game, an array of games, or one game after another.
pub(super) fn read(reader: &Reader, text: &str) -> Result<Collection, String> {
    let values = serde_json::Deserializer::from_str(text);
    let values = values.into_iter::<Value>().flat_map(|value| match value {
        Ok(Value::Array(items)) => items.into_iter().map(Ok).collect(),
        other => vec![other],
    });
    let game = |(value, number): (serde_json::Result<Value>, usize)| {
        let found = value.map_err(describe).and_then(|value| {
            find_game(reader, &value, number, DEEPEST_WRAPPING).ok_or(NO_GAME.into())
        });
        found.unwrap_or_else(|why| Imported::new(number, About::default(), Err(why)))
    };
    Ok(collect_games(values.zip(1..).map(game))?.into())
}

fn describe(error: serde_json::Error) -> String {
    match error.is_eof() {
        true => format!("the JSON is cut short, on line {}", error.line()),
        false => format!("bad JSON: {error}"),
    }
}

fn find_game(reader: &Reader, value: &Value, number: usize, depth: usize) -> Option<Imported> {
    let wrapped = || {
        let mut inner = value.as_object().filter(|_| depth > 0)?.values();
        inner.find_map(|inner| find_game(reader, inner, number, depth - 1))
    };
    site::from_download(reader, value, number)
        .or_else(|| site::from_log(reader, value, number))
        .or_else(|| from_quest(reader, value, number))
        .or_else(wrapped)
}

/// An object's value under a key in either letter case, or else null.
pub(super) fn field<'a>(value: &'a Value, key: &str) -> &'a Value {
    let mut fields = value.as_object().into_iter().flatten();
    let found = fields.find(|(name, _)| name.eq_ignore_ascii_case(key));
    found.map_or(&Value::Null, |(_, value)| value)
}

/// A number, which another tool may have saved as `1.0` or `"1"`.
pub(super) fn number_in(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.parse().ok())
}

/// An entry has a move, `{"m": "f5"}`, or how the game ended, `{"s": "LOSE:RESIGN"}`, or both.
fn from_quest(reader: &Reader, value: &Value, number: usize) -> Option<Imported> {
    let position = field(value, "position");
    let entries = field(position, "moves").as_array()?;
    let record = match number_in(field(position, "size")).filter(|&size| size != 8.0) {
        Some(size) => Err(format!(
            "its board is {size}×{size}, and only 8×8 is played here"
        )),
        None => quest_record(reader, entries),
    };
    let player = |seat: usize| field(&field(value, "players")[seat], "name").as_str();
    let status = entries.last().and_then(|last| field(last, "s").as_str());
    let status = status.unwrap_or_default().to_uppercase();
    // A win or a loss is that of the side to move. A record's moves include its passes.
    let mover = record.as_ref().map_or(0, |it| it.moves().len() % 2);
    let about = About {
        title: String::new(),
        players: [0, 1].map(|seat| player(seat).unwrap_or_default().into()),
        winner: match status.split(':').next() {
            Some("LOSE") => Some(1 - mover),
            Some("WIN") => Some(mover),
            _ => None,
        },
        cause: Cause::named_in(&status),
    };
    Some(Imported::new(number, about, record))
}

fn quest_record(reader: &Reader, entries: &[Value]) -> Result<Record, String> {
    let mut names = Vec::new();
    for (entry, number) in entries.iter().zip(1..) {
        let is_status = || field(entry, "s").as_str().is_some_and(|it| it.len() > 2);
        match field(entry, "m").as_str() {
            Some("-") => names.push("pass".into()),
            Some(name) => names.push(name.into()),
            None if number == entries.len() && is_status() => {}
            None => return Err(format!("move {number} has no `m`")),
        }
    }
    reader.study.replay(None, &names)
}
