//! Lays frames or pages out as one image, since a batch of sprites has one texture.

use std::cmp::Reverse;

use image::RgbaImage;
use standee::Frame;

use crate::{
    error::Cause,
    images::Images,
    limits::{FRAMES, IMAGE_SIDE, LAID_OUT_SIDE},
};

/// Frames of one size, in rows.
#[derive(Clone, Copy)]
pub(crate) struct FrameLayout {
    frame_size: [u32; 2],
    count: u32,
    columns: u32,
}

impl FrameLayout {
    pub fn new(frame_size: [u32; 2], count: usize) -> Result<Self, Cause> {
        let [width, height] = frame_size;
        if count == 0 || width == 0 || height == 0 {
            return Err("it has no pixels".into());
        }
        IMAGE_SIDE.check(width.max(height) as usize)?;
        FRAMES.check(count)?;
        let layout = Self {
            frame_size,
            count: count as u32,
            columns: count.min(IMAGE_SIDE.most / width as usize) as u32,
        };
        LAID_OUT_SIDE.check(layout.size()[1] as usize)?;
        Ok(layout)
    }

    fn rows(self) -> u32 {
        self.count.div_ceil(self.columns)
    }

    pub fn size(self) -> [u32; 2] {
        let [width, height] = self.frame_size;
        [self.columns * width, self.rows() * height]
    }

    pub fn frames(self) -> Vec<Frame> {
        let mut frames = Frame::grid(self.frame_size, self.columns, self.rows());
        frames.truncate(self.count as usize);
        frames
    }

    /// Asks `draw` for each frame in turn, by its index.
    pub fn paint(
        self,
        images: &mut Images,
        mut draw: impl FnMut(usize) -> Result<RgbaImage, Cause>,
    ) -> Result<(RgbaImage, Vec<Frame>), Cause> {
        let mut image = images.blank(self.size())?;
        let frames = self.frames();
        for (index, frame) in frames.iter().enumerate() {
            paste(&mut image, &draw(index)?, frame.atlas_position);
        }
        Ok((image, frames))
    }
}

/// Pages of any size on shelves, the tallest first.
pub(crate) struct PageLayout {
    pub size: [u32; 2],
    /// Of each page, in the order given.
    pub corners: Vec<[u32; 2]>,
}

impl PageLayout {
    pub fn new(sizes: &[[u32; 2]]) -> Result<Self, Cause> {
        Self::on_shelves(IMAGE_SIDE.most, sizes)
    }

    /// About as wide as it is tall.
    pub fn compact(sizes: &[[u32; 2]]) -> Result<Self, Cause> {
        let area: u64 = sizes.iter().map(|&[width, height]| u64::from(width * height)).sum();
        Self::on_shelves(IMAGE_SIDE.most.min((2 * area).isqrt() as usize), sizes)
    }

    fn on_shelves(shelf_length: usize, sizes: &[[u32; 2]]) -> Result<Self, Cause> {
        let mut tallest_first: Vec<usize> = (0..sizes.len()).collect();
        tallest_first.sort_by_key(|&page| Reverse(sizes[page][1]));
        let mut corners = vec![[0; 2]; sizes.len()];
        let ([mut x, mut y], [mut right, mut bottom]) = ([0; 2], [0; 2]);
        for page in tallest_first {
            let [width, height] = sizes[page];
            if (x + width) as usize > shelf_length {
                [x, y] = [0, bottom];
            }
            corners[page] = [x, y];
            x += width;
            [right, bottom] = [right.max(x), bottom.max(y + height)];
            LAID_OUT_SIDE.check(bottom as usize)?;
        }
        Ok(Self { size: [right, bottom], corners })
    }
}

pub(crate) fn paste(image: &mut RgbaImage, part: &RgbaImage, [x, y]: [u32; 2]) {
    image::imageops::replace(image, part, x.into(), y.into());
}
