//! Reads the JSON that Aseprite and TexturePacker export, as a hash or an array.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use image::RgbaImage;
use serde::{Deserialize, Deserializer, de};
use standee::Frame;

use crate::{
    Animation, Sheet,
    animation::Direction,
    error::Cause,
    limits::{self, Budget},
    paths::beside,
    slice::{Slice, SliceKey},
};

/// Aseprite's own default, for files that give none.
const FRAME_MILLISECONDS: u32 = 100;

#[derive(Deserialize)]
struct Atlas {
    #[serde(deserialize_with = "in_file_order")]
    frames: Vec<Entry>,
    #[serde(default)]
    animations: BTreeMap<String, Vec<String>>,
    #[serde(default)]
    meta: Meta,
}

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
    duration: Option<Milliseconds>,
}

#[derive(Clone, Copy, Deserialize)]
struct Milliseconds(#[serde(deserialize_with = "whole")] u32);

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
    frame_tags: Vec<Tag>,
    slices: Vec<JsonSlice>,
}

#[derive(Deserialize)]
struct Tag {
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

/// Many scripts write 16 as `16.0`.
fn whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(deserializer: D) -> Result<T, D::Error> {
    let number = f64::deserialize(deserializer)?;
    if number.fract() != 0.0 {
        return Err(de::Error::custom(format!("{number} isn't a whole number")));
    }
    T::try_from(number as i64).map_err(|_| de::Error::custom(format!("{number} is out of range")))
}

fn in_any_case<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Direction, D::Error> {
    let word = String::deserialize(deserializer)?.trim().to_lowercase();
    Direction::deserialize(de::value::StringDeserializer::new(word))
}

/// A hash's order numbers its frames, and a map would lose it.
fn in_file_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Entry>, D::Error> {
    struct Entries;
    impl<'de> de::Visitor<'de> for Entries {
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
    deserializer.deserialize_any(Entries)
}

/// The image that an atlas at `path` refers to.
pub(crate) fn image_path(bytes: &[u8], path: &Path) -> Result<PathBuf, Cause> {
    Ok(parse_json::<Atlas>(bytes)?.image_path(path))
}

pub(crate) fn parse(
    bytes: &[u8],
    path: &Path,
    read_image: impl FnOnce(&Path) -> Result<Arc<RgbaImage>, Cause>,
) -> Result<Sheet, Cause> {
    let mut atlas: Atlas = parse_json(bytes)?;
    if atlas.frames.is_empty() {
        return Err("it has no frames".into());
    }
    limits::FRAMES.check(atlas.frames.len())?;
    atlas.restore_aseprite_order();
    let image = read_image(&atlas.image_path(path))?;
    let mut sheet = Sheet {
        frames: atlas
            .frames
            .iter()
            .map(|entry| entry.to_frame(&image))
            .collect::<Result<_, _>>()?,
        names: atlas
            .frames
            .iter()
            .map(|entry| entry.filename.clone())
            .zip(0..)
            .collect(),
        tags: atlas.tags()?,
        image,
    };
    let slices = atlas.meta.slices.into_iter().map(JsonSlice::into_slice);
    sheet.add_slices(&slices.collect::<Vec<_>>())?;
    if !sheet
        .frames
        .iter()
        .flat_map(|frame| frame.pivot)
        .all(f32::is_finite)
    {
        return Err("a pivot is infinite".into());
    }
    Ok(sheet)
}

impl Atlas {
    fn image_path(&self, own_path: &Path) -> PathBuf {
        match &self.meta.image {
            Some(image) => beside(own_path, image),
            None => own_path.with_extension("png"),
        }
    }

    /// Tags count frames, and a tool that sorts keys puts `hero 10` before `hero 2`.
    fn restore_aseprite_order(&mut self) {
        let mut numbers: Vec<_> = self.frames.iter().map(Entry::aseprite_number).collect();
        numbers.sort_unstable();
        let each_has_its_own = numbers.into_iter().eq((0..self.frames.len()).map(Some));
        if each_has_its_own && !self.meta.frame_tags.is_empty() {
            self.frames.sort_by_cached_key(Entry::aseprite_number);
        }
    }

    fn tags(&self) -> Result<Vec<(String, Animation)>, Cause> {
        let seconds = |entry: &Entry| {
            f64::from(
                entry
                    .duration
                    .map_or(FRAME_MILLISECONDS, |duration| duration.0),
            ) / 1000.0
        };
        let durations: Vec<f64> = self.frames.iter().map(seconds).collect();
        let mut steps = Budget::new(limits::TAGGED_FRAMES);
        let mut tags = Vec::new();
        for tag in &self.meta.frame_tags {
            let animation = Animation::from_tag([tag.from, tag.to], tag.direction, &durations)?;
            steps.spend(animation.frames().count())?;
            tags.push((tag.name.clone(), animation));
        }
        let indices: HashMap<&str, u32> = self
            .frames
            .iter()
            .map(|entry| entry.filename.as_str())
            .zip(0..)
            .collect();
        for (name, frames) in &self.animations {
            let step = |frame: &String| match indices.get(frame.as_str()) {
                Some(&index) => Ok((index, durations[index as usize])),
                None => Err(format!(
                    "animation `{name}` has the unknown frame `{frame}`"
                )),
            };
            let steps: Vec<_> = frames.iter().map(step).collect::<Result<_, _>>()?;
            tags.push((name.clone(), Animation::new(steps.into_iter())?));
        }
        Ok(tags)
    }
}

impl Entry {
    /// The number in a name such as `hero 10.aseprite`.
    fn aseprite_number(&self) -> Option<usize> {
        let (_, ending) = self.filename.rsplit_once(' ')?;
        ending.split_once('.')?.0.parse().ok()
    }

    fn to_frame(&self, image: &RgbaImage) -> Result<Frame, Cause> {
        let Rectangle { x, y, w, h } = self.frame;
        let [x, y, width, height] = [x, y, w, h].map(u32::from);
        let (right, bottom) = if self.rotated {
            (x + height, y + width)
        } else {
            (x + width, y + height)
        };
        if right > image.width() || bottom > image.height() {
            return Err(format!(
                "frame `{}` lies outside the image of {} × {}",
                self.filename,
                image.width(),
                image.height()
            ));
        }
        let [left, top] = self
            .sprite_source_size
            .map_or([0; 2], |trim| [trim.x, trim.y].map(u32::from));
        let source = self.source_size.unwrap_or(Size { w, h });
        let cell_size = [
            u32::from(source.w).max(left + width),
            u32::from(source.h).max(top + height),
        ];
        limits::IMAGE_SIDE.check(cell_size[0].max(cell_size[1]) as usize)?;

        let mut frame = Frame::new([x, y], cell_size);
        frame.size = [width, height];
        frame.rotated = self.rotated;
        frame.trim_offset = [left, top];
        if let Some(anchor) = self.anchor.or(self.pivot) {
            frame.pivot = [
                anchor.x * cell_size[0] as f32,
                anchor.y * cell_size[1] as f32,
            ];
        }
        Ok(frame)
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
        Slice {
            name: self.name,
            keys: keys.collect(),
        }
    }
}

/// Parses JSON, which Windows editors may have started with a byte-order mark.
pub fn parse_json<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, Cause> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    serde_json::from_slice(bytes).map_err(|error| error.to_string())
}
