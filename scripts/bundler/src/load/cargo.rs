//! Asks Cargo for a program's crates, their features and their dependencies.

use crate::check::tools::{cargo, output_of};
use crate::inputs::Inputs;
use crate::load::crates::Crate;
use crate::load::graph::{self, Features};
use anyhow::{bail, ensure, Context, Result};
use cargo_metadata::{Metadata, MetadataCommand, Package, Target};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const MANIFEST: &str = "Cargo.toml";
/// Dependencies are resolved for the site, whatever system this runs on.
const SITE_TARGET: &str = "x86_64-unknown-linux-gnu";

/// Which program of a package or a workspace to bundle, and with which features.
#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Cargo")]
pub struct Selection {
    /// The program to bundle, where Cargo, CMake or a Makefile has several
    #[arg(long, value_name = "NAME")]
    pub bin: Option<String>,
    /// The workspace's package that has it
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// Turn on these features, as for Cargo
    #[arg(short = 'F', long, value_name = "LIST")]
    features: Vec<String>,
    /// Turn on every feature of the package
    #[arg(long)]
    all_features: bool,
    /// Leave the package's default features off
    #[arg(long)]
    no_default_features: bool,
}

/// One target of one package, with the flags that choose its features.
pub struct Build {
    manifest: PathBuf,
    pub target: Target,
    flags: Vec<String>,
}

impl Build {
    fn new(package: &Package, target: &Target, selection: &Selection) -> Self {
        let features = selection.features.iter().chain(&target.required_features);
        let mut flags: Vec<_> = features.map(|list| format!("--features={list}")).collect();
        flags.extend(selection.all_features.then(|| "--all-features".into()));
        flags.extend((selection.no_default_features).then(|| "--no-default-features".into()));
        Self {
            manifest: package.manifest_path.clone().into(),
            target: target.clone(),
            flags,
        }
    }

    /// A Cargo command for this package and its features.
    pub fn command(&self, verb: &str) -> Command {
        let mut command = command_for(&self.manifest, verb);
        command.args(&self.flags);
        command
    }

    /// The target's crate, then every library that it may need.
    pub fn crates(&self, inputs: &Inputs) -> Result<Vec<Crate>> {
        let mut command = self.command("metadata");
        command.args(["--format-version=1", "--filter-platform", SITE_TARGET]);
        let json = output_of(&mut command)?;
        let metadata = MetadataCommand::parse(&json)?;
        let is_own = |package: &&Package| package.manifest_path == self.manifest;
        let own = metadata.packages.iter().find(is_own);
        let own = own.context("Cargo does not list the package")?;
        inputs.has(metadata.workspace_root.join(MANIFEST).as_ref());
        Ok(graph::crates(
            &metadata,
            &serde_json::from_str(&json)?,
            self.features(own)?,
            (own, &self.target),
            inputs,
        ))
    }

    /// `cargo metadata` would add the features that tests, build scripts and the workspace's
    /// other programs ask for.
    fn features(&self, own: &Package) -> Result<Features> {
        let mut command = self.command("tree");
        command.args(["--package", &own.id.repr, "--target", SITE_TARGET]);
        command.args([
            "--edges=normal,no-proc-macro",
            "--prefix=none",
            "--format={f}|{p}",
        ]);
        let tree = output_of(&mut command)?;
        let packages = tree.lines().filter_map(|line| line.split_once('|'));
        let entries = packages.map(|(features, package)| {
            let name_and_version: Vec<_> = package.split(' ').take(2).collect();
            (
                name_and_version.join(" "),
                features.split(',').map(String::from).collect(),
            )
        });
        Ok(entries.collect())
    }
}

fn command_for(manifest: &Path, verb: &str) -> Command {
    let mut command = cargo(verb);
    // Cargo reads its configuration from the folder that it runs in.
    command.current_dir(manifest.parent().unwrap_or(manifest));
    command
}

