//! Characters' own maps.

use glam::Vec3;

use crate::picture::{Picture, assert_near};
use crate::{Host, Set};

/// The height of the strap's middle, and the depth of the armour's front.
pub(crate) const STRAP_Y: f32 = 1.3;
pub(crate) const ARMOR_Z: f32 = 0.15;

/// A figure with a 2 cm strap 1 cm above its armour, in a world with shadows out to 3,000 m.
pub(crate) fn armored() -> Set {
    Set::plain()
        .set("mesh.0.size=[6000, 6000]")
        .set("sun.shadow={ resolution = 1024, cascades = 4, distance = 3000 }")
        .block("armor", [0.6, 1.8, 2.0 * ARMOR_Z], [0.0, 0.9, 0.0])
        .block("strap", [0.6, 0.02, 0.002], [0.0, STRAP_Y, ARMOR_Z + 0.011])
        .set("mesh.1.unique_shadow={}")
        .sun(0.0, 65.0)
        .perspective([0.0, STRAP_Y - 0.03, ARMOR_Z], [0.0, 0.0, 1.0], 12.0)
        .size([256, 256])
}

/// Our knight, with nothing set but his unique shadow.
pub(crate) fn knight() -> Set {
    let model = include_bytes!("../../../scenes/art/knight.glb");
    let set = Set::plain().file("knight.glb", model).set("sun.shadow={}").sun(-40.0, 42.0);
    set.mesh("name = 'knight', file = 'knight.glb', unique_shadow = {}")
}

/// His helmet fills the picture.
pub(crate) fn knights_face() -> Set {
    knight().perspective([0.0, 1.68, 0.05], [0.12, 0.0, 0.65], 27.0)
}

/// The height of the lower edge of the strap's shadow under that set's sun.
pub(crate) fn strap_shadow_bottom() -> f32 {
    STRAP_Y - 0.01 - 0.012 * 65_f32.to_radians().tan()
}

/// Cascades lose it altogether.
pub fn a_strap_casts_on_armour_in_a_large_world(host: &mut dyn Host) {
    let below_strap = |picture: &Picture| {
        let start = Vec3::new(0.0, strap_shadow_bottom() + 0.012, ARMOR_Z);
        picture.profile(start, start - 0.04 * Vec3::Y).shaded_length()
    };
    for filter in ["pcss", "soft", "hard"] {
        let set = armored().set(format!("mesh.1.unique_shadow.filter={filter}"));
        let picture = set.assert_as_traced(host, 0.003);
        assert_near(below_strap(&picture), 0.012, 0.003, &set);
        let is_clear = |y: f32| !(strap_shadow_bottom() - 0.01..STRAP_Y + 0.01).contains(&y);
        let has_acne = picture
            .samples("armor")
            .iter()
            .any(|sample| is_clear(sample.position.y) && sample.light < 1.0);
        assert!(!has_acne, "{set}");
    }
    let cascades = armored().set("mesh.1.unique_shadow=false").shoot(host);
    assert!(cascades.light_at([0.0, strap_shadow_bottom() + 0.01, ARMOR_Z]) > 0.5);
}

/// Asserts that no frame differs much from the last, though the whole run does.
#[track_caller]
pub(crate) fn assert_gradual(frames: &[Picture]) {
    for (index, pair) in frames.windows(2).enumerate() {
        let change = pair[0].greatest_change(&pair[1]);
        assert!(change <= 0.1, "frame {} changes by {change}", index + 1);
    }
    assert!(frames[0].greatest_change(&frames[frames.len() - 1]) > 0.5, "nothing switched");
}

/// By distance, by hand, and from one resolution to another.
pub fn maps_fade_in_and_out(host: &mut dyn Host) {
    // An orthographic picture stays the same as its camera backs away.
    let mut scene = armored()
        .set("mesh.0.size=[60, 60]")
        .set("sun.shadow={ resolution = 256, distance = 20 }")
        .set("mesh.1.unique_shadow={ resolution = 1024, max_distance = 6 }")
        .view([0.0, STRAP_Y, ARMOR_Z], Vec3::Z, 0.2)
        .scene();
    let mut run = |change: &dyn Fn(&mut standee_scene::Scene, u8), count: u8| {
        let frame = |index| {
            change(&mut scene, index);
            Picture::take(host, scene.pose(0.0), [64, 64])
        };
        (0..count).map(frame).collect::<Vec<_>>()
    };
    let walk_out =
        run(&|scene, index| scene.viewpoints[0].position.z = 4.0 + 0.5 * f32::from(index), 28);
    assert_gradual(&walk_out);
    let edit = |scene: &mut standee_scene::Scene, edit: &dyn Fn(&mut standee::UniqueShadow)| {
        edit(&mut scene.meshes[1].unique_shadow.as_mut().expect("it has one").shadow);
    };
    let mut by_hand =
        run(&|scene, _| edit(scene, &|shadow| shadow.activation = standee::Activation::On), 26);
    assert!(by_hand[25].greatest_change(&walk_out[0]) < 0.01, "it came back as it was");
    by_hand.insert(0, walk_out.into_iter().last().expect("there are frames"));
    by_hand.extend(run(&|scene, _| edit(scene, &|shadow| shadow.resolution = 256), 50));
    assert_gradual(&by_hand);
}

