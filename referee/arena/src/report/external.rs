//! A game under an external referee: all that helps to find out why it was lost.

use serde_json::{json, Value};

use super::evidence::{end_of, Evidence};
use plyground_journal::{Plan, Record};
use plyground_text::{printable, printable_lines};

/// For the page. `read_log` has to be false for a journal from elsewhere, which could name any file.
pub fn external_json(plan: &Plan, record: &Record, read_log: bool) -> Value {
    let evidence = Evidence::gather(plan, record, read_log);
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
        "causes": evidence.causes,
        "log_text": evidence.log.as_deref().map(end_of),
        "whole_log": evidence.log,
        "command": (!record.command.is_empty()).then(|| shell_line(&record.command)),
        "play_again": play_again(plan, record),
    })
}

/// The same for a terminal, without the verdict.
pub(super) fn text(plan: &Plan, record: &Record) -> String {
    let evidence = Evidence::gather(plan, record, true);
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
    block("The referee says", &evidence.causes.join("\n"));
    block("Data", &record.data.join("\n"));
    block("The referee's stderr", &record.stderr);
    if let Some((path, log)) = record.log.as_ref().zip(evidence.log.as_deref().map(end_of)) {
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
