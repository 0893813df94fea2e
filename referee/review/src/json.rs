//! A review as JSON, for `--json` and the page.

use plyground_engine::records::Cause;
use serde_json::{json, Value};

use super::listing::{cause_text, names, result};
use super::{Review, Subject};
use plyground_import::Reader;

pub fn review(reader: &Reader, subject: Subject, review: &Review) -> Value {
    json!({
        "game": subject.game.number,
        "players": names(subject.game),
        "title": Some(&subject.game.about.title).filter(|title| !title.is_empty()),
        "result": result(reader, subject),
        "winner": subject.winner(),
        "cause": subject.cause().map(Cause::name),
        "cause_text": cause_text(subject),
        "board": subject.record.board(),
        "unit": reader.study.scale().unit,
        "moves": review.moves,
        "turning_point": review.turning_point,
        "totals": review.totals(),
        "next": review.next,
    })
}