pub fn read_metadata(command: &mut Command) -> Result<Metadata> {
    let json = output_of(command.arg("--format-version=1"))?;
    Ok(MetadataCommand::parse(json)?)
}

fn workspace(manifest: &Path) -> Result<Metadata> {
    read_metadata(command_for(&std::path::absolute(manifest)?, "metadata").arg("--no-deps"))
}

fn is_same_file(left: &Path, right: &Path) -> bool {
    left.canonicalize()
        .is_ok_and(|left| right.canonicalize().is_ok_and(|right| left == right))
}

/// The program of a package or a workspace.
pub fn program(manifest: &Path, selection: &Selection, inputs: &Inputs) -> Result<Build> {
    inputs.has(manifest);
    let metadata = workspace(manifest)?;
    let is_asked = |wanted: &Option<String>, name: &str| wanted.as_ref().is_none_or(|w| w == name);
    let all: Vec<_> = targets(&metadata)
        .filter(|(_, target)| target.is_bin())
        .collect();
    let mut found = all.clone();
    found.retain(|(p, t)| {
        is_asked(&selection.package, &p.name) && is_asked(&selection.bin, &t.name)
    });
    let mut prefer = |test: &dyn Fn(&(&Package, &Target)) -> bool| {
        if found.iter().any(test) {
            found.retain(test);
        }
    };
    prefer(&|(package, _)| is_same_file(package.manifest_path.as_ref(), manifest));
    prefer(&|(package, target)| package.default_run.as_ref() == Some(&target.name));
    let list = |programs: &[(&Package, &Target)]| {
        let names: BTreeSet<_> = programs.iter().map(|(_, t)| t.name.as_str()).collect();
        Vec::from_iter(names).join(", ")
    };
    ensure!(
        !all.is_empty(),
        "{} has no program to bundle",
        manifest.display()
    );
    match found[..] {
        [(package, target)] => Ok(Build::new(package, target, selection)),
        [] => bail!("no program has that name; the programs are: {}", list(&all)),
        _ => bail!("choose a program with --bin or --package: {}", list(&found)),
    }
}

fn targets(metadata: &Metadata) -> impl Iterator<Item = (&Package, &Target)> {
    let packages = metadata.packages.iter();
    packages.flat_map(|package| package.targets.iter().map(move |target| (package, target)))
}

/// The package and the target whose root is a file, if there are any.
fn owner(root: &Path) -> Option<(Package, Target)> {
    let root = root.canonicalize().ok()?;
    let mut manifests = root.ancestors().map(|folder| folder.join(MANIFEST));
    let metadata = workspace(&manifests.find(|manifest| manifest.is_file())?).ok()?;
    let found = targets(&metadata).find(|(_, t)| is_same_file(t.src_path.as_ref(), &root));
    found.map(|(package, target)| (package.clone(), target.clone()))
}

/// The program whose root is a file, if a package has it.
pub fn program_at(root: &Path, selection: &Selection) -> Option<Build> {
    let (package, target) = owner(root).filter(|(_, target)| target.is_bin())?;
    Some(Build::new(&package, &target, selection))
}

/// The crates of the library whose root is a file, if a package has it.
pub fn library(root: &Path, inputs: &Inputs) -> Result<Option<Vec<Crate>>> {
    let build = owner(root).map(|(p, target)| Build::new(&p, &target, &Selection::default()));
    build.map(|build| build.crates(inputs)).transpose()
}

/// The default features of the library whose root is a file. It needs no registry.
pub fn default_features(root: &Path) -> BTreeSet<String> {
    let declared = owner(root)
        .map(|(package, _)| package.features)
        .unwrap_or_default();
    let (mut features, mut pending) = (BTreeSet::new(), vec!["default".to_owned()]);
    while let Some(feature) = pending.pop() {
        // What only the tools turn on is as local as they are.
        let implied = declared.get(&feature).filter(|_| feature != "tools");
        if features.insert(feature) {
            pending.extend(implied.into_iter().flatten().cloned());
        }
    }
    features
}
