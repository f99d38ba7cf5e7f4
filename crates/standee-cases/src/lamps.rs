//! Point and spot lights that cast.

use glam::Vec3;

use crate::art::{self, CELL};
use crate::picture::assert_near;
use crate::{Host, Set};

pub(crate) fn with_lamp(set: &Set, position: [f32; 3], keys: &str) -> Set {
    set.set(format!(
        "light=[{{ {keys} kind = 'point', position = {position:?}, range = 20, shadow = true }}]"
    ))
}

/// A lantern at arm's length from a sprite, or just in front of a mesh.
pub fn a_lamp_ignores_its_bearer_who_casts_for_all_else(host: &mut dyn Host) {
    let statue = Set::plain().block("hero", [0.6, 1.8, 0.4], [0.0, 0.9, -0.2]);
    for (set, lamp_z) in [(Set::with_hero(), 1.1), (statue, 0.1)] {
        let set = set.sun(0.0, 45.0).overhead([0.0; 3], 6.0);
        let (behind, beside) = ([0.0, 0.0, -1.0], [0.2, 0.0, -2.0]);
        let carried = with_lamp(&set, [0.0, 1.0, lamp_z], "");
        assert!(carried.lamps_as_traced(host).light_at(beside) < 0.1, "{carried}");
        let ignoring = with_lamp(&set, [0.0, 1.0, lamp_z], "ignores = ['hero'],");
        assert!(ignoring.lamps_as_traced(host).light_at(beside) > 0.99, "{ignoring}");
        assert!(ignoring.shoot(host).light_at(behind) < 0.01, "{ignoring}");
        let second = "light.1={ kind = 'point', position = [0, 3, 2], range = 20, shadow = true }";
        assert!(ignoring.set(second).lamps_as_traced(host).light_at(behind) < 0.95, "{ignoring}");
    }
}

/// And it never darkens itself there.
pub fn a_sprite_under_a_lamp_keeps_a_short_shadow(host: &mut dyn Host) {
    for aside in [0.0, 0.05, 0.3] {
        let set = with_lamp(&Set::with_hero(), [aside, 4.0, 0.0], "");
        let (area, _) = set.overhead([0.0; 3], 5.0).lamps_as_traced(host).shade_on_ground();
        assert!(area > 0.35 * art::area(art::figure), "{area} m² in {set}");
        assert_eq!(set.lamps_as_traced(host).darkened_share("hero"), 0.0, "{set}");
    }
}

/// From overhead, a sprite whose front is 19 pixels wide, and its profile 5.
pub(crate) fn with_sides() -> Set {
    let half_widths = [10, 10, 3, 3];
    let sheet =
        |x: u32, _| art::cut_out((x % CELL[0]).abs_diff(12) < half_widths[(x / CELL[0]) as usize]);
    Set::plain().art("sides.png", [4 * CELL[0], CELL[1]], sheet)
        .sprite("image = 'sides.png', frame_size = [24, 32], directions = { order = ['down', 'up', 'left', 'right'] }")
        .overhead([0.0; 3], 6.0)
}

/// The camera sees a wide front, and a lamp at the side a narrow profile.
pub fn each_lamp_sees_its_own_side(host: &mut dyn Host) {
    let set = with_sides();
    for (toward_lamp, art_pixels) in [(Vec3::Z, 19.0), (Vec3::X, 5.0)] {
        let set = with_lamp(&set, (4.0 * toward_lamp + 4.0 * Vec3::Y).into(), "");
        let (middle, across) = (-toward_lamp, 1.5 * toward_lamp.cross(Vec3::Y));
        let shade = set.lamps_as_traced(host).profile(middle - across, middle + across);
        let width = shade.shaded_length() / (1.0 - shade.darkest());
        assert_near(width, art_pixels / 16.0 * 5.0 / 4.0, 0.08, &set);
    }
}

/// A point and a spot together, on meshes and sprites. The point grazes the crate's top.
pub fn lamps_shadows_are_as_traced(host: &mut dyn Host) {
    let set = Set::with_hero()
        .block("crate", [0.8, 1.2, 0.8], [1.4, 0.6, 0.4])
        .sprite("image = 'figure.png', position = [-1.2, 0, -1]")
        .view([0.0, 0.5, 0.0], [0.0, 6.0, 8.0], 6.0);
    let spot = "light.1={ kind = 'spot', position = [-2, 3.5, 2], direction = [1, -1.6, -1], angle = 40, shadow = true }";
    let set = with_lamp(&set, [3.0, 1.6, 1.0], "").set(spot);
    set.view([1.4, 0.6, 0.8], [0.0, 6.0, 8.0], 0.8).lamps_as_traced(host);
    let picture = set.lamps_as_traced(host);
    assert!(picture.shadow.iter().filter(|&&light| light < 200).count() > 1000);
    assert!(picture.darkened_share("hero") > 0.2);
}

/// Nothing here can cast.
pub fn a_lamp_near_a_surface_leaves_no_stripes(host: &mut dyn Host) {
    let wall = Set::plain().block("wall", [20.0, 8.0, 0.3], [0.0, 4.0, -1.15]);
    let torch = with_lamp(&wall, [0.0, 1.5, -0.8], "");
    let sconce = torch.set("light.0.kind=spot").set("light.0.direction=[0, -1, -0.2]");
    for set in [with_lamp(&Set::plain(), [0.0, 0.1, 0.0], ""), torch, sconce] {
        let shadow = set.view([0.0, 0.5, 0.0], [0.0, 4.0, 8.0], 4.0).lamps(host).shadow;
        let off = shadow.iter().filter(|&&light| light < 245).count();
        assert!(off < shadow.len() / 100, "{off} pixels in {set}");
    }
}

/// A campfire, a torch in a hand, and one under a hat's brim.
pub fn a_lamp_shines_out_of_a_sprites_body(host: &mut dyn Host) {
    let hatted = Set::with_hero()
        .art("hat.png", CELL, |_, y| art::cut_out(y < 4))
        .set("sprite.0.layer=[{ image = 'hat.png' }]");
    for lamp in [[0.0, 0.4, 0.0], [0.0, 1.0, 0.1], [-0.6, 1.3, 0.05]] {
        let set = with_lamp(&hatted, lamp, "").block("ceiling", [9.0, 0.1, 9.0], [0.0, 2.6, 0.0]);
        let set = set.perspective(Vec3::Y, [0.0, 0.0, 4.0], 70.0);
        let picture = set.lamps_as_traced(host);
        for name in ["ground", "ceiling", "hero"] {
            assert!(picture.samples(name).iter().all(|own| own.light > 0.96), "{name} in {set}");
        }
    }
}
