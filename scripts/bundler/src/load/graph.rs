//! Turns Cargo's graph of packages into the list of crates that a program may need.

use crate::inputs::Inputs;
use crate::load::crates::{Crate, Dependency, Origin};
use crate::load::variables;
use cargo_metadata::semver::{Version, VersionReq};
use cargo_metadata::{DependencyKind, Metadata, Package, Target};
use plyground_engine::site;
use std::collections::{BTreeMap, BTreeSet};

/// The features of each package that is built, by its name and version as `cargo tree` has them.
pub type Features = BTreeMap<String, BTreeSet<String>>;

/// The crate of a package's target, then every library that it may need. `json` is the metadata
/// as Cargo printed it.
pub fn crates(
    metadata: &Metadata,
    json: &serde_json::Value,
    features: Features,
    root: (&Package, &Target),
    inputs: &Inputs,
) -> Vec<Crate> {
    let mut graph = Graph {
        metadata,
        json,
        features,
        members: vec![root],
    };
    let mut crates = Vec::new();
    while let Some(&(package, target)) = graph.members.get(crates.len()) {
        inputs.has(package.manifest_path.as_ref());
        crates.push(graph.describe(package, target));
    }
    crates
}

struct Graph<'a> {
    metadata: &'a Metadata,
    json: &'a serde_json::Value,
    features: Features,
    /// The crates that have been met, in the order of the list.
    members: Vec<(&'a Package, &'a Target)>,
}

impl<'a> Graph<'a> {
    fn features_of(&self, package: &Package) -> Option<&BTreeSet<String>> {
        self.features
            .get(&format!("{} v{}", package.name, package.version))
    }

    fn describe(&mut self, package: &'a Package, target: &'a Target) -> Crate {
        let is_published = package.source.is_some();
        let folder = package
            .manifest_path
            .parent()
            .unwrap_or(&package.manifest_path);
        let workspace = &self.metadata.workspace_root;
        let licence = package
            .license
            .as_deref()
            .or(is_published.then_some("see its licence file"));
        let licence = licence.filter(|_| package.id != self.members[0].0.id);
        let (program, _) = self.members[0];
        // Parsed, `1.70` would read `1.70.0`.
        let mut printed = self.json["packages"].as_array().into_iter().flatten();
        let printed = printed.find(|printed| printed["id"] == *package.id.repr);
        let rust_version = printed.and_then(|printed| printed["rust_version"].as_str());
        let mut described = Crate {
            name: target.name.replace('-', "_"),
            origin: if is_published {
                Origin::Published
            } else {
                Origin::Local
            },
            root: target.src_path.clone().into(),
            base: if folder.starts_with(workspace) && !is_published {
                workspace
            } else {
                folder
            }
            .into(),
            edition: target.edition.to_string(),
            features: self.features_of(package).cloned().unwrap_or_default(),
            environment: variables::of_crate(
                (package, target),
                rust_version,
                package.id == program.id,
            ),
            cargo_folder: program.manifest_path.parent().map(Into::into),
            credit: licence
                .map(|l| format!("{} {}: {}", package.name, package.version, l.escape_debug())),
            has_build_script: package.targets.iter().any(Target::is_custom_build),
            is_procedural_macro: target.is_proc_macro(),
            ..Crate::default()
        };
        if let Some(library) = library_of(package).filter(|_| target.is_bin()) {
            let dependency = self.inlined(package, library);
            described
                .dependencies
                .insert(library.name.replace('-', "_"), dependency);
        }
        self.add_dependencies(package, &mut described);
        described
    }

    fn add_dependencies(&mut self, package: &Package, described: &mut Crate) {
        let metadata = self.metadata;
        let mut nodes = metadata.resolve.iter().flat_map(|resolve| &resolve.nodes);
        let edges = nodes
            .find(|node| node.id == package.id)
            .map(|node| &node.deps);
        for edge in edges.into_iter().flatten() {
            let other = &metadata[&edge.pkg];
            let is_normal = edge
                .dep_kinds
                .iter()
                .any(|k| k.kind == DependencyKind::Normal);
            let is_built = |t: &&Target| t.is_proc_macro() || self.features_of(other).is_some();
            let Some(library) = library_of(other).filter(is_built).filter(|_| is_normal) else {
                continue;
            };
            let from_registry = other
                .source
                .as_ref()
                .is_some_and(|s| !s.repr.starts_with("git+"));
            let on_site = site::CRATES
                .iter()
                .find(|(name, _)| from_registry && other.name == *name);
            let dependency = match on_site {
                Some(&(name, version)) => {
                    described
                        .other_versions
                        .extend(version_difference(other, version).map(|w| (name, w)));
                    Dependency::Site(name)
                }
                None => self.inlined(other, library),
            };
            described.dependencies.insert(edge.name.clone(), dependency);
        }
    }

    fn inlined(&mut self, package: &'a Package, library: &'a Target) -> Dependency {
        let known = self
            .members
            .iter()
            .position(|(_, t)| t.src_path == library.src_path);
        Dependency::Inlined(known.unwrap_or_else(|| {
            self.members.push((package, library));
            self.members.len() - 1
        }))
    }
}

fn library_of(package: &Package) -> Option<&Target> {
    let is_linked = |t: &&Target| t.is_lib() || t.is_rlib() || t.is_dylib() || t.is_proc_macro();
    package.targets.iter().find(is_linked)
}

fn version_difference(package: &Package, on_site: &str) -> Option<String> {
    let Version { major, minor, .. } = package.version;
    let series = VersionReq::parse(&format!("{major}.{minor}")).ok()?;
    let same_major = major > 0 && on_site.starts_with(&format!("{major}."));
    (!same_major && !series.matches(&on_site.parse().ok()?)).then(|| {
        let name = &package.name;
        format!(
            "your build uses {name} {}, and the site has {on_site}; \
             ask for {name} = \"={on_site}\" in Cargo.toml",
            package.version
        )
    })
}
