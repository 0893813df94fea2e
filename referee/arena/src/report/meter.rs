//! Progress on stderr: a bar on a terminal, and a line now and then in a log.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use plyground_text::output::{note, warn};

const REDRAW_EVERY: Duration = Duration::from_millis(100);
const LOG_EVERY: Duration = Duration::from_secs(15);
/// A standing that is slow to work out is shown less often, to leave the cores to the games.
const PAUSES_PER_STANDING: u32 = 50;

pub struct Meter {
    bar: Option<ProgressBar>,
    total: Option<u64>,
    due: Instant,
    warned_of: HashSet<String>,
}

impl Meter {
    /// For a run of `total` games, of which some are `done` already.
    pub fn start(total: Option<u64>, done: u64) -> Meter {
        let bar = std::io::stderr().is_terminal().then(|| bar(total, done));
        Meter {
            due: Instant::now() + pause(&bar),
            bar,
            total,
            warned_of: HashSet::new(),
        }
    }

    pub fn update(&mut self, done: u64, standing: impl FnOnce() -> String) {
        let began = Instant::now();
        if began < self.due {
            return;
        }
        let standing = standing();
        self.due = began + pause(&self.bar).max(PAUSES_PER_STANDING * began.elapsed());
        if let Some(bar) = &self.bar {
            bar.set_position(done);
            bar.set_message(standing);
        } else {
            let total = self.total.map(|total| format!("/{total}"));
            note(&format!(
                "{done}{} games {standing}",
                total.unwrap_or_default()
            ));
        }
    }

    /// Gives the first warning on a topic, which a long run should not keep until its end.
    pub fn warn_once(&mut self, topic: &str, warning: impl FnOnce() -> String) {
        if self.warned_of.insert(topic.into()) {
            let warning = warning();
            let warn = || warn(&warning);
            self.bar.as_ref().map_or_else(warn, |bar| bar.suspend(warn));
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn pause(bar: &Option<ProgressBar>) -> Duration {
    bar.as_ref().map_or(LOG_EVERY, |_| REDRAW_EVERY)
}

fn bar(total: Option<u64>, done: u64) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{bar:20} {pos}/{len} eta {eta} {wide_msg}",
        ),
        None => (
            ProgressBar::no_length(),
            "{spinner} {pos} games {elapsed} {wide_msg}",
        ),
    };
    let style = ProgressStyle::with_template(template);
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    bar.set_position(done);
    bar.reset_eta();
    bar
}
