//! Scenes opened from memory, as in a browser.

use standee_scene::{LooseFiles, Scene};

fn built_in(name: &str) -> &'static [u8] {
    let found = Scene::built_in_files().iter().find(|file| file.0 == name);
    found.unwrap().1
}

fn open(files: &[(&str, &[u8])]) -> Result<Scene, String> {
    let owned = files.iter().map(|&(name, bytes)| (name.into(), bytes.into()));
    let files: LooseFiles = owned.collect();
    Scene::open_loose(Scene::main_file(&files).unwrap(), &files).map_err(|error| error.to_string())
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
    assert!(missing.contains("a.png") && missing.contains("open them together"), "{missing}");
}

#[test]
fn a_scene_gets_the_given_art_before_the_built_in_art() {
    let text = br#"
        camera = { position = [0, 5, 8], target = [0, 0, 0] }
        sun = { azimuth = 60, elevation = 40 }
        sprite = [{ image = "art/hero.png" }]
    "#;
    let image = |files: &[_]| open(files).unwrap().pose(0.0).crowds[0].sheet.image.clone();
    let wizard = built_in("art/wizard.png");
    let given = image(&[("hero.png", wizard), ("s.toml", text)]);
    assert!(given == image(&[("wizard.png", wizard)]));
    assert!(given != image(&[("s.toml", text)]));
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
