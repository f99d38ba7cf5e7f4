//! Finding which setting would help, by trying them.

use anyhow::Result;
use serde::Serialize;
use standee::SunShadow;

use super::{Checker, Worst};

/// A change to the scene, and what it was seen to do.
#[derive(Serialize)]
pub struct Advice {
    /// As `--set` takes them.
    pub set: Vec<String>,
    pub wrong_percent: f64,
}

/// The changes that at least halve the wrong pixels, best first.
pub fn find(checker: &mut Checker, worst: &Worst) -> Result<Vec<Advice>> {
    let wrong_share = checker.judged(&worst.comparison).wrong_share();
    let own = worst.pose.sun.shadow;
    let mut advice = Vec::new();
    for trial in trials(worst) {
        let mut pose = worst.pose.clone();
        pose.sun.shadow = trial;
        let set = differences(&own, &trial);
        if set.is_empty()
            || trial.validate().is_err()
            || advice.iter().any(|seen: &Advice| seen.set == set)
        {
            continue;
        }
        let comparison = checker.compare(&pose, Some(&worst.plans))?;
        let share = checker.judged(&comparison).wrong_share();
        if share <= wrong_share / 2.0 {
            let wrong_percent = 100.0 * share;
            advice.push(Advice { set, wrong_percent });
        }
    }
    advice.sort_by(|a, b| a.wrong_percent.total_cmp(&b.wrong_percent));
    Ok(advice)
}

fn trials(worst: &Worst) -> [SunShadow; 6] {
    let (own, default) = (worst.pose.sun.shadow, SunShadow::default());
    let (center, shadowed_radius) = worst.plans[0].shadowed_ball();
    let mut trials = [own; 6];
    trials[0].depth_bias = default.depth_bias;
    trials[1].normal_bias = default.normal_bias;
    (trials[2].depth_bias, trials[2].normal_bias) = (default.depth_bias, default.normal_bias);
    trials[3].resolution = (2 * own.resolution).min(4096).max(own.resolution);
    (trials[4].cascades, trials[4].splits) = (standee::MAX_CASCADES as u32, None);
    // Cascades measure from the camera, and must shade no less than the one map did.
    let to_center = worst.pose.viewpoints[0].position.distance(center.into());
    trials[4].distance = own.distance.map(|distance| (distance + to_center).round());
    // A fitted map stops short of a far horizon.
    trials[5].distance = own.distance.or(Some((4.0 * shadowed_radius).round()));
    trials
}

fn differences(own: &SunShadow, trial: &SunShadow) -> Vec<String> {
    let values = |shadow: &SunShadow| {
        [
            ("depth_bias", shadow.depth_bias),
            ("normal_bias", shadow.normal_bias),
            ("resolution", shadow.resolution as f32),
            ("cascades", shadow.cascades as f32),
            ("distance", shadow.distance.unwrap_or(0.0)),
        ]
    };
    let changed = values(trial)
        .into_iter()
        .zip(values(own))
        .filter(|(new, old)| new != old);
    changed
        .map(|((key, value), _)| format!("sun.shadow.{key}={value}"))
        .collect()
}
