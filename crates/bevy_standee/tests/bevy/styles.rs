//! Styles, layers and materials, as a game sets them.

use bevy::asset::uuid_handle;
use bevy::core_pipeline::core_3d::{Transparent3d, TransparentSortingInfo3d};
use bevy::core_pipeline::prepass::{DepthPrepass, MotionVectorPrepass};
use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::render::render_phase::ViewSortedRenderPhases;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy_standee::diagnostics::SPRITE_BATCHES;
use bevy_standee::prelude::*;

use crate::game::{Game, YARD, pose};
use crate::measure::{assert_same, assert_traced, difference};

const HOOKS: Handle<Shader> = uuid_handle!("c41d7e02-96ab-4f58-a3d7-5b20e8f17c64");

#[derive(Asset, AsBindGroup, Clone, TypePath)]
pub struct Leaning {
    #[uniform(0)]
    pub shear: f32,
}

impl StandeeMaterial for Leaning {
    fn move_shader() -> ShaderRef {
        HOOKS.into()
    }

    fn paint_shader() -> ShaderRef {
        HOOKS.into()
    }
}

/// It shears a sprite, and cuts off its top by its first number.
pub fn leaning_material(world: &mut World) -> SpriteMaterial<Leaning> {
    let hooks = "@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> shear: f32;
        fn standee_move(corner: StandeeCorner) -> vec2f {
            return corner.offset + vec2f(shear * corner.offset.y + 0.0 * standee_time(), 0.0);
        }
        fn standee_paint(texel: StandeeTexel) -> StandeeTexel {
            var out = texel;
            out.color.a *= step(texel.numbers.x, texel.uv.y);
            return out;
        }";
    let mut shaders = world.resource_mut::<Assets<Shader>>();
    if !shaders.contains(&HOOKS) {
        shaders.insert(&HOOKS, Shader::from_wgsl(hooks, "hooks.wgsl")).unwrap();
    }
    SpriteMaterial(world.add_asset(Leaning { shear: 0.6 }))
}

#[test]
fn a_materials_hooks_move_and_eat_a_sprite_and_its_shadow() {
    let mut game =
        Game::with(default(), (StandeePlugin, StandeeMaterialPlugin::<Leaning>::default()));
    let material = leaning_material(game.world());

    let sheared = pose(YARD, &["sprite.0.shear=0.6"]);
    game.set(&pose(YARD, &[])).sprite(0).insert(material.clone());
    game.camera().insert((DepthPrepass, MotionVectorPrepass));
    assert_traced(&game.grey(), &sheared, "a moving hook");
    game.sprite(0).insert(SpriteLook { numbers: 2.0 * Vec4::X, ..default() });
    let gone = pose(YARD, &["sprite.0.opacity=0"]);
    assert_traced(&game.grey(), &gone, "a painting hook");
    game.sprite(0).remove::<SpriteMaterial<Leaning>>();
    assert_traced(&game.grey(), &pose(YARD, &[]), "no material");

    game.sprite(0).remove::<SpriteLook>().insert((Disabled, material));
    game.grey();
    game.sprite(0).remove::<Disabled>();
    assert_traced(&game.grey(), &sheared, "a material given while disabled");
}

#[test]
fn looks_break_no_batch_and_go_with_their_component() {
    let mut game = Game::new();
    let twins = "sprite.1.image='art/hero.png'";
    let plain = game.set_lit(&pose(YARD, &[twins])).color();
    game.sprite(0).insert(SpriteLook { overlay: Color::WHITE, outline_width: 1.0, ..default() });
    assert!(difference(&game.color(), &plain) > 500);
    assert_eq!(game.diagnostic(&SPRITE_BATCHES), Some(1.0));
    game.sprite(0).remove::<SpriteLook>();
    assert_same(&game.color(), &plain, "no look");
}

