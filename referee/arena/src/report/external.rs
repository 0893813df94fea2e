//! A game under an external referee: all that helps to find out why it was lost.

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use serde_json::{json, Value};

use plyground_journal::{Plan, Record};
use plyground_text::{printable, printable_lines, tail};

/// The end of a log that is read. The SDK's logs have a few megabytes.
const LONGEST_LOG: u64 = 32 << 20;
/// The end of a log, and of a bot's stderr, that is shown.
const SHOWN_BYTES: usize = 4096;

/// What a game's log and turns hold.
struct Evidence {
    log: Option<String>,
    /// By seat.
    bot_stderr: Vec<String>,
}

impl Evidence {
    fn gather(record: &Record, read_log: bool) -> Evidence {
        let log = record.log.as_deref().filter(|_| read_log).map(|path| {
            read_end(Path::new(path)).unwrap_or_else(|error| format!("cannot be read: {error}"))
        });
        let sdk = log
            .as_ref()
            .and_then(|it| serde_json::from_str::<Value>(it).ok());
        let sdk = sdk.unwrap_or_default();
        let stderr_of = |seat: usize| {
            let turns = record.turns.iter().filter(|turn| turn.seat == seat);
            let turns: String = turns.map(|turn| turn.stderr.as_str()).collect();
            let logged = all_frames(&sdk["errors"][seat.to_string()]) + &turns;
            end_of(
                record
                    .bot_stderr
                    .get(seat)
                    .filter(|_| logged.is_empty())
                    .unwrap_or(&logged),
            )
        };
        // The rest of the SDK's log is for its viewer.
        let summaries = Some(all_frames(&sdk["summaries"])).filter(|it| !it.is_empty());
        Evidence {
            bot_stderr: (0..record.players.len()).map(stderr_of).collect(),
            log: summaries.or(log).as_deref().map(end_of),
        }
    }
}

/// The text of a list in the log of CodinGame's SDK, which has an entry for each frame.
fn all_frames(list: &Value) -> String {
    let frames = list.as_array().into_iter().flatten();
    frames.filter_map(Value::as_str).collect()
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

fn end_of(text: &str) -> String {
    let cut = if text.len() > SHOWN_BYTES { "..." } else { "" };
    format!("{cut}{}", tail(text, SHOWN_BYTES))
}

/// For the page. `read_log` has to be false for a journal from elsewhere, which could name any file.
pub fn external_json(plan: &Plan, record: &Record, read_log: bool) -> Value {
    let evidence = Evidence::gather(record, read_log);
    let labels = record.players.iter().map(|&it| &plan.players[it].label);
    json!({
        "seats": labels.collect::<Vec<_>>(),
        "scores": record.score,
        // JavaScript would round a large number.
        "score_texts": Vec::from_iter(record.score.iter().flatten().map(ToString::to_string)),
        "ranks": record.ranks,
        "turns": record.turns,
        "verdict": record.verdict(plan),
        "seed": record.referee_seed,
        "data": record.data,
        "stderr": record.stderr,
        "bot_stderr": evidence.bot_stderr,
        "log": record.log,
        "log_text": evidence.log,
        "command": (!record.command.is_empty()).then(|| shell_line(&record.command)),
        "play_again": play_again(plan, record),
    })
}

/// The same for a terminal, without the verdict.
pub(super) fn text(plan: &Plan, record: &Record) -> String {
    let evidence = Evidence::gather(record, true);
    let mut lines = Vec::new();
    let mut field = |name: &str, value: Option<String>| {
        lines.extend(value.map(|value| format!("{name}: {}", printable(&value))));
    };
    field("Scores", record.score.as_ref().map(|it| joined(it.iter())));
    let places = record.ranks.iter().map(|rank| rank + 1);
    field("Places", (record.ranks.len() > 1).then(|| joined(places)));
    field("Seed", record.referee_seed.map(|seed| seed.to_string()));
    field("Test", record.test.clone());
    let started = !record.command.is_empty();
    field("Referee", started.then(|| shell_line(&record.command)));
    field("Play it again", play_again(plan, record));
    let mut block = |title: &str, text: &str| {
        let shown = || format!("\n{}:\n{}", printable(title), printable_lines(text, "  "));
        lines.extend((!text.is_empty()).then(shown));
    };
    block("Data", &record.data.join("\n"));
    block("The referee's stderr", &record.stderr);
    if let Some((path, log)) = record.log.as_ref().zip(evidence.log) {
        block(
            &format!("Log {path}"),
            if log.is_empty() { "(empty)" } else { &log },
        );
    }
    for (seat, stderr) in evidence.bot_stderr.iter().enumerate() {
        block(
            &format!("Stderr of {}", record.seat_name(plan, seat)),
            stderr,
        );
    }
    lines.join("\n")
}

fn joined<T: ToString>(values: impl Iterator<Item = T>) -> String {
    values
        .map(|it| it.to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

fn shell_line(words: &[String]) -> String {
    let quoter = shlex::Quoter::new().allow_nul(true);
    quoter
        .join(words.iter().map(String::as_str))
        .unwrap_or_default()
}

/// The command that plays this very game once more, if it is stored.
fn play_again(plan: &Plan, record: &Record) -> Option<String> {
    let (path, number) = (
        plan.stored_in.as_ref()?.to_str()?,
        record.number.to_string(),
    );
    let words = ["referee", "replay", path, "--game", &number, "--again"];
    Some(shell_line(&words.map(String::from)))
}
