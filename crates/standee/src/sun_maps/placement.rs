//! What both ways of fitting the sun's maps share.

use glam::Vec3;

use crate::grid::{Basis, Grid};
use crate::{Aabb, Camera, Map, Role, Shot, Sun};

/// The share of the distance at which shadows start to fade.
pub(crate) const FADE_START: f32 = 0.9;
/// A single map around the target reaches at most this many view heights from it, or a glimpse of
/// the horizon would spread it thin.
pub(super) const MAX_VIEW_HEIGHTS: f32 = 8.0;
/// For maps that follow the view, ground that is only assumed reaches at least this many metres.
const ASSUMED_GROUND_REACH: f32 = 150.0;

/// Where one of the sun's maps lies.
pub(super) struct Placement {
    pub cascade: usize,
    pub center: Vec3,
    /// Half of its side, and of the depth that it serves.
    pub radius: f32,
    pub view_depth_end: f32,
}

impl Placement {
    /// `grid` is the last frame's, and becomes this one's.
    pub fn map(&self, sun: &Sun, grid: &mut Option<Grid>) -> Map {
        let (settings, center, radius) = (&sun.shadow, self.center, self.radius);
        let basis = Basis::new(sun.toward_sun.into(), settings.filter);
        let texel_size = 2.0 * radius / settings.resolution as f32;
        let grid = *grid.insert(Grid::following(*grid, basis, texel_size, center));
        let role = Role::Sun { cascade: self.cascade as u32 };
        let depths = [radius, radius, settings.pullback];
        Map {
            filter: settings.filter,
            quality: settings.quality,
            max_blocker_distance: settings.pullback + radius,
            view_depth_end: self.view_depth_end,
            ..Map::new(role, grid, settings.resolution, center, depths)
                .with_steady_depth(2.0 * radius)
        }
    }
}

/// The view's height at the camera's target.
pub(super) fn view_height(camera: &Camera) -> f32 {
    let target_depth = camera.target.distance(camera.position).max(0.01);
    2.0 * camera.lens.half_height_at(target_depth)
}

/// Calls `measure` with the shot's receivers or, if it has none, with level ground at its target.
pub(super) fn receivers_or_level_ground<T>(shot: &Shot, measure: impl FnOnce(&[Aabb]) -> T) -> T {
    if !shot.receivers.is_empty() {
        return measure(shot.receivers);
    }
    let (target, view_height) = (shot.camera.target, view_height(shot.camera));
    let least_reach = ASSUMED_GROUND_REACH * f32::from(shot.sun.shadow.follows_view());
    let reach = (MAX_VIEW_HEIGHTS * view_height).max(least_reach);
    let half_size = Vec3::new(reach, view_height / 4.0, reach);
    measure(&[Aabb::new(target - half_size, target + half_size)])
}
