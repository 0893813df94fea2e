//! The tuning runs that the page follows.

use std::path::PathBuf;

use axum::extract::{Path, State};
use serde_json::{json, Value};

use super::http::{json_response, Answer, Refusal};
use super::listing::{by_id, listed};
use super::run_state::{is_awaited, Activity};
use super::Shared;
use plyground_arena::tune::file::{self, TUNING};
use plyground_arena::tune::Summary;

/// A plot has no use for more.
const MOST_POINTS: u64 = 400;
/// A run with very many constants gets fewer points for each.
const MOST_VALUES: u64 = 100_000;

/// Each is read anew for each request. Its id is its place, from 1.
pub struct Tunings(Vec<PathBuf>);

impl Tunings {
    /// Takes the tuning runs among `paths`, and the files that may yet become such.
    pub fn new(paths: &[PathBuf]) -> anyhow::Result<Tunings> {
        let begun = paths.iter().filter(|it| TUNING.begins(it));
        for path in begun.clone() {
            file::read(path, |_| {})?;
        }
        let awaited = paths.iter().filter(|it| is_awaited(it));
        Ok(Tunings(begun.chain(awaited).cloned().collect()))
    }

    /// The id of the file at `path`, if a tuning run has begun in it.
    pub(super) fn id_of(&self, path: &std::path::Path) -> Option<usize> {
        let place = self.0.iter().position(|it| it == path)?;
        TUNING.begins(path).then_some(place + 1)
    }
}

pub(super) async fn list(State(server): Shared) -> Answer {
    let paths = server.tunings.0.iter().map(PathBuf::as_path);
    let begun = listed(paths).filter(|it| TUNING.begins(it.path));
    Ok(json_response(&json!({"tunings": Vec::from_iter(begun)})))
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
    let (activity, mut trace) = (Activity::of(path), Vec::new());
    let tuning = file::read(path, |tuning| {
        let points = MOST_VALUES / tuning.values().len().max(1) as u64;
        let stride = tuning.design.steps().div_ceil(points.clamp(1, MOST_POINTS));
        if tuning.steps_done % stride == 0 {
            trace.push(row(tuning.games_done(), tuning.values()));
        }
    })?;
    trace.push(row(tuning.games_done(), tuning.values()));
    trace.dedup();
    let mut answer = serde_json::to_value(Summary::of(&tuning))?;
    answer["name"] = path.display().to_string().into();
    answer["run"] = activity.map(|it| it.json(tuning.is_finished())).into();
    answer["trace"] = json!(trace);
    Ok(answer)
}
