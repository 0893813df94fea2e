//! Ctrl-C. signal-hook is of no use here: built with MinGW, it crashes when the signal comes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use windows_sys::core::BOOL;
use windows_sys::Win32::System::Console::{SetConsoleCtrlHandler, CTRL_BREAK_EVENT, CTRL_C_EVENT};

use super::check;

static FLAGS: Mutex<Vec<Arc<AtomicBool>>> = Mutex::new(Vec::new());

/// A flag that Ctrl-C and Ctrl-Break set, in place of ending the program.
pub fn cancel_on_signals() -> anyhow::Result<Arc<AtomicBool>> {
    let cancel = Arc::new(AtomicBool::new(false));
    let mut flags = FLAGS.lock().unwrap_or_else(PoisonError::into_inner);
    if flags.is_empty() {
        // SAFETY: the handler is a plain function, which any thread may call.
        check(unsafe { SetConsoleCtrlHandler(Some(on_event), true.into()) })?;
    }
    flags.push(Arc::clone(&cancel));
    Ok(cancel)
}

/// Windows calls this on a thread of its own. An event that it declines ends the program.
extern "system" fn on_event(event: u32) -> BOOL {
    let is_a_request = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
    if is_a_request {
        let flags = FLAGS.lock().unwrap_or_else(PoisonError::into_inner);
        (flags.iter()).for_each(|flag| flag.store(true, Ordering::Relaxed));
    }
    is_a_request.into()
}
