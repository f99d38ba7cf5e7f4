//! Random crowded scenes.

use standee_cases::crowded;
use standee_scene::Scene;

use crate::host::{StageHost, gpu};

const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/crowded");

/// A grazing sun under a roof, a deep stack under a lamp, an alpha of one half, a lamp in a body
/// beside a fence, magnified smoke, and level casters.
#[test]
fn the_hardest_crowded_scenes_are_as_traced() {
    let mut host = StageHost::new(gpu());
    for seed in [151, 54, 85, 130, 273, 289] {
        let failures = crowded::play(&mut host, seed..seed + 1, FOLDER.as_ref());
        assert!(failures.is_empty(), "{failures:?}");
    }
}

#[test]
#[ignore = "it plays as many scenes as STANDEE_SEEDS asks for"]
fn crowded_scenes_are_as_traced() {
    crowded::assert_seeds_pass(&mut StageHost::new(gpu()), FOLDER.as_ref());
}

#[test]
fn a_crowded_scenes_file_is_the_scene_that_was_played() {
    for seed in 0..8 {
        let (set, folder) = (crowded::scene(seed), format!("{FOLDER}-saved/{seed}"));
        set.save(folder.as_ref()).unwrap();
        let saved = Scene::open(format!("{folder}/scene.toml").as_ref(), &[]).unwrap();
        assert_eq!(saved.warnings(), [""; 0], "{seed}");
        let [saved, played] = [saved.pose(0.0), set.pose()];
        assert_eq!(format!("{saved:?}"), format!("{played:?}"), "{seed}");
    }
}
