//! The progress of a match or a tournament.

use super::warnings::foreign_seed;
use super::{elo_text, sprt_text, Meter};
use crate::results::Results;
use plyground_text::counted;

pub struct Progress(Meter);

impl Progress {
    pub fn start(total: Option<u64>, results: &Results) -> Progress {
        Progress(Meter::start(total, results.games_done()))
    }

    pub fn update(&mut self, results: &Results) {
        let mut warning = None;
        // A run too short to show its progress leaves the warning to its report.
        self.0.update(results.games_done(), || {
            warning = foreign_seed(results);
            standing(results)
        });
        if let Some(warning) = warning {
            self.0.warn_once("seed", || warning);
        }
    }
}

fn standing(results: &Results) -> String {
    let mut parts = Vec::new();
    if let [duel] = results.duels.as_slice() {
        let [lost, drawn, won] = duel.games;
        parts.push(format!("+{won} ={drawn} -{lost}"));
        parts.extend(elo_text(&duel.estimate()).map(|elo| format!("Elo {elo}")));
        let sprt = results.plan.sprt;
        parts.extend(sprt.map(|sprt| format!("{} {}", sprt_text(duel), sprt.model)));
    }
    let faults: u64 = results
        .players
        .iter()
        .map(|player| player.fault_count())
        .sum();
    parts.extend((faults > 0).then(|| counted(faults, "fault")));
    parts.join("  ")
}
