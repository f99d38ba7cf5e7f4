//! The colours of an indexed file, which any frame may change.

use aseprite_loader::binary::{
    chunks::{old_palette::parse_old_palette_chunk, palette::parse_palette_entry},
    scalars::dword,
};

use super::cursor::{CORRUPT, parsed};
use crate::error::Cause;

/// The brightest channel in the oldest form of palette.
pub(super) const SIX_BITS: u8 = 63;

/// An entry's index, and its new colour.
pub(super) type Change = (u8, [u8; 4]);

pub(super) struct Palette {
    colors: [[u8; 4]; 256],
    clear_index: u8,
}

impl Palette {
    pub fn new(clear_index: u8) -> Self {
        Self { colors: [[0; 4]; 256], clear_index }
    }

    pub fn apply(&mut self, changes: &[Change]) {
        for &(index, color) in changes {
            self.colors[usize::from(index)] = color;
        }
    }

    pub fn color(&self, index: u8) -> [u8; 4] {
        if index == self.clear_index { [0; 4] } else { self.colors[usize::from(index)] }
    }

    /// The clear index's own colour, which shows in a Background layer.
    pub fn background(&self) -> [u8; 4] {
        self.colors[usize::from(self.clear_index)]
    }
}

/// Reads a palette chunk, which holds only the entries that change.
pub(super) fn read(mut body: &[u8], changes: &mut Vec<Change>) -> Result<(), Cause> {
    const RESERVED_BYTES: usize = 8;
    let _palette_size = parsed(&mut body, dword)?;
    let (first, last) = (parsed(&mut body, dword)?, parsed(&mut body, dword)?);
    body = body.get(RESERVED_BYTES..).ok_or(CORRUPT)?;
    // A palette may be longer, but a pixel is one byte.
    for index in (first..=last).map_while(|index| u8::try_from(index).ok()) {
        let color = parsed(&mut body, parse_palette_entry)?.color;
        changes.push((index, [color.red, color.green, color.blue, color.alpha]));
    }
    Ok(())
}

/// Reads one of the two older chunks, whose channels go up to `brightest`.
pub(super) fn read_old(
    mut body: &[u8],
    brightest: u8,
    changes: &mut Vec<Change>,
) -> Result<(), Cause> {
    let widen = |channel: u8| (f32::from(channel) / f32::from(brightest) * 255.0).round() as u8;
    let mut index = 0;
    for packet in parsed(&mut body, parse_old_palette_chunk)?.packets {
        index += usize::from(packet.entries_to_skip);
        for color in packet.colors {
            let [red, green, blue] = [color.red, color.green, color.blue].map(widen);
            let entry = u8::try_from(index).map_err(|_| CORRUPT)?;
            changes.push((entry, [red, green, blue, u8::MAX]));
            index += 1;
        }
    }
    Ok(())
}
