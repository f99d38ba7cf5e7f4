//! `check`: what it passes, what it fails, and what it advises.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{expect_exit, folder, json, standee};

/// A hero, a thin pole, and a house whose shadow outweighs both.
const STREET: &str = r#"
camera = { position = [0, 6, 10], target = [0, 0.5, 0] }
sun = { azimuth = 60, elevation = 35, shadow = { resolution = 512, distance = 8 } }
mesh = [
  { name = "ground", shape = "plane", size = 60 },
  { name = "house", shape = "box", size = [3, 3, 3], position = [3, 1.5, -2] },
  { name = "pole", shape = "box", size = [0.12, 3, 0.12], position = [3, 1.5, 3] },
]
sprite = [{ name = "hero", image = "hero.png", frame_size = [24, 32], position = [-2, 0, 2] }]
"#;

fn street() -> TempDir {
    let folder = folder();
    std::fs::write(folder.path().join("street.toml"), STREET).unwrap();
    let hero = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/art/hero.png");
    std::fs::copy(hero, folder.path().join("hero.png")).unwrap();
    folder
}

/// Words with `=` in them are overrides, and the rest are flags.
#[track_caller]
fn check_street(folder: &TempDir, changes: &str, code: i32) -> Value {
    let words = changes.split_whitespace().map(|word| match word.contains('=') {
        true => format!("--set {word}"),
        false => word.into(),
    });
    let words = words.collect::<Vec<_>>().join(" ");
    json(folder, &format!("check street.toml --json --size 160x90 {words}"), code)
}

fn texts<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    let items = list.as_array().unwrap().iter();
    items.map(|item| item[key].as_str().unwrap()).collect()
}

/// Expects the spoiled street to have a fault, and a setting that makes it pass to be advised.
#[track_caller]
fn expect_fault(changes: &str, fault: &str, cure: &str) -> Value {
    let report = check_street(&street(), changes, 1);
    let faults = texts(&report["faults"], "fault");
    assert!(faults.contains(&fault), "{changes}: {report:#}");
    let mut advice = report["advice"].as_array().unwrap().iter();
    let is_cure = |one: &Value| one["passes"] == true && one["set"].to_string().contains(cure);
    assert!(advice.any(is_cure), "{changes}: {report:#}");
    report
}

#[test]
fn sound_scenes_pass_however_they_are_shaded() {
    let folder = street();
    for changes in [
        "--sweep sun.shadow.distance=false",
        "sun.shadow.filter=hard sun.shadow.strength=0.3",
        "sun.shadow={} camera={position=[0,1.7,9],target=[0,0,-1000]} mesh.0.size=4000",
        "sun.shadow={} camera={position=[0,1.7,9],target=[0,1.7,-100],fov=30} mesh.0.size=3000 \
         mesh.1.size=[60,60,60] mesh.1.position=[0,30,-600] sun.azimuth=100",
        "sun.cookie={image='hero.png',size=9} sprite.0.blob=1 sprite.0.opacity=0.5",
        "sun.elevation=-10",
        // The pole's shadow crosses the hero, at another place than with the default lookup.
        "sprite.0.lookup=caster sprite.0.position=[1.5,0,2]",
    ] {
        let report = check_street(&folder, changes, 0);
        assert!(report["found_percent"].as_f64().unwrap() > 85.0, "{report}");
    }
}

#[test]
fn the_built_in_scenes_pass() {
    let folder = folder();
    json(&folder, "check demo --json --size 96x54", 0);
    json(&folder, "check gallery --json --size 96x54", 0);
    let night = json(&folder, "check night --json --size 96x54", 0);
    assert!(night["lamps"]["shadow_pixels"].as_u64() > Some(100), "{night}");
    // The right knight is there to show what the sun's maps lose.
    json(&folder, "check closeup --json --size 96x54 --object left", 0);
    // Under the tree, a facet of his clasp is edge-on to the sun in a wide penumbra.
    json(&folder, "check closeup --json --object left --time 8", 0);
    // Here a tree's lookup slides far toward the sun, where shadows fade with the distance.
    let line = "check demo --json --size 96x54 --set sun.azimuth=-50 --set sun.elevation=5";
    json(&folder, &format!("{line} --threshold 0.03"), 0);
}

#[test]
fn a_coarser_map_never_does_better() {
    let folder = street();
    let allow_all = "--allow wrong,leak,stray,depth,smeared,missing,unjudged";
    let reports = [8, 30, 100, 3000].map(|distance| {
        check_street(&folder, &format!("sun.shadow.distance={distance} {allow_all}"), 0)
    });
    let wrong = reports.each_ref().map(|report| report["wrong_percent"].as_f64().unwrap());
    assert!(wrong.is_sorted_by(|a, b| a < b), "{wrong:?}");
    assert!(reports[0]["judged_percent"].as_f64() > Some(99.0), "{}", reports[0]);
    let report = expect_fault("sun.shadow.distance=3000", "missing", "distance=false");
    assert!(report["found_percent"].as_f64().unwrap() < 20.0, "{report}");
}

#[test]
fn a_fault_that_no_setting_mends_gets_no_advice_to_blur_it_away() {
    let blobs = (0..36).map(|index| {
        let [x, z] = [index % 6, index / 6].map(|step| 0.8 * step as f32 - 2.0);
        format!(
            "{{image='hero.png',frame_size=[24,32],position=[{x},2.5,{z}],blob=0.5,caster='none'}}"
        )
    });
    let sprites = format!("sprite=[{}]", Vec::from_iter(blobs).join(","));
    let report =
        check_street(&street(), &format!("{sprites} sun.shadow={{}} mesh.1.visible=false"), 1);
    assert_eq!(report["advice"], json!([]));
    assert!(report["notes"].to_string().contains("32 of the 36 blobs"), "{report}");
}

