//! The pictures of an atlas.

use glam::UVec2;

/// One picture in an atlas. All in pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The corner of its pixels in the atlas.
    pub atlas_position: [u32; 2],
    /// The width and height of those pixels when upright.
    pub size: [u32; 2],
    /// Whether the atlas holds them turned a quarter clockwise.
    pub rotated: bool,
    /// The picture's size before its empty margins were trimmed.
    pub cell_size: [u32; 2],
    /// Where the pixels lie in that cell.
    pub trim_offset: [u32; 2],
    /// The point of the cell that stands on a sprite's position.
    pub pivot: [f32; 2],
}

impl Frame {
    /// An untrimmed frame that stands on the middle of its bottom edge.
    pub fn new(atlas_position: [u32; 2], size: [u32; 2]) -> Self {
        Self {
            atlas_position,
            size,
            rotated: false,
            cell_size: size,
            trim_offset: [0; 2],
            pivot: [size[0] as f32 / 2.0, size[1] as f32],
        }
    }

    /// The same picture without its wholly clear margins, which cost time to draw. `alpha_at`
    /// reads the atlas.
    #[must_use]
    pub fn without_clear_margins(self, alpha_at: impl Fn([u32; 2]) -> u8) -> Self {
        if self.rotated {
            return self;
        }
        let (corner, [width, height]) = (UVec2::from(self.atlas_position), self.size);
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| UVec2::new(x, y)));
        let solid = pixels.filter(|&pixel| alpha_at((corner + pixel).into()) > 0);
        let bounds =
            solid.map(|pixel| (pixel, pixel + 1)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = bounds.unwrap_or_default();
        Self {
            atlas_position: (corner + least).into(),
            size: (most - least).into(),
            trim_offset: (UVec2::from(self.trim_offset) + least).into(),
            ..self
        }
    }

    /// The part of its cell that starts at `corner`, as a frame that stands on the middle of its
    /// bottom edge. Whatever of that lies outside the picture is clear.
    #[must_use]
    pub fn cropped(self, corner: [u32; 2], size: [u32; 2]) -> Self {
        let (corner, trim) = (UVec2::from(corner), UVec2::from(self.trim_offset));
        let in_picture = |in_cell: UVec2| in_cell.saturating_sub(trim).min(self.size.into());
        let (least, most) = (in_picture(corner), in_picture(corner.saturating_add(size.into())));
        let stored = match self.rotated {
            true => UVec2::new(self.size[1] - most.y, least.x),
            false => least,
        };
        Self {
            atlas_position: UVec2::from(self.atlas_position).saturating_add(stored).into(),
            size: (most - least).into(),
            rotated: self.rotated,
            trim_offset: trim.saturating_sub(corner).min(size.into()).into(),
            ..Self::new([0; 2], size)
        }
    }

    /// The width and height of its pixels as the atlas holds them.
    pub fn stored_size(&self) -> [u32; 2] {
        let [width, height] = self.size;
        if self.rotated { [height, width] } else { self.size }
    }

    /// Where a pixel of the upright picture lies in the atlas.
    pub(crate) fn atlas_pixel(&self, upright: UVec2) -> UVec2 {
        let stored = match self.rotated {
            true => UVec2::new(self.size[1] - 1 - upright.y, upright.x),
            false => upright,
        };
        UVec2::from(self.atlas_position).saturating_add(stored)
    }

    /// The cells of an unpadded sheet, along its rows.
    pub fn grid(cell_size: [u32; 2], columns: u32, rows: u32) -> Vec<Self> {
        let cell = |column: u32, row: u32| [column * cell_size[0], row * cell_size[1]];
        (0..rows)
            .flat_map(|row| (0..columns).map(move |column| Self::new(cell(column, row), cell_size)))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The atlas's pixel that a frame shows at a pixel of its cell.
    fn shown(frame: &Frame, in_cell: UVec2) -> Option<UVec2> {
        let pixel = in_cell.wrapping_sub(frame.trim_offset.into());
        pixel.cmplt(frame.size.into()).all().then(|| frame.atlas_pixel(pixel))
    }

    #[test]
    fn a_cropped_frame_shows_the_same_pixels() {
        let pixels = || (0..144).map(|index| UVec2::new(index % 12, index / 12));
        for (rotated, size) in [(false, [4, 9]), (true, [4, 9]), (true, [11, 2])] {
            let whole = Frame {
                rotated,
                trim_offset: [3, 2],
                cell_size: [16; 2],
                ..Frame::new([30, 40], [5, 7])
            };
            for corner in pixels() {
                let part = whole.cropped(corner.into(), size);
                for pixel in pixels() {
                    let is_inside = pixel.cmplt(size.into()).all();
                    let expected = shown(&whole, pixel + corner).filter(|_| is_inside);
                    assert_eq!(shown(&part, pixel), expected, "{part:?}");
                }
            }
        }
    }
}
