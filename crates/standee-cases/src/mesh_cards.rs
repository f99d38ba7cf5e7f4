//! A game's own flat meshes, treated as sprites are.

use glam::Vec3;

use crate::picture::{assert_near, mean_color};
use crate::set::{TEXEL, toward};
use crate::{Host, Set};

/// Each part's left, bottom, width, height and depth: a body, a head, an arm in front, a cape behind.
const PARTS: [[f32; 5]; 4] = [
    [-0.3, 0.0, 0.6, 1.3, 0.0],
    [-0.2, 1.2, 0.4, 0.5, 0.02],
    [-0.9, 0.8, 0.9, 0.25, 0.04],
    [-0.1, 0.3, 0.6, 0.9, -0.03],
];
/// The square metres that they cover together.
const AREA: f32 = 0.6 * 1.3 + 0.4 * 0.4 + 0.6 * 0.25 + 0.2 * 0.9;

/// The plain with a paper doll named `doll`, whose parts are one-sided quads.
fn with_doll(keys: &str) -> Set {
    let corners = [[0.0_f32, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];
    let positions = [0, 1, 2, 0, 2, 3].map(|index| [corners[index][0], corners[index][1], 0.0]);
    let bytes: Vec<_> =
        positions.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    let nodes = PARTS.map(|[x, y, width, height, z]| {
        format!(r#"{{"mesh": 0, "translation": [{x}, {y}, {z}], "scale": [{width}, {height}, 1]}}"#)
    });
    let model = format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0, 1, 2, 3]}}], "nodes": [{}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3",
            "min": [0, 0, 0], "max": [1, 1, 0]}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 72}}],
        "buffers": [{{"uri": "quad.bin", "byteLength": 72}}]}}"#,
        nodes.join(", ")
    );
    let set = Set::plain().file("quad.bin", bytes).file("doll.gltf", model);
    set.mesh(format!("name = 'doll', file = 'doll.gltf', color = [0.5, 0.5, 0.5], {keys}"))
}

/// Its parts are one-sided and stacked in depth, yet they cast their union under any sun.
pub fn a_paper_doll_casts_its_whole_silhouette(host: &mut dyn Host) {
    for keys in ["billboard = 'upright'", "billboard = 'fixed', caster = 'face-sun', yaw = 20"] {
        for azimuth in [0.0, 70.0, 135.0, 180.0, 260.0] {
            // At 45° the shadow is as long as the doll is tall.
            let set = with_doll(keys).sun(azimuth, 45.0).overhead([0.003, 0.0, 0.007], 4.5);
            let (area, middle) = set.shoot(host).shade_on_ground();
            assert_near(area, AREA, 0.04 * AREA, &set);
            // The arm is on the left, whether the sun is in front or behind.
            assert!(azimuth % 180.0 != 0.0 || middle.x < -0.01, "{middle} in {set}");
        }
    }
}

/// However it is turned and wherever the sun is.
pub fn a_paper_doll_never_darkens_itself(host: &mut dyn Host) {
    let modes = [
        "billboard = 'upright'",
        "billboard = 'full', scale = [-1, 1, 1]",
        "billboard = 'upright', caster = 'as-drawn', rotation = [0, 0, 20]",
        "billboard = 'fixed', yaw = 35",
        "billboard = 'fixed', yaw = 70, caster = 'face-sun'",
        "billboard = 'flat', yaw = 10, position = [0, 0.4, 0.8]",
        "billboard = 'upright', caster = 'none'",
        "billboard = 'upright', unique_shadow = { resolution = 512, filter = 'soft' }",
    ];
    for (index, keys) in modes.into_iter().enumerate() {
        for (azimuth, elevation) in [(100.0 + 37.0 * index as f32, 25.0), (-20.0, 82.0)] {
            let set = with_doll(keys).sun(azimuth, elevation);
            let set = set.perspective(0.8 * Vec3::Y, 6.0 * toward(40.0, 30.0), 35.0);
            let picture = set.assert_as_traced(host, 3.0 * TEXEL);
            assert_eq!(picture.darkened_share("doll"), 0.0, "{set}");
        }
    }
}

