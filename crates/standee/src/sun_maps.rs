//! Fitting the sun's single map, or its cascades.

use glam::{Vec2, Vec3};

use crate::grid::{Basis, Grid};
use crate::map::BLEND_BAND;
use crate::steps::stepped_size;
use crate::visible::visible_reach;
use crate::{Aabb, Camera, MAX_CASCADES, Map, Role, Shot, SunShadow};

/// The share of the distance at which shadows start to fade.
pub(crate) const FADE_START: f32 = 0.9;
/// A fitted single map reaches at most this many view heights from the target, or a glimpse of the
/// horizon would spread it thin.
const MAX_VIEW_HEIGHTS: f32 = 8.0;
/// Each automatic cascade is at most this much longer than the last, so that the first of four
/// covers at least 1% of the distance.
const MAX_SPLIT_RATIO: f32 = 4.6416;
/// Where the first automatic cascade ends, if the ratio allows.
const FIRST_SPLIT: f32 = 5.0;

/// What the sun's maps keep from frame to frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct SunMaps {
    fitted_distance: Option<f32>,
    grids: [Option<Grid>; MAX_CASCADES],
}

impl SunMaps {
    /// Appends the maps, finest first. Returns the centre and radius of the shadowed ball.
    pub fn fit(&mut self, shot: &Shot, maps: &mut Vec<Map>) -> (Vec3, f32) {
        let (camera, settings) = (shot.camera, &shot.sun.shadow);
        let count = settings.cascades as usize;
        let center = if count == 1 {
            camera.target
        } else {
            camera.position
        };
        let distance = settings.distance.unwrap_or_else(|| {
            let needed = needed_reach(shot, center) / FADE_START;
            *(self.fitted_distance).insert(stepped_size(self.fitted_distance, needed))
        });
        let basis = Basis::new(shot.sun.toward_sun.into(), settings.filter);
        let ends = cascade_ends(settings, distance);
        for (cascade, grid) in self.grids[..count].iter_mut().enumerate() {
            let (map_center, radius) = if count == 1 {
                (center, distance)
            } else {
                slice_sphere(camera, ends[cascade], ends[cascade + 1])
            };
            let texel_size = 2.0 * radius / settings.resolution as f32;
            let grid = *grid.insert(Grid::following(*grid, basis, texel_size, map_center));
            let role = Role::Sun {
                cascade: cascade as u32,
            };
            let depths = [radius, radius, settings.pullback];
            maps.push(Map {
                blends: cascade + 1 < count,
                filter: settings.filter,
                quality: settings.quality,
                max_blocker_distance: settings.pullback + radius,
                ..Map::new(role, grid, settings.resolution, map_center, depths)
                    .with_steady_depth(2.0 * radius)
            });
        }
        (center, distance)
    }
}

/// How far from `center` shadows must reach to cover what is visible.
fn needed_reach(shot: &Shot, center: Vec3) -> f32 {
    let camera = shot.camera;
    let target_depth = camera.target.distance(camera.position).max(0.01);
    let view_height = 2.0 * camera.lens.half_height_at(target_depth);
    let near_target = MAX_VIEW_HEIGHTS * view_height;
    let reach = if shot.receivers.is_empty() {
        let flat = Vec3::new(near_target, 0.0, near_target);
        let room = Vec3::Y * view_height / 4.0;
        let ground = Aabb::new(camera.target - flat - room, camera.target + flat + room);
        visible_reach(camera, &[ground], center)
    } else {
        visible_reach(camera, shot.receivers, center)
    };
    let limit = if shot.sun.shadow.cascades == 1 {
        near_target
    } else {
        *crate::error::LENGTHS.end()
    };
    reach.min(limit).max(view_height / 8.0)
}

/// 0, and then the view depth at which each cascade ends.
pub(crate) fn cascade_ends(settings: &SunShadow, distance: f32) -> [f32; MAX_CASCADES + 1] {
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
    let corner_squared = |depth| Vec2::from(camera.half_size_at(depth)).length_squared();
    let widening = corner_squared(far) - corner_squared(near);
    let depth = ((near + far) / 2.0 + widening / (2.0 * (far - near))).min(far);
    let radius = (corner_squared(far) + (far - depth).powi(2)).sqrt();
    // Stepped, so that a zoom doesn't change the texel in every frame.
    let radius = stepped_size(None, radius / (1.0 - BLEND_BAND));
    (camera.position + camera.forward * depth, radius)
}
