//! What a sprite receives.

use std::collections::HashMap;

use glam::Vec3;

use crate::picture::Picture;
use crate::set::{TEXEL, toward};
use crate::{Host, Set};

const FILTERS: [&str; 3] = ["hard", "soft", "pcss"];

/// Every billboard, caster and lookup, each with the next of some suns and map sizes.
fn modes(set: &Set, elevations: &[f32]) -> Vec<Set> {
    let casters = [("face-sun", "caster"), ("as-drawn", "caster"), ("face-sun", "drawn")];
    let mut sets = Vec::new();
    for (row, &elevation) in elevations.iter().enumerate() {
        for column in 0..9 {
            let (caster, lookup) = casters[column % 3];
            let index = sets.len();
            let billboard = ["upright", "full", "fixed"][column / 3];
            sets.push(
                set.sun([0.0, 37.0, 90.0, 163.0, 251.0][index % 5], elevation)
                    .set(format!("sun.shadow.filter={}", FILTERS[(row + column + column / 3) % 3]))
                    .set(format!("sun.shadow.resolution={}", [1024, 2048, 1024, 512][index % 4]))
                    .set("sun.shadow.distance=20")
                    .set(format!("sprite.0.billboard={billboard}"))
                    .set(format!("sprite.0.caster={caster}"))
                    .set(format!("sprite.0.lookup={lookup}")),
            );
        }
    }
    sets
}

/// An upright card slopes steeply in the map, so no fixed push clears it.
pub fn a_sprite_never_darkens_itself(host: &mut dyn Host) {
    let set = Set::with_hero().view([0.0, 1.0, 0.0], 10.0 * toward(0.0, 35.0), 2.4);
    let mut sets = modes(&set, &[3.0, 20.0, 45.0, 75.0, 88.0, 90.0]);
    sets.extend(modes(&set.set("sun.shadow.min_length=0"), &[89.5]));
    sets.push(set.sun(40.0, 75.0).set("sun.shadow.resolution=4096"));
    sets.push(set.set("sun.shadow.filter=pcss").set("sun.angular_diameter=10"));
    sets.push(set.set("sprite.0.unique_shadow={ resolution = 1024 }"));
    for set in sets {
        assert_eq!(set.shoot(host).darkened_share("hero"), 0.0, "{set}");
    }
}

/// Clearing its own card must not clear what is really there.
pub fn a_low_roof_still_shades_a_sprite(host: &mut dyn Host) {
    let set = Set::with_hero().block("roof", [8.0, 0.02, 8.0], [0.0, 2.31, 0.0]).view(
        [0.0, 1.0, 0.0],
        [0.0, 0.5, 5.0],
        2.2,
    );
    let mut sets = modes(&set, &[50.0, 80.0, 90.0]);
    sets.extend(modes(&set.set("sun.shadow.min_length=0"), &[89.5]));
    for set in sets {
        let brightest =
            set.shoot(host).samples("hero").iter().map(|sample| sample.light).fold(0.0, f32::max);
        assert_eq!(brightest, 0.0, "{set}");
    }
}

/// The card that faces the sun pierces a wall that the drawn one stands clear of.
pub fn a_sprite_beside_a_wall_stays_sunlit(host: &mut dyn Host) {
    let set = Set::with_hero().block("wall", [8.0, 4.0, 0.4], [0.0, 2.0, -0.4]);
    let from_the_side = [-60.0, -70.0, -80.0, 60.0, 80.0].map(|azimuth| (azimuth, 30.0));
    // At noon the caster leans back into the wall.
    let suns = from_the_side.into_iter().chain([(0.0, 88.0)]);
    for (index, (azimuth, elevation)) in suns.enumerate() {
        let set =
            set.sun(azimuth, elevation).set(format!("sun.shadow.filter={}", FILTERS[index % 3]));
        assert_eq!(set.shoot(host).darkened_share("hero"), 0.0, "{set}");
    }
    let at_caster = set.set("sprite.0.lookup=caster").sun(-70.0, 30.0);
    assert!(at_caster.shoot(host).darkened_share("hero") > 0.1);

    // A wall's shadow ends along a line on the ground, and runs up the sprite from that line.
    let along = toward(45.0, 0.0) * 5.0 + toward(135.0, 0.0) * 1.0 + Vec3::new(0.1, 0.0, 0.0);
    let screen = format!(
        r#"shape = "box", size = [2, 20, 0.1], yaw = 45, position = {:?}"#,
        along.to_array()
    );
    let picture = Set::with_hero()
        .mesh(screen)
        .sun(45.0, 30.0)
        .view([0.0, 1.0, 0.0], [0.0, 0.5, 2.0], 2.4)
        .assert_as_traced(host, 3.0 * TEXEL);
    let across_body = picture.profile([0.22, 1.0, 0.0], [-0.2, 1.0, 0.0]);
    crate::picture::assert_near(
        across_body.shaded_length(),
        0.12,
        2.0 * TEXEL,
        "the edge is at x = 0.1",
    );
}

