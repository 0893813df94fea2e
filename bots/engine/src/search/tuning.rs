//! Search constants that the environment can set. `build.rs` makes one of each line of a
//! game's `parameters.rs`.

use std::ops::{Deref, RangeInclusive};
use std::sync::OnceLock;

// A module for each game, and `GAMES`, which has each game's name with its parameters.
include!(concat!(env!("OUT_DIR"), "/parameters.rs"));

/// A constant, unless an environment variable has its name.
pub struct Parameter {
    name: &'static str,
    default: i32,
    range: RangeInclusive<i32>,
    chosen: OnceLock<i32>,
}

impl Parameter {
    pub const fn new(name: &'static str, default: i32, range: RangeInclusive<i32>) -> Self {
        Self {
            name,
            default,
            range,
            chosen: OnceLock::new(),
        }
    }

    fn read_environment(&self) -> Result<(), String> {
        let Some(text) = std::env::var_os(self.name) else {
            return Ok(());
        };
        let value = text.to_string_lossy().trim().parse().ok();
        let (name, least, most) = (self.name, self.range.start(), self.range.end());
        let value = value
            .filter(|value| self.range.contains(value))
            .ok_or_else(|| {
                format!("{name} takes a whole number from {least} to {most}, not {text:?}")
            })?;
        self.chosen.get_or_init(|| value);
        Ok(())
    }
}

impl Deref for Parameter {
    type Target = i32;

    #[inline(always)]
    fn deref(&self) -> &i32 {
        self.chosen.get().unwrap_or(&self.default)
    }
}

fn parameters(program: &str) -> impl Iterator<Item = &'static Parameter> + '_ {
    let own = GAMES
        .iter()
        .filter(move |(game, _)| program.starts_with(game));
    own.flat_map(|(_, parameters)| parameters.iter().copied())
}

/// Sets a bot's parameters from the environment.
pub fn read_environment(program: &str) -> Result<(), String> {
    parameters(program).try_for_each(Parameter::read_environment)
}

/// A bot's parameters, as `referee tune --params` reads them.
pub fn parameter_file(program: &str) -> String {
    let line = |it: &Parameter| {
        let (least, most) = (it.range.start(), it.range.end());
        format!("{}, int, {}, {least}, {most}\n", it.name, **it)
    };
    parameters(program).map(line).collect()
}
