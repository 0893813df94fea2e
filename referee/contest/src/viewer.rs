//! The files of a contest's viewer: its own and the SDK's, with those that the SDK's server makes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde_json::{json, Value};

use crate::build::Built;
use crate::source::{copy_folder, files_under};
use crate::Source;
use plyground_players::{cache, toolchain};
use plyground_text::bad_input;

/// Where the SDK has had PixiJS, from its newest versions to its oldest.
const PIXI_FILES: [&str; 4] = [
    "lib/pixi6.js",
    "lib/pixi5.js",
    "lib/pixi4.js",
    "lib/player.js",
];

/// The folder that holds them, which is made once. PixiJS is `plyground-pixi.js` there.
pub fn viewer_files(source: &Source) -> anyhow::Result<PathBuf> {
    let built = Built::of(source)?;
    let folder = built.folder.join("view");
    if folder.is_dir() {
        return Ok(folder);
    }
    let draft = cache::draft()?;
    let resources = cache::draft()?;
    copy_folder(&built.folder.join("classes"), resources.path())?;
    compile_typescript(source, resources.path())?;
    copy_folder(&resources.path().join("view"), draft.path())?;
    built.unpack("view", draft.path())?;
    let has = |name: &&&str| draft.path().join(name).is_file();
    let Some(pixi) = PIXI_FILES.iter().find(has).filter(|_| has(&&"config.js")) else {
        return Err(bad_input!(
            "{} has no viewer: that needs view/config.js, and the SDK's runner in pom.xml",
            source.name
        ));
    };
    fs::copy(
        draft.path().join(pixi),
        draft.path().join("plyground-pixi.js"),
    )?;
    // The game that plays behind a contest's title would fetch its avatars from the site.
    fs::write(draft.path().join("demo.js"), "export const demo = null;\n")?;
    let assets = list_assets(draft.path())?;
    fs::write(
        draft.path().join("assets.js"),
        format!("export const assets = {assets};\n"),
    )?;
    cache::publish(draft, &folder)?;
    Ok(folder)
}

/// Newer contests are written in TypeScript, and most leave its output out of their source.
fn compile_typescript(source: &Source, resources: &Path) -> anyhow::Result<()> {
    let files = files_under(resources, "")?;
    let has_output = |code: &Path| {
        let script = code.with_extension("js");
        files
            .iter()
            .any(|(_, it)| it.file_name() == script.file_name())
    };
    let code = files
        .iter()
        .filter(|(name, _)| name.ends_with(".ts") && !name.ends_with(".d.ts"));
    let code: Vec<_> = code.map(|(_, path)| path).collect();
    let project = files
        .iter()
        .find(|(_, path)| path.ends_with("tsconfig.json"));
    let Some((_, project)) = project.filter(|_| !code.iter().all(|it| has_output(it))) else {
        return Ok(());
    };
    let name = format!("the viewer of {}", source.name);
    let mut command = toolchain::TYPESCRIPT.find(name.as_ref())?.command();
    // TypeScript 6 no longer works this out for itself.
    let holds_all = |folder: &&Path| code.iter().all(|it| it.starts_with(folder));
    let root = code[0].ancestors().skip(1).find(holds_all);
    command.arg("--rootDir").arg(root.unwrap_or(resources));
    // It writes the scripts in spite of errors, such as that the types of PixiJS are missing.
    let output = toolchain::attempt(command.arg("--project").arg(project), name.as_ref())?;
    match files_under(resources, "")?.len() > files.len() {
        true => Ok(()),
        false => Err(toolchain::refusal(
            name.as_ref(),
            &toolchain::complaints(&output),
        )),
    }
}

/// What the viewer loads before it draws.
fn list_assets(view: &Path) -> anyhow::Result<Value> {
    let assets = view.join("assets");
    fs::create_dir_all(&assets)?;
    let (mut images, mut sprites, mut fonts) = (BTreeMap::new(), Vec::new(), Vec::new());
    let mut sheets = Vec::new();
    for (name, path) in files_under(&assets, "")? {
        let address = format!("assets/{name}");
        if name.ends_with(".json") {
            if let Some(sheet) = link_sheet(&path, &name)? {
                sheets.push(sheet);
                sprites.push(address);
            }
        } else if name.ends_with(".fnt") {
            fonts.push(address);
        } else {
            images.insert(name, address);
        }
    }
    images.retain(|name, _| !sheets.contains(name));
    Ok(json!({"images": images, "sprites": sprites, "fonts": fonts}))
}

/// Gives the picture that a list of sprites cuts up. The SDK looks for that from the top of the
/// assets, and PixiJS beside the list.
fn link_sheet(path: &Path, name: &str) -> anyhow::Result<Option<String>> {
    let mut list: Value = serde_json::from_slice(&fs::read(path)?).unwrap_or_default();
    let Some(sheet) = list["meta"]["image"].as_str().map(String::from) else {
        return Ok(None);
    };
    if name.contains('/') {
        list["meta"]["image"] = ("../".repeat(name.matches('/').count()) + &sheet).into();
        fs::write(path, list.to_string()).with_context(|| format!("cannot write {name}"))?;
    }
    Ok(Some(sheet))
}
