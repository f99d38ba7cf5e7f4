//! Damaged files open soundly or are refused by name. `PROPTEST_CASES` lengthens the search.

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};

use crate::{compression, fixtures::*, sheets::ATLAS};

const MESH: &str = "mesh = [{ file = 'FILE', animation = 0, unique_shadow = {} }]";
const SPRITE: &str =
    "sprite = [{ image = 'FILE', animation = 'back', pivot = 'feet', blob = true }]";
const SCENE: &str = r##"day = { length = 9 }
[[light]]
kind = "spot"
position = [0, 1, 0]
[[mesh]]
shape = "box"
size = [1, 2, 3]
color = "#aabbcc" # é
unique_shadow = { foci.a = { radius = 1 }, focus = "a" }
[[sprite]]
image = "sheet.png"
frame_size = [8, 12]
color_key = "#ff00ff"
animation = { frames = [0, 1], fps = 8 }
directions = { order = ["down", "up"], stride = 2 }
path = [[1, 0, 0]]
[[sprite.layer]]
image = "sheet.png"
"##;

fn animated() -> Gltf {
    let mut gltf = Gltf::skinned();
    gltf.primitive()["indices"] = gltf.stored(5123, "SCALAR", 3, &[0_u16, 1, 2]).into();
    gltf.primitive()["targets"] = json!([{ "POSITION": 1 }]);
    gltf.json["nodes"][0]["weights"] = json!([0.5]);
    gltf.clip(2, "rotation", "CUBICSPLINE", &[[0.0, 0.6, 0.0, 0.8]; 6]);
    gltf.clip(0, "weights", "LINEAR", &[[0.0], [1.0]]);
    gltf
}

/// Each file's name and bytes, and a scene that uses it.
fn files() -> Vec<(&'static str, Vec<u8>, &'static str)> {
    vec![
        ("plain.glb", animated().glb(), MESH),
        ("meshopt.glb", compression::MESHOPT.to_vec(), MESH),
        ("khr.glb", compression::KHR_MESHOPT.to_vec(), MESH),
        ("draco.glb", compression::DRACO.to_vec(), MESH),
        ("atlas.json", ATLAS.into(), SPRITE),
    ]
}

/// Returns whether the scene opened.
fn opens(folder: &Folder, name: &str, bytes: &[u8], body: &str) -> bool {
    folder.write(name, bytes);
    let scene = folder.open(&body.replace("FILE", name), &[]);
    match &scene {
        Ok(scene) => assert_sound(&scene.pose(0.7)),
        Err(error) => assert_mentions(&error.to_string(), &[name]),
    }
    scene.is_ok()
}

fn pointers(value: &Value, prefix: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(map) => {
            map.iter().map(|(key, child)| (format!("{prefix}/{key}"), child)).collect()
        }
        Value::Array(list) => list
            .iter()
            .enumerate()
            .map(|(index, child)| (format!("{prefix}/{index}"), child))
            .collect(),
        _ => Vec::new(),
    };
    children
        .into_iter()
        .flat_map(|(pointer, child)| [pointers(child, &pointer), vec![pointer]].concat())
        .collect()
}

#[test]
fn a_file_cut_off_anywhere_is_refused() {
    let folder = Folder::new();
    for (name, bytes, body) in files() {
        assert!(opens(&folder, name, &bytes, body));
        for length in (0..bytes.len()).step_by(bytes.len() / 200) {
            assert!(
                !opens(&folder, name, &bytes[..length], body),
                "{name} opened at {length} bytes"
            );
        }
    }
}

#[test]
fn any_json_value_may_be_wrong() {
    let wrong = [
        json!(0),
        json!(1),
        json!(2),
        json!(-1),
        json!(65535),
        json!(u64::MAX),
        json!(1e30),
        json!([]),
        json!({}),
        json!(null),
    ];
    let (folder, gltf) = (Folder::new(), animated());
    let each_damage = |whole: &Value, check: &dyn Fn(Value) -> bool| {
        let mut outcomes = Vec::new();
        for pointer in pointers(whole, "") {
            for value in &wrong {
                let mut json = whole.clone();
                *json.pointer_mut(&pointer).unwrap() = value.clone();
                outcomes.push(check(json));
            }
        }
        assert!(outcomes.contains(&true) && outcomes.contains(&false));
    };
    each_damage(&gltf.json, &|json| {
        opens(&folder, "plain.glb", &Gltf { json, ..gltf.clone() }.glb(), MESH)
    });
    each_damage(&ATLAS.parse().unwrap(), &|json| {
        opens(&folder, "atlas.json", json.to_string().as_bytes(), SPRITE)
    });
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_bytes_may_be_wrong(damage in prop::collection::vec(any::<(Index, u8)>(), 1..4)) {
        let folder = Folder::new();
        for (name, mut bytes, body) in files() {
            // Damage to a GLB's JSON seldom gets past the parser.
            let start = bytes.windows(4).position(|window| window == b"BIN\0").unwrap_or(0);
            for (place, byte) in &damage {
                *place.get_mut(&mut bytes[start..]) = *byte;
            }
            opens(&folder, name, &bytes, body);
        }
    }

    #[test]
    fn any_typo_in_a_scene_is_survived(
        place in any::<Index>(),
        removed in 0..3_usize,
        typo in select(&["", "0", "-", "9999999", "1e-30", "nan", ".", "\"", "[", "]", "{", "\n", "\r", "\t", "é", "\0", "true"][..]),
    ) {
        let mut text: Vec<char> = SCENE.chars().collect();
        let start = place.index(text.len() - removed);
        text.splice(start..start + removed, typo.chars());
        opens(&Folder::new(), "scene.toml", &[], &String::from_iter(text));
    }
}
