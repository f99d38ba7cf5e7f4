//! Where blobs stop.

use standee::{Aabb, Blob, Camera, Lens, Planner, Shot, Sun};

/// A jumper's feet are this far above the ground.
const HEIGHT: f32 = 3.0;

fn blob() -> Blob {
    Blob::new([0.0, HEIGHT, 0.0], 0.5)
}

/// A square slab under the jumper.
fn slab(width: f32, bottom: f32, top: f32) -> Aabb {
    let half = width / 2.0;
    Aabb::new([-half, bottom, -half], [half, top, half])
}

fn planned(blob: Blob, receivers: &[Aabb]) -> Planner {
    let lens = Lens::Orthographic { height: 8.0 };
    let camera = Camera::looking_at([0.0, 6.0, 8.0], [0.0; 3], lens, 1.0);
    let (sun, blobs) = (Sun::new([1.0; 3]), [blob]);
    let mut planner = Planner::default();
    planner.plan(Shot::new(&camera, &sun).receivers(receivers).blobs(&blobs));
    planner
}

fn lowest_reached(planner: &Planner) -> f32 {
    planner.last_plan().blobs()[0].column().min[1]
}

#[test]
fn a_blob_stops_under_the_first_box_below_it() {
    let floors = [slab(40.0, 0.0, 0.0), slab(2.0, 1.9, 2.1)];
    let lowest = lowest_reached(&planned(blob(), &floors));
    assert!((1.5..1.9).contains(&lowest), "{lowest}");
}

#[test]
fn a_blob_passes_its_jumper_a_coin_and_a_platform_beside_it() {
    let jumper = slab(1.5, HEIGHT, HEIGHT + 2.0);
    let coin = slab(0.4, 2.0, 2.4);
    let beside = Aabb::new([0.2, 1.9, -2.0], [4.0, 2.1, 2.0]);
    for other in [jumper, coin, beside] {
        let lowest = lowest_reached(&planned(blob(), &[other, slab(40.0, 0.0, 0.0)]));
        assert!((-0.6..0.0).contains(&lowest), "{lowest} with {other:?}");
    }
}

#[test]
fn a_hosts_triangles_overrule_the_boxes() {
    let balcony_with_a_gap = [slab(6.0, 1.9, 2.1)];
    let ground = [[[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]]];
    let landed_first = planned(blob().landed(ground), &balcony_with_a_gap);
    let mut landed_after = planned(blob(), &balcony_with_a_gap);
    landed_after.land_blobs(|blob| blob.landed(ground));
    for planner in [landed_first, landed_after] {
        let lowest = lowest_reached(&planner);
        assert!((-0.6..0.0).contains(&lowest), "{lowest}");
    }
}

#[test]
fn of_too_many_blobs_the_smallest_on_screen_are_left_out() {
    let lens = Lens::Perspective { fov_y: 0.8 };
    let camera = Camera::looking_at([0.0, 6.0, 12.0], [0.0, 0.0, -10.0], lens, 1.7);
    let row = (0..40_u8).map(|step| Blob::new([0.0, 0.0, -f32::from(step)], 0.5));
    let behind_camera = Blob::new([0.0, 0.0, 20.0], 5.0);
    let blobs: Vec<_> = row.rev().chain([behind_camera]).collect();
    let (sun, mut planner) = (Sun::new([1.0; 3]), Planner::default());
    let plan = planner.plan(Shot::new(&camera, &sun).blobs(&blobs));
    let mut distances: Vec<_> = plan.blobs().iter().map(|blob| -blob.position[2] as i8).collect();
    distances.sort_unstable();
    assert_eq!(distances, Vec::from_iter(0..32));
    assert_eq!(plan.missing_blob_count(), 8);
}
