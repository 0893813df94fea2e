//! A command and an environment, in the forms that `CreateProcessW` takes.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind};
use std::os::windows::ffi::OsStrExt;
use std::path::Path;

/// `cmd.exe`, which runs a batch file, acts on these even between quotes.
const UNSAFE_FOR_BATCH: [char; 5] = ['"', '%', '!', '\r', '\n'];

/// UTF-16, with NUL at the end.
pub(super) fn wide(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

/// One line, which the program's C library splits into the same words again.
pub(super) fn join(program: &Path, arguments: &[String]) -> io::Result<Vec<u16>> {
    let extension = program.extension().unwrap_or_default().to_ascii_lowercase();
    let is_batch = extension == "bat" || extension == "cmd";
    let mut line = OsString::from_iter(["\"".as_ref(), program.as_os_str(), "\"".as_ref()]);
    for argument in arguments {
        if argument.contains('\0') || is_batch && argument.contains(UNSAFE_FOR_BATCH) {
            let why = format!("it cannot be given the argument {argument:?}");
            return Err(io::Error::new(ErrorKind::InvalidInput, why));
        }
        line.push(" ");
        line.push(quote(argument));
    }
    if is_batch {
        // cmd.exe takes the outer quotes off.
        let shell = r#"cmd.exe /d /s /c ""#.as_ref();
        line = OsString::from_iter([shell, line.as_os_str(), "\"".as_ref()]);
    }
    Ok(wide(line))
}

/// Backslashes are doubled only where a quote follows them.
fn quote(word: &str) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || r"-_.:/\".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    let backslashes_at_end = |text: &str| text.len() - text.trim_end_matches('\\').len();
    let parts = word.split('"');
    let parts = parts.map(|part| part.to_string() + &"\\".repeat(backslashes_at_end(part)));
    format!("\"{}\"", Vec::from_iter(parts).join("\\\""))
}

/// The referee's environment with `added`. Windows wants it sorted, and ignores a name's case.
pub(super) fn environment(added: &[(&str, &str)]) -> Vec<u16> {
    let added = added
        .iter()
        .map(|&(name, value)| (name.into(), value.into()));
    let entries = std::env::vars_os().chain(added).map(|(name, value)| {
        let entry = OsString::from_iter([&*name, "=".as_ref(), &*value]);
        (name.to_ascii_uppercase(), wide(entry))
    });
    let entries = BTreeMap::from_iter(entries).into_values();
    entries.flatten().chain([0]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_quoted_as_microsofts_c_library_reads_it() {
        for (word, quoted) in [
            (r"C:\bots\a.py", r"C:\bots\a.py"),
            ("", r#""""#),
            (r"my bots\", r#""my bots\\""#),
            (r#"a\"b"#, r#""a\\\"b""#),
            ("a&b", r#""a&b""#),
        ] {
            assert_eq!(quote(word), quoted);
        }
    }

    #[test]
    fn a_batch_file_gets_no_argument_that_its_shell_would_act_on() {
        let arguments = ["%PATH%".to_string()];
        assert!(join(Path::new("bot.CMD"), &arguments).is_err());
        assert!(join(Path::new("bot.exe"), &arguments).is_ok());
    }
}
