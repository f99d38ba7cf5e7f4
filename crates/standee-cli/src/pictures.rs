//! The `render` and `trace` commands.

use anyhow::Result;
use image::DynamicImage;
use standee_stage::{Gpu, Show, Stage};
use standee_trace::Tracer;

use crate::args::PictureArgs;
use crate::output::{progress_bar, write_png};

pub fn render(args: &PictureArgs, show: Show, overrides: &[String]) -> Result<()> {
    let pose = args.scene.open(overrides)?.pose(args.time);
    let mut stage = Stage::new(&Gpu::new()?);
    let picture = DynamicImage::from(stage.picture(&pose, show, args.size.0)?);
    if let Some(error) = stage.plans().find_map(|plan| plan.error()) {
        eprintln!("warning: some shadows were left out: {error}");
    }
    match show {
        Show::Shadow => write_png(&args.output, picture.into_luma8()),
        _ => write_png(&args.output, picture.into_rgb8()),
    }
}

pub fn trace(args: &PictureArgs, overrides: &[String]) -> Result<()> {
    let pose = args.scene.open(overrides)?.pose(args.time);
    let bar = progress_bar("Tracing", args.size.0[1].into());
    let picture = Tracer::new(&pose, args.size.0).picture(|| bar.inc(1));
    write_png(&args.output, picture)
}
