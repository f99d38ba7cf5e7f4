//! Which way cards and their casters face.

use std::f64::consts::PI;

use glam::{DVec3, Vec3};
use standee::{Billboard, Sprite};

/// The directions that cards turn to.
#[derive(Clone, Copy)]
pub(crate) struct Bearings {
    /// `None` for an orthographic camera.
    pub camera_position: Option<DVec3>,
    pub camera_right: DVec3,
    pub camera_up: DVec3,
    pub toward_sun: DVec3,
    /// From 1, when billboards' casters show the light their fronts, to −1 for their backs.
    pub caster_mirror: f64,
    pub min_length: f64,
    pub max_length: Option<f64>,
}

/// How a caster that turns to the light stands.
#[derive(Clone, Copy)]
pub(crate) struct Facing {
    /// Level and unit.
    pub front: DVec3,
    /// Its right, which is reversed if it is mirrored, and its up.
    pub axes: [DVec3; 2],
    /// As a [`Bearings::caster_mirror`], for this card.
    pub mirror: f64,
}

impl Facing {
    pub fn azimuth(&self) -> f64 {
        self.front.x.atan2(self.front.z)
    }

    /// Its axes with a share of its width. `None` if that is nothing.
    pub fn narrowed_axes(&self, share: f64) -> Option<[DVec3; 2]> {
        (share.abs() > 1e-4).then_some([self.axes[0] * share, self.axes[1]])
    }

    /// Turned back toward a drawn card with this right, as far as that is rolled onto its side.
    pub fn toppled(self, card_right: DVec3, roll: f64) -> Self {
        let share = 0.75 * roll.sin().powi(2) * self.mirror.abs();
        let right = self.axes[0].lerp(card_right, share).normalize();
        let front = right.cross(DVec3::Y) * if self.mirror < 0.0 { -1.0 } else { 1.0 };
        Self { front, axes: [right, self.axes[1]], ..self }
    }

    /// While it turns round, the axes of a second card that casts the other way.
    pub fn reversed_axes(&self) -> Option<[DVec3; 2]> {
        self.narrowed_axes(self.mirror.abs() - 1.0)
    }
}

impl Bearings {
    /// With a lamp in the sun's place, for a card that stands on `pivot`.
    pub fn under_lamp(self, lamp: DVec3, pivot: DVec3) -> Self {
        let toward_sun = (lamp - pivot).normalize_or(DVec3::Y);
        let turned = Self { toward_sun, max_length: None, ..self };
        Self { caster_mirror: turned.mirror_beside(self.camera_azimuth()), ..turned }
    }

    pub fn camera_azimuth(&self) -> f64 {
        (-self.camera_right.z).atan2(self.camera_right.x)
    }

    /// How the caster of a card with this billboard and yaw faces the light.
    pub fn facing(&self, billboard: Billboard, yaw: f64) -> Facing {
        let mirror = match billboard {
            Billboard::Upright | Billboard::Full => self.caster_mirror,
            _ => self.mirror_beside(yaw),
        };
        let [front, up] = self.front_and_up();
        let right = DVec3::Y.cross(front);
        Facing { front, axes: [if mirror < 0.0 { -right } else { right }, up], mirror }
    }

    /// A caster turns round as the light goes from just behind side-on to 16° behind a card that
    /// faces an azimuth.
    fn mirror_beside(&self, azimuth: f64) -> f64 {
        let agreement = DVec3::Y.cross(self.front_and_up()[0]).dot(right_of(azimuth));
        (1.0 + 2.0 * (agreement + 0.02) / 0.26).clamp(-1.0, 1.0)
    }

    /// Where a shadow would be shorter than `min_length`, the caster leans to keep it so long, and
    /// the shadow swings toward −Z. It is drawn in where the swing would make it jump.
    fn front_and_up(&self) -> [DVec3; 2] {
        let level = self.toward_sun.with_y(0.0);
        let natural_shadow = -level / self.toward_sun.y.max(1e-5);
        if natural_shadow.length() >= self.min_length {
            let squash = self.max_length.map_or(1.0, |most| most / natural_shadow.length());
            return [level.normalize_or(DVec3::Z), DVec3::Y * squash.min(1.0)];
        }
        // How far the light is from the zenith, where 1 is as far as casters lean.
        let from_zenith = level / self.min_length.atan().sin();
        let swung = from_zenith + DVec3::Z * (1.0 - from_zenith.length()).powi(2);
        let front = swung.normalize_or(DVec3::Z);
        let shadow = -front * self.min_length * (4.0 * swung.length()).min(1.0);
        [front, DVec3::Y + shadow - natural_shadow]
    }

    /// How far round from the camera's axis the line from a sprite to the camera lies. It counts
    /// in full down to a pitch of 50°, and not at all from 75°.
    pub fn turn_from_axis(&self, sprite: &Sprite, axis_azimuth: f64) -> f64 {
        let follows_line = sprite.directions.is_some_and(|sides| !sides.is_along_view_axis());
        let Some(camera) = self.camera_position.filter(|_| follows_line) else {
            return 0.0;
        };
        let line = camera - Vec3::from(sprite.position).as_dvec3();
        let turn = (line.x.atan2(line.z) - axis_azimuth + PI).rem_euclid(2.0 * PI) - PI;
        let [start, end] = [50_f64, 75.0].map(|pitch| pitch.to_radians().sin());
        let descent = self.camera_right.cross(self.camera_up).y;
        let share = ((end - descent) / (end - start)).clamp(0.0, 1.0);
        turn * share * share * (3.0 - 2.0 * share)
    }
}

/// The level right of something that faces an azimuth.
pub(crate) fn right_of(azimuth: f64) -> DVec3 {
    DVec3::new(azimuth.cos(), 0.0, -azimuth.sin())
}
