//! Long start-up work, done in slices so that it can be spread over several turns.
//!
//! The work is an `async` function that calls [`pause`] often. That keeps it an ordinary
//! loop, on one thread, which can still be put down when the clock says so.

use crate::search::clock::Budget;
use std::future::{poll_fn, Future};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// Work that has begun, and will give a `T`.
pub type Task<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Ends a slice.
pub async fn pause() {
    let mut paused = false;
    poll_fn(|_| match std::mem::replace(&mut paused, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await
}

/// Goes on with a task until it is done or the budget is late.
/// A task that has given its result must not be resumed.
pub fn resume<T>(task: &mut Task<T>, budget: &Budget) -> Option<T> {
    while !budget.is_late() {
        if let Poll::Ready(result) = task.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return Some(result);
        }
    }
    None
}

/// Does all of the work now.
pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut task: Task<T> = Box::pin(work);
    // An unlimited budget is never late.
    resume(&mut task, &Budget::UNLIMITED).unwrap()
}
