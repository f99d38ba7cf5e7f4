//! The first use of anything in mid-game neither blanks the picture nor holds up a frame.

use bevy::prelude::*;
use bevy::render::render_resource::{CachedRenderPipelineId, PipelineCache, RenderPipelineId};
use bevy_standee::prelude::*;
use bevy_standee::{Features, ShadowFeatures};
use image::RgbaImage;

use crate::game::{Game, YARD, pose, times_logged};
use crate::measure::{assert_same, assert_traced, difference};
use crate::props::{self, square};
use crate::stock::{assert_yard_in_cascades, use_bevys_cascades};
use crate::styles::{Leaning, leaning_material};

const LATER: [&str; 3] =
    ["sun.shadow.pixel_grid=8", "sun.shadow.tint='#6a4a9c'", "sun.shadow.filter=hard"];

/// Every pipeline that is ready. One that has been compiled again has a new id.
fn pipelines(game: &Game) -> Vec<RenderPipelineId> {
    game.in_render_world(|world| {
        let cache = world.resource::<PipelineCache>();
        let ids = (0..cache.pipelines().count()).map(CachedRenderPipelineId::new);
        ids.filter_map(|id| Some(cache.get_render_pipeline(id)?.id())).collect()
    })
}

/// Makes a change that needs a new lookup. `judge` gets each frame that is drawn with the old one,
/// and there must be some.
fn while_compiling(game: &mut Game, change: impl FnOnce(&mut Game), judge: impl Fn(&mut Game)) {
    let old = pipelines(game);
    change(game);
    let mut count = 0;
    let mut has_old_lookup = |game: &mut Game| {
        game.update();
        count += 1;
        pipelines(game).starts_with(&old)
    };
    game.run_while(|game| has_old_lookup(game).then(|| judge(game)).is_some());
    assert!(count > 1, "the first frame waited for its pipelines");
    game.loading();
}

#[test]
fn a_first_fade_flash_or_material_shows_in_its_first_frame() {
    let plugins = (StandeePlugin, StandeeMaterialPlugin::<Leaning>::default());
    let mut game = Game::unstarted(default(), plugins);
    game.world().insert_resource(ShadowFeatures(Features::HALF_CLEAR));
    let material = leaning_material(game.world());
    let hat = Standee { layer: 1, ..square(game.world(), props::GREEN) };
    let placed = Transform::from_xyz(0.0, 1.0, 0.0).with_scale(Vec3::splat(0.4));
    game.set_lit(&pose(YARD, &[])).sprite(0).with_child((hat, placed));
    let mut before = game.color();
    let mut assert_shows_at_once = |what, change: &dyn Fn(&mut EntityWorldMut)| {
        change(&mut game.sprite(0));
        let first = game.color();
        assert_same(&first, &game.loading().color(), what);
        assert!(difference(&first, &std::mem::replace(&mut before, first.clone())) > 100, "{what}");
    };
    let set_alpha = |hero: &mut EntityWorldMut, alpha| {
        hero.get_mut::<Standee>().unwrap().color.set_alpha(alpha);
    };
    assert_shows_at_once("a first fade", &|hero| set_alpha(hero, 0.6));
    assert_shows_at_once("a first flash", &|hero| {
        set_alpha(hero, 1.0);
        hero.insert(SpriteLook { overlay: Color::WHITE, ..default() });
    });
    assert_shows_at_once("a first material", &|hero| _ = hero.insert(material.clone()));
}

#[test]
fn a_sprite_is_drawn_without_a_material_that_is_still_loading() {
    let mut game =
        Game::with(default(), (StandeePlugin, StandeeMaterialPlugin::<Leaning>::default()));
    leaning_material(game.world());
    let yard = pose(YARD, &[]);
    game.set(&yard).grey();
    let loading = game.world().resource::<Assets<Leaning>>().reserve_handle();
    game.sprite(0).insert(SpriteMaterial(loading));
    assert_traced(&game.grey(), &yard, "a material that is loading");
}

