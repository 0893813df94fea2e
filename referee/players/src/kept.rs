//! A run keeps the version that it began with.
//!
//! A program or script plays in place, where all that it expects is around it, until one of its
//! files changes. From then on a copy plays, which was made when the run began.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

use anyhow::anyhow;
use tempfile::TempDir;

use super::cache;
use super::files::Files;
use super::mirror::Mirror;
use super::paths::as_word;
use super::start::Start;

/// Files, each with the size and time that it had.
#[derive(Debug, Default)]
pub(super) struct Watch(Vec<(PathBuf, Option<(u64, SystemTime)>)>);

impl Watch {
    pub fn new(files: &[PathBuf]) -> Watch {
        Watch(
            files
                .iter()
                .map(|file| (file.clone(), stamp(file)))
                .collect(),
        )
    }

    pub fn changed(&self) -> impl Iterator<Item = &Path> {
        let changed = self.0.iter().filter(|(file, seen)| stamp(file) != *seen);
        changed.map(|(file, _)| file.as_path())
    }
}

fn stamp(file: &Path) -> Option<(u64, SystemTime)> {
    let file = file.metadata().ok()?;
    Some((file.len(), file.modified().ok()?))
}

#[derive(Debug)]
enum Spare {
    /// Nothing that plays can change.
    Needless,
    Copy(Files, TempDir),
    /// The referee's program, which nobody can write while it runs, but only replace.
    Referee(File),
    /// Why no copy could be made.
    Missing(String),
}

#[derive(Debug)]
pub(super) struct Kept {
    original: Start,
    watch: Watch,
    spare: Spare,
    switched: OnceLock<Switch>,
}

#[derive(Debug)]
struct Switch {
    /// The file that changed.
    cause: Option<PathBuf>,
    start: Result<Start, String>,
}

impl Kept {
    /// A bot that runs from the cache, or from a frozen copy.
    pub fn unchanging(start: Start) -> Kept {
        Kept::new(start, Watch::default(), Spare::Needless)
    }

    pub fn built_in(start: Start) -> Kept {
        let program = PathBuf::from(&start.words[0]);
        let spare =
            File::open(&program).map_or_else(|why| Spare::Missing(why.to_string()), Spare::Referee);
        Kept::new(start, Watch::new(&[program]), spare)
    }

    pub fn in_place(start: Start, files: &Files) -> Kept {
        if files.code.is_empty() {
            return Kept::unchanging(start);
        }
        let watch = Watch::new(&files.code);
        let copy = || {
            let folder = cache::draft()?;
            Mirror::new(files, &start, folder.path()).copy_code()?;
            anyhow::Ok(Spare::Copy(files.clone(), folder))
        };
        let spare = copy().unwrap_or_else(|why| Spare::Missing(format!("{why:#}")));
        let kept = Kept::new(start, watch, spare);
        if files.needs_mending {
            kept.switch(None);
        }
        kept
    }

    fn new(original: Start, watch: Watch, spare: Spare) -> Kept {
        Kept {
            original,
            watch,
            spare,
            switched: OnceLock::new(),
        }
    }

    /// The start of the files in place, whatever has become of them.
    pub fn original(&self) -> &Start {
        &self.original
    }

    /// How to start the version that the run began with.
    pub fn start(&self) -> anyhow::Result<&Start> {
        let Some(switch) = self.current_switch() else {
            return Ok(&self.original);
        };
        switch.start.as_ref().map_err(|why| match &switch.cause {
            Some(file) => anyhow!(
                "{} has changed, and no copy was kept: {why}",
                file.display()
            ),
            None => anyhow!("{why}"),
        })
    }

    /// The file whose change made the copy play.
    pub fn changed_file(&self) -> Option<&Path> {
        self.current_switch()?.cause.as_deref()
    }

    fn current_switch(&self) -> Option<&Switch> {
        let on_change = || Some(self.switch(Some(self.watch.changed().next()?)));
        self.switched.get().or_else(on_change)
    }

    fn switch(&self, cause: Option<&Path>) -> &Switch {
        self.switched.get_or_init(|| Switch {
            cause: cause.map(PathBuf::from),
            start: self.start_of_spare().map_err(|why| format!("{why:#}")),
        })
    }

    fn start_of_spare(&self) -> anyhow::Result<Start> {
        let mut start = self.original.clone();
        match &self.spare {
            Spare::Needless => {}
            Spare::Copy(files, folder) => {
                start = Mirror::new(files, &start, folder.path()).finish()?
            }
            Spare::Referee(file) => {
                start.words[0] = as_word(&cache::store_program(start.words[0].as_ref(), file)?)?;
            }
            Spare::Missing(why) => anyhow::bail!("{why}"),
        }
        Ok(start)
    }
}
