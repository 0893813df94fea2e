//! What an external referee says of a seat, on its streams or in the log of CodinGame's SDK.

use std::io::BufReader;

use serde::Deserialize;

use super::stdio::error_in;
use plyground_contest::words::{fault_in, plain};
use plyground_games::Seat;
use plyground_process::fault::{Fault, FaultKind};

const QUOTED_CHARS: usize = 300;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// A line `###Error`.
    Error,
    /// The SDK makes one of the reason for which a seat is put out.
    Tooltip,
    /// A line of the last turn's summary.
    Summary,
}

pub(super) struct Claim {
    pub seat: Seat,
    pub source: Source,
    text: String,
}

/// The rest of the SDK's log is for its viewer.
#[derive(Default, Deserialize)]
#[serde(default)]
struct SdkLog {
    tooltips: Vec<Tooltip>,
    summaries: Vec<Option<String>>,
}

#[derive(Deserialize)]
struct Tooltip {
    text: String,
    event: Option<Seat>,
}

impl Claim {
    pub fn new(seat: Seat, source: Source, text: &str) -> Claim {
        let text = plain(text).chars().take(QUOTED_CHARS).collect();
        Claim { seat, source, text }
    }

    /// The `###Error` lines among some that a referee printed.
    pub fn errors_in<'a>(lines: impl Iterator<Item = &'a str>, seats: usize) -> Vec<Claim> {
        let errors = lines.filter_map(|line| error_in(line, seats));
        Vec::from_iter(errors.map(|(seat, why)| Claim::new(seat, Source::Error, why)))
    }

    /// A log that is missing, or is not the SDK's, has none.
    pub fn in_log(path: &str, seats: usize) -> Vec<Claim> {
        let file = std::path::Path::new(path)
            .is_file()
            .then(|| std::fs::File::open(path).ok());
        let log = file
            .flatten()
            .and_then(|it| serde_json::from_reader(BufReader::new(it)).ok());
        let SdkLog {
            tooltips,
            summaries,
        } = log.unwrap_or_default();
        let tooltips = tooltips.iter().filter_map(|Tooltip { text, event }| {
            let seat = event.or_else(|| only_seat_in(text, seats))?;
            Some(Claim::new(seat, Source::Tooltip, text))
        });
        let last = summaries.iter().flatten().rfind(|it| !it.trim().is_empty());
        let lines = last.into_iter().flat_map(|summary| summary.lines());
        let lines = lines.filter_map(|line| {
            Some(Claim::new(
                only_seat_in(line, seats)?,
                Source::Summary,
                line,
            ))
        });
        tooltips.chain(lines).collect()
    }

    /// The timeout or the invalid move that it names.
    pub fn fault(&self) -> Option<Fault> {
        let kind = match fault_in(&self.text)? {
            FaultKind::Late => FaultKind::Late,
            _ => FaultKind::Disqualified,
        };
        Some(Fault::new(kind, self.reason()))
    }

    /// To follow the bot's name.
    pub fn reason(&self) -> String {
        let text = self.text.replace(
            &format!("${}", self.seat),
            &format!("player {}", self.seat + 1),
        );
        format!("was blamed by the external referee: {text}")
    }
}

/// The SDK writes the first seat's name as `$0`.
fn only_seat_in(text: &str, seats: usize) -> Option<Seat> {
    let mut named = (0..seats).filter(|seat| text.contains(&format!("${seat}")));
    named.next().filter(|_| named.next().is_none())
}
