//! Asking for a check, and what comes of it.

use std::fmt;

use bevy::prelude::*;
use image::RgbImage;
use standee_trace::Standard;
use standee_trace::report::Report;

/// Insert it on a 3D camera to have its shadows checked while the game goes on. Some seconds later
/// it is removed, and the camera gets a [`ShadowsChecked`].
#[derive(Component, Clone, Debug, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[type_path = "bevy_standee::check"]
pub struct CheckShadows {
    /// Of the pictures that are compared, in pixels, from 16 to 4096. Their shape is the camera's.
    /// Default 640.
    pub width: u32,
    /// Judges only the pixels of this entity and its descendants. For a part of a character, that
    /// is the whole character. Default: all.
    pub object: Option<Entity>,
    /// What they are held to. Its `objects` are ignored.
    #[reflect(ignore)]
    pub standard: Standard,
}

impl Default for CheckShadows {
    fn default() -> Self {
        Self { width: 640, object: None, standard: Standard::default() }
    }
}

/// The end of a check.
#[derive(EntityEvent, Debug)]
#[non_exhaustive]
pub struct ShadowsChecked {
    /// The camera.
    pub entity: Entity,
    /// What it found.
    pub outcome: Result<ShadowReport, CheckError>,
}

/// What a check found. It prints as `standee check` does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShadowReport {
    /// The verdict and its figures.
    pub report: Report,
    /// Rendered, traced and their differences, side by side. The lamps' are below, if any casts.
    pub picture: RgbImage,
    /// The entities that show its faults, the worst first.
    pub faulty: Vec<Entity>,
    /// What couldn't be traced, and why. No pixel that it may cover or shade was judged.
    pub left_out: Vec<(Entity, &'static str)>,
}

impl ShadowReport {
    /// Whether it is free of faults.
    pub fn passed(&self) -> bool {
        self.report.passed
    }
}

impl fmt::Display for ShadowReport {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.report.fmt(out)
    }
}

/// Why a check couldn't be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CheckError {
    /// The entity is gone, isn't a 3D camera, or has a broken transform or projection.
    NoCamera,
    /// No light that the camera sees casts shadows that Standee has a part in.
    NoShadows,
    /// The app lacks a plugin or a renderer, or the picture never came back from the GPU.
    NoPicture,
}

impl fmt::Display for CheckError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::NoCamera => "the entity is not a working 3D camera",
            Self::NoShadows => "the camera sees no casting lamp, and no sun with a `SunShadow` whose shadows are on",
            Self::NoPicture => "nothing was drawn: it needs a GPU, `StandeePlugin` and `ShadowCheckPlugin`",
        })
    }
}

impl std::error::Error for CheckError {}
