//! Scenes opened from memory, as in a browser.

use standee_scene::{FileKind, LooseFiles, Scene};

fn built_in(name: &str) -> &'static [u8] {
    let found = Scene::built_in_files().iter().find(|file| file.0 == name);
    found.unwrap().1
}

fn open(files: &[(&str, &[u8])]) -> Result<Scene, String> {
    let owned = files.iter().map(|&(name, bytes)| (name.into(), bytes.into()));
    let files: LooseFiles = owned.collect();
    let main = files.keys().min_by_key(|name| FileKind::of(name.as_ref())).unwrap();
    Scene::open_loose(main, &files).map_err(|error| error.to_string())
}

const ATLAS: &[u8] = br#"{
    "frames": { "a": { "frame": { "x": 0, "y": 0, "w": 24, "h": 32 } } },
    "meta": { "image": "pages/a.png" }
}"#;

#[test]
fn an_atlas_finds_its_image_whatever_folder_it_names() {
    let scene = open(&[("a.png", built_in("art/hero.png")), ("z.json", ATLAS)]).unwrap();
    assert_eq!(scene.pose(0.0).crowds[0].sheet.frames[0].cell_size, [24, 32]);
    let missing = open(&[("z.json", ATLAS)]).unwrap_err();
    assert!(missing.contains("a.png") && missing.contains("open it too"), "{missing}");
}

fn scene_of(images: &[&str]) -> Vec<u8> {
    let surroundings = "camera = { position = [0, 5, 8], target = [0, 0, 0] }
        sun = { azimuth = 60, elevation = 40 }\n";
    let sprites = images.iter().map(|image| format!("[[sprite]]\nimage = '{image}'\n"));
    (surroundings.to_owned() + &sprites.collect::<String>()).into_bytes()
}

#[test]
fn the_built_in_art_never_stands_in_for_a_scenes_own() {
    let text = scene_of(&["art/hero.png"]);
    assert!(open(&[("hero.png", built_in("art/oak.png")), ("s.toml", &text)]).is_ok());
    let missing = open(&[("s.toml", &text)]).unwrap_err();
    assert!(missing.contains("can't read art/hero.png"), "{missing}");
}

#[test]
fn namesakes_are_told_apart_by_their_folders_or_refused() {
    let (oak, sign) = (built_in("art/oak.png"), built_in("art/sign.png"));
    let text = &scene_of(&["hero/idle.png", "../orc/idle.png"]);
    let both = open(&[("s.toml", text), ("a/hero/idle.png", oak), ("orc/idle.png", sign)]).unwrap();
    for (sprite, art) in both.sprites.iter().zip([oak, sign]) {
        assert!(sprite.sheet.image == open(&[("x.png", art)]).unwrap().sprites[0].sheet.image);
    }
    let one = open(&[("s.toml", text), ("idle.png", oak)]).unwrap_err();
    assert!(one.contains("can't be both it and hero/idle.png"), "{one}");
    let others = open(&[("s.toml", text), ("a/idle.png", oak), ("b/idle.png", sign)]).unwrap_err();
    assert!(others.contains("could be a/idle.png or b/idle.png"), "{others}");
}

#[test]
fn a_bad_file_gets_the_message_that_it_would_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [
        ("cut.png", &built_in("art/hero.png")[..60]),
        ("model.glb", b"version https://git-lfs.github.com/spec/v1"),
        ("notes.docx", b"PK\x03\x04\xff"),
        ("scene.toml", b"[camera]\npositon = [0, 1, 2]"),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, bytes).unwrap();
        let on_disk = Scene::open(&path, &[]).unwrap_err().to_string();
        let on_disk = on_disk.replace(&*path.to_string_lossy(), name);
        assert_eq!(open(&[(name, bytes)]).unwrap_err(), on_disk);
    }
}

#[test]
fn an_atlas_under_any_of_its_names_leads_its_image() {
    for name in ["z.pack", "z.atlas.txt"] {
        let files = [("a.png", built_in("art/hero.png")), (name, b"a.png\nhead\nbounds:0,0,5,6")];
        assert_eq!(open(&files).unwrap().sprites[0].sheet.frames[0].cell_size, [5, 6]);
    }
}
