//! Running the command that the arguments name.

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use standee_scene::Scene;

use crate::args::{PictureArgs, SceneArgs, View};
use crate::command_line::{Args, Command};
use crate::{animation, args, bench, check, new, pictures, viewer};

/// Where the demo's picture goes when there is no window to show it in.
const DEMO_PICTURE: &str = "standee-demo.png";

pub fn main() -> ExitCode {
    run(Args::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn run(Args { command, set }: Args) -> Result<ExitCode> {
    match command {
        None => demo(&set)?,
        Some(Command::View(scene)) => viewer::run(&scene.scene, &set)?,
        Some(Command::Render { picture, show, animation }) => {
            if animation.is_asked_for() {
                animation::render(&picture, &animation, show, &set)?;
            } else {
                pictures::render(&picture, show, &set)?;
            }
        }
        Some(Command::Trace(picture)) => pictures::trace(&picture, &set)?,
        Some(Command::Check(args)) => return check::run(&args, &set),
        Some(Command::Bench(args)) => bench::run(&args, &set)?,
        Some(Command::New { file }) => new::run(file, &set)?,
        Some(Command::Schema) => writeln!(std::io::stdout(), "{}", Scene::json_schema())?,
    }
    Ok(ExitCode::SUCCESS)
}

fn demo(overrides: &[String]) -> Result<()> {
    let scene = SceneArgs { scene: "demo".into() };
    match viewer::run(&scene.scene, overrides) {
        Err(error) if error.is::<viewer::NoDisplay>() => {
            let picture = PictureArgs {
                scene,
                output: DEMO_PICTURE.into(),
                size: args::DEFAULT_SIZE,
                time: 0.0,
            };
            pictures::render(&picture, View::Color, overrides)?;
            let path = std::path::absolute(DEMO_PICTURE)?;
            eprintln!("There is no display, so the demo was drawn to {}", path.display());
            Ok(())
        }
        shown => shown,
    }
}
