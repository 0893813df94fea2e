//! A core that no other job, of this run or another, is pinned to.

use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};

use rustix::thread::{sched_getaffinity, sched_getcpu, sched_setaffinity, CpuSet};

pub struct Core {
    /// The holder of this socket's name has the core. The name is in no folder, all users share
    /// it, and it is freed however the run ends.
    _claim: UnixDatagram,
    only: CpuSet,
    allowed: CpuSet,
    pinned: bool,
}

impl Core {
    /// A free core that this thread may use, if there is one.
    pub fn claim() -> Option<Core> {
        let allowed = sched_getaffinity(None).ok()?;
        // The scheduler has put this thread on an idle core if it could.
        let here = sched_getcpu().min(CpuSet::MAX_CPU);
        let mut cores = (here..CpuSet::MAX_CPU).chain(0..here);
        cores.find_map(|core| allowed.is_set(core).then(|| Core::take(core, allowed))?)
    }

    fn take(core: usize, allowed: CpuSet) -> Option<Core> {
        let name = SocketAddr::from_abstract_name(format!("plyground-core-{core}")).ok()?;
        let mut only = CpuSet::new();
        only.set(core);
        Some(Core {
            _claim: UnixDatagram::bind_addr(&name).ok()?,
            only,
            allowed,
            pinned: false,
        })
    }

    /// Holds this thread, and the children that it starts from now on, to the core; or frees it.
    pub fn pin(&mut self, pinned: bool) {
        if std::mem::replace(&mut self.pinned, pinned) != pinned {
            // A refusal costs only speed.
            let _ = sched_setaffinity(None, if pinned { &self.only } else { &self.allowed });
        }
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        self.pin(false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_core_has_one_holder_at_a_time() {
        // No run on a real machine asks for this one.
        let take = || Core::take(CpuSet::MAX_CPU - 1, CpuSet::new());
        let first = take();
        assert!(first.is_some() && take().is_none());
        drop(first);
        assert!(take().is_some());
    }

    #[test]
    fn a_thread_is_pinned_until_its_core_is_dropped() {
        let allowed = sched_getaffinity(None).unwrap();
        let mut only = CpuSet::new();
        only.set(sched_getcpu());
        let mut core = Core {
            _claim: UnixDatagram::unbound().unwrap(),
            only,
            allowed,
            pinned: false,
        };
        core.pin(true);
        assert!(sched_getaffinity(None).unwrap() == only);
        drop(core);
        assert!(sched_getaffinity(None).unwrap() == allowed);
    }
}
