//! Telling a crash from a stop. A job scheduler signals every process, and may reach the
//! referee last.

use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::sys;

/// The wait for the referee's own signal, after a child has died of one.
const AFTER_A_SIGNAL: Duration = Duration::from_secs(1);
/// The wait after any other end, since a child can catch the signal and exit as it likes.
const AFTER_AN_EXIT: Duration = Duration::from_millis(100);
/// After a true crash, exits are believed for this long, or a bot that always crashes would
/// make a run crawl.
const BELIEVED_FOR: Duration = Duration::from_secs(1);

static LAST_CRASH: Mutex<Option<Instant>> = Mutex::new(None);

/// Whether a child's untimely end is part of a stop that sets `cancel`. It waits to see.
pub(super) fn is_part_of_a_stop(status: ExitStatus, cancel: &AtomicBool) -> bool {
    let last_crash = || LAST_CRASH.lock().unwrap_or_else(PoisonError::into_inner);
    let patience = if sys::was_asked_to_stop(status) {
        AFTER_A_SIGNAL
    } else if last_crash().is_none_or(|crash| crash.elapsed() > BELIEVED_FOR) {
        AFTER_AN_EXIT
    } else {
        return cancel.load(Ordering::Relaxed);
    };
    let began = Instant::now();
    while !cancel.load(Ordering::Relaxed) {
        if began.elapsed() > patience {
            *last_crash() = Some(Instant::now());
            return false;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    true
}
