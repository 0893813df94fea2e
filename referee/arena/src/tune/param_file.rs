//! Parameter files, as other tuners write them: a table with a parameter a line, or JSON.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::anyhow;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::params::{Kind, Param};
use plyground_text::output::{note, warn};
use plyground_text::{bad_input, quoted, read_text};

const FORM: &str = "name, [int|float,] start, min, max[, c_end[, r_end]]";
const LARGEST_FILE_MB: u64 = 1;
/// Every value is passed to every bot that starts, and stored with every step.
const MOST_PARAMS: usize = 2000;

/// In the order of OpenBench's columns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Field {
    Name,
    Kind,
    Start,
    Min,
    Max,
    CEnd,
    REnd,
    Remark,
}

/// What a heading or a key may call each field, in lower case and with only its letters.
const TITLES: [(Field, &str); 8] = [
    (Field::Name, "name param parameter variable"),
    (Field::Kind, "type kind datatype intfloat"),
    (Field::Start, "start value default init initial"),
    (Field::Min, "min minvalue minimum lower"),
    (Field::Max, "max maxvalue maximum upper"),
    (Field::CEnd, "cend c step"),
    (Field::REnd, "rend r"),
    (Field::Remark, "comment description note notes remark"),
];

/// One parameter, as it is written.
type Row = BTreeMap<Field, String>;

struct Reader<'a> {
    path: &'a Path,
    params: Vec<Param>,
    /// Each parameter that has no type, with the one that it was given.
    guesses: Vec<String>,
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Param>> {
    let shown = path.display();
    let text = &read_text(path, LARGEST_FILE_MB)?;
    let mut reader = Reader {
        path,
        params: Vec::new(),
        guesses: Vec::new(),
    };
    let is_padding = |c: char| c == '[' || c.is_whitespace();
    let is_json = |line: &str| line.trim_start_matches(is_padding).starts_with('{');
    let read = match text.lines().any(is_json) {
        true => reader.read_json(text),
        false => reader.read_table(text),
    };
    read.map_err(|why| bad_input!("{shown}, {why}"))?;
    if reader.params.is_empty() {
        return Err(bad_input!("{shown} holds no parameter; a line is: {FORM}"));
    }
    if reader.params.iter().all(Param::is_frozen) {
        return Err(bad_input!(
            "{shown} has nothing to tune: each min equals its max"
        ));
    }
    if !reader.guesses.is_empty() {
        let guesses = reader.guesses.join(", ");
        warn(&format!(
            "{shown} gives no type for these, so they are tuned as: {guesses}"
        ));
    }
    Ok(reader.params)
}

