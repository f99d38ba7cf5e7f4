//! The arguments that several commands share.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use standee_scene::Scene;

use crate::console;

pub const DEFAULT_SIZE: Size = Size([1280, 720]);

#[derive(clap::Args)]
pub struct SceneArgs {
    /// A scene file, a model, a sheet, or a built-in scene: demo, night, yard, gallery or closeup
    pub scene: PathBuf,
}

impl SceneArgs {
    /// Also prints its warnings.
    pub fn open(&self, overrides: &[String]) -> Result<Scene, standee_scene::Error> {
        let scene = Scene::open(&self.scene, overrides)?;
        scene.warnings().iter().for_each(console::warn);
        Ok(scene)
    }
}

#[derive(clap::Args)]
pub struct PictureArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT.png")]
    pub output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value_t = DEFAULT_SIZE)]
    pub size: Size,
    /// Seconds into the scene's animation
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = finite, allow_negative_numbers = true)]
    pub time: f32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum View {
    /// The lit scene
    Color,
    /// The share of the sun that reaches each pixel
    Shadow,
    /// The scene, tinted by the map that serves each pixel
    Coverage,
    /// The depth maps
    Maps,
    /// The share of the casting lamps' light that reaches each pixel
    Lamps,
}

/// A picture's width and height.
#[derive(Clone, Copy)]
pub struct Size(pub [u32; 2]);

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=8192).contains(side));
        text.split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some(Self([side(width)?, side(height)?])))
            .ok_or("expected a width and a height from 1 to 8192, such as 1280x720")
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.0[0], self.0[1])
    }
}

pub fn finite(text: &str) -> Result<f32, &'static str> {
    let number = text.parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or("expected a number")
}
