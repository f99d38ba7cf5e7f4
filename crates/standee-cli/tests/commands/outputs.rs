//! Writing a picture loses nothing, and leaves nothing else behind.

use std::fs;
use std::path::Path;

use crate::{expect_exit, folder, standee};

const ATLAS: &str = r#"{
    "frames": [{ "filename": "a", "frame": { "x": 0, "y": 0, "w": 4, "h": 4 } }],
    "meta": { "image": "man.png" }
}"#;

/// Each file's name and bytes.
fn contents(folder: &Path) -> Vec<(String, Option<Vec<u8>>)> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut contents: Vec<_> = entries
        .map(|entry| (entry.file_name().display().to_string(), fs::read(entry.path()).ok()))
        .collect();
    contents.sort();
    contents
}

#[test]
fn no_command_writes_over_what_the_scene_read() {
    let folder = folder();
    let path = |name: &str| folder.path().join(name);
    let art = image::RgbaImage::from_pixel(4, 4, [255; 4].into());
    art.save(path("man.png")).unwrap();
    fs::write(path("man.json"), ATLAS).unwrap();
    fs::create_dir(path("sub")).unwrap();
    for name in ["hard.png", "man-check.png", "standee-demo.png"] {
        fs::hard_link(path("man.png"), path(name)).unwrap();
    }
    let mut lines = vec![
        "render yard.toml -o yard.toml",
        "render man.png -o man.png",
        "render man.json -o man.png",
        "render man.json -o man.json",
        "render man.json -o ./sub/../man.png",
        "render man.json -o hard.png",
        "render man.json -o man.png --frames 1",
        "render yard.toml -o man.png --set sun.cookie.image=man.png",
        "trace man.json -o man.png",
        "check man.json -o man.png",
        "check man.json",
        "bench town --count 1 --frames 1 -o man.png --set sun.cookie.image=man.png",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("man.png", path("soft.png")).unwrap();
        std::os::unix::fs::symlink(".", path("here")).unwrap();
        lines.extend([
            "render man.png -o soft.png",
            "render soft.png -o man.png",
            "render man.png -o here/man.png",
        ]);
    }
    let mut lines: Vec<_> = lines.iter().map(|line| format!("{line} --size 4x4")).collect();
    if cfg!(target_os = "linux") {
        // The demo, with no display.
        lines.push("--set sun.cookie.image=man.png".into());
    }
    let before = contents(folder.path());
    for line in lines {
        let (_, message) = expect_exit(&mut standee(folder.path(), &line), 1);
        assert!(message.contains("the scene reads that file"), "{message}");
        assert!(contents(folder.path()) == before, "{line}");
    }
}

/// `/proc` tells when the file is open, so that the test needs no clock.
#[cfg(target_os = "linux")]
#[test]
fn an_animation_that_is_killed_leaves_only_the_earlier_file() {
    let folder = folder();
    let real_folder = folder.path().canonicalize().unwrap();
    fs::write(real_folder.join("out.gif"), "earlier").unwrap();
    let before = contents(&real_folder);
    let line = "render yard.toml -o out.gif --turntable --frames 100000 --size 8x8";
    let mut child = standee(&real_folder, line).spawn().unwrap();
    let open_files = format!("/proc/{}/fd", child.id());
    let is_draft = |file: &Path| {
        let is_known = before.iter().any(|(name, _)| file.ends_with(name));
        file.parent() == Some(&real_folder) && !is_known
    };
    let is_writing = || {
        let files = fs::read_dir(&open_files).into_iter().flatten().flatten();
        files.flat_map(|entry| fs::read_link(entry.path())).any(|file| is_draft(&file))
    };
    while !is_writing() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(contents(&real_folder), before);
}
