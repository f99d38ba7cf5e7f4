//! Ray-tracing one frame in the background, and comparing it with the rendered one.

use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use image::{DynamicImage, GenericImageView, GrayImage};
use serde::{Deserialize, Serialize};
use standee::Plan;
use standee_scene::Pose;
use standee_stage::{PendingPicture, Show, Stage};
use standee_trace::{Judgement, Standard, Tracer};

use super::host::Tracing;

/// A frozen frame.
pub struct Job {
    pose: Pose,
    plans: Vec<Plan>,
    rendered: GrayImage,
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

enum Phase {
    Rendering(PendingPicture, Box<Pose>, Vec<Plan>),
    Tracing {
        news: Receiver<News>,
        _host: Tracing,
    },
    Ended,
}

/// Dropping it cancels the trace.
pub struct Reference {
    phase: Phase,
    pub size: [u32; 2],
    rows_traced: u32,
    pub rendered: Option<Vec<u8>>,
    pub traced: Option<Vec<u8>>,
    pub differences: Option<Vec<u8>>,
    pub verdict: Option<Verdict>,
}

impl Reference {
    /// Renders the pose's shadow view. The trace starts when that has come.
    pub fn start(stage: &mut Stage, pose: &Pose, size: [u32; 2]) -> anyhow::Result<Self> {
        let picture = stage.order_picture(pose, Show::Shadow, size)?;
        let plans = stage.plans().cloned().collect();
        Ok(Self {
            phase: Phase::Rendering(picture, Box::new(pose.clone()), plans),
            size,
            rows_traced: 0,
            rendered: None,
            traced: None,
            differences: None,
            verdict: None,
        })
    }

    /// Takes in what has been done since it was last called. An error ends it.
    pub fn advance(&mut self) -> anyhow::Result<()> {
        self.phase = match std::mem::replace(&mut self.phase, Phase::Ended) {
            Phase::Rendering(mut picture, pose, plans) => match picture.take_if_ready()? {
                None => Phase::Rendering(picture, pose, plans),
                Some(picture) => {
                    let rendered = DynamicImage::from(picture).into_luma8();
                    self.rendered = Some(rendered.to_vec());
                    let (pose, (sender, news)) = (*pose, channel());
                    let job = Job {
                        pose,
                        plans,
                        rendered,
                    };
                    let _host = Tracing::start(job, sender)?;
                    Phase::Tracing { news, _host }
                }
            },
            Phase::Tracing { news, _host } => loop {
                match news.try_recv() {
                    Ok(News::Row) => self.rows_traced += 1,
                    Ok(News::Traced(picture)) => self.traced = Some(picture),
                    Ok(News::Differences(picture)) => self.differences = Some(picture),
                    Ok(News::Verdict(verdict)) => self.verdict = Some(verdict),
                    Err(TryRecvError::Empty) => break Phase::Tracing { news, _host },
                    Err(TryRecvError::Disconnected) => break Phase::Ended,
                }
            },
            Phase::Ended => Phase::Ended,
        };
        Ok(())
    }

    pub fn is_running(&self) -> bool {
        !matches!(self.phase, Phase::Ended)
    }

    /// How much of the picture is traced, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.rows_traced as f32 / self.size[1] as f32
    }
}

impl Job {
    pub fn run(&self, is_cancelled: &AtomicBool, tell: impl Fn(News) + Sync) {
        let (width, height) = self.rendered.dimensions();
        let tracer = Tracer::following(&self.pose, [width, height], &self.plans);
        let tracer = tracer.cancelled_by(is_cancelled);
        tell(News::Traced(tracer.picture(|| tell(News::Row)).into_raw()));
        let plans: Vec<_> = self.plans.iter().collect();
        let judgement = tracer.judge(&self.rendered, &plans, &Standard::default());
        let last_of_three = (judgement.comparison.side_by_side).view(2 * width, 0, width, height);
        tell(News::Differences(last_of_three.to_image().into_raw()));
        tell(News::Verdict(Verdict::of(&judgement, &self.pose.names)));
    }
}

impl Verdict {
    fn of(judgement: &Judgement, names: &[String]) -> Self {
        let (comparison, total) = (&judgement.comparison, &judgement.comparison.total);
        let outcome = if judgement.passed() {
            "Passes"
        } else {
            "Fails"
        };
        let [found, wrong, at_edges] = [
            100.0 * judgement.found.share(),
            100.0 * total.wrong_share(),
            100.0 * total.edge_error(),
        ];
        let mut figures = vec![
            format!(
                "{wrong:.3}% of {} pixels clear of edges are wrong",
                total.clear
            ),
            format!(
                "{} falsely lit, {} falsely dark",
                total.falsely_lit, total.falsely_dark
            ),
            format!("Mean error at edges: {at_edges:.1}%"),
        ];
        let objects = names
            .iter()
            .zip(comparison.objects.iter().map(|errors| errors.wrong()));
        if let Some((name, count @ 1..)) = objects.max_by_key(|&(_, count)| count) {
            figures.push(format!("Most are on {name}: {count}"));
        }
        Self {
            headline: format!("{outcome}, with {found:.1}% of the true shadow found"),
            findings: judgement
                .findings
                .iter()
                .map(|finding| finding.cause.clone())
                .collect(),
            figures,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_rendered_traced_and_judged_without_waiting() {
        let pose = standee_scene::Scene::open("gallery".as_ref(), &[])
            .unwrap()
            .pose(0.0);
        let mut stage = Stage::new(&standee_stage::Gpu::new().unwrap());
        let mut reference = Reference::start(&mut stage, &pose, [160, 90]).unwrap();
        while reference.is_running() {
            reference.advance().unwrap();
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        assert_eq!(reference.progress(), 1.0);
        assert_eq!(reference.differences.unwrap().len(), 3 * 160 * 90);
        let verdict = reference.verdict.unwrap();
        assert!(
            verdict.headline.starts_with("Passes"),
            "{:?}",
            verdict.findings
        );
    }
}
