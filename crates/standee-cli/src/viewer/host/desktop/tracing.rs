//! Tracing on another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use crate::viewer::trace_job::{Job, News};

/// Dropping it cancels the trace.
pub struct Tracing(Arc<AtomicBool>);

impl Tracing {
    /// `news` is dropped when the trace ends, however it does.
    pub fn start(job: Job, news: Sender<News>) -> anyhow::Result<Self> {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let shared = is_cancelled.clone();
        std::thread::Builder::new().spawn(move || job.run(&shared, |item| _ = news.send(item)))?;
        Ok(Self(is_cancelled))
    }
}

impl Drop for Tracing {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
