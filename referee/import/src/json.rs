//! JSON files: which program's they are, and the games of Othello Quest.

use plyground_engine::records::About;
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

/// A move is `{"m": "f5"}`. A pass is `-`, and an entry without `m` tells how the game ended.
fn from_quest(reader: &Reader, value: &Value, number: usize) -> Option<Imported> {
    let position = field(value, "position");
    let entries = field(position, "moves").as_array()?;
    let names = entries
        .iter()
        .filter_map(|entry| field(entry, "m").as_str());
    let names: Vec<String> = names
        .filter(|&name| name != "-")
        .map(String::from)
        .collect();
    let player = |seat: usize| {
        field(&field(value, "players")[seat], "name")
            .as_str()
            .unwrap_or_default()
            .into()
    };
    let about = About {
        players: [0, 1].map(player),
        ..About::default()
    };
    let record = match field(position, "size").as_u64().filter(|&size| size != 8) {
        Some(size) => Err(format!(
            "its board is {size}×{size}, and only 8×8 is played here"
        )),
        None => reader.study.replay(None, &names),
    };
    Some(Imported::new(number, about, record))
}
