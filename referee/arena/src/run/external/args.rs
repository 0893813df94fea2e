//! The `args` protocol: the referee starts the bots, and prints their scores.

use std::sync::atomic::AtomicBool;

use super::running::{Running, Stop};
use super::{ExternalReferee, LOG_PLACEHOLDER, SEED_PLACEHOLDER};
use plyground_journal::{Contest, Forfeit, Record, Score};
use plyground_players::Seated;
use plyground_process::fault::{Fault, FaultKind};

pub(super) fn play(
    referee: &ExternalReferee,
    contest: &Contest,
    seats: &[Seated],
    mut record: Record,
    cancel: &AtomicBool,
) -> anyhow::Result<Option<Record>> {
    add_arguments(referee, seats, &mut record)?;
    let mut running = Running::start(&referee.launch(&record), referee.limit, cancel)?;
    running.dialogue.close_input();
    let (mut scores, seats) = (Vec::new(), contest.seats);
    let failure = match listen(&mut running, &mut scores, seats) {
        Stop::Cancelled => return Ok(None),
        Stop::Broken(error) => return Err(error),
        Stop::Failed(why) => Some(why),
        Stop::Finished => match scores.len() {
            0 => Some("printed no scores".into()),
            few if few < seats => Some(format!("printed too few scores, {few} of {seats}")),
            _ => None,
        },
    };
    if failure.is_none() {
        score(&mut record, contest, scores);
    }
    running.finish(&mut record, failure);
    Ok(Some(record))
}

fn add_arguments(
    referee: &ExternalReferee,
    seats: &[Seated],
    record: &mut Record,
) -> anyhow::Result<()> {
    let command = &mut record.command;
    for (seat, seated) in seats.iter().enumerate() {
        command.extend([format!("-p{}", seat + 1), seated.external_command()?]);
    }
    if let Some(seed) = record
        .referee_seed
        .filter(|_| !referee.mentions(SEED_PLACEHOLDER))
    {
        command.extend(["-d".into(), format!("seed={seed}")]);
    }
    if let Some(log) = record
        .log
        .clone()
        .filter(|_| !referee.mentions(LOG_PLACEHOLDER))
    {
        command.extend(["-l".into(), log]);
    }
    Ok(())
}

/// Reads all that the referee prints, and keeps what follows the scores.
fn listen(running: &mut Running, scores: &mut Vec<Score>, seats: usize) -> Stop {
    loop {
        let line = match running.next_line() {
            Ok(line) => line,
            Err(stop) => return stop,
        };
        let lacked_scores = scores.len() < seats;
        let rest = take_scores(&line, scores, seats);
        // Until now, lines were kept only to explain a failure.
        if lacked_scores && scores.len() == seats {
            running.forget_data();
        }
        running.keep(rest);
    }
}

/// Takes the whole numbers that begin a line, as cg-brutaltester does, and gives the rest.
fn take_scores<'a>(line: &'a str, scores: &mut Vec<Score>, seats: usize) -> &'a str {
    let mut rest = line.trim();
    while scores.len() < seats {
        let (word, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let Ok(score) = word.parse() else { break };
        scores.push(Score::Whole(score));
        rest = after.trim_start();
    }
    rest
}

fn score(record: &mut Record, contest: &Contest, scores: Vec<Score>) {
    let order = scores
        .iter()
        .map(|&score| contest.order(score, score < Score::ZERO));
    record.rank_by(&order.collect::<Vec<_>>());
    for (seat, score) in scores
        .iter()
        .enumerate()
        .filter(|(_, &score)| score < Score::ZERO)
    {
        let reason = format!("got a score of {score} from the external referee");
        let fault = Fault::new(FaultKind::Disqualified, reason);
        record.faults.push(Forfeit { seat, fault });
    }
    record.score = Some(scores);
}
