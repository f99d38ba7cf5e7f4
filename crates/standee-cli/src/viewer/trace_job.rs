//! Ray-tracing one frame, and comparing it with the rendered one.

use std::sync::atomic::AtomicBool;

use image::{GenericImageView, GrayImage};
use serde::{Deserialize, Serialize};
use standee::Plan;
use standee_scene::Pose;
use standee_trace::{Judgement, Standard, Tracer};

/// A frozen frame.
pub struct Job {
    pub pose: Pose,
    pub plans: Vec<Plan>,
    pub rendered: GrayImage,
}

/// What a [`Job`] has done, in order. Pictures are rows of bytes, of the rendered one's size.
pub enum News {
    Row,
    Traced(Vec<u8>),
    /// RGB.
    Differences(Vec<u8>),
    Verdict(Verdict),
}

/// A judgement, in words.
#[derive(Deserialize, Serialize)]
pub struct Verdict {
    pub headline: String,
    pub findings: Vec<String>,
    pub figures: Vec<String>,
}

impl Job {
    pub fn run(&self, is_cancelled: &AtomicBool, tell: impl Fn(News) + Sync) {
        let (width, height) = self.rendered.dimensions();
        let tracer = Tracer::following(&self.pose, [width, height], &self.plans);
        let tracer = tracer.cancelled_by(is_cancelled);
        tell(News::Traced(tracer.picture(|| tell(News::Row)).into_raw()));
        let plans: Vec<_> = self.plans.iter().collect();
        let judgement = tracer.judge(&self.rendered, &plans, &Standard::default());
        let last_of_three = judgement.comparison.side_by_side.view(2 * width, 0, width, height);
        tell(News::Differences(last_of_three.to_image().into_raw()));
        tell(News::Verdict(Verdict::of(&judgement, &self.pose.names)));
    }
}

impl Verdict {
    fn of(judgement: &Judgement, names: &[String]) -> Self {
        let (comparison, total) = (&judgement.comparison, &judgement.comparison.total);
        let outcome = if judgement.passed() { "Passes" } else { "Fails" };
        let [found, wrong, at_edges] = [
            100.0 * judgement.found.share(),
            100.0 * total.wrong_share(),
            100.0 * total.edge_error(),
        ];
        let mut figures = vec![
            format!("{wrong:.3}% of {} pixels clear of edges are wrong", total.clear),
            format!("{} falsely lit, {} falsely dark", total.falsely_lit, total.falsely_dark),
            format!("Mean error at edges: {at_edges:.1}%"),
        ];
        let objects = names.iter().zip(comparison.objects.iter().map(|errors| errors.wrong()));
        if let Some((name, count @ 1..)) = objects.max_by_key(|&(_, count)| count) {
            figures.push(format!("Most are on {name}: {count}"));
        }
        Self {
            headline: format!("{outcome}, with {found:.1}% of the true shadow found"),
            findings: judgement.findings.iter().map(|finding| finding.cause.clone()).collect(),
            figures,
        }
    }
}
