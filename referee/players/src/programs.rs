//! Players given as command lines.

use std::path::{Path, PathBuf};

use super::files::{files_under, Files};
use super::mentions::is_script;
use super::paths::{absolute, extension, is_path, is_program};
use super::scripts::{family, with_site_habits};
use super::Prepared;

/// Programs whose first argument, unless it is an option, is a file to run.
const INTERPRETERS: [&str; 10] = [
    "python", "pypy", "py", "node", "sh", "bash", "ruby", "perl", "lua", "php",
];
/// Programs that run the files of `BYTECODE`.
const MACHINES: [&str; 3] = ["java", "dotnet", "mono"];
const BYTECODE: [&str; 4] = ["jar", "class", "dll", "exe"];
const CLASS_PATH_FLAGS: [&str; 3] = ["-cp", "-classpath", "--class-path"];

/// Readies a command that `check_command` has passed.
pub(super) fn prepare(mut words: Vec<String>) -> anyhow::Result<Prepared> {
    // Where programs have an extension, people leave it out.
    if let Ok(found) = which::which(&words[0]) {
        let typed = Path::new(&words[0]);
        if found.extension() != typed.extension() && is_path(&words[0]) {
            words[0] = found.to_string_lossy().into_owned();
        }
    }
    let files = Files::run_in_place(&own_code(&words));
    Ok(Prepared {
        words: with_site_habits(words)?,
        version: files.version()?,
        files,
        ..Prepared::default()
    })
}

/// The user's own programs and scripts among the words of a command.
fn own_code(words: &[String]) -> Vec<PathBuf> {
    let referee = std::env::current_exe().unwrap_or_default();
    let is_own_program = |word: &str| {
        let runs_others = [&INTERPRETERS[..], &MACHINES]
            .concat()
            .contains(&family(word).as_str());
        is_path(word) && !runs_others && absolute(word) != referee && is_program(word.as_ref())
    };
    let mut code = Vec::new();
    for (place, word) in words.iter().enumerate() {
        let (path, before) = (
            Path::new(word),
            place.checked_sub(1).map(|i| words[i].as_str()),
        );
        let is_operand = before.is_some() && (is_script(path) || is_bytecode(path));
        let is_run = before.is_some_and(|before| INTERPRETERS.contains(&family(before).as_str()));
        if before.is_some_and(|flag| CLASS_PATH_FLAGS.contains(&flag)) {
            let found = std::env::split_paths(word).flat_map(|part| files_under(&part));
            code.extend(found.filter(|file| is_bytecode(file)));
        } else if path.is_file() && (is_own_program(word) || is_operand || is_run) {
            code.push(path.into());
        }
    }
    code
}

fn is_bytecode(path: &Path) -> bool {
    BYTECODE.contains(&extension(path).as_str())
}

/// Says why a command cannot start, as far as can be told without starting it.
pub fn check_command(words: &[String]) -> Result<(), String> {
    let program = &words[0];
    if which::which(program).is_err() {
        return Err(explain_missing(program));
    }
    let name = family(program);
    let script = match &words[1..] {
        [script, ..] if INTERPRETERS.contains(&name.as_str()) && !script.starts_with('-') => script,
        [flag, jar, ..] if name == "java" && flag == "-jar" => jar,
        _ => return Ok(()),
    };
    // Node adds the extension itself.
    let exists = Path::new(script).exists() || Path::new(&format!("{script}.js")).exists();
    exists
        .then_some(())
        .ok_or_else(|| format!("{script} does not exist"))
}

fn explain_missing(program: &str) -> String {
    let path = Path::new(program);
    if is_program(path) {
        format!("no program called {program} is on the PATH; for the file here, write ./{program}")
    } else if path.is_file() || path.is_dir() && is_path(program) {
        format!(
            "{program} is not a program, a known kind of source or a Cargo folder; \
             build it, and give the command that runs it"
        )
    } else if is_path(program) {
        format!("{program} does not exist")
    } else {
        format!("no program called {program} is on the PATH")
    }
}
