//! A character as one thing: its layers, what it carries, its tags, and Bevy's effects.

use std::time::Duration;

use bevy::camera::Hdr;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass};
use bevy::light::{FogVolume, NotShadowCaster, VolumetricFog, VolumetricLight};
use bevy::pbr::{DefaultOpaqueRendererMethod, ScreenSpaceReflections};
use bevy::post_process::dof::DepthOfField;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_standee::prelude::*;
use image::RgbaImage;

use crate::game::{Game, SIZE, pose, times_logged};
use crate::measure::{assert_same, count_off_by_more, difference, save};

const FIELD: &str = r#"
    camera = { position = [0, 2.5, 6], target = [0, 1, 0] }
    sun = { azimuth = 60, elevation = 40, shadow = { resolution = 512, distance = 7 } }
    mesh = [{ shape = "plane", size = [90, 90], texture = "art/clouds.png", pixels_per_meter = 128 }]
"#;
const SIDES: [Side; 4] = [Side::Down, Side::Up, Side::Left, Side::Right];

fn person(game: &mut Game, image: &'static str, layer: u8) -> Standee {
    let layout = TextureAtlasLayout::from_grid(uvec2(24, 32), 4, 5, None, None);
    let atlas = TextureAtlas::from(game.world().add_asset::<TextureAtlasLayout>(layout));
    Standee { layer, ..Standee::from_atlas_image(game.load_asset(image), atlas) }
}

/// A game with a guard in the field, and his body and armour.
fn guard(mut game: Game) -> (Game, [Entity; 2]) {
    game.set_lit(&pose(FIELD, &[]));
    let [body, armor] = [("layer-body.png", 0), ("layer-armor.png", 1)]
        .map(|(image, layer)| person(&mut game, image, layer));
    let body = game.world().spawn(body).id();
    let armor = game.world().spawn((armor, ChildOf(body))).id();
    game.loading().color();
    (game, [body, armor])
}

fn standee(game: &mut Game, entity: Entity) -> Mut<'_, Standee> {
    game.world().get_mut(entity).unwrap()
}

fn at_opacity(game: &mut Game, body: Entity, opacity: f32) -> RgbaImage {
    standee(game, body).color.set_alpha(opacity);
    game.color()
}

/// The first and the last hundredth of a fade change no pixel much.
#[track_caller]
fn assert_fades_smoothly(game: &mut Game, body: Entity) {
    standee(game, body).caster = Some(Caster::None);
    at_opacity(game, body, 0.5);
    game.loading().color();
    for pair in [[1.0, 0.99], [0.01, 0.0]] {
        let [a, b] = pair.map(|opacity| at_opacity(game, body, opacity));
        let changed = count_off_by_more(&a, &b, 24);
        assert!(
            changed < 20,
            "{changed} pixels from {pair:?}; see {}",
            save(a.into(), b.into(), "fade")
        );
    }
}

#[test]
fn under_depth_of_field_a_fade_is_smooth_at_both_ends() {
    let (mut game, [body, _]) = guard(Game::new());
    let sharp = game.color();
    let lens = DepthOfField { focal_distance: 6.2, aperture_f_stops: 0.003, ..default() };
    game.camera().insert((Hdr, lens));
    assert!(count_off_by_more(&game.loading().color(), &sharp, 12) > 2000);
    assert_fades_smoothly(&mut game, body);

    // The ground's far edge then runs behind him, with bare sky above it.
    game.set_lit(&pose(FIELD, &["mesh.0.size=[9, 9]"]));
    game.camera().get_mut::<Camera>().unwrap().clear_color = Color::srgb(0.3, 0.4, 0.6).into();
    for max_depth in [lens.max_depth, 14.0] {
        game.camera().insert(DepthOfField { max_depth, ..lens });
        assert_fades_smoothly(&mut game, body);
    }
}

#[test]
fn a_fade_leaves_no_hole_in_fog() {
    let (mut game, [body, _]) = guard(Game::without_msaa());
    let clear = game.color();
    game.camera().insert((Hdr, VolumetricFog { ambient_intensity: 1.0, ..default() }));
    game.sun().insert(VolumetricLight);
    let fog = FogVolume { density_factor: 0.25, ..default() };
    game.world().spawn((fog, Transform::from_scale(Vec3::splat(10.0))));
    assert!(count_off_by_more(&game.loading().color(), &clear, 24) > 2000);
    assert_fades_smoothly(&mut game, body);
}

#[test]
fn legs_stay_under_water_as_they_fade() {
    let (mut game, [body, _]) = guard(Game::new());
    let water = StandardMaterial::from(Color::srgba(0.0, 0.2, 1.0, 0.6));
    let water = MeshMaterial3d::<StandardMaterial>(game.world().add_asset(water));
    let surface = Mesh3d(game.world().add_asset(Plane3d::new(Vec3::Y, Vec2::splat(3.0))));
    let pond = game.world().spawn((surface, water, NotShadowCaster)).id();
    for (depth, z) in [(0.6, 1.0), (0.6, -1.0), (1.3, 1.0)] {
        game.world().entity_mut(pond).insert(Transform::from_xyz(0.0, depth, z));
        assert_fades_smoothly(&mut game, body);
    }
}

