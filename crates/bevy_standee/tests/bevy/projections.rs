//! Cameras that don't look through the middle of their picture, or whose transform is scaled.

use bevy::camera::{CameraProjection, ScalingMode, SubCameraView};
use bevy::prelude::*;
use bevy_standee::prelude::*;

use crate::game::{Game, SIZE};
use crate::props::spawn_mesh;

/// Cubes of 1 m stand this far apart.
const SPACING: f32 = 4.0;
/// So that each throws its shadow 2 m toward −X.
const TOWARD_SUN: Vec3 = vec3(2.0, 1.0, 0.0);

/// Shifts the picture sideways with depth, as a cabinet projection does.
#[derive(Clone, Debug)]
struct Sheared(OrthographicProjection);

impl CameraProjection for Sheared {
    fn get_clip_from_view(&self) -> Mat4 {
        let shear = Mat4::from_cols(Vec4::X, Vec4::Y, vec4(0.6, 0.0, 1.0, 0.0), Vec4::W);
        self.0.get_clip_from_view() * shear
    }

    fn get_clip_from_view_for_sub(&self, _: &SubCameraView) -> Mat4 {
        self.get_clip_from_view()
    }

    fn update(&mut self, width: f32, height: f32) {
        self.0.update(width, height);
    }

    fn far(&self) -> f32 {
        self.0.far
    }

    fn get_frustum_corners(&self, near: f32, far: f32) -> [Vec3A; 8] {
        self.0.get_frustum_corners(near, far)
    }
}

fn orthographic(viewport_height: f32) -> OrthographicProjection {
    let scaling_mode = ScalingMode::FixedVertical { viewport_height };
    OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() }
}

fn feet() -> impl Iterator<Item = Vec3> {
    (-8..=8_i8).flat_map(|x| (-8..=8_i8).map(move |z| SPACING * vec3(x.into(), 0.0, z.into())))
}

#[test]
fn every_cube_in_view_has_its_shadow() {
    type Change = fn(&mut EntityWorldMut);
    let cameras: [(&str, Change); 5] = [
        ("a viewport's origin", |camera| {
            let lens = OrthographicProjection { viewport_origin: Vec2::ZERO, ..orthographic(14.0) };
            camera.insert(Projection::from(lens));
        }),
        ("a part of a wide view", |camera| {
            let size = UVec2::from(SIZE);
            let part = SubCameraView { full_size: 2 * size, offset: size.as_vec2(), size };
            camera.get_mut::<Camera>().unwrap().sub_camera_view = Some(part);
            camera.insert(Projection::from(PerspectiveProjection { fov: 1.2, ..default() }));
        }),
        ("a shear", |camera| _ = camera.insert(Projection::custom(Sheared(orthographic(14.0))))),
        ("a scaled transform", |camera| {
            camera.get_mut::<Transform>().unwrap().scale = Vec3::splat(3.0);
            camera.insert(Projection::from(orthographic(5.0)));
        }),
        ("a stretched transform", |camera| {
            camera.get_mut::<Transform>().unwrap().scale = vec3(3.0, 3.0, 1.0);
            camera.insert(Projection::from(PerspectiveProjection { fov: 0.25, ..default() }));
        }),
    ];
    let mut game = Game::new();
    let target = game.offscreen.target(SIZE);
    let world = game.world();
    spawn_mesh(world, Plane3d::default().mesh().size(70.0, 70.0), Color::WHITE, default());
    let cube = Mesh3d(world.add_asset(Cuboid::default()));
    let paint = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::WHITE));
    for feet in feet() {
        world.spawn((
            cube.clone(),
            paint.clone(),
            Transform::from_translation(feet + Vec3::Y / 2.0),
        ));
    }
    let sunward = Transform::default().looking_to(-TOWARD_SUN, Vec3::Y);
    world.spawn((SunShadow { resolution: 512, ..default() }, sunward));

    let mut faults = Vec::new();
    for (what, change) in cameras {
        let placed = Transform::from_xyz(0.0, 20.0, 6.0).looking_at(Vec3::ZERO, Vec3::Y);
        let camera = (Camera3d::default(), ShadowDebugView::Shadow, target.clone(), placed);
        let mut camera = game.world().spawn(camera);
        change(&mut camera);
        let camera = camera.id();
        let picture = game.loading().grey();
        let (lens, placed) =
            game.world().entity(camera).components::<(&Camera, &GlobalTransform)>();
        let grey_at = |point: Vec3| {
            let pixel = lens.world_to_viewport(placed, point).ok()?;
            let pixel = (pixel.min_element() >= 0.0).then(|| pixel.as_uvec2())?;
            Some(picture.get_pixel_checked(pixel.x, pixel.y)?[0])
        };
        let greys: Vec<_> = feet().filter_map(|feet| grey_at(feet - 1.7 * Vec3::X)).collect();
        let lit_count = greys.iter().filter(|&&grey| grey > 64).count();
        assert!(greys.len() >= 10, "{what} shows {} shadows", greys.len());
        faults.extend((lit_count > 0).then(|| format!("{what}: {lit_count} of {}", greys.len())));
        game.world().despawn(camera);
    }
    assert!(faults.is_empty(), "shadows are missing: {faults:#?}");
}
