//! Prints C or C++ without its comments, and with only the spaces that matter.

use crate::c::text::lines::{lex, macros_that, Kind, Line, Token};
use crate::print::draft::Marks;

/// Each two marks that would be read as one operator, digraph, trigraph or comment.
const PAIRS: &str = "++ -- += -= *= /= %= &= |= ^= << >> <= >= == != && || -> :: ## .. .* >* => \
    // /* <: :> <% %> %: ??";

/// GCC loses count of columns at 4,096, and then writes other code, which the check would refuse.
const LONGEST_LINE: usize = 2000;

/// The text, and `marks` as they fall in it.
pub fn strip(source: &str, marks: &Marks) -> (String, Marks) {
    let lines = lex(source);
    let quoting = macros_that(lines.iter(), quotes);
    let (mut text, mut moved) = (String::new(), Marks::new());
    let mut marks = marks.iter().peekable();
    let mut previous: Option<&Token> = None;
    // How many parentheses are open in a call of a macro that makes text of its arguments.
    let mut quoted_depth = 0_usize;
    let mut line_start = 0;
    for line in &lines {
        let directive = line.directive();
        if directive.is_some() && previous.take().is_some() {
            text.push('\n');
        }
        while let Some((_, name)) = marks.next_if(|(start, _)| *start <= line.span().start) {
            moved.push((text.len(), name.clone()));
        }
        for (at, token) in line.tokens.iter().enumerate() {
            let keeps_gap = match directive {
                // `#define A (b)` has no parameter, and any macro's body may be made text of.
                Some("define") => at == 3 || (at > 3 && !quoting.is_empty()),
                Some("if" | "elif") | None => quoted_depth > 0,
                Some("include") => at > 2,
                Some(_) => at > 1,
            };
            let is_needed = |left: &Token| keeps_gap || would_merge(left, token);
            if token.follows_gap && previous.is_some_and(is_needed) {
                text.push(' ');
            }
            let opens_call = previous.is_some_and(|name| quoting.contains(&*name.text));
            match token.text.as_str() {
                "(" if directive.is_none() && (opens_call || quoted_depth > 0) => quoted_depth += 1,
                ")" if directive.is_none() => quoted_depth = quoted_depth.saturating_sub(1),
                _ => {}
            }
            text += &token.text;
            previous = Some(token);
        }
        let is_long = text.len() - line_start > LONGEST_LINE;
        if directive.is_some() || is_long || previous.is_some_and(is_unclosed) {
            text.push('\n');
            (previous, line_start) = (None, text.len());
        }
    }
    text += if previous.is_some() { "\n" } else { "" };
    (text, moved)
}

/// Whether a token of a macro's body makes text of a parameter.
fn quotes(line: &Line, at: usize) -> bool {
    let is_hash = |at: usize| line.text(at) == "#";
    is_hash(at) && !is_hash(at - 1) && !is_hash(at + 1)
}

fn is_unclosed(token: &Token) -> bool {
    let from_quote = token.text.trim_start_matches(|c| c != '"' && c != '\'');
    token.kind == Kind::Quoted && (from_quote.len() < 2 || !from_quote.ends_with(&from_quote[..1]))
}

fn would_merge(left: &Token, right: &Token) -> bool {
    match (left.kind, right.kind) {
        (Kind::Mark, Kind::Mark) => PAIRS
            .split(' ')
            .any(|pair| pair == [&*left.text, &right.text].concat()),
        (Kind::Mark, Kind::Number) => left.text == ".",
        (Kind::Number, Kind::Mark) => {
            let is_sign = matches!(&*right.text, "+" | "-");
            right.text == "." || (is_sign && left.text.ends_with(['e', 'E', 'p', 'P']))
        }
        (Kind::Mark, _) | (_, Kind::Mark) => false,
        _ => true,
    }
}
