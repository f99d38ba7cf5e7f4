//! The `check` command: how far the rendered shadows are from the ray-traced ones.

mod advice;
mod checker;
mod sweep;
mod trials;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use standee_scene::{Pose, Scene};
use standee_stage::{Gpu, Stage};
use standee_trace::report::{ObjectReport, Report, SunReport};
use standee_trace::{EdgeWidth, Errors, Fault, Found, Standard};

use self::checker::{Checked, Checker};
use self::sweep::Sweep;
use crate::args::{SceneArgs, Size, finite};
use crate::console;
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
    /// The percentage of pixels clear of edges that may be wrong in each way
    #[arg(long, value_name = "PERCENT", default_value_t = 0.1, value_parser = finite)]
    threshold: f32,
    /// Judges pixels this many millimetres from a true edge, instead of 2 pixels at 640x360
    #[arg(long, value_name = "MM", value_parser = finite)]
    edge_mm: Option<f32>,
    /// Judges only the mesh or sprite of this name
    #[arg(long, value_name = "NAME")]
    object: Option<String>,
    /// Passes a scene that has this fault on purpose; may be repeated
    #[arg(long, value_name = "FAULT", value_delimiter = ',', value_parser = fault_parser())]
    allow: Vec<Fault>,
}

fn fault_parser() -> impl TypedValueParser<Value = Fault> {
    PossibleValuesParser::new(Fault::ALL.iter().map(|fault| fault.name())).try_map(|name| {
        let mut faults = Fault::ALL.iter().copied();
        faults.find(|fault| fault.name() == name).ok_or("no such fault")
    })
}

impl CheckArgs {
    fn standard(&self, names: &[String]) -> Result<Standard> {
        let mut standard = Standard::default();
        standard.most_wrong = f64::from(self.threshold) / 100.0;
        standard.allowed.clone_from(&self.allow);
        if let Some(mm) = self.edge_mm {
            standard.edge_width = EdgeWidth::Meters(mm / 1000.0);
        }
        if let Some(name) = &self.object {
            let scene = self.scene.scene.display();
            let index = names.iter().position(|own| own == name);
            let missing = || format!("{scene} has no mesh or sprite named `{name}`");
            standard.objects = Some(vec![index.with_context(missing)?]);
        }
        Ok(standard)
    }

    /// The scene's pose; in a sweep, with the sun held at an azimuth and elevation.
    fn pose(&self, scene: &mut Scene, [azimuth, elevation]: [f32; 2]) -> Pose {
        if self.sweep.is_some() {
            (scene.sun.azimuth, scene.sun.elevation, scene.day) = (azimuth, elevation, None);
        }
        scene.pose(self.time)
    }
}

pub fn run(args: &CheckArgs, overrides: &[String]) -> Result<ExitCode> {
    let mut scene = args.scene.open(overrides)?;
    let stem = args.scene.scene.file_stem().unwrap_or_default().display();
    let picture = args.output.clone().unwrap_or_else(|| format!("{stem}-check.png").into());
    let output = Output::still(&picture, &scene)?;
    let names = scene.pose(args.time).names;
    let standard = args.standard(&names)?;
    let gpu = Gpu::new()?;
    let mut checker = Checker { stage: Stage::new(&gpu), size: args.size.0, standard };

    let own_sun = [scene.sun.azimuth, scene.sun.elevation];
    let suns = args.sweep.map_or(vec![own_sun], |sweep| sweep.suns(own_sun[0]));
    let bar = progress_bar("Checking", suns.len() as u64);
    let (mut total, mut found) = (Errors::default(), Found::default());
    let mut objects = vec![Errors::default(); names.len()];
    let mut sun_reports = Vec::new();
    let mut worst: Option<(usize, Checked)> = None;
    for (index, &sun) in bar.wrap_iter(suns.iter().enumerate()) {
        let checked = checker.check(args.pose(&mut scene, sun))?;
        let judgement = &checked.judgement;
        total += judgement.errors;
        found += judgement.found;
        for (sum, &errors) in objects.iter_mut().zip(&judgement.comparison.objects) {
            *sum += errors;
        }
        sun_reports.push(SunReport::new(sun, judgement));
        if worst.as_ref().is_none_or(|(_, worst)| checked.is_worse_than(worst)) {
            worst = Some((index, checked));
        }
    }
    bar.finish_and_clear();
    let (worst_sun, worst) = worst.context("the sweep has no sun positions")?;

    let pose_with = |trial: &[String]| {
        let mut scene = Scene::open(&args.scene.scene, &[overrides, trial].concat()).ok()?;
        Some(args.pose(&mut scene, suns[worst_sun]))
    };
    let plans: Vec<_> = worst.plans.iter().collect();
    let mut report = Report::new(&worst.pose, &plans, &worst.judgement, &checker.standard);
    (report.scene, report.adapter) = (args.scene.scene.display().to_string(), gpu.name());
    (report.figures, report.shadow) = (total.into(), found.into());
    report.worst_objects = ObjectReport::worst(&names, &objects);
    (report.suns, report.worst_sun) = (sun_reports, worst_sun);
    report.picture = Some(picture);
    if !report.passed {
        report.advice = advice::find(&mut checker, &scene, &worst, pose_with)?;
        report.has_tried_settings = true;
    }
    let lamps = checker.check_lamps(&worst.pose)?;
    if let Some(lamps) = &lamps {
        report.add_lamps(&worst.pose, lamps);
    }
    match args.json {
        true => console::print(serde_json::to_string_pretty(&report)? + "\n")?,
        false => console::print(&report)?,
    }
    output.write_png(worst.judgement.picture_with(lamps.as_ref()))?;
    Ok(if report.passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
