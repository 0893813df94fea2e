//! Portable Game Notation, as Othello's clubs use it: `[Name "value"]` lines, then numbered moves.

use super::{is_comment, About, Cause, Draft, Form, Line, Lines};
use crate::rules::game::Position;
use crate::rules::notation::cleaning::simplify;
use crate::rules::notation::{normalise, take_move};

/// Whether a line is meant as tags, however badly they are written.
pub fn is_tag(text: &str) -> bool {
    let plain = normalise(text);
    let name = plain.trim_start().strip_prefix('[').unwrap_or_default();
    name.starts_with(char::is_alphabetic) && text.contains('"') || plain.ends_with("\"]")
}

/// The name, in lower case, and the value of the tag that text starts with, and what follows.
fn take_tag(text: &str) -> Option<(String, String, &str)> {
    let inside = text.trim_start_matches(['\u{feff}', ' ', '\t']);
    let (name, rest) = inside.strip_prefix('[')?.split_once('"')?;
    let (value, rest) = rest.split_once("\"]")?;
    Some((normalise(name), value.replace("\\\"", "\""), rest))
}

struct Game<P> {
    draft: Draft<P>,
    tags: Vec<(String, String)>,
    /// Whether the tags are over.
    is_in_moves: bool,
    /// Each `{` and `(` that is still open, with its line.
    open: Vec<(char, usize)>,
    /// The last move number, while none has had a full stop.
    bare_number: Option<usize>,
    result: Option<String>,
}

pub fn read<P: Position>(first: Line, lines: &mut Lines) -> Draft<P> {
    let mut game = Game {
        draft: Draft::new(first.0, Form::Tagged),
        tags: Vec::new(),
        is_in_moves: false,
        open: Vec::new(),
        bare_number: Some(0),
        result: None,
    };
    let mut next = Some(first);
    while let Some((line, text)) = next {
        game.take_line(line, &text);
        let is_over = game.result.is_some() && game.open.is_empty();
        let goes_on = |(_, text): &Line| !game.is_followed_by(text);
        next = (!is_over).then(|| lines.next_if(goes_on)).flatten();
    }
    if let Some(&(mark, line)) = game.open.first() {
        let why = format!("the `{mark}` on this line is never closed");
        game.draft.check(line, Err(why));
    }
    game.draft.about = game.about();
    game.draft
}

impl<P: Position> Game<P> {
    /// Whether a line opens the next game. After one without moves, the first tag comes again.
    fn is_followed_by(&self, text: &str) -> bool {
        let is_first_tag = |tag: (String, _, _)| self.tags.len() > 1 && self.tags[0].0 == tag.0;
        is_tag(text) && (self.is_in_moves || take_tag(text).is_some_and(is_first_tag))
    }

    fn take_line(&mut self, line: usize, text: &str) {
        let mut rest = text;
        while let Some((name, value, after)) = take_tag(rest) {
            if name == "fen" && !value.is_empty() {
                let why = "its FEN tag is not read: save the game as GGF, or as a board and moves";
                self.draft.check(line, Err(why.into()));
            }
            self.tags.push((name, value));
            rest = after;
        }
        if is_tag(rest) {
            let why = format!(
                "expected a tag such as [Black \"Name\"], found {:.40}",
                rest.trim()
            );
            return self.draft.check(line, Err(why));
        }
        self.is_in_moves |= !is_comment(rest);
        for word in self.without_comments(line, rest).split_whitespace() {
            let outcome = self.take_word(word);
            self.draft.check(line, outcome);
        }
    }

    /// A line with spaces for its comments, variations and `!?`.
    fn without_comments(&mut self, line: usize, text: &str) -> String {
        let mut kept = String::new();
        for mark in simplify(text).chars() {
            match (self.open.last().map(|it| it.0), mark) {
                (Some('{'), '}') | (Some('('), ')') => drop(self.open.pop()),
                // A `{` in a comment shows that its `}` was lost, so it counts.
                (_, '{') | (None | Some('('), '(') => self.open.push((mark, line)),
                (None | Some('('), ';' | '#') => break,
                (None, '%') if kept.trim().is_empty() => break,
                (None, _) if !"!?,".contains(mark) => {
                    kept.push(mark);
                    continue;
                }
                _ => {}
            }
            kept.push(' ');
        }
        kept
    }

    fn take_word(&mut self, word: &str) -> Result<(), String> {
        if let Some(result) = &self.result {
            return Err(format!("{word:?} follows the result, {result}"));
        }
        if word == "*" || scores(word).is_some() {
            self.result = Some(word.into());
            return Ok(());
        }
        let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let mut moves = word;
        if after_digits.starts_with('.') && after_digits != word
            || word.trim_matches('.').is_empty()
        {
            (moves, self.bare_number) = (after_digits.trim_start_matches('.'), None);
        } else if let Some(next) = self.bare_number.filter(|it| word.parse() == Ok(it + 1)) {
            (moves, self.bare_number) = ("", Some(next + 1));
        }
        let is_annotation = |number: &str| number.parse::<u8>().is_ok();
        if moves.strip_prefix('$').is_some_and(is_annotation) {
            return Ok(());
        }
        let played = &mut self.draft.played;
        while !moves.is_empty() {
            let (written, rest) = take_move::<P>(moves).map_err(|_| played.no_move(word))?;
            played.add(written, None)?;
            moves = rest;
        }
        Ok(())
    }

    fn about(&self) -> About {
        let find = |name: &str| {
            let found = self.tags.iter().find(|tag| tag.0 == name);
            found.map_or("", |tag| &tag.1)
        };
        let stated = scores(find("result")).or_else(|| scores(self.result.as_ref()?));
        let (black, white) = stated.unwrap_or_default();
        let termination = normalise(find("termination"));
        About {
            title: [find("event"), find("date")].join(" ").trim().into(),
            players: ["black", "white"].map(|side| find(side).into()),
            winner: (black != white).then_some(usize::from(white > black)),
            cause: match termination.as_str() {
                _ if black == white => (black > 0).then_some(Cause::Agreement),
                // The only normal way to lose a game that is not over.
                "normal" => Some(Cause::Resignation),
                other => Cause::named_in(other),
            },
        }
    }
}

/// Black's and white's, as in `33-31` or `0-1`. Black's comes first, unlike in chess.
fn scores(result: &str) -> Option<(u8, u8)> {
    let (black, white) = result.split_once('-')?;
    let score = |part: &str| match part.trim() {
        "1/2" => Some(1),
        discs => discs.parse().ok(),
    };
    score(black).zip(score(white))
}
