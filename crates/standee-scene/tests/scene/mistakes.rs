//! What a user is told about a mistake in a scene.

use standee_scene::Scene;

use crate::fixtures::*;

#[test]
fn a_message_gives_the_place_the_line_and_the_cause() {
    let text = format!("{HEAD}[ambient]\nintensty = 1\n");
    let message = Scene::from_toml(&text, "town.toml".as_ref(), &[]).unwrap_err().to_string();
    let expected = "\
unknown key `intensty` in `ambient`; did you mean `intensity`? The choices are: intensity, color
 --> town.toml:4:1
  |
4 | intensty = 1
  | ^^^^^^^^";
    assert_eq!(message, expected);
}

#[test]
fn each_mistake_is_reported_on_its_own_line() {
    let folder = Folder::new();
    folder.write("broken.png", &png([8, 8], |_, _| true)[..40]);
    folder.image("wide.png", [8193, 1], |_, _| true);
    folder.image("small.png", [16, 12], |_, _| true);
    let (mesh, sprite) =
        ("[[mesh]]\nshape = 'box'\n", "[[sprite]]\nimage = 'sheet.png'\nframe_size = [8, 12]\n");
    let cases = [
        ("future = 1\n", "version = 2", "newer"),
        ("", "[[mesh]", "expected"),
        ("", "[[mesh]]", "needs a `shape` or a `file`"),
        ("", "[mesh]", "[[mesh]]"),
        ("", "[day]", "missing `length`"),
        (mesh, "cast = 'onyl'", "did you mean `only`"),
        (mesh, "no_cast = ['eyes']", "is for a `file`"),
        ("[[light]]\nkind = 'point'\nposition = [0, 1, 0]\n", "ignores = ['hero']", "`hero`"),
        ("[[mesh]]\n", "file = 'gone.glb'", "can't read"),
        ("[[mesh]]\n", "file = '.'", "isn't a file"),
        ("[[mesh]]\n", "shape = 'spere'", "did you mean `sphere`"),
        (mesh, "scale = [1, 0, 1]", "must not be zero"),
        (mesh, "size = [1, -2, 1]", "above zero"),
        (mesh, "position = [0, nan, 0]", "finite"),
        (mesh, "yaw = -inf", "finite"),
        (mesh, "position = [0, 1]", "list of 3 numbers"),
        (mesh, "color = '#12345'", "#rrggbb"),
        (mesh, "color = '#12345680'", "#rrggbb"),
        (mesh, "animation = 'Walk'", "is for a `file`"),
        (mesh, "unique_shadow = { resolution = 100 }", "from 256 to 8192"),
        ("[[sprite]]\n", "image = 'broken.png'", "can't read"),
        ("[[sprite]]\n", "image = 'wide.png'", "limit of 8192"),
        ("[[sprite]]\nimage = 'sheet.png'\n", "frame_size = [33, 8]", "no frame of 33 × 8 fits"),
        ("[[sprite]]\nimage = 'sheet.png'\n", "frame_size = [0, 8]", "no frame of 0 × 8 fits"),
        (sprite, "frame = 8", "frame 8 is out of range"),
        (sprite, "frame = 1.5", "whole number"),
        (sprite, "animation = { frames = [0, 9] }", "frame 9 is out of range"),
        (sprite, "animation = { frames = [] }", "at least one"),
        (sprite, "directions = { order = ['down', 'up', 'left'], stride = 4 }", "needs frame 8"),
        (sprite, "normal_map = 'small.png'", "32 × 24"),
        (sprite, "opacity = 2", "from 0 to 1"),
        (
            &format!("{sprite}animation.frames = [7]\n"),
            "directions.order = ['down', 'up']",
            "needs frame 8",
        ),
        (&format!("{sprite}frame = 2\n[[sprite.layer]]\n"), "image = 'small.png'", "needs frame 2"),
        ("[[split_screen]]\nposition = [1, 2, 3]\n", "target = [1, 2, 3]", "same point"),
        (
            &"[[light]]\nkind = 'point'\nposition = [0, 1, 0]\n".repeat(32),
            "[[light]]\nkind = 'point'\nposition = [0, 1, 0]",
            "limit of 32",
        ),
    ];
    for (before, line, cause) in cases {
        let place = format!("scene.toml:{}:", HEAD.lines().count() + before.lines().count() + 1);
        let message = folder.error(&format!("{before}{line}"));
        assert_mentions(&message, &[&place, line.lines().next().unwrap()]);
        assert_mentions(message.lines().next().unwrap(), &[cause]);
    }
}

#[test]
fn the_cores_ranges_are_reported_at_the_key() {
    let text = "[camera]\nposition = [0, 6, 8]\ntarget = [0, 0, 0]\n[sun]\nazimuth = 0\nelevation = 9\n[sun.shadow]\ncache = true\ncascades = 5";
    let message = Scene::from_toml(text, "a.toml".as_ref(), &[]).unwrap_err().to_string();
    assert_mentions(&message, &["a.toml:9:12", "`cascades` must be from 1 to 4"]);
}

