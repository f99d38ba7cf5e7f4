//! Devices as limited as WebGL 2: no storage buffers, and depths that can only be compared.

use bevy::pbr::{MAX_DIRECTIONAL_LIGHTS, MAX_UNIFORM_BUFFER_CLUSTERABLE_OBJECTS};
use bevy::prelude::*;
use bevy::render::settings::{WgpuFeatures, WgpuLimits, WgpuSettings, WgpuSettingsPriority};
use bevy_standee::prelude::*;

use crate::cases::run_cases;
use crate::game::{Game, STRAP, YARD, pose, times_logged};
use crate::measure::{assert_same, assert_traced};
use crate::stock::use_bevys_cascades;

/// A device with none of the features that a browser may lack.
pub fn device_with(limits: WgpuLimits) -> WgpuSettings {
    WgpuSettings {
        priority: WgpuSettingsPriority::WebGPU,
        // Bevy 0.20's motion vectors need it on a desktop, and it changes no shader.
        features: WgpuFeatures::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES,
        limits,
        ..default()
    }
}

pub fn webgl_2_limits() -> WgpuLimits {
    WgpuLimits { max_texture_dimension_2d: 8192, ..WgpuLimits::downlevel_webgl2_defaults() }
}

/// Bevy notes a device's limits once for the whole process, so these tests need cargo-nextest,
/// which gives each its own.
fn basic_game() -> Game {
    Game::with(device_with(webgl_2_limits()), StandeePlugin)
}

#[test]
fn the_shared_cases_that_its_carriers_touch() {
    const CASES: [&str; 12] = [
        "the_shadow_is_exactly_what_is_drawn",
        "a_jump_parts_from_its_shadow_and_keeps_its_blob",
        "layers_are_one_caster",
        "split_screens_match_single_views",
        "the_sun_and_the_camera_each_see_their_own_side",
        "a_cookie_lines_up_across_maps",
        "a_paper_doll_casts_its_whole_silhouette",
        "a_paper_doll_turns_to_each_camera",
        "a_sprite_never_darkens_itself",
        "a_pan_changes_no_shadow",
        "default_biases_give_no_acne_and_no_gap",
        "a_face_shades_all_but_itself",
    ];
    let is_known = |name: &&str| standee_cases::CASES.iter().any(|(own, _)| own.ends_with(name));
    assert!(CASES.iter().all(is_known));
    run_cases(&mut basic_game(), |name| CASES.iter().any(|own| name.ends_with(own)));
}

#[test]
fn a_unique_shadow_takes_the_soft_filter_for_pcss() {
    let game = &mut basic_game();
    let strap = pose(STRAP, &[]);
    assert_traced(&game.set(&strap).grey(), &strap, "a soft unique shadow");
    let soft = game.color();
    let pcss = pose(STRAP, &["mesh.0.unique_shadow.filter=pcss"]);
    assert_same(&game.set(&pcss).color(), &soft, "PCSS");
    assert_eq!(times_logged("soft filter stands in for PCSS"), 1);

    use_bevys_cascades(game, 300.0, 256);
    assert_traced(&game.grey(), &pcss, "a light with no `SunShadow`");
}

#[test]
fn lamps_make_way_for_the_lookups_data() {
    let game = &mut basic_game();
    // So many lights leave no room in the directional lights' uniform, as on WebGL 2.
    for _ in 1..MAX_DIRECTIONAL_LIGHTS {
        game.world().spawn(DirectionalLight { illuminance: 0.0, ..default() });
    }
    let yard = pose(YARD, &[]);
    let without_lamps = game.set_lit(&yard).color();
    // They are black, so any light that they give is from our data.
    let lamp = PointLight { color: Color::BLACK, range: 0.3, ..default() };
    for index in 0..MAX_UNIFORM_BUFFER_CLUSTERABLE_OBJECTS {
        let placed = Transform::from_xyz(0.01 * index as f32, 0.1, 0.0);
        game.world().spawn((lamp, placed));
    }
    assert_same(&game.color(), &without_lamps, "black lamps");
    assert_traced(&game.set(&yard).grey(), &yard, "a full list of lamps");
    assert_eq!(times_logged("Any more stay dark"), 1);
}
