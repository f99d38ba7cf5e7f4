//! Sprites are ordinary entities.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity_disabling::Disabled;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy_standee::diagnostics::{SPRITE_BATCHES, SPRITES, UPLOADED_SPRITES};
use bevy_standee::prelude::*;

use crate::game::{Game, YARD, pose};
use crate::measure::{
    assert_close, assert_same, assert_traced, difference, mean, pixels_of, traced,
};
use crate::stock::assert_yard_in_cascades;

/// Moves the hero out of the picture.
const NO_HERO: &str = "sprite.0.position=[0, 0, 90]";

fn hero(game: &mut Game) -> Mut<'_, Standee> {
    game.sprite(0).into_mut().unwrap()
}

#[test]
fn a_texture_atlas_index_picks_the_frame_in_the_same_frame() {
    let mut game = Game::new();
    let expected = game.set_lit(&pose(YARD, &["sprite.0.frame=6"])).grey();
    let layout = TextureAtlasLayout::from_grid(uvec2(24, 32), 4, 5, None, None);
    let layout: Handle<TextureAtlasLayout> = game.world().add_asset(layout);
    hero(&mut game).texture_atlas = Some(layout.into());
    assert!(difference(&game.grey(), &expected) > 200);
    hero(&mut game).texture_atlas.as_mut().unwrap().index = 6;
    assert_eq!(difference(&game.grey(), &expected), 0);
}

#[test]
fn a_parent_moves_scales_and_hides_it() {
    let mut game = Game::new();
    game.set(&pose(YARD, &[])).grey();
    game.root(2).insert(Transform::from_xyz(0.5, 0.0, 0.0).with_scale(vec3(-1.25, 1.25, 1.0)));
    let moved = [
        "sprite.0.position=[0.5, 0, 1.6]",
        "sprite.0.pixels_per_meter=12.8",
        "sprite.0.flip_x=true",
    ];
    assert_traced(&game.grey(), &pose(YARD, &moved), "moved by its parent");
    game.root(2).insert(Visibility::Hidden);
    assert_traced(&game.grey(), &pose(YARD, &[NO_HERO]), "hidden by its parent");
}

#[test]
fn a_disabled_sprite_or_mesh_goes_with_its_shadow_and_comes_back() {
    let (mut game, yard) = (Game::new(), pose(YARD, &[]));
    let without = game.set(&pose(YARD, &[NO_HERO, "mesh.1.position=[0, 0, 90]"])).color();
    let with = game.set(&yard).color();
    assert!(difference(&with, &without) > 500);
    game.sprite(0).insert(Disabled);
    game.part(1).insert(Disabled);
    assert_same(&game.color(), &without, "disabled");
    game.sprite(0).remove::<Disabled>();
    game.part(1).remove::<Disabled>();
    assert_same(&game.color(), &with, "enabled again");
}

#[test]
fn render_layers_choose_its_cameras_and_lights() {
    let mut game = Game::new();
    let without = game.set_lit(&pose(YARD, &[NO_HERO])).grey();
    let unshadowed = game.set_lit(&pose(YARD, &["sprite.0.caster='none'"])).grey();
    let whole = game.set_lit(&pose(YARD, &[])).grey();
    game.sprite(0).insert(RenderLayers::layer(1));
    assert_eq!(difference(&game.grey(), &without), 0);
    game.camera().insert(RenderLayers::from_layers(&[0, 1]));
    assert_eq!(difference(&game.grey(), &unshadowed), 0);
    game.sprite(0).remove::<RenderLayers>();
    assert_eq!(difference(&game.grey(), &whole), 0);
}

#[test]
fn bevys_markers_stop_it_casting_and_receiving() {
    let (mut game, yard) = (Game::new(), pose(YARD, &[]));
    game.set(&yard).sprite(0).insert(NotShadowCaster);
    game.sprite(1).insert(NotShadowReceiver);
    let mut expected = traced(&pose(YARD, &["sprite.0.caster='none'"]));
    for pixel in pixels_of(&yard, 3) {
        expected[pixel][0] = 255;
    }
    assert_close(&game.grey(), &expected, "markers");
    game.sprite(0).remove::<NotShadowCaster>();
    game.sprite(1).remove::<NotShadowReceiver>();
    assert_traced(&game.grey(), &yard, "markers removed");
}

#[test]
fn an_image_may_arrive_late_and_be_reloaded() {
    let showing = |image: &str| {
        pose(YARD, &[&format!("sprite.0={{ image = 'art/{image}.png', position = [0, 0, 1.6] }}")])
    };
    let mut game = Game::new();
    let loading = game.world().resource::<Assets<Image>>().reserve_handle();
    *hero(game.set(&pose(YARD, &[]))) = Standee::from_image(loading.clone());
    assert_traced(&game.grey(), &pose(YARD, &[NO_HERO]), "still loading");
    // The two differ in size.
    for name in ["sign", "birch"] {
        let pixels = (*showing(name).crowds[0].sheet.image).clone();
        let image = Image::from_dynamic(pixels.into(), true, default());
        game.world().resource_mut::<Assets<Image>>().insert(&loading, image).unwrap();
        assert_traced(&game.grey(), &showing(name), name);
    }
}

