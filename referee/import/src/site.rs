//! Games from CodinGame: a replay's download, the SDK's log, and a replay's console.
//!
//! All three hold the bots' raw replies, which are read as the referee reads them in a match.

use plyground_engine::records::About;
use serde_json::Value;

use super::json::field;
use super::{Calls, Imported, Reader};
use plyground_games::{Game, Seat, Setup};
use plyground_text::quoted;

const OUTPUT_HEADING: &str = "standard output stream:";
const OTHER_HEADINGS: [&str; 3] = [
    "standard error stream:",
    "game summary:",
    "game information:",
];

/// One call of a bot.
struct Call<'a> {
    /// The console does not show it.
    seat: Option<Seat>,
    reply: Option<&'a str>,
}

impl<'a> Call<'a> {
    fn new(seat: Seat, output: &'a Value) -> Call<'a> {
        let reply = output
            .as_str()
            .and_then(|text| text.split(['\n', '\r']).next());
        Call {
            seat: Some(seat),
            reply: reply.filter(|reply| !reply.is_empty()),
        }
    }
}

fn seat_in(value: &Value) -> Option<Seat> {
    value
        .as_u64()
        .filter(|&seat| seat < 2)
        .map(|seat| seat as Seat)
}

/// A seat's entry in a list, or in a map from `"0"` and `"1"`.
fn of_seat(value: &Value, seat: Seat) -> &Value {
    value.get(seat).unwrap_or(&value[seat.to_string()])
}

pub(super) fn from_download(reader: &Reader, replay: &Value, number: usize) -> Option<Imported> {
    let frames = field(replay, "frames").as_array()?;
    let call = |frame| {
        Some(Call::new(
            seat_in(field(frame, "agentId"))?,
            field(frame, "stdout"),
        ))
    };
    let calls: Vec<Call> = frames.iter().filter_map(call).collect();
    let mut game = scored(reader, &calls, field(replay, "scores"), number);
    for agent in field(replay, "agents").as_array().into_iter().flatten() {
        let name = field(field(agent, "codingamer"), "pseudo").as_str();
        if let Some((seat, name)) = seat_in(field(agent, "index")).zip(name) {
            game.about.players[seat] = name.into();
        }
    }
    Some(game)
}

pub(super) fn from_log(reader: &Reader, log: &Value, number: usize) -> Option<Imported> {
    let [first, second] = [0, 1].map(|seat| of_seat(field(log, "outputs"), seat).as_array());
    let outputs = [first?, second?];
    let frames = 0..outputs[0].len().max(outputs[1].len());
    let calls = frames
        .flat_map(|frame| [(frame, 0), (frame, 1)])
        .filter_map(|(frame, seat)| {
            let output = outputs[seat].get(frame).filter(|output| !output.is_null());
            output.map(|output| Call::new(seat, output))
        });
    Some(scored(
        reader,
        &calls.collect::<Vec<_>>(),
        field(log, "scores"),
        number,
    ))
}

/// `None` unless the text has the console's headings. Lines that are not replies are passed over.
pub(super) fn from_console(reader: &Reader, text: &str) -> Option<Imported> {
    let (mut calls, mut is_awaited, mut is_console) = (Vec::new(), false, false);
    for line in text.lines() {
        let mut line = line.trim_start_matches(['>', ' ']).trim();
        if let Some(rest) = after_heading(line, OUTPUT_HEADING) {
            (line, is_awaited, is_console) = (rest, true, true);
        } else if OTHER_HEADINGS
            .iter()
            .any(|heading| after_heading(line, heading).is_some())
        {
            is_awaited = false;
        }
        if is_awaited && !line.is_empty() {
            is_awaited = false;
            calls.push(Call {
                seat: None,
                reply: Some(line),
            });
        }
    }
    is_console.then(|| replay(reader, &calls, None, 1))
}

fn after_heading<'a>(line: &'a str, heading: &str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(heading.len())?;
    start.eq_ignore_ascii_case(heading).then(|| rest.trim())
}

/// The site's referees give a bot that broke a rule the score -1.
fn scored(reader: &Reader, calls: &[Call], scores: &Value, number: usize) -> Imported {
    let scores = [0, 1].map(|seat| of_seat(scores, seat).as_f64().unwrap_or(0.0));
    let mut game = replay(
        reader,
        calls,
        scores.iter().position(|&score| score < 0.0),
        number,
    );
    if scores[0] != scores[1] {
        game.about.winner = Some(Seat::from(scores[1] > scores[0]));
    }
    game
}

fn replay(reader: &Reader, calls: &[Call], forfeit: Option<Seat>, number: usize) -> Imported {
    let mut played = Replayed {
        game: (reader.kind.start)(&Setup::PLAIN),
        names: Vec::new(),
        replies: Vec::new(),
        forfeit,
    };
    let record = played
        .play(calls)
        .and_then(|()| reader.study.replay(None, &played.names));
    Imported {
        forfeit: played.forfeit,
        calls: Calls {
            replies: played.replies,
            ..Calls::default()
        },
        ..Imported::new(number, About::default(), record)
    }
}

struct Replayed {
    game: Box<dyn Game>,
    names: Vec<String>,
    replies: Vec<String>,
    forfeit: Option<Seat>,
}

impl Replayed {
    fn play(&mut self, calls: &[Call]) -> Result<(), String> {
        for (index, call) in calls.iter().enumerate() {
            let Some(reply) = call.reply else { continue };
            let to_act = self.game.to_act();
            let is_last = calls[index + 1..].iter().all(|later| later.reply.is_none());
            let called_again = calls[index + 1..]
                .iter()
                .any(|later| later.seat == call.seat);
            // A late reply is stored, though it was not played.
            if is_last && !called_again && self.forfeit.is_some() && self.forfeit == to_act {
                break;
            }
            let outcome = match (to_act, call.seat) {
                (Some(due), Some(seat)) if due != seat => {
                    Err(format!("seat {seat} replies, and it is seat {due}'s turn"))
                }
                _ => self.apply(reply),
            };
            match outcome {
                Err(_) if is_last && call.seat.is_none() && index > 0 && to_act.is_some() => {
                    self.forfeit = to_act
                }
                Err(why) => {
                    return Err(format!(
                        "move {} ({}): {why}",
                        self.names.len() + 1,
                        quoted(reply)
                    ))
                }
                Ok(()) => {}
            }
        }
        Ok(())
    }

    /// A file that has been through an editor may have lost the case of `MSG`, or gained spaces.
    fn apply(&mut self, reply: &str) -> Result<(), String> {
        let mut reply = reply.to_string();
        let played = self.game.apply(&reply).or_else(|_| {
            reply = reply.trim().to_uppercase();
            self.game.apply(&reply)
        });
        self.names.push(played?.name);
        self.replies.push(reply);
        Ok(())
    }
}
