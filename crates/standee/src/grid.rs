//! The lattice of texels that maps are snapped to.

use std::f64::consts::FRAC_PI_2;

use glam::{DVec2, DVec3, Vec3};

use crate::Filter;
use crate::facing::level_toward;

/// Above this sine of the elevation (80°) the azimuth swings too fast for the grid to follow.
const NEAR_ZENITH: f64 = 0.985;
/// Axes roll about the sunlight at most this many times as fast as the sun moves.
const MAX_ROLL_RATE: f64 = 2.0;
/// A sun that moves by more radians than this in one frame has jumped, and nothing is eased.
const JUMP: f32 = 0.1;

/// The texels by which a filtered map's columns lean for each texel down. Near a third, which the
/// 3 × 3 filter smooths best, and far from any simple fraction: (√13 − 3) / 2.
const ROLL_SLOPE: f64 = 0.302_775_6;

/// The axes of a map. `right` and `down` are square to the sunlight, and measure how far along a
/// row and a column a point is. They are unit and square to each other unless [`Self::sheared`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Basis {
    pub right: Vec3,
    pub down: Vec3,
    pub toward_sun: Vec3,
}

impl Basis {
    /// Axes whose rows are level.
    pub fn upright(toward_sun: Vec3) -> Self {
        let level = level_toward(toward_sun).as_dvec3();
        let toward_sun = toward_sun.as_dvec3().normalize();
        let right = if toward_sun.y.abs() < NEAR_ZENITH {
            DVec3::Y.cross(level)
        } else {
            DVec3::X.reject_from_normalized(toward_sun).normalize()
        };
        Self {
            right: right.as_vec3(),
            down: right.cross(toward_sun).as_vec3(),
            toward_sun: toward_sun.as_vec3(),
        }
    }

    /// The next frame's upright axes. Those swing round near the zenith, so these lag there, and
    /// catch up to the nearest quarter turn.
    pub fn turned_to(self, toward_sun: Vec3) -> Self {
        let goal = Self::upright(toward_sun);
        match self.turn_to(&goal) {
            0.0 => self,
            JUMP.. => goal,
            turn => {
                let roll = goal.project(self.right.as_dvec3()).truncate().to_angle();
                let lag = roll - (roll / FRAC_PI_2).round() * FRAC_PI_2;
                let most = MAX_ROLL_RATE * f64::from(turn);
                goal.rolled(DVec2::from_angle(roll - lag.clamp(-most, most)))
            }
        }
    }

    /// About the radians between its sun and another's.
    pub fn turn_to(&self, other: &Self) -> f32 {
        self.toward_sun.distance(other.toward_sun)
    }

    /// Upright axes, as a map with this filter has them.
    pub fn rolled_for(self, filter: Filter) -> Self {
        // Every vertical edge would run along a column, and hop a whole texel at once as the sun
        // turns. Rolled, it crosses the texels along its length one at a time, and so glides.
        // Hard shadows have no filter to hide them, so they stay square to the sprites.
        match filter {
            Filter::Hard => self,
            Filter::Soft | Filter::Pcss => self.rolled(DVec2::new(1.0, ROLL_SLOPE).normalize()),
        }
    }

    fn rolled(self, roll: DVec2) -> Self {
        let [right, down] = [self.right, self.down].map(|axis| axis.as_dvec3());
        Self {
            right: (right * roll.x + down * roll.y).as_vec3(),
            down: (down * roll.x - right * roll.y).as_vec3(),
            ..self
        }
    }

    /// The axes for another sun that leave the texels where they are on a plane with this normal.
    pub fn sheared(self, toward_sun: Vec3, normal: Vec3) -> Self {
        let (sun, normal) = (toward_sun.as_dvec3(), normal.as_dvec3());
        let tilted = |axis: Vec3| {
            let axis = axis.as_dvec3();
            (axis - normal * axis.dot(sun) / normal.dot(sun)).as_vec3()
        };
        Self { right: tilted(self.right), down: tilted(self.down), toward_sun }
    }

    /// These axes, turned as the unsheared `from` is turned into `to`.
    pub fn carried(self, from: &Self, to: &Self) -> Self {
        let turned = |axis: Vec3| to.right * axis.dot(from.right) + to.down * axis.dot(from.down);
        Self { right: turned(self.right), down: turned(self.down), toward_sun: to.toward_sun }
    }

    /// The steps across the sunlight that go one unit along a row, and one down a column.
    /// `stnd_plane_rise` in the WGSL has their twins.
    pub fn steps(&self) -> [Vec3; 2] {
        let steps = [self.toward_sun.cross(self.down), self.right.cross(self.toward_sun)];
        steps.map(|step| step / self.right.dot(steps[0]))
    }

    /// How many times narrower shearing has made a map, where it is narrowest.
    pub fn narrowing(&self) -> f32 {
        self.right.length().max(self.down.length())
    }

    /// How many times longer shearing has made a texel's longer side.
    pub fn coarsening(&self) -> f32 {
        let [along_row, down_column] = self.steps();
        along_row.length().max(down_column.length())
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

    /// The same lattice, moved through the world.
    pub fn moved(self, step: DVec3) -> Self {
        Self { anchor: self.anchor + step, ..self }
    }

    /// Where a world point falls on the lattice.
    pub fn texel_of(&self, point: Vec3) -> DVec2 {
        let offset = self.basis.project(point.as_dvec3() - self.anchor);
        self.anchor_texel + offset.truncate() / f64::from(self.texel_size)
    }
}
