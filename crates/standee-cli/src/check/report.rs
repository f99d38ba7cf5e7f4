//! What a check found, as text or JSON.

use std::fmt;
use std::path::PathBuf;

use serde::Serialize;
use standee_trace::{Errors, Finding, Found, Judgement};

use super::advice::Advice;

const MOST_OBJECTS: usize = 5;

#[derive(Serialize)]
pub struct Report {
    pub scene: String,
    pub adapter: String,
    /// Whether every sun position is free of faults.
    pub passed: bool,
    pub threshold_percent: f32,
    pub edge_width: String,
    /// Over all sun positions.
    #[serde(flatten)]
    pub figures: Figures,
    #[serde(flatten)]
    pub shadow: ShadowFigures,
    /// Under the worst sun, as are the advice, the notes and the picture.
    pub faults: Vec<FaultReport>,
    pub worst_objects: Vec<ObjectReport>,
    pub suns: Vec<SunReport>,
    /// An index into `suns`.
    pub worst_sun: usize,
    pub advice: Vec<Advice>,
    pub notes: Vec<String>,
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
pub struct ShadowFigures {
    shadow_pixels: u64,
    found_percent: f64,
}

impl From<Found> for ShadowFigures {
    fn from(found: Found) -> Self {
        Self {
            shadow_pixels: found.cast.round() as u64,
            found_percent: 100.0 * found.share(),
        }
    }
}

#[derive(Serialize)]
pub struct FaultReport {
    fault: &'static str,
    cause: String,
    objects: Vec<String>,
}

impl FaultReport {
    pub fn new(finding: &Finding, names: &[String]) -> Self {
        let objects = finding.objects.iter().take(MOST_OBJECTS);
        Self {
            fault: finding.fault.name(),
            cause: finding.cause.clone(),
            objects: objects.map(|&object| names[object].clone()).collect(),
        }
    }
}

#[derive(Serialize)]
pub struct SunReport {
    azimuth: f32,
    elevation: f32,
    passed: bool,
    #[serde(flatten)]
    figures: Figures,
    #[serde(flatten)]
    shadow: ShadowFigures,
}

impl SunReport {
    pub fn new([azimuth, elevation]: [f32; 2], judgement: &Judgement) -> Self {
        Self {
            azimuth,
            elevation,
            passed: judgement.passed(),
            figures: judgement.errors.into(),
            shadow: judgement.found.into(),
        }
    }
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
        match self.shadow.shadow_pixels {
            0 => writeln!(out, "No shadow falls in view")?,
            pixels => {
                let found = self.shadow.found_percent;
                writeln!(out, "True shadow found: {found:.1}% of {pixels} pixels")?;
            }
        }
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
        if let count @ 2.. = self.suns.len() {
            let SunReport {
                azimuth,
                elevation,
                figures,
                ..
            } = &self.suns[self.worst_sun];
            writeln!(
                out,
                "Worst of {count} suns: azimuth {azimuth:.0}, elevation {elevation:.0}: {figures}"
            )?;
        }
        for object in &self.worst_objects {
            writeln!(out, "  {}: {}", object.name, object.figures)?;
        }
        self.write_verdict(out)
    }
}

impl Report {
    fn write_verdict(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for FaultReport { fault, cause, .. } in &self.faults {
            writeln!(out, "Fault `{fault}`: {cause}")?;
        }
        for advice in &self.advice {
            writeln!(
                out,
                "Try --set {}: it {}, with {:.1}% found and {:.3}% wrong",
                advice.set.join(" --set "),
                if advice.passes { "passes" } else { "helps" },
                advice.found_percent,
                advice.wrong_percent
            )?;
        }
        if !self.passed && self.advice.is_empty() {
            writeln!(out, "No setting that was tried helps.")?;
        }
        for note in &self.notes {
            writeln!(out, "Note: {note}")?;
        }
        let picture = self.picture.display();
        writeln!(out, "Rendered, traced and their differences: {picture}")?;
        let faults: Vec<_> = self.faults.iter().map(|report| report.fault).collect();
        match self.passed {
            true => writeln!(out, "Passed: the threshold is {}%", self.threshold_percent),
            false => writeln!(out, "Failed: {}", faults.join(", ")),
        }
    }
}
