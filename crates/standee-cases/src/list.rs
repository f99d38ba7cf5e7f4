//! The one list of cases, as data and as tests.

use crate::Host;

/// A case's name, as `module::function`, and its function.
pub type Case = (&'static str, fn(&mut dyn Host));

/// Calls a macro with some tokens, and then the name of every case.
#[doc(hidden)]
#[macro_export]
macro_rules! with_all_cases {
    ($($then:ident)::+, $($first:tt)*) => {
        $($then)::+! {
            $($first)*
            cameras::any_camera_has_sharp_shadows_nearby
            cameras::nothing_pops_as_the_camera_pitches
            cameras::a_long_lens_gives_the_same_shadow_from_any_distance
            cameras::far_hills_keep_their_shadows
            cameras::a_lit_sky_changes_no_shadow
            cameras::directions_follow_the_line_to_the_camera
            casters::a_sprite_casts_its_whole_silhouette_from_every_side
            casters::the_shadow_is_exactly_what_is_drawn
            casters::a_wobbling_camera_does_not_flip_shadows
            casters::a_high_sun_leaves_a_short_shadow
            casters::a_jump_parts_from_its_shadow_and_keeps_its_blob
            casters::a_fading_sprite_has_a_fading_shadow
            casters::fixed_and_flat_cards_cast_and_receive
            half_clear::half_clear_shadows_add_up
            half_clear::half_clear_shadows_add_up_under_a_lamp
            half_clear::half_clear_shadows_fall_all_round_a_lamp
            half_clear::a_gradient_casts_a_gradient
            half_clear::a_fading_unique_shadow_is_even
            half_clear::smoke_shades_only_what_is_behind_it
            easing::a_walk_by_a_lamp_has_no_pop
            easing::a_suns_day_has_no_pop
            receivers::a_sprite_never_darkens_itself
            receivers::a_low_roof_still_shades_a_sprite
            receivers::a_sprite_beside_a_wall_stays_sunlit
            receivers::a_leaning_card_is_as_deep_as_an_upright_one
            receivers::the_pixel_grid_gives_each_art_pixel_one_value
            characters::layers_are_one_caster
            characters::the_sun_and_the_camera_each_see_their_own_side
            characters::split_screens_match_single_views
            lamps::a_lamp_ignores_its_bearer_who_casts_for_all_else
            lamps::a_sprite_under_a_lamp_keeps_a_short_shadow
            lamps::each_lamp_sees_its_own_side
            lamps::lamps_shadows_are_as_traced
            lamps::a_lamp_near_a_surface_leaves_no_stripes
            lamps::a_lamp_shines_out_of_a_sprites_body
            walls::a_sprite_in_the_shade_casts_nothing
            walls::a_post_that_touches_a_sprite_shades_it
            walls::no_shadow_passes_through_a_wall
            walls::no_lamps_shadow_passes_through_a_wall
            walls::a_shadow_stays_whole_on_its_own_side
            walls::what_rises_above_a_low_wall_casts_beyond_it
            walls::a_leaning_caster_is_cut_along_a_walls_end
            walls::the_light_through_a_doorway_keeps_its_shadow
            night::max_length_caps_a_low_suns_shadows
            night::the_moon_takes_over_with_no_pop
            night::a_blob_lands_on_the_first_floor_only
            what_casts::a_mesh_can_cast_unseen_or_not_at_all
            what_casts::a_decal_neither_casts_nor_receives
            what_casts::half_clear_meshes_cast_in_proportion
            what_casts::glass_casts_nothing_whatever_its_node_is_told
            what_casts::a_streaked_veils_shade_has_no_grain
            sides::rooms_and_roofs_cast_but_outlines_and_skies_dont
            sides::a_one_sided_wall_casts_both_ways_and_has_no_acne
            sides::a_half_clear_sheet_or_body_counts_once
            sides::a_lamp_shines_out_of_a_closed_bulb
            sides::a_leaning_mesh_card_is_as_deep_as_an_upright_one
            lighting::sprites_stay_bright_in_any_sun_and_darken_in_shade
            lighting::the_sun_sets_over_its_last_degrees
            lighting::a_normal_map_shapes_a_sprite
            lighting::shade_takes_away_only_the_sun
            lighting::a_cookie_lines_up_across_maps
            lighting::lamps_cast_the_same_beside_a_unique_shadow
            mesh_cards::a_paper_doll_casts_its_whole_silhouette
            mesh_cards::a_paper_doll_never_darkens_itself
            mesh_cards::a_paper_doll_receives_other_shadows
            mesh_cards::a_paper_doll_turns_to_each_camera
            mesh_cards::a_paper_doll_casts_for_a_lamp
            mesh_cards::a_paper_doll_casts_into_a_spot_that_it_stands_beside
            painted::painted_art_is_a_steady_reduction
            painted::thin_painted_parts_keep_their_coverage
            painted::sharp_art_is_crisp_and_moves_steadily
            painted::soft_alpha_blends_and_casts_in_proportion
            painted::half_clear_art_blends_in_linear_light
            painted::a_layered_character_fades_as_one_picture
            styles::a_bent_sprite_casts_as_it_is_drawn
            styles::sprites_at_one_depth_never_fight
            styles::art_below_the_pivot_is_drawn_over_the_ground
            styles::looks_change_a_sprites_colour
            styles::a_sprite_can_cast_without_being_drawn
            steadiness::a_pan_changes_no_shadow
            steadiness::an_orbit_changes_no_shadow_and_a_zoom_seldom_does
            steadiness::a_slow_sun_moves_edges_calmly
            steadiness::a_slow_sun_moves_edges_one_way
            steadiness::a_sheared_map_gives_way_without_a_jump
            steadiness::an_orthographic_fit_depends_only_on_what_is_visible
            sun_map::the_zenith_and_the_horizon_are_finite_and_steady
            sun_map::default_biases_give_no_acne_and_no_gap
            sun_map::bent_normals_give_no_acne
            sun_map::casters_far_toward_the_sun_still_cast
            sun_map::filters_strength_and_distance_are_as_set
            sun_map::cascades_shade_a_large_world
            cache::cached_frames_equal_uncached_ones
            cache::a_forest_looks_as_its_nearest_trees_alone_do
            close_ups::a_strap_casts_on_armour_in_a_large_world
            close_ups::maps_fade_in_and_out
            close_ups::maps_pass_between_characters_without_a_pop
            close_ups::the_ground_shadow_is_sharp_with_no_double
            penumbrae::penumbrae_follow_the_suns_size
            penumbrae::penumbrae_are_smooth_and_steady
            penumbrae::a_far_roof_neither_blurs_a_strap_nor_leaks
            own_models::a_face_shades_all_but_itself
            own_models::under_a_lamp_a_face_is_spared_too
            own_models::first_person_arms_shade_only_themselves
            styles::a_toppled_sprites_shadow_lies_by_its_body
            in_front::a_silhouette_shows_where_scenery_hides_a_sprite
            in_front::a_depth_offset_rescues_art_and_lights_it
            in_front::a_marker_is_over_all_and_may_keep_its_size
            in_front::what_fades_for_the_camera_keeps_its_whole_shadow
            in_front::a_sprite_may_take_no_shadows
            in_front::a_blob_darkens_a_lamps_light
            in_front::a_layers_place_follows_the_side_that_shows
            in_front::a_fading_character_stays_over_a_pond_and_leaves_no_hole
            far_casters::no_sun_comes_through_a_roof
            far_casters::a_canopy_is_soft_and_a_strap_under_it_is_sharp
            far_casters::a_characters_map_leaves_the_scenerys_shadows_as_they_are
            far_casters::a_far_casters_penumbra_is_as_wide_as_it_should_be
            far_casters::a_soft_key_light_leaves_no_lit_bars
            framing::an_edge_is_within_a_pixel_however_close_the_camera
            framing::edges_keep_still_on_a_character_who_walks_with_the_camera
            framing::a_coarser_map_never_replaces_a_finer_one
            framing::a_thrown_prop_costs_its_character_no_detail
            framing::a_change_of_focus_cross_fades
            framing::the_first_frame_after_a_cut_is_right
            terminators::a_smooth_ball_shows_no_facets
            terminators::a_smooth_ball_has_no_dark_spots_in_a_wide_penumbra
            terminators::a_strap_casts_on_a_smooth_ball
            lamp_close_ups::a_lamp_casts_a_characters_fine_shadows
            lamp_close_ups::a_lamps_shadow_is_as_soft_as_the_lamp_is_wide
            lamp_close_ups::a_map_passes_from_lamp_to_lamp_without_a_pop
            lamp_close_ups::a_lamp_that_is_too_near_keeps_its_own_map
            lamp_close_ups::a_key_light_may_be_level_or_shine_from_below
        }
    };
}

macro_rules! named {
    ($($module:ident::$case:ident)*) => {
        &[$((concat!(stringify!($module), "::", stringify!($case)), crate::$module::$case)),*]
    };
}

/// Every case. One host can run them all, if it is [cut](Host::cut) before each.
pub const CASES: &[Case] = with_all_cases!(named,);

/// Makes a `#[test]` of every case. The expression makes a [`Host`] for each.
#[macro_export]
macro_rules! all_cases {
    ($host:expr) => {
        $crate::with_all_cases!($crate::cases, $host;);
    };
}

/// Makes a `#[test]` of each case named.
#[macro_export]
macro_rules! cases {
    ($host:expr; $($module:ident::$case:ident)*) => {$(
        #[test]
        fn $case() {
            $crate::$module::$case(&mut $host);
        }
    )*};
}