#[test]
fn layers_follow_their_body_unless_told_not_to() {
    let (mut game, [body, armor]) = guard(Game::new());
    let tint = Color::srgb(1.0, 0.2, 0.2);
    game.world().entity_mut(body).insert(NotShadowCaster);
    (standee(&mut game, body).color, standee(&mut game, body).flip_x) = (tint, true);
    let followed = game.color();
    game.world().entity_mut(armor).insert(SpriteLayer {
        own_color: true,
        own_flips: true,
        own_shadows: true,
        ..default()
    });
    assert!(difference(&game.color(), &followed) > 300);
    (standee(&mut game, armor).color, standee(&mut game, armor).flip_x) = (tint, true);
    game.world().entity_mut(armor).insert(NotShadowCaster);
    assert_same(&game.color(), &followed, "set on each");

    game.world().entity_mut(body).insert(RenderLayers::layer(3));
    let unseen = game.color();
    game.world().despawn(body);
    assert_same(&game.color(), &unseen, "on another render layer");
}

#[test]
fn what_is_attached_is_where_the_art_shows_it() {
    let (mut game, [body, armor]) = guard(Game::new());
    standee(&mut game, body).directions =
        Some(Directions::new([Side::Down, Side::Up, Side::Left], 1));
    let turned = Transform::from_xyz(0.6, 0.0, 0.0)
        .with_rotation(Quat::from_rotation_z(90_f32.to_radians()));
    game.world().entity_mut(armor).insert(turned);
    let lamp = game.world().spawn((Transform::from_xyz(1.0, 0.0, 0.0), ChildOf(armor))).id();
    let flame = game.world().spawn((Transform::from_xyz(0.0, 0.0, 0.0), ChildOf(lamp))).id();
    let held = game.world().spawn((OnCard, Transform::from_xyz(0.6, 1.0, 0.0), ChildOf(body))).id();
    for (degrees, x) in [(0.0, 0.6), (170.0, 0.6), (-80.0, 0.6), (80.0_f32, -0.6)] {
        game.world()
            .entity_mut(body)
            .insert(Transform::from_rotation(Quat::from_rotation_y(degrees.to_radians())));
        game.update();
        for entity in [lamp, flame, held] {
            let place = game.world().get::<GlobalTransform>(entity).unwrap().translation();
            assert!(place.distance(vec3(x, 1.0, 0.0)) < 0.01, "{place} at {degrees}°");
        }
    }
}

#[derive(Resource, Default)]
struct Cues(Vec<usize>);

#[test]
fn a_name_and_a_heading_pick_a_tag_that_keeps_its_place() {
    let (mut game, [body, armor]) = guard(Game::new());
    game.world().despawn(armor);
    let grid = Sheet::from_grid(game.load_asset("layer-body.png"), uvec2(24, 32), 4, 5);
    let sheet = grid
        .with_tag("walk-down", [4, 8, 12, 16], 10.0)
        .with_tag("walk_left", [6, 10, 14, 18], 10.0)
        .with_tag("IdleUp", [1], 1.0)
        .with_tag("IdleDown", [0], 1.0);
    let sprite =
        SheetSprite::new(game.world().add_asset(sheet)).showing("walk").cueing("walk", [0, 2]);
    let tagged = game.world().spawn(sprite).id();
    game.world().init_resource::<Cues>();
    game.world()
        .add_observer(|cue: On<FrameReached>, mut cues: ResMut<Cues>| cues.0.push(cue.frame));
    let pass = |game: &mut Game, millis| {
        for millis in [millis, 0] {
            game.world()
                .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis)));
            game.update();
        }
    };
    pass(&mut game, 0);
    pass(&mut game, 150);
    let assert_shows = |game: &mut Game, degrees: f32, index, flip_x| {
        let heading = Transform::from_rotation(Quat::from_rotation_y(degrees.to_radians()));
        standee(game, body).texture_atlas.as_mut().unwrap().index = index;
        standee(game, body).flip_x = flip_x;
        let [by_tag, by_hand] = [[tagged, body], [body, tagged]].map(|[shown, hidden]| {
            game.world().entity_mut(shown).insert((heading, NotShadowCaster, Visibility::Visible));
            game.world().entity_mut(hidden).insert(Visibility::Hidden);
            game.color()
        });
        assert_same(&by_tag, &by_hand, &format!("{degrees}°"));
    };
    for (degrees, index, flip_x) in [(0.0, 8, false), (-90.0, 10, false), (90.0, 10, true)] {
        assert_shows(&mut game, degrees, index, flip_x);
    }
    pass(&mut game, 240);
    pass(&mut game, 20);
    assert_eq!(game.world().resource::<Cues>().0, [0, 2, 0]);
    game.world().get_mut::<SheetSprite>(tagged).unwrap().shows = Some("idle".into());
    assert_shows(&mut game, 180.0, 1, false);
}

