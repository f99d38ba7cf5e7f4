//! Painted art, and soft alpha.

use glam::Vec3;
use image::RgbaImage;

use crate::picture::assert_near;
use crate::set::TEXEL;
use crate::{Host, Set, art};

fn linear(byte: u8) -> f32 {
    (f32::from(byte) / 255.0).powf(2.2)
}

/// An unlit sprite against the black sky, with `pixels_per_meter` screen pixels.
fn against_black(set: &Set, keys: &str, pixels_per_meter: f32) -> Set {
    set.sprite(format!("name = 'hero', unlit = true, {keys}")).set("mesh.0.visible=false").view(
        Vec3::Y,
        5.0 * Vec3::Z,
        192.0 / pixels_per_meter,
    )
}

/// The sum of a channel's linear light.
fn total(picture: &RgbaImage, channel: usize) -> f32 {
    picture.pixels().map(|pixel| linear(pixel[channel])).sum()
}

/// Point sampling breaks fine lines into dots, which crawl.
pub fn painted_art_is_a_steady_reduction(host: &mut dyn Host) {
    const SIDE: u32 = 1024;
    // Green hatching on a dark ground, beside a red frame that must never show.
    let green = |x: u32, y: u32| {
        if (x + 2 * y) % 23 < 6 || y % 200 < 60 { 200 } else { 40 }
    };
    let sheet = |x: u32, y| match x < SIDE / 2 {
        true => [0, green(x, y), 0, 255],
        false => [255, 0, 0, 255],
    };
    let art = Set::plain().art("hd.png", [SIDE, SIDE], sheet);
    let keys =
        "image = 'hd.png', frame_size = [512, 1024], pixels_per_meter = 512, sampling = 'smooth'";
    let set = against_black(&art, keys, 64.0);
    for slide in 0..4 {
        // The frame's top left is 64 pixels from the picture's left, and 32 from its top.
        let picture = set
            .set(format!("sprite.0.position=[{}, 0, 0]", -2.0 * slide as f32 / 512.0))
            .color(host);
        let inner = (2..126).flat_map(|y| (2..61).map(move |x| (x, y)));
        let errors = inner.map(|(x, y)| {
            let boxed = (0..64).map(|at| linear(green(8 * x + at % 8 + 2 * slide, 8 * y + at / 8)));
            (linear(picture[(64 + x, 32 + y)][1]) - boxed.sum::<f32>() / 64.0).abs()
        });
        let error = errors.sum::<f32>() / (124.0 * 59.0);
        assert!(error < 0.025, "off by {error} after {slide} quarters of a pixel");
    }
    for pixels_per_meter in [300.0, 64.0, 9.0, 2.0] {
        let picture = against_black(&art, keys, pixels_per_meter).color(host);
        assert!(total(&picture, 0) == 0.0 && total(&picture, 1) > 0.0, "at {pixels_per_meter}");
    }
}

/// Cut at a half after filtering, what is thinner than a pixel would vanish.
pub fn thin_painted_parts_keep_their_coverage(host: &mut dyn Host) {
    // Slanted threads, four parts in 13 solid, whose clear pixels are black.
    let threads = |x: u32, y: u32| match (x + y / 7) % 13 < 4 {
        true => [0, 255, 0, 255],
        false => art::CLEAR,
    };
    let art = Set::plain().art("threads.png", [512, 1024], threads);
    let keys = "image = 'threads.png', pixels_per_meter = 512, sampling = 'smooth'";
    for pixels_per_meter in [64.0, 20.0] {
        let picture = against_black(&art, keys, pixels_per_meter).color(host);
        let shown = picture.pixels().filter(|pixel| pixel[1] > 0).count() as f32;
        let area = 2.0 * pixels_per_meter * pixels_per_meter;
        // One sample in four: dithered without MSAA, and in every pixel with it.
        let brightest = picture.pixels().map(|pixel| pixel[1]).max().unwrap_or(0);
        let has_no_fringe = picture.pixels().all(|pixel| pixel[1] == 0 || pixel[1] > 50);
        assert!(shown > 0.22 * area && has_no_fringe, "{shown} of {area}, up to {brightest}");
    }
    let flat = art.sprite(keys).sun(0.0, 45.0).overhead([0.0, 0.0, -1.0], 3.0);
    assert_near(flat.shoot(host).shade_on_ground().0, 8.0 / 13.0, 0.05, "the threads' shade");
}

