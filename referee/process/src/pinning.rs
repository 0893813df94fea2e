//! Holding a job and its bots to one core, where that helps.
//!
//! A turn wakes a process twice, and to wake one on an idle core can cost more than a quick bot's
//! whole turn. A slow bot gains nothing, and would lose its other threads and its freedom to leave
//! a busy core. So only a bot that was quick in its last game starts on the job's core.

use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use super::sys::Core;
use super::Launch;

/// A bot is quick if its mean turn, with its start-up, is shorter than this.
const QUICK_TURN: Duration = Duration::from_millis(2);
/// Bounds what a run of ever new bots can make a job remember.
const MOST_REMEMBERED: usize = 1024;

thread_local! {
    static JOB: RefCell<Option<Job>> = const { RefCell::new(None) };
}

#[derive(Default)]
struct Job {
    quick_bots: HashSet<BotKey>,
    /// Claimed when it is first needed. No other job of any run has it.
    core: Option<Core>,
}

/// While this lives, its thread is a job that may be pinned.
pub struct PinnedJob(());

/// Call this at the top of a thread that plays games, and keep the result to the thread's end.
#[must_use]
pub fn pin_job() -> PinnedJob {
    JOB.set(Some(Job::default()));
    PinnedJob(())
}

impl Drop for PinnedJob {
    fn drop(&mut self) {
        JOB.set(None);
    }
}

/// Tells one bot from another, but not from itself with another seed or tuned value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct BotKey(u64);

impl BotKey {
    pub fn of(launch: &Launch) -> BotKey {
        let mut hasher = DefaultHasher::new();
        launch.move_ms.hash(&mut hasher);
        for (index, word) in launch.command.iter().enumerate() {
            // A program's name, or a script's, may differ from the next only by a digit.
            let is_name = index < 2 && !word.starts_with('-') && word.parse::<f64>().is_err();
            let kept = word.chars().filter(|c| is_name || c.is_alphabetic());
            kept.for_each(|c| c.hash(&mut hasher));
        }
        BotKey(hasher.finish())
    }
}

/// Pins or frees this thread, for the child that it starts next. `None` is not a bot.
pub(super) fn prepare_for(bot: Option<BotKey>) {
    with_job(|job| {
        let quick = bot.is_some_and(|bot| job.quick_bots.contains(&bot));
        if quick && job.core.is_none() {
            job.core = Core::claim();
        }
        if let Some(core) = &mut job.core {
            core.pin(quick);
        }
    });
}

/// Notes how long a bot's turns took in the game that has ended.
pub(super) fn note_speed(bot: BotKey, mean_turn: Duration) {
    with_job(|job| {
        if mean_turn >= QUICK_TURN {
            job.quick_bots.remove(&bot);
        } else if job.quick_bots.len() < MOST_REMEMBERED {
            job.quick_bots.insert(bot);
        }
    });
}

fn with_job(act: impl FnOnce(&mut Job)) {
    JOB.with_borrow_mut(|job| job.as_mut().map(act));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(command: &str) -> BotKey {
        let words: Vec<_> = command.split(' ').map(String::from).collect();
        BotKey::of(&Launch::of(&words))
    }

    #[test]
    fn a_bot_is_known_again_with_other_numbers_but_not_with_another_name() {
        assert!(key("./bot 17 --k=0.5") == key("./bot 4 --k=-12"));
        assert!(key("./v1") != key("./v2"));
        assert!(key("python3 v1.py") != key("python3 v2.py"));
        assert!(key("./bot --strategy best") != key("./bot --strategy random"));
    }

    #[test]
    fn a_bot_is_quick_only_while_its_turns_are() {
        let _job = pin_job();
        let is_quick = || JOB.with_borrow(|job| !job.as_ref().unwrap().quick_bots.is_empty());
        note_speed(key("./bot"), QUICK_TURN / 2);
        assert!(is_quick());
        note_speed(key("./bot"), QUICK_TURN * 2);
        assert!(!is_quick());
    }
}
