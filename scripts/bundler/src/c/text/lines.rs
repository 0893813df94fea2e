//! C and C++ as the preprocessor sees them: lines of tokens, without comments.

use crate::syntax::tokens::Span;
use std::collections::HashSet;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    Number,
    /// A string or a character, with its prefix.
    Quoted,
    /// A single character of punctuation.
    Mark,
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    pub span: Span,
    /// Whether a space, a comment or a line's end comes before it.
    pub follows_gap: bool,
}

/// A line that has tokens, with those that backslashes and comments join to it.
pub struct Line {
    pub tokens: Vec<Token>,
}

impl Line {
    pub fn text(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &token.text)
    }

    /// The word after `#`, if it is a directive.
    pub fn directive(&self) -> Option<&str> {
        (self.text(0) == "#").then(|| self.text(1))
    }

    pub fn span(&self) -> Span {
        self.tokens[0].span.start..self.tokens[self.tokens.len() - 1].span.end
    }

    /// What it does to the depth of conditions.
    pub fn nesting(&self) -> isize {
        match self.directive() {
            Some("if" | "ifdef" | "ifndef") => 1,
            Some("endif") => -1,
            _ => 0,
        }
    }

    /// Whether it starts a later branch of a condition.
    pub fn is_else(&self) -> bool {
        self.directive().is_some_and(|word| word.starts_with("el"))
    }

    /// Whether it is a pragma that starts with these words.
    pub fn is_pragma(&self, words: &[&str]) -> bool {
        let matches = |(at, word): (usize, &&str)| self.text(at + 2) == *word;
        self.directive() == Some("pragma") && words.iter().enumerate().all(matches)
    }

    /// The macro that it defines or undefines.
    pub fn changed_macro(&self) -> Option<&str> {
        matches!(self.directive(), Some("define" | "undef")).then(|| self.text(2))
    }
}

pub fn words<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> impl Iterator<Item = &'a str> {
    let words = tokens.into_iter().filter(|token| token.kind == Kind::Word);
    words.map(|word| word.text.as_str())
}

/// The macros that have a token of some kind in their bodies, and those that may call one.
pub fn macros_that<'a>(
    lines: impl Iterator<Item = &'a Line>,
    is_of_kind: impl Fn(&Line, usize) -> bool,
) -> HashSet<&'a str> {
    let definitions = Vec::from_iter(lines.filter(|line| line.directive() == Some("define")));
    let mut names = HashSet::new();
    loop {
        let known = names.len();
        for line in &definitions {
            let counts = |at| is_of_kind(line, at) || names.contains(line.text(at));
            if (3..line.tokens.len()).any(counts) {
                names.insert(line.text(2));
            }
        }
        if names.len() == known {
            return names;
        }
    }
}

/// Whether a word is in a list that has spaces between its words.
pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '$') || !character.is_ascii()
}

pub fn lex(source: &str) -> Vec<Line> {
    let (mut lines, mut tokens) = (Vec::new(), Vec::new());
    let (mut at, mut follows_gap) = (0, true);
    while let Some(first) = source[at..].chars().next() {
        let rest = &source[at..];
        if let Some(length) = splice(rest) {
            at += length;
        } else if let Some(length) = gap(rest) {
            if first == '\n' && !tokens.is_empty() {
                lines.push(Line {
                    tokens: std::mem::take(&mut tokens),
                });
            }
            (at, follows_gap) = (at + length, true);
        } else {
            let (kind, length) = token(rest, first);
            tokens.push(Token {
                kind,
                text: rest[..length].to_owned(),
                span: at..at + length,
                follows_gap,
            });
            (at, follows_gap) = (at + length, false);
        }
    }
    lines.extend((!tokens.is_empty()).then_some(Line { tokens }));
    lines
}

/// The length of the backslash and line end that open `rest`. GCC allows spaces between them.
fn splice(rest: &str) -> Option<usize> {
    let after = rest.strip_prefix('\\')?.trim_start_matches([' ', '\t']);
    after
        .starts_with('\n')
        .then(|| rest.len() - after.len() + 1)
}

/// The length of the space or the comment that opens `rest`.
fn gap(rest: &str) -> Option<usize> {
    if rest.starts_with("//") {
        let is_joined = |end: usize| rest[..end].trim_end_matches([' ', '\t']).ends_with('\\');
        let mut ends = rest.match_indices('\n').map(|(end, _)| end);
        Some(ends.find(|&end| !is_joined(end)).unwrap_or(rest.len()))
    } else if let Some(comment) = rest.strip_prefix("/*") {
        Some(comment.find("*/").map_or(rest.len(), |end| end + 4))
    } else {
        rest.starts_with(|c: char| c.is_ascii_whitespace() || c == '\x0b')
            .then_some(1)
    }
}

fn token(rest: &str, first: char) -> (Kind, usize) {
    if rest
        .strip_prefix('.')
        .unwrap_or(rest)
        .starts_with(|c: char| c.is_ascii_digit())
    {
        return (Kind::Number, number(rest));
    }
    let word = rest.find(|c| !is_word_character(c)).unwrap_or(rest.len());
    let (prefix, after) = rest.split_at(word);
    let is_prefix = |prefix: &str| ["", "L", "u", "U", "u8"].contains(&prefix);
    let raw = prefix.strip_suffix('R').filter(|prefix| is_prefix(prefix));
    if let Some(length) = raw.and_then(|_| raw_string(after)) {
        (Kind::Quoted, word + length)
    } else if is_prefix(prefix) && after.starts_with(['"', '\'']) {
        (Kind::Quoted, word + quoted(after))
    } else if word > 0 {
        (Kind::Word, word)
    } else {
        (Kind::Mark, first.len_utf8())
    }
}

fn number(rest: &str) -> usize {
    let continues = |at: usize, character: char| match character {
        '+' | '-' => rest[..at].ends_with(['e', 'E', 'p', 'P']),
        '\'' => rest[at + 1..].starts_with(is_word_character),
        _ => character == '.' || is_word_character(character),
    };
    let end = rest
        .char_indices()
        .find(|&(at, character)| !continues(at, character));
    end.map_or(rest.len(), |(at, _)| at)
}

fn raw_string(rest: &str) -> Option<usize> {
    let (delimiter, _) = rest.strip_prefix('"')?.split_once('(')?;
    let closing = format!("){delimiter}\"");
    let end = rest.find(&closing).filter(|_| delimiter.len() <= 16)?;
    Some(end + closing.len())
}

/// A quote that is never closed, as in `#error don't`, takes the rest of its line.
fn quoted(rest: &str) -> usize {
    let bytes = rest.as_bytes();
    let mut at = 1;
    while at < bytes.len() && bytes[at] != b'\n' {
        if bytes[at] == bytes[0] {
            return at + 1;
        }
        at += 1 + usize::from(bytes[at] == b'\\');
    }
    at.min(bytes.len())
}
