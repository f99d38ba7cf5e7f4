//! A camera that follows the hero, and keeps him in focus.

use bevy::camera::Hdr;
use bevy::post_process::dof::{DepthOfField, DepthOfFieldMode};
use bevy::prelude::*;

use crate::axis;
use crate::hero::Hero;

const DISTANCE: f32 = 24.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(PostUpdate, follow.before(TransformSystems::Propagate));
}

fn spawn(mut commands: Commands) {
    // Far wider than any real lens, which is what makes a village look like a model.
    let lens = DepthOfField {
        mode: DepthOfFieldMode::Gaussian,
        focal_distance: DISTANCE,
        aperture_f_stops: 0.04,
        ..default()
    };
    commands
        .spawn((
            Camera3d::default(),
            Projection::Perspective(PerspectiveProjection {
                fov: 30_f32.to_radians(),
                ..default()
            }),
            Transform::default().looking_to(vec3(0.0, -0.55, -1.0), Vec3::Y),
        ))
        // Bevy can't read depths on WebGL 2.
        .insert_if((Hdr, lens), || cfg!(not(target_arch = "wasm32")));
}

fn follow(
    (time, keys): (Res<Time>, Res<ButtonInput<KeyCode>>),
    hero: Single<&Transform, With<Hero>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Hero>)>,
) {
    camera.rotate_y(1.2 * axis(&keys, &[KeyCode::KeyQ], &[KeyCode::KeyE]) * time.delta_secs());
    camera.translation = hero.translation.with_y(1.0) + camera.back() * DISTANCE;
}
