//! Rendering a pose and having it judged.

use anyhow::Result;
use image::DynamicImage;
use standee::Plan;
use standee_scene::Pose;
use standee_stage::{Show, Stage};
use standee_trace::{Judgement, Standard, Tracer};

use crate::console;
use crate::pictures::lamp_warning;

pub struct Checker {
    pub stage: Stage,
    pub size: [u32; 2],
    pub standard: Standard,
}

/// A pose, the plans that drew it, and how it fared.
pub struct Checked {
    pub pose: Pose,
    pub plans: Vec<Plan>,
    pub judgement: Judgement,
}

impl Checker {
    pub fn check(&mut self, pose: Pose) -> Result<Checked> {
        self.stage.cut();
        let rendered = DynamicImage::from(self.stage.picture(&pose, Show::Shadow, self.size)?);
        let plans: Vec<_> = self.stage.plans().collect();
        let tracer = Tracer::following(&pose, self.size, plans.iter().copied());
        Ok(Checked {
            judgement: tracer.judge(&rendered.into_luma8(), &plans, &self.standard),
            plans: plans.into_iter().cloned().collect(),
            pose,
        })
    }

    /// `None` if no lamp casts.
    pub fn check_lamps(&mut self, pose: &Pose) -> Result<Option<Judgement>> {
        if !pose.lights.iter().any(|light| light.shadow) {
            return Ok(None);
        }
        let rendered = DynamicImage::from(self.stage.picture(pose, Show::Lamps, self.size)?);
        if let Some(warning) = lamp_warning(&self.stage) {
            console::warn(format_args!("{warning}, so only the other lamps are judged"));
        }
        let mut as_drawn = pose.clone();
        self.stage.lamps_left_out().iter().for_each(|&lamp| as_drawn.lights[lamp].shadow = false);
        let tracer = Tracer::following(&as_drawn, self.size, self.stage.plans());
        Ok(Some(tracer.judge_lamps(&rendered.into_luma8(), &self.standard)))
    }
}

impl Checked {
    /// By its findings or, between two that pass, by its wrong pixels.
    pub fn is_worse_than(&self, other: &Self) -> bool {
        let rank =
            |Self { judgement, .. }: &Self| (judgement.severity(), judgement.errors.wrong_share());
        rank(self) > rank(other)
    }
}
