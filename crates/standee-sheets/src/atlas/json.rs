//! Reads the JSON that Aseprite and TexturePacker export: a hash, an array or Phaser's multi-atlas.

use std::{collections::BTreeMap, fmt, mem};

use glam::{UVec2, Vec2};
use serde::{Deserialize, Deserializer, de};
use standee::Frame;

use super::{
    outline::Outline,
    parts::{self, Atlas, Page, Region},
};
use crate::{
    error::Cause,
    slice::{Slice, SliceKey},
    tag::{Direction, Tag},
};

#[derive(Deserialize)]
struct Root {
    frames: Option<Entries>,
    /// Instead of `frames`, in a multi-atlas.
    textures: Option<Vec<Texture>>,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
struct Texture {
    image: Option<String>,
    #[serde(default, deserialize_with = "size_if_any")]
    size: Option<[u32; 2]>,
    frames: Entries,
}

#[derive(Deserialize)]
struct Entries(#[serde(deserialize_with = "in_file_order")] Vec<Entry>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    #[serde(default)]
    filename: String,
    /// Its size is the upright one, even when rotated.
    frame: Rectangle,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Rectangle>,
    source_size: Option<Size>,
    /// As a share of the source size.
    anchor: Option<Point>,
    pivot: Option<Point>,
    /// In milliseconds.
    duration: Option<Whole>,
    /// The corners of its polygon, in its cell.
    vertices: Option<IfUnderstood<Vec<[f32; 2]>>>,
    /// The same on its page.
    #[serde(rename = "verticesUV")]
    page_vertices: Option<IfUnderstood<Vec<[f32; 2]>>>,
    triangles: Option<IfUnderstood<Vec<[Whole; 3]>>>,
}

/// A value that the atlas can do without, if a tool wrote it its own way.
#[derive(Deserialize)]
#[serde(from = "serde_json::Value", bound = "T: de::DeserializeOwned")]
struct IfUnderstood<T>(Option<T>);

impl<T: de::DeserializeOwned> From<serde_json::Value> for IfUnderstood<T> {
    fn from(value: serde_json::Value) -> Self {
        Self(T::deserialize(value).ok())
    }
}

#[derive(Clone, Copy, Deserialize)]
struct Whole(#[serde(deserialize_with = "whole")] u32);

#[derive(Clone, Copy, Deserialize)]
#[serde(bound = "")]
struct Rectangle<Corner: TryFrom<i64> = u16> {
    #[serde(deserialize_with = "whole")]
    x: Corner,
    #[serde(deserialize_with = "whole")]
    y: Corner,
    #[serde(deserialize_with = "whole")]
    w: u16,
    #[serde(deserialize_with = "whole")]
    h: u16,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    #[serde(deserialize_with = "whole")]
    w: u16,
    #[serde(deserialize_with = "whole")]
    h: u16,
}

#[derive(Clone, Copy, Deserialize)]
struct Point {
    x: f32,
    y: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: Option<String>,
    #[serde(deserialize_with = "size_if_any")]
    size: Option<[u32; 2]>,
    frame_tags: Vec<JsonTag>,
    slices: Vec<JsonSlice>,
    #[serde(rename = "related_multi_packs")]
    related: Option<IfUnderstood<Vec<String>>>,
}

#[derive(Deserialize)]
struct JsonTag {
    name: String,
    #[serde(deserialize_with = "whole")]
    from: u32,
    #[serde(deserialize_with = "whole")]
    to: u32,
    #[serde(default, deserialize_with = "in_any_case")]
    direction: Direction,
}

#[derive(Deserialize)]
struct JsonSlice {
    name: String,
    keys: Vec<JsonSliceKey>,
}

#[derive(Deserialize)]
struct JsonSliceKey {
    #[serde(deserialize_with = "whole")]
    frame: u32,
    bounds: Rectangle<i32>,
    pivot: Option<Point>,
}

fn whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(deserializer: D) -> Result<T, D::Error> {
    parts::whole(f64::deserialize(deserializer)?).map_err(de::Error::custom)
}

/// An image's size only serves to check it, so one that a tool wrote its own way is passed over.
fn size_if_any<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<[u32; 2]>, D::Error> {
    let IfUnderstood(size) = IfUnderstood::deserialize(deserializer)?;
    Ok(size.map(|Size { w, h }| [w, h].map(u32::from)))
}

fn in_any_case<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Direction, D::Error> {
    let word = String::deserialize(deserializer)?.trim().to_lowercase();
    Direction::deserialize(de::value::StringDeserializer::new(word))
}

/// A hash's order numbers its frames, and a map would lose it.
fn in_file_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Entry>, D::Error> {
    struct HashOrArray;
    impl<'de> de::Visitor<'de> for HashOrArray {
        type Value = Vec<Entry>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a hash or an array of frames")
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, array: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(de::value::SeqAccessDeserializer::new(array))
        }

        fn visit_map<A: de::MapAccess<'de>>(self, mut hash: A) -> Result<Self::Value, A::Error> {
            let mut entries = Vec::new();
            while let Some((filename, entry)) = hash.next_entry()? {
                entries.push(Entry { filename, ..entry });
            }
            Ok(entries)
        }
    }
    deserializer.deserialize_any(HashOrArray)
}

