//! Tracing in a web worker.
//!
//! A page on a plain file server can't share its memory with a thread. So the worker gets a copy of
//! all of it, as a forked process does, and finds the job there: no scene has to be taken apart and
//! sent. Objects of the page's don't come with the copy, so the worker may pass only numbers and bytes.

use std::cell::RefCell;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Sender;

use wasm_bindgen::prelude::*;

use crate::viewer::trace_job::{Job, News};

/// The kinds of [`News`], as they travel.
const ROW: u8 = 0;
const TRACED: u8 = 1;
const DIFFERENCES: u8 = 2;
const VERDICT: u8 = 3;

thread_local! {
    static CURRENT: RefCell<Option<(Job, Sender<News>)>> = const { RefCell::new(None) };
}

#[wasm_bindgen(js_namespace = standeeHost)]
extern "C" {
    #[wasm_bindgen(js_name = startTracer)]
    fn start_tracer();
    #[wasm_bindgen(js_name = stopTracer)]
    fn stop_tracer();
    /// In the worker: has the page call [`hear`].
    fn tell(kind: u8, bytes: &[u8]);
}

/// Dropping it cancels the trace. There is one at a time.
pub struct Tracing(());

impl Tracing {
    /// `news` is dropped when the trace ends, however it does.
    pub fn start(job: Job, news: Sender<News>) -> anyhow::Result<Self> {
        CURRENT.set(Some((job, news)));
        start_tracer();
        Ok(Self(()))
    }
}

impl Drop for Tracing {
    fn drop(&mut self) {
        stop_tracer();
        end_trace();
    }
}

/// In the worker: runs the job.
#[wasm_bindgen]
pub fn trace() {
    let Some((job, _)) = CURRENT.take() else {
        return;
    };
    job.run(&AtomicBool::new(false), |news| match news {
        News::Row => tell(ROW, &[]),
        News::Traced(picture) => tell(TRACED, &picture),
        News::Differences(picture) => tell(DIFFERENCES, &picture),
        News::Verdict(verdict) => tell(VERDICT, &serde_json::to_vec(&verdict).unwrap_or_default()),
    });
}

/// In the page: takes what the worker has told.
#[wasm_bindgen]
pub fn hear(kind: u8, bytes: Vec<u8>) {
    let news = match kind {
        ROW => Some(News::Row),
        TRACED => Some(News::Traced(bytes)),
        DIFFERENCES => Some(News::Differences(bytes)),
        _ => serde_json::from_slice(&bytes).ok().map(News::Verdict),
    };
    CURRENT.with_borrow(|current| {
        if let Some(((_, sender), news)) = current.as_ref().zip(news) {
            _ = sender.send(news);
        }
    });
}

/// In the page: the worker has finished, or failed.
#[wasm_bindgen(js_name = endTrace)]
pub fn end_trace() {
    CURRENT.take();
}
