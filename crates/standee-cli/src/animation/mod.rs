//! `render` of many frames: a turntable, a day, or the scene's own motion.

mod encode;

use std::f32::consts::TAU;

use anyhow::Result;
use glam::Quat;
use standee_scene::Day;
use standee_stage::{Gpu, Stage};

use self::encode::Format;
use crate::args::{PictureArgs, View};
use crate::console;
use crate::output::Output;
use crate::pictures::{draw, shadow_warnings};
use crate::progress::progress_bar;

const DEFAULT_FRAMES: u32 = 100;

#[derive(clap::Args)]
#[command(next_help_heading = "Animation", group = clap::ArgGroup::new("animated").multiple(true))]
pub struct AnimationArgs {
    /// Takes the camera once around its target
    #[arg(long, group = "animated")]
    turntable: bool,
    /// Takes the sun through one day and night
    #[arg(long, group = "animated")]
    day: bool,
    /// How many frames (100); by itself, records the scene's own motion
    #[arg(long, group = "animated", value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    frames: Option<u32>,
    /// Frames a second
    #[arg(long, requires = "animated", value_name = "N", default_value_t = 25, value_parser = clap::value_parser!(u16).range(1..=240))]
    fps: u16,
}

impl AnimationArgs {
    pub fn is_asked_for(&self) -> bool {
        self.turntable || self.day || self.frames.is_some()
    }
}

pub fn render(
    picture: &PictureArgs,
    args: &AnimationArgs,
    show: View,
    overrides: &[String],
) -> Result<()> {
    let format = Format::choose(&picture.output, args.fps)?;
    let count = args.frames.unwrap_or(DEFAULT_FRAMES);
    let seconds = |frames: u32| frames as f32 / f32::from(args.fps);
    let mut scene = picture.scene.open(overrides)?;
    let output = Output::new(&picture.output, format.into(), &scene)?;
    if args.day {
        let length = seconds(count);
        scene.day = Some(scene.day.map_or(Day::new(length), |day| Day { length, ..day }));
    }
    let mut stage = Stage::new(&Gpu::new()?);
    stage.set_frame_seconds(seconds(1));
    let mut warnings = Vec::new();
    let bar = progress_bar("Rendering", count.into());
    let frames = (0..count).map(|index| {
        let mut pose = scene.pose(picture.time + seconds(index));
        if args.turntable {
            let turn = Quat::from_rotation_y(TAU * index as f32 / count as f32);
            for view in &mut pose.viewpoints {
                view.position = view.target + turn * (view.position - view.target);
            }
        }
        let frame = draw(&mut stage, &pose, show, picture.size);
        if warnings.is_empty() {
            warnings.extend(shadow_warnings(&stage));
        }
        bar.inc(1);
        frame
    });
    output.write(|file| format.encode(file, frames, args.fps))?;
    bar.finish_and_clear();
    warnings.iter().for_each(console::warn);
    Ok(())
}
