//! Sprites as rectangles in the world: as drawn, as casters, and where each pixel looks up.

use std::f64::consts::PI;

use glam::{DQuat, DVec2, DVec3, IVec2, UVec2, Vec2, Vec3};
use standee::{Alpha, Billboard, Caster, Frame, Lookup, Sprite};
use standee_pose::{Pose, SheetArt};

use crate::bvh::Ray;
use crate::turned::Turned;

/// The most points along each side of a frame that stand for its art.
const ART_POINTS: u32 = 32;

/// The directions that cards turn to.
#[derive(Clone, Copy)]
pub(crate) struct Bearings {
    /// `None` for an orthographic camera.
    pub camera_position: Option<DVec3>,
    pub camera_right: DVec3,
    pub camera_up: DVec3,
    pub toward_sun: DVec3,
    pub casters_mirrored: bool,
    pub min_length: f64,
    pub max_length: Option<f64>,
}

impl Bearings {
    /// With a lamp in the sun's place, for a card that stands on `pivot`.
    pub fn under_lamp(self, lamp: DVec3, pivot: DVec3) -> Self {
        let toward_lamp = (lamp - pivot).normalize_or(DVec3::Y);
        let apart = toward_lamp.x.atan2(toward_lamp.z) - self.camera_azimuth();
        Self {
            toward_sun: toward_lamp,
            casters_mirrored: apart.cos() < -1e-7,
            max_length: None,
            ..self
        }
    }

    pub fn camera_azimuth(&self) -> f64 {
        (-self.camera_right.z).atan2(self.camera_right.x)
    }

    fn sun_azimuth(&self) -> f64 {
        self.toward_sun.x.atan2(self.toward_sun.z)
    }

    /// The right and up of a card's caster that faces the sun, and whether it shows the sun its back.
    pub fn facing_sun(&self, billboard: Billboard, yaw: f64) -> ([DVec3; 2], bool) {
        let sun_azimuth = self.sun_azimuth();
        let is_mirrored = match billboard {
            Billboard::Upright | Billboard::Full => self.casters_mirrored,
            _ => (yaw - sun_azimuth).cos() < -1e-2,
        };
        let sun_right = right_of(sun_azimuth);
        let natural_length = self.toward_sun.y.clamp(1e-5, 1.0).asin().tan().recip();
        let height = self.max_length.map_or(1.0, |longest| (longest / natural_length).min(1.0));
        let away_from_sun = -DVec3::new(sun_azimuth.sin(), 0.0, sun_azimuth.cos());
        let leaning_up =
            DVec3::Y * height + away_from_sun * (self.min_length - natural_length).max(0.0);
        let right = if is_mirrored { -sun_right } else { sun_right };
        ([right, leaning_up], is_mirrored)
    }

    /// How far round from the camera's axis the line from a sprite to the camera lies. It counts
    /// in full down to a pitch of 50°, and not at all from 75°.
    fn turn_from_axis(&self, sprite: &Sprite, axis_azimuth: f64) -> f64 {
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

/// One frame of a sprite, placed in the world.
#[derive(Clone)]
pub(crate) struct Card<'a> {
    pub sprite: &'a Sprite,
    pub object: usize,
    sheet: &'a SheetArt,
    frame: &'a Frame,
    /// Where the top left of the frame's untrimmed cell is.
    pub origin: DVec3,
    /// One pixel's step along the art's x and y.
    pub steps: [DVec3; 2],
}

/// A sprite's cards for one camera.
#[derive(Clone)]
pub(crate) struct Cards<'a> {
    pub drawn: Card<'a>,
    /// The drawn frame where it stands among other things: upright, if it leans to the camera.
    pub standing: Card<'a>,
    /// The drawn frame in its caster's place, if its pixels look up their shadow there.
    pub on_caster: Option<Card<'a>>,
    pub caster: Option<Card<'a>>,
    /// If its caster turns to the light.
    pub turned: Option<Turned>,
}

impl<'a> Cards<'a> {
    /// Those of each sprite that is drawn. `bearings_at` is given its pivot.
    pub fn all(
        pose: &'a Pose,
        bearings_at: impl Fn(DVec3) -> Bearings + Copy,
    ) -> impl Iterator<Item = Self> {
        pose.crowds.iter().flat_map(move |crowd| {
            let sprites = crowd.sprites.iter().zip(&crowd.objects);
            sprites.filter_map(move |(sprite, &object)| {
                let bearings = bearings_at(Vec3::from(sprite.position).into());
                Self::new(sprite, object, &crowd.sheet, &bearings)
            })
        })
    }

