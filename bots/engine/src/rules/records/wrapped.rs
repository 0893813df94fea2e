//! Games that go on over several lines.
//!
//! Each line has been read by itself. One that makes no game alone is tried as the rest of the game
//! before it. If it fits nowhere, that game gets its error, since the game may have lost its end.

use std::collections::VecDeque;

use super::{Draft, Form};
use crate::rules::game::Position;

pub(super) struct Joined<P, I> {
    source: I,
    ahead: VecDeque<Draft<P>>,
}

impl<P: Position, I: Iterator<Item = Draft<P>>> Iterator for Joined<P, I> {
    type Item = Draft<P>;

    fn next(&mut self) -> Option<Draft<P>> {
        let mut game = self.ahead.pop_front().or_else(|| self.source.next())?;
        if let Some((whole, lines)) = self.with_later_lines(&game) {
            game = whole;
            self.ahead.drain(..lines);
        }
        // What is left of a game after its fault is no game of its own.
        let is_left_over =
            |it: &Draft<P>| it.fault.is_some() && it.played.written == 0 || is_one_move(it);
        while game.fault.is_some() && game.form != Form::Prose && self.may_continue(0) {
            if self
                .ahead
                .front()
                .is_none_or(|it| !is_left_over(it) || is_named(it))
            {
                break;
            }
            self.ahead.pop_front();
        }
        Some(game)
    }
}

impl<P: Position, I: Iterator<Item = Draft<P>>> Joined<P, I> {
    pub fn new(source: I) -> Self {
        let ahead = VecDeque::new();
        Self { source, ahead }
    }

    /// Whether the line so far ahead may belong to the game before it. A heading does not.
    fn may_continue(&mut self, index: usize) -> bool {
        let missing = (index + 2).saturating_sub(self.ahead.len());
        self.ahead.extend(self.source.by_ref().take(missing));
        let opens = |it: &Draft<P>| it.form != Form::List || it.played.written > 0;
        match self.ahead.get(index).map(|it| it.form) {
            Some(Form::List) => true,
            Some(Form::Prose) => !self.ahead.get(index + 1).is_some_and(opens),
            _ => false,
        }
    }

    /// The game with the lines that belong to it, and their count. `None` if it stands alone.
    fn with_later_lines(&mut self, game: &Draft<P>) -> Option<(Draft<P>, usize)> {
        let (mut whole, mut lines, mut is_one_game) = (game.clone(), 0, false);
        while whole.fault.is_none() && self.may_continue(lines) {
            let last = lines.checked_sub(1).map_or(game, |last| &self.ahead[last]);
            let next = &self.ahead[lines];
            let mut longer = whole.clone();
            let outcome = match &next.fault {
                _ if whole.form != Form::Tagged && !next.list.is_empty() => {
                    longer.played.add_list(&next.list)
                }
                Some(why) => Err(why.clone()),
                None => break,
            };
            let fits_better_alone = match next.fault {
                None => !(is_one_move(last) && is_one_move(next)),
                Some(_) if next.form == Form::Prose => false,
                Some(_) => {
                    // In a game that is wrapped already, one move from the start is chance.
                    let gained = longer.played.written - whole.played.written;
                    next.played.written > gained + usize::from(is_one_game)
                        || whole.played.position.legal_moves().is_empty()
                        || is_named(&whole) && is_named(next)
                }
            };
            if outcome.is_err() && fits_better_alone {
                break;
            }
            longer.check(next.line, outcome);
            (whole, lines) = (longer, lines + 1);
            is_one_game |= next.fault.is_some() || is_one_move(next);
        }
        is_one_game.then_some((whole, lines))
    }
}

fn is_one_move<P>(line: &Draft<P>) -> bool {
    line.list.trim_matches([' ', ',']).len() == 2
}

fn is_named<P>(line: &Draft<P>) -> bool {
    !line.about.title.is_empty()
}
