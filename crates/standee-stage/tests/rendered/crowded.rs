//! Random crowded scenes.

use standee_cases::crowded;
use standee_scene::Scene;

use crate::host::{StageHost, gpu};

const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/crowded");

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
