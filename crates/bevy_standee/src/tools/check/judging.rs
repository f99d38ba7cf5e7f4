//! Tracing a snapshot and judging its frame, away from the game's threads.

use std::collections::BTreeMap;

use bevy::render::renderer::RenderDevice;
use image::{GrayImage, Luma};
use standee_trace::report::Report;
use standee_trace::{Standard, Tracer};

use super::outcome::ShadowReport;
use super::posing::{Posed, pose};
use super::snapshot::Snapshot;
use crate::bevy_patch::CHECK_MARK;

const MOST_NAMES: usize = 5;
/// Reports name a scene file's keys. These are Bevy's for them.
const BEVY_NAMES: [(&str, &str); 3] = [
    ("sun.shadow.", "SunShadow::"),
    ("`unique_shadow`", "`UniqueShadow`"),
    ("`camera.position` and `camera.target`", "the camera's `Transform`"),
];

/// `rows` are the twin's picture, as it came from the GPU.
pub(super) fn judge(snapshot: &Snapshot, rows: &[u8], standard: Standard) -> ShadowReport {
    // The game keeps half of the cores.
    let threads = bevy::tasks::available_parallelism().div_ceil(2);
    match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => pool.install(|| judge_here(snapshot, rows, standard)),
        Err(_) => judge_here(snapshot, rows, standard),
    }
}

fn judge_here(snapshot: &Snapshot, rows: &[u8], mut standard: Standard) -> ShadowReport {
    let Posed { pose, entities, mut exclusions, left_out } = pose(snapshot);
    standard.objects = snapshot.judged.as_ref().map(|judged| {
        (0..entities.len()).filter(|&object| judged.contains(&entities[object])).collect()
    });
    let standard = &standard;
    let [width, height] = snapshot.size;
    let row_bytes = RenderDevice::align_copy_bytes_per_row(4 * width as usize);
    let [mut sun, lamps, marks] = [0, 1, 2].map(|channel| {
        GrayImage::from_fn(width, height, |x, y| {
            Luma([rows[y as usize * row_bytes + 4 * x as usize + channel]])
        })
    });
    if snapshot.plan.is_none() {
        sun.fill(0);
    }
    exclusions.pixels = marks.iter().map(|blue| blue.abs_diff(CHECK_MARK) > 1).collect();
    let plans = Vec::from_iter(&snapshot.plan);
    let tracer = Tracer::following(&pose, snapshot.size, plans.iter().copied());
    // Of those, the pixels that should show something are of shaders that we have no part in.
    let mut unlit_by_us = vec![[0, 0]; entities.len()];
    for (surface, &is_foreign) in tracer.surfaces().iter().zip(&exclusions.pixels) {
        if let Some((object, _)) = surface {
            unlit_by_us[*object][usize::from(is_foreign)] += 1;
        }
    }
    let foreign =
        entities.iter().zip(unlit_by_us).filter(|(_, [ours, foreign])| *ours == 0 && *foreign > 8);
    let mut left_out = left_out;
    left_out.extend(foreign.map(|(&own, _)| {
        (own, "is hidden, or has a shader that shows no debug view, so only its shadow was judged")
    }));

    let tracer = tracer.excluding(exclusions).with_shadow_center(snapshot.sight.shadow_center);
    let judgement = tracer.judge(&sun, &plans, standard);
    let lamps = (!pose.lights.is_empty()).then(|| tracer.judge_lamps(&lamps, standard));
    let mut report = Report::new(&pose, &plans, &judgement, standard);
    (report.scene, report.adapter) =
        (format!("Camera {}", snapshot.name_of(snapshot.camera)), snapshot.adapter.clone());
    if let Some(lamps) = &lamps {
        report.add_lamps(&pose, lamps);
    }
    for text in report.faults.iter_mut().map(|fault| &mut fault.cause).chain(&mut report.notes) {
        *text = BEVY_NAMES
            .iter()
            .fold(std::mem::take(text), |text, (key, name)| text.replace(key, name));
    }
    report.notes.extend(
        snapshot
            .plan
            .is_none()
            .then(|| "No sun's shadows are Standee's, so only lamps were judged.".into()),
    );
    let mut by_reason = BTreeMap::<_, Vec<_>>::new();
    left_out.iter().for_each(|&(entity, reason)| by_reason.entry(reason).or_default().push(entity));
    report.notes.extend(by_reason.into_iter().map(|(reason, own)| {
        let mut names: Vec<_> =
            own.iter().take(MOST_NAMES).map(|&own| snapshot.name_of(own)).collect();
        names.extend((own.len() > MOST_NAMES).then(|| format!("{} more", own.len() - MOST_NAMES)));
        format!("Left out, since each {reason}: {}.", names.join(", "))
    }));
    let findings = [&judgement].into_iter().chain(&lamps).flat_map(|own| &own.findings);
    ShadowReport {
        report,
        picture: judgement.picture_with(lamps.as_ref()),
        faulty: findings.flat_map(|own| &own.objects).map(|&object| entities[object]).collect(),
        left_out,
    }
}