impl Reader<'_> {
    fn read_table(&mut self, text: &str) -> anyhow::Result<()> {
        let text = text.replace("\r\n", "\n");
        let lines = text.split(['\n', '\r']);
        let mut all_cells = lines.clone().flat_map(cells);
        let has_decimal_commas = all_cells.any(|it| it.contains(',') && number(it).is_ok());
        let mut columns = Vec::new();
        for (line, number) in lines.zip(1..) {
            let cells = cells(line);
            if cells.is_empty() {
                continue;
            }
            if self.params.is_empty() && is_heading(line) {
                columns = named_columns(&cells).unwrap_or(columns);
                let shown = self.path.display();
                note(&format!("{shown}, line {number} is taken for a heading"));
                continue;
            }
            let mut doubtful = cells.iter().filter(|_| has_decimal_commas);
            let added = (doubtful.try_for_each(|cell| refuse_thousands(cell, '.')))
                .and_then(|()| self.add(&row(&cells, &columns)?));
            added.map_err(|why| anyhow!("line {number}: {why}"))?;
        }
        Ok(())
    }

    fn read_json(&mut self, text: &str) -> anyhow::Result<()> {
        let mut values = serde_json::Deserializer::from_str(text).into_iter();
        values.try_for_each(|json| {
            let json = json.map_err(|why| anyhow!("which is not valid JSON: {why}"))?;
            self.add_json(None, json)
        })
    }

    /// Adds the parameters in `json`. One that has no name is called after its `key`.
    fn add_json(&mut self, key: Option<String>, json: Json) -> anyhow::Result<()> {
        let is_field =
            |it: &(String, Json)| matches!(it.1, Json::Plain(_)) && field(&it.0).is_some();
        let added = match json {
            Json::List(items) => {
                return items.into_iter().try_for_each(|it| self.add_json(None, it))
            }
            Json::Object(entries) if !entries.iter().any(is_field) => {
                let mut entries = entries.into_iter();
                return entries.try_for_each(|(key, json)| self.add_json(Some(key), json));
            }
            Json::Object(entries) => json_row(key.clone(), entries).and_then(|row| self.add(&row)),
            Json::Plain(_) => Err("expected an object with a value, a min and a max".into()),
        };
        let place = key.map_or((self.params.len() + 1).to_string(), |key| quoted(&key));
        added.map_err(|why| anyhow!("parameter {place}: {why}"))
    }

    fn add(&mut self, row: &Row) -> Result<(), String> {
        let cell = |field| row.get(&field).filter(|cell| !cell.is_empty());
        let needed = |field, title| cell(field).ok_or_else(|| format!("it has no {title}"));
        let step = |field| cell(field).map(|cell| number(cell)).transpose();
        let given = cell(Field::Kind).map(|cell| kind(cell)).transpose()?;
        let param = Param {
            name: needed(Field::Name, "name")?.clone(),
            kind: given.unwrap_or_else(|| implied_kind(row)),
            start: number(needed(Field::Start, "start or value")?)?,
            min: number(needed(Field::Min, "min")?)?,
            max: number(needed(Field::Max, "max")?)?,
            c_end: step(Field::CEnd)?,
            r_end: step(Field::REnd)?,
        };
        param.check()?;
        if self.params.iter().any(|other| other.name == param.name) {
            return Err(format!("{} is given twice", param.name));
        }
        if self.params.len() == MOST_PARAMS {
            return Err(format!("a run takes up to {MOST_PARAMS} parameters"));
        }
        if given.is_none() && !param.is_frozen() {
            let kind = if param.kind == Kind::Int {
                "int"
            } else {
                "float"
            };
            self.guesses.push(format!("{kind} {}", param.name));
        }
        self.params.push(param);
        Ok(())
    }
}

fn field(title: &str) -> Option<Field> {
    let title = title
        .replace(|c: char| !c.is_alphabetic(), "")
        .to_lowercase();
    let found = TITLES
        .iter()
        .find(|it| it.1.split(' ').any(|known| known == title));
    found.map(|it| it.0)
}

/// The cells of a line, without its comment or any empty cells at its end.
fn cells(line: &str) -> Vec<&str> {
    let line = line.split('#').next().unwrap_or_default();
    // The first separator follows the name, so later ones of another kind belong to numbers.
    let separator = line.trim().chars().find(|c| ",;\t|".contains(*c));
    let mut cells: Vec<&str> = match separator {
        Some(separator) => line.trim().split(separator).collect(),
        None => line.split_whitespace().collect(),
    };
    for cell in &mut cells {
        *cell = cell.trim().trim_matches('"').trim();
    }
    while cells.last() == Some(&"") {
        cells.pop();
    }
    cells
}

/// A parameter with a mistake in it must not pass for one, and be dropped.
fn is_heading(line: &str) -> bool {
    let numbers = |words: &[&str]| words.iter().filter(|word| number(word).is_ok()).count();
    let (cells, words) = (cells(line), line.split([',', ';', '\t', '|', ' ']));
    numbers(&cells) < 2
        && numbers(&Vec::from_iter(words)) < 3
        && cells.get(1).is_none_or(|cell| kind(cell).is_err())
}

/// The field of each column, if the heading names all that a parameter needs.
fn named_columns(heading: &[&str]) -> Option<Vec<Option<Field>>> {
    let columns: Vec<_> = heading.iter().map(|title| field(title)).collect();
    let needed = [Field::Name, Field::Start, Field::Min, Field::Max].map(Some);
    (needed.iter().all(|it| columns.contains(it))).then_some(columns)
}

