//! Cutting a sprite's image into other frames, without reading the scene again.

use std::sync::Arc;

use standee::Frame;
use standee_pose::SheetArt;
use standee_sheets::{Sheet, plumbing::Grid};

use crate::SpriteObject;

impl SpriteObject {
    /// Whether it shows one frame of a still image, so that nothing else counts on how that is cut.
    pub fn can_be_cut(&self) -> bool {
        let is_still = self.animation.is_none() && self.idle.is_none();
        let is_whole = !self.source.lists_frames && self.source.rect.is_none();
        is_still && is_whole && self.directions.is_none() && self.layers.is_empty()
    }

    /// Gives it the frames that it would be read with, if it had this `frame_size` and `frame`.
    /// Returns false and changes nothing unless it [can be cut](Self::can_be_cut) so. A `frame`
    /// past the last becomes the last.
    pub fn cut(&mut self, frame_size: Option<[u32; 2]>, frame: u32) -> bool {
        let grid = Grid { cell_size: frame_size, ..self.source.grid };
        let image = &self.sheet.image;
        let whole = Sheet::new(image.clone(), vec![Frame::new([0; 2], image.dimensions().into())]);
        let cut = grid.cut(&whole).ok().filter(|_| self.can_be_cut());
        let Some(mut sheet) = cut else {
            return false;
        };
        if self.source.is_centered {
            sheet.center_pivots();
        }
        self.frame = frame.min(sheet.frames.len() as u32 - 1);
        if self.source.stands_on_feet {
            let own = sheet.frames[self.frame as usize].pivot;
            self.pivot = sheet.feet([self.frame].into_iter()).or(Some(own));
        }
        self.sheet = Arc::new(SheetArt { image: sheet.image, frames: sheet.frames });
        Arc::make_mut(&mut self.source).grid = grid;
        true
    }
}
