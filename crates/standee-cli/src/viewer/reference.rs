//! Following a frame as it is rendered, and then traced in the background.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use image::DynamicImage;
use standee::Plan;
use standee_scene::{Crowd, Part, Pose};
use standee_stage::{PendingPicture, Show, Stage};

use super::host::Tracing;
use super::trace_job::{Job, News, Verdict};

enum Phase {
    Rendering(PendingPicture, Vec<Plan>),
    Tracing { news: Receiver<News>, _host: Tracing },
    Ended,
}

/// Dropping it cancels the trace.
pub struct Reference {
    phase: Phase,
    pose: Pose,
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
            phase: Phase::Rendering(picture, plans),
            pose: pose.clone(),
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
            Phase::Rendering(mut picture, plans) => match picture.take_if_ready()? {
                None => Phase::Rendering(picture, plans),
                Some(picture) => {
                    let rendered = DynamicImage::from(picture).into_luma8();
                    self.rendered = Some(rendered.to_vec());
                    let (pose, (sender, news)) = (self.pose.clone(), channel());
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

    /// Whether it is of the shadows that this pose would show at this size.
    pub fn is_of(&self, pose: &Pose, size: [u32; 2]) -> bool {
        fn alike<T>(a: &[T], b: &[T], is_same: impl Fn(&T, &T) -> bool) -> bool {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
        }
        // Reading a scene again makes all of its art anew.
        let same_crowd =
            |a: &Crowd, b: &Crowd| Arc::ptr_eq(&a.sheet, &b.sheet) && a.sprites == b.sprites;
        let same_part = |a: &Part, b: &Part| {
            Arc::ptr_eq(&a.geometry, &b.geometry)
                && (a.world_from_local, &a.deformed) == (b.world_from_local, &b.deformed)
        };
        let own = &self.pose;
        (self.size, own.sun, &own.viewpoints, &own.characters)
            == (size, pose.sun, &pose.viewpoints, &pose.characters)
            && alike(&own.crowds, &pose.crowds, same_crowd)
            && alike(&own.parts, &pose.parts, same_part)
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
        let scene = standee_scene::Scene::open("gallery".as_ref(), &[]).unwrap();
        let pose = scene.pose(0.0);
        let mut stage = Stage::new(&standee_stage::Gpu::new().unwrap());
        let mut reference = Reference::start(&mut stage, &pose, [160, 90]).unwrap();
        while reference.is_running() {
            reference.advance().unwrap();
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        assert_eq!(reference.progress(), 1.0);
        assert!(reference.is_of(&scene.pose(0.0), [160, 90]) && !reference.is_of(&pose, [90, 90]));
        let changes: [fn(&mut standee_scene::Scene); 5] = [
            |scene| scene.viewpoints[0].target.x += 0.1,
            |scene| scene.sun.shadow.depth_bias += 1.0,
            |scene| scene.sprites[2].opacity = 0.5,
            |scene| scene.meshes[1].unique_shadow = Some(Default::default()),
            |scene| scene.meshes[1].position.x += 0.1,
        ];
        for (index, change) in changes.into_iter().enumerate() {
            let mut changed = scene.clone();
            change(&mut changed);
            assert!(!reference.is_of(&changed.pose(0.0), [160, 90]), "{index}");
        }
        assert_eq!(reference.differences.unwrap().len(), 3 * 160 * 90);
        let verdict = reference.verdict.unwrap();
        assert!(verdict.headline.starts_with("Passes"), "{:?}", verdict.findings);
    }
}
