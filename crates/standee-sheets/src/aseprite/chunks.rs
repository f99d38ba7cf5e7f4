//! Walks an Aseprite file, as its `ase-file-specs.md` lays it out, and keeps the chunks that matter.

use std::collections::BTreeMap;

use aseprite_loader::binary::{
    blend_mode::BlendMode,
    chunk_type::{ChunkType, parse_chunk_type},
    chunks::{
        cel::{CelChunk, CelContent, parse_cel_chunk},
        layer::{LayerChunk, LayerType, parse_layer_chunk},
        slice::{SliceChunk, parse_slice_chunk},
        tags::{self, AnimationDirection, parse_tags_chunk},
        tileset::{TilesetChunk, parse_tileset_chunk},
    },
    header::{Header, parse_header},
    scalars::{dword, word},
};

use super::{
    cursor::{CORRUPT, parsed},
    palette::{self, Change},
};
use crate::{
    animation::DEFAULT_SECONDS,
    error::Cause,
    limits,
    slice::{Slice, SliceKey},
    tag::{Direction, Tag},
};

pub(super) struct Chunks<'a> {
    pub header: Header,
    pub layers: Vec<LayerChunk<'a>>,
    /// By their id.
    pub tilesets: BTreeMap<u32, TilesetChunk<'a>>,
    pub frames: Vec<FrameChunks<'a>>,
    pub tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    /// Once there is one, palettes in the older forms are only copies for older programs.
    has_new_palette: bool,
}

pub(super) struct FrameChunks<'a> {
    pub seconds: f64,
    /// By layer, which is within range.
    pub cels: BTreeMap<u16, CelChunk<'a>>,
    /// They hold from this frame on.
    pub palette_changes: Vec<Change>,
}

impl<'a> Chunks<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self, Cause> {
        let mut rest = bytes;
        let mut file = Self {
            header: parsed(&mut rest, parse_header)?,
            layers: Vec::new(),
            tilesets: BTreeMap::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            has_new_palette: false,
        };
        for _ in 0..file.header.frames {
            let frame = file.read_frame(sized(&mut rest)?)?;
            file.frames.push(frame);
        }
        Ok(file)
    }

    pub fn canvas_size(&self) -> [u32; 2] {
        [self.header.width, self.header.height].map(u32::from)
    }

    /// The fewest square pixels, across and down, that have the shape of one of its own.
    pub fn pixel_shape(&self) -> [u32; 2] {
        let sides = [self.header.pixel_width, self.header.pixel_height].map(u32::from);
        let mut divisors = (1..=sides[0].min(sides[1])).rev();
        let common =
            divisors.find(|&divisor| sides.iter().all(|side| side.is_multiple_of(divisor)));
        common.map_or([1; 2], |common| sides.map(|side| side / common))
    }

    fn read_frame(&mut self, mut rest: &'a [u8]) -> Result<FrameChunks<'a>, Cause> {
        const FRAME_MAGIC: u16 = 0xf1fa;
        if parsed(&mut rest, word)? != FRAME_MAGIC {
            return Err(CORRUPT.into());
        }
        let old_count = parsed(&mut rest, word)?;
        #[expect(deprecated, reason = "the oldest files have only this speed")]
        let milliseconds =
            [parsed(&mut rest, word)?, self.header.speed].into_iter().find(|&ms| ms > 0);
        let _reserved = parsed(&mut rest, word)?;
        let count = match parsed(&mut rest, dword)? {
            0 => old_count.into(),
            count => count,
        };
        let mut frame = FrameChunks {
            seconds: milliseconds.map_or(DEFAULT_SECONDS, |ms| f64::from(ms) / 1000.0),
            cels: BTreeMap::new(),
            palette_changes: Vec::new(),
        };
        for _ in 0..count {
            self.read_chunk(sized(&mut rest)?, &mut frame)?;
        }
        Ok(frame)
    }

    fn read_chunk(&mut self, mut body: &'a [u8], frame: &mut FrameChunks<'a>) -> Result<(), Cause> {
        let Ok(kind) = parsed(&mut body, parse_chunk_type)? else {
            return Ok(());
        };
        let changes = &mut frame.palette_changes;
        match kind {
            ChunkType::Layer => {
                self.layers.push(layer(body)?);
                limits::FRAMES_TIMES_LAYERS
                    .check(self.layers.len() * usize::from(self.header.frames))?;
            }
            ChunkType::Cel => {
                let cel = cel(body)?;
                if usize::from(cel.layer_index) >= self.layers.len() {
                    return Err(format!("a cel's layer {} is out of range", cel.layer_index));
                }
                frame.cels.insert(cel.layer_index, cel);
            }
            ChunkType::Tileset => {
                let tileset = parsed(&mut body, parse_tileset_chunk)?;
                self.tilesets.insert(tileset.id, tileset);
            }
            ChunkType::Tags => {
                let chunk = parsed(&mut body, parse_tags_chunk)?;
                self.tags.extend(chunk.tags.iter().map(tag));
                limits::TAGGED_FRAMES.check(self.tags.len())?;
            }
            ChunkType::Slice => {
                self.slices.push(slice(&parsed(&mut body, parse_slice_chunk)?));
                limits::FRAMES.check(self.slices.len())?;
            }
            ChunkType::Palette => {
                self.has_new_palette = true;
                palette::read(body, changes)?;
            }
            ChunkType::Palette0004 if !self.has_new_palette => {
                palette::read_old(body, u8::MAX, changes)?;
            }
            ChunkType::Palette0011 if !self.has_new_palette => {
                palette::read_old(body, palette::SIX_BITS, changes)?;
            }
            _ => {}
        }
        Ok(())
    }
}

