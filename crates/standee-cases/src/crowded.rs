//! Random crowded scenes, with things touching, stacked and indoors, judged by the ray tracer.

mod scenes;

use std::ops::Range;
use std::path::Path;

use standee_trace::{Finding, Standard, Tracer};

pub use scenes::scene;

use crate::Host;

const SIZE: [u32; 2] = [240, 135];

/// A seed whose scene was drawn wrong.
#[derive(Debug)]
pub struct Failure {
    /// What [`scene`] makes it from.
    pub seed: u64,
    /// Under the sun, and then under the lamps.
    pub findings: Vec<Finding>,
}

/// Judges each seed's scene under its sun and its lamps. One that fails gets a folder in `folder`,
/// named for its seed, with `scene.toml`, that file's art, `faults.txt` and the check's picture.
pub fn play(host: &mut dyn Host, seeds: Range<u64>, folder: &Path) -> Vec<Failure> {
    seeds.filter_map(|seed| judge(host, seed, &folder.join(seed.to_string()))).collect()
}

/// [Plays](play) the seeds that `STANDEE_SEEDS` names, such as `0..300` or `17`, and panics if any
/// fails.
pub fn assert_seeds_pass(host: &mut dyn Host, folder: &Path) {
    let text = std::env::var("STANDEE_SEEDS").unwrap_or_else(|_| "0..20".into());
    let number = |text: &str| text.trim().parse().expect("STANDEE_SEEDS is like 0..300, or 17");
    let seeds: Range<u64> = match text.split_once("..") {
        Some((first, end)) => number(first)..number(end),
        None => number(&text)..number(&text) + 1,
    };
    assert!(!seeds.is_empty(), "STANDEE_SEEDS={text} names no seed");
    let failed = Vec::from_iter(play(host, seeds, folder).into_iter().map(|own| own.seed));
    assert!(failed.is_empty(), "of the seeds {text}, {failed:?} failed; see {}", folder.display());
}

fn judge(host: &mut dyn Host, seed: u64, folder: &Path) -> Option<Failure> {
    let (set, standard) = (scene(seed), Standard::default());
    let pose = set.pose();
    let tracer = Tracer::new(&pose, SIZE);
    host.cut();
    let sun = tracer.judge(&host.shadow(&pose, SIZE), &[], &standard);
    let has_lamps = !pose.lights.is_empty();
    let lamps = has_lamps.then(|| tracer.judge_lamps(&host.lamps(&pose, SIZE), &standard));
    let findings = [&sun].into_iter().chain(&lamps).flat_map(|own| own.findings.clone());
    let findings: Vec<_> = findings.collect();

    // An earlier run may have left one.
    _ = std::fs::remove_dir_all(folder);
    if findings.is_empty() {
        eprintln!("seed {seed}: passed");
        return None;
    }
    let line = |Finding { fault, severity, objects, cause, .. }: &Finding| {
        let names = Vec::from_iter(objects.iter().take(3).map(|&own| &pose.names[own]));
        format!(
            "seed {seed}: {} ({severity:.1} times the limit) on {names:?}. {cause}\n",
            fault.name()
        )
    };
    let faults: String = findings.iter().map(line).collect();
    eprint!("{faults}");
    set.save(folder).expect("the folder is writable");
    std::fs::write(folder.join("faults.txt"), faults).expect("the folder is writable");
    let picture = sun.picture_with(lamps.as_ref());
    picture.save(folder.join("check.png")).expect("the folder is writable");
    Some(Failure { seed, findings })
}
