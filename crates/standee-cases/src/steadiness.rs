//! Shadows that hold still while the camera moves, and move calmly with the sun.

use glam::Vec3;
use image::GenericImageView;

use crate::picture::{Picture, assert_near};
use crate::set::{TEXEL, toward};
use crate::{Host, Set};

const ORIGINS: [Vec3; 2] = [Vec3::ZERO, Vec3::new(3000.0, 0.0, -2000.0)];

/// A post, 2 m tall, whose corner stands at `origin`.
fn post_at(origin: Vec3) -> Set {
    Set::plain().set(format!("mesh.0.position={:?}", origin.to_array())).block(
        "post",
        [1.0, 2.0, 1.0],
        (origin + Vec3::new(0.5, 1.0, 0.5)).into(),
    )
}

/// Where the top of that corner casts.
fn tip(azimuth: f32, elevation: f32) -> Vec3 {
    let toward_sun = toward(azimuth, elevation);
    2.0 * (Vec3::Y - toward_sun / toward_sun.y)
}

/// Unsnapped, edges crawl.
pub fn a_pan_changes_no_shadow(host: &mut dyn Host) {
    // A tenth of a texel, and a power of two so that `f32` holds it kilometres out.
    let pixel = 1.0 / 512.0;
    for (origin, filter) in [(ORIGINS[0], "hard"), (ORIGINS[0], "soft"), (ORIGINS[1], "soft")] {
        let set = post_at(origin)
            .sun(30.0, 40.0)
            .set("sun.shadow.distance=10")
            .set(format!("sun.shadow.filter={filter}"));
        let start = origin + (tip(30.0, 40.0) / pixel).round() * pixel;
        let mut frames = [0, 1, 2, 3, 5, 8, 13, 37].into_iter().map(|pan: u32| {
            let target = start + Vec3::new(1.0, 0.0, 1.0) * pixel * pan as f32;
            // A new shot each time: steadiness must not rest on the last frame.
            let picture = set.overhead(target, 192.0 * pixel).shoot(host);
            picture.shadow.view(40 - pan, 40 - pan, 150, 150).to_image()
        });
        let first = frames.next().expect("there are frames");
        assert!(first.contains(&0) && first.contains(&255));
        for frame in frames {
            let moved = frame.iter().zip(first.iter()).filter(|(a, b)| a.abs_diff(**b) > 3).count();
            assert!(moved <= 2, "{moved} pixels moved in {set}");
        }
    }
}

/// Nor may a fitted map change its size with every frame.
pub fn an_orbit_changes_no_shadow_and_a_zoom_seldom_does(host: &mut dyn Host) {
    let tip = tip(30.0, 40.0);
    // Points along one of the shadow's edges, where any change of texels shows most.
    let along_edge = |picture: &Picture| picture.profile(tip * 0.95, tip).light;
    let differs = |a: &[f32], b: &[f32]| a.iter().zip(b).any(|(a, b)| (a - b).abs() > 0.03);
    for origin in ORIGINS {
        let fitted =
            post_at(origin).sun(30.0, 40.0).set("sun.shadow={ resolution = 256 }").size([256, 256]);
        for set in [fitted.set("sun.shadow.distance=6"), fitted] {
            host.cut();
            let mut edge_from = |azimuth, height| {
                let mut picture =
                    set.view(origin + tip, 5.0 * toward(azimuth, 75.0), height).next_frame(host);
                let viewpoint = &mut picture.pose.viewpoints[0];
                (viewpoint.position, viewpoint.target) =
                    (viewpoint.position - origin, viewpoint.target - origin);
                along_edge(&picture)
            };
            let orbit = [0.0, 1.0, 50.0, 170.0, 290.0].map(|azimuth| edge_from(azimuth, 1.0));
            assert!(orbit[0].iter().any(|light| (0.2..0.8).contains(light)));
            assert!(!orbit.iter().any(|edge| differs(edge, &orbit[0])), "{set}");
            let zoom: Vec<_> =
                (0..12).map(|step| edge_from(0.0, 1.0 + 0.02 * step as f32)).collect();
            assert!(
                zoom.windows(2).filter(|pair| differs(&pair[0], &pair[1])).count() <= 2,
                "{set}"
            );
        }
    }
}

/// A grid that turns about a far origin sweeps its texels across the scene.
pub fn a_slow_sun_moves_edges_calmly(host: &mut dyn Host) {
    let unrest = ORIGINS.map(|origin| {
        let set =
            post_at(origin).overhead(origin + tip(0.0, 45.0) + Vec3::new(0.25, 0.0, 0.25), 1.0);
        let frames =
            (0..20).map(|frame| set.sun(0.8 - 0.04 * frame as f32, 45.0 + 0.01 * frame as f32));
        host.cut();
        let frames: Vec<_> = frames.map(|set| set.next_frame(host)).collect();
        // The mean place of the side edge, and of the far one.
        let edges = |picture: &Picture| {
            [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)].map(|(inward, along)| {
                let place = |step: u8| {
                    let middle = origin + tip(0.0, 45.0) + along * (0.2 + 0.02 * f32::from(step));
                    picture.profile(middle + inward * 0.15, middle - inward * 0.15).shaded_length()
                };
                (0..20).map(place).sum::<f32>() / 20.0
            })
        };
        let mut unrest = 0.0;
        for pair in frames.windows(2) {
            for (before, after) in edges(&pair[0]).into_iter().zip(edges(&pair[1])) {
                assert_near(after, before, TEXEL / 4.0, format!("an edge at {origin}"));
            }
            unrest += pair[0]
                .shadow
                .iter()
                .zip(pair[1].shadow.iter())
                .map(|(a, b)| f32::from(a.abs_diff(*b)))
                .sum::<f32>();
        }
        unrest
    });
    assert!(unrest[0] > 0.0 && unrest[1] < 1.3 * unrest[0], "{unrest:?}");
}

