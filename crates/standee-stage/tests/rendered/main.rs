//! Tests that render. With no adapter they fail.

mod costs;
mod crowded;
mod defaults;
mod hooks;
mod host;
mod lamp_choice;
mod library;
mod picking;
mod scenes;
mod soak;

standee_cases::all_cases!(host::StageHost::new(host::gpu()));
standee_cases::cases!(host::StageHost::new(host::gpu());
    what_casts::a_toon_is_lit_and_shadowed
);

/// With WebGL 2's limits: no gathers and no sample masks.
mod as_limited_as_webgl_2 {
    standee_cases::cases!(crate::host::StageHost::new(&crate::host::webgl_2_gpu());
        cache::a_forest_looks_as_its_nearest_trees_alone_do
        characters::the_sun_and_the_camera_each_see_their_own_side
        penumbrae::a_far_roof_neither_blurs_a_strap_nor_leaks
        styles::a_bent_sprite_casts_as_it_is_drawn
        styles::looks_change_a_sprites_colour
    );
}

/// Only Linux is sure to have a driver for it.
#[cfg(target_os = "linux")]
#[test]
fn the_diorama_and_the_close_up_run_on_gl() {
    // One test, since GL lets only one thread at a time use a context.
    let mut host = host::StageHost::new(&host::bare_gpu(wgpu::Backends::GL));
    standee_cases::casters::the_shadow_is_exactly_what_is_drawn(&mut host);
    standee_cases::sun_map::casters_far_toward_the_sun_still_cast(&mut host);
    standee_cases::cache::cached_frames_equal_uncached_ones(&mut host);
    standee_cases::lighting::lamps_cast_the_same_beside_a_unique_shadow(&mut host);
    standee_cases::painted::half_clear_art_blends_in_linear_light(&mut host);
    scenes::assert_built_in_is_as_traced(&mut host.0, "demo", &[]);
    // The right knight is there to show what the sun's maps lose.
    scenes::assert_built_in_is_as_traced(&mut host.0, "closeup", &["mesh.1.visible=false"]);
}
