//! Desktop GL, which stands in for WebGL 2: wgpu has one back end for both.

use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::render::settings::{Backends, InstanceFlags, WgpuSettings};
use bevy_standee::prelude::*;

use crate::basic_devices::{device_with, webgl_2_limits};
use crate::game::{Game, YARD, pose, times_logged};
use crate::measure::assert_traced;

fn gl_game<M>(plugins: impl bevy::app::Plugins<M>) -> Game {
    let settings = WgpuSettings {
        backends: Some(Backends::GL),
        instance_flags: InstanceFlags::empty(),
        features: default(),
        ..device_with(webgl_2_limits())
    };
    Game::with(settings, plugins)
}

/// More textures than any camera leaves room for.
#[derive(Asset, AsBindGroup, Clone, Default, TypePath)]
struct Greedy {
    #[texture(0)]
    first: Option<Handle<Image>>,
    #[texture(1)]
    second: Option<Handle<Image>>,
    #[texture(2)]
    third: Option<Handle<Image>>,
    #[texture(3)]
    fourth: Option<Handle<Image>>,
    #[texture(4)]
    fifth: Option<Handle<Image>>,
}

impl StandeeMaterial for Greedy {}

#[test]
fn one_map_and_sprites_draw_beside_an_environment_map_and_prepasses() {
    let mut game = gl_game((StandeePlugin, StandeeMaterialPlugin::<Greedy>::default()));
    let yard = pose(YARD, &[]);
    game.set(&yard).camera().insert(Msaa::Off);
    assert_traced(&game.grey(), &yard, "one map on GL");

    let mut images = game.world().resource_mut::<Assets<Image>>();
    let sky = EnvironmentMapLight::solid_color(&mut images, Color::WHITE);
    game.camera().insert((sky, DepthPrepass, NormalPrepass, MotionVectorPrepass));
    assert_traced(&game.loading().grey(), &yard, "prepasses on GL");

    let greedy = game.world().add_asset(Greedy::default());
    game.sprite(0).insert(SpriteMaterial::<Greedy>(greedy));
    assert_traced(&game.grey(), &yard, "a material with too many textures");
    assert_eq!(times_logged("needs more textures"), 1);
}

#[test]
fn a_context_that_would_read_garbage_is_refused() {
    if standee_cases::rerun_on_bad_gl("gl::a_context_that_would_read_garbage_is_refused") {
        return;
    }
    let mut game = gl_game(StandeePlugin);
    // Bevy's own lit shaders would read garbage too, so nothing is given a material.
    let target = game.offscreen.target([8, 8]);
    let camera = game.world().spawn((Camera3d::default(), Msaa::Off, target)).id();
    let sun = game.world().spawn(SunShadow::default()).id();
    game.world().spawn(Standee::default());
    (0..3).for_each(|_| game.update());
    assert_eq!(times_logged("OpenGL 3 on llvmpipe"), 1);
    assert!(game.world().resource::<bevy_standee::ShadowPlans>().get(camera, sun).is_none());
}
