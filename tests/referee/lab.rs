//! A folder to run the referee in, and small bots to put there.

#[path = "system.rs"]
mod system;

use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

#[allow(unused_imports, reason = "not every test crate stops a process")]
pub use system::{is_running, signal, KILLED};

pub const REFEREE: &str = env!("CARGO_BIN_EXE_referee");
/// Any bot or referee that a test needs. tests/mock/program.rs describes its scripts.
pub const MOCK: &str = env!("CARGO_BIN_EXE_mock");

/// Limits that no busy machine reaches.
pub const PATIENT: &str = "--move-ms 60000";

pub struct Lab(tempfile::TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Lab {
    pub fn new() -> Lab {
        Lab(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// Makes the program `./name`, which follows a script of the mock's.
    pub fn mock(&self, name: &str, script: &str) {
        let file = self.path(&format!("{name}{}", std::env::consts::EXE_SUFFIX));
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        // A file that this process has written can be held open by another test's fork,
        // and would then be too busy to execute. One that the mock writes cannot.
        let mut command = Command::new(MOCK);
        let saved = command.arg("save-as $1 $2").arg(file).arg(script).status();
        assert!(saved.unwrap().success());
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("LAB", self.0.path())
            .env("XDG_CACHE_HOME", self.path("cache"))
            // Some machines set this, and it would hide a bot that is starved by its own buffer.
            .env_remove("PYTHONUNBUFFERED");
        command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    /// Starts the referee with a command line.
    pub fn start(&self, line: &str) -> Child {
        self.command(REFEREE)
            .args(shlex::split(line).unwrap())
            .spawn()
            .unwrap()
    }

    pub fn run(&self, line: &str) -> Ran {
        self.start(line).wait_with_output().unwrap().into()
    }

    /// The stdout of a run that succeeds.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, Some(0), "{line}\n{}", ran.stderr);
        ran.stdout
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{line} --json"))).unwrap()
    }

    /// Checks that a run exits with 2, prints no result, and names the `cause`.
    #[track_caller]
    pub fn refuses(&self, line: &str, cause: &str) {
        let ran = self.run(line);
        assert_eq!(
            (ran.status, ran.stdout.as_str()),
            (Some(2), ""),
            "{line}\n{}",
            ran.stderr
        );
        assert_has(&ran.stderr, cause);
    }

    /// A journal's games by number, without what varies from run to run.
    pub fn games(&self, journals: &[&str]) -> Vec<Value> {
        let mut games = Vec::new();
        for journal in journals {
            for line in self.read(journal).lines().skip(1) {
                let mut game: Value = serde_json::from_str(line).unwrap();
                game["peak_kb"].take();
                for turn in game["turns"].as_array_mut().unwrap() {
                    turn["ms"].take();
                    turn.as_object_mut().unwrap().remove("stderr");
                }
                games.push(game);
            }
        }
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }

    /// Waits for the end of every process whose id a bot has put in the file `pids`.
    #[track_caller]
    pub fn assert_all_gone(&self) {
        let pids = self.read("pids");
        assert!(!pids.is_empty());
        for pid in pids.split_whitespace() {
            wait_until(&format!("process {pid} ends"), || !is_running(pid));
        }
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !done() {
        assert!(
            began.elapsed() < Duration::from_secs(60),
            "waited in vain until {what}"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

/// The parts of a JSON report that do not depend on time.
pub fn result(report: &Value) -> Vec<&Value> {
    let keys = [
        "games",
        "wins",
        "draws",
        "faults",
        "pentanomial",
        "elo",
        "llr",
        "sprt",
        "distinct",
    ];
    keys.iter().map(|key| &report[key]).collect()
}
