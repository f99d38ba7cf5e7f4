//! The `render` and `trace` commands.

use anyhow::Result;
use image::DynamicImage;
use standee::{MAX_BLOBS, Plan};
use standee_scene::Pose;
use standee_stage::{Gpu, Show, Stage};
use standee_trace::Tracer;

use crate::args::{PictureArgs, Size, View};
use crate::console;
use crate::output::Output;
use crate::progress::progress_bar;

pub fn render(args: &PictureArgs, show: View, overrides: &[String]) -> Result<()> {
    let scene = args.scene.open(overrides)?;
    let output = Output::still(&args.output, &scene)?;
    let pose = scene.pose(args.time);
    let mut stage = Stage::new(&Gpu::new()?);
    let picture = draw(&mut stage, &pose, show, args.size)?;
    shadow_warnings(&stage).for_each(console::warn);
    output.write_png(picture)
}

/// A view as it is saved: 8-bit grey for shadows, and RGB for the others.
pub fn draw(stage: &mut Stage, pose: &Pose, show: View, Size(size): Size) -> Result<DynamicImage> {
    let picture = DynamicImage::from(match show {
        View::Color => stage.picture(pose, Show::Color, size),
        View::Shadow => stage.picture(pose, Show::Shadow, size),
        View::Coverage => stage.picture(pose, Show::Coverage, size),
        View::Maps => stage.picture(pose, Show::Maps, size),
        View::Lamps => stage.picture(pose, Show::Lamps, size),
    }?);
    Ok(match show {
        View::Shadow | View::Lamps => picture.into_luma8().into(),
        _ => picture.into_rgb8().into(),
    })
}

/// What to tell the user, if the stage's last frame lacks shadows that the scene asks for.
pub fn shadow_warnings(stage: &Stage) -> impl Iterator<Item = String> {
    let error = stage.plans().find_map(|plan| plan.error());
    let sun = error.map(|error| format!("some shadows were left out: {error}"));
    let missing = stage.plans().map(Plan::missing_blob_count).max().filter(|&count| count > 0);
    let blobs = missing.map(|count| {
        format!("over {MAX_BLOBS} blobs are in view, so the {count} smallest were left out")
    });
    sun.into_iter().chain(blobs).chain(lamp_warning(stage))
}

/// Names the lamps that had no room for their shadows in the stage's last frame.
pub fn lamp_warning(stage: &Stage) -> Option<String> {
    let keys: Vec<_> =
        stage.lamps_left_out().iter().map(|index| format!("`light.{index}`")).collect();
    (!keys.is_empty()).then(|| format!("no shadows were drawn for {}", keys.join(", ")))
}

pub fn trace(args: &PictureArgs, overrides: &[String]) -> Result<()> {
    let scene = args.scene.open(overrides)?;
    let output = Output::still(&args.output, &scene)?;
    let pose = scene.pose(args.time);
    let bar = progress_bar("Tracing", args.size.0[1].into());
    let picture = Tracer::new(&pose, args.size.0).picture(|| bar.inc(1));
    output.write_png(picture)
}
