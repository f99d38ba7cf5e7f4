//! Casters that let some light through: smoke, ghosts and veils.

use glam::Vec3;

use crate::art::{self, CELL};
use crate::lamps::with_lamp;
use crate::models::Piece;
use crate::picture::{Picture, assert_near};
use crate::what_casts::veil;
use crate::{Host, Set};

const FILTERS: [&str; 3] = ["hard", "soft", "pcss"];

/// The sun is at 45° from +Z, and `slab.png` is a whole cell.
fn plain() -> Set {
    Set::plain().art("slab.png", CELL, |_, _| art::GREY).sun(0.0, 45.0)
}

/// Cards along the line from a point of the ground to the sun, each of which it goes through.
fn with_puffs(set: &Set, count: u8, keys: &str) -> Set {
    (0..count).fold(set.clone(), |set, index| {
        let along = 0.15 * f32::from(index);
        set.sprite(format!("position = [0, {along}, {along}], {keys}"))
    })
}

#[track_caller]
fn assert_even(picture: &Picture, light: f32, set: &Set) {
    let shade = picture.profile([-0.4, 0.0, -0.6], [0.4, 0.0, -1.2]);
    assert_near(shade.darkest(), light, 0.03, set);
    assert_near(shade.brightest(), light, 0.03, set);
}

/// The light under a stack is the product of its parts' clearness.
pub fn half_clear_shadows_add_up(host: &mut dyn Host) {
    let set =
        plain().art("mist.png", CELL, |_, _| [200, 200, 200, 51]).overhead([0.0, 0.0, -1.0], 2.0);
    let fading = |opacity: f32| format!("image = 'slab.png', opacity = {opacity}");
    let veils = [3.0, 3.2].map(|y| Piece::sheet("veil", 2.0, [0.0, y, y - 1.0]).of(veil(0.45)));
    let blended = with_puffs(&set, 3, "image = 'mist.png', alpha = 'blend'");
    for (set, light) in [
        (with_puffs(&set, 2, &fading(0.5)), 0.25),
        (with_puffs(&set, 10, &fading(0.3)), 0.7_f32.powi(10)),
        (with_puffs(&set, 20, &fading(0.03)), 0.97_f32.powi(20)),
        (blended.model("veils", &veils, ""), 0.8_f32.powi(3) * 0.55_f32.powi(2)),
    ] {
        for filter in FILTERS {
            let set = set.set(format!("sun.shadow.filter={filter}"));
            assert_even(&set.shoot(host), light, &set);
        }
    }
}

/// For a point light and for a spot.
pub fn half_clear_shadows_add_up_under_a_lamp(host: &mut dyn Host) {
    let set = with_puffs(&plain(), 4, "image = 'slab.png', opacity = 0.3");
    let point = with_lamp(&set.overhead([0.0, 0.0, -1.0], 2.0), [0.0, 5.0, 4.0], "");
    let spot = point.set("light.0.kind=spot").set("light.0.direction=[0, -1, -1]");
    let sheet = Piece::sheet("veil", 2.0, [0.0, 3.0, 2.0]).of(veil(0.5));
    for (set, light) in [(point.model("veil", &[sheet], ""), 0.5), (spot, 1.0)] {
        // The lamps' view is paler where the light is faint, so a solid shadow gives the scale.
        let [shade, solid] = [set.lamps_as_traced(host), set.set("sprite.0.opacity=1").lamps(host)]
            .map(|picture| 1.0 - picture.light_at([0.0, 0.0, -1.0]));
        assert_near(1.0 - shade / solid, light * 0.7_f32.powi(4), 0.03, &set);
    }
}

/// With no rings.
pub fn a_gradient_casts_a_gradient(host: &mut dyn Host) {
    let set = plain()
        .art("ramp.png", [256, 256], |x, _| [200, 200, 200, x as u8])
        .sprite("image = 'ramp.png', alpha = 'blend', pixels_per_meter = 128")
        .overhead([0.0, 0.0, -1.0], 2.2);
    for filter in FILTERS {
        let set = set.set(format!("sun.shadow.filter={filter}"));
        let picture = set.shoot(host);
        for x in (-45..=45).map(|step| 0.02 * step as f32) {
            assert_near(picture.light_at([x, 0.0, -1.0]), (1.0 - x) / 2.0, 0.02, &set);
        }
    }
}

/// With no moiré.
pub fn a_fading_unique_shadow_is_even(host: &mut dyn Host) {
    let set = plain()
        .sprite("image = 'slab.png', opacity = 0.5, unique_shadow = { activation = 'on' }")
        .perspective([0.0, 0.0, -0.9], [2.5, 2.5, -2.0], 40.0);
    assert_even(&set.shoot(host), 0.5, &set);
}

/// A sprite takes the shade of the smoke between it and the light, and no other.
pub fn smoke_shades_only_what_is_behind_it(host: &mut dyn Host) {
    let set = plain()
        .sprite("name = 'first', image = 'figure.png', position = [2, 0.5, 0], opacity = 0.6")
        .sprite("name = 'last', image = 'figure.png', position = [-2, 0, 0]")
        .art("cloud.png", [96, 96], |_, _| art::GREY)
        .sprite("image = 'cloud.png', opacity = 0.3, position = [0.2, 0, 0]")
        .sprite("image = 'cloud.png', opacity = 0.3, position = [-0.2, 0, 0]")
        .set("sprite.2.cast_only=true")
        .set("sprite.3.cast_only=true")
        .sun(90.0, 10.0)
        .view(Vec3::Y, [0.0, 1.0, 8.0], 6.0);
    let lamplit = with_lamp(&set, [3.8, 2.0, 0.0], "");
    for picture in [set.shoot(host), lamplit.lamps(host)] {
        assert_eq!(picture.darkened_share("first"), 0.0);
    }
    let (set, lamplit) = (set.set("sprite.0.caster=none"), lamplit.set("sprite.0.caster=none"));
    for picture in [set.shoot(host), lamplit.lamps(host)] {
        for sample in picture.samples("last") {
            assert_near(sample.light, 0.49, 0.03, sample.position);
        }
    }
}

/// Each of a point light's faces has a veil of its own.
pub fn half_clear_shadows_fall_all_round_a_lamp(host: &mut dyn Host) {
    let places = [[1.5, 0.0, 0.4], [-1.5, 0.0, -0.4], [-0.4, 0.0, 1.5], [0.4, 0.0, -1.5]];
    let set = places.iter().fold(plain(), |set, place| {
        set.sprite(format!("image = 'figure.png', opacity = 0.6, position = {place:?}"))
    });
    let picture =
        with_lamp(&set.overhead([0.0; 3], 9.0), [0.0, 2.6, 0.0], "").lamps_as_traced(host);
    for place in places {
        assert_near(picture.light_at(1.8 * Vec3::from(place)), 0.4, 0.05, format!("{place:?}"));
    }
}