/// Consecutive frames of a yard with default maps, as the sun goes through these places.
fn yard_frames(
    host: &mut dyn Host,
    view: impl Fn(&Set) -> Set,
    suns: impl Iterator<Item = Vec3>,
) -> Vec<Picture> {
    let yard = Set::plain()
        .set("sun.shadow={ resolution = 512 }")
        .block("wall", [0.3, 3.0, 3.0], [0.0, 1.5, 0.0])
        .block("house", [0.3, 2.0, 2.0], [-3.0, 1.0, -1.8])
        .block("beam", [4.0, 0.3, 0.6], [-2.0, 3.2, 0.3]);
    let mut pose = view(&yard).pose();
    host.cut();
    suns.map(|toward_sun| {
        pose.sun.toward_sun = toward_sun.into();
        Picture::take(host, pose.clone(), [128, 72])
    })
    .collect()
}

fn at_eye_level(yard: &Set) -> Set {
    yard.perspective([-3.0, 0.0, 0.0], [1.0, 1.7, 3.0], 60.0)
}

/// The sum of all pixels' differences.
fn change(from: &Picture, to: &Picture) -> f32 {
    from.shadow.iter().zip(to.shadow.iter()).map(|(a, b)| f32::from(a.abs_diff(*b))).sum()
}

/// Texels that slide over the ground make edges go to and fro.
pub fn a_slow_sun_moves_edges_one_way(host: &mut dyn Host) {
    let diorama = |yard: &Set| yard.perspective([-2.0, 0.0, 0.0], 20.0 * toward(20.0, 45.0), 30.0);
    let at_wall = |yard: &Set| {
        let yard = yard.block("backdrop", [9.0, 4.0, 0.3], [-2.0, 2.0, -1.0]);
        yard.perspective([-3.0, 2.0, -1.0], [0.0, 0.0, 4.5], 50.0)
    };
    type View<'a> = &'a dyn Fn(&Set) -> Set;
    let views: [(View, f32, f32); 3] =
        [(&at_eye_level, 85.0, 35.0), (&diorama, 130.0, 50.0), (&at_wall, 40.0, 25.0)];
    for (view, azimuth, elevation) in views {
        let suns = (0..16_u8).map(|frame| 0.05 * f32::from(frame));
        let suns = suns.map(|turn| toward(azimuth - turn, elevation + turn));
        let frames = yard_frames(host, view, suns);
        let total: f32 = frames.windows(2).map(|pair| change(&pair[0], &pair[1])).sum();
        let net = change(&frames[0], &frames[frames.len() - 1]);
        assert!(net > 2000.0 && total <= 1.5 * net, "{total} against {net} at {azimuth}°");
    }
}

/// Through the fade to a fresh grid, and where the grid stops following the sun's azimuth.
pub fn a_sheared_map_gives_way_without_a_jump(host: &mut dyn Host) {
    for (elevation, rise, count) in [(31.0, -0.04, 72), (79.9, 0.02, 12)] {
        let suns = (0..count).map(|frame: u8| toward(70.0, elevation + rise * f32::from(frame)));
        let frames = yard_frames(host, at_eye_level, suns);
        let changes: Vec<_> = frames.windows(2).map(|pair| change(&pair[0], &pair[1])).collect();
        for around in changes.windows(3) {
            assert!(around[1] <= 6.0 * around[0].midpoint(around[2]), "{changes:?}");
        }
    }
}

/// Not on how far back the camera stands, nor on what is out of view.
pub fn an_orthographic_fit_depends_only_on_what_is_visible(host: &mut dyn Host) {
    let set =
        post_at(Vec3::ZERO).sun(90.0, 45.0).set("sun.shadow={ resolution = 512 }").size([384, 384]);
    let from =
        |set: &Set, distance: f32| set.view([-1.0, 0.0, 0.0], distance * toward(0.0, 50.0), 4.0);
    let near = from(&set, 8.0).shoot(host);
    let large_world =
        set.set("mesh.0.size=[2000, 2000]").block("tower", [9.0, 90.0, 9.0], [-300.0, 45.0, 0.0]);
    for other in [from(&set, 400.0), from(&large_world, 8.0)] {
        let differing = other
            .shoot(host)
            .shadow
            .iter()
            .zip(near.shadow.iter())
            .filter(|(a, b)| a.abs_diff(**b) > 8)
            .count();
        assert!(differing < 20, "{differing} pixels differ in {other}");
    }
    // All in view is within 3.5 m of the target, and the fit may be a third larger.
    let texel = 2.0 * 3.5 * 1.33 / 512.0;
    let width = near.profile([-1.0, 0.0, 0.5], [-1.0, 0.0, 1.5]).penumbra_width();
    assert!(width > 0.0 && width < 4.0 * texel, "the edge is {width} m wide");
}