/// Takes a frame or a chunk, which starts with a size that counts itself.
fn sized<'a>(rest: &mut &'a [u8]) -> Result<&'a [u8], Cause> {
    let length = (parsed(rest, dword)? as usize).checked_sub(size_of::<u32>());
    let body = length.and_then(|length| rest.split_off(..length));
    Ok(body.ok_or(CORRUPT)?)
}

fn layer(mut body: &[u8]) -> Result<LayerChunk<'_>, Cause> {
    let layer = parsed(&mut body, parse_layer_chunk)?;
    match (layer.layer_type, layer.blend_mode) {
        (LayerType::Unknown(_), _) => Err(format!("layer `{}` is of an unknown kind", layer.name)),
        (_, BlendMode::Unknown(_)) => {
            Err(format!("layer `{}` has an unknown blend mode", layer.name))
        }
        _ => Ok(layer),
    }
}

fn cel(body: &[u8]) -> Result<CelChunk<'_>, Cause> {
    /// Where a tilemap's mask for X flips lies in its cel, with that for Y after it.
    const FLIP_MASKS: usize = 26;
    let mut cel = parsed(&mut { body }, parse_cel_chunk)?;
    // The loader has these two the wrong way round.
    if let CelContent::CompressedTilemap { bitmask_x_flip, bitmask_y_flip, .. } = &mut cel.content {
        let mut masks = body.get(FLIP_MASKS..).ok_or(CORRUPT)?;
        *bitmask_x_flip = parsed(&mut masks, dword)?;
        *bitmask_y_flip = parsed(&mut masks, dword)?;
    }
    Ok(cel)
}

fn tag(tag: &tags::Tag) -> Tag {
    Tag {
        name: tag.name.to_owned(),
        first: (*tag.frames.start()).into(),
        last: (*tag.frames.end()).into(),
        direction: match tag.animation_direction {
            AnimationDirection::Reverse => Direction::Reverse,
            AnimationDirection::PingPong => Direction::Pingpong,
            AnimationDirection::PingPongReverse => Direction::PingpongReverse,
            AnimationDirection::Forward | AnimationDirection::Unknown(_) => Direction::Forward,
        },
    }
}

fn slice(slice: &SliceChunk) -> Slice {
    let keys = slice.slice_keys.iter().map(|key| SliceKey {
        frame: key.frame_number,
        corner: [key.x, key.y],
        size: [key.width, key.height],
        pivot: key.pivot.map(|pivot| [pivot.x as f32, pivot.y as f32]),
    });
    Slice { name: slice.name.to_owned(), keys: keys.collect() }
}
