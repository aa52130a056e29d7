//! The signals that ask a command to stop, held back while there is work to save.

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

/// From a user, a lost terminal, `ulimit -t`, and batch schedulers before they kill a job. SIGQUIT
/// is left as the way to end at once.
#[cfg(unix)]
pub const STOPPING: &[c_int] = {
    use signal_hook::consts::{SIGALRM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU};
    &[SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU, SIGALRM]
};
#[cfg(not(unix))]
pub const STOPPING: &[c_int] = &[SIGINT, SIGTERM];

static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// While this lives, a signal is only recorded; afterwards it ends the process at once.
///
/// A second signal changes nothing, because supervisors such as `timeout` send each one twice.
pub struct HeldSignals {
    released: Arc<AtomicBool>,
}

impl HeldSignals {
    pub fn new() -> io::Result<Self> {
        let released = Arc::<AtomicBool>::default();
        for &signal in STOPPING.iter().filter(|&&signal| !is_ignored(signal)) {
            if signal == SIGINT && is_in_foreground() {
                flag::register_conditional_default(signal, Arc::clone(&released))?;
            } else {
                let status = exit_status(signal as u8).into();
                flag::register_conditional_shutdown(signal, status, Arc::clone(&released))?;
            }
            flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
        }
        Ok(Self { released })
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        self.released.store(true, Ordering::SeqCst);
    }
}

/// The number of the signal that was held back, if one was.
pub fn received() -> Option<u8> {
    Some(RECEIVED.load(Ordering::SeqCst) as u8).filter(|&signal| signal != 0)
}

/// The shell's convention for a process that a signal ended.
pub fn exit_status(signal: u8) -> u8 {
    128 + signal
}

/// Dies by `signal` if it is a terminal's Ctrl-C. A shell takes any exit status to mean that the
/// program dealt with the key, and goes on with its loop.
pub fn pass_on_interrupt(signal: u8) {
    if c_int::from(signal) == SIGINT && is_in_foreground() {
        // The exit status serves if this fails.
        let _ = signal_hook::low_level::emulate_default_handler(SIGINT);
    }
}

/// Makes a write past `ulimit -f` fail with an error, where it would kill the process.
pub fn survive_file_size_limit() {
    // Without the handler, only the message is lost.
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Whether the parent has the program ignore `signal`, as `nohup` and a script's `&` do.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe library reads a signal's action without changing it")]
pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`. With no new action, the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(unix)]
fn is_in_foreground() -> bool {
    let terminal = std::fs::File::open("/dev/tty");
    terminal.is_ok_and(|it| rustix::termios::tcgetpgrp(it) == Ok(rustix::process::getpgrp()))
}

#[cfg(not(unix))]
pub fn is_ignored(_: c_int) -> bool {
    false
}

#[cfg(not(unix))]
fn is_in_foreground() -> bool {
    false
}
