//! Flattens an Aseprite file's visible layers and lays its frames out as a sheet.

use std::sync::Arc;

use aseprite_loader::{
    binary::{
        blend_mode::BlendMode,
        chunk::Chunk,
        chunks::{
            cel::CelContent,
            layer::{LayerChunk, LayerFlags, LayerType},
            tags::AnimationDirection,
        },
        raw_file::parse_raw_file,
    },
    loader::{AsepriteFile, LayerSelection},
};
use image::RgbaImage;
use standee::Frame;

use crate::{
    Animation, Sheet,
    animation::Direction,
    error::Cause,
    images::Images,
    limits::{self, Budget},
    slice::{Slice, SliceKey},
};

const CORRUPT: &str = "it is cut off, corrupt or not an Aseprite file";

pub(crate) fn parse(bytes: &[u8], images: &mut Images) -> Result<Sheet, Cause> {
    check_structure(bytes)?;
    let mut file = AsepriteFile::load(bytes).map_err(|_| CORRUPT)?;
    let [width, height] = <[u16; 2]>::from(file.size()).map(u32::from);
    limits::IMAGE_SIDE.check(width.max(height) as usize)?;
    let count = file.frames.len() as u32;
    let columns = count.min(limits::IMAGE_SIDE.most as u32 / width);
    let rows = count.div_ceil(columns);
    images.reserve([columns * width, rows * height])?;
    check_cels(&file)?;

    let mut frames = Frame::grid([width, height], columns, rows);
    frames.truncate(count as usize);
    let mut image = RgbaImage::new(columns * width, rows * height);
    let shown = LayerSelection::Mask(shown_layers(&file.file.layers));
    for (index, frame) in frames.iter().enumerate() {
        let mut canvas = RgbaImage::new(width, height);
        apply_cel_settings(&mut file, index);
        file.render_frame(index, &mut canvas, &shown)
            .map_err(|error| error.to_string())?;
        let [x, y] = frame.atlas_position;
        image::imageops::replace(&mut image, &canvas, x.into(), y.into());
    }
    let mut sheet = Sheet {
        image: Arc::new(image),
        frames,
        names: Vec::new(),
        tags: tags(&file)?,
    };
    sheet.add_slices(&slices(&file))?;
    Ok(sheet)
}

/// Refuses what the loader would panic on, misread or allocate without bound.
fn check_structure(bytes: &[u8]) -> Result<(), Cause> {
    let raw = parse_raw_file(bytes).map_err(|_| CORRUPT)?;
    let header = raw.header;
    if raw.frames.len() != usize::from(header.frames) || header.width == 0 || header.height == 0 {
        return Err(CORRUPT.into());
    }
    let bytes_per_pixel = header
        .color_depth
        .pixel_size()
        .ok_or("its colour depth is unknown")?;
    let mut layers = 0;
    for chunk in raw.frames.iter().flat_map(|frame| &frame.chunks) {
        match chunk {
            Chunk::Layer(layer)
                if !matches!(layer.layer_type, LayerType::Normal | LayerType::Group) =>
            {
                return Err(format!(
                    "layer `{}` is a tilemap: convert it to a normal layer",
                    layer.name
                ));
            }
            Chunk::Layer(layer) if matches!(layer.blend_mode, BlendMode::Unknown(_)) => {
                return Err(format!("layer `{}` has an unknown blend mode", layer.name));
            }
            Chunk::Layer(_) => layers += 1,
            Chunk::Cel(cel) if usize::from(cel.layer_index) >= layers => {
                return Err(format!("a cel's layer {} is out of range", cel.layer_index));
            }
            Chunk::Cel(cel) => {
                if let CelContent::Image(image) = &cel.content
                    && !image.compressed
                    && image.data.len()
                        != usize::from(image.width) * usize::from(image.height) * bytes_per_pixel
                {
                    return Err(CORRUPT.into());
                }
            }
            _ => {}
        }
    }
    limits::CELS.check(layers * raw.frames.len())
}

/// Rendering a frame unwraps each cel's decoding, so try that first.
fn check_cels(file: &AsepriteFile) -> Result<(), Cause> {
    let mut pixels = Budget::new(limits::SCENE_PIXELS);
    for cel in file.frames.iter().flat_map(|frame| &frame.cels) {
        limits::IMAGE_SIDE.check(cel.size.0.max(cel.size.1).into())?;
        pixels.spend(usize::from(cel.size.0) * usize::from(cel.size.1))?;
    }
    for (index, image) in file.images.iter().enumerate() {
        let mut scratch = RgbaImage::new(image.width.into(), image.height.into());
        file.load_image(index, &mut scratch)
            .map_err(|error| format!("a cel is corrupt: {error}"))?;
    }
    Ok(())
}

/// A hidden group hides its layers, and reference layers are never exported.
fn shown_layers(layers: &[LayerChunk]) -> Vec<bool> {
    // The loader's own constant for this flag is mistyped as 0x64.
    const REFERENCE: u16 = 64;
    let mut hidden_level = None;
    let shown = |layer: &LayerChunk| {
        hidden_level = hidden_level.filter(|&level| layer.child_level > level);
        if !layer.flags.contains(LayerFlags::VISIBLE) || layer.flags.bits() & REFERENCE != 0 {
            hidden_level.get_or_insert(layer.child_level);
        }
        hidden_level.is_none()
    };
    layers.iter().map(shown).collect()
}

/// The loader ignores each cel's own opacity and z-index, so fold them into what it does read.
fn apply_cel_settings(file: &mut AsepriteFile, frame: usize) {
    let cels = &file.file.frames[frame].cels;
    for ((layer, source), cel) in file.layers.iter_mut().zip(&file.file.layers).zip(cels) {
        let cel_opacity = cel.as_ref().map_or(u8::MAX, |cel| cel.opacity);
        layer.opacity = (u16::from(source.opacity) * u16::from(cel_opacity) / 255) as u8;
    }
    file.frames[frame].cels.sort_by_key(|cel| {
        let z_index = cels[cel.layer_index]
            .as_ref()
            .map_or(0, |cel| isize::from(cel.z_index));
        (cel.layer_index.cast_signed() + z_index, z_index)
    });
}

fn tags(file: &AsepriteFile) -> Result<Vec<(String, Animation)>, Cause> {
    let durations: Vec<f64> = file
        .frames
        .iter()
        .map(|frame| f64::from(frame.duration) / 1000.0)
        .collect();
    let mut steps = Budget::new(limits::TAGGED_FRAMES);
    let mut tags = Vec::new();
    for tag in &file.tags {
        let direction = match tag.direction {
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong => Direction::Pingpong,
            AnimationDirection::PingPongReverse => Direction::PingpongReverse,
            AnimationDirection::Forward | AnimationDirection::Unknown(_) => Direction::Forward,
        };
        let animation = Animation::from_tag(
            [*tag.range.start(), *tag.range.end()].map(u32::from),
            direction,
            &durations,
        )?;
        steps.spend(animation.frames().count())?;
        tags.push((tag.name.clone(), animation));
    }
    Ok(tags)
}

fn slices(file: &AsepriteFile) -> Vec<Slice> {
    let slices = file.slices().iter().map(|slice| {
        let keys = slice.slice_keys.iter().map(|key| SliceKey {
            frame: key.frame_number,
            corner: [key.x, key.y],
            size: [key.width, key.height],
            pivot: key.pivot.map(|pivot| [pivot.x as f32, pivot.y as f32]),
        });
        Slice {
            name: slice.name.to_owned(),
            keys: keys.collect(),
        }
    });
    slices.collect()
}
