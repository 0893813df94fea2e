//! Times `bundle-bot` on generated projects: by lines, by files, and with its check.
//!
//! `cargo bench --bench bundler`

use anyhow::{ensure, Result};
use std::fs;
use std::io::{stdout, Write};
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use tempfile::TempDir;

/// Each size of project in lines, and the seconds that it may take.
const TARGETS: [(usize, f64); 2] = [(10_000, 2.0), (100_000, 20.0)];
const LINES_IN_A_FILE: usize = 500;
const RUNS: usize = 3;
/// How many times longer ten times the files may take, and a checked bundle than a build.
const GROWTH_TARGET: f64 = 15.0;
const CHECK_TARGET: f64 = 3.0;

/// `@` stands for a piece's number, and `~` for the next one's, which it calls.
const RUST_PIECE: &str = r#"/// A position, and what the search knows of it.
#[derive(Clone, Copy, Default)]
pub struct Node@ {
    pub cells@: [u64; 2],
    #[cfg(feature = "statistics")]
    pub visits: u64,
}

impl Node@ {
    #[inline(always)]
    pub fn score@(&self, depth: usize) -> i64 {
        let mut total = (self.cells@[0] & !self.cells@[1]).count_ones() as i64;
        for step in (0..depth).filter(|step| step % 3 != 1) {
            total = total.wrapping_mul(0x9e37_79b9).wrapping_add(step as i64); // mixes
        }
        total
    }

    pub fn unused@(&self) -> String {
        format!("{:?}", self.cells@)
    }
}

pub fn search@(depth: usize) -> i64 { Node@::default().score@(depth) + search~(depth) }

"#;

const CPP_PIECE: &str = r#"// A position, and what the search knows of it.
struct Node@ {
    unsigned long long cells[2] = {0, 0};
    long score(int depth) const {
        long total = __builtin_popcountll(cells[0] & ~cells[1]);
        for (int step = 0; step < depth; ++step) total = total * 31 + step; /* mixes */
        return total;
    }
};
long search@(int depth) { return Node@().score(depth) + SCALE; }
"#;

/// The pieces of one file, numbered on from those of the files before it.
fn pieces(template: &str, file: usize) -> String {
    let count = LINES_IN_A_FILE / template.lines().count();
    let numbered = |number: usize| {
        let piece = template.replace('@', &number.to_string());
        piece.replace("search~", &format!("search{}", number + 1))
    };
    (file * count..(file + 1) * count).map(numbered).collect()
}

/// A package with a library beside its program.
fn write_rust(folder: &Path, files: usize) -> Result<&'static str> {
    let manifest = "[package]\nname = \"bot\"\nedition = \"2021\"\n[features]\nstatistics = []";
    fs::write(folder.join("Cargo.toml"), manifest)?;
    let last = files * (LINES_IN_A_FILE / RUST_PIECE.lines().count());
    let mut library = format!("pub fn search{last}(_: usize) -> i64 {{ 0 }}\n");
    for file in 0..files {
        library += &format!("mod part{file};\npub use part{file}::*;\n");
        let code = format!("use crate::*;\n{}", pieces(RUST_PIECE, file));
        fs::write(folder.join(format!("src/part{file}.rs")), code)?;
    }
    fs::write(folder.join("src/lib.rs"), library)?;
    fs::write(folder.join("src/main.rs"), "fn main() { bot::search0(3); }")?;
    Ok(".")
}

/// Sources with a header each.
fn write_cpp(folder: &Path, files: usize) -> Result<&'static str> {
    let mut main = String::new();
    for file in 0..files {
        let include = format!("#include \"part{file}.h\"\n");
        let code = format!(
            "{include}static int SCALE = 2;\n{}",
            pieces(CPP_PIECE, file)
        );
        fs::write(folder.join(format!("src/part{file}.cpp")), code)?;
        fs::write(
            folder.join(format!("src/part{file}.h")),
            "#pragma once\nlong search0(int);",
        )?;
        main += &include;
    }
    fs::write(
        folder.join("src/main.cpp"),
        main + "int main() { return search0(3); }",
    )?;
    Ok("src/main.cpp")
}

