//! The sun's course through a day, and the colours that go with it.

use std::f64::consts::PI;

use glam::{DQuat, DVec3, Vec3};
use standee_pose::Sky;

/// How many times faster the night passes.
const NIGHT_HASTE: f64 = 5.0;
/// The sun's elevation in degrees at the end of twilight, where the haste sets in.
const NIGHTFALL: f64 = -6.0;

/// The moon's linear colour, as a share of the sun's intensity.
const MOONLIGHT: Vec3 = Vec3::new(0.09, 0.14, 0.26);
/// The moon's elevation in degrees at which it is at full strength.
const MOONRISE: f32 = 14.0;

/// A day and night cycle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Day {
    /// Seconds from one noon to the next. At 0 the sun stands still.
    pub length: f32,
    /// Degrees that the sun's axis rises over −Z.
    pub latitude: f32,
    /// A dim, cool light opposite the sun, which casts while the sun is down.
    pub moon: bool,
}

impl Day {
    /// A day of `length` seconds at a middling latitude, with no moon.
    pub fn new(length: f32) -> Self {
        Self { length, latitude: 40.0, moon: false }
    }

    /// The direction toward a sun that stood at `start` at time zero. It sets toward −X.
    /// With no moon to show, the night passes in haste.
    pub(crate) fn toward_sun(&self, start: DVec3, seconds: f32) -> DVec3 {
        let haste = if self.moon { 1.0 } else { NIGHT_HASTE };
        let (rise, run) = f64::from(self.latitude).to_radians().sin_cos();
        let axis = DVec3::new(0.0, rise, -run);
        let toward_noon = DVec3::new(0.0, run, rise);
        let start_hour = f64::atan2(-start.x, start.dot(toward_noon));

        // The sun's height is `mean + swing · cos(hour)`, with the hour in radians from noon.
        let mean = start.dot(axis) * rise;
        let swing = (start.reject_from_normalized(axis).length() * run).max(f64::MIN_POSITIVE);
        let dusk = ((NIGHTFALL.to_radians().sin() - mean) / swing).clamp(-1.0, 1.0).acos();
        let stretch_night = |angle: f64, factor: f64| {
            (angle.abs().min(dusk) + (angle.abs() - dusk).max(0.0) * factor).copysign(angle)
        };

        // The clock runs evenly, and reads as the hour does by day.
        let midnight = stretch_night(PI, haste.recip());
        let days =
            if self.length > 0.0 { f64::from(seconds) / f64::from(self.length) } else { 0.0 };
        let clock = stretch_night(start_hour, haste.recip()) + 2.0 * midnight * days;
        let hour = stretch_night((clock + midnight).rem_euclid(2.0 * midnight) - midnight, haste);
        DQuat::from_axis_angle(axis, start_hour - hour) * start
    }
}

/// What a moon `elevation` degrees high gives, for a sun of intensity 1. It starts from nothing,
/// where the sun has ended.
pub(crate) fn moonlight(elevation: f32) -> Vec3 {
    MOONLIGHT * (elevation / MOONRISE).min(1.0)
}

/// A scene's light, in linear colours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Daylight {
    pub sunlight: Vec3,
    pub ambient: Vec3,
    pub sky: Sky,
}

/// How the light differs from full day at one elevation of the sun.
struct Mood {
    /// Degrees.
    elevation: f32,
    /// Multiplies the sunlight.
    sunlight: [f32; 3],
    /// Multiplies the ambient light.
    ambient: [f32; 3],
    zenith: [f32; 3],
    horizon: [f32; 3],
    /// How much of the day's own sky shows through those two.
    day_sky: f32,
}

/// Night, the blue hour, afterglow, sunset, the golden hour, afternoon and full day.
#[rustfmt::skip]
const MOODS: [Mood; 7] = [
    Mood { elevation: -16.0, sunlight: [0.0; 3],           ambient: [0.26, 0.36, 0.78], zenith: [0.004, 0.008, 0.035], horizon: [0.018, 0.035, 0.10], day_sky: 0.0 },
    Mood { elevation: -6.0,  sunlight: [0.0; 3],           ambient: [0.50, 0.48, 0.95], zenith: [0.018, 0.030, 0.14],  horizon: [0.20, 0.11, 0.28],   day_sky: 0.0 },
    Mood { elevation: 0.0,   sunlight: [0.0; 3],           ambient: [0.95, 0.68, 0.92], zenith: [0.06, 0.08, 0.28],    horizon: [0.85, 0.26, 0.20],   day_sky: 0.0 },
    Mood { elevation: 4.0,   sunlight: [0.95, 0.36, 0.13], ambient: [1.00, 0.76, 0.92], zenith: [0.11, 0.15, 0.42],    horizon: [1.00, 0.42, 0.18],   day_sky: 0.05 },
    Mood { elevation: 11.0,  sunlight: [1.00, 0.64, 0.34], ambient: [0.98, 0.86, 0.96], zenith: [0.16, 0.26, 0.58],    horizon: [1.00, 0.64, 0.33],   day_sky: 0.3 },
    Mood { elevation: 21.0,  sunlight: [1.00, 0.88, 0.70], ambient: [1.00, 0.96, 0.99], zenith: [0.16, 0.32, 0.70],    horizon: [0.95, 0.80, 0.58],   day_sky: 0.75 },
    Mood { elevation: 34.0,  sunlight: [1.0; 3],           ambient: [1.0; 3],           zenith: [0.0; 3],              horizon: [0.0; 3],             day_sky: 1.0 },
];

impl Daylight {
    /// What full day's light becomes when the sun stands `elevation` degrees high.
    pub fn at_elevation(&self, elevation: f32) -> Self {
        let next =
            MOODS.partition_point(|mood| mood.elevation < elevation).clamp(1, MOODS.len() - 1);
        let (low, high) = (&MOODS[next - 1], &MOODS[next]);
        let progress =
            ((elevation - low.elevation) / (high.elevation - low.elevation)).clamp(0.0, 1.0);
        let blend = |color: &dyn Fn(&Mood) -> Vec3| color(low).lerp(color(high), progress);
        Self {
            sunlight: self.sunlight * blend(&|mood| mood.sunlight.into()),
            ambient: self.ambient * blend(&|mood| mood.ambient.into()),
            sky: Sky {
                zenith: blend(&|mood| Vec3::from(mood.zenith).lerp(self.sky.zenith, mood.day_sky)),
                horizon: blend(&|mood| {
                    Vec3::from(mood.horizon).lerp(self.sky.horizon, mood.day_sky)
                }),
                haze: self.sky.haze,
            },
        }
    }
}
