//! A referee's free text. The SDK has no other way to say that a move was invalid.

use plyground_process::fault::FaultKind;

const LATE_WORDS: [&str; 5] = ["timeout", "timed out", "time out", "time limit", "in time"];
const ILLEGAL_WORDS: [&str; 17] = [
    "invalid",
    "illegal",
    "not valid",
    "not a valid",
    "not legal",
    "not a legal",
    "not allowed",
    "wrong",
    "bad command",
    "bad output",
    "unrecogni",
    "unknown command",
    "unknown action",
    "expected",
    "malformed",
    "empty line",
    "disqualified",
];
const CODES: [(&str, &str); 7] = [
    ("¤RED¤", ""),
    ("§RED§", ""),
    ("¤GREEN¤", ""),
    ("§GREEN§", ""),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&amp;", "&"),
];

/// Without the site's codes for colours and signs.
pub fn plain(text: &str) -> String {
    let replace = |text: String, (code, sign): &(&str, &str)| text.replace(code, sign);
    CODES.iter().fold(text.trim().into(), replace)
}

/// The fault that `text` names. Referees also put a bot out for a plain defeat, and name none.
pub fn fault_in(text: &str) -> Option<FaultKind> {
    let text = text.to_lowercase();
    let first = |words: &[&str]| words.iter().filter_map(|word| text.find(word)).min();
    let late = first(&LATE_WORDS).map(|at| (at, FaultKind::Late));
    let illegal = first(&ILLEGAL_WORDS).map(|at| (at, FaultKind::Illegal));
    // The earlier word is the referee's, where it goes on to quote the bot.
    late.into_iter().chain(illegal).min().map(|(_, kind)| kind)
}
