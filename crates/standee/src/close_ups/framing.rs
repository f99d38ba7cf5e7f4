//! Fitting maps to the part of a character that is in view.

use glam::{Vec2, Vec3};

use super::choice::{Choice, HYSTERESIS};
use super::live::{Kind, Slice, Wish};
use crate::grid::Basis;
use crate::map::BLEND_BAND;
use crate::visible::visit_visible_corners;
use crate::{Aabb, Camera, Character, Map};

/// A map is fine enough while it is at most this many times as wide as the picture is tall.
const WIDEST: f32 = 2.5;
/// One that isn't this many times finer than the character's whole map doesn't pay.
const LEAST_GAIN: f32 = 1.3;
/// About the share of a map's side that is left within its border, once its size is rounded up.
const LEAST_FILL: f32 = 0.75;
/// Only bounds are known, so an eye may be anywhere along the view through its character. That is
/// cut into up to this many slices.
const MOST_SLICES: u8 = 3;
/// Where the camera is inside the bounds, the first slice is sized as if they began at this share of
/// the depth at which they end.
const NEAREST_SHARE: f32 = 0.1;

/// The part of a character's bounds that is in view.
#[derive(Clone, Copy)]
pub(super) struct SeenPart<'a> {
    camera: &'a Camera,
    basis: Basis,
    /// Across the light, from the camera: the least corner and the greatest.
    rectangle: [Vec2; 2],
    depths: [f32; 2],
    /// The middle and the radius of a ball around it.
    pub ball: (Vec3, f32),
}

impl<'a> SeenPart<'a> {
    pub fn of(camera: &'a Camera, character: &Character, basis: &Basis) -> Option<Self> {
        let (planes, subject) = (camera.planes(), character.subject());
        let (mut rectangle, mut depths) = (NO_RECTANGLE, [f32::INFINITY, 0.0_f32]);
        let mut offsets = Aabb::EMPTY;
        visit_visible_corners(camera, &planes, &subject, |corner| {
            rectangle = holding(rectangle, basis, corner);
            let depth = corner.dot(camera.forward);
            depths = [depths[0].min(depth), depths[1].max(depth)];
            offsets = offsets.union(Aabb::around([corner]));
        });
        let (middle, mut radius) = (Vec3::from(offsets.center()), 0.0_f32);
        visit_visible_corners(camera, &planes, &subject, |corner| {
            radius = radius.max(corner.distance(middle))
        });
        let ball = (camera.position + middle, radius);
        (depths[1] > 0.0 && radius > 1e-4).then_some(Self {
            camera,
            basis: *basis,
            rectangle,
            depths,
            ball,
        })
    }

    /// The middle and the half-size of a square across the light that holds it.
    pub fn square(&self) -> (Vec3, f32) {
        let [least, most] = self.rectangle;
        let middle = least.midpoint(most);
        let height = (self.ball.0 - self.camera.position).dot(self.basis.toward_sun);
        let offset = self.basis.right * middle.x
            + self.basis.down * middle.y
            + self.basis.toward_sun * height;
        (self.camera.position + offset, ((most - least).max_element() / 2.0).max(1e-4))
    }

    /// The view depth at a share of the way through it. Near things are large, so it is in ratio.
    fn depth_at(&self, share: f32) -> f32 {
        let [near, far] = self.depths;
        let start = near.max(NEAREST_SHARE * far);
        if share == 0.0 { near } else { start * (far / start).powf(share) }
    }

    fn sliced(&self, Slice { index, count }: Slice) -> Self {
        let ends = [index, index + 1].map(|end| self.depth_at(f32::from(end) / f32::from(count)));
        let corners = ends.into_iter().flat_map(|depth| self.camera.corner_offsets_at(depth));
        let [least, most] =
            corners.fold(NO_RECTANGLE, |held, corner| holding(held, &self.basis, corner));
        Self { rectangle: [least.max(self.rectangle[0]), most.min(self.rectangle[1])], ..*self }
    }
}

const NO_RECTANGLE: [Vec2; 2] = [Vec2::INFINITY, Vec2::NEG_INFINITY];

fn holding([least, most]: [Vec2; 2], basis: &Basis, offset: Vec3) -> [Vec2; 2] {
    let across = Vec2::new(offset.dot(basis.right), offset.dot(basis.down));
    [least.min(across), most.max(across)]
}

/// The maps of what is seen of a character, if it is too close for its whole map. `held` are the
/// kinds that it had in the last frame.
pub(super) fn wishes(
    camera: &Camera,
    choice: &Choice,
    upright: Basis,
    sun_maps: &[Map],
    mut held: impl Iterator<Item = Kind>,
) -> impl Iterator<Item = Wish> {
    let basis = upright.rolled_for(choice.character.shadow.filter);
    let held_count = held.find_map(|kind| match kind {
        Kind::Seen(slice) => Some(slice.count),
        _ => None,
    });
    let whole = choice.character.focus.reach(&basis)[0];
    SeenPart::of(camera, &choice.character, &basis).into_iter().flat_map(move |seen| {
        // One that is coarser than the sun's would go unused.
        let suns = sun_maps
            .iter()
            .find(|map| map.covers(seen.ball.0))
            .map_or(f32::INFINITY, Map::texel_size);
        let as_fine_as_suns = suns * choice.resolution as f32 / 2.0 * LEAST_FILL;
        let enough = (WIDEST * camera.lens.half_height_at(seen.depth_at(0.5))).min(as_fine_as_suns);
        let needed = (seen.square().1 / enough).min(MOST_SLICES.into());
        let suits = |&count: &u8| {
            (f32::from(count - 1) / HYSTERESIS..=f32::from(count) * HYSTERESIS).contains(&needed)
        };
        let count = held_count.filter(suits).unwrap_or((needed.ceil() as u8).max(1));
        let finest_of = |count| seen.sliced(Slice { index: 0, count }).square().1;
        // Slices are no narrower where the view is wider than it is deep.
        let gain = LEAST_GAIN / if held_count == Some(count) { HYSTERESIS } else { 1.0 };
        let count = if finest_of(1) > gain * finest_of(count) { count } else { 1 };
        let finest = finest_of(count);
        let pays = whole * held_count.map_or(1.0, |_| HYSTERESIS) > enough.max(LEAST_GAIN * finest);
        (0..count).filter(move |_| pays).map(move |index| {
            let slice = Slice { index, count };
            let (center, half_size) = seen.sliced(slice).square();
            choice.wish(Kind::Seen(slice), center, half_size / (1.0 - BLEND_BAND))
        })
    })
}