    /// `None` if the sprite is not drawn.
    fn new(
        sprite: &'a Sprite,
        object: usize,
        sheet: &'a SheetArt,
        bearings: &Bearings,
    ) -> Option<Self> {
        let yaw = f64::from(sprite.yaw);
        let camera_azimuth = bearings.camera_azimuth();
        let sun_azimuth = bearings.sun_azimuth();
        let is_billboard = matches!(sprite.billboard, Billboard::Upright | Billboard::Full);
        let directions = sprite.directions.filter(|_| is_billboard);

        let style = sprite.style.unwrap_or_default();

        // The frame that is seen from `azimuth`, on the given right and up. The art is reversed
        // first if `is_reversed`, and then sheared and rolled.
        let reversible_card = |azimuth: f64, [right, up]: [DVec3; 2], is_reversed: bool| {
            let rolled = DQuat::from_axis_angle(DVec3::Z, style.roll.into());
            let in_plane = |art: DVec3| (rolled * art).x * right + (rolled * art).y * up;
            let (right, up) =
                (in_plane(DVec3::X), in_plane(DVec3::new(style.shear.into(), 1.0, 0.0)));
            let turn = if sprite.flip_x { azimuth - yaw } else { yaw - azimuth };
            let (offset, mirrored) = directions.map_or((0, false), |sides| sides.pick(turn as f32));
            let right = if (mirrored == sprite.flip_x) != is_reversed { right } else { -right };
            Card::new(sprite, object, sheet, sprite.frame.checked_add(offset)?, [right, up])
        };
        let card = |azimuth, axes| reversible_card(azimuth, axes, false);
        let standing = [right_of(if is_billboard { camera_azimuth } else { yaw }), DVec3::Y];
        let drawn_axes = match sprite.billboard {
            Billboard::Full => [bearings.camera_right, bearings.camera_up],
            Billboard::Flat => [standing[0], -DVec3::new(yaw.sin(), 0.0, yaw.cos())],
            Billboard::Fixed => {
                [standing[0], DQuat::from_axis_angle(standing[0], style.pitch.into()) * DVec3::Y]
            }
            _ => standing,
        };
        let seen_from = camera_azimuth + bearings.turn_from_axis(sprite, camera_azimuth);
        let drawn = card(seen_from, drawn_axes)?;

        let (facing_sun, is_mirrored) = bearings.facing_sun(sprite.billboard, yaw);
        let (caster, caster_axes) = match sprite.caster_in_use() {
            Caster::FaceSun if directions.is_some() => {
                (reversible_card(sun_azimuth, facing_sun, is_mirrored), facing_sun)
            }
            Caster::FaceSun => (card(sun_azimuth, facing_sun), facing_sun),
            Caster::AsDrawn => (Some(drawn.clone()), drawn_axes),
            _ => (None, drawn_axes),
        };
        let standing_axes = if sprite.billboard == Billboard::Full { standing } else { drawn_axes };
        let turned = (sprite.caster_in_use() == Caster::FaceSun).then(|| Turned {
            pivot: Vec3::from(sprite.position).into(),
            axes: facing_sun,
            standing_axes,
        });
        let looks_up_on_caster = sprite.lookup == Lookup::Caster && caster.is_some();
        let on_caster = looks_up_on_caster.then(|| card(seen_from, caster_axes)).flatten();
        let standing = card(seen_from, standing_axes)?;
        let is_drawn = sprite.opacity > 0.0 && drawn.origin.is_finite();
        is_drawn.then_some(Self { drawn, standing, on_caster, caster, turned })
    }
}

/// The level right of something that faces an azimuth.
pub(crate) fn right_of(azimuth: f64) -> DVec3 {
    DVec3::new(azimuth.cos(), 0.0, -azimuth.sin())
}

/// How far toward the sun a point is clear of a caster, whose corners are in reading order.
pub(crate) fn distance_past(point: DVec3, toward_sun: DVec3, corners: [DVec3; 4]) -> f64 {
    let ray = Ray { origin: point, direction: toward_sun };
    // Once it is past the caster's top, or nearer the sun than all of it, it is clear.
    let most =
        |along: DVec3| corners.iter().fold(0.0, |most, corner| along.dot(corner - point).max(most));
    let to_top = most(toward_sun).min(most(DVec3::Y) / toward_sun.y);
    let to_plane = ray.meet(corners[0], [1, 2].map(|index| corners[index] - corners[0]));
    to_plane.map_or(0.0, |(distance, _)| distance.min(to_top))
}

impl<'a> Card<'a> {
    fn new(
        sprite: &'a Sprite,
        object: usize,
        sheet: &'a SheetArt,
        frame: u32,
        [right, up]: [DVec3; 2],
    ) -> Option<Self> {
        let frame = sheet.frames.get(frame as usize)?;
        let pixel_size = Vec2::from(sprite.pixel_size()).as_dvec2();
        let pivot = Vec2::from(sprite.pivot.unwrap_or(frame.pivot)).as_dvec2();
        let mut steps = [right * pixel_size.x, -up * pixel_size.y];
        let mut origin =
            Vec3::from(sprite.position).as_dvec3() - steps[0] * pivot.x - steps[1] * pivot.y;
        if sprite.flip_y {
            origin += steps[1] * f64::from(frame.cell_size[1]);
            steps[1] = -steps[1];
        }
        Some(Self { sprite, object, sheet, frame, origin, steps })
    }

