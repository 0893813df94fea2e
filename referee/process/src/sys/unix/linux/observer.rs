//! Seeing every path that a child uses, whatever its language and however it is linked.
//!
//! A seccomp filter makes each call that names a path wait for this program, which reads the path
//! and lets the call go on. The filter is put on a thread of its own, whose children inherit it,
//! so all other children run at full speed. It is no sandbox: nothing is denied.

use std::ffi::OsString;
use std::fs::{self, File};
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{mpsc, LazyLock};

use libc::{c_long, seccomp_notif, sock_filter};
use rustix::event::{poll, PollFd, PollFlags};

use super::system_calls::{Call, ARCHITECTURE, CALLS};
use crate::sys::unix::janitor;
use crate::{Access, Purpose};

/// The first kernel that lets a call go on, and tells when the last caller has gone.
const OLDEST_KERNEL: (u32, u32) = (5, 8);
const PAGE: u64 = 4096;

/// Whether `observe` sees anything. A container may forbid it, and an observed process cannot.
pub fn can_observe() -> bool {
    static WORKS: LazyLock<bool> = LazyLock::new(|| {
        let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
        let mut numbers = release.split(['.', '-']).map_while(|it| it.parse().ok());
        // From 2 up, this setting keeps a parent from reading its child's memory.
        let scope = fs::read_to_string("/proc/sys/kernel/yama/ptrace_scope").unwrap_or_default();
        numbers.next().zip(numbers.next()) >= Some(OLDEST_KERNEL)
            && !scope.starts_with(['2', '3'])
            && Path::new("/proc/self/mem").exists()
            && std::thread::spawn(|| filter_this_thread().is_some())
                .join()
                .unwrap_or(false)
    });
    *WORKS
}

/// Does `work`, and tells `seen` of each path that its children use, before they use it.
pub fn observe<T: Send>(work: impl FnOnce() -> T + Send, mut seen: impl FnMut(&Access)) -> T {
    // The janitor outlives this program, so it must not be among those that wait for it.
    if !can_observe() || janitor::start().is_err() {
        return work();
    }
    let (ended, is_working) = std::io::pipe().expect("a pipe for the observer");
    let (send, receive) = mpsc::channel();
    std::thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let _is_working = is_working;
            let _ = send.send(filter_this_thread());
            work()
        });
        if let Ok(Some(listener)) = receive.recv() {
            serve(&listener, Some(&ended.into()), &mut seen);
            // A compiler may leave a server behind, whose calls would fail with nobody listening.
            std::thread::spawn(move || serve(&listener, None, &mut |_| {}));
        }
        worker
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Whether a process was started with this entry in its environment.
pub fn is_marked(process: u32, mark: &str) -> bool {
    let environment = super::environment(process);
    environment
        .split(|&byte| byte == 0)
        .any(|entry| entry == mark.as_bytes())
}

/// Gives the file on which the calls of this thread and its children arrive.
fn filter_this_thread() -> Option<OwnedFd> {
    let step = |code: u32, k: u32, jt: usize, jf: usize| sock_filter {
        code: code as u16,
        jt: jt as u8,
        jf: jf as u8,
        k,
    };
    let load = |offset: u32| step(libc::BPF_LD | libc::BPF_W | libc::BPF_ABS, offset, 0, 0);
    let branch = |value: u32, equal, other| {
        step(
            libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K,
            value,
            equal,
            other,
        )
    };
    let answer = |action: u32| step(libc::BPF_RET | libc::BPF_K, action, 0, 0);
    let mut program = vec![load(4), branch(ARCHITECTURE?, 0, CALLS.len() + 2), load(0)];
    let numbers = CALLS.iter().map(|call| call.number as u32).enumerate();
    program.extend(numbers.map(|(place, number)| branch(number, CALLS.len() - place + 1, 0)));
    program.extend([
        // Files that are opened through io_uring would go unseen. Its users all do without it.
        branch(libc::SYS_io_uring_setup as u32, 2, 0),
        answer(libc::SECCOMP_RET_ALLOW),
        answer(libc::SECCOMP_RET_USER_NOTIF),
        answer(libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32),
    ]);
    let program = libc::sock_fprog {
        len: program.len() as u16,
        filter: program.as_mut_ptr(),
    };
    rustix::thread::set_no_new_privs(true).ok()?;
    let flags = libc::SECCOMP_FILTER_FLAG_NEW_LISTENER | libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: the kernel copies the program, which lives until the call returns.
    let listener = unsafe {
        libc::syscall(
            libc::SYS_seccomp,
            libc::SECCOMP_SET_MODE_FILTER,
            flags,
            &program,
        )
    };
    // SAFETY: a result that is not negative is a new file, which nothing else owns.
    (listener >= 0).then(|| unsafe { OwnedFd::from_raw_fd(listener as i32) })
}

