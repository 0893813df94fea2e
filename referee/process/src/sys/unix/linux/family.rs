//! What /proc shows of processes.

use std::fs::{self, File};
use std::io::Read;

/// Bounds the work that a bot which forks without end can cause.
const MOST_PROCESSES: usize = 1024;

/// The larger of the family's resident memory now and any one member's peak.
pub fn memory_kb(root: u32) -> u64 {
    let (mut resident, mut peak) = (0, 0);
    let mut family = vec![root];
    for _ in 0..MOST_PROCESSES {
        let Some(pid) = family.pop() else { break };
        let status = read(&format!("/proc/{pid}/status"));
        resident += field(&status, "\nVmRSS:");
        peak = field(&status, "\nVmHWM:").max(peak);
        if field(&status, "\nThreads:") == 1 {
            family.extend(children(pid, pid));
        } else {
            let threads = numbered_entries(&format!("/proc/{pid}/task"));
            family.extend(threads.flat_map(|thread| children(pid, thread)));
        }
    }
    resident.max(peak)
}

/// These files claim to be empty, so `fs::read` would take them in many small reads.
fn read(path: &str) -> String {
    let mut bytes = Vec::with_capacity(4096);
    let _ = File::open(path).and_then(|file| file.take(u64::MAX).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

fn field(status: &str, name: &str) -> u64 {
    let value = status
        .split_once(name)
        .and_then(|(_, rest)| rest.split_whitespace().next());
    value.and_then(|value| value.parse().ok()).unwrap_or(0)
}

fn children(pid: u32, thread: u32) -> Vec<u32> {
    let path = format!("/proc/{pid}/task/{thread}/children");
    read(&path)
        .split_whitespace()
        .filter_map(|child| child.parse().ok())
        .collect()
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = u32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

pub fn all_processes() -> Vec<u32> {
    numbered_entries("/proc").collect()
}

/// A process's environment, with NUL between the entries.
pub fn environment(pid: u32) -> Vec<u8> {
    fs::read(format!("/proc/{pid}/environ")).unwrap_or_default()
}
