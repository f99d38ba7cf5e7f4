//! The main camera, as far as shadows depend on it.

use glam::{Mat2, Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

use crate::aabb::FourAxes;
use crate::error::{LENGTHS, require, require_within};
use crate::{Aabb, SettingError};

/// The picture's, in clip space.
const CORNERS: [Vec2; 4] =
    [Vec2::new(-1.0, -1.0), Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0), Vec2::ONE];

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
    /// How far the picture's middle moves right and up for each metre of depth.
    pub(crate) skew: Vec2,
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
        let (up, skew) = (right.cross(forward), Vec2::ZERO);
        Self { position, target, right, up, forward, lens, aspect, skew }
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
            skew: Vec2::ZERO,
        }
    }

    /// A camera that sees what two matrices do, each given by columns. The transform may be scaled,
    /// and the projection off centre or sheared. Its depth range plays no part.
    pub fn from_projection(
        world_from_view: &[[f32; 4]; 4],
        clip_from_view: &[[f32; 4]; 4],
        target: impl Into<[f32; 3]>,
    ) -> Self {
        let scale = world_from_view.map(|column| Vec4::from(column).length());
        let view_from_meters = Mat4::from_scale(Vec3::from_slice(&scale).recip());
        let clip_from_meters = Mat4::from_cols_array_2d(clip_from_view) * view_from_meters;
        let (middle_at_camera, _) = picture_at(clip_from_meters, 0.0);
        let (middle, half_size) = picture_at(clip_from_meters, 1.0);
        let lens = match clip_from_meters.z_axis.w == 0.0 {
            true => Lens::Orthographic { height: 2.0 * half_size.y },
            false => Lens::Perspective { fov_y: 2.0 * half_size.y.atan() },
        };
        let camera = Self::from_transform(world_from_view, target, lens, half_size.x / half_size.y);
        Self {
            position: camera.position + camera.across(middle_at_camera),
            skew: middle - middle_at_camera,
            ..camera
        }
    }

    /// How much it sees.
    pub fn lens(&self) -> Lens {
        self.lens
    }

    /// The step through the middle of its picture that goes one metre deeper.
    pub fn line_of_sight(&self) -> [f32; 3] {
        (self.forward + self.across(self.skew)).into()
    }

    /// Metres right and up, in the world.
    fn across(&self, offset: Vec2) -> Vec3 {
        self.right * offset.x + self.up * offset.y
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
        let planes = self.planes();
        let fours = [[0, 1, 2, 3], [4; 4]].map(|indices| {
            let four = indices.map(|index| planes[index]);
            (
                FourAxes::new(four.map(Vec4::truncate), self.position),
                -Vec4::from(four.map(|own| own.w)),
            )
        });
        move |bounds| fours.iter().all(|(normals, ends)| normals.span(bounds)[1].cmpge(*ends).all())
    }

    /// The view's four corners at `depth`, from the camera's position.
    pub(crate) fn corner_offsets_at(&self, depth: f32) -> [Vec3; 4] {
        let middle = Vec3::from(self.line_of_sight()) * depth;
        CORNERS.map(|corner| middle + self.across(corner * Vec2::from(self.half_size_at(depth))))
    }

    /// The view's sides and the camera's own plane, facing inward, about the camera's position.
    pub(crate) fn planes(&self) -> [Vec4; 5] {
        let at_camera = Vec2::from(self.half_size_at(0.0));
        let growth = Vec2::from(self.half_size_at(1.0)) - at_camera;
        let side = |outward: Vec2| {
            let slope = growth.dot(outward.abs()) + self.skew.dot(outward);
            let normal = self.forward * slope - self.across(outward);
            normal.extend(at_camera.dot(outward.abs())) / normal.length()
        };
        [
            side(Vec2::X),
            side(Vec2::NEG_X),
            side(Vec2::Y),
            side(Vec2::NEG_Y),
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
        let axes = self.right + self.up + Vec3::from(self.line_of_sight());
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

/// The middle and half-size, in view space, of the rectangle that holds the picture at a depth.
fn picture_at(clip_from_view: Mat4, depth: f32) -> (Vec2, Vec2) {
    let on_axis = clip_from_view * Vec4::new(0.0, 0.0, -depth, 1.0);
    let view_from_clip =
        Mat2::from_cols(clip_from_view.x_axis.xy(), clip_from_view.y_axis.xy()).inverse();
    let half_size = (view_from_clip.x_axis.abs() + view_from_clip.y_axis.abs()) * on_axis.w.abs();
    (-(view_from_clip * on_axis.xy()), half_size)
}
