//! The most that a scene may ask for. `docs/scene-file.md` lists these.

use crate::error::Cause;

/// A limit on how many there may be of something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub most: usize,
    of: &'static str,
}

pub(crate) const FILE_BYTES: Limit = Limit::new(1 << 30, "bytes in a file");
pub(crate) const TEXT_BYTES: Limit = Limit::new(64 << 20, "bytes in a scene file");
pub(crate) const TEXT_VALUES: Limit = Limit::new(6_000_000, "values in a scene file");
pub(crate) const IMAGE_SIDE: Limit = Limit::new(8192, "pixels along an image's side");
pub(crate) const SCENE_PIXELS: Limit = Limit::new(1 << 29, "pixels in a scene's images");
pub(crate) const FRAMES: Limit = Limit::new(1 << 16, "frames in a sheet");
pub(crate) const TAGGED_FRAMES: Limit = Limit::new(1 << 20, "frames in a sheet's tags");
pub(crate) const CELS: Limit = Limit::new(1 << 22, "layers times frames");
pub(crate) const SPRITES: Limit = Limit::new(1_000_000, "sprites in a scene");
pub(crate) const LAYERS: Limit = Limit::new(u8::MAX as usize, "layers on a sprite");
pub(crate) const PARTS: Limit = Limit::new(1_000_000, "mesh parts");
pub(crate) const NODE_DEPTH: Limit = Limit::new(1024, "levels of nodes");
pub(crate) const VERTICES: Limit = Limit::new(16_000_000, "vertices in a model");
pub(crate) const MODEL_NUMBERS: Limit = Limit::new(1 << 28, "numbers in a model");
pub(crate) const LIGHTS: Limit = Limit::new(32, "lights in a scene");
pub(crate) const SHADOW_LIGHTS: Limit = Limit::new(4, "lights that cast shadows");
pub(crate) const VIEWPOINTS: Limit = Limit::new(8, "cameras in a scene");

impl Limit {
    const fn new(most: usize, of: &'static str) -> Self {
        Self { most, of }
    }

    pub fn check(self, count: usize) -> Result<(), Cause> {
        if count > self.most {
            return Err(format!(
                "{count} {} is over the limit of {}",
                self.of, self.most
            ));
        }
        Ok(())
    }
}

/// A running total that must stay within a limit.
#[derive(Debug)]
pub(crate) struct Budget {
    limit: Limit,
    spent: usize,
}

impl Budget {
    pub fn new(limit: Limit) -> Self {
        Self { limit, spent: 0 }
    }

    pub fn spend(&mut self, count: usize) -> Result<(), Cause> {
        self.spent = self.spent.saturating_add(count);
        self.limit.check(self.spent)
    }
}
