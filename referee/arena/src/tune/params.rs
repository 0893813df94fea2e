//! The parameter file: `name, int|float, start, min, max[, c_end[, r_end]]`, one a line.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

use plyground_text::bad_input;
use plyground_text::output::note;
use plyground_text::quoted;

const FORM: &str = "name, int|float, start, min, max[, c_end[, r_end]]";
const LARGEST_FILE: u64 = 1024 * 1024;
/// Every value is passed to every bot that starts, and stored with every step.
const MOST_PARAMS: usize = 2000;
/// Up to here, a float holds every whole number.
const LARGEST_NUMBER: f64 = 1e15;
/// In a command line, these already stand for something else.
const TAKEN_NAMES: [&str; 2] = ["seed", "log"];
/// A float is passed in steps of about a millionth of its range.
const DIGITS_OF_THE_RANGE: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Int,
    Float,
}

/// A line of the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Param {
    pub name: String,
    pub kind: Kind,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    pub c_end: Option<f64>,
    pub r_end: Option<f64>,
}

impl Param {
    pub fn range(&self) -> f64 {
        self.max - self.min
    }

    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }

    /// The nearest value that a bot may be given.
    pub fn rounded(&self, value: f64) -> f64 {
        let decimals = match self.kind {
            Kind::Int => 0.0,
            Kind::Float => DIGITS_OF_THE_RANGE - self.range().log10().floor(),
        };
        let text = format!("{value:.*}", decimals.max(0.0) as usize);
        // Adding 0 makes -0 plain.
        self.clamp(text.parse().unwrap_or(value)) + 0.0
    }

    /// Says what is wrong with it.
    pub fn check(&self) -> Result<(), String> {
        let Param {
            name,
            start,
            min,
            max,
            ..
        } = self;
        let steps = [self.c_end, self.r_end];
        let mut numbers = [*start, *min, *max]
            .into_iter()
            .chain(steps.into_iter().flatten());
        Err(if !is_name(name) {
            let rule = "letters, digits and _, and no digit first";
            format!("{} is no name for a variable: use {rule}", quoted(name))
        } else if TAKEN_NAMES.contains(&name.as_str()) {
            format!("{{{name}}} is the referee's own; choose another name")
        } else if !numbers.all(|number| number.abs() <= LARGEST_NUMBER) {
            format!("the numbers of {name} have to lie within {LARGEST_NUMBER:e} of 0")
        } else if min >= max {
            format!("the min of {name}, {min}, is not below its max, {max}")
        } else if !(min..=max).contains(&start) {
            format!("the start of {name}, {start}, is outside {min} to {max}")
        } else if self.kind == Kind::Int && (min.fract() != 0.0 || max.fract() != 0.0) {
            format!("{name} is an int, so its min and max have to be whole")
        } else if steps.into_iter().flatten().any(|step| step <= 0.0) {
            format!("the c_end and r_end of {name} have to be above 0")
        } else {
            return Ok(());
        })
    }
}

/// Whether `text` can name an environment variable on every system.
fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

pub fn read(path: &Path) -> anyhow::Result<Vec<Param>> {
    let shown = path.display();
    let mut text = String::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_string(&mut text))
        .map_err(|error| bad_input!("cannot read the parameters in {shown}: {error}"))?;
    if text.len() as u64 > LARGEST_FILE {
        return Err(bad_input!(
            "{shown} is over 1 MB, so it is no parameter file"
        ));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut params: Vec<Param> = Vec::new();
    for (line, number) in text.split(['\n', '\r']).zip(1..) {
        let cells = cells(line);
        if cells.is_empty() {
            continue;
        }
        if params.is_empty() && is_heading(&cells) {
            note(&format!("{shown}, line {number} is taken for a heading"));
            continue;
        }
        let param = parse(&cells, &params);
        params.push(param.map_err(|why| bad_input!("{shown}, line {number}: {why}"))?);
    }
    if params.is_empty() {
        return Err(bad_input!("{shown} holds no parameter; a line is: {FORM}"));
    }
    Ok(params)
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

fn parse(cells: &[&str], earlier: &[Param]) -> Result<Param, String> {
    let ([name, kind_name, start, min, max, steps @ ..], ..=7) = (cells, cells.len()) else {
        return Err(format!(
            "expected 5 to 7 cells, not {}: {FORM}",
            cells.len()
        ));
    };
    let step = |place: usize| {
        let cell = steps.get(place).filter(|cell| !cell.is_empty());
        cell.map(|cell| number(cell)).transpose()
    };
    let param = Param {
        name: name.to_string(),
        kind: kind(kind_name)?,
        start: number(start)?,
        min: number(min)?,
        max: number(max)?,
        c_end: step(0)?,
        r_end: step(1)?,
    };
    param.check()?;
    if earlier.iter().any(|other| other.name == param.name) {
        return Err(format!("{name} is given twice"));
    }
    if earlier.len() == MOST_PARAMS {
        return Err(format!("a run takes up to {MOST_PARAMS} parameters"));
    }
    Ok(param)
}

fn kind(cell: &str) -> Result<Kind, String> {
    match cell.to_ascii_lowercase().as_str() {
        "int" => Ok(Kind::Int),
        "float" => Ok(Kind::Float),
        _ => Err(format!("expected int or float, not {}", quoted(cell))),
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

/// A `{name}` in a command line that nothing will fill in. `${name}` is a shell's.
pub fn unknown_placeholder<'a>(command: &'a str, params: &[Param]) -> Option<&'a str> {
    let is_known = |name| name == "seed" || params.iter().any(|param| param.name == name);
    command.match_indices('{').find_map(|(at, _)| {
        let (name, _) = command[at + 1..].split_once('}')?;
        (is_name(name) && !is_known(name) && !command[..at].ends_with('$')).then_some(name)
    })
}
