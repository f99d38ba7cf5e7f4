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

/// With no GPU, all but `trace` would fail for want of one if they got as far as their work.
fn assert_refused_at_once(folder: &Path, output: &str, cause: &str) {
    for command in [
        "render yard.toml",
        "render yard.toml --frames 2",
        "check yard.toml",
        "trace yard.toml --size 2x2",
    ] {
        let mut command = standee(folder, &format!("{command} -o {output}"));
        let (_, message) = expect_exit(command.env("WGPU_BACKEND", "noop"), 1);
        let names_output = message.contains(&format!("cannot write {output}"));
        assert!(names_output && message.contains(cause), "{command:?}: {message}");
    }
}

#[test]
fn only_a_pictures_name_is_written_to() {
    let folder = folder();
    let names = ["other.toml", "knight.glb", "hero.aseprite", "notes", "photo.jpg", "png"];
    for name in names {
        fs::write(folder.path().join(name), "earlier").unwrap();
    }
    let before = contents(folder.path());
    for name in names.iter().chain(&["new.txt", "new.png/"]) {
        assert_refused_at_once(folder.path(), name, "name it .png");
    }
    assert_eq!(contents(folder.path()), before);
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let folder = folder();
    let locked = folder.path().join("locked.png");
    fs::write(&locked, "earlier").unwrap();
    let mut permissions = locked.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    fs::create_dir(folder.path().join("folder.png")).unwrap();
    let before = contents(folder.path());
    assert_refused_at_once(folder.path(), "locked.png", "read-only");
    assert_refused_at_once(folder.path(), "folder.png", "isn't a plain file");
    assert_refused_at_once(folder.path(), &format!("{}.png", "long".repeat(99)), "");
    assert_eq!(contents(folder.path()), before);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_never_replaced_nor_is_anything_through_a_link() {
    use std::os::unix::fs::{FileTypeExt, symlink};

    let folder = folder();
    let path = |name: &str| folder.path().join(name);
    expect_exit(std::process::Command::new("mkfifo").arg(path("pipe.png")), 0);
    fs::write(path("other.toml"), "earlier").unwrap();
    assert_refused_at_once(folder.path(), "pipe.png", "isn't a plain file");
    for (link, target, cause) in [
        ("a.png", "pipe.png", "isn't a plain file"),
        ("b.png", "other.toml", "other.toml"),
        ("c.png", "c.png", "links"),
        ("d.png", "gone/d.png", "there is no folder"),
    ] {
        symlink(target, path(link)).unwrap();
        assert_refused_at_once(folder.path(), link, cause);
        assert!(path(link).is_symlink());
    }
    assert!(path("pipe.png").metadata().unwrap().file_type().is_fifo());
    assert_eq!(fs::read(path("other.toml")).unwrap(), b"earlier");
}

#[cfg(unix)]
#[test]
fn a_picture_goes_through_links_and_keeps_its_files_mode() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("sub")).unwrap();
    symlink("sub/next.png", path("link.png")).unwrap();
    symlink("real.png", path("sub/next.png")).unwrap();
    let trace = |side: u32| {
        let line = format!("trace yard.toml -o link.png --size {side}x{side}");
        expect_exit(&mut standee(folder.path(), &line), 0);
        assert!(path("link.png").is_symlink() && path("sub/next.png").is_symlink());
        assert_eq!(image::image_dimensions(path("sub/real.png")).unwrap(), (side, side));
    };
    // At first the links lead to nothing.
    trace(2);
    fs::set_permissions(path("sub/real.png"), fs::Permissions::from_mode(0o600)).unwrap();
    trace(3);
    assert_eq!(path("sub/real.png").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(contents(&path("sub")).len(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_output_or_error_is_no_panic() {
    let folder = folder();
    let full = || fs::File::options().write(true).open("/dev/full").unwrap();
    let bench = "bench town --count 1 --frames 1 --size 4x4 --set sun.shadow.resolution=256";
    for line in ["schema", "--help", "check yard.toml --size 8x8 --json", bench] {
        let (_, message) = expect_exit(standee(folder.path(), line).stdout(full()), 1);
        assert!(message.contains("error: cannot write to standard output"), "{line}: {message}");
    }
    let warned = "trace yard.toml -o out.png --size 2x2 --set mesh.0.color=[255,128,0]";
    for (line, code) in [(warned, 0), ("new", 0), ("trace gone.toml -o out.png", 1)] {
        expect_exit(standee(folder.path(), line).stderr(full()), code);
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
