//! The NBoard protocol, by which Othello's boards and match runners drive an engine.
//!
//! One thread reads commands and another obeys them, so that `ping` can stop a search.

mod engine;
mod game;

use crate::program::input::{Fallible, Input};
use crate::program::options::Options;
use crate::search::clock::interrupt;
use crate::tools::commands::Protocol;
use engine::Engine;
use std::sync::mpsc::{channel, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

/// A search may go on this long after `ping`, so that a short one gives its whole answer.
const PING_GRACE: Duration = Duration::from_millis(250);
/// The same at the end of the input, where a script has no more to say, or a client has died.
const LAST_GRACE: Duration = Duration::from_secs(20);

pub const PROTOCOL: Protocol = Protocol {
    command: "nboard",
    is_greeting,
    converse,
};

fn is_greeting(line: &str) -> bool {
    let words: Vec<&str> = line.split_whitespace().collect();
    matches!(words[..], [name, "1" | "2"] if name.eq_ignore_ascii_case("nboard"))
}

/// A command, and a sender that is dropped when it has been obeyed.
type Order = (String, Sender<()>);

/// Obeys commands until `quit` or the end of the input.
fn converse(options: &Options, input: &mut Input) -> Fallible<()> {
    let (orders, inbox) = channel::<Order>();
    std::thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let mut engine = Engine::new(options);
            inbox
                .iter()
                .try_for_each(|(line, _done)| engine.obey(&line))
        });
        let read = pass_on(input, &orders);
        drop(orders);
        let obeyed = worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        read.and(Ok(obeyed?))
    })
}

fn pass_on(input: &mut Input, orders: &Sender<Order>) -> Fallible<()> {
    let send = |line: String| {
        let (done, obeyed) = channel();
        orders.send((line, done)).ok().map(|()| obeyed)
    };
    let (grace, read) = loop {
        let line = match input.take_line() {
            Ok(Some((_, line))) => line.trim_start_matches('\u{feff}').trim().to_lowercase(),
            Ok(None) => break (LAST_GRACE, Ok(())),
            Err(failure) => break (PING_GRACE, Err(failure)),
        };
        if line == "quit" {
            break (PING_GRACE, Ok(()));
        }
        let is_ping = line.split_whitespace().next() == Some("ping");
        match send(line) {
            None => return Ok(()),
            Some(obeyed) if is_ping => hurry(&obeyed, PING_GRACE),
            Some(_) => {}
        }
    };
    if let Some(obeyed) = send(String::new()) {
        hurry(&obeyed, grace);
    }
    read
}

/// Waits until an order has been obeyed, and cuts the searches before it short after `grace`.
fn hurry(obeyed: &Receiver<()>, grace: Duration) {
    if obeyed.recv_timeout(grace) == Err(RecvTimeoutError::Timeout) {
        interrupt(true);
        let _ = obeyed.recv();
        interrupt(false);
    }
}
