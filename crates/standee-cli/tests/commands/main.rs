//! The program, as a user runs it.

mod check;
mod outputs;
mod too_many;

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
    let Output { status, stdout, stderr } = command.output().unwrap();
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
        ("shape = \"box\"\nsize = [2, 4, 2]", "file = \"gone.glb\"", ["bad.toml:19", "gone.glb"]),
    ] {
        std::fs::write(folder.path().join("bad.toml"), SCENE.replace(from, to)).unwrap();
        let (_, message) =
            expect_exit(&mut standee(folder.path(), "render bad.toml -o out.png"), 1);
        assert!(expected.iter().all(|part| message.contains(part)), "{message}");
    }
    let (_, message) =
        expect_exit(&mut standee(folder.path(), "trace yard.toml -o gone/out.png --size 4x4"), 1);
    assert!(message.contains("there is no folder gone"), "{message}");
    for usage in ["render yard.toml", "render yard.toml -o out.png --size 0x4", "paint"] {
        expect_exit(&mut standee(folder.path(), usage), 2);
    }
    assert_eq!(std::fs::read_to_string(out).unwrap(), "earlier");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn a_scenes_warnings_are_printed() {
    let line = "trace yard.toml -o out.png --size 4x4 --set mesh.0.color=[255,128,0]";
    let (_, message) = expect_exit(&mut standee(folder().path(), line), 0);
    assert!(message.starts_with("warning: "), "{message}");
}

#[test]
fn a_new_scene_renders_and_is_never_overwritten() {
    let folder = folder();
    let run = |line, code| expect_exit(&mut standee(folder.path(), line), code).1;
    run("new", 0);
    run("render scene.toml -o out.png --size 32x18 --show shadow", 0);
    let shadow = image::open(folder.path().join("out.png")).unwrap();
    assert!(shadow.as_bytes().contains(&0) && shadow.as_bytes().contains(&255));

    assert!(run("new yard", 1).contains("cannot write yard.toml"));
    assert!(run("new hero.png", 1).contains(".toml"));
    assert!(run("new low --set sun.elevation=5", 1).contains("--set"));
    let yard = std::fs::read_to_string(folder.path().join("yard.toml")).unwrap();
    assert_eq!(yard, SCENE);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn the_examples_in_a_new_scene_open_once_uncommented() {
    let folder = folder();
    expect_exit(&mut standee(folder.path(), "new"), 0);
    let path = folder.path().join("scene.toml");
    let art = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenes/art");
    for name in ["hero.png", "knight.glb"] {
        std::fs::copy(art.join(name), folder.path().join(name)).unwrap();
    }
    let text = std::fs::read_to_string(&path).unwrap();
    let lines = text.lines().map(|line| {
        let is_example = |rest: &&str| rest.starts_with('[') || rest.contains(" = ");
        line.strip_prefix("# ").filter(is_example).unwrap_or(line)
    });
    let text = lines.collect::<Vec<_>>().join("\n");
    let scene = standee_scene::Scene::from_toml(&text, &path, &[]).unwrap();
    assert!(scene.day.is_some() && scene.sprites.len() == 1 && scene.meshes.len() == 4);
}

#[test]
fn schema_prints_the_keys_and_their_words() {
    let schema = json(&folder(), "schema", 0);
    let shadow = &schema["properties"]["sun"]["properties"]["shadow"];
    assert_eq!(shadow["properties"]["filter"]["enum"][2], "pcss");
}

/// Each frame's bytes, and how long it shows in seconds, as a fraction.
fn apng_frames(path: &Path) -> Vec<(Vec<u8>, [u16; 2])> {
    let bytes = std::io::Cursor::new(std::fs::read(path).unwrap());
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let count = reader.info().animation_control.unwrap().num_frames;
    let frames = (0..count).map(|_| {
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut pixels).unwrap();
        let control = reader.info().frame_control.unwrap();
        (pixels, [control.delay_num, control.delay_den])
    });
    frames.collect()
}

#[test]
fn a_turntable_goes_once_around() {
    let folder = folder();
    let run = |line: &str| {
        let line = format!("render yard.toml --show shadow --size 24x24 {line}");
        expect_exit(&mut standee(folder.path(), &line), 0);
    };
    run("-o turn.png --turntable --frames 4 --fps 10 --set camera.position=[0,9,5]");
    let frames = apng_frames(&folder.path().join("turn.png"));
    assert_eq!(frames.len(), 4);
    for (index, position) in [(0, "[0,9,5]"), (1, "[5,9,0]"), (3, "[-5,9,0]")] {
        run(&format!("-o still.png --set camera.position={position}"));
        let still = image::open(folder.path().join("still.png")).unwrap();
        let (pixels, delay) = &frames[index];
        let pairs = pixels.iter().zip(still.as_bytes());
        let differing = pairs.filter(|(a, b)| a.abs_diff(**b) > 128).count();
        assert!(differing <= 2, "frame {index}: {differing}");
        assert_eq!(*delay, [1, 10]);
    }
    assert_ne!(frames[0], frames[1]);
}

