//! A constant that is tuned.

use serde::{Deserialize, Serialize};

use plyground_text::quoted;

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

    /// Whether it only passes its start on to the bot.
    pub fn is_frozen(&self) -> bool {
        self.min == self.max
    }

    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }

    /// The nearest value that a bot may be given.
    pub fn rounded(&self, value: f64) -> f64 {
        let decimals = match self.kind {
            _ if self.is_frozen() => return self.start,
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
        } else if min > max {
            format!("the min of {name}, {min}, is not below its max, {max}")
        } else if !(min..=max).contains(&start) {
            format!("the start of {name}, {start}, is outside {min} to {max}")
        } else if self.kind == Kind::Int && (min.fract() != 0.0 || max.fract() != 0.0) {
            format!("{name} is an int, so its min and max have to be whole")
        } else if min < max && steps.into_iter().flatten().any(|step| step <= 0.0) {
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

/// A `{name}` in a command line that nothing will fill in. `${name}` is a shell's.
pub fn unknown_placeholder<'a>(command: &'a str, params: &[Param]) -> Option<&'a str> {
    let is_known = |name| name == "seed" || params.iter().any(|param| param.name == name);
    command.match_indices('{').find_map(|(at, _)| {
        let (name, _) = command[at + 1..].split_once('}')?;
        (is_name(name) && !is_known(name) && !command[..at].ends_with('$')).then_some(name)
    })
}
