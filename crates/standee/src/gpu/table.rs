//! A list of sprites, frames or styles, kept in an `Rgba32Uint` texture.

use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::Pod;

const TEXEL_BYTES: usize = 16;

/// Where entries of a type lie in their texture.
#[doc(hidden)]
pub struct Table<T>(PhantomData<T>);

/// Entries that follow on from one another and fill a rectangle of texels.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TablePatch<'a> {
    pub bytes: &'a [u8],
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl TablePatch<'_> {
    pub fn bytes_per_row(&self) -> u32 {
        self.size[0] * TEXEL_BYTES as u32
    }
}

impl<T: Pod> Table<T> {
    const TEXELS: usize = size_of::<T>() / TEXEL_BYTES;
    /// Entries in a row, as in `tables.wgsl`. They must fit WebGL 2's narrowest texture.
    const COLUMNS: usize = if Self::TEXELS > 4 { 256 } else { 512 };

    /// The width and height that hold `len` entries. They are never 0.
    pub fn size(len: usize) -> [u32; 2] {
        let len = len.max(1);
        [len.min(Self::COLUMNS) * Self::TEXELS, len.div_ceil(Self::COLUMNS)].map(|side| side as u32)
    }

    /// The index that an entry has if it is the first of a row.
    pub fn index_of_row(row: u32) -> u32 {
        row * Self::COLUMNS as u32
    }

    /// The most entries on a device whose textures are at most `max_side` tall.
    pub fn max_len(max_side: u32) -> usize {
        max_side as usize * Self::COLUMNS
    }

    /// The writes that send a part of `entries`. There are at most three: the end of a row, whole
    /// rows, and the start of a row.
    pub fn patches(entries: &[T], mut part: Range<usize>) -> impl Iterator<Item = TablePatch<'_>> {
        std::iter::from_fn(move || {
            let (start, column) = (part.start, part.start % Self::COLUMNS);
            let columns = part.len().min(Self::COLUMNS - column);
            let rows = if columns == Self::COLUMNS { part.len() / Self::COLUMNS } else { 1 };
            part.start += columns * rows;
            (columns > 0).then(|| TablePatch {
                bytes: bytemuck::cast_slice(&entries[start..part.start]),
                corner: [column * Self::TEXELS, start / Self::COLUMNS].map(|at| at as u32),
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
        // Three texels each, as sprites are, and filled with their own index.
        type Sprites = Table<[u32; 12]>;
        let all: Vec<_> = (0..2049).map(|index| [index; 12]).collect();
        for entries in [0..0, 0..1, 7..512, 0..1024, 500..530, 511..2049] {
            let [table_width, table_height] = Sprites::size(entries.end);
            let mut placed = Vec::new();
            for patch in Sprites::patches(&all, entries.clone()) {
                let ([left, top], [width, height]) = (patch.corner, patch.size);
                assert!(left + width <= table_width && top + height <= table_height);
                let sent: &[[u32; 12]] = bytemuck::cast_slice(patch.bytes);
                assert_eq!(sent.len() as u32 * 3, width * height);
                let row = |y| (left..left + width).step_by(3).map(move |x| [x, y]);
                let indices = sent.iter().map(|entry| entry[0] as usize);
                placed.extend(indices.zip((top..top + height).flat_map(row)));
            }
            let read = entries.map(|at| (at, [at as u32 % 512 * 3, at as u32 / 512]));
            assert_eq!(placed, read.collect::<Vec<_>>());
        }
    }
}