#[test]
fn a_day_as_a_gif_passes_through_the_night_and_keeps_time() {
    let folder = folder();
    let line = "render yard.toml -o DAY.GIF --size 8x8 --day --frames 12 --fps 30";
    expect_exit(&mut standee(folder.path(), line), 0);
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let file = std::fs::File::open(folder.path().join("DAY.GIF")).unwrap();
    let reader = options.read_info(file).unwrap();
    assert_eq!(reader.repeat(), gif::Repeat::Infinite);
    let frames: Vec<_> = reader.into_iter().map(Result::unwrap).collect();
    assert_eq!(frames.iter().map(|frame| frame.delay).sum::<u16>(), 40);
    let reds: Vec<u8> = frames.iter().map(|frame| frame.buffer[4 * 7]).collect();
    let darkest = reds.iter().min().unwrap();
    assert!(reds.len() == 12 && *darkest < reds[0] / 2 && reds[11] > *darkest, "{reds:?}");
}

#[test]
fn a_refused_animation_says_why_and_leaves_the_old_file() {
    let folder = folder();
    let out = folder.path().join("out.gif");
    std::fs::write(&out, "earlier").unwrap();
    for (flags, code, expected) in [
        ("-o out.mp4 --day", 1, ".gif"),
        ("-o out.gif --day --fps 60", 1, "50 frames"),
        ("-o out.gif", 1, "still pictures"),
        ("-o out.gif --frames 0", 2, "--frames"),
        ("-o out.gif --fps 10", 2, "--turntable"),
    ] {
        let line = format!("render yard.toml --size 4x4 {flags}");
        let (_, message) = expect_exit(&mut standee(folder.path(), &line), code);
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(std::fs::read_to_string(out).unwrap(), "earlier");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn bench_reports_each_scene() {
    let results = json(
        &folder(),
        "bench --count 2 --frames 1 --size 32x18 --json --set sun.shadow.resolution=256",
        0,
    );
    for (results, scene) in results.as_array().unwrap().iter().zip(["crowd", "town", "closeup"]) {
        assert!(results["scene"] == scene && results["adapter"].is_string(), "{results}");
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
    let mut bare = standee(folder.path(), "");
    let (_, message) = expect_exit(bare.env("XDG_RUNTIME_DIR", folder.path()), 0);
    assert!(!message.contains("error"), "{message}");
    assert!(message.contains("standee-demo.png"), "{message}");
    assert_eq!(
        image::image_dimensions(folder.path().join("standee-demo.png")).unwrap(),
        (1280, 720)
    );
}

/// Most containers leave it unset.
#[test]
fn render_needs_no_runtime_folder() {
    let folder = folder();
    let line = "render yard.toml -o out.png --show shadow --size 8x8";
    let mut command = standee(folder.path(), line);
    expect_exit(command.env_remove("XDG_RUNTIME_DIR"), 0);
    let picture = image::open(folder.path().join("out.png")).unwrap();
    let row = &picture.as_bytes()[32..40];
    assert_eq!(row, [255, 0, 0, 255, 255, 255, 255, 255]);
}

#[test]
fn with_no_adapter_render_says_what_to_install_and_trace_still_works() {
    let folder = folder();
    let without_adapter = |line: &str, code| {
        expect_exit(standee(folder.path(), line).env("WGPU_BACKEND", "noop"), code)
    };
    assert!(without_adapter("render yard.toml -o out.png", 1).1.contains("mesa-vulkan-drivers"));
    without_adapter("trace yard.toml -o out.png --size 8x8", 0);
}

/// Mesa, held to the context that NVIDIA gives.
#[cfg(target_os = "linux")]
#[test]
fn gl_3_is_refused_where_wgpu_would_draw_wrongly_and_only_there() {
    let folder = folder();
    let check_on_gl_3 = |extensions: &str, code| {
        let mut command = standee(folder.path(), "check yard.toml --size 128x128");
        command.envs([
            ("WGPU_BACKEND", "gl"),
            ("LIBGL_ALWAYS_SOFTWARE", "1"),
            ("MESA_GL_VERSION_OVERRIDE", "3.3"),
            ("MESA_GLSL_VERSION_OVERRIDE", "330"),
            ("MESA_EXTENSION_OVERRIDE", extensions),
        ]);
        expect_exit(&mut command, code).1
    };
    assert!(check_on_gl_3("+GL_ARB_compute_shader", 1).contains("OpenGL 3 on llvmpipe"));
    check_on_gl_3("-GL_ARB_compute_shader", 0);
}
