//! Judges a picture of a scene's shadow view against the ray tracer, whatever drew it.
//! `scripts/test-web` gives it the browsers' screenshots.
//!
//! ```sh
//! cargo run --example judge -- demo shot.png [--object NAME] [KEY=VALUE]...
//! ```

use std::error::Error;

use standee_scene::Scene;
use standee_stage::{Gpu, Show, Stage};
use standee_trace::{Standard, Tracer};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [scene, picture, rest @ ..] = &arguments[..] else {
        return Err("usage: judge SCENE PICTURE [--object NAME] [KEY=VALUE]...".into());
    };
    let (object, overrides) = match rest {
        [flag, name, overrides @ ..] if flag == "--object" => (Some(name), overrides),
        _ => (None, rest),
    };
    let pose = Scene::open(scene.as_ref(), overrides)?.pose(0.0);
    let mut standard = Standard::default();
    standard.objects =
        object.map(|name| Vec::from_iter(pose.names.iter().position(|own| own == name)));
    let picture = image::open(picture)?.into_luma8();
    let size = picture.dimensions().into();
    // Only for its plans, which say how casters are mirrored.
    let mut stage = Stage::new(&Gpu::new()?);
    stage.picture(&pose, Show::Maps, size)?;
    let plans: Vec<_> = stage.plans().collect();
    let tracer = Tracer::following(&pose, size, plans.iter().copied());
    let judgement = tracer.judge(&picture, &plans, &standard);
    let [found, wrong] = [judgement.found.share(), judgement.errors.wrong_share()];
    println!("{:.1}% of the shadow found, {:.3}% wrong", 100.0 * found, 100.0 * wrong);
    match &judgement.findings[..] {
        [] => Ok(()),
        [first, ..] => Err(first.cause.clone().into()),
    }
}
