//! A single Java file, whatever it is called.

use std::fs;
use std::path::Path;
use std::process::Output;

use walkdir::WalkDir;

use super::{Job, Language, Read};
use crate::paths::{as_word, extension};
use crate::toolchain;
use plyground_text::bad_input;

pub(super) static JAVA: Language = Language {
    extensions: &["java"],
    toolchain: toolchain::JAVA,
    compile,
    command,
};

/// The class that the site starts.
const SITE_CLASS: &str = "Player";
/// How javac asks for another name.
const WANTS_NAME: &str = "should be declared in a file named ";
/// What the class file of a `main` holds: its name after its length, and its type.
const MAIN_MARKS: [&[u8]; 2] = [b"\x00\x04main", b"([Ljava/lang/String;)V"];
/// The machine itself needs the rest of the memory limit.
const HEAP_PERCENT: u64 = 80;

const MACHINE_OPTIONS: [&str; 6] = [
    // One core, as on the site.
    "-XX:+UseSerialGC",
    // A killed bot would leave this file behind.
    "-XX:-UsePerfData",
    // Text and numbers do not follow the user's country.
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];

fn compile(job: &Job, out: &Path) -> anyhow::Result<Read> {
    let mut copy = format!("{SITE_CLASS}.java");
    let mut output = compile_copy(job, &copy, out)?;
    let complaints = toolchain::complaints(&output);
    let wanted = complaints
        .lines()
        .find_map(|line| line.split_once(WANTS_NAME));
    if let Some((_, name)) = wanted {
        copy = name.into();
        output = compile_copy(job, &copy, out)?;
    }
    job.check_copy(&output, &copy)?;
    Ok(Read::default())
}

fn compile_copy(job: &Job, name: &str, out: &Path) -> anyhow::Result<Output> {
    fs::write(out.join(name), job.pasted_text())?;
    let mut command = job.compiler.command();
    command.args(["-J-Duser.language=en", "-encoding", "UTF-8", "-d", "."]);
    command.args(job.recipe.flags()).arg(name);
    let output = toolchain::attempt(command.current_dir(out), job.source);
    fs::remove_file(out.join(name))?;
    output
}

fn command(job: &Job, classes: &Path) -> anyhow::Result<Vec<String>> {
    // The first `java` on the PATH may be older than the compiler.
    let java = which::which(job.compiler.path.with_file_name("java"));
    let mut words = vec![java.map_or(Ok("java".into()), |java| as_word(&java))?];
    // By default Java sizes its heap for the machine, and fills it with garbage past the limit.
    if job.recipe.memory_mb > 0 {
        let heap_mb = u64::from(job.recipe.memory_mb) * HEAP_PERCENT / 100;
        words.push(format!("-Xmx{heap_mb}m"));
    }
    words.extend(MACHINE_OPTIONS.map(String::from));
    words.push("-cp".into());
    words.extend([as_word(classes)?, main_class(job, classes)?]);
    Ok(words)
}

/// The site's class if it has a `main`, or else the first that has.
fn main_class(job: &Job, classes: &Path) -> anyhow::Result<String> {
    let mut startable = Vec::new();
    for entry in WalkDir::new(classes).sort_by_file_name() {
        let path = entry?.into_path();
        if extension(&path) == "class" && has_main(&fs::read(&path)?) {
            startable.push(path.strip_prefix(classes)?.with_extension(""));
        }
    }
    let of_site = startable.iter().find(|class| class.ends_with(SITE_CLASS));
    let class = of_site.or(startable.first()).ok_or_else(|| {
        let source = job.source.display();
        bad_input!("{source} has no class with a `main`; the site starts {SITE_CLASS}")
    })?;
    Ok(class
        .to_string_lossy()
        .replace(std::path::is_separator, "."))
}

fn has_main(class: &[u8]) -> bool {
    let holds = |mark: &&[u8]| memchr::memmem::find(class, mark).is_some();
    MAIN_MARKS.iter().all(holds)
}