    pub fn point(&self, pixel: DVec2) -> DVec3 {
        self.origin + self.steps[0] * pixel.x + self.steps[1] * pixel.y
    }

    pub fn corners(&self) -> [DVec3; 4] {
        let size = UVec2::from(self.frame.cell_size).as_dvec2();
        let outline = f64::from(self.sprite.style.map_or(0.0, |style| style.outline_width));
        let corner = |share: DVec2| self.point(share * (size + 2.0 * outline) - outline);
        [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(corner)
    }

    pub fn normal(&self) -> DVec3 {
        self.steps[0].cross(self.steps[1]).normalize()
    }

    /// The distance to where a ray meets a pixel that is at least half solid, and that place in the
    /// cell.
    pub fn hit(&self, ray: Ray) -> Option<(f64, DVec2)> {
        let (distance, pixel) = ray.meet(self.origin, self.steps)?;
        (self.outlined_alpha(pixel.into()) >= 0.5).then_some((distance, pixel.into()))
    }

    /// The distance at which it stops some of a ray's light, and what share.
    pub fn stop(&self, ray: Ray) -> Option<(f64, f64)> {
        let adds = self.sprite.style.is_some_and(|style| style.alpha == Alpha::Add);
        let (distance, pixel) = ray.meet(self.origin, self.steps).filter(|_| !adds)?;
        let share = self.outlined_alpha(pixel.into()) * f64::from(self.sprite.opacity.min(1.0));
        (share > 0.0).then_some((distance, share))
    }

    /// Points spread over its art, in the world.
    pub fn art_points(&self) -> impl Iterator<Item = DVec3> {
        let [width, height] = self.frame.cell_size;
        let across = |length: u32| (0..length).step_by(length.div_ceil(ART_POINTS).max(1) as usize);
        let pixels = across(height).flat_map(move |y| across(width).map(move |x| UVec2::new(x, y)));
        let middles = pixels.map(|pixel| pixel.as_dvec2() + 0.5);
        middles.filter(|&pixel| self.alpha(pixel) > 0.0).map(|pixel| self.point(pixel))
    }

    /// The art's alpha at a point of its plane. `None` outside its cell.
    pub fn alpha_at(&self, point: DVec3) -> Option<f64> {
        let ray = Ray { origin: point + self.normal(), direction: -self.normal() };
        let pixel = DVec2::from(ray.meet(self.origin, self.steps)?.1);
        let size = UVec2::from(self.frame.cell_size).as_dvec2();
        (pixel.min_element() >= 0.0 && pixel.cmplt(size).all()).then(|| self.alpha(pixel))
    }

    /// An outline is the art again, stepped up to three times each way within its width.
    fn outlined_alpha(&self, pixel: DVec2) -> f64 {
        let width = f64::from(self.sprite.style.map_or(0.0, |style| style.outline_width));
        let count = width.ceil().clamp(0.0, 3.0) as i32;
        let steps = (-count..=count)
            .flat_map(|y| (-count..=count).map(move |x| IVec2::new(x, y).as_dvec2()));
        let within = steps.filter(|step| step.length() <= f64::from(count) + 0.5);
        let alphas = within.map(|step| self.alpha(pixel + step * width / f64::from(count.max(1))));
        alphas.fold(0.0, f64::max)
    }

    /// Of the nearest pixel: 0 or 1 for a cut-out.
    fn alpha(&self, pixel: DVec2) -> f64 {
        let alpha = f64::from(self.stored_alpha(pixel).unwrap_or(0)) / 255.0;
        match self.sprite.style.unwrap_or_default() {
            style if style.alpha == Alpha::Cutout => {
                f64::from(alpha > 0.0 && alpha >= style.cutoff.into())
            }
            _ => alpha,
        }
    }

    fn stored_alpha(&self, pixel: DVec2) -> Option<u8> {
        let trimmed = pixel.floor() - UVec2::from(self.frame.trim_offset).as_dvec2();
        let size = UVec2::from(self.frame.size);
        if trimmed.min_element() < 0.0 || trimmed.cmpge(size.as_dvec2()).any() {
            return None;
        }
        let upright = trimmed.as_uvec2();
        let stored = match self.frame.rotated {
            true => UVec2::new(size.y - 1 - upright.y, upright.x),
            false => upright,
        };
        let texel = UVec2::from(self.frame.atlas_position) + stored;
        Some(self.sheet.image.get_pixel_checked(texel.x, texel.y)?[3])
    }
}
