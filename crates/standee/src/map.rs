//! One view from a light: orthographic and snapped to its texels for the sun, in perspective for a
//! lamp.

use glam::{DVec2, I64Vec2, IVec2, Vec2, Vec3};

use crate::grid::Grid;
use crate::{Aabb, Filter, Quality};

/// The share of a map's half-width over which it blends into the next.
pub(crate) const BLEND_BAND: f32 = 0.08;

/// PCSS draws an edge half as wide as the soft filter does, but resolves no thinner a caster.
const PCSS_SHARPNESS: f32 = 1.5;

/// What a map is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// One of the sun's maps.
    Sun {
        /// 0 is the finest.
        cascade: u32,
    },
    /// One of the sun's maps with its old grid of texels, fading out above its new one. Under a
    /// moving sun each is replaced now and then, one at a time.
    Outgoing {
        /// That of its heir.
        cascade: u32,
    },
    /// A character's own map, of all of it.
    Unique {
        /// Its [`Character::id`](crate::Character::id).
        character: u64,
    },
    /// A finer one, of the part of a character that is in view. It may have up to three.
    Seen {
        /// Its [`Character::id`](crate::Character::id).
        character: u64,
    },
    /// A map of the casters far toward the sun from a character. Kept apart, their wide penumbrae
    /// neither blur nor hide the character's own sharp shadows.
    Outside {
        /// Its [`Character::id`](crate::Character::id).
        character: u64,
    },
    /// A character's own map under a lamp.
    UnderLamp {
        /// Its [`Character::id`](crate::Character::id).
        character: u64,
        /// The lamp's place among the shot's [`lamps`](crate::Shot::lamps).
        lamp: u32,
    },
    /// A spot light's map, or one of a point light's.
    Lamp {
        /// Its place among the shot's [`lamps`](crate::Shot::lamps).
        lamp: u32,
        /// For a point light, from 0 to 5.
        face: Option<u32>,
    },
}

impl Role {
    /// The character that is drawn into it in fine detail, if any.
    pub fn character(self) -> Option<u64> {
        match self {
            Self::Unique { character }
            | Self::Seen { character }
            | Self::UnderLamp { character, .. } => Some(character),
            _ => None,
        }
    }

    /// Whether it is one of the sun's own, outgoing or not.
    pub fn is_suns(self) -> bool {
        matches!(self, Self::Sun { .. } | Self::Outgoing { .. })
    }

    /// The place of its lamp among the shot's [`lamps`](crate::Shot::lamps), unless it is under the sun.
    pub fn lamp(self) -> Option<u32> {
        match self {
            Self::Lamp { lamp, .. } | Self::UnderLamp { lamp, .. } => Some(lamp),
            _ => None,
        }
    }
}

/// The only receivers that a map serves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Served {
    pub world_bounds: Aabb,
    /// Below this height, what faces up is the ground, and is left out.
    pub ankles: f32,
}

impl Served {
    pub const ALL: Self =
        Self { world_bounds: Aabb { min: [-1e15; 3], max: [1e15; 3] }, ankles: -1e15 };
}

/// A square depth map that looks along the sunlight, or out from a lamp. Depth is reversed: 1 is
/// nearest the light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Map {
    pub(crate) role: Role,
    pub(crate) grid: Grid,
    pub(crate) resolution: u32,
    /// The top left texel, on the grid.
    pub(crate) corner: I64Vec2,
    /// A point in the map's middle. Shaders work relative to it, to stay exact far from the origin.
    pub(crate) center: Vec3,
    /// The far plane's place along the sunlight, from the world's origin.
    pub(crate) far_plane: f64,
    /// From the far plane to the near plane, or from a lamp to its near plane.
    pub(crate) depth: f32,
    /// Receivers up to this height above the far plane are served. The sun's maps serve as far
    /// below their centre as above it, and characters' down to the far plane. For a lamp, its range.
    pub(crate) receiver_ceiling: f32,
    /// Casters are wanted if they reach between these heights above the far plane.
    pub(crate) caster_heights: [f32; 2],
    /// The share of its half-width over which it gives way to the next map; 0 if it never does.
    pub(crate) blend_band: f32,
    /// For one of the sun's, the view depth up to which it is the one meant to serve.
    pub(crate) view_depth_end: f32,
    pub(crate) weight: f32,
    pub(crate) filter: Filter,
    pub(crate) quality: Quality,
    /// The radius in texels at which penumbrae stop growing.
    pub(crate) widest_radius: f32,
    /// Texels around a character's shadow over which the sun's own map blurs it.
    pub(crate) fringe: f32,
    /// The radius in metres of its lamp.
    pub(crate) lamp_radius: f32,
    pub(crate) served: Served,
}

