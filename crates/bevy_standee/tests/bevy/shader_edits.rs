//! Bevy's shaders are not as the plugin expects.

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy::shader::ShaderImport;
use bevy_standee::prelude::*;
use bevy_standee::testing::{self, pbr_module};

use crate::game::{Game, YARD, pose, times_logged};
use crate::measure::{assert_same, assert_traced, difference};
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

/// Doubles the first space of some text in one of Bevy's modules, which changes nothing but the text.
fn respace(shaders: &mut Assets<Shader>, module: &str, text: &str) {
    if let Some((id, shader)) = find(shaders, module)
        && shader.source.as_str().contains(text)
        && !shader.source.as_str().contains("standee")
    {
        let source = shader.source.as_str().replace(text, &text.replacen(' ', "  ", 1));
        let mut changed = testing::shader(&source, &shader.path);
        changed.shader_defs = shader.shader_defs;
        shaders.insert(id, changed).unwrap();
    }
}

#[test]
fn if_the_lookup_cannot_be_added_no_shader_is_edited() {
    let mut game = game_where(|mut shaders| {
        respace(&mut shaders, "pbr_functions", "var output_color: vec4<f32> = in.material");
    });
    let draw = |game: &mut Game, sprites: &[&str]| {
        game.set_lit(&pose(YARD, sprites));
        use_bevys_cascades(game, 16.0, 512);
        game.camera().insert(DistanceFog::default());
        game.color()
    };
    let stock = draw(&mut Game::with(default(), ()), &["sprite=[]"]);
    assert_same(&draw(&mut game, &["sprite=[]"]), &stock, "failed edits");
    assert!(difference(&draw(&mut game, &[]), &stock) > 500, "sprites are drawn");
    let (_, shadows) = find(game.world().resource(), "shadows").unwrap();
    assert!(!shadows.source.as_str().contains("standee"));
    assert_eq!(times_logged("Standee expects"), 1);
    assert_eq!(times_logged("so every light keeps Bevy's shadows"), 1);
}

#[test]
fn a_changed_shader_costs_only_the_feature_that_edits_it() {
    let mut game = game_where(|mut shaders| respace(&mut shaders, "skinning", "fn skin_model("));
    let yard = pose(YARD, &[]);
    // The post would cast quite another shadow as a card.
    game.set(&yard).part(1).insert(MeshStandee::default());
    assert_traced(&game.grey(), &yard, "a changed skinning module");
    assert_eq!(times_logged("Standee expects"), 1);
    assert_eq!(times_logged("so a `MeshStandee` casts and receives as a plain mesh"), 1);
}

#[test]
fn a_shader_that_never_loads_is_logged() {
    game_where(|mut shaders| {
        if let Some((id, _)) = find(&shaders, "shadows") {
            shaders.remove_untracked(id);
        }
    });
    let expected = format!("to load a shader named `{}`", pbr_module("shadows"));
    assert_eq!(times_logged(&expected), 1);
}