#[test]
fn one_map_at_eye_level_fails() {
    let eye_level = "camera={position=[0,1.7,9],target=[0,0,-1000]} mesh.0.size=4000";
    let changes = format!("{eye_level} sun.shadow={{follow_view=false}}");
    expect_fault(&changes, "missing", "follow_view=true");
}

#[test]
fn smeared_shadows_fail() {
    let report = expect_fault("sun.shadow.distance=60", "smeared", "distance=false");
    assert!(report["faults"].to_string().contains("23.4 cm"), "{report}");
}

#[test]
fn a_thin_shadow_that_is_lost_beside_a_large_one_fails() {
    let changes = "sun.shadow.distance=22 sprite=[] mesh.1.size=[6,6,6] mesh.2.size=[0.06,4,0.06]";
    let report = expect_fault(changes, "missing", "resolution=2048");
    assert!(report["found_percent"].as_f64().unwrap() > 90.0, "{report}");
}

#[test]
fn shadows_past_the_distance_fail_unless_that_is_allowed() {
    expect_fault("sun.shadow.distance=3", "cut-off", "distance=");
    check_street(&street(), "sun.shadow.distance=3 --allow cut-off", 0);
}

#[test]
fn shadows_with_no_strength_fail() {
    expect_fault("sun.shadow.strength=0", "faint", "strength=1");
}

#[test]
fn a_picture_with_nothing_judged_fails() {
    let folder = street();
    for changes in ["camera.target=[0,99,0]", "--object pole mesh.2.position=[0,0,50]"] {
        let report = check_street(&folder, changes, 1);
        assert_eq!(texts(&report["faults"], "fault"), ["unjudged"], "{changes}");
    }
}

#[test]
fn a_sprite_that_darkens_itself_a_little_fails() {
    let report = expect_fault(
        "sun.shadow.depth_bias=-0.1 --threshold 100",
        "self-shadowed",
        "depth_bias=0.5",
    );
    assert_eq!(texts(&report["faults"], "fault"), ["self-shadowed"]);
}

#[test]
fn a_sprite_whose_caster_is_in_a_wall_is_told_to_look_up_where_it_is_drawn() {
    let by_the_house = "sprite.0.lookup=caster sprite.0.position=[3,0,-0.35] sun.azimuth=80";
    let report = expect_fault(by_the_house, "buried", "sprite.0.lookup=drawn");
    assert_eq!(report["faults"][0]["objects"], json!(["hero"]));
}

#[test]
fn a_failure_far_from_the_origin_says_so_and_advises_nothing_that_is_on() {
    let far = "camera={position=[9e4,6,10],target=[9e4,0,0]} sprite=[] mesh.0.position=[9e4,0,0] \
               mesh.2.position=[9e4,1.5,0] mesh.2.unique_shadow=true \
               sun.shadow={cascades=4,distance=30,resolution=256,depth_bias=900}";
    let report = check_street(&street(), far, 1);
    assert!(report["notes"].to_string().contains("90.0 km"), "{report}");
    let advice = report["advice"].to_string();
    assert!(advice.contains("depth_bias"), "{report}");
    assert!(!advice.contains("unique_shadow=") && !advice.contains("cascades"), "{report}");
}

#[test]
fn a_character_without_a_map_is_told_to_get_one_and_the_text_says_why() {
    let folder = folder();
    let line = "check closeup --object right --size 96x54";
    let (text, _) = expect_exit(&mut standee(folder.path(), line), 1);
    for part in
        ["was drawn, on right", "Try --set mesh.1.unique_shadow=true: it passes", "Failed: "]
    {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn check_passes_the_defaults_over_a_day() {
    let folder = folder();
    let report = json(&folder, "check yard.toml --json --size 96x96 --sweep", 0);
    assert_eq!(
        (report["passed"].as_bool(), report["suns"].as_array().unwrap().len()),
        (Some(true), 11)
    );
    assert_eq!(image::image_dimensions(folder.path().join("yard-check.png")).unwrap(), (288, 96));
}

#[test]
fn check_fails_a_bad_bias_and_says_what_helps() {
    let folder = folder();
    for (bias, fault) in [
        ("depth_bias=600", "falsely_lit"),
        ("depth_bias=-4", "falsely_dark"),
        ("normal_bias=40", "falsely_lit"),
    ] {
        let report = json(
            &folder,
            &format!("check yard.toml --json --size 96x96 --set sun.shadow.{bias}"),
            1,
        );
        assert!(report[fault].as_u64().unwrap() > 50, "{report}");
        assert_eq!(report["worst_objects"][0]["name"], "lawn");
        let advice = report["advice"][0]["set"][0].as_str().unwrap();
        assert_eq!(
            advice.split('=').next().unwrap(),
            format!("sun.shadow.{}", bias.split('=').next().unwrap())
        );
    }
}

/// Cascades measure `distance` from the camera, so the same number would shade nothing.
#[test]
fn check_never_advises_dropping_the_shadows() {
    let sets = "--set sun.shadow={distance=4,depth_bias=900}";
    let report = json(&folder(), &format!("check yard.toml --json --size 96x96 {sets}"), 1);
    let advice = report["advice"].as_array().unwrap();
    let cascades_alone = serde_json::json!(["sun.shadow.cascades=4"]);
    assert!(!advice.is_empty(), "{report}");
    assert!(advice.iter().all(|one| one["set"] != cascades_alone), "{report}");
}
