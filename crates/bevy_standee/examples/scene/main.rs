//! Draws a scene file through Bevy and the plugin, with no window.
//!
//! ```sh
//! cargo run -p bevy_standee --example scene -- render demo -o demo.png
//! ```

mod offscreen;
mod posing;

use std::error::Error;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use bevy::log::{Level, LogPlugin};
use bevy_standee::{ShadowDebugView, StandeePlugin};
use image::ImageFormat;
use offscreen::Offscreen;
use standee_scene::Scene;

const USAGE: &str = "usage: scene render SCENE -o OUT.png [--size WxH] \
                     [--show color|shadow|coverage|lamps] [--time SECONDS] [--set KEY=VALUE]...";
const SIDES: std::ops::RangeInclusive<u32> = 1..=8192;

struct Request {
    scene: PathBuf,
    output: PathBuf,
    size: [u32; 2],
    show: ShadowDebugView,
    seconds: f32,
    overrides: Vec<String>,
}

fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Request, String> {
    if arguments.next().as_deref() != Some("render") {
        return Err("the command must be `render`".into());
    }
    let (mut scene, mut output, mut overrides) = (None, None, Vec::new());
    let (mut size, mut show, mut seconds) = ([1280, 720], ShadowDebugView::Off, 0.0);
    while let Some(option) = arguments.next() {
        if !option.starts_with('-') && scene.is_none() {
            scene = Some(option.into());
            continue;
        }
        let value = arguments.next().unwrap_or_default();
        let is_bad = || format!("`{option} {value}` is not understood");
        match (option.as_str(), value.as_str()) {
            (_, "") => return Err(is_bad()),
            ("-o" | "--output", _) => output = Some(value.into()),
            ("--size", _) => size = parse_size(&value).ok_or_else(is_bad)?,
            ("--show", "color") => show = ShadowDebugView::Off,
            ("--show", "shadow") => show = ShadowDebugView::Shadow,
            ("--show", "coverage") => show = ShadowDebugView::Coverage,
            ("--show", "lamps") => show = ShadowDebugView::Lamps,
            ("--time", _) => {
                let time = value.parse().ok().filter(|time: &f32| time.is_finite());
                seconds = time.ok_or_else(is_bad)?;
            }
            ("--set", _) => overrides.push(value),
            _ => return Err(is_bad()),
        }
    }
    Ok(Request {
        scene: scene.ok_or("no scene is named")?,
        output: output.ok_or("`-o` must name the picture to write")?,
        size,
        show,
        seconds,
        overrides,
    })
}

fn parse_size(text: &str) -> Option<[u32; 2]> {
    let side = |text: &str| text.parse().ok().filter(|side| SIDES.contains(side));
    let (width, height) = text.split_once('x')?;
    Some([side(width)?, side(height)?])
}

/// The picture may take the place of an earlier one, and of nothing else.
fn check_output(path: &Path, scene: &Scene) -> Result<(), String> {
    let target = path.canonicalize().unwrap_or(path.into());
    let is_replaceable = |file: Metadata| file.is_file() && !file.permissions().readonly();
    if ImageFormat::from_path(&target).ok() != Some(ImageFormat::Png) {
        Err("pictures are PNG, so name it .png".into())
    } else if scene.files().iter().any(|input| input.canonicalize().is_ok_and(|own| own == target))
    {
        Err("the scene reads that file".into())
    } else if !target.metadata().map_or(true, is_replaceable) {
        Err("it is read-only, or isn't a plain file".into())
    } else {
        Ok(())
    }
}

fn render(request: &Request) -> Result<(), Box<dyn Error>> {
    let scene = Scene::open(&request.scene, &request.overrides)?;
    scene.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let cannot_write = |cause| format!("cannot write {}: {cause}", request.output.display());
    check_output(&request.output, &scene).map_err(cannot_write)?;
    let pose = scene.pose(request.seconds);
    let logger = LogPlugin { level: Level::WARN, ..Default::default() };
    let mut offscreen = Offscreen::new((logger, StandeePlugin));
    let mut poser = posing::Poser::without_msaa();
    poser.pose(&mut offscreen, &pose, request.size, request.show);
    let picture = image::DynamicImage::from(offscreen.first_picture());
    let saved = match request.show {
        ShadowDebugView::Shadow | ShadowDebugView::Lamps => {
            picture.into_luma8().save(&request.output)
        }
        _ => picture.into_rgb8().save(&request.output),
    };
    Ok(saved.map_err(|error| cannot_write(error.to_string()))?)
}

fn main() -> ExitCode {
    match parse(std::env::args().skip(1)).map(|request| render(&request)) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
        Err(problem) => {
            eprintln!("{problem}\n{USAGE}");
            ExitCode::from(2)
        }
    }
}
