//! What the log and the turns of a game under an external referee say of why it was lost.

use std::collections::BTreeMap;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use serde_json::Value;

use plyground_contest::words::{fault_in, with_names};
use plyground_journal::{Plan, Record};
use plyground_text::tail;

/// The end of a log that is read. The SDK's logs have a few megabytes.
const LONGEST_LOG: u64 = 32 << 20;
/// The end of a log, and of a bot's stderr, that is shown unasked.
const SHOWN_BYTES: usize = 4096;
const MOST_CAUSES: usize = 8;

pub(super) struct Evidence {
    /// The lines of the log that may say why a seat was put out, wherever they stand in it.
    pub causes: Vec<String>,
    /// The whole of it, as plain text.
    pub log: Option<String>,
    /// The end of it, by seat.
    pub bot_stderr: Vec<String>,
}

impl Evidence {
    pub fn gather(plan: &Plan, record: &Record, read_log: bool) -> Evidence {
        let log = record.log.as_deref().filter(|_| read_log).map(|path| {
            read_end(Path::new(path)).unwrap_or_else(|error| format!("cannot be read: {error}"))
        });
        let sdk = log.as_ref().and_then(|it| serde_json::from_str(it).ok());
        let sdk: Value = sdk.unwrap_or_default();
        let seats = 0..record.players.len();
        let stderr_of = |seat: usize| {
            let logged = list(&sdk["errors"][seat.to_string()]).filter_map(Value::as_str);
            let turns = record.turns.iter().filter(|turn| turn.seat == seat);
            let logged = String::from_iter(logged.chain(turns.map(|it| &*it.stderr)));
            let relayed = record.bot_stderr.get(seat).filter(|_| logged.is_empty());
            end_of(relayed.unwrap_or(&logged))
        };
        let names = Vec::from_iter(seats.clone().map(|seat| record.seat_name(plan, seat)));
        let remarks = remarks(&sdk, &Vec::from_iter(names.iter().map(String::as_str)));
        let (causes, log) = match remarks.is_empty() {
            // The rest of the SDK's log is for its viewer.
            false => (
                causes(&remarks),
                Some(remarks.iter().map(|it| it.line() + "\n").collect()),
            ),
            true if sdk.is_null() && !record.faults.is_empty() => (faults_in(log.as_deref()), log),
            true => (Vec::new(), log),
        };
        Evidence {
            causes,
            log,
            bot_stderr: seats.map(stderr_of).collect(),
        }
    }
}

/// A line of a turn's summary, or a tooltip, in the log of CodinGame's SDK.
struct Remark {
    turn: u64,
    /// The seat of a tooltip.
    seat: Option<u64>,
    text: String,
}

impl Remark {
    fn line(&self) -> String {
        format!("Turn {}: {}", self.turn, self.text)
    }
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// In the order of the turns, without the site's codes.
fn remarks(sdk: &Value, names: &[&str]) -> Vec<Remark> {
    let remark = |turn, seat, text: &str| Remark {
        turn,
        seat,
        text: with_names(text, names),
    };
    let summaries = list(&sdk["summaries"])
        .zip(0..)
        .flat_map(|(summary, turn)| {
            let lines = summary.as_str().unwrap_or_default().lines();
            lines.map(move |line| remark(turn, None, line))
        });
    let tooltips = list(&sdk["tooltips"]).filter_map(|tooltip| {
        let (turn, text) = (
            tooltip["turn"].as_u64().unwrap_or(0),
            tooltip["text"].as_str()?,
        );
        let mut remark = remark(turn, tooltip["event"].as_u64(), text);
        // The viewer shows whose tooltip it is by its colour.
        let owner = remark.seat.and_then(|seat| names.get(seat as usize));
        if let Some(name) = owner.filter(|name| !remark.text.contains(*name)) {
            remark.text = format!("{name}: {}", remark.text);
        }
        Some(remark)
    });
    let mut all = Vec::from_iter(summaries.chain(tooltips).filter(|it| !it.text.is_empty()));
    all.sort_by_key(|remark| remark.turn);
    all
}

/// The SDK gives a seat that it puts out a last tooltip, and that turn's summary may say more.
/// Without tooltips, the first lines that name a fault have to do.
fn causes(remarks: &[Remark]) -> Vec<String> {
    let last_turns: BTreeMap<u64, u64> = remarks
        .iter()
        .filter_map(|it| Some((it.seat?, it.turn)))
        .collect();
    let is_cause = |remark: &&Remark| match remark.seat {
        Some(seat) => last_turns[&seat] == remark.turn,
        None => {
            let is_near = last_turns.is_empty() || last_turns.values().any(|&it| it == remark.turn);
            is_near && fault_in(&remark.text).is_some()
        }
    };
    let found = remarks.iter().filter(is_cause).take(MOST_CAUSES);
    found.map(Remark::line).collect()
}

/// The first lines that name a fault, in a log of no known form.
fn faults_in(log: Option<&str>) -> Vec<String> {
    let lines = log.unwrap_or_default().lines();
    let found = lines.filter(|line| fault_in(line).is_some());
    found.take(MOST_CAUSES).map(end_of).collect()
}

fn read_end(path: &Path) -> std::io::Result<String> {
    let about = path.metadata()?;
    if !about.is_file() {
        return Err(std::io::Error::other("it is not a file"));
    }
    let (mut file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(about.len().saturating_sub(LONGEST_LOG)))?;
    file.take(LONGEST_LOG).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(super) fn end_of(text: &str) -> String {
    let cut = if text.len() > SHOWN_BYTES { "..." } else { "" };
    format!("{cut}{}", tail(text, SHOWN_BYTES))
}
