//! Still casters that are kept from frame to frame.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity_disabling::Disabled;
use bevy::light::NotShadowCaster;
use bevy::pbr::ViewShadowBindings;
use bevy::prelude::*;
use bevy::render::render_resource::{
    RenderPassDescriptor, StoreOp, TextureViewDescriptor, TextureViewDimension,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy_standee::prelude::*;
use bevy_standee::testing;
use image::DynamicImage;

use crate::game::{Game, YARD, pose};
use crate::measure::{assert_same, assert_traced, difference};
use crate::props::flat_image;

const POSTS: usize = 144;

/// How many meshes the last frame drew into Standee's maps.
fn drawn_count(game: &mut Game) -> usize {
    game.queued_mesh_count(|_| true)
}

fn rest(game: &mut Game, frames: usize) {
    (0..frames).for_each(|_| game.update());
}

/// A field of posts, each with a mesh, a material and a mask of its own.
fn field(settings: &[&str]) -> (Game, Vec<Entity>) {
    let mut game = Game::new();
    game.set(&pose(YARD, settings));
    let world = game.world();
    let post = |index: usize| {
        let material = StandardMaterial {
            base_color_texture: Some(world.add_asset(Image::default())),
            alpha_mode: AlphaMode::Mask(0.5),
            ..default()
        };
        let place = vec3((index % 12) as f32 - 3.0, 2.0, (index / 12) as f32 - 3.0) * 0.7;
        let mesh = Mesh3d(world.add_asset(Cuboid::from_length(0.3)));
        let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(material));
        world
            .spawn((mesh, material, Transform::from_translation(place)))
            .id()
    };
    let posts = (0..POSTS).map(post).collect();
    game.color();
    rest(&mut game, 5);
    (game, posts)
}

fn material_of<'w>(post: &'w mut EntityWorldMut) -> &'w mut StandardMaterial {
    let id = post.get::<MeshMaterial3d<StandardMaterial>>().unwrap().id();
    let materials = post.resource_mut::<Assets<StandardMaterial>>().into_inner();
    materials.get_mut(id).unwrap().into_inner()
}

#[test]
fn still_meshes_are_not_redrawn_and_few_are_in_a_pan() {
    let (mut game, posts) = field(&[]);
    assert_eq!(drawn_count(&mut game), 0);
    let lift = |mut entity: EntityWorldMut, by: f32| {
        entity.get_mut::<Transform>().unwrap().translation.y += by
    };
    lift(game.world().entity_mut(posts[0]), 0.0);
    rest(&mut game, 1);
    assert_eq!(drawn_count(&mut game), 0, "a write that changes nothing");
    lift(game.world().entity_mut(posts[0]), 0.1);
    rest(&mut game, 3);
    assert_eq!(drawn_count(&mut game), 1, "one that has moved");

    // Across the sunlight, so that the map's edge runs through the field. Any further, and the
    // posts that are left would not be worth keeping.
    let mut pan_to = |meters: f32| {
        let target = Vec3::Y * 0.6 + vec3(0.174, 0.0, 0.985) * meters;
        game.camera().insert(ShadowTarget::Point(target));
        rest(&mut game, 1);
        drawn_count(&mut game)
    };
    let [.., count] = [-4.5, -4.5, -4.0].map(&mut pan_to);
    assert!((3..POSTS / 4).contains(&count), "{count}");
}

/// Wipes the first layer of the depth texture, and tells whether the next picture shows that.
fn misses_a_wiped_map(game: &mut Game) -> bool {
    let before = game.color();
    game.in_render_world(|world| {
        let bindings = world.query::<&ViewShadowBindings>().single(world).unwrap();
        let layer =
            (bindings.directional_light_depth_texture).create_view(&TextureViewDescriptor {
                dimension: Some(TextureViewDimension::D2),
                array_layer_count: Some(1),
                ..default()
            });
        let cleared = testing::cleared_depths(layer);
        let mut encoder = (world.resource::<RenderDevice>()).create_command_encoder(&default());
        encoder.begin_render_pass(&RenderPassDescriptor {
            depth_stencil_attachment: Some(cleared.get_attachment(StoreOp::Store)),
            ..default()
        });
        world.resource::<RenderQueue>().submit([encoder.finish()]);
    });
    difference(&game.color(), &before) > 0
}

#[test]
fn a_map_in_which_nothing_moves_is_left_as_it_lies() {
    let mut game = Game::new();
    game.set(&pose(YARD, &["sprite=[]"])).color();
    rest(&mut game, 5);
    assert!(misses_a_wiped_map(&mut game));
    game.camera().insert(ShadowTarget::Point(Vec3::Z));
    assert!(difference(&game.last_picture(), &game.color()) > 0);
    game.part(1).get_mut::<Transform>().unwrap().translation.y += 0.1;
    rest(&mut game, 2);
    assert!(!misses_a_wiped_map(&mut game));
}

