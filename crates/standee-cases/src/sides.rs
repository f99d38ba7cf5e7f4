//! Walls and roofs cast from behind, and shells and skies don't. A leaning card stays before its wall.

use glam::Vec3;

use crate::lamps::with_lamp;
use crate::models::Piece;
use crate::picture::{assert_near, is_mostly};
use crate::set::{TEXEL, toward};
use crate::what_casts::veil;
use crate::{Host, Set};

const UNLIT: &str = r#""extensions": {"KHR_materials_unlit": {}}"#;

/// Under a sun at 45° from +Z, so that a shadow lies as far toward −Z as its caster is high.
fn plain() -> Set {
    Set::plain().sun(0.0, 45.0).overhead([0.0; 3], 6.0)
}

/// All in one scene: a furnished room, a roof that faces down, a lit and an unlit outline, and a lit
/// and an unlit sky. The camera sees down through the room's ceiling and the roof.
pub fn rooms_and_roofs_cast_but_outlines_and_skies_dont(host: &mut dyn Host) {
    // Its floor and its cupboard reach as far each way as an outline's body would.
    let room = [
        Piece::block("room", [2.0; 3], [-1.6, 1.01, 1.0]).inside_out(),
        Piece::sheet("floor", 2.0, [-1.6, 0.02, 1.0]),
        Piece::block("cupboard", [0.3, 1.9, 0.3], [-2.4, 1.0, 0.2]),
    ];
    let cube = |size: f32, x: f32| Piece::block("toon", [size; 3], [x, 1.0, 1.5]);
    let sky = |size: f32| Piece::block("sky", [size; 3], [0.0; 3]).inside_out();
    let set = plain()
        .model("room", &room, "")
        .model("roof", &[Piece::sheet("roof", 1.0, [1.5, 1.0, -1.0]).inside_out()], "")
        .model("lit", &[cube(0.8, 0.6), cube(0.9, 0.6).inside_out()], "")
        .model("unlit", &[cube(0.8, 2.2), cube(0.9, 2.2).inside_out().of(UNLIT)], "")
        .model("skies", &[sky(30.0).of(UNLIT), sky(300.0)], "");
    let (sunlit, lamplit) =
        (set.assert_as_traced(host, 4.0 * TEXEL), with_lamp(&set, [1.5, 5.0, 4.0], "").lamps(host));
    for (what, [x, z], light) in [
        ("the room's floor", [-1.6, 1.0], 0.0),
        ("the roof's shadow", [1.5, -2.2], 0.0),
        ("the lit outline's body", [0.6, 1.5], 1.0),
        ("the unlit outline's body", [2.2, 1.5], 1.0),
        ("that body's shadow", [2.3, 0.7], 0.0),
        ("open ground", [0.3, -2.6], 1.0),
    ] {
        assert_eq!(sunlit.light_at([x, 0.0, z]), light, "{what}, under the sun");
        assert_near(lamplit.light_at([x, 0.0, z]), light, 0.1, format!("{what}, under the lamp"));
    }
}

/// Mirrored or not, a wall casts with the sun behind it, and is clean with the sun before it.
pub fn a_one_sided_wall_casts_both_ways_and_has_no_acne(host: &mut dyn Host) {
    let sheet = [Piece::sheet("wall", 2.0, [0.0; 3])];
    for mirror in [1, -1] {
        let keys =
            format!("rotation = [90, 0, 0], position = [0, 1, 0], scale = [{mirror}, 1, 1],");
        let set = plain().model("wall", &sheet, &keys);
        for (azimuth, elevation) in [(0.0, 45.0), (80.0, 20.0), (180.0, 45.0), (110.0, 60.0)] {
            let set = set.sun(azimuth, elevation);
            let toward_sun = toward(azimuth, elevation);
            let shadow = Vec3::Y - toward_sun / toward_sun.y;
            assert_eq!(set.shoot(host).light_at(shadow), 0.0, "{set}");
            let seen = set.view(Vec3::Y, [1.0, 3.0, 8.0], 4.0).assert_as_traced(host, 4.0 * TEXEL);
            assert!(toward_sun.z < 0.0 || seen.darkened_share("wall") == 0.0, "{set}");
        }
    }
}

/// A sheet counts whichever way it faces, and so does a body, which has two faces in the way.
pub fn a_half_clear_sheet_or_body_counts_once(host: &mut dyn Host) {
    let body = || Piece::block("body", [1.0, 0.2, 1.0], [0.0, 1.5, 0.0]);
    let sheet = Piece::sheet("sheet", 1.0, [0.0, 1.5, 0.0]);
    for piece in [sheet.inside_out(), body(), body().inside_out()] {
        let set = plain().model("veil", &[piece.of(veil(1.0 / 3.0))], "");
        let picture = set.assert_as_traced(host, 4.0 * TEXEL);
        assert_near(picture.light_at([0.0, 0.0, -1.5]), 2.0 / 3.0, 0.04, &set);
    }
}

/// As it does in a game with no Standee, where a lamp often hangs in a ball.
pub fn a_lamp_shines_out_of_a_closed_bulb(host: &mut dyn Host) {
    let bulb = "shape = 'sphere', size = 0.6, position = [0, 2.5, 0]";
    let set = plain().mesh(bulb).block("table", [0.6, 0.1, 0.6], [1.0, 1.25, 0.0]);
    let picture = with_lamp(&set, [0.0, 2.5, 0.0], "").lamps_as_traced(host);
    assert_near(picture.light_at([-2.0, 0.0, 0.0]), 1.0, 0.02, &set);
    assert_near(picture.light_at([2.0, 0.0, 0.0]), 0.0, 0.1, &set);
}

/// It leans back into the wall, and is drawn whole for each camera, with its parts in their order.
pub fn a_leaning_mesh_card_is_as_deep_as_an_upright_one(host: &mut dyn Host) {
    let part = |side: f32, z: f32, color: [u8; 4]| {
        let material =
            format!(r#"{UNLIT}, "pbrMetallicRoughness": {{"baseColorFactor": {color:?}}}"#);
        Piece::block("part", [side, side, 1e-3], [0.0, 1.0, z]).of(material)
    };
    let parts = [
        part(1.4, 0.0, [0, 1, 0, 1]),
        part(0.8, 0.01, [1, 0, 0, 1]),
        part(2.0, -0.01, [0, 0, 1, 1]),
    ];
    let open = Set::plain()
        .model("doll", &parts, "billboard = 'full',")
        .perspective([0.0, 0.6, 0.0], [0.0, 7.0, 5.0], 35.0)
        .set("split_screen=[{ position = [1, 9, 5], target = [0, 0.6, 0], height = 4 }]")
        .size([256, 128]);
    let walled = open.block("wall", [8.0, 5.0, 0.3], [0.0, 2.5, -0.5]);
    let [open_areas, walled_areas] = [&open, &walled].map(|set| {
        let picture = set.color(host);
        [0, 1, 2].map(|channel| {
            picture.pixels().filter(|pixel| is_mostly(pixel, channel)).count() as f32
        })
    });
    for (open_area, walled_area) in open_areas.into_iter().zip(walled_areas) {
        assert!(open_area > 600.0, "{open_areas:?}");
        assert_near(walled_area, open_area, 0.03 * open_area, &walled);
    }
    let [open_traced, walled_traced] = [&open, &walled].map(|set| set.shoot(host).samples("doll"));
    assert_eq!(walled_traced.len(), open_traced.len());
}