#[test]
fn bad_sprites_and_settings_leave_the_rest_of_the_frame_whole() {
    let (mut game, yard) = (Game::new(), pose(YARD, &[]));
    let before = game.set_lit(&yard).color();
    let good = hero(&mut game).clone();
    let mut spoiled = |spoil: &dyn Fn(&mut Standee), placed: Transform| {
        let mut standee = good.clone();
        spoil(&mut standee);
        game.world().spawn((standee, placed, UniqueShadow::default()));
    };
    spoiled(&|_| (), Transform::from_translation(Vec3::NAN));
    spoiled(&|_| (), Transform::from_scale(Vec3::INFINITY));
    spoiled(&|standee| standee.pixels_per_meter = 0.0, default());
    spoiled(&|standee| standee.texture_atlas.as_mut().unwrap().index = usize::MAX, default());
    let mut whole_numbers = Image::default();
    whole_numbers.texture_descriptor.format = TextureFormat::Rgba8Uint;
    let whole_numbers = game.world().add_asset(whole_numbers);
    game.world().spawn(Standee::from_image(whole_numbers));
    game.world().spawn(Blob { radius: f32::NAN, ..default() });
    game.root(1).insert(UniqueShadow { resolution: 3, ..default() });
    assert_eq!(difference(&game.color(), &before), 0);

    game.set(&yard).sun().get_mut::<SunShadow>().unwrap().cascades = 0;
    game.world().insert_resource(bevy::light::DirectionalLightShadowMap { size: 1024 });
    assert_yard_in_cascades(&mut game, &yard, "a bad sun");
}

#[test]
fn a_fading_sprite_blends_and_its_layers_do_not_show_through() {
    let guard = |opacity: f32, layers: &str| {
        let body = "image = 'art/layer-body.png', frame_size = [24, 32], position = [0, 0, 1.6], caster = 'none'";
        pose(YARD, &[&format!("sprite.0={{ {body}, opacity = {opacity}, layer = [{layers}] }}")])
    };
    let armor = "{ image = 'art/layer-armor.png' }";
    let mut game = Game::new();
    let [gone, half, whole] =
        [0.0, 0.5, 1.0].map(|opacity| game.set_lit(&guard(opacity, armor)).color());
    assert!(difference(&whole, &game.set_lit(&guard(1.0, "")).color()) > 100);
    let linear = |byte: u8| Srgba::gamma_function(f32::from(byte) / 255.0);
    for (index, (gone, (half, whole))) in gone.iter().zip(half.iter().zip(whole.iter())).enumerate()
    {
        let error = linear(*half) - linear(*gone).midpoint(linear(*whole));
        assert!(error.abs() < 0.02, "byte {index} is {half}, between {gone} and {whole}");
    }
}

#[test]
fn an_unlit_sprite_keeps_its_colours_in_the_dark() {
    let (mut game, night) =
        (Game::new(), pose(YARD, &["sun.elevation=-10", "ambient.intensity=0"]));
    let (pixels, art) = (pixels_of(&night, 2), night.crowds[0].sheet.image.clone());
    assert!(mean(&game.set_lit(&night).grey(), &pixels) < 1.0);
    hero(&mut game).unlit = true;
    let picture = game.color();
    let is_art = |pixel: &&(u32, u32)| art.pixels().any(|texel| *texel == picture[**pixel]);
    assert!(pixels.iter().filter(is_art).count() > pixels.len() * 98 / 100);
}

#[test]
fn a_crowd_is_one_batch_and_only_what_changed_is_uploaded() {
    let mut game = Game::new();
    let standee = hero(game.set(&pose(YARD, &[]))).clone();
    let far_off = |index: u16| (standee.clone(), Transform::from_xyz(f32::from(index), 0.0, 90.0));
    let crowd: Vec<_> = game.world().spawn_batch((0..20_000).map(far_off)).collect();
    game.grey();
    assert_eq!(game.diagnostic(&SPRITES), Some(20_002.0));
    assert_eq!(game.diagnostic(&SPRITE_BATCHES), Some(1.0));
    assert_eq!(game.diagnostic(&UPLOADED_SPRITES), Some(0.0));

    game.sprite(0).insert(Visibility::Hidden);
    game.world().entity_mut(crowd[12_345]).insert(Transform::from_xyz(0.0, 0.0, 1.6));
    assert_traced(&game.grey(), &pose(YARD, &[]), "one of a crowd");
    assert!(game.diagnostic(&UPLOADED_SPRITES) <= Some(512.0));
}
