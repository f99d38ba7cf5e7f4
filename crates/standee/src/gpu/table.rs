//! A list of sprites, frames or styles, kept in an `Rgba32Uint` texture.

use std::marker::PhantomData;
use std::ops::Range;

/// Entries in a row, as in `tables.wgsl`. Four texels each then fill WebGL 2's narrowest texture.
const COLUMNS: usize = 512;
const TEXEL_BYTES: usize = 16;

/// Where entries of a type lie in their texture.
#[doc(hidden)]
pub struct Table<T>(PhantomData<T>);

/// Entries that follow on from one another and fill a rectangle of texels.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TablePatch {
    pub entries: Range<usize>,
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl TablePatch {
    pub fn bytes_per_row(&self) -> u32 {
        self.size[0] * TEXEL_BYTES as u32
    }
}

impl<T> Table<T> {
    const TEXELS: usize = size_of::<T>() / TEXEL_BYTES;

    /// The width and height that hold `len` entries. They are never 0.
    pub fn size(len: usize) -> [u32; 2] {
        let len = len.max(1);
        [len.min(COLUMNS) * Self::TEXELS, len.div_ceil(COLUMNS)].map(|side| side as u32)
    }

    /// The most entries on a device whose textures are at most `max_side` tall.
    pub fn max_len(max_side: u32) -> usize {
        max_side as usize * COLUMNS
    }

    /// At most three: the end of a row, whole rows, and the start of a row.
    pub fn patches(mut entries: Range<usize>) -> impl Iterator<Item = TablePatch> {
        std::iter::from_fn(move || {
            let (start, column) = (entries.start, entries.start % COLUMNS);
            let columns = entries.len().min(COLUMNS - column);
            let rows = match columns {
                COLUMNS => entries.len() / COLUMNS,
                _ => 1,
            };
            entries.start += columns * rows;
            (columns > 0).then(|| TablePatch {
                entries: start..entries.start,
                corner: [column * Self::TEXELS, start / COLUMNS].map(|at| at as u32),
                size: [columns * Self::TEXELS, rows].map(|side| side as u32),
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patches_put_each_entry_where_the_shader_reads_it() {
        type Sprites = Table<crate::gpu::SpriteData>;
        for entries in [0..0, 0..1, 7..512, 0..1024, 500..530, 511..2049] {
            let [table_width, table_height] = Sprites::size(entries.end);
            let mut placed = Vec::new();
            for patch in Sprites::patches(entries.clone()) {
                let ([left, top], [width, height]) = (patch.corner, patch.size);
                assert!(left + width <= table_width && top + height <= table_height);
                assert_eq!(patch.entries.len() as u32 * 3, width * height);
                let row = |y| (left..left + width).step_by(3).map(move |x| [x, y]);
                placed.extend(patch.entries.zip((top..top + height).flat_map(row)));
            }
            let read = entries.map(|at| (at, [at as u32 % 512 * 3, at as u32 / 512]));
            assert_eq!(placed, read.collect::<Vec<_>>());
        }
    }
}
