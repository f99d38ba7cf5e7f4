//! The `check` command: how far the rendered shadows are from the ray-traced ones.

mod advice;
mod report;
mod sweep;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use image::DynamicImage;
use standee::Plan;
use standee_scene::{Pose, Scene};
use standee_stage::{Gpu, Show, Stage};
use standee_trace::{Comparison, EdgeWidth, Errors, Tracer};

use self::report::{Figures, ObjectReport, Report, SunReport};
use self::sweep::Sweep;
use crate::args::{SceneArgs, Size, finite};
use crate::output::Output;
use crate::progress::progress_bar;

#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    scene: SceneArgs,
    /// Prints the report as JSON
    #[arg(long)]
    json: bool,
    /// Where the side-by-side picture goes; by default NAME-check.png
    #[arg(short, long, value_name = "OUT.png")]
    output: Option<PathBuf>,
    /// The size in pixels of the pictures compared
    #[arg(long, value_name = "WxH", default_value_t = Size([640, 360]))]
    size: Size,
    /// Seconds into the scene's animation
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = finite)]
    time: f32,
    /// Repeats over a day's sun positions or, as `--sweep=24x8`, azimuths by elevations
    #[arg(long, value_name = "AxE", num_args = 0..=1, require_equals = true, default_missing_value = "day")]
    sweep: Option<Sweep>,
    /// The percentage of pixels clear of edges that may be wrong
    #[arg(long, value_name = "PERCENT", default_value_t = 0.1, value_parser = finite)]
    threshold: f32,
    /// Judges pixels this many millimetres from a true edge, instead of 3 texels
    #[arg(long, value_name = "MM", value_parser = finite)]
    edge_mm: Option<f32>,
    /// Judges only the mesh or sprite of this name
    #[arg(long, value_name = "NAME")]
    object: Option<String>,
}

/// Renders poses and compares them, in the way that the arguments ask.
struct Checker {
    stage: Stage,
    size: [u32; 2],
    edge_width: EdgeWidth,
    object: Option<usize>,
}

impl Checker {
    /// `yardsticks` give the texels that edges are measured in; by default the pose's own.
    fn compare(&mut self, pose: &Pose, yardsticks: Option<&[Plan]>) -> Result<Comparison> {
        self.stage.cut();
        let rendered =
            DynamicImage::from(self.stage.picture(pose, Show::Shadow, self.size)?).into_luma8();
        let plans: Vec<_> = yardsticks.map_or_else(
            || self.stage.plans().collect(),
            |plans| plans.iter().collect(),
        );
        Ok(Tracer::new(pose, self.size).compare(&rendered, &plans, self.edge_width))
    }

    fn judged(&self, comparison: &Comparison) -> Errors {
        self.object
            .map_or(comparison.total, |object| comparison.objects[object])
    }
}

/// The pose with the greatest share of wrong pixels so far.
struct Worst {
    pose: Pose,
    plans: Vec<Plan>,
    comparison: Comparison,
}

pub fn run(args: &CheckArgs, overrides: &[String]) -> Result<ExitCode> {
    let mut scene = args.scene.open(overrides)?;
    let stem = args.scene.scene.file_stem().unwrap_or_default().display();
    let picture = (args.output.clone()).unwrap_or_else(|| format!("{stem}-check.png").into());
    let output = Output::still(&picture, &scene)?;
    let names = scene.pose(args.time).names;
    let object = args.object.as_ref().map(|name| {
        let index = names.iter().position(|own| own == name);
        index.with_context(|| {
            format!(
                "{} has no mesh or sprite named `{name}`",
                args.scene.scene.display()
            )
        })
    });
    let object = object.transpose()?;
    let gpu = Gpu::new()?;
    let mut checker = Checker {
        stage: Stage::new(&gpu),
        size: args.size.0,
        edge_width: args
            .edge_mm
            .map_or(EdgeWidth::default(), |mm| EdgeWidth::Meters(mm / 1000.0)),
        object,
    };

    let own_sun = [scene.sun.azimuth, scene.sun.elevation];
    let suns = args
        .sweep
        .map_or(vec![own_sun], |sweep| sweep.suns(own_sun[0]));
    let bar = progress_bar("Checking", suns.len() as u64);
    let (mut total, mut objects) = (Errors::default(), vec![Errors::default(); names.len()]);
    let mut sun_reports = Vec::new();
    let mut worst: Option<Worst> = None;
    for [azimuth, elevation] in bar.wrap_iter(suns.into_iter()) {
        if args.sweep.is_some() {
            hold_sun(&mut scene, azimuth, elevation);
        }
        let pose = scene.pose(args.time);
        let comparison = checker.compare(&pose, None)?;
        let errors = checker.judged(&comparison);
        total += errors;
        (objects.iter_mut().zip(&comparison.objects)).for_each(|(sum, &errors)| *sum += errors);
        sun_reports.push(SunReport {
            azimuth,
            elevation,
            figures: Figures::from(errors),
        });
        if (worst.as_ref()).is_none_or(|worst| {
            errors.wrong_share() > checker.judged(&worst.comparison).wrong_share()
        }) {
            let plans = checker.stage.plans().cloned().collect();
            worst = Some(Worst {
                pose,
                plans,
                comparison,
            });
        }
    }
    bar.finish_and_clear();
    let worst = worst.context("the sweep has no sun positions")?;

    let passed = 100.0 * checker.judged(&worst.comparison).wrong_share() <= args.threshold.into();
    let report = Report {
        scene: args.scene.scene.display().to_string(),
        adapter: gpu.name(),
        passed,
        threshold_percent: args.threshold,
        edge_width: checker.edge_width.to_string(),
        figures: total.into(),
        worst_objects: ObjectReport::worst(&names, &objects),
        suns: sun_reports,
        advice: if passed {
            Vec::new()
        } else {
            advice::find(&mut checker, &worst)?
        },
        picture,
    };
    match args.json {
        true => println!("{}", serde_json::to_string_pretty(&report)?),
        false => print!("{report}"),
    }
    output.write_png(worst.comparison.side_by_side)?;
    Ok(if passed {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

fn hold_sun(scene: &mut Scene, azimuth: f32, elevation: f32) {
    (scene.sun.azimuth, scene.sun.elevation, scene.day) = (azimuth, elevation, None);
}
