//! A version of a contest: a copy, in the cache, of the files that decide its games.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use walkdir::WalkDir;

use plyground_journal::ContestRules;
use plyground_players::cache;
use plyground_text::{bad_input, digest};

/// What a jar is called in its copy.
pub(super) const JAR: &str = "contest.jar";
/// The build sees only these, so that bots, journals and notes in the folder change no version.
const PARTS: [&str; 7] = [
    "pom.xml", ".mvn", "config", "src/main", "lib", "libs", "repo",
];
/// The largest public contests have 10 MB.
const MOST_MB: u64 = 500;

/// A contest's source, or its jar, as it was at one time.
#[derive(Clone, Debug)]
pub struct Source {
    /// A digest of its files.
    pub version: String,
    /// What messages call it.
    pub name: String,
    /// Where the user has it.
    pub path: PathBuf,
    pub(super) folder: PathBuf,
}

impl Source {
    /// Whether `path` has the look of a contest.
    pub fn is_at(path: &Path) -> bool {
        path.join("pom.xml").is_file() || is_jar(path)
    }

    /// Takes the contest at `path` as it is now.
    pub fn read(path: &Path) -> anyhow::Result<Source> {
        let unreadable = |error| bad_input!("cannot read {}: {error}", path.display());
        let whole = path.canonicalize().map_err(unreadable)?;
        let files = contents(&whole).map_err(|why| bad_input!("{}: {why:#}", path.display()))?;
        let listed = |(name, content): &(String, Vec<u8>)| format!("{name} {}\n", digest(content));
        let version = digest(files.iter().map(listed).collect::<String>().as_bytes());
        let name = whole.file_name().unwrap_or_default().to_string_lossy();
        let source = Source::in_cache(&name, &std::path::absolute(path)?, &version)?;
        if !source.folder.is_dir() {
            let draft = cache::draft()?;
            write_all(&files, draft.path())?;
            cache::publish(draft, &source.folder)?;
        }
        Ok(source)
    }

    /// The version that `rules` name: from the cache, or else from their path if it `may_read` that.
    pub(super) fn recall(rules: &ContestRules, may_read: bool) -> anyhow::Result<Source> {
        let ContestRules {
            name,
            path,
            version,
            ..
        } = rules;
        let mut source = Source::in_cache(name, path.as_ref(), version)?;
        if !source.folder.is_dir() && may_read && Source::is_at(path.as_ref()) {
            source = Source::read(path.as_ref())?;
        }
        let is_digest = version.bytes().all(|it| it.is_ascii_hexdigit());
        if is_digest && source.version == *version && source.folder.is_dir() {
            return Ok(source);
        }
        Err(bad_input!(
            "the version of {name} that judged these games, from {path}, is not in the cache; \
             play any match in that version to bring it there"
        ))
    }

    /// Writes a copy in `folder`, and gives the path at which `read` finds this version again.
    pub fn copy_to(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        copy_folder(&self.folder, folder)?;
        Ok(match self.is_jar() {
            true => folder.join(JAR),
            false => folder.into(),
        })
    }

    /// What `copy_to` left in `folder`, wherever that has moved.
    pub fn read_copy(folder: &Path, rules: &ContestRules) -> anyhow::Result<Source> {
        let jar = folder.join(JAR);
        let source = Source::read(if jar.is_file() { &jar } else { folder })?;
        let name = rules.name.clone();
        Ok(Source { name, ..source })
    }

    pub(super) fn is_jar(&self) -> bool {
        self.folder.join(JAR).is_file()
    }

    fn in_cache(name: &str, path: &Path, version: &str) -> anyhow::Result<Source> {
        Ok(Source {
            folder: cache::entry(&format!("contest-{version}"))?,
            version: version.into(),
            name: name.into(),
            path: path.into(),
        })
    }
}

fn is_jar(path: &Path) -> bool {
    path.is_file() && (path.extension()).is_some_and(|it| it.eq_ignore_ascii_case("jar"))
}

/// Each file's name, with `/` between folders, and its content.
type Files = Vec<(String, Vec<u8>)>;

fn contents(path: &Path) -> anyhow::Result<Files> {
    if !is_jar(path) {
        return read_parts(path, &PARTS);
    }
    // Maven leaves a jar in `target`, which is beside `config`.
    let beside = path.parent().unwrap_or(path);
    let project = beside.parent().filter(|_| beside.ends_with("target"));
    let project = project.unwrap_or(beside);
    let mut files = match project.join("config/config.ini").is_file() {
        true => read_parts(project, &["config"])?,
        false => Vec::new(),
    };
    files.push((JAR.into(), fs::read(path)?));
    Ok(files)
}

fn read_parts(root: &Path, parts: &[&str]) -> anyhow::Result<Files> {
    let (mut files, mut bytes) = (Vec::new(), 0);
    for part in parts.iter().filter(|part| root.join(part).exists()) {
        for (name, path) in files_under(root, part)? {
            bytes += path.metadata()?.len();
            anyhow::ensure!(
                bytes <= MOST_MB << 20,
                "it has over {MOST_MB} MB, with {name}"
            );
            let content = fs::read(&path).with_context(|| format!("cannot read {name}"))?;
            files.push((name, content));
        }
    }
    Ok(files)
}

/// The files in `part` of `root`, in order, each with its name from `root` on.
pub(super) fn files_under(root: &Path, part: &str) -> anyhow::Result<Vec<(String, PathBuf)>> {
    let walk = WalkDir::new(root.join(part)).follow_links(true);
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.file_name() != "node_modules" && entry.file_name() != ".DS_Store"
    };
    let mut files = Vec::new();
    for entry in walk.sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(root)?.to_string_lossy();
            files.push((name.replace(std::path::is_separator, "/"), path));
        }
    }
    Ok(files)
}

fn write_all(files: &Files, folder: &Path) -> anyhow::Result<()> {
    for (name, content) in files {
        let path = folder.join(name);
        let made = fs::create_dir_all(path.parent().unwrap_or(folder));
        made.and_then(|()| fs::write(&path, content))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

/// A folder that does not exist counts as empty.
pub(super) fn copy_folder(from: &Path, to: &Path) -> anyhow::Result<()> {
    write_all(&read_parts(from, &[""])?, to)
}
