//! Following a frame as it is rendered, and then traced in the background.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use image::DynamicImage;
use standee::Plan;
use standee_scene::Pose;
use standee_stage::{PendingPicture, Show, Stage};

use super::host::Tracing;
use super::trace_job::{Job, News, Verdict};

enum Phase {
    Rendering(PendingPicture, Box<Pose>, Vec<Plan>),
    Tracing { news: Receiver<News>, _host: Tracing },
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
                    let job = Job { pose, plans, rendered };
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_is_rendered_traced_and_judged_without_waiting() {
        let pose = standee_scene::Scene::open("gallery".as_ref(), &[]).unwrap().pose(0.0);
        let mut stage = Stage::new(&standee_stage::Gpu::new().unwrap());
        let mut reference = Reference::start(&mut stage, &pose, [160, 90]).unwrap();
        while reference.is_running() {
            reference.advance().unwrap();
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        assert_eq!(reference.progress(), 1.0);
        assert_eq!(reference.differences.unwrap().len(), 3 * 160 * 90);
        let verdict = reference.verdict.unwrap();
        assert!(verdict.headline.starts_with("Passes"), "{:?}", verdict.findings);
    }
}
