//! Axis-aligned bounds.

use glam::{Affine3A, BVec3, Mat4, Vec3, Vec3A, Vec4};

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    /// The least corner.
    pub min: [f32; 3],
    /// The greatest corner.
    pub max: [f32; 3],
}

impl Aabb {
    /// Holds nothing; the start of a [`union`](Self::union).
    pub const EMPTY: Self = Self { min: [f32::INFINITY; 3], max: [f32::NEG_INFINITY; 3] };

    /// The box between two corners.
    pub fn new(min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    /// The least box that holds all of `points`.
    pub fn around<P: Into<[f32; 3]>>(points: impl IntoIterator<Item = P>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| {
            let point = point.into();
            bounds.union(Self::new(point, point))
        })
    }

    /// The least box that holds both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self::new(
            Vec3::from(self.min).min(other.min.into()),
            Vec3::from(self.max).max(other.max.into()),
        )
    }

    /// The least box that holds this one after an affine transform, given by columns.
    #[must_use]
    pub fn transformed(self, transform: &[[f32; 4]; 4]) -> Self {
        if !self.is_valid() {
            return Self::EMPTY;
        }
        let transform = Affine3A::from_mat4(Mat4::from_cols_array_2d(transform));
        let center = transform.transform_point3(self.center().into());
        let half_size = transform.matrix3.abs() * Vec3::from(self.half_size());
        Self::new(center - half_size, center + half_size)
    }

    /// Whether it is finite and holds at least a point.
    #[inline]
    pub fn is_valid(&self) -> bool {
        let size = Vec3A::from(self.max) - Vec3A::from(self.min);
        (size.cmpge(Vec3A::ZERO) & size.cmplt(Vec3A::INFINITY)).all()
    }

    /// Whether the two share a point.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] && self.max[axis] >= other.min[axis])
    }

    /// The least distance between the two.
    pub(crate) fn gap_to(&self, other: &Self) -> f32 {
        let [after, before] =
            [(self, other), (other, self)].map(|(a, b)| Vec3::from(a.min) - Vec3::from(b.max));
        after.max(before).max(Vec3::ZERO).length()
    }

    /// With some metres more on every side.
    #[must_use]
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        Self::new(Vec3::from(self.min) - margin, Vec3::from(self.max) + margin)
    }

    /// Its middle.
    #[inline]
    pub fn center(&self) -> [f32; 3] {
        Vec3::from(self.min).midpoint(self.max.into()).into()
    }

    /// From its middle to its greatest corner.
    #[inline]
    pub fn half_size(&self) -> [f32; 3] {
        ((Vec3::from(self.max) - Vec3::from(self.min)) / 2.0).into()
    }

    /// The distance between opposite corners.
    #[inline]
    pub fn diagonal(&self) -> f32 {
        Vec3::from(self.min).distance(self.max.into())
    }

    /// Its eight corners.
    pub fn corners(&self) -> [[f32; 3]; 8] {
        std::array::from_fn(|index| self.corner(index).into())
    }

    /// How far it reaches from its middle along a unit `axis`.
    #[inline]
    pub(crate) fn reach_along(&self, axis: Vec3) -> f32 {
        Vec3::from(self.half_size()).dot(axis.abs())
    }

    /// Bits 0, 1 and 2 of `index` choose the greater X, Y and Z.
    pub(crate) fn corner(&self, index: usize) -> Vec3 {
        let greater = BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
        Vec3::select(greater, self.max.into(), self.min.into())
    }
}

/// Four directions, along which a box is measured at once.
#[derive(Clone, Copy)]
pub(crate) struct FourAxes {
    /// Their x, their y and their z: where that is negative, and where it is positive.
    parts: [[Vec4; 3]; 2],
    origin: Vec3A,
}

impl FourAxes {
    pub fn new(axes: [Vec3; 4], origin: Vec3) -> Self {
        let parts = [0, 1, 2].map(|part| Vec4::from(axes.map(|axis| axis[part])));
        let parts = [Vec4::min, Vec4::max].map(|clamp| parts.map(|own| clamp(own, Vec4::ZERO)));
        Self { parts, origin: origin.into() }
    }

    /// The least and the most of a box along each, from the origin.
    #[inline]
    pub fn span(&self, bounds: &Aabb) -> [Vec4; 2] {
        let [least, most] = [bounds.min, bounds.max].map(|end| Vec3A::from(end) - self.origin);
        let dots = |[x, y, z]: [Vec4; 3], at: Vec3A| x * at.x + y * at.y + z * at.z;
        let [falling, rising] = self.parts;
        [dots(rising, least) + dots(falling, most), dots(rising, most) + dots(falling, least)]
    }
}
