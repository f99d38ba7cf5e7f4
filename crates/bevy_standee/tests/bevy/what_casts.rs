//! `MeshShadows` and materials, as a game changes them.

use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy_standee::prelude::*;

use crate::game::{Game, YARD, pose, times_logged};
use crate::measure::assert_traced;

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
    let glass = game
        .world()
        .add_asset::<StandardMaterial>(StandardMaterial {
            specular_transmission: 0.9,
            ..default()
        });
    game.part(1).insert(MeshMaterial3d(glass));
    assert_traced(&game.grey(), &pose(YARD, &["mesh.1.cast=false"]), "glass");
}
