//! `games.jsonl`: the whole record of each game. Only replays read it, each at a known byte.

use std::fs::{File, OpenOptions};
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use plyground_journal::file::longest_game;
use plyground_journal::{Plan, Record};

/// Adds a record, and gives the byte at which it starts. The caller holds the league's lock.
pub(super) fn append(path: &Path, record: &Record) -> std::io::Result<u64> {
    let mut options = OpenOptions::new();
    let mut file = options.read(true).append(true).create(true).open(path)?;
    let mut last = [b'\n'];
    if file.metadata()?.len() > 0 {
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
    }
    // A kill may have left half a line.
    if last != [b'\n'] {
        file.write_all(b"\n")?;
    }
    let at = file.metadata()?.len();
    let mut line = serde_json::to_vec(record)?;
    line.push(b'\n');
    file.write_all(&line)?;
    Ok(at)
}

/// The record at a byte, unless the file has been deleted or changed.
pub(super) fn read(path: &Path, plan: &Plan, at: u64) -> Option<Record> {
    let mut file = File::open(path).ok()?;
    file.seek(SeekFrom::Start(at)).ok()?;
    let mut line = Vec::new();
    let mut reader = BufReader::new(file.take(longest_game(plan)));
    reader.read_until(b'\n', &mut line).ok()?;
    let record = Record::parse(plan, &line).ok()?;
    let is_known = |&player: &usize| player < plan.players.len();
    (record.players.iter().all(is_known) && record.is_coherent(plan)).then_some(record)
}
