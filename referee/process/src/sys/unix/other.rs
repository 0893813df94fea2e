//! Any other Unix: memory is not measured, and only a bot's process group is killed.

use std::io;
use std::os::fd::OwnedFd;
use std::process::Command;

use super::Reader;

pub fn unbuffered_stdout(
    _command: &mut Command,
    _starts_bots: bool,
) -> io::Result<(Reader, OwnedFd)> {
    Reader::pipe()
}

pub fn memory_kb(_leader: u32) -> u64 {
    0
}

pub fn all_processes() -> Vec<u32> {
    Vec::new()
}

pub fn environment(_pid: u32) -> Vec<u8> {
    Vec::new()
}
