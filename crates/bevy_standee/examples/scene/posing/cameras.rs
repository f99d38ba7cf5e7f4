//! Viewpoints as split-screen cameras.

use bevy::camera::{Exposure, RenderTarget, ScalingMode, ShadowLodOrigin, Viewport};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::render::settings::Backends;
use bevy_standee::standee::{Aabb, Lens};
use bevy_standee::{ShadowDebugView, ShadowTarget};
use standee_scene::{Pose, Viewpoint};

use super::{Pool, linear, set_or_remove};

pub fn pose_cameras(
    world: &mut World,
    cameras: &mut Pool,
    pose: &Pose,
    (target, [width, height]): (RenderTarget, [u32; 2]),
    show: ShadowDebugView,
    msaa: Msaa,
) {
    let is_lit = show == ShadowDebugView::Off;
    let is_gl = Backends::GL.contains(world.resource::<RenderAdapterInfo>().backend.into());
    let background = if is_lit { linear(pose.sky.horizon) } else { Color::WHITE };
    cameras.resize(world, pose.viewpoints.len());
    for (index, viewpoint) in pose.viewpoints.iter().enumerate() {
        let columns = pose.panel_columns(index, width);
        let size = uvec2(columns.len() as u32, height);
        let mut entity = world.entity_mut(cameras[index]);
        entity.insert_if_new((
            Camera3d::default(),
            Tonemapping::None,
            DebandDither::Disabled,
            msaa,
            ShadowLodOrigin,
            // Light values are then the picture's own.
            Exposure { ev100: -1.2_f32.log2() },
        ));
        let [right, up, forward] = viewpoint.camera(1.0).axes().map(Vec3::from);
        let rotation = Quat::from_mat3(&Mat3::from_cols(right, up, -forward));
        entity.insert((
            target.clone(),
            projection(viewpoint, pose, is_gl),
            Transform::from_translation(viewpoint.position).with_rotation(rotation),
            ShadowTarget::Point(viewpoint.target),
            show,
        ));
        let haze = pose.sky.haze.map(|half_way| DistanceFog {
            color: background,
            falloff: FogFalloff::Exponential { density: std::f32::consts::LN_2 / half_way },
            ..default()
        });
        set_or_remove(&mut entity, haze);
        if let Some(mut camera) = entity.get_mut::<Camera>() {
            camera.order = index as isize;
            camera.is_active = size.x > 0;
            camera.clear_color =
                if index == 0 { background.into() } else { ClearColorConfig::None };
            camera.viewport = Some(Viewport {
                physical_position: uvec2(columns.start, 0),
                physical_size: size,
                ..default()
            });
        }
    }
}

fn projection(viewpoint: &Viewpoint, pose: &Pose, is_gl: bool) -> Projection {
    let meshes = pose.parts.iter().map(|part| part.world_bounds);
    let sprites = pose.crowds.iter().flat_map(|crowd| {
        crowd.sprites.iter().map(|sprite| sprite.world_bounds(&crowd.sheet.frames))
    });
    let all = meshes.chain(sprites).fold(Aabb::around([viewpoint.target]), Aabb::union);
    let reach =
        viewpoint.position.distance(all.center().into()) + Vec3::from(all.half_size()).length();
    let far = 1.0 + 1.1 * reach;
    match viewpoint.lens {
        Lens::Perspective { fov_y } => {
            let near = viewpoint.near_distance(is_gl);
            Projection::Perspective(PerspectiveProjection {
                fov: fov_y,
                near,
                near_clip_plane: vec4(0.0, 0.0, -1.0, -near),
                far,
                ..default()
            })
        }
        Lens::Orthographic { height } => Projection::Orthographic(OrthographicProjection {
            scaling_mode: ScalingMode::FixedVertical { viewport_height: height },
            far,
            ..OrthographicProjection::default_3d()
        }),
    }
}