#[test]
fn the_picture_stays_as_it_was_until_a_first_blob_and_moon_are_ready() {
    let mut game = Game::unstarted(default(), StandeePlugin);
    let before = game.set_lit(&pose(YARD, &[])).color();
    let moonlight = DirectionalLight { color: Color::srgb(0.0, 0.0, 1.0), ..default() };
    let add_both = |game: &mut Game| {
        let placed = Transform::default().looking_to(vec3(1.0, -1.0, -1.0), Vec3::Y);
        game.world().spawn((moonlight, SunShadow { resolution: 256, ..default() }, placed));
        game.world().spawn((Blob::default(), Transform::from_xyz(2.0, 1.0, 3.0)));
    };
    while_compiling(&mut game, add_both, |game| {
        assert_same(&game.last_picture(), &before, "while a moon's shaders compile");
    });
    let after = game.color();
    let count = |test: fn([u8; 4], [u8; 4]) -> bool, pictures: [&RgbaImage; 2]| {
        let pairs = pictures[0].pixels().zip(pictures[1].pixels());
        pairs.filter(|(before, after)| test(before.0, after.0)).count()
    };
    let is_moonlit = |before: [u8; 4], after: [u8; 4]| after[2] > before[2].saturating_add(20);
    let is_in_blob = |before: [u8; 4], after: [u8; 4]| after[0] < before[0].saturating_sub(20);
    assert!(count(is_moonlit, [&before, &after]) > 1000);
    assert!(count(is_in_blob, [&before, &after]) > 50);
    assert_eq!(times_logged("ERROR"), 0);
}

#[test]
fn shadows_stay_while_a_first_close_up_or_bevys_cascades_compile() {
    let mut game = Game::unstarted(default(), StandeePlugin);
    let yard = pose(YARD, &["sprite=[]"]);
    game.set(&yard).grey();
    let assert_whole = |game: &mut Game| {
        let picture = image::DynamicImage::from(game.last_picture()).into_luma8();
        assert_traced(&picture, &yard, "while the lookup compiles");
    };
    let close_up = UniqueShadow { resolution: 256, activation: Activation::On, ..default() };
    while_compiling(&mut game, |game| _ = game.root(1).insert(close_up), assert_whole);
    assert_traced(&game.grey(), &yard, "a first close-up");
    assert_eq!(game.diagnostic(&bevy_standee::diagnostics::MAPS), Some(3.0));

    let to_bevys = |game: &mut Game| {
        game.root(1).remove::<UniqueShadow>();
        use_bevys_cascades(game, 16.0, 1024);
    };
    while_compiling(&mut game, to_bevys, assert_whole);
    assert_yard_in_cascades(&mut game, &yard, "the first of Bevy's cascades");
}

#[test]
fn no_frame_lacks_shadows_when_a_first_sun_shadow_takes_over_from_bevy() {
    let mut game = Game::unstarted(default(), StandeePlugin);
    let yard = pose(YARD, &["sprite=[]"]);
    use_bevys_cascades(game.set_lit(&yard), 16.0, 1024);
    let shaded_count = |picture: RgbaImage| picture.pixels().filter(|pixel| pixel[1] < 150).count();
    let least = shaded_count(game.color()) - 300;
    game.sun().insert(SunShadow { resolution: 512, ..default() });
    let mut frames_since = 0;
    game.run_while(|game| {
        // Two at a time, so that the second is planned while the first is drawn.
        let pictures = [0, 1].map(|_| {
            game.update();
            game.picture_later()
        });
        for picture in pictures {
            assert!(shaded_count(picture.recv().unwrap()) > least);
        }
        frames_since += u32::from(game.diagnostic(&bevy_standee::diagnostics::MAPS) > Some(0.0));
        frames_since < 3
    });
}

#[test]
fn features_that_are_named_up_front_change_no_pixel_and_compile_once() {
    let mut game = Game::new();
    let with_few = game.set_lit(&pose(YARD, &[])).color();
    let first = pipelines(&game);
    game.world().insert_resource(ShadowFeatures(Features::PCSS));
    game.color();
    let with_pcss = pipelines(&game);
    assert_ne!(with_pcss, first);
    game.set_lit(&pose(YARD, &["mesh.1.unique_shadow={ resolution = 256 }"])).color();
    assert!(pipelines(&game).starts_with(&with_pcss), "PCSS brings all that a close-up needs");

    game.world().insert_resource(ShadowFeatures(Features::all()));
    assert_same(&game.set_lit(&pose(YARD, &[])).loading().color(), &with_few, "every feature");
    let compiled = pipelines(&game);
    game.set_lit(&pose(YARD, &LATER)).color();
    assert_eq!(pipelines(&game), compiled);
}

/// The lookup can't read a veil yet.
#[test]
fn a_first_fades_shadow_starts_with_the_nearest_of_nine_depths() {
    let mut game = Game::unstarted(default(), StandeePlugin);
    game.set(&pose(YARD, &[])).grey();
    game.sprite(0).get_mut::<Standee>().unwrap().color.set_alpha(2.0 / 3.0);
    assert_traced(&game.grey(), &pose(YARD, &["sprite.0.opacity=0.667"]), "a first fade");
}
