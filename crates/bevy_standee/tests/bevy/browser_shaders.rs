//! The shaders that Bevy would compose in a browser, for `scripts/check-shaders`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use bevy::core_pipeline::prepass::{
    DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass,
};
use bevy::pbr::DefaultOpaqueRendererMethod;
use bevy::prelude::*;
use bevy::render::render_resource::{PipelineCache, PipelineDescriptor};
use bevy::render::settings::WgpuLimits;
use bevy::shader::{ShaderCache, ShaderCacheSource, ShaderDefVal};
use bevy_standee::{Cast, Features, MeshShadows, StandeePlugin, testing};

use crate::basic_devices::{device_with, webgl_2_limits};
use crate::game::{Game, YARD, pose};
use crate::materials::{Custom, TWO_LINES, insert_shader};

/// Every kind of sprite and lamp, a card, a cut-out and a close-up.
const CAST: [&str; 4] = [
    "sprite=[
        { image = 'art/hero.png', frame_size = [24, 32] },
        { image = 'art/hero.png', frame_size = [24, 32], opacity = 0.5 },
        { image = 'art/wizard.png', frame_size = [24, 32], sampling = 'smooth' },
        { image = 'art/wizard.png', frame_size = [24, 32], alpha = 'blend' },
    ]",
    "light=[{ kind = 'point', position = [0, 1, 1], shadow = true }]",
    "mesh.1.unique_shadow={ resolution = 256, activation = 'on' }",
    "sky.haze=40",
];

/// Has a game make each pipeline that has our code in it.
fn game_with_every_pipeline(limits: &WgpuLimits) -> Game {
    let plugins = (StandeePlugin, MaterialPlugin::<Custom>::default());
    let mut game = Game::with(device_with(limits.clone()), plugins);
    insert_shader(&mut game, TWO_LINES);
    game.set_lit(&pose(YARD, &CAST));
    let world = game.world();
    let quad = Mesh3d(world.add_asset(Rectangle::default()));
    let custom = MeshMaterial3d::<Custom>(world.add_asset(Custom { is_blended: false }));
    world.spawn((quad.clone(), custom));
    let leaf = MeshMaterial3d::<StandardMaterial>(
        world.add_asset(StandardMaterial { alpha_mode: AlphaMode::Mask(0.5), ..default() }),
    );
    world.spawn((quad.clone(), leaf, bevy_standee::MeshStandee::UPRIGHT));
    let paper = MeshMaterial3d::<StandardMaterial>(
        world.add_asset(StandardMaterial { diffuse_transmission: 0.5, ..default() }),
    );
    world.spawn((quad, paper, MeshShadows::from(Cast::NotOnSelf)));
    game.camera().insert(Msaa::Sample4);
    game.color();

    game.world().insert_resource(DefaultOpaqueRendererMethod::deferred());
    game.set_lit(&pose(YARD, &CAST));
    let prepasses = (DepthPrepass, NormalPrepass, MotionVectorPrepass, DeferredPrepass);
    game.camera().insert((Msaa::Off, prepasses));
    game.color();
    game
}

/// One that gives the text that a browser would get. wgpu writes that from a module.
#[cfg(not(bevy_0_20))]
fn shader_cache() -> ShaderCache<String, ()> {
    use bevy::render::render_resource::DownlevelFlags;
    use naga::back::wgsl::{WriterFlags, write_string};
    use naga::valid::{Capabilities, ValidationFlags, Validator};
    ShaderCache::new((), default(), DownlevelFlags::compliant(), |_, source, _| {
        let ShaderCacheSource::Naga(module) = source else {
            panic!("Bevy composes its WGSL into modules");
        };
        let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
        Ok(write_string(&module, &info.unwrap(), WriterFlags::empty()).unwrap())
    })
}

