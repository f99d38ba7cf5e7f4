//! Casters that change which way they stand, or what they show, must not do so in one frame.

use glam::Vec3;
use image::GrayImage;
use standee_scene::Pose;

use crate::lamps::{with_lamp, with_sides};
use crate::{Host, Set};

const SIZE: [u32; 2] = [128, 128];
/// How many times as much as the frames around it a frame may change.
const GREATEST_JUMP: f32 = 6.0;

/// Plays the poses as frames of one shot.
#[track_caller]
fn assert_no_pop(poses: impl Iterator<Item = Pose>, mut render: impl FnMut(&Pose) -> GrayImage) {
    let frames = Vec::from_iter(poses.map(|pose| render(&pose)));
    let change = |pair: &[GrayImage]| {
        pair[0].iter().zip(&*pair[1]).map(|(a, b)| f32::from(a.abs_diff(*b)) / 255.0).sum::<f32>()
    };
    let changes = Vec::from_iter(frames.windows(2).map(change));
    assert!(changes.iter().sum::<f32>() > 100.0, "the shadow hardly moves: {changes:?}");
    for (frame, three) in changes.windows(3).enumerate() {
        // A pixel's worth of change is rounding.
        let neighbours = three[0].max(three[2]).max(1.0);
        assert!(three[1] <= GREATEST_JUMP * neighbours, "a pop after {frame} of {changes:?}");
    }
}

fn steps(count: i8) -> impl Iterator<Item = f32> {
    (-count..=count).map(|step| f32::from(step) + 0.5)
}

/// In steps of 2 cm: right under it, and past its side, where the caster turns round.
pub fn a_walk_by_a_lamp_has_no_pop(host: &mut dyn Host) {
    let set = Set::with_hero().view(Vec3::ZERO, [0.0, 6.0, 6.0], 4.0);
    for (lamp, way) in [([0.0, 3.0, 0.0], Vec3::X), ([0.0, 3.0, 0.0], Vec3::Z), ([3.0; 3], Vec3::Z)]
    {
        let set = with_lamp(&set, [lamp[0], lamp[1], 0.0], "");
        let at = |step| set.set(format!("sprite.0.position={}", 0.02 * step * way)).pose();
        host.cut();
        assert_no_pop(steps(8).map(at), |pose| host.lamps(pose, SIZE));
    }
}

/// It crosses the zenith, the camera's side, and the line between two of a sprite's directions.
pub fn a_suns_day_has_no_pop(host: &mut dyn Host) {
    let hero = Set::with_hero().view(Vec3::ZERO, [0.0, 6.0, 6.0], 4.0);
    let over_zenith = |step: f32| hero.sun(90_f32.copysign(step), 90.0 - 0.2 * step.abs()).pose();
    let past_side = |step: f32| hero.sun(94.0 + 0.4 * step, 45.0).pose();
    let past_diagonal = |step: f32| with_sides().sun(45.0 + 1.5 * step, 45.0).pose();
    for at in [&over_zenith as &dyn Fn(f32) -> Pose, &past_side, &past_diagonal] {
        host.cut();
        assert_no_pop(steps(10).map(at), |pose| host.shadow(pose, SIZE));
    }
}
