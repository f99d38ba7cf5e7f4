//! Sprites as rectangles in the world: as drawn, as casters, and where each pixel looks up.

use std::f64::consts::{FRAC_PI_4, TAU};

use glam::{DQuat, DVec2, DVec3, IVec2, UVec2, Vec2, Vec3};
use standee::{Alpha, Billboard, Caster, Directions, Frame, Lookup, Sampling, SidePlace, Sprite};
use standee_pose::{Pose, SheetArt};

use crate::bearings::{Bearings, right_of};
use crate::bvh::Ray;
use crate::textures::bilinear;
use crate::turned::Turned;

/// The most points along each side of a frame that stand for its art.
const ART_POINTS: u32 = 32;
/// The next side of a sheet starts to cast when it is only this much further from the turn.
const SIDE_OVERLAP: f64 = 12_f64.to_radians();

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
    /// The sprite's layer, on the side that it shows.
    pub layer: f64,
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
    /// A narrowed card in the same plane, while the caster turns round or changes sides.
    pub second_caster: Option<Card<'a>>,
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
        let is_billboard = matches!(sprite.billboard, Billboard::Upright | Billboard::Full);
        let directions = sprite.directions_within(sheet.frames.len()).filter(|_| is_billboard);

        let style = sprite.style.unwrap_or_default();

        let turn_from = |azimuth: f64| if sprite.flip_x { azimuth - yaw } else { yaw - azimuth };
        // The frame that is seen at a turn, on the given right and up. The art is reversed first if
        // `is_reversed`, and then sheared and rolled.
        let reversible_card = |turn: f64, [right, up]: [DVec3; 2], is_reversed: bool| {
            let (offset, mirrored) = directions.map_or((0, false), |sides| sides.pick(turn as f32));
            let mirror = if (mirrored == sprite.flip_x) != is_reversed { 1.0 } else { -1.0 };
            let rolled =
                DQuat::from_rotation_z(f64::from(style.roll) + mirror * f64::from(style.turn));
            let in_plane = |art: DVec3| (rolled * art).x * right + (rolled * art).y * up;
            let axes = [mirror * DVec3::X, DVec3::new(style.shear.into(), 1.0, 0.0)].map(in_plane);
            let side = directions.map(|sides| sides.side_at(turn as f32));
            let place = side.map_or_else(SidePlace::default, |side| style.side_places.on(side));
            let mut card =
                Card::new(sprite, object, sheet, sprite.frame.checked_add(offset)?, axes)?;
            let moved = Vec2::from(place.offset.map(f32::from)) * Vec2::from(sprite.pixel_size());
            let rightward = if mirrored { -axes[0] } else { axes[0] };
            card.origin += rightward * f64::from(moved.x) + axes[1] * f64::from(moved.y);
            card.layer = if place.layer == 0 { card.layer } else { place.layer.into() };
            Some(card)
        };
        let card = |azimuth, axes| reversible_card(turn_from(azimuth), axes, false);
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

        let facing = bearings.facing(sprite.billboard, yaw);
        let turn = turn_from(facing.azimuth());
        let facing =
            facing.toppled(standing[0], if is_billboard { style.roll.into() } else { 0.0 });
        let (caster, second_caster, caster_axes) = match (sprite.caster_in_use(), directions) {
            (Caster::FaceSun, Some(directions)) => {
                let side = |turn, axes| reversible_card(turn, axes, facing.mirror < 0.0);
                let (next_turn, width) = next_side(directions, turn);
                let second = facing.narrowed_axes(width).and_then(|axes| side(next_turn, axes));
                (side(turn, facing.axes), second, facing.axes)
            }
            (Caster::FaceSun, None) => {
                let second = facing.reversed_axes().and_then(|axes| card(0.0, axes));
                (card(0.0, facing.axes), second, facing.axes)
            }
            (Caster::AsDrawn, _) => (Some(drawn.clone()), None, drawn_axes),
            _ => (None, None, drawn_axes),
        };
        let standing_axes = if sprite.billboard == Billboard::Full { standing } else { drawn_axes };
        let turned = (sprite.caster_in_use() == Caster::FaceSun).then(|| Turned {
            pivot: Vec3::from(sprite.position).into(),
            front: facing.front,
            axes: facing.axes,
            standing_axes,
        });
        let looks_up_on_caster = sprite.lookup == Lookup::Caster && caster.is_some();
        let on_caster = looks_up_on_caster.then(|| card(seen_from, caster_axes)).flatten();
        let standing = card(seen_from, standing_axes)?;
        let is_drawn = sprite.opacity > 0.0 && drawn.origin.is_finite();
        is_drawn.then_some(Self { drawn, standing, on_caster, caster, second_caster, turned })
    }
}

/// Of the shown sides to either hand of a turn, the one that isn't picked: its own turn, and the
/// share of its width that casts.
fn next_side(directions: Directions, turn: f64) -> (f64, f64) {
    let own = directions.order().map(|side| f64::from(side as u8) * FRAC_PI_4);
    let shown: Vec<_> = own.flat_map(|angle| [angle, -angle]).collect();
    let [before, after] = [-1.0, 1.0].map(|hand: f64| {
        let gaps = shown.iter().map(|angle| (hand * (angle - turn) - hand * 1e-9).rem_euclid(TAU));
        hand * gaps.fold(TAU, f64::min)
    });
    let pick = |gap: f64| directions.pick((turn + gap) as f32);
    let other = if pick(before) == pick(0.0) { after } else { before };
    (turn + other, (1.0 - (after + before).abs() / SIDE_OVERLAP).max(0.0))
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
        Some(Self { sprite, object, sheet, frame, origin, steps, layer: sprite.layer.into() })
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

    /// It is 0 or 1 for a cut-out.
    fn alpha(&self, pixel: DVec2) -> f64 {
        let stored = |pixel| f64::from(self.stored_alpha(pixel).unwrap_or(0)) / 255.0;
        let style = self.sprite.style.unwrap_or_default();
        let alpha = match style.sampling {
            Sampling::Smooth => bilinear(pixel, stored),
            _ => stored(pixel),
        };
        match style {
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