/// A card that is parallel to a steep camera's screen leans back into walls.
pub fn a_leaning_card_is_as_deep_as_an_upright_one(host: &mut dyn Host) {
    let hero = Set::with_hero()
        .set("sprite.0.billboard=full")
        .set("sprite.0.color=[1, 0, 0]")
        .sun(0.0, 50.0);
    let offset = 10.0 * toward(0.0, 60.0);
    for set in [hero.view(Vec3::Y, offset, 4.0), hero.perspective(Vec3::Y, offset, 25.0)] {
        let mut shown = |set: &Set| {
            // Red over green, which a smoothed edge has alike on any grey behind it.
            let picture = set.color(host);
            let redness =
                || picture.pixels().map(|pixel| f32::from(pixel[0]) - f32::from(pixel[1]));
            let full = redness().fold(0.0, f32::max);
            redness().filter(|&red| red > 0.4 * full).count() as f32
        };
        let whole = shown(&set);
        let walled = set.block("wall", [6.0, 6.0, 0.4], [0.0, 3.0, -0.5]);
        assert!(whole > 1500.0 && (shown(&walled) / whole - 1.0).abs() < 0.01, "{walled}");
        // Its top hides the lowest 0.5 m of the card: 8 of the figure's rows, of 10 pixels each.
        let with_crate = walled.block("crate", [2.0, 1.35, 0.6], [0.0, 0.675, 0.5]);
        let hidden = 80.0 / 256.0 / crate::art::area(crate::art::figure);
        crate::picture::assert_near(1.0 - shown(&with_crate) / whole, hidden, 0.04, &with_crate);
        with_crate.assert_as_traced(host, 3.0 * TEXEL);
    }
}

/// Shadow edges would cut through the art's pixels.
pub fn the_pixel_grid_gives_each_art_pixel_one_value(host: &mut dyn Host) {
    let set = Set::with_hero()
        .sun(0.0, 45.0)
        .mesh(r#"shape = "box", size = [3, 0.1, 6], yaw = 25, position = [1.65, 5, 4]"#)
        .size([320, 320]);
    let mut values: HashMap<(&str, [i32; 3]), f32> = HashMap::new();
    for (pan, height) in [(0.0, 3.0), (0.013, 3.0), (-0.4, 2.3), (0.2, 3.7)] {
        let view = set.view([pan, 0.8, 0.0], 3.0 * toward(0.0, 35.0), height);
        let snapped = view.set("sun.shadow.pixel_grid=16").next_frame(host);
        // The cells come from where pixels really are, not from where they were snapped to.
        let picture = Picture { pose: view.pose(), shadow: snapped.shadow };
        for (name, flat_axis) in [("hero", Vec3::Z), ("ground", Vec3::Y)] {
            for sample in picture.samples(name) {
                let place = sample.position * 16.0 + flat_axis / 2.0;
                if (place - place.round()).abs().min_element() > 0.02 {
                    let first = *values
                        .entry((name, place.floor().as_ivec3().into()))
                        .or_insert(sample.light);
                    assert!((first - sample.light).abs() < 0.005, "{name} at {}", sample.position);
                }
            }
        }
    }
    for name in ["hero", "ground"] {
        let count = |light: f32| {
            values.iter().filter(|(key, value)| key.0 == name && **value == light).count()
        };
        assert!(count(0.0) > 20 && count(1.0) > 20, "no edge crosses {name}");
    }
}
