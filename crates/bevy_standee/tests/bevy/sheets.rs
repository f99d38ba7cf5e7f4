//! Sheets loaded through Bevy's asset server.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::asset::{
    EphemeralHandleBehavior, HandleDeserializeProcessor, HandleSerializeProcessor, LoadState,
};
use bevy::prelude::*;
use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy::time::TimeUpdateStrategy;
use bevy_standee::prelude::*;
use bevy_standee::{Playhead, Sheet, SheetSettings};
use serde::de::DeserializeSeed;

use crate::game::{Game, YARD, pose, times_logged};
use crate::measure::{assert_same, assert_traced};

/// A whole frame and a trimmed one, in a picture one folder up.
const ATLAS: &str = r#"{
    "frames": {
        "hero": { "frame": { "x": 0, "y": 0, "w": 24, "h": 32 }, "duration": 250 },
        "legs": { "frame": { "x": 48, "y": 44, "w": 24, "h": 20 }, "duration": 250,
                  "spriteSourceSize": { "x": 0, "y": 2, "w": 24, "h": 20 }, "sourceSize": { "w": 24, "h": 32 } }
    },
    "meta": { "image": "..\\hero.png", "frameTags": [{ "name": "blink", "from": 0, "to": 1 }] }
}"#;

fn hero_png() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes/art/hero.png")
}

fn write_atlas(folder: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder);
    std::fs::create_dir_all(folder.join("atlas")).unwrap();
    std::fs::copy(hero_png(), folder.join("hero.png")).unwrap();
    let path = folder.join("atlas/Hero.JSON");
    std::fs::write(&path, ATLAS).unwrap();
    path
}

fn load(game: &mut Game, path: &Path) -> (Handle<Sheet>, LoadState) {
    let assets = game.world().resource::<AssetServer>().clone();
    let sheet: Handle<Sheet> = assets.load_builder().override_unapproved().load(path.to_owned());
    while assets.load_state(&sheet).is_loading() {
        game.update();
    }
    (sheet.clone(), assets.load_state(&sheet))
}

#[test]
fn an_atlas_casts_as_it_does_in_a_scene_file() {
    let path = write_atlas("sheets");
    let showing = |frame: &str| {
        let sprite = format!("image = '{}', frame = '{frame}'", path.display());
        pose(YARD, &[&format!("sprite.0={{ {sprite}, position = [0, 0, 1.6] }}")])
    };

    let mut game = Game::new();
    game.set(&pose(YARD, &[]));
    game.world().insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    let (sheet, state) = load(&mut game, &path);
    assert!(state.is_loaded(), "{state:?}");
    let sprite = SheetSprite::new(sheet);
    game.sprite(0).insert((Standee::default(), sprite.clone().showing("legs")));
    assert_traced(&game.grey(), &showing("legs"), "a named frame");
    game.sprite(0).insert(sprite.clone().showing("blink"));
    assert_traced(&game.grey(), &showing("hero"), "a tag's start");
    let step = TimeUpdateStrategy::ManualDuration(Duration::from_millis(130));
    game.world().insert_resource(step);
    game.update();
    assert_traced(&game.grey(), &showing("legs"), "a tag's next frame");

    game.sprite(0).insert(SheetSprite { stands_on_feet: true, ..sprite.showing("wlak") });
    game.grey();
    assert_eq!(times_logged("named `wlak`"), 1);
    let pivot = game.sprite(0).get::<Standee>().unwrap().pivot.unwrap();
    let on_feet =
        format!("sprite=[{{ image = '{}', animation = 'blink', pivot = 'feet' }}]", path.display());
    assert_eq!(Some(pivot.into()), pose(YARD, &[&on_feet]).crowds[0].sprites[0].pivot);
}

