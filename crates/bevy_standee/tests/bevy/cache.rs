//! The work that the cache spares.

use bevy::pbr::ViewShadowBindings;
use bevy::prelude::*;
use bevy::render::render_resource::{
    RenderPassDescriptor, StoreOp, TextureViewDescriptor, TextureViewDimension,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy_standee::prelude::*;
use bevy_standee::testing;

use crate::field::{POSTS, field, rest};
use crate::game::{Game, YARD, pose};
use crate::measure::{assert_same, difference};

/// How many meshes the last frame drew into Standee's maps.
fn drawn_count(game: &mut Game) -> usize {
    game.queued_mesh_count(|_| true)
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
        let layer = bindings.directional_light_depth_texture.create_view(&TextureViewDescriptor {
            dimension: Some(TextureViewDimension::D2),
            array_layer_count: Some(1),
            ..default()
        });
        let cleared = testing::cleared_depths(layer);
        let mut encoder = world.resource::<RenderDevice>().create_command_encoder(&default());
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
    posts[10..].iter().for_each(|&post| _ = game.world().despawn(post));
    let count_after = |game: &mut Game, frames, pan: f32| {
        for frame in 0..frames {
            game.camera().insert(ShadowTarget::Point(Vec3::Z * pan * frame as f32));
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
