//! A contest's own viewer. Its scripts are a stranger's code, so they are served to a frame that
//! has no origin, and that may load nothing but their own folder.

use std::path::{Component, Path as FilePath, PathBuf};
use std::sync::Mutex;

use axum::extract::Path;
use axum::http::{header, HeaderMap};
use axum::response::IntoResponse;
use serde_json::{json, Value};

use super::http::{Answer, Refusal};
use super::{guard, lock};
use plyground_contest::{viewer_files, words, Referee, Replay};
use plyground_games::seed::Seed;
use plyground_journal::{Plan, Record};

const FRAME_PAGE: &str = "<!doctype html><meta charset=utf-8><title>Viewer</title>\
    <style>body{margin:0;overflow:hidden}canvas{display:block;width:100vw}</style>\
    <script src=plyground-pixi.js></script><script type=module src=plyground.js></script>";
const FRAME_SCRIPT: &str = include_str!("../page/viewer/frame.js");

/// The viewers that were opened. Any origin may read their files, so each has a secret name.
static FOLDERS: Mutex<Vec<(String, PathBuf)>> = Mutex::new(Vec::new());

/// All that the page needs to show a game in its contest's viewer, or why it cannot.
pub(super) fn viewing(plan: &Plan, record: &Record, is_local: bool) -> Value {
    let made = || {
        let referee = Referee::of_plan(plan, is_local)?;
        let files = address_of(viewer_files(&referee.source)?)?;
        let replay = referee.replay(plan, record)?;
        anyhow::ensure!(!replay.frames.is_empty(), "the referee drew nothing");
        Ok(json!({"files": files, "frames": frames(plan, record, replay)}))
    };
    made().unwrap_or_else(|why| json!({"error": format!("{why:#}")}))
}

fn address_of(folder: PathBuf) -> anyhow::Result<String> {
    let mut folders = lock(&FOLDERS);
    let known = folders.iter().find(|(_, known)| *known == folder);
    let name = match known {
        Some((name, _)) => name.clone(),
        None => {
            let name = format!("{:032x}", Seed::random()?.0);
            folders.push((name.clone(), folder));
            name
        }
    };
    Ok(format!("/viewer/{name}/"))
}

fn frames(plan: &Plan, record: &Record, replay: Replay) -> Vec<Value> {
    let names = record.players.iter().map(|&it| &plan.players[it].label[..]);
    let names: Vec<_> = names.collect();
    let mut turns = vec![Vec::new(); replay.frames.len()];
    let played = record.turns.iter().zip(replay.inputs);
    for ((turn, input), frame) in played.zip(replay.frame_of_turn) {
        // A referee that failed has drawn no frame for its last turn.
        turns[frame.min(replay.frames.len() - 1)].push(json!({
            "seat": turn.seat,
            "input": input,
            "reply": turn.reply,
            "ms": turn.ms,
            "stderr": turn.stderr,
        }));
    }
    let shown = |(frame, turns): (plyground_contest::Frame, _)| {
        let said = frame
            .remarks
            .iter()
            .map(|it| words::with_names(it.text(), &names));
        let said: Vec<_> = said.filter(|text| !text.is_empty()).collect();
        json!({"view": frame.view, "said": said, "turns": turns})
    };
    replay.frames.into_iter().zip(turns).map(shown).collect()
}

/// The frame's requests have the Origin `null`, so this route stands outside the guard.
pub(super) async fn file(Path((name, file)): Path<(String, String)>, headers: HeaderMap) -> Answer {
    let host = guard::loopback_host(&headers)?;
    let missing = || Refusal::missing("there is no such file of a viewer");
    let folder = lock(&FOLDERS).iter().find(|it| it.0 == name).cloned();
    let (_, folder) = folder.ok_or_else(missing)?;
    let is_inside = |part| matches!(part, Component::Normal(_));
    let content = match file.as_str() {
        "plyground.html" => FRAME_PAGE.into(),
        "plyground.js" => FRAME_SCRIPT.into(),
        _ if !FilePath::new(&file).components().all(is_inside) => return Err(missing()),
        _ => std::fs::read(folder.join(&file)).map_err(|_| missing())?,
    };
    // PixiJS makes functions from text, and textures from data.
    let own = format!("http://{host}/viewer/{name}/");
    let policy = format!(
        "sandbox allow-scripts; default-src {own} data: blob:; script-src {own} 'unsafe-eval'; \
         style-src {own} 'unsafe-inline'; frame-src 'none'; base-uri 'none'; form-action 'none'"
    );
    let headers = [
        (header::CONTENT_TYPE, content_type(&file)),
        (header::CONTENT_SECURITY_POLICY, &policy),
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    Ok((headers, content).into_response())
}

/// Browsers know a picture by its content, unless it is SVG.
fn content_type(file: &str) -> &'static str {
    match file.rsplit('.').next() {
        _ if file == "plyground.html" => "text/html; charset=utf-8",
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("fnt" | "xml") => "application/xml",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
