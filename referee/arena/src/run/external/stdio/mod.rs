//! The `stdio` protocol: this program starts the bots, and passes lines between them and the referee.

mod bots;
mod protocol;
mod transcript;

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::running::{Running, Stop};
use super::{ExternalReferee, LOG_PLACEHOLDER};
use bots::Bots;
use plyground_games::Seat;
use plyground_journal::{Forfeit, Mode, Record};
use plyground_players::Seated;
use plyground_process::fault::{Fault, FaultKind};
use protocol::Request;
use transcript::Transcript;

/// How long a referee that keeps its own log may take to finish it.
const LOG_WAIT: Duration = Duration::from_secs(5);
/// A referee with this much input waiting has stopped reading it.
const MOST_UNSENT: usize = 16 << 20;

struct Table<'a> {
    seats: usize,
    referee: Running<'a>,
    bots: Bots<'a>,
    transcript: Transcript,
    /// The seat whose input the referee is printing.
    listener: Option<Seat>,
    /// What the referee said of each seat that lost by an error.
    errors: Vec<Option<String>>,
    /// Whether the referee's last answer was blank lines, for a bot that is out.
    sent_blanks: bool,
}

pub(super) fn play(
    referee: &ExternalReferee,
    mode: Mode,
    seated: &[Seated],
    mut record: Record,
    cancel: &AtomicBool,
) -> anyhow::Result<Option<Record>> {
    let keeps_own_log = referee.mentions(LOG_PLACEHOLDER);
    let mut table = Table {
        seats: seated.len(),
        transcript: Transcript::create(record.log.as_deref().filter(|_| !keeps_own_log))?,
        referee: Running::start(&referee.launch(&record), referee.limit, cancel)?,
        bots: Bots::new(seated),
        listener: None,
        errors: vec![None; seated.len()],
        sent_blanks: false,
    };
    let seed = record.referee_seed.filter(|_| mode == Mode::StdioSeeded);
    let groups = match table.relay(seed) {
        Ok(groups) => Ok(groups),
        Err(Stop::Cancelled) => return Ok(None),
        Err(Stop::Broken(error)) => return Err(error),
        // A referee that cannot take a silent bot must not save it from its loss.
        Err(_) if table.sent_blanks => Ok(vec![0; table.seats]),
        Err(Stop::Finished) => Err("exited before ###End".into()),
        Err(Stop::Failed(why)) => Err(why),
    };
    table.bots.finish();
    if keeps_own_log && groups.is_ok() {
        table.referee.wait_for_exit(LOG_WAIT);
    }
    table.finish(&mut record, groups)?;
    Ok(Some(record))
}

impl Table<'_> {
    /// Plays the game, and gives each seat's group in the referee's ranking.
    fn relay(&mut self, seed: Option<u32>) -> Result<Vec<usize>, Stop> {
        let seed = seed.map(|seed| format!("###Seed {seed}\n"));
        let start = format!("{}###Start {}\n", seed.unwrap_or_default(), self.seats);
        self.transcript.add(format_args!("start"), &start)?;
        self.referee.dialogue.send(&start);
        // With one bot left, nothing that the referee could say would change the order.
        while self.bots.faults.len() + 1 < self.seats {
            let line = self.referee.next_line()?;
            self.transcript.add(format_args!("referee"), &line)?;
            let Some(request) = protocol::parse(&line, self.seats) else {
                match self.listener {
                    Some(seat) => self.bots.add_input(seat, &line)?,
                    None => self.referee.keep(&line),
                }
                continue;
            };
            self.listener = None;
            match request.map_err(Stop::Failed)? {
                Request::Input(seat) => self.listener = Some(seat),
                Request::Output(_, 0) => {}
                Request::Output(seat, lines) => self.pass_reply(seat, lines)?,
                Request::Error(seat, why) => drop(self.errors[seat].get_or_insert(why.into())),
                Request::End(groups) => return Ok(groups),
            }
        }
        Ok(vec![0; self.seats])
    }

    /// The protocol has no word for a bot that is out, so the referee gets blank lines for it.
    fn pass_reply(&mut self, seat: Seat, lines: usize) -> Result<(), Stop> {
        let reply = self.bots.ask(seat, lines)?;
        self.sent_blanks = reply.is_none();
        if reply.is_some() {
            self.referee.note_progress();
        }
        let text = reply.map_or_else(|| "\n".repeat(lines), |reply| reply + "\n");
        self.transcript.add(format_args!("seat {seat}"), &text)?;
        self.referee.dialogue.send(&text);
        match self.referee.dialogue.unsent() > MOST_UNSENT {
            true => Err(Stop::Failed("does not read the bots' replies".into())),
            false => Ok(()),
        }
    }

    fn finish(
        mut self,
        record: &mut Record,
        groups: Result<Vec<usize>, String>,
    ) -> anyhow::Result<()> {
        let stderr = self.referee.finish(record, groups.as_ref().err().cloned());
        for request in stderr
            .lines()
            .filter_map(|it| protocol::parse(it, self.seats))
        {
            if let Ok(Request::Error(seat, why)) = request {
                self.errors[seat].get_or_insert(why.into());
            }
        }
        if let Ok(groups) = groups {
            // A bot that broke this program's limits is behind all that outlasted it.
            let outlasted = |seat| self.bots.faults.iter().rev().position(|it| it.seat == seat);
            let keys = (0..self.seats).map(|seat| (outlasted(seat), groups[seat]));
            record.rank_by(&keys.collect::<Vec<_>>());
        }
        let blamed = self
            .errors
            .iter()
            .enumerate()
            .filter(|(seat, _)| !self.bots.is_out(*seat));
        let blamed: Vec<_> = blamed
            .filter_map(|(seat, why)| Some(disqualified(seat, why.as_ref()?)))
            .collect();
        record.faults = [self.bots.faults, blamed].concat();
        record.turns = self.bots.turns;
        record.peak_kb = self.bots.peak_kb;
        self.transcript.finish()
    }
}

fn disqualified(seat: Seat, why: &str) -> Forfeit {
    const QUOTED_CHARS: usize = 300;
    let why: String = why.chars().take(QUOTED_CHARS).collect();
    let reason = format!("was blamed by the external referee: {why}");
    Forfeit {
        seat,
        fault: Fault::new(FaultKind::Disqualified, reason),
    }
}
