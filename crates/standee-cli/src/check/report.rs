//! What a check found, as text or JSON.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use standee_trace::Errors;

use super::advice::Advice;

const MOST_OBJECTS: usize = 5;

#[derive(Serialize)]
pub struct Report {
    pub scene: String,
    pub adapter: String,
    /// Whether every sun position is within the threshold.
    pub passed: bool,
    pub threshold_percent: f32,
    pub edge_width: String,
    /// Over all sun positions.
    #[serde(flatten)]
    pub figures: Figures,
    pub worst_objects: Vec<ObjectReport>,
    pub suns: Vec<SunReport>,
    pub advice: Vec<Advice>,
    pub picture: PathBuf,
}

#[derive(Serialize)]
pub struct Figures {
    clear_pixels: u64,
    falsely_lit: u64,
    falsely_dark: u64,
    wrong_percent: f64,
    self_shadowed: u64,
    edge_pixels: u64,
    edge_error: f64,
    penumbra_pixels: u64,
    penumbra_error: f64,
    thin_penumbra_pixels: u64,
    thin_penumbra_error: f64,
}

impl From<Errors> for Figures {
    fn from(errors: Errors) -> Self {
        Self {
            clear_pixels: errors.clear,
            falsely_lit: errors.falsely_lit,
            falsely_dark: errors.falsely_dark,
            wrong_percent: 100.0 * errors.wrong_share(),
            self_shadowed: errors.self_shadowed,
            edge_pixels: errors.edge,
            edge_error: errors.edge_error(),
            penumbra_pixels: errors.penumbra,
            penumbra_error: errors.penumbra_error(),
            thin_penumbra_pixels: errors.thin_penumbra,
            thin_penumbra_error: errors.thin_penumbra_error(),
        }
    }
}

#[derive(Serialize)]
pub struct SunReport {
    pub azimuth: f32,
    pub elevation: f32,
    #[serde(flatten)]
    pub figures: Figures,
}

#[derive(Serialize)]
pub struct ObjectReport {
    name: String,
    #[serde(flatten)]
    figures: Figures,
}

impl ObjectReport {
    /// The objects with the most wrong or self-shadowed pixels.
    pub fn worst(names: &[String], objects: &[Errors]) -> Vec<Self> {
        let faults = |errors: &Errors| errors.wrong() + errors.self_shadowed;
        let mut wrong: Vec<_> = names
            .iter()
            .zip(objects)
            .filter(|(_, errors)| faults(errors) > 0)
            .collect();
        wrong.sort_by_key(|(_, errors)| std::cmp::Reverse(faults(errors)));
        let report = |(name, &errors): (&String, &Errors)| Self {
            name: name.clone(),
            figures: errors.into(),
        };
        wrong.into_iter().take(MOST_OBJECTS).map(report).collect()
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "{:.3}% wrong ({} falsely lit and {} falsely dark of {})",
            self.wrong_percent, self.falsely_lit, self.falsely_dark, self.clear_pixels
        )
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let figures = &self.figures;
        writeln!(out, "{} on {}", self.scene, self.adapter)?;
        writeln!(out, "Over {} from a true edge: {figures}", self.edge_width)?;
        writeln!(
            out,
            "Sprite pixels darkened by their own card: {}",
            figures.self_shadowed
        )?;
        for (place, error, pixels) in [
            ("At edges", figures.edge_error, figures.edge_pixels),
            (
                "In penumbrae",
                figures.penumbra_error,
                figures.penumbra_pixels,
            ),
            (
                "In thin penumbrae",
                figures.thin_penumbra_error,
                figures.thin_penumbra_pixels,
            ),
        ] {
            if pixels > 0 {
                writeln!(out, "{place}: mean error {error:.3} over {pixels} pixels")?;
            }
        }
        let by_wrong = |a: &&SunReport, b: &&SunReport| {
            a.figures.wrong_percent.total_cmp(&b.figures.wrong_percent)
        };
        if let (count @ 2.., Some(sun)) = (self.suns.len(), self.suns.iter().max_by(by_wrong)) {
            let SunReport {
                azimuth,
                elevation,
                figures,
            } = sun;
            writeln!(
                out,
                "Worst of {count} suns: azimuth {azimuth:.0}, elevation {elevation:.0}: {figures}"
            )?;
        }
        for object in &self.worst_objects {
            writeln!(out, "  {}: {}", object.name, object.figures)?;
        }
        for advice in &self.advice {
            writeln!(
                out,
                "Try --set {}: it leaves {:.3}% wrong",
                advice.set.join(" --set "),
                advice.wrong_percent
            )?;
        }
        if !self.passed && self.advice.is_empty() {
            writeln!(
                out,
                "No setting of the sun's halves this. Try `unique_shadow` on the objects above."
            )?;
        }
        writeln!(
            out,
            "Rendered, traced and their differences: {}",
            self.picture.display()
        )?;
        let verdict = if self.passed { "Passed" } else { "Failed" };
        writeln!(
            out,
            "{verdict}: the threshold is {}%",
            self.threshold_percent
        )
    }
}
