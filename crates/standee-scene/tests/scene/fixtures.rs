//! A folder to write scenes in, and small files to put there.

use std::{fs, path::PathBuf};

use base64::Engine;
use glam::Vec3;
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use standee_scene::{Error, Part, Pose, Scene};

/// The least that a scene needs, on two lines.
pub const HEAD: &str = "camera = { position = [0, 6, 8], target = [0, 0, 0] }\nsun = { azimuth = 60, elevation = 40 }\n";

pub struct Folder(tempfile::TempDir);

impl Folder {
    /// Holds `sheet.png`: solid, and 4 × 2 frames of 8 × 12.
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.image("sheet.png", [32, 24], |_, _| true);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn image(&self, name: &str, size: [u32; 2], solid: impl Fn(u32, u32) -> bool) -> PathBuf {
        self.write(name, png(size, solid))
    }

    /// Opens [`HEAD`] followed by `body`.
    pub fn open(&self, body: &str, overrides: &[&str]) -> Result<Scene, Error> {
        let overrides: Vec<String> = overrides.iter().map(|&text| text.into()).collect();
        Scene::open(&self.write("scene.toml", format!("{HEAD}{body}")), &overrides)
    }

    #[track_caller]
    pub fn scene(&self, body: &str) -> Scene {
        self.open(body, &[]).unwrap_or_else(|error| panic!("{error}"))
    }

    #[track_caller]
    pub fn error(&self, body: &str) -> String {
        self.open(body, &[]).map(drop).expect_err(body).to_string()
    }
}

/// A scene that needs no files.
#[track_caller]
pub fn overridden(overrides: &[&str]) -> Scene {
    Folder::new().open("", overrides).unwrap_or_else(|error| panic!("{error}"))
}

pub fn png([width, height]: [u32; 2], solid: impl Fn(u32, u32) -> bool) -> Vec<u8> {
    let image = RgbaImage::from_fn(width, height, |x, y| {
        Rgba([200, 100, 50, if solid(x, y) { 128 } else { 127 }])
    });
    encoded(&image, image::ImageFormat::Png)
}

pub fn encoded(image: &RgbaImage, format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Two grey frames of half a second.
pub fn apng([width, height]: [u32; 2]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_animated(2, 0).unwrap();
    encoder.set_frame_delay(1, 2).unwrap();
    let mut writer = encoder.write_header().unwrap();
    for grey in [50, 200] {
        writer.write_image_data(&vec![grey; (width * height) as usize]).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!(
        "data:application/octet-stream;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(bytes)
    )
}

#[track_caller]
pub fn assert_near(actual: impl Into<Vec3>, expected: impl Into<Vec3>) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!(actual.abs_diff_eq(expected, 1e-4), "{actual} isn't {expected}");
}

#[track_caller]
pub fn assert_mentions(message: &str, words: &[&str]) {
    assert!(words.iter().all(|word| message.contains(word)), "{words:?} aren't all in:\n{message}");
}

/// Each triangle's corners in the world.
pub fn triangles(part: &Part) -> Vec<[Vec3; 3]> {
    let corner = |index: u32| {
        part.world_from_local.transform_point3(part.vertices()[index as usize].position.into())
    };
    part.geometry.indices.as_chunks().0.iter().map(|triangle| triangle.map(corner)).collect()
}

/// Checks what renderers rely on.
#[track_caller]
pub fn assert_sound(pose: &Pose) {
    pose.sun.validate().unwrap();
    for part in &pose.parts {
        assert_eq!(part.vertices().len(), part.geometry.vertices.len());
        assert!(part.vertices().iter().all(|vertex| Vec3::from(vertex.normal).is_normalized()));
        let (min, max) = (Vec3::from(part.world_bounds.min), Vec3::from(part.world_bounds.max));
        let slack = 1e-4 * min.abs().max(max.abs()).max_element();
        for corner in triangles(part).into_flattened() {
            assert!(
                corner.cmpge(min - slack).all() && corner.cmple(max + slack).all(),
                "{corner} is outside {min} to {max}"
            );
        }
    }
    for crowd in &pose.crowds {
        assert!(
            crowd.sprites.iter().all(|sprite| (sprite.frame as usize) < crowd.sheet.frames.len())
        );
        for frame in &crowd.sheet.frames {
            let ([x, y], [width, height]) = (frame.atlas_position, frame.size);
            let (right, bottom) =
                if frame.rotated { (x + height, y + width) } else { (x + width, y + height) };
            assert!(right <= crowd.sheet.image.width() && bottom <= crowd.sheet.image.height());
        }
    }
}

/// A glTF file under construction.
#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub binary: Vec<u8>,
}

