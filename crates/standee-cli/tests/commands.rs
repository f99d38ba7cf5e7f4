//! The program, as a user runs it.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

const SCENE: &str = r#"version = 1

[camera]
position = [0, 9, 0]
target = [0, 0, 0]
height = 8

[sun]
azimuth = 90
elevation = 45
shadow = { resolution = 1024 }

[[mesh]]
name = "lawn"
shape = "plane"
size = [9, 9]

[[mesh]]
shape = "box"
size = [2, 4, 2]
"#;

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("yard.toml"), SCENE).unwrap();
    folder
}

fn standee(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_standee"));
    command.current_dir(folder).args(line.split_whitespace());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// Standard output and standard error.
#[track_caller]
fn expect_exit(command: &mut Command, code: i32) -> (String, String) {
    let Output {
        status,
        stdout,
        stderr,
    } = command.output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(status.code(), Some(code), "{command:?}\n{stdout}{stderr}");
    (stdout, stderr)
}

#[track_caller]
fn json(folder: &TempDir, line: &str, code: i32) -> Value {
    serde_json::from_str(&expect_exit(&mut standee(folder.path(), line), code).0).unwrap()
}

#[test]
fn render_and_trace_write_the_same_grey_shadow() {
    let folder = folder();
    for command in ["render --show shadow", "trace"] {
        let line = format!(
            "{command} yard.toml -o out.png --size 8x4 --set camera.height=4 --set sun.azimuth=-90"
        );
        expect_exit(&mut standee(folder.path(), &line), 0);
        let picture = image::open(folder.path().join("out.png")).unwrap();
        let row = &picture.as_luma8().unwrap().as_raw()[8..16];
        assert_eq!(row, [255, 255, 255, 255, 255, 0, 0, 255], "{command}");
    }
}

#[test]
fn bad_input_names_its_place_and_leaves_the_old_picture() {
    let folder = folder();
    let out = folder.path().join("out.png");
    std::fs::write(&out, "earlier").unwrap();
    for (from, to, expected) in [
        ("elevation", "elevaton", ["bad.toml:10", "elevation"]),
        ("1024", "64", ["bad.toml:11", "256"]),
        (
            "shape = \"box\"\nsize = [2, 4, 2]",
            "file = \"gone.glb\"",
            ["bad.toml:19", "gone.glb"],
        ),
    ] {
        std::fs::write(folder.path().join("bad.toml"), SCENE.replace(from, to)).unwrap();
        let (_, message) =
            expect_exit(&mut standee(folder.path(), "render bad.toml -o out.png"), 1);
        assert!(
            expected.iter().all(|part| message.contains(part)),
            "{message}"
        );
    }
    let (_, message) = expect_exit(
        &mut standee(folder.path(), "trace yard.toml -o gone/out.png --size 4x4"),
        1,
    );
    assert!(message.contains("there is no folder gone"), "{message}");
    for usage in [
        "render yard.toml",
        "render yard.toml -o out.png --size 0x4",
        "paint",
    ] {
        expect_exit(&mut standee(folder.path(), usage), 2);
    }
    assert_eq!(std::fs::read_to_string(out).unwrap(), "earlier");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 3);
}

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
        ("depth_bias=150", "falsely_lit"),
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

#[test]
fn bench_reports_each_scene() {
    let results = json(
        &folder(),
        "bench --count 2 --frames 1 --size 32x18 --json --set sun.shadow.resolution=256",
        0,
    );
    for (results, scene) in results
        .as_array()
        .unwrap()
        .iter()
        .zip(["crowd", "town", "closeup"])
    {
        assert!(
            results["scene"] == scene && results["adapter"].is_string(),
            "{results}"
        );
        assert!(
            results["frame_ms"].is_number() && results["shadow_cpu_ms"].is_number(),
            "{results}"
        );
        assert!(results["shadow_draws"].as_u64().unwrap() > 0, "{results}");
    }
}

/// Elsewhere there is always a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_demo_is_a_picture() {
    let folder = folder();
    let (_, message) = expect_exit(&mut standee(folder.path(), ""), 0);
    assert!(message.contains("standee-demo.png"), "{message}");
    assert_eq!(
        image::image_dimensions(folder.path().join("standee-demo.png")).unwrap(),
        (1280, 720)
    );
}

#[test]
fn with_no_adapter_render_says_what_to_install_and_trace_still_works() {
    let folder = folder();
    let without_adapter = |line: &str, code| {
        expect_exit(
            standee(folder.path(), line).env("WGPU_BACKEND", "noop"),
            code,
        )
    };
    assert!(
        without_adapter("render yard.toml -o out.png", 1)
            .1
            .contains("mesa-vulkan-drivers")
    );
    without_adapter("trace yard.toml -o out.png --size 8x8", 0);
}
