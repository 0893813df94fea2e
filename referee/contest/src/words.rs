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

/// Something that a referee said of a turn.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// A mark on the viewer's timeline. The reason for putting a seat out is one.
    Tooltip { seat: usize, text: String },
    /// A line of the turn's summary, in which `$0` is a seat.
    Summary(String),
}

impl Remark {
    /// In the message TOOLTIP, each text is followed by a line with its seat.
    pub(super) fn tooltips(lines: &[String]) -> Vec<Remark> {
        let (mut tooltips, mut text) = (Vec::new(), Vec::new());
        for line in lines {
            match line.parse() {
                Ok(seat) if !text.is_empty() => {
                    let text = std::mem::take(&mut text).join(" ");
                    tooltips.push(Remark::Tooltip { seat, text });
                }
                _ => text.push(line.as_str()),
            }
        }
        tooltips
    }

    pub fn text(&self) -> &str {
        let (Remark::Tooltip { text, .. } | Remark::Summary(text)) = self;
        text
    }

    pub(super) fn is_about(&self, wanted: usize) -> bool {
        match self {
            Remark::Tooltip { seat, .. } => *seat == wanted,
            Remark::Summary(text) => text.contains(&format!("${wanted}")),
        }
    }
}

/// Without the site's codes for colours and signs.
pub fn plain(text: &str) -> String {
    let replace = |text: String, (code, sign): &(&str, &str)| text.replace(code, sign);
    CODES.iter().fold(text.trim().into(), replace)
}

/// `plain`, with each seat's code replaced by its name.
pub fn with_names(text: &str, names: &[&str]) -> String {
    let text = plain(text);
    let mut parts = text.split('$');
    let start = parts.next().unwrap_or_default().to_string();
    parts.fold(start, |so_far, part| {
        let seat = part.chars().next().and_then(|it| it.to_digit(10));
        match seat.and_then(|seat| names.get(seat as usize)) {
            Some(name) => format!("{so_far}{name}{}", &part[1..]),
            None => format!("{so_far}${part}"),
        }
    })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_is_told_from_a_plain_defeat() {
        for (text, kind) in [
            ("$0 timeout!", Some(FaultKind::Late)),
            ("Time limit exceeded", Some(FaultKind::Late)),
            ("Invalid input: got 'timeout'", Some(FaultKind::Illegal)),
            ("Move a1 is not a legal move", Some(FaultKind::Illegal)),
            ("Base destroyed!", None),
            ("$1 wins", None),
        ] {
            assert_eq!(fault_in(text), kind, "{text}");
        }
    }

    #[test]
    fn a_tooltip_may_have_several_lines_or_be_a_number() {
        let lines = ["two", "lines", "1", "7", "0"].map(String::from);
        let tooltip = |seat, text: &str| Remark::Tooltip {
            seat,
            text: text.into(),
        };
        assert_eq!(
            Remark::tooltips(&lines),
            [tooltip(1, "two lines"), tooltip(0, "7")]
        );
    }

    #[test]
    fn codes_are_dropped_and_signs_restored_once() {
        assert_eq!(plain("¤RED¤&lt;x&gt; &amp;lt;§RED§"), "<x> &lt;");
        assert_eq!(
            with_names("$0 pays $1 $5$", &["a$1", "b"]),
            "a$1 pays b $5$"
        );
    }
}
