//! The schema promises what the reader does.

use serde_json::Value;
use standee_scene::Scene;

use crate::fixtures::{Folder, Gltf};

/// Has every table. `MESH` stands for each of [`MESHES`], since some keys suit only one.
const EVERY_TABLE: &str = r#"
split_screen = [{ position = [0, 6, 8], target = [0, 0, 0] }]
dolly = { position = [0, 1, 2], target = [0, 1, 0], seconds = 3 }
day = { length = 60 }
light = [{ kind = "spot", position = [0, 2, 0] }]
mesh = [{ MESH }]

[[sprite]]
image = "sheet.png"
frame_size = [8, 12]
animation = { frames = [0] }
idle = { frames = [0] }
directions = { order = ["down", "up", "left"] }
layer = [{ place = [{ side = "up" }], image = "sheet.png", frame = 0, directions = { order = ["down", "up", "left"] } }]
"#;
const MESHES: [&str; 3] = [
    "shape = 'box'",
    "shape = 'plane', rotation = [90, 0, 0], billboard = 'upright'",
    "file = 'model.glb'",
];
/// How the reader says that a value has the wrong type.
const TYPE_COMPLAINTS: [&str; 8] = [
    "must be a number",
    "must be true or false",
    "must be a string",
    "must be a list",
    "must be a table",
    "must be a colour",
    "must be one of",
    "must be a tag's name",
];

/// A key, a list's item or a named entry, with the path that `--set` calls it by.
struct Place {
    path: String,
    schema: Value,
    is_key: bool,
}

impl Place {
    fn choices(&self) -> &[Value] {
        self.schema["anyOf"].as_array().map_or(std::slice::from_ref(&self.schema), Vec::as_slice)
    }

    fn children(&self) -> Vec<Self> {
        let child = |name: &str, schema: &Value, is_key| Self {
            path: format!("{}.{name}", self.path).trim_start_matches('.').into(),
            schema: schema.clone(),
            is_key,
        };
        let mut children = Vec::new();
        for choice in self.choices() {
            let keys = choice["properties"].as_object().into_iter().flatten();
            children.extend(keys.map(|(name, schema)| child(name, schema, true)));
            for (name, inner) in [("0", "items"), ("face", "additionalProperties")] {
                if choice[inner].is_object() && choice["maxItems"].is_null() {
                    children.push(child(name, &choice[inner], false));
                }
            }
        }
        children
    }
}

/// The whole scene first.
fn places() -> Vec<Place> {
    let mut places = vec![Place {
        path: String::new(),
        schema: serde_json::from_str(&Scene::json_schema()).unwrap(),
        is_key: false,
    }];
    let mut next = 0;
    while next < places.len() {
        places.extend(places[next].children());
        next += 1;
    }
    assert!(places.len() > 150, "{}", places.len());
    places
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("model.glb", Gltf::triangle().glb());
    folder
}

/// For each of [`MESHES`], the first line of the error, or nothing if the scene opens.
fn complaints(folder: &Folder, path: &str, value: &str) -> [String; 3] {
    let overrides = ["sun.cookie.image=sheet.png", &format!("{path}={value}")];
    MESHES.map(|mesh| {
        let opened = folder.open(&EVERY_TABLE.replace("MESH", mesh), &overrides);
        let message = opened.err().map(|error| error.to_string());
        message.unwrap_or_default().lines().take(1).collect()
    })
}

fn is_about_type(complaint: &str) -> bool {
    TYPE_COMPLAINTS.iter().any(|words| complaint.contains(words))
}

/// TOML values that a schema with no `anyOf` allows.
fn samples(schema: &Value) -> Vec<String> {
    if let Some(words) = schema["enum"].as_array() {
        return words.iter().map(Value::to_string).collect();
    }
    vec![match schema["type"].as_str() {
        None => schema["const"].to_string(),
        Some("boolean") => "true".into(),
        Some("number") => "0.5".into(),
        Some("integer") => "1".into(),
        Some("string") => "'#808080'".into(),
        Some("array") => {
            format!("{:?}", vec![1; schema["minItems"].as_u64().unwrap_or(0) as usize])
        }
        Some(_) => "{}".into(),
    }]
}

#[test]
fn the_reader_takes_every_type_and_word_that_the_schema_offers() {
    let folder = folder();
    assert_eq!(complaints(&folder, "version", "1"), ["", "", ""]);
    for place in &places()[1..] {
        for value in place.choices().iter().flat_map(samples) {
            let complaints = complaints(&folder, &place.path, &value);
            let is_refusal = |complaint: &String| {
                is_about_type(complaint)
                    || complaint.contains("whole number")
                    || complaint.contains("unknown key")
                    || (value.starts_with('"') && complaint.starts_with("unknown"))
            };
            assert!(!complaints.iter().all(is_refusal), "{}={value}: {complaints:?}", place.path);
        }
    }
}

#[test]
fn every_key_in_the_schema_is_described_and_read() {
    let folder = folder();
    for place in places().iter().filter(|place| place.is_key) {
        let complaints = complaints(&folder, &place.path, "[[[]]]");
        assert!(
            complaints.iter().any(|complaint| is_about_type(complaint)),
            "{}: {complaints:?}",
            place.path
        );
        assert!(place.schema["description"].is_string(), "{}", place.path);
    }
}

#[test]
fn the_schema_has_every_key_that_the_reader_lists() {
    let folder = folder();
    for place in places() {
        let Some(keys) = place.choices().iter().find_map(|choice| choice["properties"].as_object())
        else {
            continue;
        };
        let path = format!("{}.zzz", place.path);
        let [.., complaint] = complaints(&folder, path.trim_start_matches('.'), "1");
        let (_, listed) = complaint.split_once("choices are: ").expect(&path);
        let mut listed: Vec<&str> = listed.split(", ").collect();
        listed.sort_unstable();
        assert_eq!(listed, keys.keys().collect::<Vec<_>>(), "{path}");
    }
}
