//! What a check found. It prints as text, and serialises as `standee check --json` does.

mod text;

use std::path::PathBuf;

use serde::Serialize;
use standee::Plan;
use standee_pose::Pose;

use crate::{Errors, Finding, Found, Judgement, Standard, notes};

const MOST_OBJECTS: usize = 5;

/// What a check found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// What was checked.
    pub scene: String,
    /// What drew it.
    pub adapter: String,
    /// Whether it is free of faults.
    pub passed: bool,
    /// The share of the pixels clear of edges that may be wrong.
    pub threshold_percent: f32,
    /// How far from a true edge a pixel must be to count as clear.
    pub edge_width: String,
    /// Over all sun positions.
    #[serde(flatten)]
    pub figures: Figures,
    /// Over all sun positions.
    #[serde(flatten)]
    pub shadow: ShadowFigures,
    /// If any lamp casts.
    pub lamps: Option<LampsReport>,
    /// Under the worst sun, as are the advice, the notes and the picture.
    pub faults: Vec<FaultReport>,
    /// Those with the most wrong pixels.
    pub worst_objects: Vec<ObjectReport>,
    /// Each position of the sun that was checked.
    pub suns: Vec<SunReport>,
    /// An index into `suns`.
    pub worst_sun: usize,
    /// Changes that were seen to help, best first.
    pub advice: Vec<Advice>,
    /// Whether any change was tried.
    #[serde(skip)]
    pub has_tried_settings: bool,
    /// What else bears on the result.
    pub notes: Vec<String>,
    /// Where its picture was saved, if it was.
    pub picture: Option<PathBuf>,
}

impl Report {
    /// Of one picture of a pose, and the plans that drew it. Its scene and adapter have no names yet.
    pub fn new(pose: &Pose, plans: &[&Plan], judgement: &Judgement, standard: &Standard) -> Self {
        let [x, y, z] = pose.sun.toward_sun;
        let sun = [x.atan2(z), y.atan2(x.hypot(z))].map(f32::to_degrees);
        let (width, height) = judgement.comparison.side_by_side.dimensions();
        Self {
            scene: String::new(),
            adapter: String::new(),
            passed: judgement.passed(),
            threshold_percent: (100.0 * standard.most_wrong) as f32,
            edge_width: standard.edge_width.words([width / 3, height]),
            figures: judgement.errors.into(),
            shadow: judgement.found.into(),
            lamps: None,
            faults: FaultReport::all(judgement, &pose.names).collect(),
            worst_objects: ObjectReport::worst(&pose.names, &judgement.comparison.objects),
            suns: vec![SunReport::new(sun, judgement)],
            worst_sun: 0,
            advice: Vec::new(),
            has_tried_settings: false,
            notes: notes::about(pose, plans, judgement),
            picture: None,
        }
    }

    /// Adds the outcome of [`Tracer::judge_lamps`](crate::Tracer::judge_lamps).
    pub fn add_lamps(&mut self, pose: &Pose, lamps: &Judgement) {
        self.passed &= lamps.passed();
        self.faults.extend(FaultReport::all(lamps, &pose.names));
        self.lamps = Some(LampsReport { figures: lamps.errors.into(), shadow: lamps.found.into() });
    }
}

/// [`Errors`], with means in place of sums. Errors are in shares of the light.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// The share of the pixels that were found right or wrong. The background isn't counted.
    pub judged_percent: f64,
    /// Pixels that were let off, since they are at an edge.
    pub excused_pixels: u64,
    /// Pixels that something which can't be traced may cover or shade.
    pub left_out_pixels: u64,
    /// Pixels clear of edges.
    pub clear_pixels: u64,
    /// Those that are wrong and too light.
    pub falsely_lit: u64,
    /// Those that are wrong and too dark.
    pub falsely_dark: u64,
    /// Both, as a share of those clear of edges.
    pub wrong_percent: f64,
    /// Pixels of sprites that are darkened by their own cards.
    pub self_shadowed: u64,
    /// Pixels near a true edge.
    pub edge_pixels: u64,
    /// Their mean error.
    pub edge_error: f64,
    /// Pixels in a penumbra that is at least two edge widths across.
    pub penumbra_pixels: u64,
    /// Their mean error.
    pub penumbra_error: f64,
    /// Pixels in a narrower one.
    pub thin_penumbra_pixels: u64,
    /// Their mean error.
    pub thin_penumbra_error: f64,
}

