//! Running the command that the arguments name.

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use standee_scene::Scene;

use crate::args::{PictureArgs, SceneArgs, View};
use crate::command_line::{Args, Command};
use crate::{animation, args, bench, check, console, new, pictures, viewer};

/// Where the demo's picture goes when there is no window to show it in.
const DEMO_PICTURE: &str = "standee-demo.png";

pub fn main() -> ExitCode {
    let outcome = match Args::try_parse() {
        Ok(args) => run(args),
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        Err(help) => console::flush_after(help.print()).map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(|error| {
        console::tell(format_args!("error: {error:#}"));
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
        Some(Command::Schema) => console::print(format_args!("{}\n", Scene::json_schema()))?,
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
            console::tell(format_args!(
                "There is no display, so the demo was drawn to {}",
                path.display()
            ));
            Ok(())
        }
        shown => shown,
    }
}
