//! Meshes that no character's map reaches go without the part of the lookup that reads those maps.

use bevy::pbr::SpecializedMaterialPipelineCache;
use bevy::render::render_resource::PipelineCache;
use bevy::render::sync_world::MainEntity;

use crate::game::{Game, pose};
use crate::measure::{assert_same, assert_traced};

/// A character who is a thin pole, and a floor that only his own map can show its shadow on.
const POLE: &str = r#"
    camera = { position = [0, 3, 2], target = [0, 0, 0], height = 1 }
    sun = { azimuth = 90, elevation = 50, shadow = { resolution = 256, distance = 60 } }
    mesh = [
        { shape = "box", size = [0.1, 1, 0.06], position = [0.5, 0.5, 0], unique_shadow = { resolution = 512 } },
        { shape = "plane", size = [2, 2] },
    ]
"#;
const ASIDE: [&str; 2] = ["mesh.0.position=[0.5, 0.5, 9]", "mesh.0.unique_shadow.activation='on'"];

fn has_small_lookup(game: &mut Game) -> bool {
    let floor = MainEntity::from(game.part(1).id());
    game.in_render_world(move |world| {
        let mut views = world.resource::<SpecializedMaterialPipelineCache>().values();
        let id = *views.find_map(|view| view.get(&floor)).expect("the floor is drawn");
        let descriptor = world.resource::<PipelineCache>().get_render_pipeline_descriptor(id);
        let mut defs = descriptor.fragment.iter().flat_map(|stage| &stage.shader_defs);
        defs.any(|def| *def == "STND_FAR_FROM_CHARACTERS".into())
    })
}

#[test]
fn a_mesh_has_the_whole_lookup_from_the_very_frame_that_it_needs_it() {
    let mut game = Game::without_msaa();
    let near = game.set(&pose(POLE, &[])).color();
    assert_traced(&game.grey(), &pose(POLE, &[]), "beside him");
    assert!(!has_small_lookup(&mut game));

    game.set(&pose(POLE, &ASIDE)).loading().color();
    assert!(has_small_lookup(&mut game));
    game.set(&pose(POLE, &[ASIDE[0], ASIDE[1], "sun.shadow.filter='pcss'"])).color();
    assert!(!has_small_lookup(&mut game));

    game.set(&pose(POLE, &ASIDE)).loading().color();
    crate::offscreen::cut(game.set(&pose(POLE, &[])).world());
    assert_same(&game.color(), &near, "as he comes back");
}

#[test]
fn the_small_lookup_draws_what_the_whole_one_does() {
    let crate_ = "mesh.2={ shape = 'box', size = [0.6, 1, 0.6], position = [0.6, 0.5, 0] }";
    let mut game = Game::new();
    let without = game.set(&pose(POLE, &[ASIDE[0], crate_, "mesh.0.unique_shadow=false"])).color();
    let with = game.set(&pose(POLE, &[ASIDE[0], ASIDE[1], crate_])).loading().color();
    assert!(has_small_lookup(&mut game) && with.pixels().any(|pixel| pixel[0] < 50));
    assert_same(&with, &without, "far from him");
}