impl Gltf {
    /// One node, `body`, that shows a triangle facing +Z with corners at the origin, +X and +Y.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "body", "mesh": 0 }],
            "meshes": [{ "primitives": [{}] }],
            "accessors": [],
            "bufferViews": [],
        });
        let mut gltf = Self { json, binary: Vec::new() };
        gltf.attribute("POSITION", &[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
        gltf.attribute("NORMAL", &[[0.0, 0.0, 1.0]; 3]);
        gltf
    }

    /// The triangle on a skin. Its last corner follows `arm`, which is bound at +Y, and the others follow `root`.
    pub fn skinned() -> Self {
        let mut gltf = Self::triangle();
        let joints = gltf.stored(5121, "VEC4", 3, &[0_u8, 9, 9, 9, 0, 9, 9, 9, 1, 9, 9, 9]);
        gltf.primitive()["attributes"]["JOINTS_0"] = joints.into();
        gltf.attribute("WEIGHTS_0", &[[1.0, 0.0, 0.0, 0.0]; 3]);
        let matrices = [Vec3::ZERO, Vec3::NEG_Y]
            .map(|shift| glam::Mat4::from_translation(shift).to_cols_array());
        gltf.json["skins"] =
            json!([{ "joints": [1, 2], "inverseBindMatrices": gltf.floats(&matrices) }]);
        gltf.json["nodes"] = json!([
            { "name": "body", "mesh": 0, "skin": 0, "translation": [50, 50, 50] },
            { "name": "root", "children": [2] },
            { "name": "arm", "translation": [0, 1, 0] },
        ]);
        gltf.json["scenes"][0]["nodes"] = json!([0, 1]);
        gltf
    }

    /// The triangle with `image` as its colour texture.
    pub fn textured(image: Value) -> Self {
        let mut gltf = Self::triangle();
        gltf.primitive()["material"] = gltf.material(image).into();
        gltf
    }

    /// Adds a material that has `image` as its colour texture.
    pub fn material(&mut self, image: Value) -> usize {
        let source = self.push("images", image);
        let texture = json!({ "index": self.push("textures", json!({ "source": source })) });
        self.push("materials", json!({ "pbrMetallicRoughness": { "baseColorTexture": texture } }))
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        if self.json[list].is_null() {
            self.json[list] = json!([]);
        }
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view<T: bytemuck::Pod>(&mut self, data: &[T]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": size_of_val(data) });
        self.binary.extend(bytemuck::cast_slice::<T, u8>(data));
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn stored<T: bytemuck::Pod>(
        &mut self,
        component: u32,
        shape: &str,
        count: usize,
        data: &[T],
    ) -> usize {
        let view = self.view(data);
        self.push("accessors", json!({ "bufferView": view, "componentType": component, "type": shape, "count": count }))
    }

    pub fn floats<const N: usize>(&mut self, elements: &[[f32; N]]) -> usize {
        let shape = ["SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"][N.min(5) - 1];
        self.stored(5126, shape, elements.len(), elements.as_flattened())
    }

    pub fn attribute<const N: usize>(&mut self, name: &str, elements: &[[f32; N]]) {
        self.primitive()["attributes"][name] = self.floats(elements).into();
    }

    /// Adds a clip named after its interpolation, with keys at 0 and 2 seconds.
    pub fn clip<const N: usize>(
        &mut self,
        node: usize,
        path: &str,
        interpolation: &str,
        values: &[[f32; N]],
    ) {
        let sampler = json!({ "input": self.floats(&[[0.0], [2.0]]), "output": self.floats(values), "interpolation": interpolation });
        let channel = json!({ "sampler": 0, "target": { "node": node, "path": path } });
        self.push(
            "animations",
            json!({ "name": interpolation, "samplers": [sampler], "channels": [channel] }),
        );
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.binary.len() }]);
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let (json_length, binary_length) = (text.len(), self.binary.len());
        let header = [
            *b"glTF",
            word(2),
            word(28 + json_length + binary_length),
            word(json_length),
            *b"JSON",
        ];
        [header.as_flattened(), &text, &word(binary_length), b"BIN\0", &self.binary].concat()
    }

    /// Opens a scene whose one mesh is this file, with more `keys`.
    pub fn open(&self, keys: &str) -> Result<Scene, Error> {
        let folder = Folder::new();
        folder.write("model.glb", self.glb());
        folder.open(&format!("[[mesh]]\nfile = 'model.glb'\n{keys}"), &[])
    }

    #[track_caller]
    pub fn pose(&self, keys: &str, seconds: f32) -> Pose {
        let pose = self.open(keys).unwrap_or_else(|error| panic!("{error}")).pose(seconds);
        assert_sound(&pose);
        pose
    }

    /// The first triangle's corners in the world.
    #[track_caller]
    pub fn corners(&self, keys: &str, seconds: f32) -> [Vec3; 3] {
        triangles(&self.pose(keys, seconds).parts[0])[0]
    }

    #[track_caller]
    pub fn error(&self, keys: &str) -> String {
        self.open(keys).map(drop).expect_err("the model opened").to_string()
    }
}
