//! Things named on the command line, which the page knows by their place, from 1.

use std::path::Path;

use serde_json::{json, Value};

pub(super) fn listed<'a>(paths: impl Iterator<Item = &'a Path>) -> Value {
    let entry = |(path, id): (&Path, u64)| json!({"id": id.to_string(), "name": path.display().to_string()});
    paths.zip(1..).map(entry).collect()
}

pub(super) fn by_id<'a, T>(all: &'a [T], id: &str) -> Option<&'a T> {
    all.get(id.parse::<usize>().ok()?.checked_sub(1)?)
}
