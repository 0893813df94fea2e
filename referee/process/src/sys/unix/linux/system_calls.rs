//! The system calls that name paths, and where their arguments are.

use libc::c_long;

use crate::Purpose::{self, Look, Read, Run, Write};

/// How seccomp names this processor, if its calls are listed here.
pub(super) const ARCHITECTURE: Option<u32> = match () {
    _ if cfg!(target_arch = "x86_64") => Some(0xc000_003e),
    _ if cfg!(target_arch = "aarch64") => Some(0xc000_00b7),
    _ => None,
};

pub(super) struct Call {
    pub number: c_long,
    /// The places among its arguments of each path, and of the open folder that it starts from.
    pub paths: &'static [(Option<usize>, usize)],
    /// The place of the flags of `open`, which overrule `purpose`.
    pub flags: Option<usize>,
    pub purpose: Purpose,
}

const PLAIN: &[(Option<usize>, usize)] = &[(None, 0)];
const AT: &[(Option<usize>, usize)] = &[(Some(0), 1)];
const BOTH_AT: &[(Option<usize>, usize)] = &[(Some(0), 1), (Some(2), 3)];

const fn call(number: c_long, paths: &'static [(Option<usize>, usize)], purpose: Purpose) -> Call {
    Call {
        number,
        paths,
        flags: None,
        purpose,
    }
}

const fn open(number: c_long, paths: &'static [(Option<usize>, usize)], flags: usize) -> Call {
    Call {
        flags: Some(flags),
        ..call(number, paths, Read)
    }
}

pub(super) static CALLS: &[Call] = &[
    open(libc::SYS_openat, AT, 2),
    open(libc::SYS_openat2, AT, 2),
    call(libc::SYS_statx, AT, Look),
    call(libc::SYS_faccessat, AT, Look),
    call(libc::SYS_faccessat2, AT, Look),
    call(libc::SYS_readlinkat, AT, Look),
    call(libc::SYS_chdir, PLAIN, Look),
    call(libc::SYS_execve, PLAIN, Run),
    call(libc::SYS_execveat, AT, Run),
    call(libc::SYS_mkdirat, AT, Write),
    call(libc::SYS_unlinkat, AT, Write),
    call(libc::SYS_renameat2, BOTH_AT, Write),
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    call(libc::SYS_newfstatat, AT, Look),
    #[cfg(target_arch = "x86_64")]
    open(libc::SYS_open, PLAIN, 1),
    #[cfg(target_arch = "x86_64")]
    call(libc::SYS_stat, PLAIN, Look),
    #[cfg(target_arch = "x86_64")]
    call(libc::SYS_lstat, PLAIN, Look),
    #[cfg(target_arch = "x86_64")]
    call(libc::SYS_access, PLAIN, Look),
    #[cfg(target_arch = "x86_64")]
    call(libc::SYS_readlink, PLAIN, Look),
    #[cfg(target_arch = "x86_64")]
    call(libc::SYS_creat, PLAIN, Write),
    #[cfg(target_arch = "x86_64")]
    call(libc::SYS_mkdir, PLAIN, Write),
    #[cfg(target_arch = "x86_64")]
    call(libc::SYS_unlink, PLAIN, Write),
    #[cfg(target_arch = "x86_64")]
    call(libc::SYS_rename, &[(None, 0), (None, 1)], Write),
    #[cfg(target_arch = "x86_64")]
    call(libc::SYS_renameat, BOTH_AT, Write),
];
