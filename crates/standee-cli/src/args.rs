//! The command line.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use clap::{Parser, Subcommand, ValueEnum};
use standee_scene::Scene;
use standee_stage::Show;

pub const DEFAULT_SIZE: Size = Size([1280, 720]);

/// Sun shadows for game characters. With no command, shows the demo.
#[derive(Parser)]
#[command(name = "standee", version)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// Overrides a key of the scene, as in `sun.elevation=20`; may be repeated
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Opens a window with the scene, its settings and stats; reloads when a file changes
    View(SceneArgs),
    /// Draws a picture or an animation, with no window
    Render {
        #[command(flatten)]
        picture: PictureArgs,
        /// What the picture shows
        #[arg(long, value_name = "VIEW", default_value = "color", ignore_case = true)]
        show: View,
        #[command(flatten)]
        animation: crate::animation::AnimationArgs,
    },
    /// Ray-traces the shadow view, with no GPU
    Trace(PictureArgs),
    /// Renders, traces, and reports where they differ; exits 1 if too much does
    Check(crate::check::CheckArgs),
    /// Times a benchmark scene, or all of them
    Bench(crate::bench::BenchArgs),
    /// Writes a commented scene to start from; never overwrites a file
    New {
        /// The scene file to write
        #[arg(default_value = "scene.toml")]
        file: PathBuf,
    },
    /// Prints a JSON Schema of the scene file, for completion in editors
    Schema,
}

#[derive(clap::Args)]
pub struct SceneArgs {
    /// A scene file, a model, a sheet, or a built-in scene: demo, gallery or closeup
    pub scene: PathBuf,
}

impl SceneArgs {
    pub fn open(&self, overrides: &[String]) -> Result<Scene, standee_scene::Error> {
        Scene::open(&self.scene, overrides).inspect(crate::warnings::print)
    }
}

#[derive(clap::Args)]
pub struct PictureArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The PNG file to write; an animation may be a GIF instead
    #[arg(short, long, value_name = "OUT.png")]
    pub output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value_t = DEFAULT_SIZE)]
    pub size: Size,
    /// Seconds into the scene's animation
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = finite, allow_negative_numbers = true)]
    pub time: f32,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum View {
    /// The lit scene
    Color,
    /// The share of the sun that reaches each pixel
    Shadow,
    /// The scene, tinted by the map that serves each pixel
    Coverage,
    /// The depth maps
    Maps,
}

impl From<View> for Show {
    fn from(view: View) -> Self {
        match view {
            View::Color => Self::Color,
            View::Shadow => Self::Shadow,
            View::Coverage => Self::Coverage,
            View::Maps => Self::Maps,
        }
    }
}

/// A picture's width and height.
#[derive(Clone, Copy)]
pub struct Size(pub [u32; 2]);

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |side: &str| {
            side.trim()
                .parse()
                .ok()
                .filter(|side| (1..=8192).contains(side))
        };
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
