//! A child that stands in its parent's place: whoever ends the parent means to end the child.

use std::process::{Command, ExitStatus};

/// On Linux, the child is asked to stop when this thread ends. Elsewhere its input just closes.
pub fn tether(command: &mut Command) -> &mut Command {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{set_parent_process_death_signal, Signal};
        let on_parents_death = || Ok(set_parent_process_death_signal(Some(Signal::TERM))?);
        // SAFETY: it makes one system call, and neither allocates nor takes a lock.
        unsafe { std::os::unix::process::CommandExt::pre_exec(command, on_parents_death) };
    }
    command
}

/// Whether another process may have ended the child, as a referee does after a game.
pub fn was_stopped(status: ExitStatus) -> bool {
    #[cfg(unix)]
    if std::os::unix::process::ExitStatusExt::signal(&status) == Some(signal_hook::consts::SIGKILL)
    {
        return true;
    }
    super::was_asked_to_stop(status)
}
