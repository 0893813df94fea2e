//! Finding compilers and interpreters, and saying how to get those that are missing.

use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use super::paths::{extension, folder_of};
use plyground_text::bad_input;

pub(super) struct Toolchain {
    title: &'static str,
    /// In order of preference.
    programs: &'static [&'static str],
    version_argument: &'static str,
    how_to_get: &'static str,
}

const GET_RUST: &str = "Install it from https://rustup.rs";
const GET_C: &str = "Install GCC or Clang: `apt install g++`, `xcode-select --install`, \
                     or MinGW-w64 from https://www.msys2.org";

pub(super) const RUST: Toolchain = Toolchain::new("Rust", &["rustc"], GET_RUST);
pub(super) const CARGO: Toolchain = Toolchain::new("Cargo", &["cargo"], GET_RUST);
pub(super) const C: Toolchain =
    Toolchain::new("a C compiler", &["cc", "gcc", "clang", "cl"], GET_C);
pub(super) const CPP: Toolchain =
    Toolchain::new("a C++ compiler", &["c++", "g++", "clang++", "cl"], GET_C);
pub(super) const JAVA: Toolchain = Toolchain {
    version_argument: "-version",
    ..Toolchain::new(
        "a Java Development Kit",
        &["javac"],
        "Install one from https://adoptium.net, or by `apt install default-jdk`",
    )
};
pub(super) const GO: Toolchain = Toolchain {
    version_argument: "version",
    ..Toolchain::new(
        "Go",
        &["go"],
        "Install it from https://go.dev/dl, or by `apt install golang-go`",
    )
};
pub(super) const TYPESCRIPT: Toolchain = Toolchain::new(
    "TypeScript",
    &["tsc"],
    "Install it by `npm install --global typescript`",
);
pub(super) const NODE: Toolchain = Toolchain::new(
    "Node.js",
    &["node"],
    "Install it from https://nodejs.org, or by `apt install nodejs`",
);
pub(super) const PYTHON: Toolchain = Toolchain::new(
    "Python 3",
    &["python3", "python", "py"],
    "Install it from https://www.python.org, or by `apt install python3`",
);

/// A toolchain's program, which has been seen to run.
pub(super) struct Tool {
    pub name: &'static str,
    pub path: PathBuf,
    /// What it says of its version.
    pub version: Vec<u8>,
}

impl Toolchain {
    const fn new(
        title: &'static str,
        programs: &'static [&'static str],
        how_to_get: &'static str,
    ) -> Toolchain {
        Toolchain {
            title,
            programs,
            version_argument: "--version",
            how_to_get,
        }
    }

    /// The first of its programs that works. Being on the PATH is not enough, since some systems
    /// put a stand-in there that only offers the download.
    pub fn find(&self, source: &Path) -> anyhow::Result<Tool> {
        let mut broken = None;
        for &name in self.programs {
            let Ok(path) = which::which(name) else {
                continue;
            };
            match self.ask_version(name, &path, source) {
                Ok(version) => {
                    return Ok(Tool {
                        name,
                        path,
                        version,
                    })
                }
                Err(why) => broken = broken.or(Some(format!("{} fails: {why}", path.display()))),
            }
        }
        let missing = || format!("no {} is on the PATH", self.programs.join(" or "));
        Err(bad_input!(
            "{} needs {}, and {}. {}",
            source.display(),
            self.title,
            broken.unwrap_or_else(missing),
            self.how_to_get
        ))
    }

    fn ask_version(&self, name: &str, path: &Path, source: &Path) -> Result<Vec<u8>, String> {
        let mut command = Command::new(path);
        // Microsoft's compiler gives its version when it is asked for nothing.
        command.args((name != "cl").then_some(self.version_argument));
        // rustup chooses a toolchain by the folder.
        if name == "rustc" {
            command.current_dir(folder_of(&super::paths::absolute(source)));
        }
        let output = command.stdin(Stdio::null()).output();
        let output = output.map_err(|error| error.to_string())?;
        match output.status.success() {
            true => Ok([output.stdout, output.stderr].concat()),
            false => Err(complaints(&output)),
        }
    }
}

impl Tool {
    pub fn command(&self) -> Command {
        Command::new(&self.path)
    }

    /// How a bot's command names it. The system's own search finds no batch file.
    pub fn word(&self) -> String {
        match extension(&self.path).as_str() {
            "bat" | "cmd" => self.path.to_string_lossy().into_owned(),
            _ => self.name.into(),
        }
    }
}

/// Runs a tool on `source`, whatever comes of it.
pub(super) fn attempt(command: &mut Command, source: &Path) -> anyhow::Result<Output> {
    command.stdin(Stdio::null()).output().map_err(|error| {
        let (source, tool) = (source.display(), command.get_program().display());
        bad_input!("{source} needs {tool}, which cannot start: {error}")
    })
}

/// Runs a tool on `source`, and makes its complaints the error.
pub(super) fn run(command: &mut Command, source: &Path) -> anyhow::Result<Output> {
    let output = attempt(command, source)?;
    match output.status.success() {
        true => Ok(output),
        false => Err(refusal(source, &complaints(&output))),
    }
}

pub(super) fn refusal(source: &Path, complaints: &str) -> anyhow::Error {
    bad_input!("{} does not compile:\n{complaints}", source.display())
}

pub(super) fn complaints(output: &Output) -> String {
    let said = match output.stderr.is_empty() {
        true => &output.stdout,
        false => &output.stderr,
    };
    String::from_utf8_lossy(said).trim_end().into()
}
