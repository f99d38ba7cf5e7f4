//! Showing progress.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on standard error, if that is a terminal. It clears itself when dropped.
pub fn progress_bar(message: &'static str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}");
    ProgressBar::new(steps).with_style(style.expect("the template is valid")).with_message(message)
}
