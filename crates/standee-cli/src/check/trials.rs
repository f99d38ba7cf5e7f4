//! The changes worth trying on a scene that failed, as `--set` takes them.
//!
//! Each is empty if the scene has it already, so that nothing is advised that is on.

use standee::{Activation, Filter, Lookup, MAX_CASCADES, Quality, SunShadow, UniqueShadow};
use standee_scene::{CloseUp, Scene};
use standee_trace::Fault;

use super::checker::Checked;

type Trial = Vec<String>;

/// A larger map is a quarter of a gigabyte, which is no advice to give.
const MOST_RESOLUTION: u32 = 4096;
/// How many objects are given a unique shadow, or a better one.
const MOST_CLOSE_UPS: usize = 3;

/// Rounds of trials, each to be made only if none before it passed: undoing one setting, then
/// spending more, then all of it at once.
pub fn rounds(scene: &Scene, worst: &Checked) -> [Vec<Trial>; 3] {
    let mut undoing = defaults(&scene.sun.shadow, worst);
    undoing.extend([drawn_lookups(scene, worst), default_close_ups(scene, worst)]);
    let all_undone = undoing.concat();
    let spending = vec![
        further(worst),
        cascades(worst),
        finer(&scene.sun.shadow),
        better_close_ups(scene, worst),
    ];
    let fitted_cascades = [&all_undone[..], &all_cascades(&scene.sun.shadow)].concat();
    [undoing, spending, vec![all_undone, fitted_cascades]]
}

fn on_sun(is_needed: bool, key: &str, value: impl ToString) -> Trial {
    Vec::from_iter(is_needed.then(|| format!("sun.shadow.{key}={}", value.to_string())))
}

fn has_fault(worst: &Checked, fault: Fault) -> bool {
    worst.judgement.findings.iter().any(|finding| finding.fault == fault)
}

/// Each of the sun's settings that can spoil shadows, back at its default.
fn defaults(own: &SunShadow, worst: &Checked) -> Vec<Trial> {
    let default = SunShadow::default();
    let budget_mib = default.unique_budget >> 20;
    vec![
        on_sun(own.depth_bias != default.depth_bias, "depth_bias", default.depth_bias),
        on_sun(own.normal_bias != default.normal_bias, "normal_bias", default.normal_bias),
        on_sun(own.resolution < default.resolution, "resolution", default.resolution),
        on_sun(own.distance.is_some(), "distance", false),
        on_sun(own.splits.is_some(), "splits", false),
        on_sun(!own.follow_view && own.distance.is_none(), "follow_view", true),
        on_sun(own.filter != Filter::Soft, "filter", "soft"),
        on_sun(own.pullback < default.pullback, "pullback", default.pullback),
        on_sun(has_fault(worst, Fault::Faint), "strength", default.strength),
        on_sun(own.unique_budget < default.unique_budget, "unique_budget", budget_mib),
    ]
}

/// For the sprites whose casters go into walls.
fn drawn_lookups(scene: &Scene, worst: &Checked) -> Trial {
    let findings = worst.judgement.findings.iter();
    let buried = findings.filter(|finding| finding.fault == Fault::Buried);
    buried
        .flat_map(|finding| &finding.objects)
        .filter_map(|object| object.checked_sub(scene.meshes.len()))
        .filter(|&sprite| scene.sprites[sprite].lookup != Lookup::Drawn)
        .map(|sprite| format!("sprite.{sprite}.lookup=drawn"))
        .collect()
}

/// Shadows may end too soon, at the scene's own distance or at a fitted one.
fn further(worst: &Checked) -> Trial {
    let own = worst.pose.sun.shadow.distance;
    let (_, radius) = worst.plans[0].shadowed_ball();
    let may_help =
        has_fault(worst, Fault::CutOff) || own.is_none() && worst.judgement.errors.falsely_lit > 0;
    on_sun(may_help, "distance", (4.0 * radius).ceil())
}

fn cascades(worst: &Checked) -> Trial {
    let own = &worst.pose.sun.shadow;
    if own.cascades as usize == MAX_CASCADES {
        return Trial::new();
    }
    let mut trial = all_cascades(own);
    trial.extend(on_sun(own.splits.is_some(), "splits", false));
    // Cascades measure from the camera, and must shade no less than the one map did.
    if let (1, Some(distance)) = (own.cascades, own.distance) {
        let camera = &worst.pose.viewpoints[0];
        let reach = distance + camera.position.distance(camera.target);
        trial.extend(on_sun(true, "distance", reach.ceil()));
    }
    trial
}

fn all_cascades(own: &SunShadow) -> Trial {
    on_sun((own.cascades as usize) < MAX_CASCADES, "cascades", MAX_CASCADES)
}

fn finer(own: &SunShadow) -> Trial {
    let has_few_samples = own.filter == Filter::Pcss && own.quality != Quality::High;
    [
        on_sun(own.resolution < MOST_RESOLUTION, "resolution", MOST_RESOLUTION),
        on_sun(has_few_samples, "quality", "high"),
    ]
    .concat()
}

/// An object's `unique_shadow` key, and what it holds.
fn close_up(scene: &Scene, object: usize) -> (String, Option<&CloseUp>) {
    let (list, index, close_up) = match object.checked_sub(scene.meshes.len()) {
        None => ("mesh", object, &scene.meshes[object].unique_shadow),
        Some(sprite) => ("sprite", sprite, &scene.sprites[sprite].unique_shadow),
    };
    (format!("{list}.{index}.unique_shadow"), close_up.as_ref())
}

/// The unique shadows in use that are coarser than the default, back at it.
fn default_close_ups(scene: &Scene, worst: &Checked) -> Trial {
    let default = UniqueShadow::default().resolution;
    worst
        .pose
        .characters
        .iter()
        .filter(|character| character.shadow.resolution < default)
        .take(MOST_CLOSE_UPS)
        .map(|character| close_up(scene, character.id as usize).0)
        .map(|key| format!("{key}.resolution={default}"))
        .collect()
}

/// A unique shadow, or a finer one, for the characters whose shadows lack detail.
fn better_close_ups(scene: &Scene, worst: &Checked) -> Trial {
    let findings = worst.judgement.findings.iter();
    let mut objects: Vec<_> = findings
        .filter(|finding| matches!(finding.fault, Fault::Missing | Fault::Smeared))
        .flat_map(|finding| &finding.objects)
        .copied()
        .filter(|&object| !is_scenery(worst, object))
        .take(MOST_CLOSE_UPS)
        .collect();
    objects.sort_unstable();
    objects.dedup();
    let better = |object| {
        let (key, close_up) = close_up(scene, object);
        match close_up.map(|close_up| close_up.shadow) {
            None => Some(format!("{key}=true")),
            Some(own) if own.activation == Activation::Off => {
                Some(format!("{key}.activation=auto"))
            }
            Some(own) => (own.resolution < MOST_RESOLUTION)
                .then(|| format!("{key}.resolution={MOST_RESOLUTION}")),
        }
    };
    objects.into_iter().filter_map(better).collect()
}

/// Whether a mesh is wider than it is far from the camera, as the ground is. A map of its own would
/// be no finer than the sun's.
fn is_scenery(worst: &Checked, object: usize) -> bool {
    let camera = worst.pose.viewpoints[0].position;
    let mut parts = worst.pose.parts.iter().filter(|part| part.object == object);
    parts.any(|part| {
        let half_size = glam::Vec3::from(part.world_bounds.half_size());
        2.0 * half_size.x.max(half_size.z) > camera.distance(part.world_bounds.center().into())
    })
}
