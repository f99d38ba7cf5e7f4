//! Wherever nothing casts, a pixel is what stock Bevy draws, whatever the material and the lights.

use std::f32::consts::PI;

use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass};
use bevy::light::{NotShadowCaster, NotShadowReceiver, TransmittedShadowReceiver};
use bevy::pbr::DefaultOpaqueRendererMethod;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy_standee::prelude::*;
use image::RgbaImage;

use crate::game::{Game, pose};
use crate::measure::assert_within;
use crate::stock::use_bevys_cascades;

const STUDIO: &str = r#"
    camera = { position = [0, 0, 8], target = [0, 0, -3], fov = 50 }
    sun = { azimuth = 35, elevation = 20, intensity = 0.7, shadow = { resolution = 512 } }
"#;
/// In front of the swatches, and behind them.
const SUNS: [&str; 2] = ["sun.azimuth=35", "sun.azimuth=200"];

/// Four facets, each 30° from flat.
fn bumps(world: &mut World) -> Handle<Image> {
    let texels =
        [[64, 128, 238, 255], [191, 128, 238, 255], [128, 64, 238, 255], [128, 191, 238, 255]];
    let size = Extent3d { width: 2, height: 2, depth_or_array_layers: 1 };
    let format = TextureFormat::Rgba8Unorm;
    world.add_asset(Image::new(size, TextureDimension::D2, texels.concat(), format, default()))
}

fn materials(world: &mut World) -> Vec<StandardMaterial> {
    let bumps = Some(bumps(world));
    let features: [&dyn Fn(&mut StandardMaterial); 9] = [
        &|_| (),
        &|material| material.normal_map_texture = bumps.clone(),
        &|material| (material.diffuse_transmission, material.thickness) = (0.6, 0.01),
        &|material| {
            material.normal_map_texture = bumps.clone();
            (material.diffuse_transmission, material.thickness) = (0.6, 0.05);
        },
        &|material| (material.metallic, material.emissive) = (0.8, LinearRgba::RED * 0.1),
        &|material| (material.clearcoat, material.anisotropy_strength) = (1.0, 0.7),
        &|material| {
            material.normal_map_texture = bumps.clone();
            material.alpha_mode = AlphaMode::Mask(0.5);
        },
        &|material| {
            material.base_color.set_alpha(0.6);
            material.alpha_mode = AlphaMode::Blend;
        },
        &|material| material.unlit = true,
    ];
    let with = |feature: &dyn Fn(&mut StandardMaterial)| {
        let mut material = StandardMaterial {
            double_sided: true,
            cull_mode: None,
            ..StandardMaterial::from(Color::srgb(0.9, 0.8, 0.6))
        };
        feature(&mut material);
        material
    };
    features.map(with).into()
}

fn with_tangents(mesh: impl Into<Mesh>) -> Mesh {
    let mesh = mesh.into();
    let normals = mesh.attribute(Mesh::ATTRIBUTE_NORMAL).unwrap();
    let tangent =
        |&normal: &[f32; 3]| Vec3::Y.cross(normal.into()).normalize_or(Vec3::X).extend(1.0);
    let tangents: Vec<_> = normals.as_float3().unwrap().iter().map(tangent).collect();
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_TANGENT, tangents)
}

/// Each material on a card's front and back, on a ball, and on a card that receives nothing.
/// Returns the cards that receive. They lie in one plane, so none could shade another.
fn lay_out_swatches(game: &mut Game) -> Vec<Entity> {
    let root = game
        .world()
        .spawn((Transform::default(), Visibility::default(), Name::new("swatches")))
        .id();
    let world = game.world();
    let card = Mesh3d(world.add_asset(with_tangents(Rectangle::from_length(0.9))));
    let ball = Mesh3d(world.add_asset(with_tangents(Sphere::new(0.5).mesh().uv(16, 12))));
    let mut cards = Vec::new();
    for (column, material) in (-4_i8..).zip(materials(world)) {
        let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(material));
        let mut spawn = |mesh: &Mesh3d, y: f32, yaw: f32| {
            let placed = Transform::from_xyz(1.05 * f32::from(column), y, 0.0);
            let placed = placed.with_rotation(Quat::from_rotation_y(yaw));
            let shading = (NotShadowCaster, TransmittedShadowReceiver);
            world.spawn((mesh.clone(), material.clone(), placed, shading, ChildOf(root))).id()
        };
        cards.extend([spawn(&card, 1.8, 0.0), spawn(&card, 0.6, PI)]);
        spawn(&ball, -0.6, 0.0);
        let unshadowed = spawn(&card, -1.8, PI);
        world.entity_mut(unshadowed).insert(NotShadowReceiver);
    }
    cards
}