/// `columns` is empty if there is no heading.
fn row(cells: &[&str], columns: &[Option<Field>]) -> Result<Row, String> {
    let mut usual = Vec::from_iter(TITLES.map(|it| it.0));
    // Fishtest's lines have no type.
    let has_kind = cells.get(1).is_none_or(|cell| number(cell).is_err());
    usual.retain(|&it| it != Field::Remark && (has_kind || it != Field::Kind));
    let (count, least) = (cells.len(), usual.len() - 2);
    let most = usual.len().max(columns.len());
    let ends_in_remark = columns.last() == Some(&Some(Field::Remark));
    if count > most && !ends_in_remark || count < least && columns.is_empty() {
        return Err(format!(
            "expected {least} to {most} cells, not {count}: {FORM}"
        ));
    }
    let entry = |(place, cell): (usize, &&str)| {
        // Under an unknown title, a number or a type is what usually stands there.
        let fits = columns.is_empty() || number(cell).is_ok() || kind(cell).is_ok();
        let unnamed = usual.get(place).copied();
        let unnamed = unnamed.filter(|&it| fits && !columns.contains(&Some(it)));
        let field = columns.get(place).copied().flatten().or(unnamed)?;
        Some((field, cell.to_string()))
    };
    Ok(cells.iter().enumerate().filter_map(entry).collect())
}

fn json_row(key: Option<String>, entries: Vec<(String, Json)>) -> Result<Row, String> {
    let mut row = Row::new();
    for (title, json) in entries {
        let (field, cell) = match (field(&title), json) {
            (None, _) => {
                note(&format!("the key {} is passed over", quoted(&title)));
                continue;
            }
            (Some(Field::Remark), _) | (_, Json::Plain(Value::Null)) => continue,
            (Some(field), Json::Plain(Value::String(text))) => (field, text.trim().into()),
            (Some(field), Json::Plain(value)) => (field, value.to_string()),
            _ => return Err(format!("expected one value for {}", quoted(&title))),
        };
        if row.insert(field, cell).is_some() {
            return Err(format!(
                "{} says again what another key says",
                quoted(&title)
            ));
        }
    }
    row.entry(Field::Name).or_insert(key.unwrap_or_default());
    Ok(row)
}

fn kind(cell: &str) -> Result<Kind, String> {
    match cell.to_ascii_lowercase().as_str() {
        "int" | "integer" => Ok(Kind::Int),
        "float" | "double" | "real" => Ok(Kind::Float),
        _ => Err(format!("expected int or float, not {}", quoted(cell))),
    }
}

/// An integer, if its start and bounds are whole and its step could move one. With no step, they
/// also have to be written as integers.
fn implied_kind(row: &Row) -> Kind {
    let step = row.get(&Field::CEnd).and_then(|cell| number(cell).ok());
    let is_whole = |cell: &String| match step {
        Some(step) => step >= 0.5 && number(cell).is_ok_and(|it| it.fract() == 0.0),
        None => cell.replace('−', "-").parse::<i64>().is_ok(),
    };
    match row
        .range(Field::Start..=Field::Max)
        .all(|it| is_whole(it.1))
    {
        true => Kind::Int,
        false => Kind::Float,
    }
}

/// Refuses a number in which `mark` could stand before thousands as well as before decimals.
fn refuse_thousands(cell: &str, mark: char) -> Result<(), String> {
    match cell.split_once(mark) {
        Some((whole, rest)) if rest.len() == 3 && whole.parse::<i16>().is_ok_and(|it| it != 0) => {
            Err(format!("write {cell} as {whole}{rest} or {whole}.{rest}0"))
        }
        _ => Ok(()),
    }
}

/// Takes a decimal comma too.
fn number(cell: &str) -> Result<f64, String> {
    refuse_thousands(cell, ',')?;
    let number = cell.replace(',', ".").replace('−', "-").parse::<f64>().ok();
    let number = number.filter(|number| number.is_finite());
    number.ok_or_else(|| format!("expected a number, not {}", quoted(cell)))
}

/// `Value` would sort an object's keys, and drop one that comes twice.
#[derive(Deserialize)]
#[serde(untagged)]
enum Json {
    List(Vec<Json>),
    Object(#[serde(deserialize_with = "entries")] Vec<(String, Json)>),
    Plain(Value),
}

fn entries<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<(String, Json)>, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<(String, Json)>;

        fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
    from.deserialize_map(Entries)
}
