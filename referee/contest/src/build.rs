//! Builds a contest with Maven, in the cache, and our host for it with javac.

use std::ffi::OsString;
use std::fs;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use anyhow::Context;

use crate::source::{copy_folder, files_under, Source, JAR};
use plyground_players::cache;
use plyground_players::toolchain::{self, Tool, Toolchain};
use plyground_text::output::note;
use plyground_text::{bad_input, digest, printable_lines};

const HOST_FILES: [(&str, &str); 4] = [
    ("Host.java", include_str!("../java/Host.java")),
    ("SdkGame.java", include_str!("../java/SdkGame.java")),
    ("GameLoader.java", include_str!("../java/GameLoader.java")),
    ("Unpack.java", include_str!("../java/Unpack.java")),
];
const MAVEN: Toolchain = Toolchain::new(
    "Maven",
    &["mvn"],
    "Install it from https://maven.apache.org, or by `apt install maven`",
);
const DEPENDENCY_PLUGIN: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1";
/// The site's authors write in Eclipse, whose compiler takes some code that javac refuses.
const ECLIPSE_COMPILER: &str = "org.eclipse.jdt:ecj:3.26.0";
/// Where Maven lists the contest's libraries.
const LIBRARY_LIST: &str = "libraries.txt";

/// A contest that is ready to run. Its folder has `classes`, `lib`, `host` and `config`.
pub(super) struct Built {
    pub folder: PathBuf,
    java: PathBuf,
}

impl Built {
    /// Builds `source`, unless the cache has that build.
    pub fn of(source: &Source) -> anyhow::Result<Built> {
        let name = Path::new(&source.name);
        let javac = toolchain::JAVA.find(name)?;
        // The first `java` on the PATH may be older than the compiler.
        let java = javac.path.canonicalize()?.with_file_name("java");
        let java = which::which(java).or_else(|_| which::which("java"))?;
        let recipe = serde_json::to_vec(&(&source.version, &javac.version, HOST_FILES))?;
        let folder = cache::entry(&format!("contest-build-{}", digest(&recipe)))?;
        if !folder.is_dir() {
            let draft = cache::draft()?;
            let (folder_so_far, java) = (draft.path().into(), java.clone());
            let built = Built {
                folder: folder_so_far,
                java,
            };
            built.fill(source, &javac)?;
            cache::publish(draft, &folder)?;
        }
        Ok(Built { folder, java })
    }

    /// The start of a command that runs one of our classes.
    pub fn java(&self) -> anyhow::Result<Command> {
        let mut command = Command::new(&self.java);
        command.arg("-cp").arg(self.class_path()?);
        Ok(command)
    }

    /// Adds to `target` what the contest's jars have in their folder `part`.
    pub fn unpack(&self, part: &str, target: &Path) -> anyhow::Result<()> {
        let mut command = self.java()?;
        command.args(["plyground.Unpack", part]).arg(target);
        toolchain::run(command.args(self.jars()?), &self.folder).map(drop)
    }

    fn jars(&self) -> anyhow::Result<Vec<PathBuf>> {
        let jars = files_under(&self.folder, "lib")?;
        Ok(jars.into_iter().map(|(_, path)| path).collect())
    }

    /// A contest may replace one of the SDK's classes, so its own come first.
    fn class_path(&self) -> anyhow::Result<OsString> {
        let folders = ["host", "classes"].map(|it| self.folder.join(it));
        Ok(std::env::join_paths(
            folders.into_iter().chain(self.jars()?),
        )?)
    }

    fn fill(&self, source: &Source, javac: &Tool) -> anyhow::Result<()> {
        let project = cache::draft()?;
        let jars = match source.is_jar() {
            true => vec![source.folder.join(JAR)],
            false => self.compile(source, project.path())?,
        };
        let lib = self.folder.join("lib");
        fs::create_dir(&lib)?;
        for (place, jar) in jars.iter().enumerate() {
            let copied = fs::copy(jar, lib.join(format!("{place:03}.jar")));
            copied.with_context(|| format!("cannot copy {}", jar.display()))?;
        }
        self.compile_host(source, javac, project.path())?;
        let config = self.folder.join("config");
        copy_folder(&source.folder.join("config"), &config)?;
        if source.is_jar() {
            self.unpack("config", &config)?;
        }
        Ok(())
    }

