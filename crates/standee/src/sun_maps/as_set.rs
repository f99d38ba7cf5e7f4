//! The sun's maps when its settings say how many: one around the target, or cascades.

use glam::Vec3;

use super::lattice::Lattice;
use super::placement::{FADE_START, Placement, Placing};
use super::receivers::{MAX_VIEW_HEIGHTS, view_height};
use super::slices::half_diagonal;
use crate::map::BLEND_BAND;
use crate::steps::stepped_size;
use crate::visible::visible_reach;
use crate::{Camera, MAX_CASCADES, MAX_SUN_MAPS, Shot, SunShadow};

/// Each automatic cascade is at most this much longer than the last, so that the first of four
/// covers at least 1% of the distance.
const MAX_SPLIT_RATIO: f32 = 4.6416;
/// Where the first automatic cascade ends, if the ratio allows.
const FIRST_SPLIT: f32 = 5.0;

/// What those maps keep from frame to frame.
#[derive(Clone, Debug, Default)]
pub(super) struct MapsAsSet {
    fitted_distance: Option<f32>,
    lattices: [Lattice; MAX_CASCADES],
}

impl MapsAsSet {
    /// Places the maps. Returns the centre and radius of the shadowed ball.
    pub fn fit(&mut self, shot: &Shot, placing: &mut Placing) -> (Vec3, f32) {
        let (camera, settings) = (shot.camera, &shot.sun.shadow);
        let count = settings.cascades as usize;
        let ball_center = if count == 1 { camera.target } else { camera.position };
        let distance = settings.distance.unwrap_or_else(|| {
            let needed = needed_reach(shot, ball_center) / FADE_START;
            *self.fitted_distance.insert(stepped_size(self.fitted_distance, needed))
        });
        let ends = cascade_ends(settings, distance);
        for (cascade, lattice) in self.lattices[..count].iter_mut().enumerate() {
            let (center, radius) = if count == 1 {
                (ball_center, distance)
            } else {
                slice_sphere(camera, ends[cascade], ends[cascade + 1])
            };
            let view_depth_end = ends[cascade + 1];
            let blend_band = if cascade + 1 < count { BLEND_BAND } else { 0.0 };
            let placement = Placement { center, radius, view_depth_end, blend_band, weight: 1.0 };
            placing.place(&placement, lattice, count);
        }
        self.lattices[count..].fill(Lattice::default());
        (ball_center, distance)
    }
}

/// How far from `center` shadows must reach to cover what is visible.
fn needed_reach(shot: &Shot, center: Vec3) -> f32 {
    let view_height = view_height(shot.camera);
    let reach = visible_reach(shot.camera, shot.receivers, center);
    let limit = if shot.sun.shadow.cascades == 1 {
        MAX_VIEW_HEIGHTS * view_height
    } else {
        *crate::error::LENGTHS.end()
    };
    reach.min(limit).max(view_height / 8.0)
}

/// 0, and then the view depth at which each cascade ends.
pub(crate) fn cascade_ends(settings: &SunShadow, distance: f32) -> [f32; MAX_SUN_MAPS + 1] {
    let split_count = settings.cascades as usize - 1;
    let ratio = (distance / FIRST_SPLIT).powf(1.0 / split_count.max(1) as f32);
    let ratio = ratio.clamp(2.0, MAX_SPLIT_RATIO);
    std::array::from_fn(|end| match settings.splits {
        _ if end == 0 => 0.0,
        _ if end > split_count => distance,
        Some(splits) => splits[end - 1].min(distance),
        None => distance / ratio.powi((split_count + 1 - end) as i32),
    })
}

/// A ball around the view between two depths, and its blending border. Unlike a box, it keeps its
/// size as the camera turns.
fn slice_sphere(camera: &Camera, near: f32, far: f32) -> (Vec3, f32) {
    let corner_squared = |depth| half_diagonal(camera, depth).powi(2);
    let widening = corner_squared(far) - corner_squared(near);
    let depth = ((near + far) / 2.0 + widening / (2.0 * (far - near))).min(far);
    let offset = Vec3::from(camera.line_of_sight()) * depth;
    let corners = [near, far].map(|end| camera.corner_offsets_at(end));
    let radius = corners.as_flattened().iter().map(|at| at.distance(offset)).fold(0.0, f32::max);
    // Stepped, so that a zoom doesn't change the texel in every frame.
    let radius = stepped_size(None, radius / (1.0 - BLEND_BAND));
    (camera.position + offset, radius)
}
