//! Making Ctrl+C and its kin wait for a step that must not be left half done.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use anyhow::Result;
use signal_hook::{consts, flag, low_level};

const INTERRUPTS: &[c_int] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGHUP,
];

/// Runs `step`, and then obeys any interrupt that came meanwhile.
///
/// It is for a command's last step: a handler can't be taken back, so from here on these signals
/// end the program even under `nohup`.
pub fn held_during(step: impl FnOnce() -> Result<()>) -> Result<()> {
    let is_done = Arc::new(AtomicBool::new(false));
    let waiting = Arc::new(AtomicUsize::new(0));
    for &signal in INTERRUPTS {
        flag::register_usize(signal, waiting.clone(), signal as usize)?;
        flag::register_conditional_default(signal, is_done.clone())?;
    }
    let outcome = step();
    is_done.store(true, Ordering::SeqCst);
    if let signal @ 1.. = waiting.load(Ordering::SeqCst) {
        low_level::emulate_default_handler(signal as c_int)?;
    }
    outcome
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;
    use std::process::Command;

    use super::*;

    /// The interrupt ends its process, so the test runs itself in another.
    #[test]
    fn an_interrupt_waits_for_the_step_and_is_then_obeyed() {
        const IS_CHILD: &str = "STANDEE_TEST_INTERRUPTED";
        if std::env::var_os(IS_CHILD).is_some() {
            let step = || {
                low_level::raise(consts::SIGINT)?;
                crate::console::tell("finished");
                Ok(())
            };
            return held_during(step).unwrap();
        }
        let child = Command::new(std::env::current_exe().unwrap())
            .args(["an_interrupt_waits_for_the_step", "--nocapture"])
            .env(IS_CHILD, "1")
            .output()
            .unwrap();
        assert_eq!(child.status.signal(), Some(consts::SIGINT));
        assert_eq!(child.stderr, b"finished\n");
    }
}
