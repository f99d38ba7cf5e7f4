use glam::Vec2;
use standee::Caster;
use standee_scene::Scene;

use super::*;
use crate::viewer::hero::Steering;
use crate::viewer::orbit::Orbit;
use crate::viewer::tuning::Look;

/// One triangle, whose two textures are in a folder.
const MODEL: &[u8] = br#"{
    "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
    "meshes": [{ "primitives": [
        { "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 0 },
        { "attributes": { "POSITION": 0, "TEXCOORD_0": 1 }, "material": 1 }
    ] }],
    "materials": [
        { "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } },
        { "pbrMetallicRoughness": { "baseColorTexture": { "index": 1 } } }
    ],
    "textures": [{ "source": 0 }, { "source": 1 }],
    "images": [{ "uri": "textures/a.png" }, { "uri": "textures/b.png" }],
    "accessors": [
        { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" },
        { "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2" }
    ],
    "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
    "buffers": [{ "byteLength": 36,
        "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA" }]
}"#;

fn art(name: &str) -> &'static [u8] {
    let path = format!("art/{name}.png");
    Scene::built_in_files().iter().find(|file| file.0 == path).unwrap().1
}

fn built_in(name: &str) -> OpenScene {
    OpenScene::new(name.as_ref(), &[]).unwrap()
}

/// Returns the error, if there is one.
fn drop_on(open: &mut OpenScene, files: &[(&str, &[u8])]) -> Option<String> {
    let files = files.iter().map(|&(name, bytes)| (name.into(), bytes.into()));
    match open.take_files(files.collect()) {
        Ok(Some(opened)) => *open = opened,
        Ok(None) => {}
        Err(error) => return Some(format!("{error:#}")),
    }
    None
}

fn opened(files: &[(&str, &[u8])]) -> OpenScene {
    let mut open = built_in("gallery");
    assert_eq!(drop_on(&mut open, files), None);
    open
}

#[test]
fn a_model_opens_with_its_textures_in_a_folder_or_one_by_one() {
    let (a, b) = (art("oak"), art("sign"));
    let together = opened(&[("m/m.gltf", MODEL), ("m/textures/a.png", a), ("m/textures/b.png", b)]);
    assert!(together.source == Path::new("m/m.gltf") && together.unused.is_empty());

    let mut open = built_in("gallery");
    for file in [("m.gltf", MODEL), ("b.png", b)] {
        assert!(drop_on(&mut open, &[file]).unwrap().contains("textures/a.png"));
    }
    assert_eq!(drop_on(&mut open, &[("a.png", a)]), None);
    assert_eq!(open.source, Path::new("m.gltf"));
}

#[test]
fn a_model_that_lacks_its_textures_does_not_swallow_other_art() {
    let mut open = built_in("gallery");
    assert!(drop_on(&mut open, &[("m.gltf", MODEL)]).is_some());
    assert_eq!(drop_on(&mut open, &[("tree.png", art("oak"))]), None);
    assert_eq!(open.source, Path::new("tree.png"));
}

#[test]
fn repainted_art_keeps_its_settings() {
    let mut open = opened(&[("art/mine.png", art("hero"))]);
    (open.tuned.sprites[0].caster, open.tuned.sun.elevation) = (Caster::None, 17.0);
    for (name, painting) in [("art/mine.png", "wizard"), ("mine.png", "maid")] {
        assert_eq!(drop_on(&mut open, &[(name, art(painting))]), None);
        let sprite = &open.tuned.sprites[0];
        assert!(
            sprite.sheet.image == opened(&[("x.png", art(painting))]).tuned.sprites[0].sheet.image
        );
        assert_eq!((sprite.caster, open.tuned.sun.elevation), (Caster::None, 17.0));
        open.save_in_memory().unwrap();
    }
}

#[test]
fn files_that_are_left_out_are_named() {
    let image = art("oak");
    let three = opened(&[("a.png", image), ("b.png", image), ("c.png", image), ("notes", b"")]);
    assert_eq!(three.unused, ["a.png doesn't use b.png", "a.png doesn't use c.png"]);
    for (name, text) in [("package.json", r#"{ "name": "game" }"#), ("Cargo.toml", "[package]")] {
        let open = opened(&[("tree.png", image), (name, text.as_bytes())]);
        assert_eq!(open.source, Path::new("tree.png"));
        assert!(open.unused.len() == 1 && open.unused[0].contains(name), "{:?}", open.unused);
    }
}

#[test]
fn what_cannot_be_told_apart_or_is_missing_is_refused() {
    let mut open = built_in("demo");
    let namesakes = drop_on(&mut open, &[("idle.png", art("oak")), ("idle.png", art("sign"))]);
    assert!(namesakes.unwrap().contains("two of the files are named idle.png"));
    open.save_in_memory().unwrap();
    let scene = b"camera = { position = [0, 5, 8], target = [0, 0, 0] }
        sun = { azimuth = 60, elevation = 40 }
        sprite = [{ image = 'art/hero.png' }]";
    let missing = drop_on(&mut open, &[("mine.toml", scene), ("other.png", art("oak"))]);
    assert!(missing.unwrap().contains("can't read art/hero.png"));
}

#[test]
fn a_downloaded_scene_opens_to_the_same_picture() {
    for mut open in [built_in("gallery"), opened(&[("mine.png", art("hero"))])] {
        open.tuned.sun.elevation = 17.0;
        open.tuned.viewpoints[0].turn(Vec2::new(0.2, 0.1));
        open.tuned.viewpoints[0].swap_lens();
        open.set_split_screen(true);
        open.tuned.sprites.iter_mut().for_each(|sprite| sprite.directions = None);
        open.advance(Steering { screen_direction: Vec2::X, jump: false }, 0.25);
        open.is_playing = false;
        open.advance(Steering::default(), 0.1);
        let wanted = open.pose();
        let (name, text) = open.save_in_memory().unwrap();
        assert!(!open.has_unsaved());

        assert_eq!(drop_on(&mut open, &[(&name, text.as_bytes())]), None);
        open.advance(Steering::default(), 0.1);
        let pose = open.pose();
        assert_eq!((pose.sun, &pose.viewpoints), (wanted.sun, &wanted.viewpoints));
        assert!(
            pose.crowds
                .iter()
                .map(|own| &own.sprites)
                .eq(wanted.crowds.iter().map(|own| &own.sprites))
        );
    }
}

#[test]
fn a_sheet_that_is_cut_stays_so_when_it_is_repainted_and_downloaded() {
    let mut open = opened(&[("mine.png", art("hero"))]);
    let before = Look::of(&open.tuned.sprites[0]);
    let cut = Look { frame: 6, ..before.with_frame_size([24, 32], &open.tuned.sprites[0]) };
    cut.apply(before, &mut open.tuned.sprites[0], &open.as_read.sprites[0]);
    drop_on(&mut open, &[("mine.png", art("wizard"))]);
    let wanted = open.pose().crowds.remove(0);
    assert_eq!((wanted.sheet.frames.len(), wanted.sprites[0].pixels_per_meter), (20, 16.0));

    let (name, text) = open.save_in_memory().unwrap();
    drop_on(&mut open, &[(&name, text.as_bytes())]);
    let saved = open.pose().crowds.remove(0);
    assert_eq!((&saved.sheet.frames, saved.sprites), (&wanted.sheet.frames, wanted.sprites));
}
