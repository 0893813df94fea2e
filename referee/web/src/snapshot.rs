//! A live game as its thread publishes it, and the updates that bring a page up to date.

use std::sync::Arc;

use serde_json::Value;

use super::step::{FrameMaker, Step};
use plyground_games::{GameKind, Seat, Setup};

#[derive(Clone)]
pub(super) struct Snapshot {
    pub kind: &'static GameKind,
    /// For making frames. A page must not learn it.
    pub setup: Setup,
    pub viewer: Option<Seat>,
    pub status: Value,
    pub steps: Vec<Arc<Step>>,
}

/// What one page has been sent.
#[derive(Default)]
pub(super) struct Sent {
    steps: Vec<Arc<Step>>,
    /// It has passed `steps`.
    frames: Option<FrameMaker>,
}

impl Sent {
    /// The status as JSON, with the steps that the page lacks.
    pub fn update(&mut self, mut now: Snapshot) -> String {
        let shared = now.steps.iter().zip(&self.steps);
        let from = shared
            .take_while(|(new, old)| Arc::ptr_eq(new, old))
            .count();
        let was_undone = from < self.steps.len();
        self.frames.take_if(|_| was_undone);
        let frames = self.frames.get_or_insert_with(|| {
            let fresh = FrameMaker::new(now.kind, &now.setup, now.viewer);
            now.steps[..from].iter().for_each(|step| fresh.pass(step));
            fresh
        });
        now.status["from"] = from.into();
        self.steps = now.steps;
        frames.to_json(&now.status, &self.steps[from..])
    }
}