    /// Fills `classes`, and gives the libraries that they need.
    fn compile(&self, source: &Source, project: &Path) -> anyhow::Result<Vec<PathBuf>> {
        let maven = MAVEN.find(Path::new(&source.name))?;
        // Tools that call `referee judge` take any stderr for a failure.
        if std::io::stderr().is_terminal() {
            note(&format!("building {} with Maven, once", source.name));
        }
        copy_folder(&source.folder, project)?;
        let output = self.run_maven(&maven, project, &["compile"])?;
        if !output.status.success() {
            let errors = maven_errors(&output, project);
            if !errors.contains("COMPILATION ERROR") || !self.compile_as_eclipse(&maven, project)? {
                return Err(bad_input!("{} does not build:\n{errors}", source.name));
            }
        }
        copy_folder(
            &project.join("target/classes"),
            &self.folder.join("classes"),
        )?;
        let list = fs::read_to_string(project.join(LIBRARY_LIST)).unwrap_or_default();
        let jars = std::env::split_paths(list.trim());
        Ok(jars.filter(|jar| jar.is_file()).collect())
    }

    fn run_maven(&self, maven: &Tool, project: &Path, goals: &[&str]) -> anyhow::Result<Output> {
        let mut command = maven.command();
        command.args(["--batch-mode", "--quiet"]).args(goals);
        command.arg(format!("{DEPENDENCY_PLUGIN}:build-classpath"));
        command.arg(format!("-Dmdep.outputFile={LIBRARY_LIST}"));
        command.args([
            "-Dproject.build.sourceEncoding=UTF-8",
            "-DoutputEncoding=UTF-8",
        ]);
        // Maven would follow JAVA_HOME to a newer JDK, whose classes our `java` cannot load.
        let home = self.java.ancestors().nth(2);
        if let Some(home) = home.filter(|home| home.join("release").is_file()) {
            command.env("JAVA_HOME", plain(home));
        }
        toolchain::attempt(command.current_dir(project), project)
    }

    /// Says whether that worked.
    fn compile_as_eclipse(&self, maven: &Tool, project: &Path) -> anyhow::Result<bool> {
        let fetch = format!("{DEPENDENCY_PLUGIN}:copy");
        let artifact = format!("-Dartifact={ECLIPSE_COMPILER}");
        let place = ["-DoutputDirectory=.", "-Dmdep.stripVersion"];
        let goals = [&["process-resources", &fetch, &artifact], &place[..]].concat();
        if !self.run_maven(maven, project, &goals)?.status.success() {
            return Ok(false);
        }
        let mut command = Command::new(&self.java);
        command.args(["-jar", "ecj.jar", "-11", "-proc:none", "-encoding", "UTF-8"]);
        command.args(["-d", "target/classes", "src/main/java", "-cp"]);
        command.arg(fs::read_to_string(project.join(LIBRARY_LIST))?.trim());
        let output = toolchain::attempt(command.current_dir(project), project)?;
        Ok(output.status.success())
    }

    fn compile_host(&self, source: &Source, javac: &Tool, scratch: &Path) -> anyhow::Result<()> {
        let mut command = javac.command();
        command.args(["-J-Duser.language=en", "-proc:none", "--release", "11"]);
        command.arg("-d").arg(self.folder.join("host"));
        command.arg("-cp").arg(self.class_path()?);
        for (name, text) in HOST_FILES {
            fs::write(scratch.join(name), text)?;
            command.arg(name);
        }
        let output = toolchain::attempt(command.current_dir(scratch), scratch)?;
        let (name, said) = (&source.name, toolchain::complaints(&output));
        if output.status.success() {
            Ok(())
        } else if !said.contains("package com.google.inject does not exist") {
            Err(bad_input!(
                "{name} needs a JDK 11 or later, and javac says:\n{said}"
            ))
        } else if source.is_jar() {
            Err(bad_input!(
                "{name} does not hold CodinGame's SDK; name the contest's source folder instead"
            ))
        } else {
            Err(bad_input!(
                "{name} is not built on CodinGame's SDK: its pom.xml lacks \
                 com.codingame.gameengine:core. A referee of another kind plays under --external"
            ))
        }
    }
}

/// Windows gives whole paths a prefix that Maven's batch file cannot take.
fn plain(path: &Path) -> String {
    path.to_string_lossy().trim_start_matches(r"\\?\").into()
}

/// The compiler's errors, or else Maven's, with the files named as in the user's folder.
fn maven_errors(output: &Output, project: &Path) -> String {
    let said = [&output.stdout[..], &output.stderr].concat();
    let project = format!("{}{}", project.display(), std::path::MAIN_SEPARATOR);
    let said = String::from_utf8_lossy(&said).replace("\x1b[0m", "");
    let said = said.replace(&project, "").replace("[ERROR] ", "");
    // After these, Maven repeats the compiler's errors and advertises its options.
    let ends = ["Compilation failure", "To see the full stack trace"];
    let is_own = |line: &&str| !ends.iter().any(|end| line.contains(end));
    let lines: Vec<_> = said.lines().take_while(is_own).collect();
    printable_lines(lines.join("\n").trim(), "  ")
}
