//! Point and spot lights, and their maps.

use glam::{DMat4, DVec2, DVec4, Mat4, Vec2, Vec3};

use crate::error::{LENGTHS, require, require_within};
use crate::grid::{Basis, Grid};
use crate::{Aabb, Camera, MAX_LAMP_MAPS, MAX_LAMPS, Map, RESOLUTIONS, Role, SettingError};

/// The forward and the up of each of a point light's faces. `stnd_as_face` in the WGSL is its twin.
const POINT_FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, Vec3::Y),
    (Vec3::NEG_X, Vec3::Y),
    (Vec3::Y, Vec3::Z),
    (Vec3::NEG_Y, Vec3::NEG_Z),
    (Vec3::NEG_Z, Vec3::Y),
    (Vec3::Z, Vec3::Y),
];
/// A wider cone's map would spend nearly all of its texels on the rim.
const WIDEST_CONE: f32 = 1.4;

/// A point or spot light that casts shadows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Where it hangs.
    pub position: [f32; 3],
    /// How far its light reaches.
    pub range: f32,
    /// For a spot, its direction and the angle from that to its rim.
    pub cone: Option<([f32; 3], f32)>,
    /// Texels along each map's side. Default 1024.
    pub resolution: u32,
    /// What is nearer to it than this casts nothing. Default 0.005 m.
    pub near: f32,
    /// The size of what glows, which softens the shadows in characters' maps. Default 0.
    pub radius: f32,
    /// What it gives at 1 m, in any unit. Characters get maps under those that light them most.
    /// Default 1.
    pub brightness: f32,
    /// Tells it from the others from frame to frame. By default its place in the shot does.
    pub id: Option<u64>,
}

impl Lamp {
    /// One that shines all round. It takes six maps.
    pub fn point(position: impl Into<[f32; 3]>, range: f32) -> Self {
        Self {
            position: position.into(),
            range,
            cone: None,
            resolution: 1024,
            near: 0.005,
            radius: 0.0,
            brightness: 1.0,
            id: None,
        }
    }

    /// One that shines up to `angle` from `direction`. It takes one map.
    pub fn spot(
        position: impl Into<[f32; 3]>,
        range: f32,
        direction: impl Into<[f32; 3]>,
        angle: f32,
    ) -> Self {
        Self { cone: Some((direction.into(), angle)), ..Self::point(position, range) }
    }

    /// Checks every setting's range. A lamp that fails casts no shadows.
    pub fn validate(&self) -> Result<(), SettingError> {
        require(Vec3::from(self.position).is_finite(), "position", "must be finite")?;
        require_within("range", self.range, LENGTHS)?;
        require_within("resolution", self.resolution, RESOLUTIONS)?;
        require_within("near", self.near, LENGTHS)?;
        require_within("radius", self.radius, 0.0..=*LENGTHS.end())?;
        self.cone.map_or(Ok(()), |(direction, angle)| {
            let has_direction = Vec3::from(direction).try_normalize().is_some();
            require(has_direction, "direction", "must be finite and not zero")?;
            require_within("angle", angle, 1e-4..=std::f32::consts::PI)
        })
    }

    /// Holds all that it lights.
    pub fn world_bounds(&self) -> Aabb {
        let position = Vec3::from(self.position);
        Aabb::new(position - self.range, position + self.range)
    }

    fn maps(&self, lamp: u32) -> impl ExactSizeIterator<Item = Map> {
        (0..if self.cone.is_some() { 1 } else { POINT_FACES.len() }).map(move |index| {
            let ((forward, up), tangent) = match self.cone {
                Some((direction, angle)) => {
                    let forward = Vec3::from(direction).normalize();
                    ((forward, forward.any_orthonormal_vector()), angle.min(WIDEST_CONE).tan())
                }
                None => (POINT_FACES[index], 1.0),
            };
            let role = Role::Lamp { lamp, face: self.cone.is_none().then_some(index as u32) };
            let basis = Basis { right: forward.cross(up), down: -up, toward_sun: -forward };
            Map::of_lamp(role, self, basis, tangent, self.near)
        })
    }
}

/// Appends the maps of the lamps that light anything in view, for as long as there is room.
pub(crate) fn add_maps(lamps: &[Lamp], camera: &Camera, maps: &mut Vec<Map>) {
    let (may_see, end) = (camera.may_see(), maps.len() + MAX_LAMP_MAPS);
    for (index, lamp) in (0..MAX_LAMPS as u32).zip(lamps) {
        let own = lamp.maps(index);
        if lamp.validate().is_ok() && may_see(&lamp.world_bounds()) && maps.len() + own.len() <= end
        {
            maps.extend(own);
        }
    }
}

impl Map {
    /// It sees `tangent` to each side for every metre from the lamp.
    pub(crate) fn of_lamp(role: Role, lamp: &Lamp, basis: Basis, tangent: f32, near: f32) -> Self {
        let (position, side) = (Vec3::from(lamp.position), f64::from(lamp.resolution));
        let texel_size = 2.0 * tangent / lamp.resolution as f32;
        let grid = Grid::through(basis, texel_size, position.as_dvec3(), DVec2::splat(side / 2.0));
        Self {
            depth: near,
            receiver_ceiling: lamp.range,
            blend_band: 0.0,
            ..Self::new(role, grid, lamp.resolution, position, [0.0; 3])
        }
    }

    /// One of a lamp's maps that an engine has placed itself. `clip_from_view` is square, with
    /// reversed depth and no far plane.
    #[doc(hidden)]
    pub fn from_lamp_view(
        role: Role,
        lamp: &Lamp,
        world_from_view: &[[f32; 4]; 4],
        clip_from_view: &[[f32; 4]; 4],
    ) -> Self {
        let [right, up, back, _] = world_from_view.map(|column| Vec3::from_slice(&column));
        let basis = Basis { right, down: -up, toward_sun: back };
        Self::of_lamp(role, lamp, basis, clip_from_view[1][1].recip(), clip_from_view[3][2])
    }

    /// Where its lamp hangs, unless it is under the sun.
    pub fn lamp_position(&self) -> Option<[f32; 3]> {
        self.role.lamp().map(|_| self.center.into())
    }

    fn lamp_tangent(&self) -> f32 {
        self.texel_size() * self.resolution as f32 / 2.0
    }

    pub(crate) fn lamp_clip_from_world(&self) -> Mat4 {
        let basis = self.grid.basis;
        let row = |axis: Vec3| axis.as_dvec3().extend(-axis.as_dvec3().dot(self.center.into()));
        let zoom = f64::from(self.lamp_tangent().recip());
        let near = DVec4::W * f64::from(self.depth);
        let rows = [zoom * row(basis.right), -zoom * row(basis.down), near, -row(basis.toward_sun)];
        DMat4::from_cols(rows[0], rows[1], rows[2], rows[3]).transpose().as_mat4()
    }

    /// Whether a box may lie in a lamp's map, and within its range.
    pub(crate) fn lamp_may_hold(&self) -> impl Fn(&Aabb) -> bool + use<> {
        let (basis, center, range) = (self.grid.basis, self.center, self.receiver_ceiling);
        let tangent = self.lamp_tangent();
        let inward = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]
            .map(|side| basis.right * side.x + basis.down * side.y - basis.toward_sun * tangent);
        move |bounds| {
            let offset = Vec3::from(bounds.center()) - center;
            (offset.abs() - Vec3::from(bounds.half_size())).max(Vec3::ZERO).length() <= range
                && inward.iter().all(|&normal| offset.dot(normal) >= -bounds.reach_along(normal))
        }
    }
}