/// Answers calls until `ended` closes or no caller is left.
fn serve(listener: &OwnedFd, ended: Option<&OwnedFd>, seen: &mut dyn FnMut(&Access)) {
    let files = [Some(listener), ended].into_iter().flatten();
    let mut waits = Vec::from_iter(files.map(|file| PollFd::new(file, PollFlags::IN)));
    loop {
        if poll(&mut waits, None).is_err() {
            continue;
        }
        if !waits[0].revents().contains(PollFlags::IN) {
            return;
        }
        // SAFETY: the structure is plain numbers, and the kernel wants them all zero.
        let mut call: seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: the request writes one such structure. It fails if the caller has died.
        if unsafe {
            libc::ioctl(
                listener.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_RECV,
                &mut call,
            )
        } < 0
        {
            continue;
        }
        if !Path::new(&format!("/proc/self/task/{}", call.pid)).exists() {
            accesses(&call).iter().for_each(&mut *seen);
        }
        let flags = libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32;
        let mut go_on = libc::seccomp_notif_resp {
            id: call.id,
            val: 0,
            error: 0,
            flags,
        };
        // SAFETY: the request reads one such structure.
        unsafe {
            libc::ioctl(
                listener.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_SEND,
                &mut go_on,
            )
        };
    }
}

fn accesses(notice: &seccomp_notif) -> Vec<Access> {
    let (process, arguments) = (notice.pid, notice.data.args);
    let call = CALLS
        .iter()
        .find(|it| it.number == notice.data.nr as c_long);
    let (Some(call), Ok(memory)) = (call, File::open(format!("/proc/{process}/mem"))) else {
        return Vec::new();
    };
    let mut found = Vec::new();
    for &(folder, path) in call.paths {
        let Some(path) = read_path(&memory, arguments[path]) else {
            continue;
        };
        let folder = match folder.map(|place| arguments[place] as i32) {
            _ if path.is_absolute() => Ok(PathBuf::new()),
            None | Some(libc::AT_FDCWD) => fs::read_link(format!("/proc/{process}/cwd")),
            Some(open) => fs::read_link(format!("/proc/{process}/fd/{open}")),
        };
        let Ok(folder) = folder else { continue };
        let access = |&purpose| Access {
            folder: folder.clone(),
            path: path.clone(),
            purpose,
            process,
        };
        found.extend(purposes(call, &arguments, &memory).iter().map(access));
    }
    found
}

fn purposes(call: &'static Call, arguments: &[u64], memory: &File) -> &'static [Purpose] {
    let Some(place) = call.flags else {
        return std::slice::from_ref(&call.purpose);
    };
    let mut flags = arguments[place].to_ne_bytes();
    // This one call has its flags at the start of a structure.
    if call.number == libc::SYS_openat2
        && memory.read_exact_at(&mut flags, arguments[place]).is_err()
    {
        return &[];
    }
    let flags = u64::from_ne_bytes(flags) as i32;
    match flags & libc::O_ACCMODE {
        _ if flags & libc::O_PATH != 0 => &[Purpose::Look],
        libc::O_RDONLY => &[Purpose::Read],
        libc::O_RDWR if flags & libc::O_TRUNC == 0 => &[Purpose::Read, Purpose::Write],
        _ => &[Purpose::Write],
    }
}

/// The text at an address, unless it is empty. A read stops at a page's end: the next may not exist.
fn read_path(memory: &File, mut address: u64) -> Option<PathBuf> {
    let mut bytes = Vec::new();
    while !bytes.contains(&0) && bytes.len() < libc::PATH_MAX as usize {
        let mut rest_of_page = vec![0; (PAGE - address % PAGE) as usize];
        memory.read_exact_at(&mut rest_of_page, address).ok()?;
        address += rest_of_page.len() as u64;
        bytes.append(&mut rest_of_page);
    }
    bytes.truncate(bytes.iter().position(|&byte| byte == 0)?);
    (!bytes.is_empty()).then(|| OsString::from_vec(bytes).into())
}
