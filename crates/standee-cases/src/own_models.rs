//! Nodes that treat their own model otherwise than the rest of the world.

use glam::Vec3;

use crate::lamps::with_lamp;
use crate::models::Piece;
use crate::picture::Picture;
use crate::set::{TEXEL, toward};
use crate::{Host, Set};

/// From +Z and 45° up.
fn under_sun(set: &Set, host: &mut dyn Host) -> Picture {
    set.sun(0.0, 45.0).assert_as_traced(host, 4.0 * TEXEL)
}

/// A far one, in the same direction.
fn under_lamp(set: &Set, host: &mut dyn Host) -> Picture {
    with_lamp(set, (Vec3::Y + 6.0 * toward(0.0, 45.0)).into(), "").lamps(host)
}

/// It takes its hair's shadow and not its nose's, and shades its neck, a partner and a wall.
pub fn a_face_shades_all_but_itself(host: &mut dyn Host) {
    assert_face_is_spared(host, under_sun);
}

/// The same under a lamp.
pub fn under_a_lamp_a_face_is_spared_too(host: &mut dyn Host) {
    assert_face_is_spared(host, under_lamp);
}

fn assert_face_is_spared(host: &mut dyn Host, shoot: fn(&Set, &mut dyn Host) -> Picture) {
    let pieces = [
        Piece::block("neck", [0.2, 1.2, 0.1], [0.0, 0.6, 0.0]),
        Piece::block("face", [0.6, 0.6, 0.4], [0.0, 1.5, 0.0]),
        Piece::block("face", [0.16, 0.1, 0.2], [0.0, 1.5, 0.3]),
        Piece::block("hair", [0.6, 0.04, 0.2], [0.0, 1.8, 0.3]),
    ];
    let (under_nose, under_hair, on_neck) = ([0.0, 1.36, 0.2], [0.0, 1.69, 0.2], [0.0, 1.13, 0.05]);
    let (on_partner, on_wall) = ([0.22, 1.05, -0.5], [-0.22, 0.8, -0.7]);
    for own_map in ["", "unique_shadow = { activation = 'on' },"] {
        for (keys, nose_light) in [("", 0.0), ("no_self_cast = ['face'],", 1.0)] {
            let set = Set::plain()
                .model("toon", &pieces, &format!("{own_map} {keys}"))
                .block("partner", [0.3, 1.6, 0.1], [0.25, 0.8, -0.55])
                .block("wall", [3.0, 3.0, 0.1], [0.0, 1.5, -0.75])
                .view([0.0, 1.25, 0.0], [0.0, 0.0, 4.0], 1.3);
            let picture = shoot(&set, host);
            let light = [under_nose, under_hair, on_neck, on_partner, on_wall]
                .map(|at| picture.light_at(at).round());
            assert_eq!(light, [nose_light, 0.0, 0.0, 0.0, 0.0], "{set}");
        }
    }
}

/// The body is unseen, and shades the ground but not the tool. The arm shades the tool, but not the
/// ground.
pub fn first_person_arms_shade_only_themselves(host: &mut dyn Host) {
    let pieces = [
        Piece::block("body", [0.5, 1.8, 0.3], [0.0, 0.9, 0.0]),
        Piece::block("tool", [1.4, 0.02, 0.3], [0.4, 1.2, -0.4]),
        Piece::block("arm", [0.2, 0.02, 0.6], [0.8, 1.3, -0.3]),
    ];
    let keys = "only_cast = ['body'], no_self_cast = ['body'], no_cast = ['tool'], only_self_cast = ['arm'],";
    let set = Set::plain().model("me", &pieces, keys).view([0.4, 0.6, -0.9], [5.0, 4.0, 0.0], 2.6);
    let (behind_body, under_arm) = ([0.0, 1.21, -0.4], [0.85, 1.21, -0.45]);
    let (bodys_shadow, arms_shadow) = ([0.0, 0.0, -1.3], [0.88, 0.0, -1.7]);
    for (index, picture) in [under_sun(&set, host), under_lamp(&set, host)].iter().enumerate() {
        let light = [behind_body, under_arm, bodys_shadow, arms_shadow]
            .map(|at| picture.light_at(at).round());
        assert_eq!(light, [1.0, 0.0, 0.0, 1.0], "light {index} in {set}");
    }
}
