//! Compiling only the parts of the lookup that a game uses.

use bevy::prelude::*;
use bevy::render::render_resource::{CachedRenderPipelineId, PipelineCache, RenderPipelineId};
use bevy_standee::prelude::*;
use bevy_standee::{Features, ShadowFeatures};

use crate::game::{Game, YARD, pose};
use crate::measure::{assert_same, difference};

const LATER: [&str; 3] =
    ["sun.shadow.pixel_grid=8", "sun.shadow.tint='#6a4a9c'", "sun.shadow.filter=hard"];

#[test]
fn no_frame_lacks_its_meshes_when_a_feature_is_first_used() {
    // As in a game, pipelines compile in the background.
    let mut game = Game::unstarted(default(), StandeePlugin);
    let before = game.set_lit(&pose(YARD, &[])).color();
    game.set_lit(&pose(YARD, &LATER)).update();
    let first = game.last_picture();
    assert_same(&first, &game.color(), "the first frame with new features");
    assert!(difference(&first, &before) > 100);
}

#[test]
fn features_that_are_named_up_front_change_no_pixel_and_compile_once() {
    let pipelines = |game: &Game| -> Vec<RenderPipelineId> {
        game.in_render_world(|world| {
            let cache = world.resource::<PipelineCache>();
            let ids = (0..cache.pipelines().count()).map(CachedRenderPipelineId::new);
            ids.filter_map(|id| Some(cache.get_render_pipeline(id)?.id())).collect()
        })
    };
    let mut game = Game::new();
    let with_few = game.set_lit(&pose(YARD, &[])).color();
    let first = pipelines(&game);
    game.world().insert_resource(ShadowFeatures(Features::all()));
    assert_same(&game.color(), &with_few, "every feature");
    let compiled = pipelines(&game);
    assert_ne!(compiled, first);
    game.set_lit(&pose(YARD, &LATER)).color();
    assert_eq!(pipelines(&game), compiled);
}