/// Nearest pixels change their width as the sprite moves.
pub fn sharp_art_is_crisp_and_moves_steadily(host: &mut dyn Host) {
    let stripes = |x: u32, _| [0, if x == 11 { 200 } else { 0 }, 0, 255];
    let art = Set::plain().art("stripe.png", art::CELL, stripes);
    // Three and a half screen pixels to each of the art's.
    let set = against_black(&art, "image = 'stripe.png', sampling = 'sharp'", 56.0);
    for step in 0..5 {
        let picture =
            set.set(format!("sprite.0.position=[{}, 0, 0]", step as f32 / 280.0)).color(host);
        let row: Vec<_> = (0..192).map(|x| linear(picture[(x, 96)][1]) / linear(200)).collect();
        assert_near(row.iter().sum(), 3.5, 0.08, "the stripe's width");
        let blurred = row.iter().filter(|share| (0.02..0.97).contains(*share));
        assert!(blurred.count() <= 2, "{row:?}");
    }
}

/// Smoke, ghosts and fire.
pub fn soft_alpha_blends_and_casts_in_proportion(host: &mut dyn Host) {
    let set = Set::plain().art("ghost.png", art::CELL, |_, _| [0, 200, 0, 102]);
    let mut shade_of = |keys: &str| {
        let ghost = set.sprite(format!("name = 'hero', image = 'ghost.png', {keys}"));
        let ghost = ghost.sun(0.0, 45.0).overhead([0.0, 0.0, -1.0], 3.0);
        1.0 - ghost.assert_as_traced(host, 3.0 * TEXEL).light_at([0.0, 0.0, -1.0])
    };
    for (keys, shade) in [
        ("cutoff = 0.5", 0.0),
        ("cutoff = 0.39", 1.0),
        ("alpha = 'blend'", 0.4),
        ("alpha = 'blend', sampling = 'smooth', opacity = 0.5", 0.2),
        ("alpha = 'add'", 0.0),
    ] {
        assert_near(shade_of(keys), shade, 0.01, keys);
    }

    // In front of a red card, and with a blue ghost either side of it in turn.
    let set = set
        .art("red.png", art::CELL, |_, _| [200, 0, 0, 255])
        .art("blue.png", art::CELL, |_, _| [0, 0, 200, 204])
        .sprite("image = 'red.png', unlit = true, position = [0, 0, -1]");
    let mut middle = |keys: &str, blue_depth: f32| {
        let blue = format!(
            "image = 'blue.png', unlit = true, alpha = 'blend', position = [0, 0, {blue_depth}]"
        );
        against_black(&set.sprite(blue), &format!("image = 'ghost.png', {keys}"), 48.0).color(host)
            [(96, 96)]
    };
    let (blue_behind, blue_in_front) =
        (middle("alpha = 'blend'", -0.5), middle("alpha = 'blend'", 0.5));
    assert!(blue_behind[1] > blue_in_front[1] + 40 && blue_behind[2] + 20 < blue_in_front[2]);
    assert!(blue_behind[0].abs_diff(blue_in_front[0]) <= 1 && blue_behind[0] > 15);
    let (added, blended) = (middle("alpha = 'add'", 9.0), middle("alpha = 'blend'", 9.0));
    assert!(added[0] == 200 && blended[0] < 170 && added[1] == blended[1]);
}

/// The body would show through its armour.
pub fn a_layered_character_fades_as_one_picture(host: &mut dyn Host) {
    let set = Set::plain().art("red.png", art::CELL, |_, _| [200, 0, 0, 255]).art(
        "armor.png",
        art::CELL,
        |_, y| [0, 0, 200, 255 * u8::from(y < 20)],
    );
    for keys in ["opacity = 0.5", "opacity = 0.5, alpha = 'blend', sampling = 'smooth'"] {
        let mut with = |art: &str| against_black(&set, &format!("{art}, {keys}"), 48.0).color(host);
        let layered = with("image = 'red.png', layer = [{ image = 'armor.png' }]");
        let alone = with("image = 'armor.png'");
        assert!(layered[(96, 96)] == alone[(96, 96)] && alone[(96, 96)][2] > 50, "{keys}");
        assert!(layered[(96, 135)][0] > 50, "{keys}");
    }
}

/// Mixed as sRGB bytes, half of a colour over black would show a fifth of its light.
pub fn half_clear_art_blends_in_linear_light(host: &mut dyn Host) {
    let set = Set::plain().art("grey.png", art::CELL, |_, _| [200, 200, 200, 255]);
    for keys in ["opacity = 0.5", "opacity = 0.5, alpha = 'blend'", "opacity = 0.5, alpha = 'add'"]
    {
        let picture = against_black(&set, &format!("image = 'grey.png', {keys}"), 48.0).color(host);
        assert_near(linear(picture[(96, 96)][1]) / linear(200), 0.5, 0.03, keys);
    }
}
