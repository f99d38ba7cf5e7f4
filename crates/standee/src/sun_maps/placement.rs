//! From where one of the sun's maps should lie to the map itself.

use glam::{Vec2, Vec3};

use super::lattice::{Lattice, Motion, Step};
use super::steady_plane::PlaneFit;
use crate::grid::Basis;
use crate::{Aabb, Features, Map, Role, Shot};

/// The share of the distance at which shadows start to fade.
pub(crate) const FADE_START: f32 = 0.9;
/// The sun is fast if in one frame it turns a map's border by this many texels.
const FAST_TEXELS: f32 = 2.0;
/// A far map lags behind the sun until an edge would have moved by these texels, or for these radians.
/// The finest never does: its edges are seen from close by, and must glide.
const LAG_TEXELS: f32 = 0.2;
const MOST_LAG: f32 = 2e-3;
/// Metres. Something that shows no shadows may cast from this far.
const SHORTEST_RAY: f32 = 5.0;
/// A map with no border would hide the one beneath it, whatever its weight.
const LEAST_BLEND_BAND: f32 = 0.01;

/// Where one of the sun's maps lies.
pub(super) struct Placement {
    pub center: Vec3,
    /// Half of its side, and of the depth that it serves.
    pub radius: f32,
    pub view_depth_end: f32,
    pub blend_band: f32,
    pub weight: f32,
}

/// What placing keeps from frame to frame.
#[derive(Clone, Debug, Default)]
pub(super) struct Placer {
    square: Option<Basis>,
    /// Whether the last frame had an [`Outgoing`](Role::Outgoing) map. There is one at a time.
    had_outgoing: bool,
    plane_fit: PlaneFit,
}

impl Placer {
    /// Starts a frame, whose maps are appended to `maps`. `receivers` are the shot's, without the sky.
    pub fn begin<'a>(
        &'a mut self,
        shot: &'a Shot,
        receivers: &[Aabb],
        upright: Basis,
        maps: &'a mut Vec<Map>,
    ) -> Placing<'a> {
        let square = upright.rolled_for(shot.sun.shadow.filter);
        let fast_turn = 2.0 * FAST_TEXELS / shot.sun.shadow.resolution as f32;
        let is_slow = |turn: f32| turn > 0.0 && turn < fast_turn;
        let motion = match self.square.replace(square) {
            Some(before) if before == square => Motion::Still,
            // A change of filter rolls the axes far further than the sun does.
            Some(before)
                if is_slow(before.turn_to(&square))
                    && before.right.distance(square.right) < 4.0 * fast_turn =>
            {
                Motion::Slow
            }
            _ => Motion::Fast,
        };
        let may_renew = !std::mem::take(&mut self.had_outgoing);
        let is_known = motion == Motion::Slow && !shot.receivers.is_empty();
        let height = if is_known { height_of(receivers) } else { f32::INFINITY };
        let longest_ray = (height / upright.toward_sun.y.abs()).max(SHORTEST_RAY);
        Placing { placer: self, shot, maps, square, motion, longest_ray, may_renew, cascade: 0 }
    }
}

/// From the lowest of some boxes to the highest.
fn height_of(all: &[Aabb]) -> f32 {
    let ends = all.iter().map(|own| Vec2::new(-own.min[1], own.max[1]));
    ends.fold(Vec2::NEG_INFINITY, |most, own| own.max(most)).element_sum()
}

/// Makes one frame's maps, finest first.
pub(super) struct Placing<'a> {
    placer: &'a mut Placer,
    shot: &'a Shot<'a>,
    maps: &'a mut Vec<Map>,
    /// The maps' axes, but for their shear.
    pub square: Basis,
    motion: Motion,
    /// The most metres from a caster to its shadow.
    longest_ray: f32,
    may_renew: bool,
    cascade: u32,
}

impl Placing<'_> {
    /// Appends the next of `count` maps.
    pub fn place(&mut self, placement: &Placement, lattice: &mut Lattice, count: usize) {
        let (shot, center, radius) = (self.shot, placement.center, placement.radius);
        let settings = &shot.sun.shadow;
        let has_room =
            count < shot.max_sun_maps && shot.sun.features().contains(Features::MANY_MAPS);
        let texel_size = 2.0 * radius / settings.resolution as f32;
        let most_lag = (LAG_TEXELS * texel_size / self.longest_ray).min(MOST_LAG);
        let step = Step {
            motion: self.motion,
            square: self.square,
            most_lag: if self.cascade == 0 { 0.0 } else { most_lag },
            texel_size,
            center,
            has_room,
            seconds: shot.delta_seconds,
        };
        let fit_plane = || self.placer.plane_fit.fit(shot, &self.square, center, radius);
        let may_renew = self.may_renew && placement.weight == 1.0;
        let (own, outgoing) = lattice.advance(&step, may_renew, fit_plane);
        let map = |role, (grid, weight): (_, f32), blend_band| Map {
            filter: settings.filter,
            quality: settings.quality,
            view_depth_end: placement.view_depth_end,
            weight: placement.weight * weight,
            blend_band,
            ..Map::new(role, grid, settings.resolution, center, [radius, radius, settings.pullback])
                .with_steady_depth(2.0 * radius)
                .with_penumbrae_to((settings.pullback + radius) * shot.sun.spread())
        };
        let cascade = self.cascade;
        if let Some(outgoing) = outgoing {
            (self.may_renew, self.placer.had_outgoing) = (false, true);
            let blend_band = placement.blend_band.max(LEAST_BLEND_BAND);
            self.maps.push(map(Role::Outgoing { cascade }, outgoing, blend_band));
        }
        self.maps.push(map(Role::Sun { cascade }, own, placement.blend_band));
        self.cascade += 1;
    }
}
