//! The file in which a relay notes what it sees. An entry is an event's byte, a length and a text.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::Context;

/// The most that is noted of each stream, so that a flood cannot fill the disk.
const NOTED_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Event {
    Input,
    Output,
    Stderr,
    Started,
    Unstarted,
    /// The referee closed the bot's input or output.
    Dismissed,
    /// The bot exited with status 0.
    Finished,
    /// A signal ended it that may have come from the referee.
    Stopped,
    Failed,
}

const EVENTS: [Event; 9] = [
    Event::Input,
    Event::Output,
    Event::Stderr,
    Event::Started,
    Event::Unstarted,
    Event::Dismissed,
    Event::Finished,
    Event::Stopped,
    Event::Failed,
];

/// A relay's end of the file. The game goes on whether or not it can be written.
pub(crate) struct Notes(Option<Mutex<(File, [usize; EVENTS.len()])>>);

impl Notes {
    pub fn open(path: Option<&str>) -> Notes {
        let file = path.and_then(|path| OpenOptions::new().append(true).open(path).ok());
        Notes(file.map(|file| Mutex::new((file, Default::default()))))
    }

    pub(super) fn add(&self, event: Event, text: &[u8]) {
        let Some(shared) = &self.0 else { return };
        let (file, noted) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
        if noted[event as usize] < NOTED_BYTES {
            noted[event as usize] += text.len();
            let length = (text.len() as u32).to_le_bytes();
            let _ = file.write_all(&[&[event as u8], &length[..], text].concat());
        }
    }
}

/// All that a relay saw of a bot in one game.
#[derive(Debug, Default)]
pub struct Observed {
    pub started: bool,
    /// Why the bot could not be started.
    pub unstarted: Option<String>,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
    pub stderr: Vec<u8>,
    pub death: Option<Death>,
}

/// The end of a bot, unless the referee brought it about.
#[derive(Debug)]
pub struct Death {
    /// "exited with status 3"
    pub how: String,
    pub timing: Timing,
}

/// When a bot ended. Many die of their input's end, after the game, and that is no fault.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Timing {
    /// It failed while the referee waited for its reply.
    OwingAReply,
    /// It failed between two turns, or ended without ever replying.
    InTheGame,
    /// It failed after it had answered an input that came all at once.
    AfterAnAnswer,
    /// It had replied, and exited with status 0 while more input could come.
    Voluntary,
}

/// Where one process of a bot stands. A referee may start several in turn.
#[derive(Default)]
struct Life {
    was_asked: bool,
    has_replied: bool,
    owes_a_reply: bool,
    is_dismissed: bool,
    /// Whether it replied to an input while more could come.
    has_conversed: bool,
}

impl Life {
    fn timing(&self, end: Event) -> Option<Timing> {
        let is_awaited = self.was_asked && !self.is_dismissed;
        match end {
            Event::Stopped if self.has_replied && !(is_awaited && self.owes_a_reply) => None,
            Event::Stopped | Event::Failed if is_awaited && self.owes_a_reply => {
                Some(Timing::OwingAReply)
            }
            _ if !self.has_replied => Some(Timing::InTheGame),
            Event::Failed if is_awaited => Some(Timing::InTheGame),
            Event::Failed if !self.has_conversed => Some(Timing::AfterAnAnswer),
            _ => is_awaited.then_some(Timing::Voluntary),
        }
    }
}

impl Observed {
    /// Reads the notes as far as they are whole.
    pub fn read(path: &Path) -> anyhow::Result<Observed> {
        let notes =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let (mut seen, mut life, mut rest) = (Observed::default(), Life::default(), &notes[..]);
        while let Some((event, text)) = take_entry(&mut rest) {
            seen.add(&mut life, event, text);
        }
        Ok(seen)
    }

    fn add(&mut self, life: &mut Life, event: Event, text: &[u8]) {
        let words = || String::from_utf8_lossy(text).into_owned();
        match event {
            Event::Started => (self.started, *life) = (true, Life::default()),
            Event::Unstarted => self.unstarted = Some(words()),
            Event::Input => {
                self.input.extend(text);
                (life.was_asked, life.owes_a_reply) = (true, true);
            }
            Event::Output => {
                self.output.extend(text);
                (life.has_replied, life.owes_a_reply) = (true, false);
                life.has_conversed |= life.was_asked && !life.is_dismissed;
            }
            Event::Stderr => self.stderr.extend(text),
            Event::Dismissed => life.is_dismissed = true,
            Event::Finished | Event::Stopped | Event::Failed => {
                let how = words();
                self.death = life.timing(event).map(|timing| Death { how, timing });
            }
        }
    }
}

fn take_entry<'a>(rest: &mut &'a [u8]) -> Option<(Event, &'a [u8])> {
    let (&[event, a, b, c, d], after) = rest.split_first_chunk()?;
    let (text, after) = after.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)?;
    *rest = after;
    Some((*EVENTS.get(usize::from(event))?, text))
}
