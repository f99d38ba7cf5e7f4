//! Sprites that bend, overlap and change their looks.

use glam::Vec3;
use image::RgbaImage;

use crate::picture::{assert_near, is_mostly, mean_color};
use crate::set::{TEXEL, toward};
use crate::{Host, Set, art};

fn count_of(picture: &RgbaImage, channel: usize) -> f32 {
    picture.pixels().filter(|pixel| is_mostly(pixel, channel)).count() as f32
}

/// The shadow is of what is drawn, however it is rolled, sheared or turned.
pub fn a_bent_sprite_casts_as_it_is_drawn(host: &mut dyn Host) {
    let raised = Set::with_hero().set("sprite.0.position=[0, 0.8, 0]");
    // Under a sun in front at 45°, the shadow is the figure laid flat, 0.8 m behind it.
    let flat = raised.sun(0.0, 45.0).overhead([0.003, 0.0, -1.507], 5.0);
    let (area, upright) = flat.shoot(host).shade_on_ground();
    let (left, up) = (-upright.x, -upright.y - 0.8);
    for (key, x, height) in [("roll=90", -up, -left), ("shear=0.5", 0.5 * up - left, up)] {
        let (own_area, middle) = flat.set(format!("sprite.0.{key}")).shoot(host).shade_on_ground();
        assert_near(own_area, area, 0.03 * area, key);
        assert_near(middle.x, x, 0.02, key);
        assert_near(-middle.y - 0.8, height, 0.02, key);
    }

    let modes = [
        "roll = 70",
        "roll = -40, shear = 0.4, flip_x = true",
        "roll = 25, billboard = 'full', scale = [1.3, 0.8]",
        "shear = -0.6, caster = 'as-drawn'",
        "billboard = 'fixed', yaw = 30, pitch = -50, roll = 20",
        "billboard = 'flat', roll = 60, shear = 0.3",
        "roll = 30, outline = { width = 2 }, lookup = 'caster'",
    ];
    for (index, keys) in modes.into_iter().enumerate() {
        let hero = format!("name = 'hero', image = 'figure.png', position = [0, 0.8, 0], {keys}");
        for (azimuth, elevation) in [(60.0 + 47.0 * index as f32, 35.0), (-80.0, 80.0)] {
            let set = Set::plain().sprite(&hero).sun(azimuth, elevation);
            let picture = set.assert_as_traced(host, 3.0 * TEXEL);
            assert_eq!(picture.darkened_share("hero"), 0.0, "{set}");
        }
    }
}

/// Every side-scroller has them.
pub fn sprites_at_one_depth_never_fight(host: &mut dyn Host) {
    let card = |x: f32, color: &str, order: i8| {
        format!("image = 'card.png', position = [{x}, 0, 0], color = {color}, order = {order}")
    };
    let stage = Set::plain()
        .art("card.png", art::CELL, |_, _| art::GREY)
        .set("ambient.intensity=1")
        .perspective(Vec3::Y, [0.0, 2.0, 6.0], 35.0);
    for (orders, opacity) in [([0, 0], 1.0), ([1, 0], 1.0), ([-1, 0], 1.0), ([0, 0], 0.9)] {
        let fronts = [-0.53, -0.31, -0.07, 0.2, 0.41].map(|x| {
            let set = stage
                .sprite(card(0.0, "[1, 0, 0]", orders[0]))
                .sprite(card(x, "[0, 0, 1]", orders[1]))
                .set(format!("sprite.0.opacity={opacity}"))
                .set(format!("sprite.1.opacity={opacity}"));
            // Both cover the middle of the picture.
            let middle = image::imageops::crop_imm(&set.color(host), 90, 60, 12, 75).to_image();
            let reds = middle.pixels().filter(|pixel| pixel[0] > pixel[2]).count();
            assert!(reds == 0 || reds == 12 * 75, "{reds} red pixels in {set}");
            reds > 0
        });
        let expected = if orders[0] == 0 { fronts[0] } else { orders[0] > 0 };
        assert_eq!(fronts, [expected; 5], "with orders {orders:?}");
    }
}

/// A crate in three-quarter view stands on the middle of its footprint.
pub fn art_below_the_pivot_is_drawn_over_the_ground(host: &mut dyn Host) {
    for billboard in ["upright", "full"] {
        let set = Set::with_hero()
            .set("sprite.0.color=[1, 0, 0]")
            .set(format!("sprite.0.billboard={billboard}"))
            .set("sprite.0.pivot=[12, 24]");
        let whole = count_of(&set.set("mesh.0.visible=false").color(host), 0);
        assert!(count_of(&set.color(host), 0) < 0.85 * whole);
        let over = set.set("sprite.0.over_ground=true");
        assert_near(count_of(&over.color(host), 0), whole, 0.03 * whole, &over);
        let picture = over.assert_as_traced(host, 3.0 * TEXEL);
        assert_eq!(picture.darkened_share("hero"), 0.0, "{over}");
    }
}

