//! Steps by which a mock and its test tell each other things. A bot plays in a copy of its folder,
//! so these files are in the folder `$LAB`, except those of `load` and those that start with `./`.
//!
//! | step | what it does |
//! | --- | --- |
//! | `write FILE WORD...`, `append FILE WORD...` | Puts a line in a file; adds one. |
//! | `load FILE` | Reads a file into `$text`, without its last line break. |
//! | `count FILE` | Adds a line to a file, and sets `$count` to its number. |
//! | `await FILE [LINES]` | Waits until a file exists, and has that many lines. |
//! | `write-arguments FILE`, `write-environment FILE` | Puts these in a file, one a line. |
//! | `write-folder FILE` | Puts the working folder in a file. |

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use crate::{fail, number, Mock};

pub fn step(mock: &mut Mock, words: &[&str]) -> bool {
    match words {
        ["write", file, text @ ..] => write(file, &text.join(" ")),
        ["append", file, text @ ..] => append(file, &text.join(" ")),
        ["load", file] => match fs::read_to_string(file) {
            Ok(text) => mock.set("text", text.trim_end()),
            Err(error) => fail(&format!("cannot read {file}: {error}")),
        },
        ["count", file] => {
            append(file, "");
            mock.set("count", lines_in(file).unwrap());
        }
        ["await", file] => wait_for(file, 0),
        ["await", file, lines] => wait_for(file, number(lines)),
        ["write-arguments", file] => write(file, &mock.arguments.join("\n")),
        ["write-environment", file] => {
            let entries = std::env::vars().map(|(name, value)| format!("{name}={value}"));
            write(file, &Vec::from_iter(entries).join("\n"));
        }
        ["write-folder", file] => write(file, std::env::current_dir().unwrap().to_str().unwrap()),
        _ => return false,
    }
    true
}

fn shared(file: &str) -> PathBuf {
    let lab = std::env::var_os("LAB").filter(|_| !file.starts_with("./"));
    PathBuf::from(lab.unwrap_or_default()).join(file)
}

fn write(file: &str, line: &str) {
    fs::write(shared(file), format!("{line}\n")).unwrap();
}

pub fn append(file: &str, line: &str) {
    let opened = fs::File::options()
        .create(true)
        .append(true)
        .open(shared(file));
    (opened.unwrap().write_all(format!("{line}\n").as_bytes())).unwrap();
}

fn lines_in(file: &str) -> Option<usize> {
    Some(fs::read_to_string(shared(file)).ok()?.matches('\n').count())
}

fn wait_for(file: &str, lines: usize) {
    while lines_in(file) < Some(lines) {
        std::thread::sleep(Duration::from_millis(5));
    }
}
