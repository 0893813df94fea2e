//! A crate, as much of it as a bundle depends on.

use plyground_engine::site;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

#[derive(Clone, Debug, PartialEq)]
pub enum Dependency {
    /// One of the site's crates, which stays an import.
    Site(&'static str),
    /// A crate to inline, by its place in the list. The program's own is first.
    Inlined(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Origin {
    /// The user's own code.
    #[default]
    Local,
    /// A registry or a Git repository.
    Published,
    /// A library of bots, as `--source` takes it.
    Bots,
    /// Plyground's engine in a folder.
    Engine,
    /// The copy of the engine that this program carries.
    BuiltIn,
}

impl Origin {
    pub fn is_engine(self) -> bool {
        matches!(self, Self::Engine | Self::BuiltIn)
    }

    pub fn has_named_bots(self) -> bool {
        self.is_engine() || self == Self::Bots
    }
}

#[derive(Clone, Debug, Default)]
pub struct Crate {
    /// As code spells it.
    pub name: String,
    pub origin: Origin,
    /// Its `main.rs` or `lib.rs`.
    pub root: PathBuf,
    /// The folder from which messages and `file!` name its files.
    pub base: PathBuf,
    pub edition: String,
    pub features: BTreeSet<String>,
    /// What Cargo gives `env!`.
    pub environment: BTreeMap<String, String>,
    /// Where Cargo runs to build it, if Cargo does.
    pub cargo_folder: Option<PathBuf>,
    /// The `cfg` settings that Cargo gives it, once they have been asked for.
    pub settings: OnceLock<Vec<String>>,
    /// By the name that this crate has for each.
    pub dependencies: BTreeMap<String, Dependency>,
    /// Its package, version and licence.
    pub credit: Option<String>,
    pub has_build_script: bool,
    pub is_procedural_macro: bool,
    /// For each of the site's crates that it wants in an incompatible version, what to tell the user.
    pub other_versions: BTreeMap<&'static str, String>,
}

impl Crate {
    /// A file without a manifest, which has what the site has.
    pub fn lone(root: &Path) -> Self {
        let stem = root.file_stem().unwrap_or_default().to_string_lossy();
        let on_site = |(name, _): (&'static str, _)| (name.to_owned(), Dependency::Site(name));
        Self {
            name: stem.replace('-', "_"),
            root: root.to_owned(),
            base: root.parent().map(Path::to_owned).unwrap_or_default(),
            edition: site::EDITION.to_owned(),
            dependencies: site::CRATES.map(on_site).into(),
            ..Self::default()
        }
    }

    /// A file's path as it reads on any system.
    pub fn shown(&self, path: &Path) -> String {
        let relative = path.strip_prefix(&self.base).unwrap_or(path);
        relative.to_string_lossy().replace('\\', "/")
    }
}
