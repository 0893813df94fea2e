//! The tests' stand-in for any bot or referee: `mock SCRIPT [ARGUMENT]...`.
//!
//! A script is steps, with `;` or a line break between them. A step is words. `'...'` makes one
//! word, and `(...)` makes one word of an inner script. `$name` is a variable of the script or of
//! the environment; `$1` is the first argument, and `$pid` is the process id.
//!
//! ```text
//! play; turn; log index out of range; exit 3
//! append pids $pid; loop (turn; sleep 5; say $move hello)
//! ```
//!
//! `Lab::mock` makes a program that carries its script. Each kind of step has a file, which is
//! listed in `KINDS`. In a trial game a mock ends at once, so that a test counts only the games of
//! its run, unless its first step is `also-in-trials`.

mod bot;
mod carried;
mod contest;
mod files;
mod flow;
mod script;
mod streams;
mod strengths;
mod system;

use std::collections::HashMap;
use std::io::Write;

/// Each takes a step and returns true, or returns false if the step is not of its kind.
const KINDS: &[fn(&mut Mock, &[&str]) -> bool] = &[
    bot::step,
    carried::step,
    contest::step,
    files::step,
    flow::step,
    streams::step,
    strengths::step,
    system::step,
];

/// The exit status of a script that is itself wrong.
const BAD_SCRIPT: i32 = 99;

/// The state of a running script.
pub struct Mock {
    /// What follows the script on the command line.
    pub arguments: Vec<String>,
    variables: HashMap<String, String>,
}

impl Mock {
    pub fn run(&mut self, script: &str) {
        for step in script::parse(script) {
            let words: Vec<_> = step.iter().map(|word| word.expand(self)).collect();
            let words: Vec<_> = words.iter().map(String::as_str).collect();
            if !KINDS.iter().any(|kind| kind(self, &words)) {
                fail(&format!("no such step: {words:?}"));
            }
        }
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.variables.insert(name.into(), value.to_string());
    }

    /// A variable of the script or of the environment. One that is not set is empty.
    pub fn get(&self, name: &str) -> String {
        let own = self.variables.get(name).cloned();
        own.or_else(|| std::env::var(name).ok()).unwrap_or_default()
    }
}

/// Ends a script that is itself wrong.
pub fn fail(why: &str) -> ! {
    let _ = writeln!(std::io::stderr(), "mock: {why}");
    std::process::exit(BAD_SCRIPT)
}

/// A word of a step, as a number.
pub fn number<T: std::str::FromStr>(word: &str) -> T {
    word.parse()
        .unwrap_or_else(|_| fail(&format!("{word:?} is not a number")))
}

fn main() {
    let mut arguments = std::env::args().skip(1);
    let script = carried::script().or_else(|| arguments.next());
    let script = script.unwrap_or_else(|| fail("no script"));
    if std::env::var_os("PLYGROUND_TRIAL").is_some() && !script.starts_with("also-in-trials") {
        return;
    }
    let mut mock = Mock {
        arguments: arguments.collect(),
        variables: HashMap::new(),
    };
    for (index, argument) in mock.arguments.clone().iter().enumerate() {
        mock.set(&(index + 1).to_string(), argument);
    }
    mock.set("arguments", mock.arguments.join(" "));
    mock.set("pid", std::process::id());
    mock.run(&script);
}
