//! The lattice of texels that maps are snapped to.

use glam::{DVec2, DVec3, Vec3};

use crate::Filter;
use crate::facing::level_toward;

/// Above this sine of the elevation (80°) the azimuth swings too fast for the grid to follow.
const NEAR_ZENITH: f64 = 0.985;

/// The texels by which a filtered map's columns lean for each texel down. Near a third, which the
/// 3 × 3 filter smooths best, and far from any simple fraction: (√13 − 3) / 2.
const ROLL_SLOPE: f64 = 0.302_775_6;

/// The axes of a map: its rows, its columns and the sunlight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Basis {
    pub right: Vec3,
    pub down: Vec3,
    pub toward_sun: Vec3,
}

impl Basis {
    pub fn new(toward_sun: Vec3, filter: Filter) -> Self {
        let level = level_toward(toward_sun).as_dvec3();
        let toward_sun = toward_sun.as_dvec3().normalize();
        let right = if toward_sun.y.abs() < NEAR_ZENITH {
            DVec3::Y.cross(level)
        } else {
            DVec3::X.reject_from_normalized(toward_sun).normalize()
        };
        let down = right.cross(toward_sun);
        // Every vertical edge would run along a column, and hop a whole texel at once as the sun
        // turns. Rolled, it crosses the texels along its length one at a time, and so glides.
        // Hard shadows have no filter to hide them, so they stay square to the sprites.
        let roll = match filter {
            Filter::Hard => DVec2::X,
            Filter::Soft | Filter::Pcss => DVec2::new(1.0, ROLL_SLOPE).normalize(),
        };
        Self {
            right: (right * roll.x + down * roll.y).as_vec3(),
            down: (down * roll.x - right * roll.y).as_vec3(),
            toward_sun: toward_sun.as_vec3(),
        }
    }

    /// A world offset along the three axes. In `f64`, so that it holds kilometres out.
    pub fn project(&self, offset: DVec3) -> DVec3 {
        let axes = [self.right, self.down, self.toward_sun];
        DVec3::from(axes.map(|axis| offset.dot(axis.as_dvec3())))
    }
}

/// An endless lattice of texels across the sunlight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    pub basis: Basis,
    pub texel_size: f32,
    anchor: DVec3,
    anchor_texel: DVec2,
}

impl Grid {
    /// The grid for this frame. It stays put while the sun does. When the sun moves it turns about
    /// `focus`, since turning about a far origin would sweep texels across the scene.
    pub fn following(previous: Option<Self>, basis: Basis, texel_size: f32, focus: Vec3) -> Self {
        let (anchor, anchor_texel) = match previous.filter(|grid| grid.texel_size == texel_size) {
            Some(grid) if grid.basis == basis => return grid,
            Some(grid) => (focus.as_dvec3(), grid.texel_of(focus)),
            // Off the lattice's lines and centres, where edges at round coordinates would tie.
            None => (DVec3::ZERO, DVec2::new(0.13, 0.29)),
        };
        Self { basis, texel_size, anchor, anchor_texel }
    }

    /// The grid that has `point` at `texel`.
    pub fn through(basis: Basis, texel_size: f32, point: DVec3, texel: DVec2) -> Self {
        Self { basis, texel_size, anchor: point, anchor_texel: texel }
    }

    /// Where a world point falls on the lattice.
    pub fn texel_of(&self, point: Vec3) -> DVec2 {
        let offset = self.basis.project(point.as_dvec3() - self.anchor);
        self.anchor_texel + offset.truncate() / f64::from(self.texel_size)
    }
}
