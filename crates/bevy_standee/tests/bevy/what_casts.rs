//! `MeshShadows` and materials, as a game changes them.

use bevy::ecs::entity_disabling::Disabled;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_standee::prelude::*;

use crate::game::{Game, YARD, pose, times_logged};
use crate::measure::{assert_same, assert_traced, assert_within, difference};

#[test]
fn mesh_shadows_reach_descendants_and_leave_the_games_own_markers() {
    let (casting, not_casting) = (pose(YARD, &[]), pose(YARD, &["mesh.1.cast=false"]));
    let mut game = Game::new();
    let shadows = MeshShadows::from(Cast::No).node("Tpyo", Cast::Yes);
    game.set(&casting)
        .root(1)
        .insert(shadows.node("Joint", Cast::Yes))
        .with_child(Name::new("Joint"));
    assert_traced(&game.grey(), &not_casting, "told not to cast");
    assert_eq!(times_logged(r#"hold no mesh: ["Tpyo", "Joint"]"#), 1);
    game.root(1).remove::<MeshShadows>();
    assert_traced(&game.grey(), &casting, "casting again");

    game.part(1).insert(NotShadowCaster);
    game.root(1).insert(MeshShadows::from(Cast::No));
    game.grey();
    game.root(1).remove::<MeshShadows>();
    assert_traced(&game.grey(), &not_casting, "the game's own marker");
}

#[test]
fn a_material_that_turns_to_glass_stops_casting() {
    let mut game = Game::new();
    game.set(&pose(YARD, &[])).grey();
    let glass = game.world().add_asset::<StandardMaterial>(StandardMaterial {
        specular_transmission: 0.9,
        ..default()
    });
    game.part(1).insert(MeshMaterial3d(glass));
    assert_traced(&game.grey(), &pose(YARD, &["mesh.1.cast=false"]), "glass");
}

#[test]
fn glass_casts_nothing_under_a_lamp() {
    let lamp = "light=[{ kind = 'point', position = [0, 2.5, 0], range = 12, shadow = true }]";
    let mut game = Game::new();
    game.set(&pose(YARD, &[lamp])).camera().insert(ShadowDebugView::Lamps);
    let solid = game.color();
    let glass = StandardMaterial { specular_transmission: 0.9, ..default() };
    let glass = MeshMaterial3d::<StandardMaterial>(game.world().add_asset(glass));
    game.part(1).insert(glass);
    let clear = game.color();
    assert!(difference(&clear, &solid) > 200);
    game.part(1).insert(NotShadowCaster);
    assert_same(&game.color(), &clear, "glass under a lamp");
}

#[test]
fn half_clear_shadows_stay_put_as_the_map_scrolls() {
    let half_clear =
        ["sprite.0.opacity=0.3", "sun.shadow.resolution=256", "sun.shadow.cache=false"];
    let mut game = Game::new();
    let mut post = game.set(&pose(YARD, &half_clear)).part(1);
    let veil = StandardMaterial::from(Color::WHITE.with_alpha(0.3));
    let veil = post.world_scope(|world| world.add_asset::<StandardMaterial>(veil));
    post.insert(MeshMaterial3d(veil));
    let first = game.loading().color();
    for step in 1..4 {
        let target = vec3(0.0, 0.6, 0.06 * step as f32);
        game.camera().insert(ShadowTarget::Point(target));
        assert_within(&game.color(), &first, 2, "a scrolled map");
    }
}

#[test]
fn a_mesh_that_only_casts_stays_unseen_when_it_is_enabled_again() {
    let mut game = Game::new();
    game.set_lit(&pose(YARD, &[])).root(1).insert(MeshShadows::from(Cast::Only));
    let unseen = game.color();
    game.root(1).insert_recursive::<Children>(Disabled);
    game.root(0).insert(MeshShadows::default());
    assert!(difference(&game.color(), &unseen) > 200);
    game.root(1).remove_recursive::<Children, Disabled>();
    assert_same(&game.color(), &unseen, "enabled again");
}
