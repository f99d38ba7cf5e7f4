//! The commands. Each one's own arguments are beside its code.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::animation::AnimationArgs;
use crate::args::{PictureArgs, SceneArgs, View};
use crate::bench::BenchArgs;
use crate::check::CheckArgs;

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
    /// Draws a picture, or an animation as a PNG or a GIF, with no window
    Render {
        #[command(flatten)]
        picture: PictureArgs,
        /// What the picture shows
        #[arg(long, value_name = "VIEW", default_value = "color", ignore_case = true)]
        show: View,
        #[command(flatten)]
        animation: AnimationArgs,
    },
    /// Ray-traces the shadow view, with no GPU
    Trace(PictureArgs),
    /// Renders, traces, and reports where they differ; exits 1 if shadows are wrong, missing or smeared
    Check(CheckArgs),
    /// Times a benchmark scene, or all of them
    Bench(BenchArgs),
    /// Writes a commented scene to start from; never overwrites a file
    New {
        /// The scene file to write
        #[arg(default_value = "scene.toml")]
        file: PathBuf,
    },
    /// Prints a JSON Schema of the scene file, for completion in editors
    Schema,
}