impl Map {
    /// A map around `center` that serves receivers from `behind` it to `ahead` of it, toward the
    /// sun, and whose near plane lies `pullback` further.
    pub(crate) fn new(
        role: Role,
        grid: Grid,
        resolution: u32,
        center: Vec3,
        [behind, ahead, pullback]: [f32; 3],
    ) -> Self {
        let corner = grid.texel_of(center) - f64::from(resolution) / 2.0;
        Self {
            role,
            grid,
            resolution,
            // An overlay's texel is two of these, and must stay put as the map scrolls.
            corner: 2 * (corner / 2.0).round().as_i64vec2(),
            center,
            far_plane: grid.basis.project(center.as_dvec3()).z - f64::from(behind),
            depth: behind + ahead + pullback,
            receiver_ceiling: behind + ahead,
            caster_heights: [0.0, f32::INFINITY],
            blend_band: BLEND_BAND,
            view_depth_end: 0.0,
            weight: 1.0,
            filter: Filter::Soft,
            quality: Quality::Medium,
            widest_radius: 0.0,
            fringe: 0.0,
            lamp_radius: 0.0,
            served: Served::ALL,
        }
    }

    /// With penumbrae that reach up to some metres to each side.
    pub(crate) fn with_penumbrae_to(self, radius: f32) -> Self {
        Self {
            widest_radius: (radius / self.texel_size()).min(self.resolution as f32 / 2.0),
            ..self
        }
    }

    /// A cascade that an engine fitted itself, so that the lookup can read it. `clip_from_world`
    /// is square and orthographic, with reversed depth. The last cascade gives way to no other.
    pub fn from_projection(
        clip_from_world: &[[f32; 4]; 4],
        resolution: u32,
        cascade: u32,
        is_last: bool,
    ) -> Self {
        let clip_from_world = glam::Mat4::from_cols_array_2d(clip_from_world).as_dmat4();
        let world_from_clip = clip_from_world.inverse();
        let [right, up, deep] =
            [0, 1, 2].map(|axis| world_from_clip.col(axis).truncate().as_vec3());
        let center = world_from_clip.transform_point3(glam::DVec3::Z / 2.0);
        let basis = crate::grid::Basis {
            right: right.normalize(),
            down: -up.normalize(),
            toward_sun: deep.normalize(),
        };
        let texel_size = 2.0 * right.length() / resolution as f32;
        let middle_texel = DVec2::splat(f64::from(resolution) / 2.0);
        let grid = Grid::through(basis, texel_size, center, middle_texel);
        let depths = [deep.length() / 2.0, deep.length() / 2.0, 0.0];
        let role = Role::Sun { cascade };
        Self {
            blend_band: if is_last { 0.0 } else { BLEND_BAND },
            ..Self::new(role, grid, resolution, center.as_vec3(), depths)
        }
    }

    /// Moves the planes out to multiples of `step`, so that depths keep their values in a pan.
    pub(crate) fn with_steady_depth(mut self, step: f32) -> Self {
        let far_plane = (self.far_plane / f64::from(step)).floor() * f64::from(step);
        // What it serves stays where it is, or a step would pass receivers to another map at once.
        self.receiver_ceiling += (self.far_plane - far_plane) as f32;
        self.far_plane = far_plane;
        self.depth += step;
        self
    }

    /// What it is for.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Texels along its side.
    pub fn resolution(&self) -> u32 {
        self.resolution
    }

    /// One texel's side in metres. For a lamp, that is at 1 m from it.
    pub fn texel_size(&self) -> f32 {
        self.grid.texel_size
    }

    /// How its edges are smoothed.
    pub fn filter(&self) -> Filter {
        self.filter
    }

    /// How far it has faded in, from 0 to 1.
    pub fn weight(&self) -> f32 {
        self.weight
    }

    /// The memory that its texels fill.
    pub fn bytes(&self) -> u64 {
        map_bytes(self.resolution)
    }

    /// Its projection, by columns. Casters past the near plane have a depth above 1, and must be
    /// clamped unless it [clips them](Self::clips_casters).
    pub fn clip_from_world(&self) -> [[f32; 4]; 4] {
        if self.lamp_position().is_some() {
            return self.lamp_clip_from_world().to_cols_array_2d();
        }
        let basis = self.grid.basis;
        let clip_per_texel = 2.0 / f64::from(self.resolution);
        let clip_per_meter = clip_per_texel / f64::from(self.texel_size());
        let origin_clip = self.texel_of(Vec3::ZERO) * clip_per_texel - 1.0;
        let row = |axis: Vec3, scale: f64, offset: f64| (axis.as_dvec3() * scale).extend(offset);
        let depth = f64::from(self.depth);
        let rows = glam::DMat4::from_cols(
            row(basis.right, clip_per_meter, origin_clip.x),
            -row(basis.down, clip_per_meter, origin_clip.y),
            row(basis.toward_sun, 1.0 / depth, -self.far_plane / depth),
            glam::DVec4::W,
        );
        rows.transpose().as_mat4().to_cols_array_2d()
    }

