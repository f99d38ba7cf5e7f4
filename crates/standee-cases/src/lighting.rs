//! How shadows meet the rest of the lighting.

use glam::Vec3;

use crate::picture::{assert_near, mean_color};
use crate::set::TEXEL;
use crate::{Host, Set, art};

/// The mean linear colour of an object.
fn color_of(host: &mut dyn Host, set: &Set, name: &str) -> Vec3 {
    let samples = set.shoot(host).samples(name);
    mean_color(&set.color(host), &samples)
}

/// A roof that shades all that the default camera sees, and is out of its view.
fn roofed(set: &Set) -> Set {
    set.block("roof", [60.0, 0.1, 60.0], [0.0, 12.0, 0.0])
}

/// Lit by its card's normal, a sprite in side sun would look as if in shade.
pub fn sprites_stay_bright_in_any_sun_and_darken_in_shade(host: &mut dyn Host) {
    let set = Set::with_hero();
    let front = color_of(host, &set.sun(0.0, 30.0), "hero").y;
    for (azimuth, elevation) in [(90.0, 30.0), (180.0, 5.0), (0.0, 90.0)] {
        let set = set.sun(azimuth, elevation);
        assert!(color_of(host, &set, "hero").y >= 0.7 * front, "{set}");
    }
    let in_shade = roofed(&set.sun(90.0, 60.0));
    let shaded = color_of(host, &in_shade, "hero").y;
    assert!(shaded < 0.35 * front, "{shaded} in shade and {front} in sun");
    for shadow in [false, true] {
        let lantern =
            format!(r#"light=[{{ kind = "point", position = [1.2, 1, 0], shadow = {shadow} }}]"#);
        let lit = color_of(host, &in_shade.set(lantern), "hero").y;
        assert!(lit > 2.0 * shaded, "{lit} by a lantern and {shaded} without");
    }
}

/// The art's own normals turn with its flips.
pub fn a_normal_map_shapes_a_sprite(host: &mut dyn Host) {
    let set = Set::with_hero()
        .art("facing-right.png", art::CELL, |_, _| [235, 128, 195, 255])
        .set(r#"sprite.0.normal_map="facing-right.png""#);
    for (flip, bright_side) in [(false, 90.0), (true, -90.0)] {
        let set = set.set(format!("sprite.0.flip_x={flip}"));
        let [bright, dim] = [bright_side, -bright_side]
            .map(|azimuth| color_of(host, &set.sun(azimuth, 20.0), "hero").y);
        assert!(bright > 1.8 * dim, "{bright} and {dim} in {set}");
    }
}

/// Ambient light and lanterns reach into the shade, and the tint colours it.
pub fn shade_takes_away_only_the_sun(host: &mut dyn Host) {
    let lamps = r#"light=[
        { kind = "point", position = [1, 1.5, 1], intensity = 0.5 },
        { kind = "spot", position = [-1, 2, 0], direction = [0, -1, 0], angle = 40 },
    ]"#;
    let set = Set::with_hero().set(lamps).sun(30.0, 70.0);
    for name in ["ground", "hero"] {
        let sunless = color_of(host, &set.set("sun.intensity=0"), name);
        assert_near(color_of(host, &roofed(&set), name).y, sunless.y, 0.005, name);
        assert!(sunless.y > 1.2 * color_of(host, &roofed(&set).set("light=[]"), name).y);
        let tinted =
            color_of(host, &roofed(&set).set("sun.shadow.tint=[0, 0, 0.4]"), name) - sunless;
        assert!(tinted.x.abs() < 0.005 && tinted.z > 0.05, "{name} gains {tinted}");
    }
}

/// A cookie would differ between the sun's map and a character's.
pub fn a_cookie_lines_up_across_maps(host: &mut dyn Host) {
    let stripe = |x: f32| 0.6 + 0.3 * (std::f32::consts::TAU * x).sin();
    let bare = Set::with_hero()
        .art("stripes.png", [64, 4], |x, _| {
            let grey = (255.0 * stripe((x as f32 + 0.5) / 64.0)) as u8;
            [grey, grey, grey, 255]
        })
        .mesh(r#"name = "statue", shape = "box", size = [0.8, 1.2, 0.8], position = [1.4, 0.6, 0]"#)
        .sun(20.0, 50.0);
    let cookie = r#"sun.cookie={ image = "stripes.png", size = 2 }"#;
    for bare in [bare.clone(), bare.set("mesh.1.unique_shadow={ resolution = 1024 }")] {
        let (clear_sky, clouded) = (bare.shoot(host), bare.set(cookie).shoot(host));
        let toward_sun = Vec3::from(clouded.pose.sun.toward_sun);
        for name in ["ground", "hero", "statue"] {
            for (clear, sample) in clear_sky.samples(name).iter().zip(clouded.samples(name)) {
                let on_ground = sample.position - toward_sun * sample.position.y / toward_sun.y;
                assert_near(sample.light, clear.light * stripe(on_ground.x / 2.0), 0.03, name);
            }
        }
    }
    let at_night =
        bare.set("sun.intensity=0").set(r#"light=[{ kind = "point", position = [0, 2, 2] }]"#);
    assert!(at_night.color(host) == at_night.set(cookie).color(host));
}

/// With no maps under lamps, a character's map overrides the sun alone.
pub fn lamps_cast_the_same_beside_a_unique_shadow(host: &mut dyn Host) {
    let set = Set::plain()
        .block("statue", [0.5, 1.0, 0.5], [0.0, 0.5, 0.0])
        .set("sun.intensity=0")
        .set("ambient.intensity=0")
        .overhead(Vec3::ZERO, 4.0);
    let lamp = "position = [2, 2.5, 0], intensity = 8, shadow = true";
    for kind in [r#"kind = "point""#, r#"kind = "spot", direction = [-1, -1, 0], angle = 50"#] {
        let set = set.set(format!("light=[{{ {lamp}, {kind} }}]"));
        let (color, picture) = (set.color(host), set.shoot(host));
        // The top's far edge, at x = -0.25, falls at x = -1.75.
        let red_at = |point: [f32; 3]| color[picture.pixel_of(point).as_uvec2().into()][0];
        let [behind, tip, beyond, beside] =
            [[-0.4, 0.0, 0.0], [-1.65, 0.0, 0.0], [-1.87, 0.0, 0.0], [-0.6, 0.0, 0.7]].map(red_at);
        assert!(
            behind.max(tip) < 10 && beyond.min(beside) > 60,
            "{behind} {tip} {beyond} {beside}: {kind}"
        );
        assert!(
            set.set("mesh.1.unique_shadow={ resolution = 1024, lamps = 0 }").color(host) == color,
            "{kind}"
        );
    }
}

/// Light that ends with the shadows, at the horizon, goes out in one frame.
pub fn the_sun_sets_over_its_last_degrees(host: &mut dyn Host) {
    let set = Set::with_hero()
        .block("wall", [1.0, 2.0, 0.2], [1.4, 1.0, 0.0])
        .block("screen", [0.5, 4.0, 0.1], [1.65, 2.0, 20.0])
        .set("sun.shadow.tint=[0.5, 0.5, 0.5]")
        .set("ambient.intensity=0")
        .set("sun.intensity=0.7")
        .size([96, 96]);
    let day = set.sun(0.0, 3.0).shoot(host);
    let (lit, shaded) = day.samples("wall").into_iter().partition(|sample| sample.light > 0.5);
    let parts: [Vec<_>; 3] = [day.samples("hero"), lit, shaded];
    let mut light_at = |elevation: f32| {
        let color = set.sun(0.0, elevation).color(host);
        parts.each_ref().map(|samples| mean_color(&color, samples).x)
    };
    let lights: Vec<_> = (-1..=7).map(|step| light_at(0.5 * step as f32)).collect();
    for part in 0..parts.len() {
        let shares: Vec<_> = lights.iter().map(|light| light[part] / lights[7][part]).collect();
        let is_gradual = |pair: &[f32]| (0.0..0.3).contains(&(pair[1] - pair[0]));
        assert!(shares[1] == 0.0 && (shares[8] - 1.0).abs() < 0.02, "{part}: {shares:?}");
        assert!(shares[..8].windows(2).all(is_gradual), "{part}: {shares:?}");
    }
    let dusk = set.sun(0.0, 1.5).assert_as_traced(host, 3.0 * TEXEL);
    assert_near(dusk.light_at([1.1, 1.0, 0.1]), 0.5, 0.01, "half way down");
}
