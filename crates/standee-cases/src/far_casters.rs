//! The world's shade on a character and around it, which is filtered apart from its own.

use glam::Vec3;
use standee_trace::Tracer;

use crate::close_ups::{knight, knights_face};
use crate::models::Piece;
use crate::set::toward;
use crate::{Host, Set};

/// Slats with gaps as wide as they are, `middle` from the origin.
fn slats(width: f32, middle: Vec3, material: &str) -> Vec<Piece> {
    let slat = |index: u8| {
        let aside = Vec3::Z * 2.0 * width * (f32::from(index) - 15.0);
        Piece::block("slat", [6.0, 0.01, width], (middle + aside).into()).of(material)
    };
    (0..30).map(slat).collect()
}

/// Not even where the sun grazes his facets, under his own maps or the sun's PCSS.
pub fn no_sun_comes_through_a_roof(host: &mut dyn Host) {
    let set = knights_face().block("roof", [12.0, 0.3, 12.0], [0.0, 3.0, 0.0]);
    let suns_own = set.set("mesh.1.unique_shadow=false").set("sun.shadow.filter=pcss");
    for set in [set.clone(), set.set("sun.angular_diameter=10"), suns_own] {
        assert!(set.shoot(host).samples("knight").iter().all(|own| own.light == 0.0), "{set}");
    }
}

/// Of solid leaves, and of blended ones.
pub fn a_canopy_is_soft_and_a_strap_under_it_is_sharp(host: &mut dyn Host) {
    let leaf =
        r#""alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 0.9]}"#;
    for material in ["", leaf] {
        let canopy = slats(0.05, 1.5 * Vec3::Y + 5.0 * toward(-40.0, 42.0), material);
        let set = knight().model("canopy", &canopy, "").perspective(
            1.45 * Vec3::Y,
            [0.1, 0.1, 1.4],
            27.0,
        );
        let picture = set.shoot(host);
        let traced = Tracer::new(&picture.pose, picture.shadow.dimensions().into()).picture(|| ());
        let samples = picture.samples("knight");
        let errors =
            samples.iter().map(|own| (own.light - f32::from(traced[own.pixel][0]) / 255.0).abs());
        let mean = errors.sum::<f32>() / samples.len() as f32;
        assert!(mean < 0.03, "{mean} in {set}");
    }
}

/// A pergola's, from above him, and a fence's from behind. His own shadow is left out.
pub fn a_characters_map_leaves_the_scenerys_shadows_as_they_are(host: &mut dyn Host) {
    let set = Set::plain()
        .mesh("shape = 'box', size = [0.5, 1.8, 0.3], position = [0, 0.9, 0], cast = false")
        .model("pergola", &slats(0.1, 5.0 * toward(0.0, 30.0), ""), "")
        .model("fence", &slats(0.03, Vec3::new(0.0, 0.2, -2.2), ""), "")
        .sun(0.0, 30.0)
        .view([0.0, 0.0, -1.0], [3.0, 8.0, 0.0], 4.5);
    let without = set.shoot(host);
    for filter in ["pcss", "soft"] {
        let with = set.set(format!("mesh.1.unique_shadow.filter={filter}")).shoot(host);
        let pairs = with.samples("ground").into_iter().zip(without.samples("ground"));
        let changed = pairs.filter(|(own, other)| (own.light - other.light).abs() > 0.02);
        assert_eq!(changed.map(|(own, _)| own.position).collect::<Vec<_>>(), [], "{filter}");
    }
}

/// That of a cloud 50 m up is 46 cm wide.
pub fn a_far_casters_penumbra_is_as_wide_as_it_should_be(host: &mut dyn Host) {
    let set = Set::plain().set("mesh.0.unique_shadow={ radius = 1 }").sun(0.0, 90.0);
    let set = set.block("cloud", [4.0, 0.1, 4.0], [2.0, 50.0, 0.0]).overhead([0.0; 3], 0.6);
    let errors = set.compare(&set.shoot(host), 0.003).total;
    assert!(errors.penumbra > 10_000 && errors.penumbra_error() < 0.02, "{errors:?}");
}

/// What is in full shade stays dark.
pub fn a_soft_key_light_leaves_no_lit_bars(host: &mut dyn Host) {
    for degrees in [5, 15] {
        let set = knights_face().set(format!("sun.angular_diameter={degrees}")).size([128, 128]);
        let errors = set.compare(&set.shoot(host), 0.003).total;
        assert!(errors.wrong_share() < 0.005, "{errors:?} in {set}");
    }
}
