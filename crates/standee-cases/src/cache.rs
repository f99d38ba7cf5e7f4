//! Still casters that are kept from frame to frame.

use std::sync::Arc;

use glam::Vec3;
use standee_scene::Pose;

use crate::picture::Picture;
use crate::{Host, Set};

/// Frames of a town of 2,025 still boxes and one walker. The camera holds for three frames and
/// then pans; then one box at a time is moved, cut out and hidden, with frames between.
pub fn town_frames() -> Vec<Pose> {
    let walker = r#"shape = "sphere", size = 0.6, position = [0, 1, 0], path = [[3, 1, 0]]"#;
    let mut scene = Set::plain()
        .mesh(walker)
        .block("house", [0.2, 0.5, 0.2], [0.0; 3])
        .scene();
    let house = scene.meshes.pop().expect("it was just added");
    for index in 0..45 * 45 {
        let mut house = house.clone();
        house.position = Vec3::new((index % 45 - 22) as f32, 0.5, (index / 45 - 22) as f32) / 2.0;
        scene.meshes.push(house);
    }
    let middle = 2 + 22 * 45 + 22;
    let mut holes = (*scene.pose(0.0).parts[middle].material).clone();
    (holes.alpha_cutoff, holes.color[3]) = (Some(0.5), 0.0);
    let holes = Arc::new(holes);

    let frame = |index: usize| {
        let pan = match index {
            3..7 => Vec3::new(0.9, 0.0, -0.37),
            7 => Vec3::new(-3.0, 0.0, 1.2),
            _ => Vec3::ZERO,
        };
        scene.viewpoints[0].position += pan;
        scene.viewpoints[0].target += pan;
        match index {
            9 => scene.meshes[middle].position.y += 0.5,
            15 => scene.meshes[middle + 2].visible = false,
            _ => (),
        }
        let mut pose = scene.pose(0.1 * index as f32);
        if index >= 12 {
            pose.parts[middle + 1].material = holes.clone();
        }
        pose
    };
    (0..18).map(frame).collect()
}

/// A cached shadow would linger, or be missing where the map has scrolled.
pub fn cached_frames_equal_uncached_ones(host: &mut dyn Host) {
    let mut frames = town_frames();
    for pose in &mut frames {
        // Wide enough to see the map's rim, where scrolling brings casters in.
        pose.viewpoints[0].lens = standee::Lens::Orthographic { height: 12.0 };
    }
    let [cached, uncached] = [true, false].map(|cache| {
        host.cut();
        let take = |mut pose: Pose| {
            pose.sun.shadow.cache = cache;
            Picture::take(host, pose, [320, 320])
        };
        frames.iter().cloned().map(take).collect::<Vec<_>>()
    });
    for (index, (cached, uncached)) in cached.iter().zip(&uncached).enumerate() {
        // An edge that ties with a texel's middle may round the other way after a scroll.
        let differing = (cached.shadow.iter().zip(uncached.shadow.iter()))
            .filter(|(a, b)| a.abs_diff(**b) > 1)
            .count();
        assert!(
            differing <= 8 && cached.greatest_change(uncached) < 0.125,
            "{differing} pixels of frame {index}"
        );
    }
    for change in [9, 12, 15] {
        assert!(cached[change].greatest_change(&cached[change - 1]) > 0.9);
    }
}
