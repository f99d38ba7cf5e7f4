//! Which one-sided meshes cast with their backs to the light.
//!
//! Walls and roofs do. Outline shells and skies are one-sided too, and must shade nothing.
//!
//! ```
//! use standee::sides::{Bodies, Form, Surface};
//!
//! let roof = Form::of([[[0.0, 3.0, 0.0], [4.0, 3.0, 0.0], [0.0, 3.0, 4.0]]]);
//! let bodies = Bodies::new([roof]);
//! assert!(roof.casts_from_behind(Surface::Opaque, &bodies));
//! assert!(!roof.casts_from_behind(Surface::Unlit, &bodies));
//! ```

use glam::{Mat4, Vec3};

use crate::Aabb;

/// Corners that are within this share of a mesh's size are one.
const WELD: f32 = 1.0 / 8192.0;
/// A mesh that encloses less than this share of its bounds is a sheet, with no inside.
const LEAST_FULLNESS: f32 = 0.001;
/// Metres. An inside-out mesh that is larger than this each way is a sky, and no room.
const LARGEST_ROOM: f32 = 40.0;
/// A dome fills more of its bounds than this, and a valley less.
const SKY_FULLNESS: f32 = 0.3;
/// An outline's body fills at least this share of its size each way.
const SNUG_SIZE: f32 = 2.0 / 3.0;
/// And this share of its volume, which a room's furniture doesn't.
const SNUG_VOLUME: f32 = 0.25;
/// A body may reach this many times as far from its outline's middle as the outline does.
const OVERHANG: f32 = 1.25;

/// What a one-sided mesh's material does with light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Surface {
    /// It stops all of it.
    Opaque,
    /// It has holes.
    CutOut,
    /// It is blended, and stops some of it.
    HalfClear,
    /// It takes no notice of it.
    Unlit,
}

/// What a mesh's triangles enclose. The default is a sheet of unknown size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Form {
    bounds: Aabb,
    /// About the middle of its bounds. Negative if its faces look inward.
    volume: f32,
    /// That, as a share of its bounds' before they were turned.
    fullness: f32,
    is_closed: bool,
}

impl Default for Form {
    fn default() -> Self {
        Self { bounds: Aabb::EMPTY, volume: 0.0, fullness: 0.0, is_closed: false }
    }
}

impl Form {
    /// Measures triangles whose corners go counter-clockwise from the front. It reads them all, so
    /// keep the result.
    pub fn of(triangles: impl IntoIterator<Item = [[f32; 3]; 3], IntoIter: Clone>) -> Self {
        let triangles = triangles.into_iter();
        let bounds = Aabb::around(triangles.clone().flatten());
        let (middle, size) = (Vec3::from(bounds.center()), 2.0 * Vec3::from(bounds.half_size()));
        let weld = WELD * size.max_element();
        if !(bounds.is_valid() && weld > 0.0) {
            return Self::default();
        }
        let (mut volume, mut unpaired) = (0.0, 0_u64);
        for corners in triangles {
            let [a, b, c] = corners.map(|corner| Vec3::from(corner) - middle);
            volume += f64::from(a.dot(b.cross(c))) / 6.0;
            // In a closed mesh each edge is met once in each direction, and the two cancel.
            let [a, b, c] = [a, b, c].map(|corner| cell_hash(corner / weld));
            for [from, to] in [[a, b], [b, c], [c, a]] {
                let one_way = |first: u64, second: u64| first.wrapping_mul(second.rotate_left(32));
                unpaired = unpaired.wrapping_add(one_way(from, to)).wrapping_sub(one_way(to, from));
            }
        }
        let volume = volume as f32;
        let fullness = volume / size.max(Vec3::splat(weld)).element_product();
        Self { bounds, volume, fullness, is_closed: unpaired == 0 }
    }

    /// After an affine transform, given by columns. If that mirrors it, its fronts stay its fronts,
    /// as in glTF.
    #[must_use]
    pub fn placed(self, world_from_local: &[[f32; 4]; 4]) -> Self {
        let growth = Mat4::from_cols_array_2d(world_from_local).determinant().abs();
        let bounds = self.bounds.transformed(world_from_local);
        Self { bounds, volume: self.volume * growth, ..self }
    }

    /// With its fronts and backs swapped.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { volume: -self.volume, fullness: -self.fullness, ..self }
    }

    /// Whether its faces look inward, as those of a room, an outline and a sky do.
    pub fn is_inside_out(&self) -> bool {
        self.fullness < -LEAST_FULLNESS
    }

    /// Whether it has no gap, and is seen from outside.
    pub fn is_closed_body(&self) -> bool {
        self.is_closed && !self.is_inside_out()
    }

    /// Whether a mesh of this form, as it is [placed](Self::placed), needs its back faces in shadow
    /// maps. `bodies` matter only if it [is inside out](Self::is_inside_out).
    ///
    /// A closed body doesn't: its fronts cast all of its shadow, and a lamp inside it shines out.
    pub fn casts_from_behind(&self, surface: Surface, bodies: &Bodies) -> bool {
        match surface {
            Surface::Unlit => false,
            Surface::HalfClear if self.is_closed => false,
            Surface::Opaque if self.is_closed_body() => false,
            _ => !(self.is_sky() || bodies.fill(self)),
        }
    }

    fn is_sky(&self) -> bool {
        let least_side = 2.0 * Vec3::from(self.bounds.half_size()).min_element();
        self.fullness < -SKY_FULLNESS && least_side > LARGEST_ROOM
    }
}

fn cell_hash(point: Vec3) -> u64 {
    let mix = |hash: u64, axis: f32| {
        let hash = (hash ^ axis.round() as i64 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        hash ^ hash >> 29
    };
    point.to_array().into_iter().fold(0x2545_f491_4f6c_dd1d, mix)
}

/// The meshes of a level that an outline may be wrapped around.
#[derive(Clone, Debug, Default)]
pub struct Bodies(Vec<Form>);

impl Bodies {
    /// From the forms of any meshes, as they are [placed](Form::placed).
    pub fn new(forms: impl IntoIterator<Item = Form>) -> Self {
        let is_body = |form: &Form| form.fullness > LEAST_FULLNESS && form.bounds.is_valid();
        let mut bodies: Vec<_> = forms.into_iter().filter(is_body).collect();
        bodies.sort_unstable_by(|a, b| a.bounds.min[0].total_cmp(&b.bounds.min[0]));
        Self(bodies)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a mesh is inside out and fits snugly around some of them, as an outline does.
    pub fn fill(&self, shell: &Form) -> bool {
        if !shell.is_inside_out() {
            return false;
        }
        let half_size = Vec3::from(shell.bounds.half_size());
        let [least, most] =
            [-OVERHANG, OVERHANG].map(|way| Vec3::from(shell.bounds.center()) + way * half_size);
        let first = self.0.partition_point(|body| body.bounds.min[0] < least.x);
        let abreast = self.0[first..].iter().take_while(|body| body.bounds.min[0] <= most.x);
        let (mut bounds, mut volume) = (Aabb::EMPTY, 0.0);
        for body in abreast {
            if (least.cmple(body.bounds.min.into()) & most.cmpge(body.bounds.max.into())).all() {
                (bounds, volume) = (bounds.union(body.bounds), volume + body.volume);
            }
        }
        volume > SNUG_VOLUME * -shell.volume
            && Vec3::from(bounds.half_size()).cmpge(SNUG_SIZE * half_size).all()
    }
}
