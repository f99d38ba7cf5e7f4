//! What the cases ask of a renderer.

use image::{GrayImage, RgbaImage};
use standee_scene::Pose;

/// A renderer under test. Its pictures are consecutive frames of one game.
pub trait Host {
    /// The next frame's shadow view.
    fn shadow(&mut self, pose: &Pose, size: [u32; 2]) -> GrayImage;
    /// The next frame's view of the lamps' shadows.
    fn lamps(&mut self, pose: &Pose, size: [u32; 2]) -> GrayImage;
    /// The next frame, lit, in sRGB.
    fn color(&mut self, pose: &Pose, size: [u32; 2]) -> RgbaImage;
    /// How many maps of the last frame took still casters from the cache, whether held in place
    /// or scrolled.
    fn reused_maps(&self) -> usize;
    /// Forgets earlier frames.
    fn cut(&mut self);
}
