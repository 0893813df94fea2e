//! Things named on the command line, which the page knows by their place, from 1.

use std::path::Path;

use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Listed<'a> {
    id: String,
    name: String,
    #[serde(skip)]
    pub path: &'a Path,
}

pub(super) fn listed<'a>(
    paths: impl Iterator<Item = &'a Path>,
) -> impl Iterator<Item = Listed<'a>> {
    paths.zip(1u64..).map(|(path, id)| Listed {
        id: id.to_string(),
        name: path.display().to_string(),
        path,
    })
}

pub(super) fn by_id<'a, T>(all: &'a [T], id: &str) -> Option<&'a T> {
    all.get(id.parse::<usize>().ok()?.checked_sub(1)?)
}
