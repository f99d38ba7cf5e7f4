//! Draws the cels of tilemap layers.

use std::collections::{BTreeMap, btree_map::Entry};

use aseprite_loader::binary::chunks::{
    cel::{CelChunk, CelContent},
    layer::LayerChunk,
    tileset::TilesetChunk,
};
use glam::{IVec2, UVec2};
use image::{Rgba, RgbaImage};

use super::{
    chunks::Chunks,
    cursor::CORRUPT,
    palette::Palette,
    pixels::{Depth, inflate},
};
use crate::{
    error::Cause,
    limits::{self, Budget},
};

/// A file's tilesets, each inflated when it is first drawn from.
pub(super) struct Tilesets<'a> {
    file: &'a Chunks<'a>,
    depth: Depth,
    /// By id: the stored pixels of its tiles, one below the other.
    inflated: BTreeMap<u32, Vec<u8>>,
    pixels: Budget,
}

impl<'a> Tilesets<'a> {
    pub fn new(file: &'a Chunks<'a>, depth: Depth) -> Self {
        Self { file, depth, inflated: BTreeMap::new(), pixels: Budget::new(limits::TILESET_PIXELS) }
    }

    /// The part of a tilemap that lies on the canvas, as an image of the canvas's size.
    /// `map` is the cel's own content, or that of the cel that it is linked to.
    pub fn draw(
        &mut self,
        cel: &CelChunk,
        map: &CelContent,
        palette: &Palette,
    ) -> Result<RgbaImage, Cause> {
        let &CelContent::CompressedTilemap {
            width: columns,
            height: rows,
            bits_per_tile: bits @ (8 | 16 | 32),
            bitmask_tile_id,
            bitmask_x_flip,
            bitmask_y_flip,
            bitmask_diagonal_flip,
            data,
        } = map
        else {
            return Err(CORRUPT.into());
        };
        let (file, depth) = (self.file, self.depth);
        let (tileset, stored) = self.of_layer(&file.layers[usize::from(cel.layer_index)])?;
        let tile_size = UVec2::new(tileset.width.into(), tileset.height.into());
        let map_size = UVec2::new(columns.into(), rows.into());
        let entry_bytes = usize::from(bits / 8);
        let entries = inflate(data, entry_bytes * map_size.element_product() as usize)?;

        let color_at = |on_canvas: UVec2| {
            let in_map = on_canvas.as_ivec2() - IVec2::new(cel.x.into(), cel.y.into());
            let in_map = UVec2::try_from(in_map).ok()?;
            let place = in_map.checked_div(tile_size)?;
            let start = entry_bytes * index_within(place, map_size)?;
            let mut entry = [0; 4];
            entry[..entry_bytes].copy_from_slice(&entries[start..][..entry_bytes]);
            let entry = u32::from_le_bytes(entry);

            let mut in_tile = in_map % tile_size;
            if entry & bitmask_x_flip != 0 {
                in_tile.x = tile_size.x - 1 - in_tile.x;
            }
            if entry & bitmask_y_flip != 0 {
                in_tile.y = tile_size.y - 1 - in_tile.y;
            }
            if entry & bitmask_diagonal_flip != 0 {
                in_tile = UVec2::new(in_tile.y, in_tile.x);
            }
            // Older files mark an empty place with a tile that isn't in the set.
            let tile = Some(entry & bitmask_tile_id).filter(|&id| id < tileset.number_of_tiles)?;
            let first_pixel = tile as usize * tile_size.element_product() as usize;
            let pixel = first_pixel + index_within(in_tile, tile_size)?;
            Some(depth.color(&stored[pixel * depth.bytes()..], palette))
        };
        let [width, height] = file.canvas_size();
        Ok(RgbaImage::from_fn(width, height, |x, y| {
            Rgba(color_at(UVec2::new(x, y)).unwrap_or_default())
        }))
    }

    fn of_layer(&mut self, layer: &LayerChunk) -> Result<(&'a TilesetChunk<'a>, &[u8]), Cause> {
        let tileset = layer.tileset_index.and_then(|id| self.file.tilesets.get(&id));
        let tileset = tileset.ok_or_else(|| format!("layer `{}` has no tileset", layer.name))?;
        let stored = match self.inflated.entry(tileset.id) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let tiles = tileset.tiles.as_ref().ok_or_else(|| {
                    format!("the tiles of layer `{}` are in another file", layer.name)
                })?;
                let tile_pixels = usize::from(tileset.width) * usize::from(tileset.height);
                let pixels = tile_pixels.saturating_mul(tileset.number_of_tiles as usize);
                self.pixels.spend(pixels)?;
                entry.insert(inflate(tiles.data, pixels * self.depth.bytes())?)
            }
        };
        Ok((tileset, stored))
    }
}

/// Counts along the rows of a grid. `None` if the place is outside it.
fn index_within(place: UVec2, size: UVec2) -> Option<usize> {
    let is_within = place.cmplt(size).all();
    is_within.then(|| place.y as usize * size.x as usize + place.x as usize)
}
