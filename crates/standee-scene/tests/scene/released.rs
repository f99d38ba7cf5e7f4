//! A scene that one release opened opens whole in every later one.
//!
//! `released/N` holds the scenes of release N, and is never edited. Their art is in `scenes/art`.

use std::{fs, path::Path};

use standee::{Filter, Lookup};
use standee_scene::{Cast, Scene};

use crate::fixtures::{Folder, assert_sound};

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

#[track_caller]
fn open(text: &str, file: &Path) -> Scene {
    let beside_art = Path::new(PACKAGE).join("../../scenes/released.toml");
    let scene = Scene::from_toml(text, &beside_art, &[]);
    scene.unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

#[test]
fn the_scenes_of_each_release_open_whole_and_with_no_warning() {
    let children = |folder: &Path| fs::read_dir(folder).unwrap().map(|own| own.unwrap().path());
    let releases = children(&Path::new(PACKAGE).join("tests/scene/released"));
    let files: Vec<_> = releases.flat_map(|release| children(&release)).collect();
    assert!(files.len() >= 6, "{files:?}");
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        let scene = open(&text, &file);
        assert_eq!(scene.warnings(), [""; 0], "{file:?}");

        let written: toml::Table = text.parse().unwrap();
        let count = |key| written.get(key).map_or(0, |list| list.as_array().unwrap().len());
        assert_eq!(scene.meshes.len(), count("mesh"), "{file:?}");
        assert_eq!(scene.sprites.len(), count("sprite"), "{file:?}");
        assert_eq!(scene.lights.len(), count("light"), "{file:?}");
        assert_eq!(scene.viewpoints.len(), 1 + count("split_screen"), "{file:?}");
        assert_sound(&scene.pose(1.0));
    }
}

#[test]
fn the_keys_of_the_first_release_still_reach_the_pose() {
    let text = include_str!("released/1/every-key.toml");
    let scene = open(text, "every-key.toml".as_ref());
    let pose = scene.pose(0.0);
    let object = |name: &str| pose.names.iter().position(|own| own == name).unwrap();

    let shadow = pose.sun.shadow;
    assert!(!shadow.follow_view && !shadow.cache);
    assert_eq!((shadow.filter, shadow.sunset), (Filter::Pcss, 0.0));
    assert_eq!(pose.lights[0].ignored, [object("hero"), object("knight")]);
    assert!(!pose.is_moonlit && scene.pose(60.0).is_moonlit);

    let knight = pose.parts.iter().filter(|part| part.object == object("knight"));
    assert!(knight.clone().all(|part| part.finish.casts_from_behind == Some(true)));
    for cast in [Cast::Yes, Cast::No, Cast::Only, Cast::NotOnSelf] {
        assert!(knight.clone().any(|part| part.finish.cast == cast), "{cast:?}");
    }
    assert_eq!((pose.mesh_cards.len(), pose.characters.len()), (1, 3));

    let [body, armor, ..] = &pose.crowds[..] else {
        panic!("the hero has no layers");
    };
    assert!(body.glow_map.is_some() && body.normal_map.is_some() && armor.glow_map.is_none());
    assert_eq!(body.sprites[0].lookup, Lookup::Caster);
    assert!(body.sprites[0].directions.unwrap().is_along_view_axis());
}

#[test]
fn a_retired_key_is_still_read_and_is_offered_to_nobody() {
    let folder = Folder::new();
    for (keys, casts) in [("cast_backs = true", true), ("cast_backs = false", false), ("", false)] {
        let scene = folder.scene(&format!("version = 1\n[[mesh]]\nshape = 'box'\n{keys}"));
        assert_eq!(scene.warnings(), [""; 0]);
        let part = &scene.pose(0.0).parts[0];
        assert_eq!(part.casts_from_behind(&part.local_form(), &Default::default()), casts);
    }
    assert!(!Scene::json_schema().contains("cast_backs"));
    assert!(!folder.error("mesh = [{ shape = 'box', cast_back = true }]").contains("cast_backs"));
}
