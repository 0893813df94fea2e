//! The parts of the contest's text that games share.

use super::LegalMove;

/// The most legal moves that an error lists.
const LISTED_MOVES: usize = 16;

/// White space to the site's referees, which are in Java.
pub(super) const SPACES: [char; 6] = [' ', '\t', '\n', '\x0b', '\x0c', '\r'];
/// What else ends a line in Java, so that the `.` of a pattern does not match it.
pub(super) const LINE_SEPARATORS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// The end of a turn's input: the number of moves, then one a line.
pub(super) fn move_lines(offered: &[LegalMove]) -> String {
    let mut text = String::with_capacity(8 * (offered.len() + 1));
    text += &offered.len().to_string();
    text.push('\n');
    for choice in offered {
        text.push_str(&choice.reply);
        text.push('\n');
    }
    text
}

/// Splits `ACTION MSG text` into the action and the message, without the spaces around them.
pub(super) fn split_message(reply: &str) -> (&str, Option<String>) {
    // Few replies have a message, and the search for a word is slow to set up.
    match reply
        .contains('M')
        .then(|| reply.split_once("MSG"))
        .flatten()
    {
        Some((action, message)) => (
            action.trim_matches(SPACES),
            Some(message.trim().to_string()),
        ),
        None => (reply.trim_matches(SPACES), None),
    }
}

/// Says that a reply is none of the `legal` moves.
pub(super) fn not_legal(legal: &[LegalMove]) -> String {
    let listed = legal.iter().take(LISTED_MOVES);
    let replies: Vec<_> = listed.map(|choice| choice.reply.as_str()).collect();
    let more = if legal.len() > LISTED_MOVES {
        ", ..."
    } else {
        ""
    };
    format!("the legal replies are {}{more}", replies.join(", "))
}
