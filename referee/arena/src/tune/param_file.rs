//! Parameter files, as other tuners write them: a table with a parameter a line, or JSON.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::anyhow;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::params::{Kind, Param};
use plyground_text::output::note;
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
    let read = match text.trim_start_matches(|c: char| c == '[' || c.is_whitespace()) {
        rest if rest.starts_with('{') => reader.read_json(text),
        _ => reader.read_table(text),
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
        note(&format!(
            "{shown} gives no type for these, so they are tuned as: {guesses}"
        ));
    }
    Ok(reader.params)
}

impl Reader<'_> {
    fn read_table(&mut self, text: &str) -> anyhow::Result<()> {
        let mut columns = None;
        for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            let cells = cells(line);
            if cells.is_empty() {
                continue;
            }
            if self.params.is_empty() && is_heading(&cells) {
                columns = named_columns(&cells).or(columns);
                let shown = self.path.display();
                note(&format!("{shown}, line {number} is taken for a heading"));
                continue;
            }
            let added = row(&cells, columns.as_deref()).and_then(|row| self.add(&row));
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

fn is_heading(cells: &[&str]) -> bool {
    let numbers = cells.iter().filter(|cell| number(cell).is_ok());
    numbers.count() < 2 && cells.get(1).is_none_or(|cell| kind(cell).is_err())
}

/// The columns of a heading that names them. One with unknown titles among the usual order is
/// taken for that order.
fn named_columns(heading: &[&str]) -> Option<Vec<Field>> {
    let known: Vec<_> = heading.iter().filter_map(|title| field(title)).collect();
    let has_range = known.contains(&Field::Min) && known.contains(&Field::Max);
    let is_usual = known.len() < heading.len() && known.is_sorted() && field(heading[0]).is_some();
    let columns = heading.iter().map(|it| field(it).unwrap_or(Field::Remark));
    let has_rest = known.contains(&Field::Name) && known.contains(&Field::Start);
    (has_range && has_rest && !is_usual).then(|| columns.collect())
}

fn row(cells: &[&str], columns: Option<&[Field]>) -> Result<Row, String> {
    let mut usual = Vec::from_iter(TITLES.map(|it| it.0));
    // Fishtest's lines have no type.
    let has_kind = cells.get(1).is_none_or(|cell| number(cell).is_err());
    usual.retain(|&it| it != Field::Remark && (has_kind || it != Field::Kind));
    let (count, most) = (cells.len(), usual.len());
    match columns {
        Some(named) if count > named.len() && named.last() != Some(&Field::Remark) => {
            return Err(format!(
                "it has {count} cells, and the heading {}",
                named.len()
            ));
        }
        None if !(most - 2..=most).contains(&count) => {
            return Err(format!(
                "expected {} to {most} cells, not {count}: {FORM}",
                most - 2
            ));
        }
        _ => {}
    }
    let columns = columns.unwrap_or(&usual).iter().copied();
    Ok(columns.zip(cells.iter().map(|it| it.to_string())).collect())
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

/// An integer, if its start and bounds are written as whole numbers and its step could move one.
fn implied_kind(row: &Row) -> Kind {
    let mut numbers = row.range(Field::Start..=Field::Max).map(|it| it.1);
    let is_whole = numbers.all(|cell| cell.replace('−', "-").parse::<i64>().is_ok());
    let step = row.get(&Field::CEnd).and_then(|cell| number(cell).ok());
    match is_whole && step.is_none_or(|step| step >= 0.5) {
        true => Kind::Int,
        false => Kind::Float,
    }
}

/// Takes a decimal comma too, unless it could mark thousands.
fn number(cell: &str) -> Result<f64, String> {
    if let Some((whole, rest)) = cell.split_once(',') {
        if rest.len() == 3 && whole.parse::<i16>().is_ok_and(|whole| whole != 0) {
            return Err(format!("write {cell} as {whole}{rest} or {whole}.{rest}"));
        }
    }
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