#[test]
fn a_multipack_and_each_name_of_libgdx_text_load_whole() {
    let folder = write_atlas("packs").with_file_name("");
    let pack = |number, related| {
        let frame = r#"{ "frame": { "x": 0, "y": 0, "w": 24, "h": 32 } }"#;
        let meta = format!(r#"{{ "image": "../hero.png", "related_multi_packs": [{related}] }}"#);
        format!(r#"{{ "frames": {{ "walk_{number}": {frame} }}, "meta": {meta} }}"#)
    };
    let libgdx = "../hero.png\nwalk_0\nbounds:0,0,24,32\nwalk_1\nbounds:24,0,24,32";
    std::fs::write(folder.join("1.json"), pack(1, r#""0.json""#)).unwrap();
    let mut game = Game::new();
    for (name, text) in [
        ("0.json", pack(0, r#""1.json", "gone.json""#)),
        ("hero.pack", libgdx.into()),
        ("hero.atlas.txt", libgdx.into()),
    ] {
        std::fs::write(folder.join(name), text).unwrap();
        let (sheet, state) = load(&mut game, &folder.join(name));
        assert!(state.is_loaded(), "{name}: {state:?}");
        let sheets = game.world().resource::<Assets<Sheet>>();
        assert_eq!(Vec::from_iter(sheets.get(&sheet).unwrap().tags()), [("walk", 0.2)], "{name}");
    }
    assert_eq!(times_logged("multipack is left out"), 1);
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

#[test]
fn nothing_is_drawn_for_a_sheet_that_has_not_loaded() {
    let mut game = Game::new();
    let without = game.set_lit(&pose(YARD, &[])).sprite(0).remove::<Standee>().id();
    let expected = game.color();
    let (missing, _) = load(&mut game, Path::new("no such sheet.json"));
    let loading = game.world().resource::<Assets<Sheet>>().reserve_handle();
    for sheet in [missing, loading] {
        // The default image is a single pixel.
        let large = Standee { pixels_per_meter: 1.0, ..default() };
        game.world().entity_mut(without).insert((large, SheetSprite::new(sheet)));
        assert_same(&game.color(), &expected, "no sheet");
    }
}

/// A component as a scene's file holds it.
fn saved(component: &dyn PartialReflect, world: &World) -> String {
    let handles =
        HandleSerializeProcessor { ephemeral_handle_behavior: EphemeralHandleBehavior::Error };
    let registry = world.resource::<AppTypeRegistry>().read();
    serde_json::to_string(&ReflectSerializer::with_processor(component, &registry, &handles))
        .unwrap()
}

fn restored<T: FromReflect>(text: &str, world: &World) -> T {
    let mut assets = world.resource::<AssetServer>().clone();
    let mut handles = HandleDeserializeProcessor { load_from_path: &mut assets };
    let registry = world.resource::<AppTypeRegistry>().read();
    let reader = ReflectDeserializer::with_processor(&registry, &mut handles);
    let value = reader.deserialize(&mut serde_json::Deserializer::from_str(text));
    T::from_reflect(&*value.unwrap()).unwrap()
}

#[test]
fn a_saved_sprite_with_a_json_sheet_names_nothing_that_cannot_be_loaded() {
    let path = write_atlas("saved");
    let mut game = Game::new();
    let (sheet, _) = load(game.set(&pose(YARD, &[])), &path);
    game.sprite(0).insert((Standee::default(), SheetSprite::new(sheet)));
    let expected = game.color();
    let sprite = game.sprite(0).take::<SheetSprite>().unwrap();
    let standee = game.sprite(0).take::<Standee>().unwrap();
    let [sprite_text, standee_text] = [saved(&sprite, game.world()), saved(&standee, game.world())];
    assert!(sprite_text.contains("Hero.JSON") && !standee_text.contains("Hero.JSON"));

    drop(sprite);
    (0..4).for_each(|_| game.update());
    assert!(!game.world().resource::<Assets<Image>>().contains(&standee.image));
    // Not from its text, since a scene may not name a file outside the assets' folder.
    let _held = load(&mut game, &path);
    let standee = restored::<Standee>(&standee_text, game.world());
    game.sprite(0).insert(standee);
    assert_same(&game.color(), &expected, "a saved sprite");
}

#[test]
fn settings_cut_a_plain_image_and_clear_its_key() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("keyed.png");
    let mut art = image::open(hero_png()).unwrap().into_rgba8();
    for pixel in art.pixels_mut().filter(|pixel| pixel[3] == 0) {
        pixel.0 = [255, 0, 255, 255];
    }
    art.save(&path).unwrap();
    let (mut game, yard) = (Game::new(), pose(YARD, &[]));
    let expected = game.set_lit(&yard).color();
    let assets = game.world().resource::<AssetServer>().clone();
    let keyed = |settings: &mut SheetSettings| {
        (settings.color_key, settings.frame_size) = (Some([255, 0, 255]), Some([24, 32]));
    };
    let sheet = assets.load_builder().override_unapproved().with_settings(keyed).load(path);
    while assets.load_state(&sheet).is_loading() {
        game.update();
    }
    game.sprite(0).insert((Standee::default(), SheetSprite::new(sheet)));
    assert_same(&game.color(), &expected, "a colour key");
}

#[test]
fn a_tag_plays_once_at_a_speed_or_pauses_and_its_layers_keep_step() {
    #[derive(Resource, Default)]
    struct Ends(Vec<String>);

    let mut game = Game::new();
    let (sheet, _) = load(&mut game, &write_atlas("playback"));
    let world = game.world();
    let tags: Vec<_> = world.resource::<Assets<Sheet>>().get(&sheet).unwrap().tags().collect();
    assert_eq!(tags, [("blink", 0.5)]);
    world.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
    world.init_resource::<Ends>();
    let blink = SheetSprite::new(sheet.clone()).showing("blink");
    let mut body = world.spawn(SheetSprite { speed: 1.5, ..blink.clone() });
    let body =
        body.observe(|end: On<TagEnded>, mut ends: ResMut<Ends>| ends.0.push(end.tag.clone())).id();
    let frames = |game: &mut Game, entity: Entity, count: usize| -> Vec<usize> {
        let next = |_| {
            game.update();
            game.world().get::<Playhead>(entity).unwrap().frame()
        };
        (0..count).map(next).collect()
    };
    assert_eq!(frames(&mut game, body, 6), [0, 0, 1, 1, 0, 1]);
    assert_eq!(game.world().resource::<Ends>().0, ["blink"]);

    let swapped: Handle<Image> = game.world().add_asset(Image::default());
    game.world().get_mut::<Standee>(body).unwrap().image = swapped.clone();
    let layer = (SheetSprite::new(sheet), Standee { layer: 1, ..default() }, ChildOf(body));
    let layer = game.world().spawn(layer).id();
    assert_eq!(frames(&mut game, layer, 3), [1, 0, 0]);
    assert_eq!(game.world().get::<Standee>(body).unwrap().image, swapped);

    game.world().entity_mut(body).insert(SheetSprite { paused: true, ..blink.clone() });
    assert_eq!(frames(&mut game, body, 4), [0; 4]);
    game.world().entity_mut(body).insert(SheetSprite { once: true, ..blink });
    assert_eq!(frames(&mut game, body, 8), [1; 8]);
    assert!(game.world().get::<Playhead>(body).unwrap().has_ended());
    assert_eq!(game.world().resource::<Ends>().0.len(), 3);
}