impl From<Errors> for Figures {
    fn from(errors: Errors) -> Self {
        Self {
            judged_percent: 100.0 * errors.judged_share(),
            excused_pixels: errors.excused,
            left_out_pixels: errors.left_out,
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

/// [`Found`], rounded.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct ShadowFigures {
    /// The true shadow, in pixels of full shadow.
    pub shadow_pixels: u64,
    /// The share of it that was drawn.
    pub found_percent: f64,
}

impl From<Found> for ShadowFigures {
    fn from(found: Found) -> Self {
        Self { shadow_pixels: found.cast.round() as u64, found_percent: 100.0 * found.share() }
    }
}

/// How the lamps' shadows fared.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct LampsReport {
    /// Their pixels.
    #[serde(flatten)]
    pub figures: Figures,
    /// How much of their shadow was drawn.
    #[serde(flatten)]
    pub shadow: ShadowFigures,
}

/// A [`Finding`], in words.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FaultReport {
    /// Its [name](crate::Fault::name).
    pub fault: &'static str,
    /// What is wrong.
    pub cause: String,
    /// The names of the objects that show it most.
    pub objects: Vec<String>,
}

impl FaultReport {
    fn all(judgement: &Judgement, names: &[String]) -> impl Iterator<Item = Self> {
        judgement.findings.iter().map(|finding: &Finding| {
            let objects = finding.objects.iter().take(MOST_OBJECTS);
            Self {
                fault: finding.fault.name(),
                cause: finding.cause.clone(),
                objects: objects.map(|&object| names[object].clone()).collect(),
            }
        })
    }
}

/// How one position of the sun fared.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct SunReport {
    /// Degrees.
    pub azimuth: f32,
    /// Degrees.
    pub elevation: f32,
    /// Whether it is free of faults.
    pub passed: bool,
    /// Its pixels.
    #[serde(flatten)]
    pub figures: Figures,
    /// How much of its shadow was drawn.
    #[serde(flatten)]
    pub shadow: ShadowFigures,
}

impl SunReport {
    /// Of a sun at an azimuth and elevation, in degrees.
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

/// How one mesh or sprite fared.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ObjectReport {
    /// What the pose calls it.
    pub name: String,
    /// Its pixels.
    #[serde(flatten)]
    pub figures: Figures,
}

impl ObjectReport {
    /// The objects with the most wrong or self-shadowed pixels.
    pub fn worst(names: &[String], objects: &[Errors]) -> Vec<Self> {
        let faults = |errors: &Errors| errors.wrong() + errors.self_shadowed;
        let mut wrong: Vec<_> =
            names.iter().zip(objects).filter(|(_, errors)| faults(errors) > 0).collect();
        wrong.sort_by_key(|(_, errors)| std::cmp::Reverse(faults(errors)));
        let report = |(name, &errors): (&String, &Errors)| Self {
            name: name.clone(),
            figures: errors.into(),
        };
        wrong.into_iter().take(MOST_OBJECTS).map(report).collect()
    }
}

/// A change to a scene, and what it was seen to do.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Advice {
    /// As `--set` takes them.
    pub set: Vec<String>,
    /// Whether the scene then passes.
    pub passes: bool,
    /// The share of its pixels that are then wrong.
    pub wrong_percent: f64,
    /// The share of its shadow that is then drawn.
    pub found_percent: f64,
}

impl Advice {
    /// Of overrides, and how the scene fared with them.
    pub fn new(set: Vec<String>, judgement: &Judgement) -> Self {
        Self {
            set,
            passes: judgement.passed(),
            wrong_percent: 100.0 * judgement.errors.wrong_share(),
            found_percent: 100.0 * judgement.found.share(),
        }
    }
}