pub(super) fn parse(text: &str) -> Result<Atlas, Cause> {
    let root: Root = serde_json::from_str(text).map_err(|error| error.to_string())?;
    let meta = root.meta;
    let textures = match (root.frames, root.textures) {
        (Some(frames), _) => vec![Texture { image: meta.image, size: meta.size, frames }],
        (None, Some(textures)) => textures,
        (None, None) => return Err("it isn't an atlas, which has `frames` or `textures`".into()),
    };
    let mut atlas = Atlas::default();
    let mut unread_polygon = None;
    for texture in textures {
        atlas.pages.push(Page { image: texture.image, size: texture.size, premultiplied: false });
        for entry in texture.frames.0 {
            let has_polygon = entry.triangles.is_some();
            let region = entry.into_region()?;
            if has_polygon && region.outline.is_none() {
                unread_polygon.get_or_insert_with(|| region.name.clone());
            }
            atlas.push(region)?;
        }
    }
    atlas.warnings.extend(unread_polygon.map(|name| {
        format!("the polygons of frames such as `{name}` can't be read, so they may show parts of their neighbours")
    }));
    let tags = meta.frame_tags.into_iter().map(|tag| Tag {
        name: tag.name,
        first: tag.from,
        last: tag.to,
        direction: tag.direction,
    });
    atlas.add_aseprite_tags(&tags.collect::<Vec<_>>())?;
    atlas.frame_lists = root.animations.into_iter().collect();
    atlas.related = meta.related.and_then(|related| related.0).unwrap_or_default();
    atlas.slices = meta.slices.into_iter().map(JsonSlice::into_slice).collect();
    Ok(atlas)
}

impl Entry {
    fn into_region(mut self) -> Result<Region, Cause> {
        let Rectangle { x, y, w, h } = self.frame;
        let padding = self.inner_padding();
        let corner = [x, y].map(|edge| u32::from(edge) + padding);
        let size = [w, h].map(|side| u32::from(side) - 2 * padding);
        let trim = self.sprite_source_size;
        let trim_offset = trim.map_or([0; 2], |trim| [trim.x, trim.y].map(i32::from));
        let source = self.source_size;
        let cell_size = source.map_or(size, |Size { w, h }| [w, h].map(u32::from));
        let mut region =
            Region::new(mem::take(&mut self.filename), corner, size, trim_offset, cell_size)?;
        region.frame.rotated = self.rotated;
        region.outline = self.outline(&region.frame);
        let [width, height] = region.frame.cell_size.map(|side| side as f32);
        let anchor = self.anchor.or(self.pivot);
        region.pivot = anchor.map(|anchor| [anchor.x * width, anchor.y * height]);
        if let Some(Whole(milliseconds)) = self.duration {
            region.seconds = f64::from(milliseconds) / 1000.0;
        }
        Ok(region)
    }

    fn outline(&self, frame: &Frame) -> Option<Outline> {
        let triangles = self.triangles.as_ref()?.0.as_ref()?;
        let from =
            |corner: [u32; 2], point: &[f32; 2]| Vec2::from(*point) - UVec2::from(corner).as_vec2();
        let corners: Vec<Vec2> = match (&self.page_vertices, &self.vertices) {
            (Some(IfUnderstood(Some(on_page))), _) => {
                on_page.iter().map(|point| from(frame.atlas_position, point)).collect()
            }
            (_, Some(IfUnderstood(Some(in_cell)))) => {
                let stored = |upright: Vec2| match frame.rotated {
                    true => Vec2::new(frame.size[1] as f32 - upright.y, upright.x),
                    false => upright,
                };
                in_cell.iter().map(|point| stored(from(frame.trim_offset, point))).collect()
            }
            _ => return None,
        };
        Outline::new(&corners, triangles.iter().map(|triangle| triangle.map(|Whole(index)| index)))
    }

    /// Aseprite counts its inner padding into `frame`, on every side, but not into the art's size.
    fn inner_padding(&self) -> u32 {
        let Some(art) = self.sprite_source_size.filter(|art| art.w > 0 && art.h > 0) else {
            return 0;
        };
        match (self.frame.w.checked_sub(art.w), self.frame.h.checked_sub(art.h)) {
            (Some(across), Some(down)) if across == down && across % 2 == 0 => (across / 2).into(),
            _ => 0,
        }
    }
}

impl JsonSlice {
    fn into_slice(self) -> Slice {
        let keys = self.keys.into_iter().map(|key| SliceKey {
            frame: key.frame,
            corner: [key.bounds.x, key.bounds.y],
            size: [key.bounds.w.into(), key.bounds.h.into()],
            pivot: key.pivot.map(|pivot| [pivot.x, pivot.y]),
        });
        Slice { name: self.name, keys: keys.collect() }
    }
}
