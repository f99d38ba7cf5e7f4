//! The main camera, as far as shadows depend on it.

use glam::{Mat4, Vec2, Vec3, Vec4};

use crate::error::{LENGTHS, require, require_within};
use crate::{Aabb, SettingError};

/// How much a camera sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// Things shrink with distance.
    Perspective {
        /// The vertical field of view.
        fov_y: f32,
    },
    /// Things keep their size.
    Orthographic {
        /// The view's height in metres.
        height: f32,
    },
}

impl Lens {
    /// Half of the view's height at `depth` in front of the camera.
    pub fn half_height_at(self, depth: f32) -> f32 {
        match self {
            Self::Perspective { fov_y } => depth * (fov_y / 2.0).tan(),
            Self::Orthographic { height } => height / 2.0,
        }
    }
}

/// The camera whose picture is to be shadowed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub(crate) position: Vec3,
    pub(crate) target: Vec3,
    pub(crate) right: Vec3,
    pub(crate) up: Vec3,
    pub(crate) forward: Vec3,
    pub(crate) lens: Lens,
    pub(crate) aspect: f32,
}

impl Camera {
    /// A level camera. `aspect` is the picture's width over its height. Looking straight up or
    /// down, its right is +X.
    pub fn looking_at(
        position: impl Into<[f32; 3]>,
        target: impl Into<[f32; 3]>,
        lens: Lens,
        aspect: f32,
    ) -> Self {
        let (position, target) = (Vec3::from(position.into()), Vec3::from(target.into()));
        let forward = (target - position).normalize();
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        Self { position, target, right, up: right.cross(forward), forward, lens, aspect }
    }

    /// A camera that looks along the −Z of a transform, given by columns. `target` is the point
    /// that a single map of a set [`distance`](crate::SunShadow::distance) is centred on; it need
    /// not lie on that axis.
    pub fn from_transform(
        world_from_view: &[[f32; 4]; 4],
        target: impl Into<[f32; 3]>,
        lens: Lens,
        aspect: f32,
    ) -> Self {
        let transform = Mat4::from_cols_array_2d(world_from_view);
        Self {
            position: transform.w_axis.truncate(),
            target: target.into().into(),
            right: transform.x_axis.truncate().normalize(),
            up: transform.y_axis.truncate().normalize(),
            forward: -transform.z_axis.truncate().normalize(),
            lens,
            aspect,
        }
    }

    /// Where it stands.
    pub fn position(&self) -> [f32; 3] {
        self.position.into()
    }

    /// Its unit right, up and forward vectors.
    pub fn axes(&self) -> [[f32; 3]; 3] {
        [self.right, self.up, self.forward].map(Into::into)
    }

    /// Half of the view's width and height at `depth` in front of it.
    pub fn half_size_at(&self, depth: f32) -> [f32; 2] {
        (self.lens.half_height_at(depth) * Vec2::new(self.aspect, 1.0)).into()
    }

    /// A test that passes every box in view, and few others.
    pub fn may_see(&self) -> impl Fn(&Aabb) -> bool + use<> {
        let (position, planes) = (self.position, self.planes());
        move |bounds| {
            let center = (Vec3::from(bounds.center()) - position).extend(1.0);
            planes.iter().all(|plane| plane.dot(center) >= -bounds.reach_along(plane.truncate()))
        }
    }

    /// The view's four corners at `depth`, from the camera's position.
    pub(crate) fn corner_offsets_at(&self, depth: f32) -> [Vec3; 4] {
        let [half_width, half_height] = self.half_size_at(depth);
        [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]].map(|[x, y]| {
            self.forward * depth + self.right * x * half_width + self.up * y * half_height
        })
    }

    /// The view's sides and the camera's own plane, facing inward, about the camera's position.
    pub(crate) fn planes(&self) -> [Vec4; 5] {
        let at_camera = Vec2::from(self.half_size_at(0.0));
        let growth = Vec2::from(self.half_size_at(1.0)) - at_camera;
        let side = |outward: Vec3, axis: usize| {
            let normal = self.forward * growth[axis] - outward;
            normal.extend(at_camera[axis]) / normal.length()
        };
        [
            side(self.right, 0),
            side(-self.right, 0),
            side(self.up, 1),
            side(-self.up, 1),
            self.forward.extend(0.0),
        ]
    }

    /// The right vector of upright cards, which stays level under a rolled camera.
    pub(crate) fn level_right(&self) -> Vec3 {
        self.right
            .with_y(0.0)
            .try_normalize()
            .unwrap_or_else(|| self.forward.cross(Vec3::Y).normalize_or(Vec3::X))
    }

    /// The yaw of an upright card that faces it.
    pub(crate) fn azimuth(&self) -> f32 {
        let right = self.level_right();
        (-right.z).atan2(right.x)
    }

    /// Checks that it is finite and looks somewhere.
    pub fn validate(&self) -> Result<(), SettingError> {
        require(self.position.is_finite(), "position", "must be finite")?;
        let axes = self.right + self.up + self.forward;
        require(
            self.target.is_finite() && axes.is_finite(),
            "target",
            "must be finite and away from the position",
        )?;
        require_within("aspect", self.aspect, 1e-5..=1e5)?;
        match self.lens {
            Lens::Perspective { fov_y } => require_within("fov_y", fov_y, 1e-5..=3.13),
            Lens::Orthographic { height } => require_within("height", height, LENGTHS),
        }
    }
}
