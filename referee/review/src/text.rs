//! A review for a terminal.

use plyground_engine::records::Cause;

use super::listing::{cause_text, names, result};
use super::{Judged, Mark, Next, Review, Subject, Total};
use plyground_games::find_move;
use plyground_games::{given, Painter, Seat, Setup};
use plyground_import::Reader;
use plyground_text::{counted, printable, styled};

const NO_TURNING_POINT: &str =
    "There is no turning point: no move of the loser's gave up a game that could be held.";

pub struct Layout<'a> {
    pub reader: &'a Reader,
    pub subject: Subject<'a>,
    pub colour: bool,
}

/// A proved value is whole.
pub(super) fn figure(value: f64, exact: bool) -> String {
    format!("{value:.decimals$}", decimals = if exact { 0 } else { 2 })
}

pub(super) fn signed(value: f64, exact: bool) -> String {
    let sign = if value > 0.0 { "+" } else { "" };
    format!("{sign}{}", figure(value + 0.0, exact))
}

impl Layout<'_> {
    pub fn review(&self, review: &Review) -> Result<String, String> {
        let mut parts = vec![self.heading()];
        if !review.moves.is_empty() {
            parts.extend([self.table(review), self.totals(review)]);
        }
        match review.turning_move() {
            Some(judged) => parts.push(self.turning_point(judged)?),
            None if review.moves.is_empty() || self.subject.loser().is_none() => {}
            None => parts.push(NO_TURNING_POINT.into()),
        }
        if let Some(next) = &review.next {
            parts.push(self.next(next, review.moves.len())?);
        }
        Ok(parts.join("\n\n") + "\n")
    }

    fn side(&self, seat: Seat) -> &'static str {
        self.reader.kind.seats[seat]
    }

    /// "best (black)", or the side alone.
    fn player(&self, seat: Seat) -> String {
        let side = self.side(seat);
        names(self.subject.game)[seat]
            .map_or(side.into(), |name| format!("{} ({side})", printable(name)))
    }

    fn heading(&self) -> String {
        let title = printable(&self.subject.game.about.title);
        let title = if title.is_empty() {
            title
        } else {
            format!(", {title}")
        };
        let mut result = result(self.reader, self.subject);
        let cause =
            cause_text(self.subject).filter(|_| self.subject.cause() != Some(Cause::Forfeit));
        if let Some((loser, cause)) = self.subject.loser().zip(cause) {
            result += &format!(", as {} {cause}", self.side(loser));
        }
        let line = format!("{} v {}{title}: {result}", self.player(0), self.player(1));
        styled(self.colour, "1", &line)
    }

    fn table(&self, review: &Review) -> String {
        let unit = self.reader.study.scale().unit;
        let mut lines = vec![format!(
            "ply  side   move   best    loss   value  ({unit} for {}, after the move)",
            self.side(0)
        )];
        lines.extend(
            review
                .moves
                .iter()
                .map(|judged| self.row(judged, review.turning_point)),
        );
        lines.join("\n")
    }

    fn row(&self, judged: &Judged, turning_point: Option<usize>) -> String {
        let (sign, style) = match judged.mark {
            Some(Mark::Blunder) => ("??", "1;31"),
            Some(Mark::Mistake) => ("?", "33"),
            None => ("", "0"),
        };
        let (best, loss) = match judged.loss > 0.0 {
            true => (judged.best.as_str(), figure(judged.loss, judged.exact)),
            false => ("", String::new()),
        };
        let remarks = [
            (judged.exact, "exact"),
            (judged.opening, "opening"),
            (turning_point == Some(judged.ply), "turning point"),
        ];
        let remarks: Vec<_> = remarks.iter().filter(|it| it.0).map(|it| it.1).collect();
        let value = signed([judged.after, -judged.after][judged.seat], judged.exact);
        let (ply, side, played) = (
            judged.ply,
            self.side(judged.seat),
            format!("{}{sign}", judged.played),
        );
        let row = format!(
            "{ply:>3}  {side:<5}  {played:<5}  {best:<4}  {loss:>6}  {value:>6}  {}",
            remarks.join(", ")
        );
        styled(self.colour && judged.mark.is_some(), style, row.trim_end())
    }

    fn totals(&self, review: &Review) -> String {
        let unit = self.reader.study.scale().unit;
        let line = |(seat, total): (Seat, &Total)| {
            let [moves, mistakes, blunders] = [
                (total.moves, "move"),
                (total.mistakes, "mistake"),
                (total.blunders, "blunder"),
            ]
            .map(|(count, noun)| counted(count as u64, noun));
            format!(
                "{} lost {:.2} {unit} in {moves}, with {mistakes} (?) and {blunders} (??).",
                self.player(seat),
                total.loss
            )
        };
        review
            .totals()
            .iter()
            .enumerate()
            .map(line)
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn turning_point(&self, judged: &Judged) -> Result<String, String> {
        let [before, after] =
            [judged.before, judged.after].map(|value| signed(value, judged.exact));
        let (ply, played, best) = (judged.ply, &judged.played, &judged.best);
        let player = self.player(judged.seat);
        let line = format!(
            "Turning point: move {ply}. {player} played {played}, worth {after}, \
             where {best} (*) was worth {before}."
        );
        let line = styled(self.colour, "1", &line);
        let (board, position) = (self.board(ply - 1, best)?, &judged.position);
        Ok(format!(
            "{line}\n\n{board}\n\nPosition: {position}\n\
             Add --input {ply} for all that its bot read up to there."
        ))
    }

    fn next(&self, next: &Next, plies: usize) -> Result<String, String> {
        let Next { best, position, .. } = next;
        let (value, side) = (signed(next.value, next.exact), self.side(next.seat));
        let exactly = if next.exact { "exactly " } else { "" };
        let (unit, board) = (self.reader.study.scale().unit, self.board(plies, best)?);
        Ok(format!(
            "The record ends with {side} to move. Best is {best} (*), \
             worth {exactly}{value} {unit} to {side}.\n\n{board}\n\nPosition: {position}"
        ))
    }

    /// The board after `plies` moves, with one move marked.
    fn board(&self, plies: usize, marked: &str) -> Result<String, String> {
        let mut game = given::start(self.reader.kind, &Setup::PLAIN, self.subject.record.board())?;
        for name in &self.reader.study.names(self.subject.record)[..plies] {
            game.apply(&find_move(game.as_ref(), name)?.reply)?;
        }
        let mut legal = game.legal_moves();
        legal.retain(|choice| choice.name == marked);
        let colour = self.colour;
        Ok(game.paint(&Painter { colour, legal }))
    }
}
