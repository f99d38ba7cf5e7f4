//! What a sprite casts.

use glam::{Vec2, Vec3};

use crate::picture::{assert_near, is_mostly};
use crate::set::{TEXEL, toward};
use crate::{Host, Set, art};

fn cotangent(degrees: f32) -> f32 {
    degrees.to_radians().tan().recip()
}

/// A camera-facing caster would thin to a line under a side sun.
pub fn a_sprite_casts_its_whole_silhouette_from_every_side(host: &mut dyn Host) {
    let set = Set::with_hero().overhead([0.003, 0.0, 0.007], 5.3).size([384, 384]);
    let whole = art::area(art::figure) * cotangent(40.0);
    for azimuth in (0..360).step_by(30).map(|degrees| degrees as f32) {
        let (area, centroid) = set.sun(azimuth, 40.0).shoot(host).shade_on_ground();
        assert_near(area, whole, 0.015 * whole, format!("the area at azimuth {azimuth}"));
        // The staff pulls the centroid to one side of the shadow's axis.
        let sun_right = toward(azimuth + 90.0, 0.0);
        let sideways = sun_right * centroid.dot(Vec2::new(sun_right.x, sun_right.z));
        assert!(sideways.length() > 0.1 && sideways.x < 0.001, "azimuth {azimuth}: {sideways}");
    }
    let as_drawn = set.set("sprite.0.caster=as-drawn");
    assert_near(
        as_drawn.sun(0.0, 40.0).shoot(host).shade_on_ground().0,
        whole,
        0.03 * whole,
        "from the front",
    );
    assert_near(
        as_drawn.sun(60.0, 40.0).shoot(host).shade_on_ground().0,
        whole / 2.0,
        0.03 * whole,
        "at 60°",
    );
}

