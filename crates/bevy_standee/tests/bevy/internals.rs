//! What `src/bevy_patch` assumes of Bevy, a test to each assumption.

use bevy::camera::visibility::RenderLayers;
use bevy::pbr::{
    LightEntity, MAX_DIRECTIONAL_LIGHTS, ShadowView, ViewLightEntities, ViewShadowBindings,
};
use bevy::prelude::*;
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy::shader::ShaderImport;
use bevy_standee::testing::pbr_module;

use crate::game::{Game, YARD, pose, times_logged};
use crate::measure::assert_traced;

/// The text of one of Bevy's modules, with single spaces and no comments.
fn module_text(game: &mut Game, module: &str) -> String {
    let path = ShaderImport::Custom(module.into());
    let shaders = game.world().resource::<Assets<Shader>>();
    let (_, shader) = shaders.iter().find(|(_, shader)| shader.import_path == path).expect(module);
    let lines = shader.source.as_str().lines();
    let words = lines.flat_map(|line| line.split("//").next().unwrap().split_whitespace());
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn bevys_shaders_take_the_edits_and_have_the_borrowed_bindings() {
    let mut game = Game::new();
    game.set(&pose(YARD, &["sprite=[]"])).grey();
    for module in [
        "shadows",
        "pbr_functions",
        "pbr_fragment",
        "mesh_functions",
        "pbr_prepass_functions",
        "skinning",
    ] {
        let text = module_text(&mut game, &pbr_module(module));
        assert!(text.contains("import bevy_standee::"), "{module}");
    }
    assert_eq!(times_logged("Standee expects"), 0);
    for (module, text) in [
        // The sampler that depths are gathered with.
        ("mesh_view_bindings", "var view_transmission_sampler: sampler;"),
        // The two ways in for the lookup's data.
        ("mesh_view_types", "struct ClusterOffsetsAndCounts { data: array<array<vec4<u32>, 2>>, }"),
        ("mesh_view_types", "struct Lights { directional_lights: array<DirectionalLight,"),
        ("mesh_view_types", "struct DirectionalLight { cascades: array<DirectionalCascade,"),
        ("mesh_view_types", "struct DirectionalCascade { clip_from_world: mat4x4<f32>,"),
        // A mesh's card.
        ("mesh_types", "lightmap_uv_rect: vec2<u32>,"),
    ] {
        let found = module_text(&mut game, &pbr_module(module)).contains(text);
        assert!(found, "`{text}` in {module}");
    }
}

/// With nine, too few are spare, and the data goes the other way.
#[test]
fn the_sun_is_found_among_any_number_of_lights() {
    let yard = pose(YARD, &[]);
    let mut game = Game::new();
    game.set(&yard);
    let hidden = (DirectionalLight::default(), RenderLayers::layer(1));
    game.world().spawn(hidden);
    for count in 2..=MAX_DIRECTIONAL_LIGHTS {
        game.world().spawn(DirectionalLight::default());
        if count == 2 || count + 2 >= MAX_DIRECTIONAL_LIGHTS {
            assert_traced(&game.grey(), &yard, &format!("{count} lights"));
        }
    }
}

#[test]
fn bevys_depth_texture_has_a_layer_for_each_cascade_and_then_each_spot_light() {
    let mut game = Game::with(default(), ());
    let spot =
        "light=[{ kind = 'spot', position = [0, 3, 0], direction = [0, -1, 0], shadow = true }]";
    game.set_lit(&pose(YARD, &["sprite=[]", spot]));
    game.sun().insert(bevy::light::CascadeShadowConfigBuilder::default().build());
    game.color();
    game.in_render_world(|world| {
        let mut cameras = world.query::<(&ViewLightEntities, &ViewShadowBindings)>();
        let (views, bindings) = cameras.single(world).unwrap();
        let cascades = views.lights.iter().map(|&view| match world.entity(view).get() {
            Some(&LightEntity::Directional { cascade_index, .. })
                if world.entity(view).contains::<ShadowView>() =>
            {
                Some(cascade_index)
            }
            _ => None,
        });
        assert!(cascades.eq((0..4).map(Some)));
        let texture = &bindings.directional_light_depth_texture;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        assert_eq!(
            (texture.depth_or_array_layers(), texture.format(), texture.usage()),
            (5, TextureFormat::Depth32Float, usage)
        );
    });
}