/// The slowest of a few runs. With a limit that nothing fits, each run tries every step.
fn slowest_seconds(folder: &Path, path: &str) -> Result<f64> {
    let mut slowest: f64 = 0.0;
    for _ in 0..RUNS {
        let mut command = Command::new(env!("CARGO_BIN_EXE_bundle-bot"));
        command.args([path, "--no-check", "--limit", "1"]);
        let started = Instant::now();
        let output = command.current_dir(folder).output()?;
        slowest = slowest.max(started.elapsed().as_secs_f64());
        let message = String::from_utf8_lossy(&output.stderr);
        ensure!(message.contains("over the limit of 1;"), "{message}");
    }
    Ok(slowest)
}

/// Sources of one function each, all declared in one header that starts with `includes`.
fn write_small_sources(count: usize, includes: &str, body: &str) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    let (mut header, mut calls) = (format!("#pragma once\n{includes}"), String::new());
    for file in 0..count {
        let code = format!("#include \"all.h\"\nint part{file}(int n) {{ {body} }}\n");
        fs::write(folder.path().join(format!("part{file}.cpp")), code)?;
        header += &format!("int part{file}(int n);\n");
        calls += &format!("    n += part{file}(n);\n");
    }
    fs::write(folder.path().join("all.h"), header)?;
    let main = format!("#include \"all.h\"\nint main(int n, char **) {{\n{calls}}}\n");
    fs::write(folder.path().join("main.cpp"), main)?;
    Ok(folder)
}

/// The mean seconds of CPU that a shell's command takes, with all that it starts.
fn cpu_seconds(folder: &TempDir, command: &str, runs: usize) -> Result<f64> {
    let script = format!("TIMEFORMAT='%U %S'; time for _ in $(seq {runs}); do {command}; done");
    let mut shell = Command::new("bash");
    shell.args(["-ec", &script, env!("CARGO_BIN_EXE_bundle-bot")]);
    let output = shell.env("LC_ALL", "C").current_dir(folder).output()?;
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{said}");
    let times = said.lines().last().unwrap_or_default().split(' ');
    Ok(times.map(str::parse::<f64>).sum::<Result<f64, _>>()? / runs as f64)
}

fn time_files() -> Result<()> {
    let seconds = |count| {
        let folder = write_small_sources(count, "", "return n + 1;")?;
        cpu_seconds(&folder, "\"$0\" main.cpp --no-check --readable", RUNS)
    };
    let (few, many) = (seconds(100)?, seconds(1000)?);
    writeln!(
        stdout(),
        "100 sources: {few:.3} s of CPU; 1,000: {many:.3} s"
    )?;
    ensure!(
        many <= GROWTH_TARGET * few,
        "the target is {GROWTH_TARGET} times"
    );
    Ok(())
}

fn time_check() -> Result<()> {
    let library = "#include <algorithm>\n#include <iostream>\n#include <vector>\n";
    let sorting =
        "std::vector<int> v(n); std::sort(v.begin(), v.end()); std::cout << n; return v[0];";
    for (count, includes, body) in [
        (0, library, ""),
        (4, library, sorting),
        (30, "", "return n;"),
    ] {
        let folder = write_small_sources(count, includes, body)?;
        let built = cpu_seconds(&folder, "g++ -std=gnu++20 *.cpp -o bot", 1)?;
        let checked = cpu_seconds(&folder, "\"$0\" main.cpp", 1)?;
        let (files, ratio) = (count + 1, checked / built);
        writeln!(
            stdout(),
            "{files} sources: built in {built:.2} s of CPU, checked in {ratio:.2} times that"
        )?;
        ensure!(ratio <= CHECK_TARGET, "the target is {CHECK_TARGET} times");
    }
    Ok(())
}

fn main() -> Result<()> {
    time_files()?;
    time_check()?;
    type Writer = fn(&Path, usize) -> Result<&'static str>;
    for (language, write) in [("Rust", write_rust as Writer), ("C++", write_cpp)] {
        for (lines, allowed) in TARGETS {
            let folder = tempfile::tempdir()?;
            fs::create_dir(folder.path().join("src"))?;
            let path = write(folder.path(), lines / LINES_IN_A_FILE)?;
            let seconds = slowest_seconds(folder.path(), path)?;
            writeln!(stdout(), "{language}, {lines} lines: {seconds:.2} s")?;
            ensure!(seconds <= allowed, "the target is {allowed} s");
        }
    }
    Ok(())
}