#[test]
fn blended_sprites_share_draws_either_side_of_a_transparent_mesh() {
    let mut game = Game::new();
    let ghost = |index: u8| {
        let z = f32::from(index) / 20.0 - 2.48;
        format!("{{ image = 'art/sign.png', alpha = 'blend', position = [0, 0, {z}] }}")
    };
    let ghosts: Vec<_> = (0..100).map(ghost).collect();
    game.set_lit(&pose(YARD, &[&format!("sprite=[{}]", ghosts.join(", "))]));
    let glass = StandardMaterial::from(Color::srgba(0.0, 0.0, 1.0, 0.5));
    let pane = (
        Mesh3d(game.world().add_asset(Rectangle::from_length(4.0))),
        MeshMaterial3d::<StandardMaterial>(game.world().add_asset(glass)),
    );
    game.world().spawn(pane);
    game.color();
    game.in_render_world(|render_world| {
        let phases = render_world.resource::<ViewSortedRenderPhases<Transparent3d>>();
        let items = &phases.values().next().unwrap().items;
        // The far half, the mesh and the near half.
        assert_eq!(items.len(), 3);
        assert_ne!(items[0].draw_function, items[1].draw_function);
        assert_eq!(items[0].draw_function, items[2].draw_function);
        let first_ghosts = [0, 2].map(|run| match items[run].sorting_info {
            TransparentSortingInfo3d::Sorted { mesh_center, .. } => {
                ((mesh_center.z + 2.48) * 20.0).round()
            }
            TransparentSortingInfo3d::AlwaysOnTop => f32::NAN,
        });
        assert_eq!(first_ghosts, [0.0, 50.0]);
    });
}

#[test]
fn smooth_edges_use_msaa() {
    let keys = ["sprite.0.sampling=smooth", "sprite.0.unlit=true", "sprite.0.color=[0, 0, 0]"];
    let alone = pose(YARD, &[&keys[..], &["mesh=[]", "sprite.1.opacity=0"]].concat());
    let mut game = Game::new();
    let mut grey_count = |msaa: Msaa| {
        game.set_lit(&alone).camera().insert((msaa, DepthPrepass));
        let mut greys: Vec<_> = game.grey().into_vec();
        greys.sort_unstable();
        greys.dedup();
        greys.len()
    };
    assert_eq!([Msaa::Off, Msaa::Sample4].map(&mut grey_count), [2, 5]);
}

#[test]
fn a_layer_takes_after_its_parent_and_turns_with_it() {
    let body = "image = 'art/layer-body.png', frame_size = [24, 32], position = [0, 0, 1.6], yaw = 90, \
        flip_x = true, billboard = 'full', opacity = 0.6, roll = 15";
    let guard = |layers: &str| pose(YARD, &[&format!("sprite=[{{ {body}, layer = [{layers}] }}]")]);
    let mut game = Game::new();
    let expected = game.set_lit(&guard("{ image = 'art/layer-hat.png', offset = [4, 6] }")).color();
    let hat = game.sprite(1).get::<Standee>().unwrap().clone();
    let bare =
        Standee { layer: 1, ..Standee::from_atlas_image(hat.image, hat.texture_atlas.unwrap()) };
    game.sprite(1).remove::<(SpriteArt, SpritePose, SpriteLook, SpriteLayer, SeenOpacity)>();
    game.sprite(1).insert((bare, Transform::from_xyz(4.0 / 16.0, 6.0 / 16.0, 0.0)));
    assert_same(&game.color(), &expected, "a bare layer");
}

#[test]
fn a_layer_with_its_own_alpha_veils_a_blended_body() {
    let keys = "image = 'art/layer-body.png', frame_size = [24, 32]";
    let ghost = |more: &str| {
        let own = "position = [0, 0, 1.6], alpha = 'blend', unlit = true";
        pose(YARD, &[&format!("sprite=[{{ {keys}, {own}, {more} }}]")])
    };
    let mut game = Game::new();
    let bare = game.set_lit(&ghost("roll = 0")).color();
    game.set_lit(&ghost(&format!("layer = [{{ {keys} }}]")));
    game.sprite(1).get_mut::<Standee>().unwrap().color.set_alpha(0.5);
    assert_same(&game.color(), &bare, "art that veils its own twin");
}

#[test]
fn a_region_crops_and_sizes_a_sprite_and_its_shadow() {
    let mut game = Game::new();
    game.set(&pose(YARD, &[])).sprite(0).insert(SpriteRegion {
        rect: Some(URect::new(4, 2, 20, 18)),
        custom_size: Some(vec2(2.0, 1.5)),
    });
    let keys = ["sprite.0.rect=[4, 2, 16, 16]", "sprite.0.scale=[2, 1.5]"];
    assert_traced(&game.grey(), &pose(YARD, &keys), "a region");
    game.sprite(0).remove::<SpriteRegion>();
    assert_traced(&game.grey(), &pose(YARD, &[]), "no region");
}
