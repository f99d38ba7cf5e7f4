//! Bevy's shaders are not as the plugin expects.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy::shader::ShaderImport;
use bevy_standee::prelude::*;
use bevy_standee::testing::{self, pbr_module};

use crate::game::{Game, YARD, pose, times_logged};
use crate::measure::{assert_same, difference};
use crate::stock::use_bevys_cascades;

fn find(shaders: &Assets<Shader>, module: &str) -> Option<(AssetId<Shader>, Shader)> {
    let path = ShaderImport::Custom(pbr_module(module));
    let mut all = shaders.iter();
    all.find_map(|(id, shader)| (shader.import_path == path).then(|| (id, shader.clone())))
}

/// A game in which another plugin gets to Bevy's shaders first.
fn game_where(tamper: fn(ResMut<Assets<Shader>>)) -> Game {
    let other = move |app: &mut App| {
        app.add_systems(PostUpdate, tamper.before(AssetEventSystems));
    };
    Game::with(default(), (StandeePlugin, other))
}

#[test]
fn if_one_shader_cannot_be_edited_neither_is() {
    let mut game = game_where(|mut shaders| {
        if let Some((id, shader)) = find(&shaders, "pbr_functions")
            && shader.source.as_str().contains("var emissive_light =")
        {
            let source =
                (shader.source.as_str()).replace("var emissive_light =", "var  emissive_light =");
            let mut changed = testing::shader(&source, &shader.path);
            changed.shader_defs = shader.shader_defs;
            shaders.insert(id, changed).unwrap();
        }
    });
    let draw = |game: &mut Game, sprites: &[&str]| {
        game.set_lit(&pose(YARD, sprites));
        use_bevys_cascades(game, 16.0, 512);
        game.camera().insert(DistanceFog::default());
        game.color()
    };
    let stock = draw(&mut Game::with(default(), ()), &["sprite=[]"]);
    assert_same(&draw(&mut game, &["sprite=[]"]), &stock, "failed edits");
    assert!(
        difference(&draw(&mut game, &[]), &stock) > 500,
        "sprites are drawn"
    );
    let (_, shadows) = find(game.world().resource(), "shadows").unwrap();
    assert!(!shadows.source.as_str().contains("standee"));
    assert_eq!(times_logged("`var emissive_light = ` once in Bevy's"), 1);
}

#[test]
fn a_shader_that_never_loads_is_logged() {
    let mut game = game_where(|mut shaders| {
        if let Some((id, _)) = find(&shaders, "shadows") {
            shaders.remove_untracked(id);
        }
    });
    let has_loaded = |shaders: &Assets<Shader>| {
        (shaders.iter()).any(|(_, shader)| shader.path.ends_with("cookie_copy.wgsl"))
    };
    while !has_loaded(game.world().resource()) {
        game.offscreen.app.update();
    }
    (0..150).for_each(|_| game.offscreen.app.update());
    assert_eq!(
        times_logged(&format!(
            "to load a shader named `{}`",
            pbr_module("shadows")
        )),
        1
    );
}
