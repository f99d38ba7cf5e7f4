//! The most that a sheet may ask for. `docs/scene-file.md` lists these.

use crate::error::Cause;

/// A limit on how many there may be of something.
#[derive(Clone, Copy, Debug)]
pub struct Limit {
    /// The greatest count that passes.
    pub most: usize,
    of: &'static str,
}

/// The size of any one file.
pub const FILE_BYTES: Limit = Limit::new(1 << 30, "bytes in a file");
pub(crate) const IMAGE_SIDE: Limit = Limit::new(8192, "pixels along an image's side");
pub(crate) const SCENE_PIXELS: Limit = Limit::new(1 << 29, "pixels in a scene's images");
pub(crate) const FRAMES: Limit = Limit::new(1 << 16, "frames in a sheet");
pub(crate) const TAGGED_FRAMES: Limit = Limit::new(1 << 20, "frames in a sheet's tags");
pub(crate) const FRAMES_TIMES_LAYERS: Limit = Limit::new(1 << 22, "layers times frames");
pub(crate) const GROUP_DEPTH: Limit = Limit::new(256, "levels of groups");
pub(crate) const PACKS: Limit = Limit::new(1024, "files in a multipack");
pub(crate) const ATLAS_BYTES: Limit = Limit::new(64 << 20, "bytes in an atlas's text");
pub(crate) const LAID_OUT_SIDE: Limit =
    Limit::new(IMAGE_SIDE.most, "pixels along the side of its frames or pages, laid out together,");
pub(crate) const TILESET_PIXELS: Limit = Limit::new(1 << 26, "pixels in a file's tilesets");
pub(crate) const DRAWN_PIXELS: Limit = Limit::new(1 << 29, "pixels to draw for one sheet");

impl Limit {
    /// `of` names what is counted, in the plural.
    pub const fn new(most: usize, of: &'static str) -> Self {
        Self { most, of }
    }

    /// Refuses a count that is over the limit.
    pub fn check(self, count: usize) -> Result<(), Cause> {
        if count > self.most {
            return Err(format!("{count} {} is over the limit of {}", self.of, self.most));
        }
        Ok(())
    }
}

/// A running total that must stay within a limit.
#[derive(Debug)]
pub struct Budget {
    limit: Limit,
    spent: usize,
}

impl Budget {
    /// Starts from zero.
    pub fn new(limit: Limit) -> Self {
        Self { limit, spent: 0 }
    }

    /// Whether the total is over the limit.
    pub fn is_overspent(&self) -> bool {
        self.spent > self.limit.most
    }

    /// Adds to the total, and refuses one that is over the limit.
    pub fn spend(&mut self, count: usize) -> Result<(), Cause> {
        self.spent = self.spent.saturating_add(count);
        self.limit.check(self.spent)
    }
}
