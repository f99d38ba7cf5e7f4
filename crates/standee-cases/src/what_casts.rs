//! Meshes and nodes that cast or receive otherwise than a solid thing does.

use crate::models::Piece;
use crate::picture::{assert_near, is_mostly};
use crate::set::TEXEL;
use crate::{Host, Set};

const GLASS: &str = r#""pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}, "extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}"#;

/// Under a sun at 45° from +Z, so that a shadow lies as far toward −Z as its caster is high.
fn plain() -> Set {
    Set::plain().sun(0.0, 45.0).overhead([0.0; 3], 6.0)
}

pub(crate) fn veil(alpha: f32) -> String {
    format!(
        r#""alphaMode": "BLEND", "pbrMetallicRoughness": {{"baseColorFactor": [0, 0, 0, {alpha}]}}"#
    )
}

/// A roof that is cut away still shades its room.
pub fn a_mesh_can_cast_unseen_or_not_at_all(host: &mut dyn Host) {
    let roof = "shape = 'box', size = [2, 0.1, 4], position = [0, 1, 0]";
    // From above, the first is under the roof and the second beyond it.
    for (cast, expected) in
        [("true", [1.0, 0.0]), ("'only'", [0.0, 0.0]), ("false", [1.0, 1.0]), ("true", [1.0, 0.0])]
    {
        let set = plain().mesh(format!("{roof}, cast = {cast}"));
        let picture = set.assert_as_traced(host, 4.0 * TEXEL);
        assert_eq!([0.0, -2.5].map(|z| picture.light_at([0.0, 0.0, z])), expected, "{set}");
    }
    let unshaded = plain().mesh(roof).set("mesh.0.receive=false");
    assert_eq!(unshaded.assert_as_traced(host, 4.0 * TEXEL).light_at([0.0, 0.0, -2.5]), 1.0);
}

/// An eye floats over a face, in the shade of a brim.
pub fn a_decal_neither_casts_nor_receives(host: &mut dyn Host) {
    let pieces = [
        Piece::sheet("face", 4.0, [0.0, 0.5, 0.0]),
        Piece::sheet("eye", 1.0, [0.0, 1.0, 0.0]),
        Piece::sheet("brim", 0.4, [0.0, 2.0, 1.0]),
    ];
    for (keys, expected) in [
        ("", [0.0, 0.0]),
        ("no_cast = ['eye'],", [0.0, 1.0]),
        ("no_receive = ['eye'],", [1.0, 0.0]),
    ] {
        let set = plain().model("head", &pieces, keys);
        let picture = set.assert_as_traced(host, 4.0 * TEXEL);
        assert_eq!([[0.0; 3], [0.4, 0.0, -0.8]].map(|at| picture.light_at(at)), expected, "{set}");
    }
}

/// Evenly, under either soft filter. Glass casts nothing, and all of them are seen through.
pub fn half_clear_meshes_cast_in_proportion(host: &mut dyn Host) {
    for (material, light) in
        [(veil(1.0 / 3.0), 2.0 / 3.0), (veil(2.0 / 3.0), 1.0 / 3.0), (GLASS.into(), 1.0)]
    {
        let set =
            plain().model("pane", &[Piece::sheet("pane", 1.0, [0.0, 1.5, 0.0]).of(material)], "");
        for filter in ["soft", "pcss"] {
            let set = set.set(format!("sun.shadow.filter={filter}"));
            let shade = set
                .overhead([0.0, 0.0, -1.5], 1.0)
                .shoot(host)
                .profile([-0.3, 0.0, -1.7], [0.3, 0.0, -1.3]);
            assert_near(shade.darkest(), light, 0.04, &set);
            assert_near(shade.brightest(), light, 0.04, &set);
        }
        let picture = set.color(host);
        let (through, beside) = (picture[(96, 96)][1], picture[(20, 96)][1]);
        assert!(through > beside / 4 && through < beside - 10, "{through} {beside} in {set}");
    }
}

/// Such as spectacles, under a face's node.
pub fn glass_casts_nothing_whatever_its_node_is_told(host: &mut dyn Host) {
    let pane = [Piece::sheet("pane", 1.0, [0.0, 1.5, 0.0]).of(GLASS)];
    for keys in ["no_self_cast = ['pane'],", "cast = 'only',"] {
        let set = plain().model("spectacles", &pane, keys);
        assert_eq!(set.shoot(host).light_at([0.0, 0.0, -1.5]), 1.0, "{set}");
    }
}

/// As a hair card's is. PCSS must not take the changes for edges, and sharpen them.
pub fn a_streaked_veils_shade_has_no_grain(host: &mut dyn Host) {
    let (thin, thick, width) = (2.0 / 9.0, 3.0 / 9.0, 4.0 * TEXEL);
    let streaks = Vec::from_iter((0..16).map(|index| {
        let middle = [(index as f32 - 7.5) * width, 0.8, 0.0];
        Piece::block("streak", [width, 1e-4, 0.6], middle).of(veil([thin, thick][index % 2]))
    }));
    let set = plain().model("hair", &streaks, "").set("sun.shadow.filter=pcss");
    let shade = set
        .overhead([0.0, 0.0, -0.8], 0.8)
        .shoot(host)
        .profile([-0.3, 0.0, -0.95], [0.3, 0.0, -0.65]);
    assert_near(shade.darkest(), 1.0 - thick, 0.04, &set);
    assert_near(shade.brightest(), 1.0 - thin, 0.04, &set);
}

/// MToon has its colour in the sun and its shade colour in a shadow, and is dark at night. Bevy
/// draws it with a game's own material, so only the stage runs this.
pub fn a_toon_is_lit_and_shadowed(host: &mut dyn Host) {
    let toon = r#""pbrMetallicRoughness": {"baseColorFactor": [0.8, 0, 0, 1]},
        "extensions": {"KHR_materials_unlit": {}, "VRMC_materials_mtoon": {"shadeColorFactor": [0, 0, 0.8]}}"#;
    let set = plain()
        .model("toon", &[Piece::sheet("skin", 5.0, [0.0, 0.1, 0.0]).of(toon)], "")
        .block("roof", [1.0, 0.1, 1.0], [0.0, 1.6, 1.5])
        .set("ambient.intensity=0.01");
    let [day, night] = [45.0, -10.0].map(|elevation| set.sun(0.0, elevation).color(host));
    let (shaded, sunlit) = ((96, 96), (40, 96));
    assert!(
        is_mostly(&day[sunlit], 0) && is_mostly(&day[shaded], 2),
        "{:?}",
        [day[sunlit], day[shaded]]
    );
    assert!(night[sunlit][0] < day[sunlit][0] / 4 && night[sunlit][2] < 10, "{:?}", night[sunlit]);
}
