//! Finding which setting would help, by trying them.

use anyhow::Result;
use standee_scene::{Pose, Scene};
use standee_trace::report::Advice;

use super::checker::{Checked, Checker};
use super::trials;

/// More would bury the best.
const MOST_ADVICE: usize = 3;

/// The changes that make the worst pose pass or, failing those, that halve its faults; best first.
/// None takes the picture further from the truth, so none passes by asking for less.
/// `pose_with` reads the scene again with more overrides, so that what is tried is what is printed.
pub fn find(
    checker: &mut Checker,
    scene: &Scene,
    worst: &Checked,
    pose_with: impl Fn(&[String]) -> Option<Pose>,
) -> Result<Vec<Advice>> {
    let (mut advice, mut tried) = (Vec::<(f64, Advice)>::new(), Vec::new());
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
            let (severity, far_off) = (judgement.severity(), judgement.far_off);
            if severity <= worst.judgement.severity() / 2.0 && far_off <= worst.judgement.far_off {
                advice.push((severity, Advice::new(set, &judgement)));
            }
        }
        if advice.iter().any(|(_, one)| one.passes) {
            advice.retain(|(_, one)| one.passes);
            break;
        }
    }
    // The sort is stable, so among those that pass, the trials' own order decides.
    advice.sort_by(|a, b| a.0.total_cmp(&b.0));
    let best = advice.into_iter().take(MOST_ADVICE);
    Ok(best.map(|(_, one)| one).collect())
}