/// With more characters than maps.
pub fn maps_pass_between_characters_without_a_pop(host: &mut dyn Host) {
    let mut set = Set::plain().set("sun.shadow={ resolution = 256, distance = 30 }").sun(0.0, 60.0);
    for index in 0..18 {
        let position = [index % 6, 0, index / 6].map(|step| 0.9 * step as f32 - 1.0);
        let unique = r#"unique_shadow = { resolution = 256, filter = "soft" }"#;
        set = set.mesh(format!(
            r#"shape = "sphere", size = 0.25, position = [{}, 0.3, {}], {unique}"#,
            position[0], position[2]
        ));
    }
    let mut scene = set.overhead([1.25, 0.0, -0.2], 3.0).scene();
    host.cut();
    let frame = |index: usize| {
        for (rank, mesh) in scene.meshes[1..].iter_mut().enumerate() {
            // The last two take over, while the others' priorities jitter.
            let jitter = 1.0 + 0.1 * ((index + rank) % 2) as f32;
            let priority = if index > 0 && rank >= 16 { 3.0 } else { 2.0 - 0.02 * rank as f32 };
            let jitter = if index == 0 { 1.0 } else { jitter };
            mesh.unique_shadow.as_mut().expect("each has one").shadow.priority = priority * jitter;
        }
        Picture::take(host, scene.pose(0.0), [240, 120])
    };
    let frames: Vec<_> = (0..54).map(frame).collect();
    assert_gradual(&frames);
    assert_eq!(frames[53].greatest_change(&frames[50]), 0.0, "the maps have settled");
}

/// On the ground and on a neighbour, from a mesh and from a sprite, with outside casters or without.
pub fn the_ground_shadow_is_sharp_with_no_double(host: &mut dyn Host) {
    let world = armored().set("sun.shadow.resolution=2048").sun(50.0, 30.0).perspective(
        [-0.8, 0.0, -0.8],
        [0.0, 4.0, 3.0],
        45.0,
    );
    let sprite = world
        .set("mesh.1.visible=false")
        .set("mesh.2.visible=false")
        .sprite(r#"image = "figure.png", unique_shadow = {}"#);
    let neighbor =
        r#"name = "neighbor", shape = "box", size = [0.6, 1.2, 0.3], position = [-1, 0.6, -0.5]"#;
    let pair = world.mesh(format!("{neighbor}, unique_shadow = {{ resolution = 1024 }}"));
    for set in [&world, &sprite, &pair] {
        // The sun's true penumbra is up to 17 mm each side; the cascade's fringe reaches 60 mm.
        let picture = set.shoot(host);
        let comparison = set.compare(&picture, 0.003);
        let traced =
            image::imageops::crop_imm(&comparison.side_by_side, 256, 0, 256, 256).to_image();
        let off = traced
            .pixels()
            .zip(picture.shadow.iter())
            .filter(|(traced, own)| traced[0].abs_diff(**own) > 50)
            .count();
        assert!(off < 40 && comparison.total.penumbra > 100, "{off} pixels are off in {set}");
    }
    assert!((0.2..0.95).contains(&pair.shoot(host).darkened_share("neighbor")));

    let under_roof =
        armored().block("roof", [4.0, 0.1, 4.0], (12.0 * crate::set::toward(0.0, 65.0)).into());
    for outside_casters in [true, false] {
        let set = under_roof.set(format!("mesh.1.unique_shadow.outside_casters={outside_casters}"));
        assert!(set.shoot(host).samples("armor").iter().all(|sample| sample.light == 0.0), "{set}");
        let open_sky = set.set("mesh.3.visible=false");
        open_sky.assert_as_traced(host, 0.003);
    }
}