#[cfg(bevy_0_20)]
fn shader_cache() -> ShaderCache<String, ()> {
    ShaderCache::new((), |_, source, _| match source {
        ShaderCacheSource::Wgsl(text) => Ok(text),
        ShaderCacheSource::SpirV(_) => panic!("Bevy composes its WESL into WGSL"),
    })
}

/// What Bevy tells every shader of a device's storage buffers.
fn storage_defs(limits: &WgpuLimits) -> [ShaderDefVal; 3] {
    let count = limits.max_storage_buffers_per_shader_stage;
    [
        ShaderDefVal::UInt("AVAILABLE_STORAGE_BUFFER_BINDINGS".into(), count),
        ShaderDefVal::Bool("AVAILABLE_STORAGE_BUFFER_BINDINGS__GE_3".into(), count >= 3),
        ShaderDefVal::Bool("AVAILABLE_STORAGE_BUFFER_BINDINGS__GE_6".into(), count >= 6),
    ]
}

/// Composes the game's pipelines again, with the browser's lookup.
fn compose(
    game: &mut Game,
    limits: &WgpuLimits,
    features: Features,
    platform: &[&'static str],
) -> BTreeSet<String> {
    let mut cache = shader_cache();
    let device = limits.clone();
    let core =
        game.in_render_world(move |world| testing::core_in_browser(world, features, &device));
    let assets = game.offscreen.app.world().resource::<Assets<Shader>>();
    let core = (assets.reserve_handle().id(), core);
    for (id, mut shader) in assets.iter().map(|(id, shader)| (id, shader.clone())).chain([core]) {
        shader
            .shader_defs
            .extend(platform.iter().map(|&name| name.into()).chain(storage_defs(limits)));
        cache.set_shader(id, shader);
    }

    let pipelines = game.in_render_world(|world| {
        let all = world.resource::<PipelineCache>().pipelines();
        let drawing = all.filter_map(|own| match &own.descriptor {
            PipelineDescriptor::RenderPipelineDescriptor(own) => Some(own.clone()),
            _ => None,
        });
        drawing.collect::<Vec<_>>()
    });
    let mut sources = BTreeSet::new();
    for pipeline in pipelines {
        let fragment = pipeline.fragment.iter().map(|stage| (&stage.shader, &stage.shader_defs));
        for (shader, defs) in
            fragment.chain([(&pipeline.vertex.shader, &pipeline.vertex.shader_defs)])
        {
            let source = cache.get(0, shader.id(), defs).unwrap();
            sources.extend(source.contains("stnd_").then(|| String::clone(&source)));
        }
    }
    sources
}

/// `platform` has the definitions that Bevy adds when it is built for that API.
fn write_shaders(api: &str, limits: &WgpuLimits, platform: &[&'static str]) {
    let folder = PathBuf::from(std::env::var_os("STANDEE_SHADERS").unwrap());
    let mut game = game_with_every_pipeline(limits);
    // Features are constants, and a compiler checks the code that one switches off all the same.
    let sets = [Features::empty(), Features::all()].into_iter();
    let sources =
        BTreeSet::from_iter(sets.flat_map(|set| compose(&mut game, limits, set, platform)));
    assert!(sources.len() > 20, "only {} shaders for {api}", sources.len());
    for (index, source) in sources.iter().enumerate() {
        std::fs::write(folder.join(format!("{api}-bevy-{index}.wgsl")), source).unwrap();
    }
}

#[test]
#[ignore = "writes files for `scripts/check-shaders`"]
fn write_webgpu_shaders_as_browsers_get_them() {
    write_shaders("webgpu", &default(), &[]);
}

#[test]
#[ignore = "writes files for `scripts/check-shaders`"]
fn write_webgl_2_shaders_as_browsers_get_them() {
    let platform = [
        "NO_ARRAY_TEXTURES_SUPPORT",
        "NO_CUBE_ARRAY_TEXTURES_SUPPORT",
        "SIXTEEN_BYTE_ALIGNMENT",
        "WEBGL2",
    ];
    write_shaders("webgl2", &webgl_2_limits(), &platform);
}
