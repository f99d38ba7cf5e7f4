//! What frames draw and upload.

use standee_cases::Set;
use standee_scene::Pose;
use standee_stage::{Error, Show, Stage, Stats};

use crate::host::{bare_gpu, gpu};

fn stats(stage: &mut Stage, pose: &Pose) -> Stats {
    stage.picture(pose, Show::Shadow, [16, 16]).unwrap();
    stage.stats()
}

#[test]
fn still_meshes_are_not_redrawn_while_held_and_few_are_in_a_pan() {
    let mut stage = Stage::new(gpu());
    let frames = standee_cases::cache::town_frames();
    let maps: Vec<_> = frames.iter().map(|pose| stats(&mut stage, pose).maps.remove(0)).collect();
    assert!(maps.iter().all(|map| map.moving_meshes == 1));
    let still: Vec<_> = maps.iter().map(|map| map.still_meshes).collect();
    assert!(
        still[0] > 500 && [1, 2, 8, 11, 14, 17].iter().all(|&held| still[held] == 0),
        "{still:?}"
    );
    assert!(
        still[3..7].iter().filter(|&&drawn| drawn > 0 && drawn < still[0] / 4).count() >= 3,
        "{still:?}"
    );
}

#[test]
fn sprites_take_one_draw_an_atlas_and_upload_only_changes() {
    let mut stage = Stage::new(gpu());
    let mut pose = Set::with_hero().set("mesh=[]").pose();
    let crowd = &mut pose.crowds[0];
    (crowd.sprites, crowd.objects) = (vec![crowd.sprites[0]; 640], vec![0; 640]);
    crowd.sprites[100].position = [f32::NAN; 3];
    let first = stats(&mut stage, &pose);
    assert_eq!((first.maps[0].draws, first.sprite_bytes_uploaded), (1, 48 * 640));
    pose.viewpoints[0].position.x += 3.0;
    pose.sun.toward_sun = [1.0; 3];
    assert_eq!(stats(&mut stage, &pose).sprite_bytes_uploaded, 0);
    pose.crowds[0].sprites[300].position[0] = 1.0;
    assert_eq!(stats(&mut stage, &pose).sprite_bytes_uploaded, 48 * 64);
}

#[test]
fn gpu_times_come_back_for_each_map_only_where_there_are_timestamps() {
    let pose = Set::with_hero().set("sprite.0.unique_shadow={ resolution = 256 }").pose();
    for gpu in [gpu().clone(), bare_gpu(wgpu::Backends::all())] {
        let has_timestamps = gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        let mut stage = Stage::new(&gpu);
        let stats = [(); 3].map(|()| stats(&mut stage, &pose))[2].clone();
        assert_eq!(
            (stats.has_timestamps, stats.gpu_ms.is_some()),
            (has_timestamps, has_timestamps)
        );
        assert_eq!(
            stats.maps.iter().filter_map(|map| map.gpu_ms).count(),
            3 * usize::from(has_timestamps)
        );
    }
}

#[test]
fn a_picture_too_large_is_an_error_and_the_next_frame_works() {
    let (mut stage, pose) = (Stage::new(gpu()), Set::with_hero().pose());
    for size in [[0, 10], [10, 100_000]] {
        assert!(matches!(stage.picture(&pose, Show::Color, size), Err(Error::Size { .. })));
    }
    assert_eq!(stats(&mut stage, &pose).sprites, 1);
}
