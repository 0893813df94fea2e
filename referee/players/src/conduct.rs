//! What a run learns of a bot, and where the site would fail it though it passes here.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use plyground_engine::site::SIZE_LIMIT;

use super::{cache, Player};
use plyground_text::printable;

/// What the site's runner takes from a bot's stderr each turn.
const DRAINED_BYTES: u64 = 4096;
/// What the pipe holds before a bot that writes to it blocks.
const PIPE_BYTES: u64 = 64 * 1024;

#[derive(Debug, Default)]
pub(super) struct Conduct {
    /// The most bytes a turn that it logged over a game, if the site would not keep up.
    heavy_log: AtomicU64,
    follows_openings: Mutex<Option<bool>>,
}

impl Conduct {
    fn follows_openings(&self) -> MutexGuard<'_, Option<bool>> {
        self.follows_openings
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

/// The length of a source as the site counts it, after pasting.
pub(super) fn site_length(source: &[u8]) -> usize {
    let text = String::from_utf8_lossy(source).replace("\r\n", "\n");
    text.trim_start_matches('\u{feff}').encode_utf16().count()
}

/// Whether a log of these bytes a turn grows faster than the site drains it, or fills the pipe.
fn outgrows_site(log: &[u64]) -> bool {
    let mut backlogs = log.iter().scan(0, |backlog, bytes| {
        *backlog = u64::saturating_sub(*backlog + bytes, DRAINED_BYTES);
        Some(*backlog)
    });
    let is_steady = log.len() > 1 && log.iter().sum::<u64>() > DRAINED_BYTES * log.len() as u64;
    is_steady || backlogs.any(|backlog| backlog > PIPE_BYTES)
}

impl Player {
    /// Takes the bytes that it had written to stderr by the end of each of its turns in a game.
    pub fn note_log(&self, totals: &[u64]) {
        let before = [0].iter().chain(totals);
        let log: Vec<_> = totals
            .iter()
            .zip(before)
            .map(|(now, before)| now - before)
            .collect();
        if outgrows_site(&log) {
            let mean = log.iter().sum::<u64>() / log.len() as u64;
            self.shared
                .conduct
                .heavy_log
                .fetch_max(mean, Ordering::Relaxed);
        }
    }

    /// Whether it plays the one move that it is offered. `try_out` finds that out, if it can, and
    /// is called once for each version of a bot.
    pub fn follows_openings(
        &self,
        game: &str,
        try_out: impl FnOnce() -> anyhow::Result<Option<bool>>,
    ) -> anyhow::Result<bool> {
        let mut known = self.shared.conduct.follows_openings();
        if known.is_none() && !self.is_built_in() {
            let key = self
                .source
                .as_ref()
                .map(|version| cache::key("openings", (game, &self.spec, version)));
            *known = key.as_deref().and_then(cache::recall);
            if known.is_none() {
                *known = try_out()?;
                if let Some((key, follows)) = key.zip(*known) {
                    // Without a cache it is only tried again.
                    let _ = cache::remember(&key, &follows);
                }
            }
        }
        Ok(*known.get_or_insert(true))
    }

    pub fn note_left_opening(&self) {
        *self.shared.conduct.follows_openings() = Some(false);
    }

    /// What its user should know, after its games.
    pub fn warnings(&self) -> Vec<String> {
        let (shared, name) = (&self.shared, printable(&self.label));
        let mut warnings = Vec::new();
        if shared.site_length > SIZE_LIMIT {
            warnings.push(format!(
                "the site would refuse {name}: its source has {} characters, and the limit is \
                 {SIZE_LIMIT}",
                shared.site_length
            ));
        }
        let logged = shared.conduct.heavy_log.load(Ordering::Relaxed);
        if logged > 0 {
            warnings.push(format!(
                "the site would fail {name} for its log: it writes {logged} bytes a turn to \
                 stderr, and the site's runner takes {DRAINED_BYTES}, so it blocks and times out"
            ));
        }
        if *shared.conduct.follows_openings() == Some(false) {
            warnings.push(format!(
                "{name} does not follow openings, so its games begin at the site's start"
            ));
        }
        warnings
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_is_too_long_when_it_keeps_growing_or_fills_the_pipe() {
        let with_burst = |bytes| [vec![bytes], vec![0; 29]].concat();
        assert!(outgrows_site(&[4097; 5]) && outgrows_site(&with_burst(70_000)));
        assert!(!outgrows_site(&[4096; 40]) && !outgrows_site(&with_burst(60_000)));
        assert!(!outgrows_site(&[]) && !outgrows_site(&[9000]));
    }

    #[test]
    fn a_source_is_measured_in_utf_16_units_with_one_for_a_line_end() {
        assert_eq!(site_length("\u{feff}é丂😀\r\n".as_bytes()), 5);
    }
}