/// Not the whole rectangle, nor a neighbouring frame.
pub fn the_shadow_is_exactly_what_is_drawn(host: &mut dyn Host) {
    let bands = |_, y: u32| y % 8 < 4;
    let atlas = r#"{ "meta": { "image": "atlas.png" }, "frames": { "figure": {
        "frame": { "x": 3, "y": 2, "w": 15, "h": 32 }, "rotated": true, "trimmed": true,
        "spriteSourceSize": { "x": 1, "y": 0, "w": 15, "h": 32 }, "sourceSize": { "w": 24, "h": 32 } } } }"#;
    let set = Set::plain()
        .sun(0.0, 45.0)
        .art("bands.png", art::CELL, |x, y| [150, 150, 150, if bands(x, y) { 130 } else { 125 }])
        .art("sheet.png", [72, 96], |x, y| {
            art::cut_out((x / 24, y / 32) != (1, 1) || art::figure(x % 24, y % 32))
        })
        .art("atlas.png", [40, 20], |x, y| {
            let is_frame = (3..35).contains(&x) && (2..17).contains(&y);
            art::cut_out(!is_frame || art::figure(y - 2 + 1, 34 - x))
        })
        .file("atlas.json", atlas);
    type IsSolid<'a> = &'a dyn Fn(u32, u32) -> bool;
    let cases: [(&str, IsSolid); 6] = [
        (r#"image = "bands.png""#, &bands),
        (r#"image = "sheet.png", frame_size = [24, 32], frame = 4"#, &art::figure),
        (r#"image = "atlas.json""#, &art::figure),
        (r#"image = "atlas.json", flip_x = true"#, &|x, y| art::figure(23 - x, y)),
        (r#"image = "atlas.json", flip_y = true"#, &|x, y| art::figure(x, 31 - y)),
        (r#"image = "figure.png", flip_x = true, caster = "as-drawn""#, &|x, y| {
            art::figure(23 - x, y)
        }),
    ];
    for (keys, is_solid) in cases {
        let set = set.sprite(format!("{keys}, color = [1, 0, 0]"));
        let ground = set.overhead([0.0, 0.0, -1.0], 2.5).shoot(host);
        let front = set.view([0.0, 1.0, 0.0], [0.0, 0.0, 5.0], 2.5);
        let (drawn, front) = (front.color(host), front.shoot(host));
        for (x, y) in (-2..26).flat_map(|x| (-2..32).map(move |y| (x, y))) {
            let expected = (0..24).contains(&x) && y >= 0 && is_solid(x as u32, y as u32);
            let (right, up) = ((x as f32 - 11.5) / 16.0, (31.5 - y as f32) / 16.0);
            let light = ground.light_at([right, 0.0, -up]);
            assert_near(light, f32::from(!expected), 0.2, format!("pixel {x}, {y} of {keys}"));
            let pixel = front.pixel_of([right, up, 0.0]).as_uvec2();
            assert_eq!(is_mostly(&drawn[pixel.into()], 0), expected, "pixel {x}, {y} of {keys}");
        }
    }
}

/// Under a side sun, either way of turning the caster is as near as the other.
pub fn a_wobbling_camera_does_not_flip_shadows(host: &mut dyn Host) {
    let set = Set::with_hero().sun(90.0, 45.0).size([128, 128]);
    let staff_is_north = |azimuth: f32| {
        let set = set.view(Vec3::ZERO, 9.0 * toward(azimuth, 80.0), 4.0);
        // Casters take half a second to turn round.
        let picture = (0..31).fold(set.next_frame(host), |_, _| set.next_frame(host));
        let [north, south] = [-0.625, 0.625].map(|z| picture.light_at([-1.6, 0.0, z]));
        assert!((north - south).abs() > 0.9, "no staff from azimuth {azimuth}");
        north < south
    };
    let sides = [2.0, -2.0, -10.0, 2.0].map(staff_is_north);
    assert_eq!(sides.map(|side| side != sides[0]), [false, false, true, true]);
}

/// An upright card would cast nothing at noon.
pub fn a_high_sun_leaves_a_short_shadow(host: &mut dyn Host) {
    let set = Set::with_hero().overhead([0.0, 0.0, -0.4], 2.4);
    let mut length = |set: Set| set.shoot(host).shade_on_ground().0 / art::area(art::figure);
    for elevation in [60.0, 69.0, 70.0, 71.0, 72.0, 80.0, 89.0, 90.0] {
        let expected = cotangent(elevation).max(0.35);
        assert_near(
            length(set.sun(20.0, elevation)),
            expected,
            0.012,
            format!("elevation {elevation}"),
        );
    }
    assert_near(
        length(set.sun(20.0, 90.0).set("sun.shadow.min_length=0")),
        0.0,
        0.01,
        "turned off",
    );
    assert_near(length(set.sun(20.0, 90.0).set("sun.shadow.min_length=0.6")), 0.6, 0.02, "longer");
}

/// Players must see where a jump will land.
pub fn a_jump_parts_from_its_shadow_and_keeps_its_blob(host: &mut dyn Host) {
    let set = Set::with_hero().sun(0.0, 50.0).overhead([0.0, 0.0, -1.5], 5.0).size([256, 256]);
    let lifted = |height: f32| set.set(format!("sprite.0.position=[0, {height}, 0]"));
    let standing = lifted(0.0).shoot(host).shade_on_ground().1;
    for height in [0.25, 1.0, 2.0] {
        let moved = standing - lifted(height).shoot(host).shade_on_ground().1;
        assert_near(moved.y, height * cotangent(50.0), TEXEL, format!("lifted {height} m"));
    }

    // The step's edge runs under the sprite, so half of the blob is on each level.
    let over_step = lifted(2.0).block("step", [2.0, 0.5, 8.0], [1.0, 0.25, 0.0]);
    let plain = over_step.assert_as_traced(host, 3.0 * TEXEL);
    let with_blob = over_step.set("sprite.0.blob=0.5").assert_as_traced(host, 3.0 * TEXEL);
    for (point, expected) in
        [([0.15, 0.5, 0.1], 0.4), ([-0.15, 0.0, 0.1], 0.4), ([0.6, 0.5, 0.1], 1.0)]
    {
        assert_eq!(plain.light_at(point), 1.0);
        assert_near(with_blob.light_at(point), expected, 0.02, format!("the blob at {point:?}"));
    }
}

/// Not all or nothing, and with no pattern that swims.
pub fn a_fading_sprite_has_a_fading_shadow(host: &mut dyn Host) {
    let set = Set::with_hero().sun(0.0, 45.0);
    for opacity in [0.0, 0.1, 0.25, 0.5, 0.72, 0.9, 1.0] {
        let set = set.set(format!("sprite.0.opacity={opacity}"));
        let lights = [0.0, 0.4 * TEXEL, 7.0 * TEXEL].map(|pan| {
            let picture = set.overhead([pan, 0.0, -0.7], 1.5).next_frame(host);
            let body = picture.profile([-0.15, 0.0, -0.2], [0.15, 0.0, -1.2]);
            assert_near(body.darkest(), body.brightest(), 0.01, "the shade is even");
            body.darkest()
        });
        assert_near(lights[0], 1.0 - opacity, 0.01, format!("opacity {opacity}"));
        assert!(lights.iter().all(|light| (light - lights[0]).abs() < 0.01), "{lights:?}");
    }
}

/// Fences cast as they stand, and a rug is shaded as the ground is.
pub fn fixed_and_flat_cards_cast_and_receive(host: &mut dyn Host) {
    let fence = Set::plain()
        .sprite(r#"name = "fence", image = "figure.png", billboard = "fixed", yaw = 50"#);
    let (area, _) = fence
        .sun(-10.0, 45.0)
        .overhead(Vec3::ZERO, 5.0)
        .size([256, 256])
        .shoot(host)
        .shade_on_ground();
    assert_near(area, art::area(art::figure) / 2.0, 0.03, "a card at 60° to the sun");

    let yard = fence
        .art("rug.png", [48, 32], |_, _| art::GREY)
        .sprite(r#"name = "rug", image = "rug.png", billboard = "flat", yaw = 20, position = [0, 0, 1]"#)
        .block("post", [0.25, 3.0, 0.25], [0.9, 1.5, 1.4]);
    for (azimuth, elevation) in [(30.0, 40.0), (40.0, 12.0)] {
        let picture = yard.sun(azimuth, elevation).assert_as_traced(host, 3.0 * TEXEL);
        for name in ["fence", "rug"] {
            assert!((0.05..0.95).contains(&picture.darkened_share(name)), "{name} at {elevation}°");
        }
    }
    let alone = Set::plain().sprite(r#"name = "rug", image = "figure.png", billboard = "flat""#);
    for elevation in [5.0, 40.0, 90.0] {
        let picture = alone.sun(30.0, elevation).shoot(host);
        assert_eq!(
            picture.darkened_share("rug") + picture.darkened_share("ground"),
            0.0,
            "at {elevation}°"
        );
    }
}
