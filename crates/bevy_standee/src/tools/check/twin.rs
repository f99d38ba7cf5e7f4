//! A second camera that sees what the checked one does, and draws its shadows into an image.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{RenderTarget, ScalingMode};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::system::RunSystemOnce;
use bevy::light::cluster::{ClusterConfig, ClusterFarZMode};
use bevy::prelude::*;
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use standee::Lens;
use standee_pose::Viewpoint;

use crate::base::spaces::core_camera;
use crate::plan::{ShadowDebugView, ShadowTarget};

const SIDES: [u32; 2] = [16, 4096];
/// Taken for the window of a game that has none.
const ABSENT_WINDOW: Vec2 = vec2(1280.0, 720.0);

pub(super) struct Twin {
    pub entity: Entity,
    pub image: Handle<Image>,
    pub size: [u32; 2],
    pub sight: Sight,
}

/// What a camera sees, less any roll or skew, which the tracer lacks.
#[derive(Clone)]
pub(super) struct Sight {
    pub viewpoint: Viewpoint,
    pub shadow_center: Vec3,
    pub layers: RenderLayers,
    aspect: f32,
    projection: Projection,
}

fn sight_of(
    In(camera): In<Entity>,
    cameras: Query<
        (&Camera, &Projection, Option<&RenderLayers>, Option<&ShadowTarget>),
        With<Camera3d>,
    >,
    transforms: Query<&GlobalTransform>,
) -> Option<Sight> {
    let ((own, projection, layers, target), transform) =
        cameras.get(camera).ok().zip(transforms.get(camera).ok())?;
    let size = own
        .logical_viewport_size()
        .filter(|size| size.min_element() > 0.0)
        .unwrap_or(ABSENT_WINDOW);
    let mut projection = projection.clone();
    projection.update(size.x, size.y);
    let (target, clip_from_view) = (target.copied(), projection.get_clip_from_view());
    let shadow_center =
        target.unwrap_or_default().world_position(clip_from_view, transform, &transforms);
    let seen = core_camera(clip_from_view, transform, shadow_center, true);
    seen.validate().ok()?;
    let (position, forward) = (Vec3::from(seen.position()), Vec3::from(seen.axes()[2]));
    // Far enough that rounding doesn't turn it.
    let ahead = position + forward * position.length().max(10.0);
    let (lens, [half_width, half_height]) = (seen.lens(), seen.half_size_at(1.0));
    let far = projection.far() + position.distance(transform.translation());
    Some(Sight {
        viewpoint: Viewpoint {
            position: position.to_array().into(),
            target: ahead.to_array().into(),
            lens,
        },
        shadow_center,
        layers: layers.cloned().unwrap_or_default(),
        aspect: half_width / half_height,
        projection: match (lens, projection) {
            (_, own @ Projection::Perspective(_)) => own,
            (Lens::Perspective { fov_y: fov }, _) => {
                PerspectiveProjection { fov, far, ..default() }.into()
            }
            (Lens::Orthographic { height }, _) => {
                Projection::Orthographic(OrthographicProjection {
                    scaling_mode: ScalingMode::FixedVertical { viewport_height: height },
                    far,
                    ..OrthographicProjection::default_3d()
                })
            }
        },
    })
}

/// Bevy's default clusters reach as far as the GPU reported some frames before, so a lamp could be
/// missing from the one picture. A single cluster would do, but Bevy divides 0 by 0 to find it.
fn clusters_out_to(far: f32) -> ClusterConfig {
    let mut clusters = ClusterConfig::default();
    if let ClusterConfig::FixedZ { z_config, .. } = &mut clusters {
        z_config.far_z_mode = ClusterFarZMode::Constant(far);
    }
    clusters
}

impl Twin {
    /// `None` if `camera` is no camera.
    pub fn spawn(world: &mut World, camera: Entity, width: u32) -> Option<Self> {
        let sight = world.run_system_once_with(sight_of, camera).ok()??;
        let width = width.clamp(SIDES[0], SIDES[1]);
        let height = ((width as f32 / sight.aspect).round() as u32).clamp(SIDES[0], SIDES[1]);
        let mut image =
            Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let image = world.add_asset(image);
        let last = Camera { order: isize::MAX, clear_color: Color::WHITE.into(), ..default() };
        let plain = (Msaa::Off, Tonemapping::None, DebandDither::Disabled);
        let target = RenderTarget::from(image.clone());
        let entity =
            world.spawn((Camera3d::default(), last, target, plain, ShadowDebugView::Check)).id();
        let mut twin = Self { entity, image, size: [width, height], sight };
        twin.follow(world, camera)?;
        Some(twin)
    }

    /// Takes the camera's place for the next frame. `None` if either is gone.
    pub fn follow(&mut self, world: &mut World, camera: Entity) -> Option<()> {
        self.sight = world.run_system_once_with(sight_of, camera).ok()??;
        let Sight { viewpoint, shadow_center, layers, projection, .. } = self.sight.clone();
        let [right, up, forward] = viewpoint.camera(1.0).axes().map(Vec3::from);
        let placed = Transform::from_translation(viewpoint.position.to_array().into())
            .with_rotation(Quat::from_mat3(&Mat3::from_cols(right, up, -forward)));
        let mut twin = world.get_entity_mut(self.entity).ok()?;
        twin.insert((
            clusters_out_to(projection.far()),
            placed,
            projection,
            layers,
            ShadowTarget::Point(shadow_center),
        ));
        Some(())
    }

    /// It may be called again.
    pub fn despawn(&self, world: &mut World) {
        if let Ok(twin) = world.get_entity_mut(self.entity) {
            twin.despawn();
        }
    }
}
