//! Systems on which a child's use of files cannot be seen without special rights.

use crate::Access;

pub fn can_observe() -> bool {
    false
}

pub fn observe<T: Send>(work: impl FnOnce() -> T + Send, _: impl FnMut(&Access)) -> T {
    work()
}

pub fn is_marked(_process: u32, _mark: &str) -> bool {
    false
}
