//! The lines of the `stdio` protocol that begin with `###`.

use plyground_games::Seat;
use plyground_text::quoted;

const MARK: &str = "###";
/// The most lines that one turn may ask for.
const MOST_LINES: usize = 1000;

#[derive(Debug, PartialEq)]
pub(super) enum Request<'a> {
    /// The lines up to the next request are for this seat.
    Input(Seat),
    /// So many lines are wanted from this seat.
    Output(Seat, usize),
    /// Why this seat lost.
    Error(Seat, &'a str),
    /// For each seat, the number of its group, from the first to the last.
    End(Vec<usize>),
}

/// `None` for any other line. An error says what the referee did wrong.
pub(super) fn parse(line: &str, seats: usize) -> Option<Result<Request<'_>, String>> {
    let (name, rest) = first_word(line.strip_prefix(MARK)?);
    let (seat, after_seat) = first_word(rest);
    let seat = seat.parse().ok().filter(|&seat| seat < seats);
    let request = match name {
        "Input" => seat.map(Request::Input),
        "Output" => {
            let lines = after_seat.parse().ok().filter(|&lines| lines <= MOST_LINES);
            seat.zip(lines)
                .map(|(seat, lines)| Request::Output(seat, lines))
        }
        "Error" => seat.map(|seat| Request::Error(seat, after_seat)),
        "End" => groups(rest, seats).map(Request::End),
        // A row of a map may begin with walls.
        _ => return None,
    };
    let unfit = || format!("printed {}, which does not fit {seats} seats", quoted(line));
    Some(request.ok_or_else(unfit))
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim())
}

/// Reads `1 02`, in which every seat has to stand once.
fn groups(ranking: &str, seats: usize) -> Option<Vec<usize>> {
    let mut group_of = vec![None; seats];
    for (group, tied) in ranking.split_whitespace().enumerate() {
        for digit in tied.chars() {
            let place = group_of.get_mut(digit.to_digit(10)? as usize)?;
            if place.replace(group).is_some() {
                return None;
            }
        }
    }
    group_of.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_are_read_and_rows_of_walls_are_not_requests() {
        for (line, request) in [
            ("###Input 2", Request::Input(2)),
            ("###Output 1 3 ", Request::Output(1, 3)),
            (
                "###Error 0 Lost no  cyborgs",
                Request::Error(0, "Lost no  cyborgs"),
            ),
            ("###End 1 02", Request::End(vec![1, 0, 1])),
        ] {
            assert_eq!(parse(line, 3), Some(Ok(request)));
        }
        assert_eq!((parse("####..#", 3), parse("Input 1", 3)), (None, None));
    }

    #[test]
    fn a_request_that_does_not_fit_the_seats_is_an_error() {
        for request in [
            "Input 3",
            "Input",
            "Output 0",
            "Output 0 -1",
            "End 0 1",
            "End 01 12",
            "End 0 1 3",
        ] {
            assert!(
                parse(&format!("###{request}"), 3).is_some_and(|it| it.is_err()),
                "{request}"
            );
        }
    }
}
