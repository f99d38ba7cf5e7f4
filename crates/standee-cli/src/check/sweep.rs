//! The sun positions of a sweep.

use std::f32::consts::PI;
use std::str::FromStr;

use crate::args::Size;

const DAY_STEPS: u32 = 11;
/// The least and greatest elevations, in degrees.
const LOWEST: f32 = 5.0;
const HIGHEST: f32 = 90.0;

#[derive(Clone, Copy)]
pub enum Sweep {
    /// From sunrise, overhead, to sunset.
    Day,
    /// Azimuths by elevations.
    Grid([u32; 2]),
}

impl FromStr for Sweep {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.parse()) {
            ("day", _) => Ok(Self::Day),
            (_, Ok(Size(counts @ [..=360, ..=90]))) => Ok(Self::Grid(counts)),
            _ => Err("expected `day`, or up to 360 azimuths by 90 elevations, such as 24x8"),
        }
    }
}

impl Sweep {
    /// Each position's azimuth and elevation. A day has its noon at the scene's own azimuth.
    pub fn suns(self, own_azimuth: f32) -> Vec<[f32; 2]> {
        let elevation = |share: f32| LOWEST + (HIGHEST - LOWEST) * share;
        match self {
            Self::Day => (0..DAY_STEPS)
                .map(|step| step as f32 / (DAY_STEPS - 1) as f32)
                .map(|day| [own_azimuth + 100.0 - 200.0 * day, elevation((PI * day).sin()).round()])
                .collect(),
            Self::Grid([azimuths, elevations]) => (0..azimuths * elevations)
                .map(|index| {
                    let height = (index / azimuths) as f32 / (elevations - 1).max(1) as f32;
                    [360.0 * (index % azimuths) as f32 / azimuths as f32, elevation(height)]
                })
                .collect(),
        }
    }
}
