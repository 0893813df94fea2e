//! Brings typed text to one form, and tells its moves from its comments.

/// Brings typed text to one form: lower case, ASCII for full-width characters and
/// dashes, no byte-order mark, and nothing from the first `;` or `#` on.
pub fn normalise(text: &str) -> String {
    let plain = simplify(text);
    let before_comment = plain.split([';', '#']).next().unwrap_or_default();
    before_comment.trim_end().into()
}

/// As [`normalise`], but keeps comments.
pub fn simplify(text: &str) -> String {
    const FULL_WIDTH_OFFSET: u32 = 0xff01 - 0x21;
    let plain = text.chars().filter_map(|typed| match typed {
        '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' => None,
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(typed as u32 - FULL_WIDTH_OFFSET),
        '\u{2010}'..='\u{2013}' | '\u{2212}' => Some('-'),
        '\u{3001}' => Some(','),
        _ if typed.is_whitespace() => Some(' '),
        _ => Some(typed),
    });
    plain.map(|c| c.to_ascii_lowercase()).collect()
}

/// As [`normalise`], but a `;` before moves is a comma, as in the contest's `f5;d6;c3;`.
pub fn normalise_list(text: &str) -> String {
    let plain = simplify(text);
    let parts = Vec::from_iter(plain.split('#').next().unwrap_or_default().split(';'));
    let is_in_pairs = rows_and_columns(parts[0]).is_some();
    let continues = |&index: &usize| match is_in_pairs {
        true => is_meant_as_pairs(parts[index]),
        false => is_meant_as_moves(&parts, index),
    };
    // A problem's board is followed by the scores of its moves: `CELLS X; G8:+18;`.
    let is_problem = super::is_board(parts[0]) && parts[1..].iter().any(|it| is_scored_move(it));
    let has_moves = !is_problem && !parts[0].trim().is_empty();
    let more = (1..parts.len()).take_while(|it| has_moves && continues(it));
    parts[..=more.count()].join(",").trim_end().into()
}

fn is_scored_move(text: &str) -> bool {
    let (name, score) = text.trim().split_once(':').unwrap_or_default();
    name.len() <= "pass".len() && score.trim().parse::<f32>().is_ok()
}

/// Whether one of the parts between semicolons is moves. A mistyped move counts, so that it is
/// an error and no comment.
fn is_meant_as_moves(parts: &[&str], index: usize) -> bool {
    let (part, word) = (parts[index], parts[index].trim());
    let is_spaced = |part: &str| part.starts_with(' ');
    let is_short = word.chars().count() <= 3;
    let is_slip = match (count_moves(part), word.as_bytes()) {
        ((_, 0), _) => true,
        _ if is_short && index > 1 && is_spaced(part) == is_spaced(parts[index - 1]) => true,
        ((moves @ 1.., strays), _) if is_spaced(part) => strays < moves,
        ((1.., strays), _) => strays <= 3,
        (_, [b'a'..=b'z', b'0'..=b'9'] | [b'a'..=b'i', _]) => !is_spaced(part),
        (_, rest) => matches!(rest, [b'a'..=b'i']),
    };
    let next = parts.get(index + 1).map(|next| count_moves(next));
    is_slip || (is_short || !word.contains(' ')) && matches!(next, Some((1.., 0)))
}

/// The moves in a text, and the characters that are neither those nor their numbers nor passes.
fn count_moves(mut rest: &str) -> (usize, usize) {
    let (mut moves, mut strays) = (0, 0);
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take(3).take_while(u8::is_ascii_digit).count();
        let after_number = rest[digits..].strip_prefix(['.', ')', ':']);
        let after_pass = strip_pass(rest).filter(|_| moves > 0 || first == 'p');
        rest = match after_number.filter(|_| digits > 0).or(after_pass) {
            Some(after) => after,
            None if starts_with_move(rest) => {
                moves += 1;
                &rest[2..]
            }
            None => {
                strays += usize::from(!" ,".contains(first));
                &rest[first.len_utf8()..]
            }
        };
    }
    (moves, strays)
}

/// Whether text starts with a square of the largest board.
pub fn starts_with_move(text: &str) -> bool {
    matches!(text.as_bytes(), [b'a'..=b'i', b'0'..=b'9', ..])
}

/// Whether text is `row col` pairs, perhaps with one mistyped character.
pub fn is_meant_as_pairs(text: &str) -> bool {
    let strays = text.chars().filter(|&c| !"0123456789 ,()[]-".contains(c));
    let mut numbers = text.split(|c: char| !c.is_ascii_digit());
    text.contains(|c: char| c.is_ascii_digit())
        && strays.count() <= 1
        && numbers.all(|it| it.len() <= 3)
}

/// Reads the contest's `row col` pairs, at least one. A first `-1 -1` stands for no move.
pub fn rows_and_columns(text: &str) -> Option<Vec<(usize, usize)>> {
    let words = text.split([' ', ',', '(', ')', '[', ']']);
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let moves = words.strip_prefix(&["-1", "-1"]).unwrap_or(&words);
    let pair = |pair: &[&str]| Some((pair[0].parse().ok()?, pair.get(1)?.parse().ok()?));
    let pairs: Option<Vec<_>> = moves.chunks(2).map(pair).collect();
    pairs.filter(|_| !words.is_empty())
}

/// What follows the pass that `text` starts with.
pub fn strip_pass(text: &str) -> Option<&str> {
    let spellings = ["pass", "pa", "ps", "--"];
    spellings.iter().find_map(|word| text.strip_prefix(word))
}

/// As [`normalise_list`], for text that must be one line.
pub fn normalise_line(text: &str) -> Result<String, String> {
    check_line_ends(text).map(|()| normalise_list(text))
}

/// Refuses lines that end in CR alone: joined, they may make a legal game.
pub fn check_line_ends(text: &str) -> Result<(), String> {
    match text.trim_end().chars().position(|typed| typed == '\r') {
        Some(before) => Err(format!(
            "column {}: CR alone does not end a line; save the file with LF or CRLF",
            before + 1
        )),
        None => Ok(()),
    }
}

/// Whether a line holds nothing but space and a comment.
pub fn is_comment(line: &str) -> bool {
    normalise(line).is_empty()
}
