//! Finding which setting would help, by trying them.

use anyhow::Result;
use serde::Serialize;
use standee_scene::{Pose, Scene};

use super::checker::{Checked, Checker};
use super::trials;

/// More would bury the best.
const MOST_ADVICE: usize = 3;

/// A change to the scene, and what it was seen to do.
#[derive(Serialize)]
pub struct Advice {
    /// As `--set` takes them.
    pub set: Vec<String>,
    pub passes: bool,
    pub wrong_percent: f64,
    pub found_percent: f64,
    #[serde(skip)]
    severity: f64,
}

/// The changes that make the worst pose pass or, failing those, that halve its faults; best first.
/// `pose_with` reads the scene again with more overrides, so that what is tried is what is printed.
pub fn find(
    checker: &mut Checker,
    scene: &Scene,
    worst: &Checked,
    pose_with: impl Fn(&[String]) -> Option<Pose>,
) -> Result<Vec<Advice>> {
    let (mut advice, mut tried) = (Vec::<Advice>::new(), Vec::new());
    for round in trials::rounds(scene, worst) {
        for set in round {
            if set.is_empty() || tried.contains(&set) {
                continue;
            }
            tried.push(set.clone());
            // A trial may clash with another setting, as a distance can with the splits.
            let Some(pose) = pose_with(&set) else {
                continue;
            };
            let judgement = checker.check(pose)?.judgement;
            if judgement.severity() <= worst.judgement.severity() / 2.0 {
                advice.push(Advice {
                    set,
                    passes: judgement.passed(),
                    wrong_percent: 100.0 * judgement.errors.wrong_share(),
                    found_percent: 100.0 * judgement.found.share(),
                    severity: judgement.severity(),
                });
            }
        }
        if advice.iter().any(|one| one.passes) {
            advice.retain(|one| one.passes);
            break;
        }
    }
    // The sort is stable, so among those that pass, the trials' own order decides.
    advice.sort_by(|a, b| a.severity.total_cmp(&b.severity));
    advice.truncate(MOST_ADVICE);
    Ok(advice)
}
