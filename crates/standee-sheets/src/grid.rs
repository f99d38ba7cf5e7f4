//! Cuts a plain image into equal cells.

use standee::Frame;

use crate::{Sheet, error::Cause, limits};

/// How cells lie in an image, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    /// `None` is all that the margin leaves.
    pub cell_size: Option<[u32; 2]>,
    /// Around all of the cells.
    pub margin: u32,
    /// Between two cells.
    pub spacing: u32,
}

impl Grid {
    /// Cuts a sheet that [can be](crate::SheetFile::can_be_cut). Fails if no cell fits, or too many
    /// do. The warnings are its own, and don't name the file.
    pub fn cut(self, whole: &Sheet) -> Result<Sheet, Cause> {
        let image_size = whole.frames[0].size;
        let cell_size =
            self.cell_size.unwrap_or(image_size.map(|side| side.saturating_sub(2 * self.margin)));
        let pitch = cell_size.map(|side| side + self.spacing);
        // Some tools leave out the margin on the right and at the bottom.
        let count = |axis: usize| match cell_size[axis] {
            0 => 0,
            _ => (image_size[axis] + self.spacing).saturating_sub(self.margin) / pitch[axis],
        };
        let (columns, rows) = (count(0), count(1));
        if columns == 0 || rows == 0 {
            let ([cell_width, cell_height], [width, height]) = (cell_size, image_size);
            return Err(format!(
                "no frame of {cell_width} × {cell_height} fits in an image of {width} × {height}"
            ));
        }
        limits::FRAMES.check((columns * rows) as usize)?;
        let corner = |index: u32| {
            [index % columns * pitch[0], index / columns * pitch[1]].map(|edge| edge + self.margin)
        };
        let frames =
            (0..columns * rows).map(|index| Frame::new(corner(index), cell_size)).collect();
        let mut sheet = Sheet::new(whole.image.clone(), frames);
        sheet.arrangement.clone_from(&whole.arrangement);
        if whole.frames.len() > 1 {
            sheet.warnings.push(
                "it is animated, but is cut into frames, so only its first frame is used".into(),
            );
        }
        Ok(sheet)
    }
}