#[test]
fn a_lamp_that_casts_does_not_wake_the_suns_map() {
    let lamp = "light=[{ kind = 'point', position = [0, 2, 0], shadow = true }]";
    let mut game = Game::new();
    game.set(&pose(YARD, &["sprite=[]", lamp])).color();
    rest(&mut game, 5);
    assert!(misses_a_wiped_map(&mut game));
}

/// Bevy draws no mesh until then, and doesn't say so.
#[test]
fn nothing_is_kept_while_bevys_mesh_preprocessing_is_compiling() {
    let mut game = Game::new();
    game.wait_until_loaded();
    let shaders = game.world().resource::<Assets<Shader>>();
    let (id, _) = shaders
        .iter()
        .find(|(_, own)| own.path.contains("/mesh_preprocess."))
        .unwrap();
    let shader = game
        .world()
        .resource_mut::<Assets<Shader>>()
        .remove(id)
        .unwrap();
    let yard = pose(YARD, &["sprite=[]"]);
    rest(game.set(&yard), 8);
    game.world()
        .resource_mut::<Assets<Shader>>()
        .insert(id, shader)
        .unwrap();
    game.wait_until_loaded();
    assert_traced(
        &DynamicImage::from(game.last_picture()).into_luma8(),
        &yard,
        "a late start",
    );
}

#[test]
fn only_the_texels_that_a_caster_has_left_are_restored() {
    let (mut cached, mut uncached) = (field(&[]), field(&["sun.shadow.cache=false"]));
    for step in 0..8 {
        for (game, posts) in [&mut cached, &mut uncached] {
            let mut post = game.world().entity_mut(posts[64]);
            post.get_mut::<Transform>().unwrap().translation.x += 0.4;
            game.sprite(0).get_mut::<Transform>().unwrap().translation.z -= 0.3;
            if step == 4 {
                game.sprite(0).insert(Visibility::Hidden);
                game.sprite(1).insert(Visibility::Hidden);
            }
        }
        let [kept, drawn] = [&mut cached.0, &mut uncached.0].map(|game| game.color());
        assert_same(&kept, &drawn, &format!("step {step}"));
    }
    assert!(misses_a_wiped_map(&mut cached.0));
}

#[test]
fn a_few_meshes_are_kept_only_while_the_camera_is_still() {
    let (mut game, posts) = field(&["sprite=[]"]);
    posts[10..]
        .iter()
        .for_each(|&post| _ = game.world().despawn(post));
    let count_after = |game: &mut Game, frames, pan: f32| {
        for frame in 0..frames {
            game.camera()
                .insert(ShadowTarget::Point(Vec3::Z * pan * frame as f32));
            let mut post = game.world().entity_mut(posts[0]);
            post.get_mut::<Transform>().unwrap().translation.y += 0.01;
            rest(game, 1);
        }
        drawn_count(game)
    };
    assert_eq!(count_after(&mut game, 14, 0.0), 1);
    assert_eq!(count_after(&mut game, 3, 0.2), 12);
    assert_eq!(count_after(&mut game, 14, 0.0), 1);
}

#[test]
fn any_change_to_a_still_mesh_shows_in_the_very_next_frame() {
    type Change = fn(&mut EntityWorldMut);
    let changes: [(&str, Change); 9] = [
        ("a move", |post| {
            post.get_mut::<Transform>().unwrap().translation.y += 0.5
        }),
        ("hiding", |post| _ = post.insert(Visibility::Hidden)),
        ("no casting", |post| _ = post.insert(NotShadowCaster)),
        ("another layer", |post| {
            _ = post.insert(RenderLayers::layer(3))
        }),
        ("no mesh", |post| _ = post.remove::<Mesh3d>()),
        ("a standee", |post| {
            _ = post.insert(MeshStandee {
                caster: Caster::None,
                ..default()
            })
        }),
        ("an edited material", |post| {
            material_of(post).base_color.set_alpha(0.0)
        }),
        ("an edited mesh", |post| {
            let id = post.get::<Mesh3d>().unwrap().id();
            let mut meshes = post.resource_mut::<Assets<Mesh>>();
            meshes.get_mut(id).unwrap().translate_by(Vec3::Y / 2.0);
        }),
        ("an edited mask", |post| {
            let id = material_of(post).base_color_texture.as_ref().unwrap().id();
            let mut images = post.resource_mut::<Assets<Image>>();
            images.get_mut(id).unwrap().data = Some(vec![0; 4]);
        }),
    ];
    let [mut cached, mut uncached] =
        ["true", "false"].map(|cache| field(&["sprite=[]", &format!("sun.shadow.cache={cache}")]));
    for (index, (what, change)) in changes.into_iter().enumerate() {
        assert!(drawn_count(&mut cached.0) <= index && drawn_count(&mut uncached.0) > 100);
        let before = uncached.0.last_picture();
        for (game, posts) in [&mut cached, &mut uncached] {
            change(
                &mut game
                    .world()
                    .entity_mut(posts[51 + 12 * (index / 3) + 2 * (index % 3)]),
            );
        }
        for _ in 0..4 {
            let [kept, drawn] = [&mut cached.0, &mut uncached.0].map(|game| game.color());
            assert_same(&kept, &drawn, what);
        }
        assert!(
            difference(&uncached.0.last_picture(), &before) > 0,
            "{what}"
        );
    }
}

