//! What a program's file shows of how it prints.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use elf::{endian::AnyEndian, ElfStream};

/// Even a look at a file's time costs a hundredth of a quick game.
const REMEMBERED_FOR: Duration = Duration::from_millis(500);
/// The section that marks a C or C++ bot which the referee has built, with `unbuffer.c`.
const UNBUFFERED: &str = ".plyground_unbuffered";
/// Parts of the names by which a program reaches C's buffered output, or other code that may.
const PRINTERS: [&str; 6] = ["printf", "put", "fwrite", "stdout", "dlopen", "_IO_"];
/// Libraries that print nothing of their own.
const SILENT_LIBRARIES: [&str; 7] = [
    "libc.",
    "libm.",
    "libgcc_s.",
    "libpthread.",
    "libdl.",
    "librt.",
    "ld-linux",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Printing {
    /// It may print through glibc, and loads what `LD_PRELOAD` names. So does a script's shell.
    ThroughGlibc,
    /// It loads glibc, but prints without it, as Rust's programs do, or sets its buffer itself.
    AtOnce,
    /// It is static, or has another C library.
    Unknown,
}

/// How a program prints. It is read again now and then, since it may have been rebuilt.
pub(super) fn printing(program: &Path) -> Printing {
    static KNOWN: Mutex<Vec<(PathBuf, Instant, Printing)>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.retain(|it| it.1.elapsed() < REMEMBERED_FOR);
    if let Some(found) = known.iter().find(|it| it.0.as_os_str() == program) {
        return found.2;
    }
    let printing = inspect(program).unwrap_or(Printing::Unknown);
    known.push((program.into(), Instant::now(), printing));
    printing
}

fn inspect(program: &Path) -> Option<Printing> {
    const LOADER: &[u8] = b"/ld-linux-";
    let (mut file, mut page) = (File::open(program).ok()?, [0; 4096]);
    let length = file.read(&mut page).ok()?;
    let page = &page[..length];
    if !page.starts_with(b"#!") && !page.windows(LOADER.len()).any(|part| part == LOADER) {
        return None;
    }
    Some(match prints_at_once(file) {
        Some(true) => Printing::AtOnce,
        _ => Printing::ThroughGlibc,
    })
}

fn prints_at_once(file: File) -> Option<bool> {
    let mut elf = ElfStream::<AnyEndian, _>::open_stream(file).ok()?;
    if elf.section_header_by_name(UNBUFFERED).ok()?.is_some() {
        return Some(true);
    }
    let section = *elf.section_header_by_name(".dynstr").ok()??;
    // The names of all its imports and libraries.
    let names = String::from_utf8_lossy(elf.section_data(&section).ok()?.0);
    let is_silent = |name: &str| match name.contains(".so") {
        true => SILENT_LIBRARIES.iter().any(|known| name.starts_with(known)),
        false => !PRINTERS.iter().any(|part| name.contains(part)),
    };
    Some(names.split('\0').all(is_silent))
}

#[cfg(all(test, target_env = "gnu"))]
mod tests {
    use super::*;

    #[test]
    fn only_a_program_without_cs_printers_is_spared_the_library() {
        let folder = tempfile::tempdir().unwrap();
        let [script, text] = ["script", "text"].map(|name| folder.path().join(name));
        std::fs::write(&script, "#!/bin/sh\n").unwrap();
        std::fs::write(&text, "hello").unwrap();
        assert_eq!(printing(&script), Printing::ThroughGlibc);
        assert_eq!(printing(&text), Printing::Unknown);
        assert_ne!(printing(&which::which("sh").unwrap()), Printing::AtOnce);
        assert_eq!(
            printing(&std::env::current_exe().unwrap()),
            Printing::AtOnce
        );
    }
}
