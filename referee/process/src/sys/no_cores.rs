//! Jobs are pinned only on Linux. macOS has no call for it, and no gain is measured on Windows.

pub struct Core;

impl Core {
    pub fn claim() -> Option<Core> {
        None
    }

    pub fn pin(&mut self, _pinned: bool) {}
}
