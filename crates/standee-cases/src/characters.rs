//! Characters of several layers or sides, and several cameras.

use glam::Vec3;
use image::GenericImageView;

use crate::picture::{assert_near, is_mostly};
use crate::set::{TEXEL, toward};
use crate::{Host, Set, art};

/// Layers in one plane would flicker, and shade one another.
pub fn layers_are_one_caster(host: &mut dyn Host) {
    let armor = |x: u32, y: u32| (6..18).contains(&x) && (12..20).contains(&y);
    let hat_area = 8.0 * 8.0 / 256.0;
    let layers = r#"sprite.0.layer=[
        { image = "armor.png", color = [0, 1, 0] },
        { image = "hat.png", color = [0, 0, 1], offset = [0, 28] },
    ]"#;
    let set = Set::with_hero()
        .art("armor.png", art::CELL, |x, y| art::cut_out(armor(x, y)))
        .art("hat.png", [8, 8], |_, _| art::GREY)
        .set("sprite.0.color=[1, 0, 0]")
        .set(layers);

    let union = art::area(|x, y| art::figure(x, y) && !(x >= 8 && y < 4) || armor(x, y)) + hat_area;
    let (area, _) =
        set.sun(0.0, 45.0).overhead([0.0, 0.0, -1.0], 3.1).shoot(host).shade_on_ground();
    assert_near(area, union, 0.02 * union, "the union's area");

    for (caster, azimuth, elevation) in [
        ("face-sun", 170.0, 20.0),
        ("face-sun", 30.0, 90.0),
        ("as-drawn", 0.0, 89.0),
        ("as-drawn", 89.0, 60.0),
    ] {
        let set = set.sun(azimuth, elevation).set(format!("sprite.0.caster={caster}"));
        assert_eq!(set.shoot(host).darkened_share("hero"), 0.0, "{set}");
    }
    for (azimuth, distance) in [(0.0, 6.0), (77.0, 30.0), (200.0, 200.0)] {
        let set = set.perspective(Vec3::Y, distance * toward(azimuth, 30.0), 180.0 / distance);
        let (color, picture) = (set.color(host), set.shoot(host));
        for (heights, channel) in [(0.1..0.65, 0), (0.85..1.15, 1), (1.85..2.15, 2)] {
            let shows = |step: u8| {
                let height = heights.start + (heights.end - heights.start) * f32::from(step) / 9.0;
                is_mostly(&color[picture.pixel_of(Vec3::Y * height).as_uvec2().into()], channel)
            };
            assert!((0..10).all(shows), "layer {channel} of {set}");
        }
    }
    let behind_another =
        set.sun(90.0, 20.0).sprite(r#"image = "figure.png", position = [1.5, 0, 0]"#);
    assert!(behind_another.assert_as_traced(host, 3.0 * TEXEL).darkened_share("hero") > 0.3);
}

/// A character seen from the front would cast its front, though the sun sees its profile.
pub fn the_sun_and_the_camera_each_see_their_own_side(host: &mut dyn Host) {
    // Each side is a bar of its own width, which lies to the right of the pivot.
    let width_of = |place: u32| 3 + place;
    let bars = |x: u32, _| art::cut_out((12..12 + width_of(x / 24)).contains(&(x % 24)));
    let set = Set::plain().art("sides.png", [8 * 24, 32], bars).size([256, 256]);
    let eight =
        r#"["down", "down-right", "right", "up-right", "up", "up-left", "left", "down-left"]"#;
    let three = r#"["down", "up", "right"]"#;
    // The heading, the sun's azimuth, and the place and sign of what the camera and the sun see.
    let cases = [
        (eight, 0.0, 90.0, (0, 1.0), (6, 1.0)),
        (eight, 130.0, -100.0, (3, 1.0), (5, 1.0)),
        (eight, -50.0, 170.0, (7, 1.0), (3, 1.0)),
        (three, 0.0, -80.0, (0, 1.0), (2, 1.0)),
        (three, 0.0, 100.0, (0, 1.0), (2, -1.0)),
        (three, -100.0, 70.0, (2, -1.0), (1, 1.0)),
    ];
    for (order, heading, azimuth, seen, cast) in cases {
        let keys = format!(
            r#"name = "hero", image = "sides.png", frame_size = [24, 32], yaw = {heading}"#
        );
        let set = set
            .sprite(format!("{keys}, color = [1, 0, 0], directions = {{ order = {order} }}"))
            .sun(azimuth, 45.0);
        let middle_of = |(place, sign): (u32, f32)| sign * width_of(place) as f32 / 32.0;

        let (_, centroid) = set.overhead([0.003, 0.0, 0.007], 4.5).shoot(host).shade_on_ground();
        let sideways = Vec3::new(centroid.x, 0.0, centroid.y).dot(toward(azimuth + 90.0, 0.0));
        assert_near(sideways, middle_of(cast), 0.012, format!("the shadow of {set}"));

        let front = set.view(Vec3::Y, 5.0 * Vec3::Z, 2.56);
        let color = front.color(host);
        let columns: Vec<_> = (0..256).filter(|&x| is_mostly(&color[(x, 128)], 0)).collect();
        let middle = (columns[0] + columns[columns.len() - 1] + 1) as f32 / 200.0 - 1.28;
        assert_near(middle, middle_of(seen), 0.012, format!("the picture of {set}"));
        assert_eq!(front.shoot(host).darkened_share("hero"), 0.0, "{set}");
    }
}

/// Casters would follow one camera only.
pub fn split_screens_match_single_views(host: &mut dyn Host) {
    let set = Set::with_hero()
        .sprite(r#"image = "figure.png", caster = "as-drawn", position = [1, 0, 1]"#)
        .sun(-50.0, 40.0);
    let cameras = [[0, 6, 8], [8, 6, 0]]
        .map(|position| format!("{{ position = {position:?}, target = [0, 0, 0] }}"));
    let both =
        set.set(format!("camera={}", cameras[0])).set(format!("split_screen=[{}]", cameras[1]));
    let both = both.size([384, 192]).shoot(host).shadow;
    for (panel, camera) in (0..).zip(cameras) {
        let single = set.set(format!("camera={camera}")).assert_as_traced(host, 3.0 * TEXEL).shadow;
        let half = both.view(192 * panel, 0, 192, 192).to_image();
        let differing = half.iter().zip(single.iter()).filter(|(a, b)| a.abs_diff(**b) > 2).count();
        assert!(differing <= 4, "{differing} pixels of panel {panel} differ");
    }
}
