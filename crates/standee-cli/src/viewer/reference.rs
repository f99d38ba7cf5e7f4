//! Ray-tracing one frame in the background, and comparing it with the rendered one.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::JoinHandle;

use image::{DynamicImage, GrayImage};
use standee::Plan;
use standee_scene::Pose;
use standee_stage::{Show, Stage};
use standee_trace::{Judgement, Standard, Tracer};

/// A frozen frame. The thread fills in the rest as it goes.
pub struct Frozen {
    pub pose: Pose,
    pub rendered: GrayImage,
    pub traced: OnceLock<GrayImage>,
    pub judgement: OnceLock<Judgement>,
    rows_traced: AtomicU32,
    is_cancelled: AtomicBool,
}

/// Dropping it cancels the trace.
pub struct Reference {
    pub frozen: Arc<Frozen>,
    thread: JoinHandle<()>,
}

impl Reference {
    /// Renders the pose's shadow view, and starts to trace it.
    pub fn start(stage: &mut Stage, pose: &Pose, size: [u32; 2]) -> anyhow::Result<Self> {
        let rendered = DynamicImage::from(stage.picture(pose, Show::Shadow, size)?);
        let plans: Vec<Plan> = stage.plans().cloned().collect();
        let frozen = Arc::new(Frozen {
            pose: pose.clone(),
            rendered: rendered.into_luma8(),
            traced: OnceLock::new(),
            judgement: OnceLock::new(),
            rows_traced: AtomicU32::new(0),
            is_cancelled: AtomicBool::new(false),
        });
        let shared = frozen.clone();
        let thread = std::thread::Builder::new().spawn(move || shared.trace(&plans))?;
        Ok(Self { frozen, thread })
    }

    pub fn is_running(&self) -> bool {
        !self.thread.is_finished()
    }
}

impl Drop for Reference {
    fn drop(&mut self) {
        self.frozen.is_cancelled.store(true, Ordering::Relaxed);
    }
}

impl Frozen {
    /// How much of the picture is traced, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.rows_traced.load(Ordering::Relaxed) as f32 / self.rendered.height() as f32
    }

    fn trace(&self, plans: &[Plan]) {
        let tracer = Tracer::following(&self.pose, self.rendered.dimensions().into(), plans)
            .cancelled_by(&self.is_cancelled);
        let count_row = || _ = self.rows_traced.fetch_add(1, Ordering::Relaxed);
        _ = self.traced.set(tracer.picture(count_row));
        let plans: Vec<_> = plans.iter().collect();
        _ = (self.judgement).set(tracer.judge(&self.rendered, &plans, &Standard::default()));
    }
}
