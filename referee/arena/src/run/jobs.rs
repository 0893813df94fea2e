//! Games on several threads, and what stops them all.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{ensure, Context};

use plyground_journal::Record;
use plyground_process::pin_job;

/// An external referee that fails this often in a row is broken, and ends the run.
const MOST_VOID_IN_A_ROW: u32 = 10;

/// Runs `work` once for each job, with the job's number. The first failure sets `cancel`.
pub fn run_jobs(
    jobs: usize,
    cancel: &AtomicBool,
    work: impl Fn(usize) -> anyhow::Result<()> + Sync,
) -> anyhow::Result<()> {
    let failure = Mutex::new(None);
    let fail = |error: anyhow::Error| {
        lock(&failure).get_or_insert(error);
        cancel.store(true, Ordering::Relaxed);
    };
    let run = |job: usize| {
        let _pinned = pin_job();
        work(job).unwrap_or_else(fail);
    };
    std::thread::scope(|scope| {
        for job in 1..jobs {
            let started = std::thread::Builder::new().spawn_scoped(scope, move || run(job));
            if let Err(error) = started.context("cannot start a job") {
                return fail(error);
            }
        }
        run(0);
    });
    let failure = lock(&failure).take();
    failure.map_or(Ok(()), Err)
}

/// No lock of the referee guards anything that a panic could leave half done.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The void games since the last scored one.
#[derive(Default)]
pub struct VoidStreak(u32);

impl VoidStreak {
    /// Fails once the external referee is plainly broken.
    pub fn note(&mut self, record: &Record) -> anyhow::Result<()> {
        self.0 = record.void.as_ref().map_or(0, |_| self.0 + 1);
        ensure!(
            self.0 < MOST_VOID_IN_A_ROW,
            "the external referee failed in {MOST_VOID_IN_A_ROW} games in a row"
        );
        Ok(())
    }
}
