//! Cards beside walls, whose turned casters poke through.

use glam::Vec3;
use standee_trace::Tracer;

use crate::art::{self, CELL};
use crate::lamps::with_lamp;
use crate::picture::Picture;
use crate::{Host, Set};

/// Its faces are at X = 0 and X = 0.1.
fn with_wall(set: &Set, height: f32) -> Set {
    set.block("wall", [0.1, height, 30.0], [0.05, height / 2.0, 0.0])
}

/// A plain with a solid sprite or mesh card that is 2 m tall, `gap` metres to the left of X = 0.
fn with_card(is_mesh: bool, gap: f32, width: f32, keys: &str) -> Set {
    let set = Set::plain().art("slab.png", CELL, |_, _| art::GREY).size([96, 96]);
    let set = set.overhead([0.0, 0.0, -0.5], 5.0);
    match is_mesh {
        true => set.mesh(format!(
            "{keys} shape = 'box', size = [{width}, 2, 0.02], position = [{}, 1, 0], billboard = 'upright'",
            -gap
        )),
        false => set.sprite(format!(
            "{keys} image = 'slab.png', scale = [{}, 1], position = [{}, 0, 0]",
            width / 1.5,
            -gap
        )),
    }
}

/// How many pixels of a picture are darker than in another, where their X passes a test. The cards
/// themselves aren't counted.
fn darker_pixels(picture: &Picture, other: &Picture, counts: impl Fn(f32) -> bool) -> usize {
    let surfaces = Tracer::new(&picture.pose, picture.shadow.dimensions().into()).surfaces();
    let is_scenery = |object: usize| ["ground", "wall"].contains(&&*picture.pose.names[object]);
    let pixels = surfaces.into_iter().zip(picture.shadow.iter().zip(other.shadow.iter()));
    let darker = pixels.filter(|&(_, (&own, &other))| own.saturating_add(2) < other);
    darker
        .filter_map(|(seen, _)| seen)
        .filter(|&(object, at)| is_scenery(object) && counts(at.x))
        .count()
}

/// Seen from beyond the wall, so that its far face counts too.
fn from_beyond(set: &Set) -> Set {
    set.view([0.0, 0.8, -0.5], [5.0, 6.0, 0.0], 6.0)
}

/// With the sun along the wall, a little to either side of that, beyond it, and nearly overhead.
pub fn no_shadow_passes_through_a_wall(host: &mut dyn Host) {
    let suns =
        [(0.0, 35.0), (12.0, 50.0), (-10.0, 40.0), (55.0, 30.0), (170.0, 60.0), (75.0, 86.0)];
    let cards = [(0.05, 1.5), (0.25, 1.0), (0.6, 4.0), (0.15, 3.0)];
    for (index, (azimuth, elevation)) in suns.into_iter().enumerate() {
        let shot = |set: &Set| from_beyond(&with_wall(set, 2.6)).sun(azimuth, elevation);
        let bare = shot(&with_card(false, 1.0, 1.0, "caster = 'none',")).shoot(host);
        for is_mesh in [false, true] {
            let (gap, width) = cards[(index + usize::from(is_mesh)) % cards.len()];
            let set = shot(&with_card(is_mesh, gap, width, ""));
            assert_eq!(darker_pixels(&set.shoot(host), &bare, |x| x > 0.099), 0, "{set}");
        }
    }
}

/// The lamp hangs over the wall, or beyond its end, and lights both sides.
pub fn no_lamps_shadow_passes_through_a_wall(host: &mut dyn Host) {
    for (lamp, is_mesh) in
        [([0.05, 5.0, 4.0], false), ([0.05, 5.0, 4.0], true), ([1.5, 2.0, 4.0], false)]
    {
        let shot = |keys| {
            let set = from_beyond(&with_wall(&with_card(is_mesh, 0.25, 3.0, keys), 2.6));
            with_lamp(&set, lamp, "")
        };
        let [picture, bare] = ["", "caster = 'none',"].map(|keys| shot(keys).lamps(host));
        assert_eq!(darker_pixels(&picture, &bare, |x| x > 0.099), 0, "{}", shot(""));
    }
}