    /// A test that passes every box that may cast into it.
    pub fn may_hold(&self) -> impl Fn(&Aabb) -> bool + use<> {
        self.may_hold_beyond(None)
    }

    /// Whether what lies past its near plane is left out of it, and not pressed onto that plane.
    pub fn clips_casters(&self) -> bool {
        self.role.character().is_some() || self.role.lamp().is_some()
    }

    /// How many texels it has moved since `older`, if all that both hold is the same.
    pub fn scroll_from(&self, older: &Self) -> Option<[i32; 2]> {
        let key = |map: &Self| (map.grid, map.resolution, map.far_plane, map.depth);
        let scroll = self.corner - older.corner;
        (key(self) == key(older) && scroll.abs().max_element() < self.resolution.into())
            .then(|| scroll.as_ivec2().into())
    }

    /// As [`may_hold`](Self::may_hold), for the texels that a
    /// [`scroll`](Self::scroll_from) has brought in. `None` means all of them.
    pub fn may_hold_beyond(&self, scroll: Option<[i32; 2]>) -> impl Fn(&Aabb) -> bool + use<> {
        let (basis, center) = (self.grid.basis, self.center);
        let center_texel = self.texel_of(center).as_vec2();
        let center_height = self.center_height();
        let texels_per_meter = 1.0 / self.texel_size();
        let side = Vec2::splat(self.resolution as f32);
        let [lowest, highest] = self.caster_heights;
        let kept_corner = scroll.map(|scroll| -IVec2::from(scroll).as_vec2());
        // A box's outline in the map has sides along the world's axes. Without these tests a long
        // box far away, such as a tile of terrain, would seem to reach a character's small map.
        let half_side = (side / 2.0 + 2.0) * self.texel_size();
        let steps = basis.steps();
        let outline_normals = Vec3::AXES.map(|axis| {
            let normal = axis.cross(basis.toward_sun);
            let in_map = Vec2::from(steps.map(|step| normal.dot(step)));
            (normal, in_map.abs().dot(half_side))
        });
        let under_lamp = self.lamp_position().map(|_| self.lamp_may_hold());
        move |bounds| {
            if let Some(may_hold) = &under_lamp {
                return may_hold(bounds);
            }
            let offset = Vec3::from(bounds.center()) - center;
            let across = Vec2::new(offset.dot(basis.right), offset.dot(basis.down));
            let reach = Vec2::from([basis.right, basis.down].map(|axis| bounds.reach_along(axis)));
            let least = (center_texel + (across - reach) * texels_per_meter - 1.0).max(Vec2::ZERO);
            let most = (center_texel + (across + reach) * texels_per_meter + 1.0).min(side);
            let height = center_height + offset.dot(basis.toward_sun);
            let height_reach = bounds.reach_along(basis.toward_sun);
            let is_kept = |kept: Vec2| least.cmpge(kept).all() && most.cmple(kept + side).all();
            least.cmplt(most).all()
                && height + height_reach >= lowest
                && height - height_reach <= highest
                && !kept_corner.is_some_and(is_kept)
                && outline_normals.iter().all(|&(normal, map_reach)| {
                    offset.dot(normal).abs() <= map_reach + bounds.reach_along(normal)
                })
        }
    }

    /// Its texels' size, as far as it shows in an edge.
    pub(crate) fn coarseness(&self) -> f32 {
        self.texel_size() / if self.filter == Filter::Pcss { PCSS_SHARPNESS } else { 1.0 }
    }

    /// Where a world point falls, in texels from the top left.
    pub(crate) fn texel_of(&self, point: Vec3) -> DVec2 {
        self.grid.texel_of(point) - self.corner.as_dvec2()
    }

    /// The centre's height above the far plane, along the sunlight.
    pub(crate) fn center_height(&self) -> f32 {
        (self.grid.basis.project(self.center.as_dvec3()).z - self.far_plane) as f32
    }

    /// Whether a point lies inside the blending border.
    pub(crate) fn covers(&self, point: Vec3) -> bool {
        let from_middle = self.texel_of(point) * 2.0 / f64::from(self.resolution) - 1.0;
        let height = self.center_height() + (point - self.center).dot(self.grid.basis.toward_sun);
        let floor = match self.role.is_suns() {
            true => 2.0 * self.center_height() - self.receiver_ceiling,
            false => 0.0,
        };
        let band = self.blend_band * self.texel_size() * self.resolution as f32 / 2.0;
        from_middle.abs().max_element() <= f64::from(1.0 - self.blend_band)
            && (floor + band..=self.receiver_ceiling - band).contains(&height)
    }
}

/// The memory of a map with 32-bit depths.
pub(crate) fn map_bytes(resolution: u32) -> u64 {
    4 * u64::from(resolution).pow(2)
}