#[test]
fn a_missing_side_gives_way_and_is_warned_of_once() {
    let (mut game, [body, armor]) = guard(Game::new());
    game.world().despawn(armor);
    game.world().entity_mut(body).insert(Name::new("sentry"));
    standee(&mut game, body).texture_atlas.as_mut().unwrap().index = 17;
    standee(&mut game, body).directions = Some(Directions::new(SIDES[..3].iter().copied(), 1));
    let whole = game.color();
    for _ in 0..2 {
        standee(&mut game, body).directions = Some(Directions::new(SIDES, 1));
        assert_same(&game.color(), &whole, "the sides that exist");
    }
    assert_eq!(times_logged("sentry needs frame 20, but layer-body.png has only 20"), 1);
}

#[test]
fn old_art_stays_until_the_new_has_loaded() {
    let (mut game, [body, armor]) = guard(Game::new());
    game.world().despawn(armor);
    standee(&mut game, body).caster = Some(Caster::None);
    let old = game.color();
    let image = game.world().resource::<AssetServer>().load("wizard.png");
    standee(&mut game, body).image = image;
    let mut pictures = Vec::new();
    game.run_while(|game| {
        pictures.push(game.color());
        pictures.last() == Some(&old)
    });
    assert_same(pictures.last().unwrap(), &game.loading().color(), "the first that differs");
}

#[test]
fn a_glossy_floor_reflects_a_sprite() {
    let mut game = Game::without_msaa();
    game.world().insert_resource(DefaultOpaqueRendererMethod::deferred());
    let (mut game, [body, _]) = guard(game);
    game.camera().insert((Hdr, DepthPrepass, DeferredPrepass, ScreenSpaceReflections::default()));
    let mirror = StandardMaterial { metallic: 1.0, perceptual_roughness: 0.15, ..default() };
    let mirror = MeshMaterial3d::<StandardMaterial>(game.world().add_asset(mirror));
    game.part(0).insert(mirror);
    let [red, green] = [LinearRgba::RED, LinearRgba::GREEN].map(|color| {
        game.world().entity_mut(body).insert(SpriteLook { overlay: color.into(), ..default() });
        game.loading().color()
    });
    let below_feet = (SIZE[1] * 4 / 5..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| (x, y)));
    let reflected = below_feet.filter(|&at| red[at][0] > green[at][0].saturating_add(30)).count();
    assert!(reflected > 100, "{reflected}");
}

#[test]
fn a_mirrored_camera_and_an_overhead_one_see_it_whole() {
    let (mut game, [body, _]) = guard(Game::without_msaa());
    game.world()
        .entity_mut(body)
        .insert(SpriteLook { overlay: LinearRgba::BLUE.into(), ..default() });
    let area = |game: &mut Game| {
        game.color().pixels().filter(|own| own[2] / 2 > own[0].max(own[1])).count()
    };
    for billboard in [Billboard::Full, Billboard::Upright] {
        standee(&mut game, body).billboard = billboard;
        let [plain, mirrored] = [1.0, -1.0].map(|x| {
            game.camera().get_mut::<Transform>().unwrap().scale.x = x;
            area(&mut game)
        });
        assert!(plain > 500 && mirrored.abs_diff(plain) < plain / 50, "{plain} {mirrored}");
    }
    game.camera().insert(Transform::from_xyz(0.0, 8.0, 0.0).looking_at(Vec3::ZERO, Vec3::NEG_Z));
    assert!(area(&mut game) < 20);
    game.camera().insert(OverheadView);
    assert!(area(&mut game) > 300);
}

#[test]
fn a_roof_fades_for_the_camera_and_keeps_its_shadow() {
    let mut game = Game::new();
    let roof = "mesh.1={ shape = 'box', size = [2, 0.1, 2], position = [1, 1.5, 0] }";
    let solid = game.set_lit(&pose(FIELD, &[roof])).color();
    for opacity in [0.5, 0.0] {
        let posed = game
            .set_lit(&pose(FIELD, &[roof, &format!("mesh.1.seen_opacity={opacity}")]))
            .loading()
            .color();
        game.set_lit(&pose(FIELD, &[roof])).root(1).insert(SeenOpacity(opacity));
        assert!(count_off_by_more(&game.loading().color(), &posed, 3) < 20 && posed != solid);
        game.root(1).remove::<SeenOpacity>();
        assert_same(&game.color(), &solid, "back again");
    }
}