/// A wall takes nothing from the shadow on the card's own side, and a post nothing at all.
pub fn a_shadow_stays_whole_on_its_own_side(host: &mut dyn Host) {
    for is_mesh in [false, true] {
        let set = with_card(is_mesh, 0.25, 2.0, "").sun(0.0, 45.0);
        let open = set.shoot(host);
        assert!(open.light_at([0.5, 0.0, -1.0]) < 0.01, "{set}");
        let walled = with_wall(&set, 2.6);
        assert_eq!(darker_pixels(&open, &walled.shoot(host), |x| x < -0.03), 0, "{walled}");
        let post = set.block("post", [0.2, 2.6, 0.2], [0.1, 1.3, 0.0]);
        let is_beside_post = |x: f32| (x - 0.1).abs() > 0.13;
        assert_eq!(darker_pixels(&open, &post.shoot(host), is_beside_post), 0, "{post}");
    }
}

/// At 45°, what is above a wall of 1 m casts from 1 m away.
pub fn what_rises_above_a_low_wall_casts_beyond_it(host: &mut dyn Host) {
    for is_mesh in [false, true] {
        let set = with_wall(&with_card(is_mesh, 0.25, 2.0, ""), 1.0).sun(0.0, 45.0);
        let picture = set.assert_as_traced(host, 0.06);
        let light = [-0.2, -0.85, -1.15, -1.85].map(|z| picture.light_at([0.45, 0.0, z]).round());
        assert_eq!(light, [1.0, 1.0, 0.0, 0.0], "{set}");
    }
}

/// Under a high sun the caster leans, so its rows pass the wall's end at different places.
pub fn a_leaning_caster_is_cut_along_a_walls_end(host: &mut dyn Host) {
    let set = Set::plain().art("wide.png", [40, 52], |_, _| art::GREY).sprite("image = 'wide.png'");
    for (azimuth, elevation, middle) in
        [(62.0, 85.0, -1.96), (62.0, 85.0, 2.04), (-100.0, 78.0, -1.7), (20.0, 75.0, -2.1)]
    {
        let set = set.block("wall", [4.0, 2.7, 0.02], [middle, 1.35, -0.15]);
        set.sun(azimuth, elevation).overhead([0.0; 3], 4.0).assert_as_traced(host, 0.03);
    }
}

/// The caster's end is past the wall, and shades the light that comes back in through the door.
pub fn the_light_through_a_doorway_keeps_its_shadow(host: &mut dyn Host) {
    let set = with_card(false, 0.3, 2.6, "")
        .block("wall", [0.1, 2.6, 10.0], [0.05, 1.3, 4.2])
        .block("jamb", [0.1, 2.6, 10.0], [0.05, 1.3, -7.6])
        .sun(45.0, 35.0);
    let picture = set.assert_as_traced(host, 0.06);
    let on_floor = |outward: f32| {
        Vec3::new(-0.3, 0.0, 0.0) + Vec3::new(outward - 1.8, 0.0, -outward - 1.8) / 2.0_f32.sqrt()
    };
    assert_eq!([1.1, 1.5].map(|outward| picture.light_at(on_floor(outward)).round()), [0.0, 1.0]);
}

/// Its caster turns to the sun, and would reach out of the house's shade.
pub fn a_sprite_in_the_shade_casts_nothing(host: &mut dyn Host) {
    for is_mesh in [false, true] {
        let shot = |keys| {
            let house = with_card(is_mesh, 0.0, 3.0, keys).sun(90.0, 45.0);
            house.block("house", [1.0, 9.0, 4.0], [5.0, 4.5, -1.7])
        };
        let [picture, bare] = ["", "caster = 'none',"].map(|keys| shot(keys).shoot(host));
        assert_eq!(darker_pixels(&picture, &bare, |_| true), 0, "{}", shot(""));
    }
}

/// Under a side sun, the post stands between the card and its caster.
pub fn a_post_that_touches_a_sprite_shades_it(host: &mut dyn Host) {
    let set = with_card(false, 0.0, 1.5, "name = 'card',")
        .block("post", [0.2, 3.0, 0.2], [-0.2, 1.5, 0.12])
        .sun(60.0, 30.0)
        .view(1.2 * Vec3::Y, [0.0, 0.0, 6.0], 1.8);
    let picture = set.assert_as_traced(host, 0.03);
    assert_eq!([-0.45, 0.3].map(|x| picture.light_at([x, 1.0, 0.0])), [0.0, 1.0], "{set}");
}
