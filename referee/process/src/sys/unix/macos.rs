//! What macOS does in its own way. rustix has none of these calls.

use std::io;
use std::os::fd::OwnedFd;
use std::process::Command;
use std::ptr::null_mut;

use libc::{c_int, c_void, pid_t};

use super::Reader;

/// Sets `command` up, and returns the two ends of its stdout. A terminal would not do here:
/// `poll` does not support devices.
pub fn unbuffered_stdout(
    command: &mut Command,
    _starts_bots: bool,
) -> io::Result<(Reader, OwnedFd)> {
    // Apple's C library reads the first in older versions, and the second in newer ones.
    command.envs([("STDBUF1", "U"), ("_STDBUF_O", "0")]);
    Reader::pipe()
}

/// The larger of the group's footprint now and any one member's peak. The footprint is what
/// Activity Monitor shows; unlike the resident size, it counts compressed pages and has a peak.
pub fn memory_kb(leader: u32) -> u64 {
    const MOST_MEMBERS: usize = 1024;
    let members = list_processes(MOST_MEMBERS, |buffer, bytes| {
        // SAFETY: the buffer has that many bytes.
        unsafe { libc::proc_listpgrppids(leader as pid_t, buffer, bytes) }
    });
    let (mut now, mut peak) = (0, 0);
    for usage in members.into_iter().map(usage) {
        now += usage.ri_phys_footprint;
        peak = usage.ri_lifetime_max_phys_footprint.max(peak);
    }
    now.max(peak) / 1024
}

/// All zeros for a process that has gone.
fn usage(pid: u32) -> libc::rusage_info_v4 {
    // SAFETY: the struct is plain numbers, and is the one that this version of the call fills.
    unsafe {
        let mut usage: libc::rusage_info_v4 = std::mem::zeroed();
        libc::proc_pid_rusage(pid as c_int, libc::RUSAGE_INFO_V4, (&raw mut usage).cast());
        usage
    }
}

pub fn all_processes() -> Vec<u32> {
    const MOST_PROCESSES: usize = 32 * 1024;
    // SAFETY: the buffer has that many bytes.
    list_processes(MOST_PROCESSES, |buffer, bytes| unsafe {
        libc::proc_listallpids(buffer, bytes)
    })
}

/// Both of libproc's calls take a size in bytes, and return a count of processes.
fn list_processes(most: usize, list: impl FnOnce(*mut c_void, c_int) -> c_int) -> Vec<u32> {
    let mut pids = vec![0_u32; most];
    let count = list(pids.as_mut_ptr().cast(), size_of_val(&pids[..]) as c_int);
    pids.truncate(count.try_into().unwrap_or(0));
    pids
}

/// A process's arguments and environment, with NUL between the entries. The kernel hides the
/// environment of other users' processes and of Apple's own programs.
pub fn environment(pid: u32) -> Vec<u8> {
    // The call refuses a buffer over ARG_MAX, which is this on the oldest systems.
    const MOST_BYTES: usize = 256 * 1024;
    let mut name = [libc::CTL_KERN, libc::KERN_PROCARGS2, pid as c_int];
    let mut bytes = vec![0_u8; MOST_BYTES];
    let (buffer, mut length) = (bytes.as_mut_ptr().cast(), bytes.len());
    // SAFETY: the name has three numbers, and the buffer has `length` bytes.
    let status = unsafe { libc::sysctl(name.as_mut_ptr(), 3, buffer, &mut length, null_mut(), 0) };
    bytes.truncate(if status == 0 { length } else { 0 });
    bytes
}
