//! Who was at fault in a game that the referee has scored.
//!
//! A fault is a death that a relay saw, or a timeout or an invalid move that the referee names.
//! A negative score alone is none, since referees also give one for a plain defeat.

use std::cmp::Reverse;

use super::super::claims::{Claim, Source};
use crate::run::turn::{kept_log, quote_error};
use plyground_games::Seat;
use plyground_journal::{Contest, Forfeit, Mark, Record, Score};
use plyground_players::{Observed, Timing};
use plyground_process::fault::{Fault, FaultKind};

struct Case<'a> {
    contest: &'a Contest,
    scores: &'a [Score],
    seen: &'a [Observed],
    claims: &'a [Claim],
}

/// Gives `record` its result, faults and marks.
pub(super) fn judge(
    record: &mut Record,
    contest: &Contest,
    scores: Vec<Score>,
    seen: &[Observed],
    claims: &[Claim],
) {
    let case = Case {
        contest,
        scores: &scores,
        seen,
        claims,
    };
    let mut order = Vec::new();
    let mut logs = vec![String::new(); scores.len()];
    for (seat, &score) in scores.iter().enumerate() {
        let log = kept_log(&String::from_utf8_lossy(&seen[seat].stderr));
        let fault = case.fault(seat);
        // The referee's order is the site's. Only where 0 would win does a fault overrule it.
        order.push(contest.order(score, fault.is_some() && contest.lower_is_better));
        if let Some(mut fault) = fault {
            quote_error(&mut fault, &log);
            record.faults.push(Forfeit { seat, fault });
        } else if let Some(reason) = case.mark(seat) {
            record.marks.push(Mark { seat, reason });
        } else {
            continue;
        }
        logs[seat] = log;
    }
    if logs.iter().any(|log| !log.is_empty()) {
        record.bot_stderr = logs;
    }
    record.rank_by(&order);
    record.score = Some(scores);
}

impl Case<'_> {
    fn fault(&self, seat: Seat) -> Option<Fault> {
        let named = self.named_fault(seat);
        // To a referee, a dead bot is just late.
        let is_late = named.as_ref().is_some_and(|it| it.kind == FaultKind::Late);
        let death = self.seen[seat]
            .death
            .as_ref()
            .filter(|death| match death.timing {
                Timing::OwingAReply => true,
                _ if named.is_some() => is_late,
                Timing::InTheGame => !self.did_better_than_a_rival(seat),
                Timing::AfterAnAnswer => {
                    self.contest.lower_is_better && self.scores[seat] <= Score::ZERO
                }
                Timing::Voluntary => false,
            });
        let crash = death.map(|death| Fault::new(FaultKind::Crashed, &death.how));
        crash.or(named)
    }

    fn named_fault(&self, seat: Seat) -> Option<Fault> {
        // A summary also warns of moves that were skipped, in a game that went on.
        let counts =
            |claim: &&Claim| claim.source != Source::Summary || self.scores[seat] <= Score::ZERO;
        self.claims_on(seat).filter(counts).find_map(Claim::fault)
    }

    fn mark(&self, seat: Seat) -> Option<String> {
        let error = self
            .claims_on(seat)
            .find(|it| it.source == Source::Error)
            .map(Claim::reason);
        let score = self.scores[seat];
        let negative = || format!("got a score of {score} from the external referee");
        error.or_else(|| (score < Score::ZERO).then(negative))
    }

    fn claims_on(&self, seat: Seat) -> impl Iterator<Item = &Claim> {
        self.claims.iter().filter(move |claim| claim.seat == seat)
    }

    /// Then its end cost it nothing: the game may have been over before it was asked.
    fn did_better_than_a_rival(&self, seat: Seat) -> bool {
        let key = |seat: Seat| {
            let (score, death) = (self.scores[seat], self.seen[seat].death.as_ref());
            let has_failed = death.is_some_and(|it| it.timing == Timing::OwingAReply)
                || self.named_fault(seat).is_some()
                || score < Score::ZERO;
            let points = (!self.contest.lower_is_better && !has_failed).then_some(Reverse(score));
            (has_failed, points)
        };
        (0..self.scores.len()).any(|rival| key(seat) < key(rival))
    }
}
