//! Distance-aware filtering.

use glam::Vec3;

use crate::close_ups::{ARMOR_Z, armored, strap_shadow_bottom};
use crate::picture::assert_near;
use crate::set::toward;
use crate::{Host, Set};

/// A 2° sun overhead, and a floor at `origin` that is seen from under any caster.
fn floor_at(origin: Vec3, view_height: f32) -> Set {
    Set::plain()
        .set(format!("mesh.0.position={:?}", origin.to_array()))
        .set("sun.angular_diameter=2")
        .sun(0.0, 90.0)
        .view(origin, 0.05 * Vec3::Y, view_height)
        .size([256, 256])
}

/// The floor's own map, which covers about 0.5 m each way.
fn unique(resolution: u32) -> String {
    format!("mesh.0.unique_shadow={{ radius = 0.4, resolution = {resolution} }}")
}

/// Not the map's size, nor its place.
pub fn penumbrae_follow_the_suns_size(host: &mut dyn Host) {
    let suns_own = r#"sun.shadow={ filter = "pcss", distance = 2, resolution = 1024 }"#.to_owned();
    let set_ups = [
        (Vec3::ZERO, unique(512), 1.0 / 512.0),
        (Vec3::ZERO, unique(2048), 1.0 / 2048.0),
        (Vec3::new(200.0, 30.0, -100.0), unique(1024), 1.0 / 1024.0),
        (Vec3::ZERO, suns_own, 4.0 / 1024.0),
    ];
    for (origin, map, texel) in set_ups {
        for (height, expected) in [(0.1, 0.0035), (0.5, 0.0175), (2.0, 0.07_f32)] {
            let position = origin + Vec3::new(-1.0, height, 0.0);
            let plate =
                format!(r#"shape = "plane", size = [2, 2], position = {:?}"#, position.to_array());
            let set = floor_at(origin, 0.12).set(&map).mesh(plate);
            let picture = set.shoot(host);
            let profile = picture.profile(origin - 0.055 * Vec3::X, origin + 0.055 * Vec3::X);
            assert_near(
                profile.penumbra_width(),
                expected,
                (0.15 * expected).max(2.0 * texel),
                &set,
            );
            assert_near(profile.shaded_length(), 0.055, 0.02 * expected + texel, &set);
        }
    }
}

/// No ghost copies, grain or bright specks, with no temporal filter to hide them.
pub fn penumbrae_are_smooth_and_steady(host: &mut dyn Host) {
    for (width, yaw) in [(0.01, 0.0), (0.02, 57.0), (0.1, 30.0)] {
        let bar = format!(
            r#"shape = "box", size = [{width}, 0.002, 2], position = [0, 2, 0], yaw = {yaw}"#
        );
        let set = floor_at(Vec3::ZERO, 0.256).set(unique(1024)).mesh(bar);
        let picture = set.shoot(host);
        let (across, along) = (toward(yaw + 90.0, 0.0), toward(yaw, 0.0));
        for side in [-1.0, 1.0] {
            let outward = picture.profile(Vec3::ZERO, 0.1 * side * across);
            let mut brightest = 0.0_f32;
            for &light in &outward.light {
                assert!(light > brightest - 0.03, "a second band in {set}");
                brightest = brightest.max(light);
            }
            assert_eq!(brightest, 1.0);
            for offset in [0.0, 0.015, 0.03, 0.06].map(|offset| offset * side * across) {
                let lengthwise = picture.profile(offset - 0.08 * along, offset + 0.08 * along);
                assert_near(
                    lengthwise.brightest(),
                    lengthwise.darkest(),
                    0.04,
                    format!("grain in {set}"),
                );
            }
        }
        let errors = set.compare(&picture, 0.003).total;
        assert!(errors.penumbra_error() < 0.02 && errors.wrong() == 0, "{errors:?} in {set}");
        assert!(width < 0.07 || picture.light_at(Vec3::ZERO) == 0.0, "no umbra in {set}");

        let panned = set.view([0.007, 0.0, 0.003], 0.05 * Vec3::Y, 0.256).next_frame(host);
        let [before, after] =
            [picture, panned].map(|frame| frame.profile(-0.1 * across, 0.1 * across).light);
        assert!(before.iter().zip(after).all(|(a, b)| (a - b).abs() < 0.005), "it swims in {set}");
    }
}

/// In one map the roof would hide the strap, and the blocker search would mix the two.
pub fn a_far_roof_neither_blurs_a_strap_nor_leaks(host: &mut dyn Host) {
    let over_strap = Vec3::new(0.0, strap_shadow_bottom(), ARMOR_Z) + 20.0 * toward(0.0, 65.0);
    let set = armored().block("roof", [4.0, 0.1, 4.0], (over_strap - 2.0 * Vec3::X).into());
    let set = set.set("mesh.1.unique_shadow.max_blocker_distance=6");
    let picture = set.shoot(host);
    let at = |x: f32, above_edge: f32| Vec3::new(x, strap_shadow_bottom() + above_edge, ARMOR_Z);

    let cap = 6.0 * 0.53_f32.to_radians();
    let roof_edge = picture.profile(at(-0.09, -0.04), at(0.09, -0.04));
    assert_near(roof_edge.penumbra_width(), cap, 0.2 * cap, "the roof's penumbra");
    assert_near(roof_edge.shaded_length(), 0.09, 0.005, "the roof's edge");
    assert_eq!(picture.profile(at(-0.09, 0.012), at(0.09, 0.012)).brightest(), 0.0, "light leaks");
    let sharpness = |x| picture.profile(at(x, 0.012), at(x, -0.03)).penumbra_width();
    let in_the_open =
        armored().shoot(host).profile(at(0.05, 0.012), at(0.05, -0.03)).penumbra_width();
    assert!(
        in_the_open < 0.008 && sharpness(0.04) < 1.2 * in_the_open,
        "{in_the_open} and {}",
        sharpness(0.04)
    );
}