/// It is lit as a sprite is: bright from any side, and dark under a roof or behind another doll.
pub fn a_paper_doll_receives_other_shadows(host: &mut dyn Host) {
    let doll = with_doll("billboard = 'upright'").set("ambient.intensity=0.05");
    let mut brightness = |set: &Set| {
        let samples = set.shoot(host).samples("doll");
        mean_color(&set.color(host), &samples).x
    };
    let roofed = doll.sun(0.0, 80.0).block("roof", [3.0, 0.1, 1.5], [0.0, 3.2, 0.3]);
    let [front, back, shade] =
        [&doll.sun(0.0, 30.0), &doll.sun(170.0, 30.0), &roofed].map(&mut brightness);
    assert!(back > 0.7 * front && shade < 0.2 * front, "{front}, {back}, {shade}");

    let other = "file = 'doll.gltf', billboard = 'upright', position = [1.5, 0, 0]";
    let pair = doll.mesh(other).sun(90.0, 25.0);
    let share = pair.assert_as_traced(host, 3.0 * TEXEL).darkened_share("doll");
    assert!((0.3..0.9).contains(&share), "{share}");
}

/// Each camera of a split screen sees it face on.
pub fn a_paper_doll_turns_to_each_camera(host: &mut dyn Host) {
    let cameras = [0.0, 110.0].map(|azimuth| {
        let position = (Vec3::Y + 8.0 * toward(azimuth, 30.0)).to_array();
        format!("{{ position = {position:?}, target = [0, 1, 0], height = 4 }}")
    });
    let set = with_doll("billboard = 'upright'")
        .sun(50.0, 35.0)
        .size([384, 192])
        .set(format!("camera={}", cameras[0]))
        .set(format!("split_screen=[{}]", cameras[1]));
    let picture = set.assert_as_traced(host, 3.0 * TEXEL);
    assert_eq!(picture.darkened_share("doll"), 0.0, "{set}");
}

/// A lamp at its side gets its silhouette too, and lights it.
pub fn a_paper_doll_casts_for_a_lamp(host: &mut dyn Host) {
    let lamp = "kind = 'point', position = [2.5, 1.2, 0], intensity = 8, range = 12";
    let night = with_doll("billboard = 'upright'").sun(0.0, -20.0).set("ambient.intensity=0");
    let picture = night.shoot(host);
    let [plain, shadowed] = [false, true]
        .map(|shadow| night.set(format!("light=[{{ {lamp}, shadow = {shadow} }}]")).color(host));
    let doll = picture.samples("doll");
    let lit = mean_color(&plain, &doll).x;
    assert!(lit > 0.1, "{lit}");
    assert_near(mean_color(&shadowed, &doll).x, lit, 0.02 * lit, "the doll");
    // A card that is edge-on to the lamp would leave this lit.
    let [x, y] = picture.pixel_of([-1.5, 0.0, 0.25]).as_uvec2().to_array();
    assert!(plain[(x, y)][0] > 30 && shadowed[(x, y)][0] < 5);
}

/// A narrow spot that misses the doll as it is drawn, and meets its arm as it turns to the spot.
pub fn a_paper_doll_casts_into_a_spot_that_it_stands_beside(host: &mut dyn Host) {
    let spot = "kind = 'spot', position = [4, 2, 0.3], direction = [-4, -1.08, 0.35], angle = 5";
    let set = with_doll("billboard = 'upright'")
        .set(format!("light=[{{ {spot}, range = 20, shadow = true }}]"))
        .view([-3.4, 0.0, 1.0], [0.0, 6.0, 3.0], 3.0);
    let picture = set.lamps_as_traced(host);
    assert!(picture.shadow.iter().filter(|&&light| light < 128).count() > 300, "{set}");
}
