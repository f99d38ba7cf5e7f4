//! A character's own maps under lamps, and under a key light that isn't the sun.

use glam::Vec3;
use standee_trace::{EdgeWidth, Standard, Tracer};

use crate::close_ups::{ARMOR_Z, STRAP_Y, armored, assert_gradual, knight};
use crate::lamps::with_lamp;
use crate::picture::{Picture, assert_near};
use crate::set::toward;
use crate::{Host, Set};

fn at_night(set: Set) -> Set {
    set.sun(0.0, -20.0)
}

/// Up to 2% of what is truly shaded may be wrong, clear of edges.
pub fn a_lamp_casts_a_characters_fine_shadows(host: &mut dyn Host) {
    let set = at_night(knight()).perspective(1.4 * Vec3::Y, [0.2, 0.1, 1.6], 27.0);
    let point = with_lamp(&set, [-1.5, 3.0, 1.5], "");
    let spot = point.set("light.0.kind=spot").set("light.0.direction=[1, -1, -1]");
    for set in [point, spot] {
        let picture = set.lamps(host);
        let tracer = Tracer::new(&picture.pose, picture.shadow.dimensions().into());
        let mut standard = Standard::default();
        (standard.edge_width, standard.objects) = (EdgeWidth::Meters(0.003), Some(vec![1]));
        let judgement = tracer.judge_lamps(&picture.shadow, &standard);
        let (wrong, shaded) = (judgement.errors.wrong() as f64, judgement.found.cast);
        assert!(shaded > 1000.0 && wrong < 0.02 * shaded, "{wrong} of {shaded} in {set}");
    }
}

/// A plate hangs halfway between the lamp and the armour, so its penumbra is as wide as the lamp.
pub fn a_lamps_shadow_is_as_soft_as_the_lamp_is_wide(host: &mut dyn Host) {
    let middle = Vec3::new(0.0, 1.0, ARMOR_Z);
    let set = at_night(armored()).block(
        "plate",
        [1.0, 1.0, 0.002],
        (middle + Vec3::new(0.5, 0.0, 1.5)).into(),
    );
    for radius in [0.02_f32, 0.06] {
        let set = with_lamp(&set, (middle + 3.0 * Vec3::Z).into(), &format!("radius = {radius},"));
        let picture = set.view(middle, Vec3::Z, 0.25).lamps(host);
        let profile = picture.profile(middle - 0.1 * Vec3::X, middle + 0.1 * Vec3::X);
        assert_near(profile.penumbra_width(), 2.0 * radius, 0.3 * radius, &set);
    }
}

/// With one map for two lamps, the second grows brighter. The strap's shadow from the first fades.
pub fn a_map_passes_from_lamp_to_lamp_without_a_pop(host: &mut dyn Host) {
    let lamp = |at: [f32; 3]| {
        format!("{{ kind = 'point', position = {at:?}, range = 90, shadow = true }}")
    };
    let set = at_night(armored()).set(format!(
        "light=[{}, {}]",
        lamp([0.0, 12.0, 5.0]),
        lamp([0.0, 3.0, 40.0])
    ));
    let set = set.set("mesh.1.unique_shadow={ resolution = 512, lamps = 1 }");
    let [before, after] =
        [1, 100].map(|intensity| set.set(format!("light.1.intensity={intensity}")).pose());
    host.cut();
    let poses = [&before].into_iter().chain([&after; 26]);
    let frames =
        poses.map(|pose| Picture { shadow: host.lamps(pose, [48, 48]), pose: pose.clone() });
    assert_gradual(&Vec::from_iter(frames));
}

/// It is within his bounds, where no one map can hold him.
pub fn a_lamp_that_is_too_near_keeps_its_own_map(host: &mut dyn Host) {
    let set = with_lamp(&at_night(armored()), [0.1, STRAP_Y + 0.2, 0.4], "").view(
        Vec3::Y,
        4.0 * Vec3::Z,
        2.0,
    );
    let without = set.set("mesh.1.unique_shadow=false").lamps(host);
    assert!(set.lamps(host).greatest_change(&without) < 0.01);
}

/// From below, the strap's shadow falls upward. From the side, it stays level.
pub fn a_key_light_may_be_level_or_shine_from_below(host: &mut dyn Host) {
    let set = armored().set("mesh.0.visible=false").set("sun.shadow.sets=false");
    for (azimuth, elevation) in [(0.0, -60.0), (70.0, 0.0)] {
        let set = set
            .block("stud", [0.01, 0.01, 0.002], [0.0, STRAP_Y - 0.06, ARMOR_Z + 0.011])
            .sun(azimuth, elevation);
        let sun = toward(azimuth, elevation);
        let landing = Vec3::new(0.0, STRAP_Y - 0.06, ARMOR_Z + 0.011) - sun * 0.011 / sun.z;
        let picture = set.assert_as_traced(host, 0.003);
        assert_eq!(
            [landing, landing + 0.03 * Vec3::X.with_y(-0.5)].map(|at| picture.light_at(at)),
            [0.0, 1.0],
            "{set}"
        );
    }
}