/// Brightness, a hit flash, glow and an outline.
pub fn looks_change_a_sprites_colour(host: &mut dyn Host) {
    let set = Set::with_hero()
        .set("sun.intensity=0.2")
        .art("spots.png", art::CELL, |_, y| [0, 255 * u8::from(y >= 16), 0, 255]);
    let samples = set.shoot(host).samples("hero");
    let picture = set.shoot(host);
    let waist = picture.pixel_of(Vec3::Y).y;
    let (top, bottom): (Vec<_>, Vec<_>) = picture
        .samples("hero")
        .into_iter()
        .filter(|sample| (sample.pixel.1 as f32 - waist).abs() > 2.0)
        .partition(|sample| (sample.pixel.1 as f32) < waist);
    let mut with = |key: &str| set.set(format!("sprite.0.{key}")).color(host);
    let plain = mean_color(&with("roll=0"), &samples);
    for (key, expected) in [
        ("color=[3, 1, 0.5]", plain * Vec3::new(3.0, 1.0, 0.5)),
        ("overlay={ color = [0.6, 0, 0] }", 0.6 * Vec3::X),
        ("overlay={ amount = 0.25 }", 0.75 * plain + 0.25),
        ("glow=[0, 0, 0.4]", plain + 0.4 * Vec3::Z),
        ("unlit=true", Vec3::splat((150_f32 / 255.0).powf(2.2))),
    ] {
        let color = mean_color(&with(key), &samples);
        assert!(color.abs_diff_eq(expected, 0.02), "{key}: {color}, not {expected}");
    }
    let mapped = with("glow_map='spots.png'");
    assert!(mean_color(&mapped, &top).abs_diff_eq(plain, 0.01));
    assert!(mean_color(&mapped, &bottom).y > 0.8);

    let is_solid =
        |x: i32, y: i32| x >= 0 && (0..32).contains(&y) && art::figure(x as u32, y as u32);
    let is_near = |x, y| (-1..=1).any(|dy| (-1..=1).any(|dx| is_solid(x + dx, y + dy)));
    let pixels = (-1..32).flat_map(|y| (-1..25).map(move |x| (x, y)));
    let ring = pixels.filter(|&(x, y)| is_near(x, y) && !is_solid(x, y)).count() as f32;
    // Four screen pixels to each of the art's.
    let front = set.view(Vec3::Y, 5.0 * Vec3::Z, 3.0).set("mesh.0.position=[0, -9, 0]");
    let outlined = front.set("sprite.0.outline={ color = [1, 0, 0] }").color(host);
    let under_feet = 14.0;
    assert_near(count_of(&outlined, 0) / 16.0, ring + under_feet, 2.0, "the outline");
}

/// It stands in for a roof that would hide the room, or for a first-person hero.
pub fn a_sprite_can_cast_without_being_drawn(host: &mut dyn Host) {
    let set = Set::with_hero().set("sprite.0.color=[1, 0, 0]").set("sprite.0.cast_only=true");
    assert_eq!(count_of(&set.color(host), 0), 0.0);
    let picture = set.assert_as_traced(host, 3.0 * TEXEL);
    let chest = Vec3::Y - toward(30.0, 40.0) / toward(30.0, 40.0).y;
    assert_eq!(picture.light_at(chest), 0.0);
}

/// He lies along X, under a sun and a lamp that shine along X too.
pub fn a_toppled_sprites_shadow_lies_by_its_body(host: &mut dyn Host) {
    let set = Set::with_hero().set("sprite.0.roll=90").sun(90.0, 60.0);
    let above = set.overhead(Vec3::ZERO, 6.0).assert_as_traced(host, 4.0 * TEXEL);
    let (area, middle) = above.shade_on_ground();
    assert!(area > 0.03 && middle.x < -0.8 && middle.y.abs() < 0.45, "{area} m² about {middle}");
    let before = set.view([-1.0, 0.3, 0.0], [0.0, 3.0, 9.0], 3.0);
    assert_eq!(before.shoot(host).darkened_share("hero"), 0.0);
    for lamp in [[3.0, 2.0, 0.5], [-4.0, 2.0, -2.0]] {
        assert_eq!(
            crate::lamps::with_lamp(&before, lamp, "").lamps(host).darkened_share("hero"),
            0.0
        );
    }
}
