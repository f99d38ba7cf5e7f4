//! Work that is spared: still casters that are kept from frame to frame, and sprites out of view.

use std::sync::Arc;

use glam::Vec3;
use standee_scene::{Pose, Scene};

use crate::picture::Picture;
use crate::{Host, Set};

/// Frames of a town of 2,025 still boxes and one walker. The camera holds for three frames and
/// then pans; then one box at a time is moved, cut out and hidden, with frames between.
pub fn town_frames() -> Vec<Pose> {
    let walker = r#"shape = "sphere", size = 0.6, position = [0, 1, 0], path = [[3, 1, 0]]"#;
    let mut scene = Set::plain().mesh(walker).block("house", [0.2, 0.5, 0.2], [0.0; 3]).scene();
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
    let mut play = |cache: bool| -> (Vec<Picture>, Vec<usize>) {
        host.cut();
        let take = |mut pose: Pose| {
            pose.sun.shadow.cache = cache;
            let picture = Picture::take(host, pose, [320, 320]);
            (picture, host.reused_maps())
        };
        frames.iter().cloned().map(take).unzip()
    };
    let (cached, reused) = play(true);
    let (uncached, reused_when_off) = play(false);
    let scrolled = reused[3..=7].iter().filter(|&&maps| maps > 0).count();
    assert!(scrolled >= 3, "the pan hardly used the cache: {reused:?}");
    assert_eq!(reused_when_off, vec![0; frames.len()]);
    for (index, (cached, uncached)) in cached.iter().zip(&uncached).enumerate() {
        // An edge that ties with a texel's middle may round the other way after a scroll.
        let differing = cached
            .shadow
            .iter()
            .zip(uncached.shadow.iter())
            .filter(|(a, b)| a.abs_diff(**b) > 1)
            .count();
        assert!(
            differing <= 8 && cached.greatest_change(uncached) < 0.125,
            "{differing} pixels of frame {index}"
        );
    }
    for change in [9, 12, 15] {
        assert!(reused[change - 1] > 0, "nothing was cached before frame {change}: {reused:?}");
        assert!(cached[change].greatest_change(&cached[change - 1]) > 0.9);
    }
}

/// A large batch is culled in chunks, which must lose no sprite and no shadow from beyond the view.
pub fn a_forest_looks_as_its_nearest_trees_alone_do(host: &mut dyn Host) {
    let set = Set::with_hero().sun(80.0, 12.0).overhead([0.0; 3], 10.0);
    let mut scene = set.set("sprite.0.billboard=full").scene();
    let tree = scene.sprites.remove(0);
    for index in 0..2500 {
        // Neighbours in the batch stand far apart.
        let place = index * 977 % 2500;
        let mut tree = tree.clone();
        tree.position = 4.1 * Vec3::new((place % 50 - 25) as f32, 0.0, (place / 50 - 25) as f32);
        scene.sprites.push(tree);
    }
    let mut draw = |scene: &Scene, reach: f32| {
        let mut scene = scene.clone();
        scene.sprites.retain(|tree| tree.position.length() < reach);
        host.color(&scene.pose(0.0), [192; 2])
    };
    let [near, whole] = [30.0, f32::MAX].map(|reach| draw(&scene, reach));
    assert!(whole == near);
    for (x, tree) in (-2..3).zip(&mut scene.sprites) {
        tree.position = Vec3::new(x as f32, 0.0, 1.3);
    }
    let [moved, near] = [f32::MAX, 30.0].map(|reach| draw(&scene, reach));
    assert!(moved == near && moved != whole);
}
