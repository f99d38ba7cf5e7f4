//! Sheets loaded through Bevy's asset server.

use std::path::Path;
use std::time::Duration;

use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_standee::Sheet;
use bevy_standee::prelude::*;

use crate::game::{Game, YARD, pose, times_logged};
use crate::measure::assert_traced;

/// A whole frame and a trimmed one, in a picture one folder up.
const ATLAS: &str = r#"{
    "frames": {
        "hero": { "frame": { "x": 0, "y": 0, "w": 24, "h": 32 }, "duration": 250 },
        "legs": { "frame": { "x": 48, "y": 44, "w": 24, "h": 20 }, "duration": 250,
                  "spriteSourceSize": { "x": 0, "y": 2, "w": 24, "h": 20 }, "sourceSize": { "w": 24, "h": 32 } }
    },
    "meta": { "image": "..\\hero.png", "frameTags": [{ "name": "blink", "from": 0, "to": 1 }] }
}"#;

fn load(game: &mut Game, path: &Path) -> (Handle<Sheet>, LoadState) {
    let assets = game.world().resource::<AssetServer>().clone();
    let sheet: Handle<Sheet> = (assets.load_builder().override_unapproved()).load(path.to_owned());
    while assets.load_state(&sheet).is_loading() {
        game.offscreen.app.update();
    }
    (sheet.clone(), assets.load_state(&sheet))
}

#[test]
fn an_atlas_casts_as_it_does_in_a_scene_file() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("sheets");
    std::fs::create_dir_all(folder.join("atlas")).unwrap();
    let art = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes/art/hero.png");
    std::fs::copy(art, folder.join("hero.png")).unwrap();
    let path = folder.join("atlas/Hero.JSON");
    std::fs::write(&path, ATLAS).unwrap();
    let showing = |frame: &str| {
        let sprite = format!("image = '{}', frame = '{frame}'", path.display());
        pose(
            YARD,
            &[&format!("sprite.0={{ {sprite}, position = [0, 0, 1.6] }}")],
        )
    };

    let mut game = Game::new();
    game.set(&pose(YARD, &[]));
    (game.world()).insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    let (sheet, state) = load(&mut game, &path);
    assert!(state.is_loaded(), "{state:?}");
    let sprite = SheetSprite::new(sheet);
    (game.sprite(0)).insert((Standee::default(), sprite.clone().showing("legs")));
    assert_traced(&game.grey(), &showing("legs"), "a named frame");
    game.sprite(0).insert(sprite.clone().showing("blink"));
    assert_traced(&game.grey(), &showing("hero"), "a tag's start");
    let step = TimeUpdateStrategy::ManualDuration(Duration::from_millis(130));
    game.world().insert_resource(step);
    game.offscreen.app.update();
    assert_traced(&game.next_grey(), &showing("legs"), "a tag's next frame");

    game.sprite(0).insert(SheetSprite {
        stands_on_feet: true,
        ..sprite.showing("wlak")
    });
    game.grey();
    assert_eq!(times_logged("named `wlak`"), 1);
    let pivot = game.sprite(0).get::<Standee>().unwrap().pivot.unwrap();
    let on_feet = format!(
        "sprite=[{{ image = '{}', animation = 'blink', pivot = 'feet' }}]",
        path.display()
    );
    assert_eq!(
        Some(pivot.into()),
        pose(YARD, &[&on_feet]).crowds[0].sprites[0].pivot
    );
}

#[test]
fn a_broken_sheet_fails_with_its_name() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cut off.aseprite");
    std::fs::write(&path, [0; 40]).unwrap();
    let (_, LoadState::Failed(error)) = load(&mut Game::new(), &path) else {
        panic!("it loaded");
    };
    assert!(error.to_string().contains("can't read"), "{error}");
}
