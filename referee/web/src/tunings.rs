//! The tuning runs that the page follows.

use std::path::PathBuf;

use axum::extract::{Path, State};
use serde_json::{json, Value};

use super::http::{json_response, Answer, Refusal};
use super::listing::{by_id, listed};
use super::Shared;
use plyground_arena::tune::{file, Summary};

/// A plot has no use for more.
const MOST_POINTS: u64 = 400;

/// Each is read anew for each request. Its id is its place, from 1.
pub struct Tunings(Vec<PathBuf>);

impl Tunings {
    pub fn new(paths: Vec<PathBuf>) -> anyhow::Result<Tunings> {
        for path in &paths {
            file::read(path, |_| {})?;
        }
        Ok(Tunings(paths))
    }
}

pub(super) async fn list(State(server): Shared) -> Answer {
    let paths = server.tunings.0.iter().map(PathBuf::as_path);
    Ok(json_response(&json!({"tunings": listed(paths)})))
}

pub(super) async fn show(State(server): Shared, Path(id): Path<String>) -> Answer {
    let path = by_id(&server.tunings.0, &id).cloned();
    let path = path.ok_or_else(|| Refusal::missing("there is no such tuning run"))?;
    let answer = tokio::task::spawn_blocking(move || traced(&path)).await;
    Ok(json_response(&answer.map_err(anyhow::Error::new)??))
}

/// What `report --json` gives, with the values along the way.
fn traced(path: &std::path::Path) -> anyhow::Result<Value> {
    let row = |games: u64, values: &[f64]| [&[games as f64], values].concat();
    let mut trace = Vec::new();
    let course = file::read(path, |course| {
        let stride = course.design.steps().div_ceil(MOST_POINTS);
        if course.steps_done % stride == 0 {
            trace.push(row(course.games_done(), course.values()));
        }
    })?;
    trace.push(row(course.games_done(), course.values()));
    trace.dedup();
    let mut answer = serde_json::to_value(Summary::of(&course))?;
    answer["name"] = path.display().to_string().into();
    answer["trace"] = json!(trace);
    Ok(answer)
}
