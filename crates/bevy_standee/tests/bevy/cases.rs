//! The cases that every host of Standee must pass.

use std::panic::{AssertUnwindSafe, catch_unwind};

use bevy::prelude::Msaa;
use bevy_standee::ShadowDebugView;
use image::{DynamicImage, GrayImage, RgbaImage};
use standee_cases::Host;
use standee_scene::Pose;

use crate::game::Game;
use crate::offscreen::cut;

/// These judge each pixel of a silhouette by the one ray through its middle, so they can't have
/// MSAA. All the others do.
const JUDGE_SILHOUETTES: &[&str] = &[
    "a_post_that_touches_a_sprite_shades_it",
    "what_rises_above_a_low_wall_casts_beyond_it",
    "a_leaning_caster_is_cut_along_a_walls_end",
    "a_long_lens_gives_the_same_shadow_from_any_distance",
    "a_lit_sky_changes_no_shadow",
    "a_one_sided_wall_casts_both_ways_and_has_no_acne",
    "a_lamp_ignores_its_bearer_who_casts_for_all_else",
    "lamps_shadows_are_as_traced",
    "directions_follow_the_line_to_the_camera",
    "a_face_shades_all_but_itself",
    "first_person_arms_shade_only_themselves",
    "a_depth_offset_rescues_art_and_lights_it",
    "a_sprite_may_take_no_shadows",
    "a_layers_place_follows_the_side_that_shows",
    "a_toppled_sprites_shadow_lies_by_its_body",
    "under_a_lamp_a_face_is_spared_too",
    "no_sun_comes_through_a_roof",
    "a_canopy_is_soft_and_a_strap_under_it_is_sharp",
    "a_soft_key_light_leaves_no_lit_bars",
    "a_smooth_ball_shows_no_facets",
    "a_smooth_ball_has_no_dark_spots_in_a_wide_penumbra",
    "a_lamp_casts_a_characters_fine_shadows",
    "a_key_light_may_be_level_or_shine_from_below",
    "the_zenith_and_the_horizon_are_finite_and_steady",
    "default_biases_give_no_acne_and_no_gap",
    "cascades_shade_a_large_world",
    "the_ground_shadow_is_sharp_with_no_double",
    "a_forest_looks_as_its_nearest_trees_alone_do",
];

impl Game {
    fn draw(&mut self, pose: &Pose, size: [u32; 2], show: ShadowDebugView) -> DynamicImage {
        self.poser.pose(&mut self.offscreen, pose, size, show);
        self.color().into()
    }
}

impl Host for Game {
    fn shadow(&mut self, pose: &Pose, size: [u32; 2]) -> GrayImage {
        self.draw(pose, size, ShadowDebugView::Shadow).into_luma8()
    }

    fn lamps(&mut self, pose: &Pose, size: [u32; 2]) -> GrayImage {
        self.draw(pose, size, ShadowDebugView::Lamps).into_luma8()
    }

    fn color(&mut self, pose: &Pose, size: [u32; 2]) -> RgbaImage {
        self.draw(pose, size, ShadowDebugView::Off).into_rgba8()
    }

    fn cut(&mut self) {
        cut(self.world());
    }

    fn reused_maps(&self) -> usize {
        self.reused_map_count()
    }
}

/// Runs cases one after another in one game, as its levels. `STANDEE_CASE` narrows them to those
/// whose names contain it.
pub fn run_cases(game: &mut Game, is_wanted: impl Fn(&str) -> bool) {
    let filter = std::env::var("STANDEE_CASE").unwrap_or_default();
    let wanted =
        standee_cases::CASES.iter().filter(|(name, _)| is_wanted(name) && name.contains(&filter));
    let (mut count, mut failed) = (0, Vec::new());
    for (name, case) in wanted {
        let start = std::time::Instant::now();
        game.clear();
        let is_exact = JUDGE_SILHOUETTES.iter().any(|own| name.ends_with(own));
        game.poser.msaa = if is_exact { Msaa::Off } else { Msaa::default() };
        if catch_unwind(AssertUnwindSafe(|| case(game))).is_err() {
            failed.push(name);
        }
        count += 1;
        eprintln!("{name}: {:.1?}", start.elapsed());
    }
    assert!(count > 0, "no case is named `{filter}`");
    assert!(failed.is_empty(), "these cases failed: {failed:#?}");
}

#[test]
fn every_shared_case() {
    run_cases(&mut Game::new(), |_| true);
}

/// A game in which each shot is a new level, with a loading screen. Bevy's lamps need one, since it
/// fits their clusters to earlier frames.
struct Levels(Game);

impl Host for Levels {
    fn shadow(&mut self, pose: &Pose, size: [u32; 2]) -> GrayImage {
        self.0.shadow(pose, size)
    }

    fn lamps(&mut self, pose: &Pose, size: [u32; 2]) -> GrayImage {
        self.0.lamps(pose, size)
    }

    fn color(&mut self, pose: &Pose, size: [u32; 2]) -> RgbaImage {
        Host::color(&mut self.0, pose, size)
    }

    fn cut(&mut self) {
        self.0.loading();
    }

    fn reused_maps(&self) -> usize {
        self.0.reused_maps()
    }
}

#[test]
#[ignore = "it plays as many scenes as STANDEE_SEEDS asks for"]
fn crowded_scenes_are_as_traced_in_bevy() {
    let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/crowded-bevy");
    standee_cases::crowded::assert_seeds_pass(&mut Levels(Game::without_msaa()), folder.as_ref());
}
