//! The depth that close-ups lay down before they are shaded.

use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::prelude::*;
use bevy_standee::{Cast, MeshShadows};

use crate::game::{Game, pose};
use crate::measure::{assert_same, difference};
use crate::props::spawn_mesh;

const KNIGHT: &str = r#"
    camera = { position = [0.2, 1.5, 2], target = [0, 1.2, 0], fov = 30 }
    sun = { azimuth = -50, elevation = 47, shadow = { resolution = 256, distance = 30 } }
    mesh = [
        { file = "art/knight.glb", unique_shadow = { resolution = 256 } },
        { shape = "plane", size = [12, 12] },
    ]
"#;

/// How many meshes the last frame queued for it.
fn early_count(game: &mut Game) -> usize {
    let camera = game.camera().id();
    game.queued_mesh_count(move |view| view.main_entity.id() == camera)
}

#[test]
fn it_changes_no_pixel_and_leaves_out_all_that_may_be_seen_through() {
    let mut game = Game::new();
    game.set_lit(&pose(KNIGHT, &[])).color();
    let own_count = early_count(&mut game);
    assert!(own_count > 0);

    let root = game.root(0).id();
    let world = game.world();
    let mut add_to_knight = |material: StandardMaterial, mesh: Cuboid, place: Vec3| {
        let mesh = Mesh3d(world.add_asset(mesh));
        let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(material));
        let place = Transform::from_translation(place);
        world.spawn((mesh, material, place, ChildOf(root))).id()
    };
    let clear = |alpha_mode| StandardMaterial {
        base_color: Color::srgba(1.0, 0.0, 0.0, 0.3),
        alpha_mode,
        ..default()
    };
    let glass = StandardMaterial { specular_transmission: 1.0, ..default() };
    let materials = [
        clear(AlphaMode::Blend),
        clear(AlphaMode::Mask(0.5)),
        glass,
        default(),
        default(),
        default(),
    ];
    let mut x = -0.45;
    let [.., unseen, hidden, undrawn] = materials.map(|material| {
        x += 0.15;
        add_to_knight(material, Cuboid::from_length(0.12), vec3(x, 1.3, 0.5))
    });
    // One face of it lies between the camera and its near plane.
    add_to_knight(default(), Cuboid::from_length(0.02), vec3(0.2, 1.5, 1.95));
    world.entity_mut(unseen).insert(RenderLayers::layer(1));
    world.entity_mut(undrawn).insert(MeshShadows::from(Cast::Only));
    world.entity_mut(hidden).insert(Visibility::Hidden);

    let pictures = [Msaa::Off, Msaa::Sample4].map(|msaa| {
        game.camera().insert((msaa, DepthPrepass));
        let with_prepass = game.color();
        assert_eq!(early_count(&mut game), 0);
        game.camera().remove::<DepthPrepass>();
        assert_same(&game.color(), &with_prepass, &format!("{msaa:?}"));
        assert_eq!(early_count(&mut game), own_count + 1);
        with_prepass
    });
    assert!(difference(&pictures[0], &pictures[1]) > 0);
}

#[test]
fn a_part_that_leaves_every_view_and_comes_back_leaves_no_hole() {
    let mut game = Game::new();
    game.set_lit(&pose(
        KNIGHT,
        &["mesh.0.unique_shadow={ resolution = 256, node = 'head', radius = 0.6 }"],
    ));
    let in_hand = Transform::from_xyz(0.3, 1.2, 0.3);
    let root = game.root(0).id();
    let thrown = spawn_mesh(game.world(), Cuboid::from_length(0.15), Color::BLACK, in_hand);
    game.world().entity_mut(thrown).insert(ChildOf(root));
    game.color();
    game.world().entity_mut(thrown).insert(Transform::from_xyz(0.0, -500.0, 3.0));
    game.color();
    // Much smaller than the other, which would be drawn in its place.
    let near = Transform::from_xyz(0.0, 1.3, 1.0);
    spawn_mesh(game.world(), Cuboid::from_length(0.02), Color::BLACK, near);
    game.color();
    game.world().entity_mut(thrown).insert(in_hand);
    let picture = game.color();
    assert!(early_count(&mut game) > 0);
    game.camera().insert(DepthPrepass);
    assert_same(&picture, &game.color(), "a part that came back");
}
