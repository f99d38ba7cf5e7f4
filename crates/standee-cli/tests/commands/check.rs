//! `check`: what it passes, what it fails, and what it advises.

use crate::{folder, json};

#[test]
fn check_passes_the_defaults_over_a_day() {
    let folder = folder();
    let report = json(&folder, "check yard.toml --json --size 96x96 --sweep", 0);
    assert_eq!(
        (
            report["passed"].as_bool(),
            report["suns"].as_array().unwrap().len()
        ),
        (Some(true), 11)
    );
    assert_eq!(
        image::image_dimensions(folder.path().join("yard-check.png")).unwrap(),
        (288, 96)
    );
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
    let report = json(
        &folder(),
        &format!("check yard.toml --json --size 96x96 {sets}"),
        1,
    );
    let advice = report["advice"].as_array().unwrap();
    let cascades_alone = serde_json::json!(["sun.shadow.cascades=4"]);
    assert!(!advice.is_empty(), "{report}");
    assert!(
        advice.iter().all(|one| one["set"] != cascades_alone),
        "{report}"
    );
}