fn directional(toward_light: Vec3, shadow_maps_enabled: bool) -> impl Bundle {
    let light = DirectionalLight { illuminance: 0.6, shadow_maps_enabled, ..default() };
    (light, Transform::default().looking_to(-toward_light, Vec3::Y))
}

/// Pictures under the sun alone, and then with one more light each.
fn under_more_and_more_lights(mut game: Game, is_deferred: bool) -> Vec<RgbaImage> {
    game.set_lit(&pose(STUDIO, &[]));
    if is_deferred {
        game.world().insert_resource(DefaultOpaqueRendererMethod::deferred());
        game.camera().insert((DepthPrepass, DeferredPrepass));
    } else {
        game.camera().insert(Msaa::Sample4);
    }
    lay_out_swatches(&mut game);
    let lamp = PointLight { intensity: 60.0, shadow_maps_enabled: true, ..default() };
    let second_sun = SunShadow { resolution: 256, ..default() };
    let additions: [&dyn Fn(&mut World); 5] = [
        &|_| (),
        &|world| _ = world.spawn(directional(vec3(-1.0, 0.2, 1.0), false)),
        &|world| _ = world.spawn(directional(vec3(0.3, -1.0, 1.0), true)),
        &|world| _ = world.spawn((directional(vec3(-1.0, 1.0, -0.6), true), second_sun)),
        &|world| _ = world.spawn((lamp, Transform::from_xyz(1.0, 0.0, 2.0))),
    ];
    let mut pictures = Vec::new();
    for add in additions {
        add(game.world());
        pictures.extend(SUNS.map(|sun| game.set_lit(&pose(STUDIO, &[sun])).color()));
    }
    pictures
}

#[test]
fn every_material_under_every_mix_of_lights() {
    for is_deferred in [false, true] {
        let stock = under_more_and_more_lights(Game::with(default(), ()), is_deferred);
        let ours = under_more_and_more_lights(Game::new(), is_deferred);
        assert!(stock.windows(3).all(|some| some[0] != some[1] && some[0] != some[2]));
        for (index, (ours, stock)) in ours.iter().zip(&stock).enumerate() {
            assert_within(ours, stock, 1, &format!("lights {index} deferred {is_deferred}"));
        }
    }
}

/// Capes, leaves and hair cards.
#[test]
fn a_card_that_casts_is_lit_on_either_side_and_lets_light_through() {
    let (mut stock, mut ours) = (Game::with(default(), ()), Game::new());
    lay_out_swatches(&mut stock);
    let cards = lay_out_swatches(&mut ours);
    for &card in &cards {
        ours.world().entity_mut(card).remove::<NotShadowCaster>();
    }
    let root = ours.world().get::<ChildOf>(cards[0]).unwrap().parent();
    for has_unique_shadow in [false, true] {
        for sun in SUNS {
            let studio = pose(STUDIO, &[sun]);
            ours.set_lit(&studio).camera().insert(CameraCut);
            if has_unique_shadow {
                use_bevys_cascades(&mut ours, 16.0, 512);
                ours.world().entity_mut(root).insert(UniqueShadow {
                    resolution: 512,
                    activation: Activation::On,
                    ..default()
                });
            }
            // The upper half has the cards. They do shade the balls.
            let [ours, stock] = [&mut ours, stock.set_lit(&studio)].map(|game| {
                let picture = game.color();
                image::imageops::crop_imm(&picture, 0, 0, picture.width(), picture.height() / 2)
                    .to_image()
            });
            assert_within(&ours, &stock, 1, &format!("cards {sun} unique {has_unique_shadow}"));
        }
    }
}

#[test]
fn the_sun_sets_on_every_material() {
    let mut game = Game::new();
    lay_out_swatches(&mut game);
    for sun in SUNS {
        let mut night = pose(STUDIO, &[sun, "sun.elevation=-1"]);
        let dark = game.set_lit(&night).color();
        // A scene's own light goes out at night, but a game's need not.
        night.sunlight = Vec3::ONE;
        assert_within(&game.set_lit(&night).color(), &dark, 0, "night");
    }
}
