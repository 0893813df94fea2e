//! C and C++, by GCC, Clang or Microsoft's compiler.

use std::fs;
use std::path::{Path, PathBuf};

use super::{prerequisites, program_in, run_program, Job, Language, Read};
use crate::paths::{absolute, folder_of, read};
use crate::toolchain;

pub(super) static C: Language = Language {
    extensions: &["c"],
    toolchain: toolchain::C,
    compile: |job, out| compile(&C_DIALECT, job, out),
    command: run_program,
};

pub(super) static CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx"],
    toolchain: toolchain::CPP,
    compile: |job, out| compile(&CPP_DIALECT, job, out),
    command: run_program,
};

struct Dialect {
    gnu_flags: &'static [&'static str],
    microsoft_flags: &'static [&'static str],
    unbuffer_file: &'static str,
}

const C_DIALECT: Dialect = Dialect {
    // The site's GCC 11 only warns of these.
    gnu_flags: &[
        "-std=gnu17",
        "-Wno-error=implicit-function-declaration",
        "-Wno-error=implicit-int",
        "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types",
    ],
    microsoft_flags: &["/std:c17"],
    unbuffer_file: "plyground-unbuffer.c",
};

const CPP_DIALECT: Dialect = Dialect {
    gnu_flags: &["-std=gnu++20"],
    microsoft_flags: &["/std:c++20", "/EHsc"],
    unbuffer_file: "plyground-unbuffer.cpp",
};

/// Linked into every bot, so that one that never flushes is heard by any referee.
const UNBUFFER: &str = include_str!("../../runtime/unbuffer.c");

/// The usual stack of the site's system. Others give a program 1 or 2 MB.
const STACK_BYTES: u32 = 8 << 20;

/// What the site's GCC 11 needs no flag for, but others may: a sign of it in the compiler's
/// complaints, and the flags. They are added only then, as not every system has the libraries.
const REMEDIES: [(&[&str], &[&str]); 3] = [
    (&["reference to `dl", "symbol: dl"], &["-ldl"]),
    (&["reference to `crypt", "symbol: crypt"], &["-lcrypt"]),
    // In GCC 13 and 14, `#pragma GCC target` before the includes breaks the allocator.
    (&["bits/allocator.h"], &["-include", "bits/allocator.h"]),
];

/// Where GCC and Clang look for headers and libraries.
const SEARCH_PATHS: [&str; 4] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
];

fn compile(dialect: &Dialect, job: &Job, out: &Path) -> anyhow::Result<Read> {
    let unbuffer = out.join(dialect.unbuffer_file);
    fs::write(&unbuffer, UNBUFFER)?;
    let sources = [unbuffer, Path::new(".").join(job.source)];
    match job.compiler.is_microsofts() {
        true => compile_by_microsoft(dialect, job, &sources, out),
        false => compile_by_gnu(dialect, job, &sources, out),
    }
}

fn compile_by_gnu(
    dialect: &Dialect,
    job: &Job,
    sources: &[PathBuf],
    out: &Path,
) -> anyhow::Result<Read> {
    let mut command = job.compiler.command();
    command.args(dialect.gnu_flags).args(sources);
    command.arg(match job.recipe.site_build {
        true => "-Werror=return-type",
        false => "-O2",
    });
    command.args(["-MMD", "-MF", "-"]);
    command.arg("-o").arg(program_in(out));
    // The flags may name more sources, which have to stand before the libraries.
    command.args(job.recipe.flags()).args(link_flags(job)?);
    let mut output = toolchain::attempt(&mut command, job.source)?;
    let mut remedies = REMEDIES.to_vec();
    while !output.status.success() {
        let complaints = toolchain::complaints(&output);
        let applies = |(signs, _): &(&[&str], _)| signs.iter().any(|it| complaints.contains(it));
        let Some(remedy) = remedies.iter().position(applies) else {
            return Err(toolchain::refusal(job.source, &complaints));
        };
        output = toolchain::attempt(command.args(remedies.remove(remedy).1), job.source)?;
    }
    let mut read = prerequisites(&output.stdout, Path::new("."));
    read.variables.extend(SEARCH_PATHS.map(String::from));
    Ok(read)
}

fn link_flags(job: &Job) -> anyhow::Result<Vec<String>> {
    let target = toolchain::attempt(job.compiler.command().arg("-dumpmachine"), job.source)?;
    let target = String::from_utf8_lossy(&target.stdout);
    if target.contains("-msvc") {
        return Ok(vec![format!("-Wl,/STACK:{STACK_BYTES}")]);
    }
    let mut flags = vec!["-lm".into(), "-pthread".into()];
    if target.contains("-w64-") {
        // MinGW's own libraries are on no other program's PATH.
        flags.extend(["-static".into(), format!("-Wl,--stack,{STACK_BYTES}")]);
    }
    Ok(flags)
}

fn compile_by_microsoft(
    dialect: &Dialect,
    job: &Job,
    sources: &[PathBuf],
    out: &Path,
) -> anyhow::Result<Read> {
    let mut command = job.compiler.command();
    command.args(["/nologo", "/utf-8", &format!("/F{STACK_BYTES}")]);
    command.args(dialect.microsoft_flags);
    command.args((!job.recipe.site_build).then_some("/O2"));
    command.args(sources.iter().map(absolute));
    command.args(["/Febot", "/sourceDependencies", "."]);
    toolchain::run(
        command.args(job.recipe.flags()).current_dir(out),
        job.source,
    )?;

    let source = absolute(job.source);
    let mut report = out
        .join(source.file_name().unwrap_or_default())
        .into_os_string();
    report.push(".json");
    let report: serde_json::Value = serde_json::from_slice(&read(report.as_ref())?)?;
    // The report has the system's headers too, and all its paths are in lower case.
    let folder = folder_of(&source).to_string_lossy().to_lowercase();
    let includes = report["Data"]["Includes"].as_array().into_iter().flatten();
    let own = includes.filter_map(|file| Path::new(file.as_str()?).strip_prefix(&folder).ok());
    let files = own.map(|file| folder_of(&source).join(file)).collect();
    Ok(Read {
        files,
        variables: vec!["INCLUDE".into()],
    })
}
