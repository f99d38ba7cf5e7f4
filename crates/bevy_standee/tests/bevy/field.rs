//! A level with enough still meshes for the cache to keep.

use bevy::prelude::*;

use crate::game::{Game, YARD, pose};

pub const POSTS: usize = 144;

pub fn rest(game: &mut Game, frames: usize) {
    (0..frames).for_each(|_| game.update());
}

/// A field of posts, each with a mesh, a material and a mask of its own.
pub fn field(settings: &[&str]) -> (Game, Vec<Entity>) {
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
        world.spawn((mesh, material, Transform::from_translation(place))).id()
    };
    let posts = (0..POSTS).map(post).collect();
    game.color();
    rest(&mut game, 5);
    (game, posts)
}

pub fn material_of<'w>(post: &'w mut EntityWorldMut) -> &'w mut StandardMaterial {
    let id = post.get::<MeshMaterial3d<StandardMaterial>>().unwrap().id();
    let materials = post.resource_mut::<Assets<StandardMaterial>>().into_inner();
    materials.get_mut(id).unwrap().into_inner()
}
