//! Tags in Aseprite's JSON, which keep the source file's numbers whatever was exported.

use serde_json::json;
use standee_sheets::Sheet;

use crate::fixtures::*;

/// The source has `idle` on frames 0 and 1, and `walk` on 2 to 4. Each frame lies one pixel further right.
fn export(names: &[&str], slices: serde_json::Value) -> Sheet {
    let frame =
        |(x, name)| json!({ "filename": name, "frame": { "x": x, "y": 0, "w": 1, "h": 4 } });
    let frames: Vec<_> = names.iter().enumerate().map(frame).collect();
    let tags =
        json!([{ "name": "idle", "from": 0, "to": 1 }, { "name": "walk", "from": 2, "to": 4 }]);
    let text = json!({ "frames": frames, "meta": { "frameTags": tags, "slices": slices } });
    open("hero.json", text.to_string(), &[("hero.png", png(&gradient(10, 4)))])
}

#[test]
fn a_tag_plays_those_of_its_frames_that_were_exported() {
    // The names, and where the frames of `idle` and of `walk` lie.
    let cases: [(&str, &[u32], &[u32]); 10] = [
        ("a 2.ase,a 3.ase,a 4.ase", &[], &[0, 1, 2]),
        ("a 0.ase,a 2.ase,a 4.ase", &[0], &[1, 2]),
        ("a 0.ase,a 2.ase,a 3.ase,a 4.ase,a 5.ase", &[0], &[1, 2, 3]),
        ("a #idle 0,a #idle 1,a #walk 2,a #walk 3,a #walk 4", &[0, 1], &[2, 3, 4]),
        ("0,3", &[0], &[1]),
        ("a #walk 0.ase,a #walk 1.ase,a #walk 2.ase", &[], &[0, 1, 2]),
        ("a #idle 0.ase,a #idle 1.ase", &[0, 1], &[]),
        ("a #walk 0.ase,a #walk 2.ase,a #idle 1.ase", &[2], &[0, 1]),
        ("a 1.ase,a 2.ase,a 3.ase,a 4.ase,a 5.ase", &[0, 1], &[2, 3, 4]),
        ("idle0,idle1,walk0,walk1,walk2", &[0, 1], &[2, 3, 4]),
    ];
    for (names, idle, walk) in cases {
        let sheet = export(&names.split(',').collect::<Vec<_>>(), json!([]));
        let mut found = tags(&sheet);
        for frame in found.iter_mut().flat_map(|(_, frames)| frames) {
            *frame = sheet.frames[*frame as usize].atlas_position[0];
        }
        let mut expected = vec![("idle", idle.to_vec()), ("walk", walk.to_vec())];
        expected.retain(|(_, frames)| !frames.is_empty());
        assert_eq!((found, sheet.warnings.len()), (expected, 0), "{names}");
    }
}

#[test]
fn tags_that_the_names_cannot_place_are_left_out_with_a_warning() {
    let sheet = export(&["left", "both", "right"], json!([]));
    assert_eq!(tags(&sheet), []);
    assert!(sheet.warnings[0].starts_with("hero.json: its tags are left out"));
}

#[test]
fn a_slice_follows_the_source_files_frames_too() {
    let keys = [0, 3, 4].map(|frame| {
        json!({ "frame": frame, "bounds": { "x": 0, "y": 0, "w": 1, "h": 4 }, "pivot": { "x": 0, "y": frame } })
    });
    let sheet = export(&["a 3.ase", "a 4.ase"], json!([{ "name": "body", "keys": keys }]));
    let heights: Vec<f32> = sheet.frames.iter().map(|frame| frame.pivot[1]).collect();
    assert_eq!(heights, [3.0, 4.0, 3.0]);
}
