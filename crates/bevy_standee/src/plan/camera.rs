//! The camera's optional components.

use bevy::prelude::*;

use crate::base::spaces::core_camera;

/// A camera that looks toward the horizon is taken to look this many of its heights ahead.
const MAX_HEIGHTS_AHEAD: f32 = 6.0;

/// The point that a camera's sun map is centred on, when [`SunShadow`](crate::SunShadow) has a
/// `distance` or doesn't `follow_view`. Neither its defaults nor cascades use it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect, FromTemplate)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_standee::camera"]
#[non_exhaustive]
pub enum ShadowTarget {
    /// Where the camera's line of sight meets level ground. The default, at a height of 0.
    #[default]
    Ground {
        /// The ground's Y.
        height: f32,
    },
    /// A point in the world.
    Point(Vec3),
    /// Where an entity stands, such as the hero. While it has no transform, the default applies.
    Entity(#[entities] Entity),
}

impl Default for ShadowTarget {
    fn default() -> Self {
        Self::Ground { height: 0.0 }
    }
}

impl ShadowTarget {
    pub(crate) fn world_position(
        self,
        clip_from_view: Mat4,
        camera: &GlobalTransform,
        transforms: &Query<&GlobalTransform>,
    ) -> Vec3 {
        let on_ground = |height: f32| {
            let seen = core_camera(clip_from_view, camera, Vec3::ZERO, false);
            let (eye, sight) = (Vec3::from(seen.position()), Vec3::from(seen.line_of_sight()));
            let above = (eye.y - height).abs().max(0.5);
            eye + sight * above / (-sight.y).max(sight.length() / MAX_HEIGHTS_AHEAD)
        };
        match self {
            Self::Ground { height } => on_ground(height),
            Self::Point(point) => point,
            Self::Entity(entity) => {
                transforms.get(entity).map_or_else(|_| on_ground(0.0), GlobalTransform::translation)
            }
        }
    }
}

/// Insert it on a camera that jumps to a new shot. Its maps are then fitted and faded in at once,
/// and the component is removed.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[type_path = "bevy_standee::camera"]
pub struct CameraCut;

/// Makes a camera show how surfaces are shadowed instead of their colour.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect, FromTemplate)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_standee::camera"]
#[non_exhaustive]
pub enum ShadowDebugView {
    /// The ordinary picture.
    #[default]
    Off,
    /// The share of the sun that gets through, as grey. Without HDR a pixel is 255 times it.
    Shadow,
    /// The same, tinted by the map that serves each pixel: greens to violets for the sun's, and
    /// reds for characters'.
    Coverage,
    /// The share of the casting lamps' light that gets through, as grey.
    Lamps,
    /// For the ray-traced check: one sun's share in red, the lamps' in green, and a mark in blue.
    #[doc(hidden)]
    Check,
}
