use std::fs;
use std::path::Path;

use super::*;

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const COPIES: &str = "crates/bevy_standee/tests/bevy/copied_code";

fn code_of(text: &str) -> String {
    let path = Path::new(REPOSITORY).join("scenes/test.toml");
    let scene = Scene::from_toml(text, &path, &[]).unwrap();
    bevy_code(&scene, &scene.pose(0.0), 0.0).replace('\r', "")
}

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(REPOSITORY).join(path)).unwrap_or_default().replace('\r', "")
}

/// Those tests compile and run each file, and judge its picture.
#[test]
fn the_plugins_tests_have_the_code_that_is_copied() {
    let built_in = Scene::built_in_names().into_iter().map(|name| (name, "scenes"));
    for (name, folder) in built_in.chain([("tuned", COPIES)]) {
        let (code, file) =
            (code_of(&read(&format!("{folder}/{name}.toml"))), format!("{COPIES}/{name}.rs"));
        if std::env::var_os("STANDEE_UPDATE").is_some() {
            fs::write(Path::new(REPOSITORY).join(&file), &code).unwrap();
        }
        assert!(read(&file) == code, "{file} is out of date: set STANDEE_UPDATE=1 to write it");
        assert!(
            read(&format!("{COPIES}.rs")).contains(&format!("(\"{name}\", {name}::")),
            "{name}"
        );
    }
}

/// The plugin's tests compile that page of the manual.
#[test]
fn it_is_the_code_that_the_manual_shows() {
    let code = code_of(
        r#"
        camera = { position = [0, 5, 8], target = [0, 0, 0] }
        sun = { azimuth = 90, elevation = 30, shadow.filter = "hard" }
        sprite = [{ image = "art/oak.png", billboard = "full", blob = 0.6 }]
        "#,
    );
    assert!(read("docs/viewer.md").contains(&code), "{code}");
}

#[test]
fn the_focus_is_the_chosen_one_however_the_scene_gives_it() {
    for keys in [
        "focus = 'face', foci.face = { node = 'head', radius = 0.3 }",
        "node = 'head', radius = 0.3",
        "radius = 1, focus = 'face', foci.face = { node = 'head', radius = 0.3 }",
    ] {
        let code = code_of(&format!(
            "camera = {{ position = [0, 1.5, 4], target = [0, 1, 0] }}
            sun = {{ azimuth = 60, elevation = 40 }}
            mesh = [{{ file = 'art/knight.glb', unique_shadow = {{ {keys} }} }}]"
        ));
        assert!(
            code.contains("node: Some(\"head\".into()),") && code.contains("radius: 0.3"),
            "{code}"
        );
    }
}

#[test]
fn a_path_is_one_that_bevy_loads() {
    let paths = [r"art\a.png", "../a.png", r"C:\art\a.png", "/art/a.png", "art/#1.png"];
    let [inside, above, on_a_drive, absolute, numbered] = paths.map(syntax::asset_path);
    assert_eq!(inside, r#""art/a.png""#);
    assert_eq!([above, on_a_drive, absolute], [r#""a.png""#; 3]);
    assert_eq!(numbered, r#"std::path::Path::new("art/#1.png")"#);
}