#[test]
fn a_mistake_in_an_override_names_it() {
    let cases = [
        ("sun.elevation=91", "from -90 to 90"),
        ("sun.elevation=high", "must be a number"),
        ("sun.elevaton=20", "did you mean `elevation`"),
        ("sun.shadow.filter=blurry", "soft, hard, pcss"),
        ("sun.shadow={ cascades = 3, splits = [5] }", "a list of 2"),
        ("sun.shadow={ cascades = 3, splits = [5, 2] }", "must rise"),
        ("sun.shadow={ cascades = 0, splits = [5] }", "from 1 to 4"),
        ("sun.shadow.strength=false", "must be a number"),
        ("sun.shadow.distance=true", "must be a number"),
        ("sun.elevation", "KEY=VALUE"),
        ("sun.azimuth.x=1", "neither a table nor a list"),
        ("sprite.3.frame=1", "index 3 is out of range"),
        ("camera.position=[0, 0, 0]", "same point"),
        ("camera.position=[0, 0", "array"),
    ];
    for (assignment, cause) in cases {
        let message = Folder::new().open("", &["version=1", assignment]).unwrap_err().to_string();
        assert_mentions(&message, &[&format!("--set {assignment}"), cause]);
    }
}

#[test]
fn a_number_as_people_type_it_is_told_how_to_be_written() {
    let folder = Folder::new();
    for (typed, advice) in [
        (".5", "write 0.5"),
        ("-.25", "write -0.25"),
        ("5.", "write 5"),
        ("045", "write 45"),
        ("−30", "write -30"),
        ("40,5", "write 40.5"),
        ("1,500", "write 1500 or 1.5"),
        ("60°", "leave out the unit"),
        ("22,5°", "leave out the unit"),
        ("1.5 m", "leave out the unit"),
        ("50%", "leave out the unit"),
    ] {
        let mut bodies = vec![
            format!("[[mesh]]\nshape = 'box'\nyaw = {typed} # é\r\n"),
            format!("mesh = [{{ yaw={typed}, shape = 'box' }}]"),
            format!("mesh = [{{ shape = 'box', yaw = {typed} }}]"),
            format!("mesh = [{{ shape = 'box', yaw = '{typed}' }}]"),
        ];
        if !typed.contains(',') {
            bodies.push(format!("[[mesh]]\nposition = [0,{typed}, 0]"));
        }
        for body in bodies {
            assert_mentions(&folder.error(&body), &["scene.toml:", advice]);
        }
        let overridden = folder.open("", &[&format!("sun.azimuth={typed}")]).unwrap_err();
        assert_mentions(&overridden.to_string(), &["--set", advice]);
    }
    let box_at =
        |position| folder.error(&format!("[[mesh]]\nshape = 'box'\nposition = {position}"));
    assert_mentions(&box_at("[0, 0,5, 0]"), &["list of 3 numbers", "0.5, not 0,5"]);
    for other_mistake in ["[1,2", "[1,2 3]", "2nd", "'60°"] {
        let message = box_at(other_mistake);
        assert!(!message.contains("write") && !message.contains("the unit"), "{message}");
    }
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("huge.glb")).unwrap().set_len((1 << 30) + 1).unwrap();
    assert_mentions(
        &folder.error("mesh = [{ file = 'huge.glb' }]"),
        &["huge.glb", "over the limit"],
    );
}

#[test]
fn files_that_were_saved_or_fetched_wrongly_say_what_to_do() {
    let folder = Folder::new();
    for (name, bytes, advice) in [
        ("utf-16.toml", &b"\xff\xfev\0"[..], "save it as UTF-8"),
        ("knight.glb", b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ] {
        let error = Scene::open(&folder.write(name, bytes), &[]).unwrap_err();
        assert_mentions(&error.to_string(), &[name, advice]);
    }
}

#[test]
fn too_many_values_are_refused_before_they_are_parsed() {
    let unclosed = format!("path = [{}", "1,".repeat(6_000_000));
    assert_mentions(&Folder::new().error(&unclosed), &["scene.toml", "values in a scene file"]);
}

#[test]
fn a_windows_path_in_double_quotes_gets_a_hint() {
    let folder = Folder::new();
    let hint = "with / or in single quotes";
    for path in [r"art\gabe.png", r"art\tree.png", r"art\new.png", r"C:\Users\me\a.png", r"art\"] {
        let in_file = folder.error(&format!("[[sprite]]\nimage = \"{path}\"\n"));
        assert_mentions(&in_file, &["scene.toml:4:", hint]);
        let overridden = folder.open("", &[&format!("mesh.0.file=\"{path}\"")]);
        assert_mentions(&overridden.unwrap_err().to_string(), &[hint]);
    }
    assert!(!folder.error("[[sprite]]\nimage = 'art\\a.png' 1").contains(hint));
}