/// Each is a game's change to a post, or to the whole scene.
const EDITS: [(&str, fn(&mut Game, Entity, &mut fastrand::Rng)); 9] = [
    ("move", |game, post, random| {
        let mut placed = game.world().get_mut::<Transform>(post).unwrap();
        placed.translation += vec3(random.f32() - 0.5, 0.0, random.f32() - 0.5);
    }),
    ("hide or show", |game, post, _| {
        game.world()
            .get_mut::<Visibility>(post)
            .unwrap()
            .toggle_inherited_hidden();
    }),
    ("disable or enable", |game, post, _| {
        toggle(game, post, Disabled)
    }),
    ("change layers", |game, post, _| {
        toggle(game, post, RenderLayers::layer(1))
    }),
    ("despawn", |game, post, _| _ = game.world().despawn(post)),
    ("retexture", |game, post, random| {
        let mask = flat_image(game.world(), 1, [255 * u8::from(random.bool()); 4]);
        material_of(&mut game.world().entity_mut(post)).base_color_texture = Some(mask);
    }),
    ("move the sun", |game, _, random| {
        game.sun()
            .get_mut::<Transform>()
            .unwrap()
            .rotate_y(0.2 * (random.f32() - 0.5));
    }),
    ("change the sun's layers", |game, _, _| {
        let sun = game.sun().id();
        toggle(game, sun, RenderLayers::from_layers(&[0, 1]));
    }),
    ("walk", |game, _, random| {
        game.sprite(0).get_mut::<Transform>().unwrap().translation.x += random.f32() - 0.5;
    }),
];

fn toggle<C: Component>(game: &mut Game, entity: Entity, component: C) {
    let mut entity = game.world().entity_mut(entity);
    if entity.take::<C>().is_none() {
        entity.insert(component);
    }
}

#[test]
fn after_each_of_many_random_edits_the_cached_picture_equals_the_uncached_one() {
    const SEED: u64 = 7;
    const STEPS: usize = 45;
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut games = [field(&[]), field(&["sun.shadow.cache=false"])];
    // Few enough that many are edited twice, and all in view.
    let mut chosen: Vec<_> = (0..24).map(|index| 12 * (index / 6) + index % 6).collect();
    let mut visible_edits = 0;
    for step in 0..STEPS {
        let (what, edit) = random.choice(EDITS).unwrap();
        let index = random.usize(..chosen.len());
        let edit_seed = random.u64(..);
        let before = games[1].0.last_picture();
        for (game, posts) in &mut games {
            edit(
                game,
                posts[chosen[index]],
                &mut fastrand::Rng::with_seed(edit_seed),
            );
        }
        chosen.retain(|&own| {
            games[0]
                .0
                .offscreen
                .app
                .world()
                .get_entity(games[0].1[own])
                .is_ok()
        });
        // Until the cache is in use again, so that it has something to get wrong in the next step.
        for frame in 0.. {
            assert!(
                frame < 6,
                "the cache isn't in use after step {step}, {what}"
            );
            let [kept, drawn] = games.each_mut().map(|(game, _)| game.color());
            assert_same(
                &kept,
                &drawn,
                &format!("frame {frame} after step {step}, {what}"),
            );
            if games[0].0.reused_map_count() > 0 {
                break;
            }
        }
        visible_edits += usize::from(difference(&games[1].0.last_picture(), &before) > 0);
        assert_eq!(games[1].0.reused_map_count(), 0);
    }
    assert!(
        visible_edits > STEPS / 2,
        "only {visible_edits} edits showed"
    );
}
