//! Dusk, the moon, and blobs between floors.

use crate::picture::{assert_near, mean_color};
use crate::set::TEXEL;
use crate::{Host, Set};

/// A shorter shadow is left as it is, and a squashed caster doesn't darken its sprite.
pub fn max_length_caps_a_low_suns_shadows(host: &mut dyn Host) {
    let set = Set::with_hero().set("sun.shadow.max_length=2");
    // The top of its head is 30 pixels up.
    for (elevation, length) in [(8.0, 2.0), (45.0, 1.0)] {
        let set = set.sun(0.0, elevation);
        let picture = set.overhead([0.0, 0.0, -2.5], 6.0).assert_as_traced(host, 0.3);
        let shade = picture.profile([0.0; 3], [0.0, 0.0, -5.0]).shaded_length();
        assert_near(shade, length * 30.0 / 16.0, 0.15, &set);
        assert_eq!(set.sun(70.0, elevation).shoot(host).darkened_share("hero"), 0.0, "{set}");
    }
}

/// The moon's shadows then fall the other way.
pub fn the_moon_takes_over_with_no_pop(host: &mut dyn Host) {
    let set = Set::with_hero().set("day={ moon = true }");
    let samples = set.sun(0.0, 1.0).shoot(host).samples("hero");
    // At its own brightness, one level of 255 would be over the 3% that a step may be.
    let bright = set.set("sprite.0.color=[8, 8, 8]");
    let brightness = [0.06, 0.02, -0.02, -0.06]
        .map(|elevation| mean_color(&bright.sun(0.0, elevation).color(host), &samples).y);
    for pair in brightness.windows(2) {
        assert_near(pair[1], pair[0], 0.03 * pair[0], format!("{brightness:?}"));
    }
    let night = set.sun(0.0, -45.0);
    let picture = night.overhead([0.0; 3], 5.0).assert_as_traced(host, 4.0 * TEXEL);
    assert!(picture.light_at([0.0, 0.0, 1.0]) < 0.01 && picture.light_at([0.0, 0.0, -1.0]) > 0.99);
    let [moonlit, moonless] = [night.clone(), night.set("day.moon=false")]
        .map(|set| mean_color(&set.color(host), &samples));
    assert!(
        moonlit.z - moonless.z > 1.5 * (moonlit.x - moonless.x) && moonlit.x > moonless.x,
        "{moonlit} {moonless}"
    );
}

/// Once the jumper is past the platform's edge, it is the ground's.
pub fn a_blob_lands_on_the_first_floor_only(host: &mut dyn Host) {
    let set = Set::plain()
        .mesh("shape = 'box', size = [2, 0.2, 2], position = [0, 2, 0], cast = false")
        .view([0.7, 1.0, 0.0], [0.0, 6.0, 8.0], 6.0);
    let jumping = |x: f32| {
        set.sprite(format!(
            "image = 'figure.png', position = [{x}, 3, 0], blob = 0.5, caster = 'none'"
        ))
    };
    let picture = jumping(0.0).assert_as_traced(host, 4.0 * TEXEL);
    assert_near(picture.light_at([0.0, 2.1, 0.0]), 0.4, 0.02, "the platform");
    assert_eq!(picture.light_at([0.0; 3]), 1.0);
    assert_near(jumping(2.0).shoot(host).light_at([2.0, 0.0, 0.0]), 0.4, 0.02, "the ground");
}
