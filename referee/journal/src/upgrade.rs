//! All that is known of earlier releases' journals. The rest of the referee sees today's form.
//!
//! | version | what it added |
//! | --- | --- |
//! | 2 | The header's `contest`, and `ranks` in an external referee's games |
//! | 3 | `ranks` in every game, scores that are fractions, `marks` and `traffic` |
//!
//! Before version 3, every negative score and `###Error` was stored as a fault, and no external
//! referee's game could be told from another. Both stay so, and those runs keep their results.
//!
//! A resumed journal, like a league's archive, holds lines of several versions. So a line is
//! upgraded by what it lacks, whatever its header says.

use plyground_games::session::Session;
use plyground_games::Played;

use crate::{Plan, Record};

pub(crate) fn record(plan: &Plan, mut record: Record) -> Record {
    let has_result = record.void.is_none() && (plan.is_built_in() || record.score.is_some());
    if record.ranks.is_empty() && has_result {
        let is_behind = |seat: usize| record.winner == Some(1 - seat);
        record.ranks = vec![is_behind(0).into(), is_behind(1).into()];
    }
    record
}

/// Whether two digests name one version of a player. The first release knew a script by its
/// own digest, without the `+` and that of its modules.
pub(crate) fn same_version(one: &str, other: &str) -> bool {
    let extends = |long: &str, short| long.split_once('+').is_some_and(|(own, _)| own == short);
    one == other || extends(one, other) || extends(other, one)
}

/// Plays a stored reply as the release that stored it did. `forfeited` is what that one decided.
pub(crate) fn apply(session: &mut Session, reply: &str, forfeited: bool) -> Result<Played, String> {
    match forfeited {
        true if was_once_refused(reply) => Err("its spelling was refused".into()),
        true => session.apply(reply),
        // The first release took any of Unicode's white space, which the site does not.
        false => session
            .apply(reply)
            .or_else(|_| session.apply(&reply.replace(char::is_whitespace, " "))),
    }
}

/// Whether a reply is spelled in a way that the site accepts, and that forfeited in the first release.
fn was_once_refused(reply: &str) -> bool {
    let splits_a_square = |word: &str| word.len() == 1 && word.starts_with(char::is_alphabetic);
    reply.contains(['\t', '\r', '\x0b', '\x0c'])
        || reply.contains("  ")
        || reply.contains("-0")
        || reply.matches("EXPERT").count() > 1
        || reply.replace("EXPERT", "").split(' ').any(splits_a_square)
}
