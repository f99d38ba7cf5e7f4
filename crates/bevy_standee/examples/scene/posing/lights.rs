//! The sun, its cookie and the lamps, in Bevy's units.

use std::f32::consts::PI;

use bevy::light::{DirectionalLightShadowMap, DirectionalLightTexture};
use bevy::math::Affine3A;
use bevy::prelude::*;
use bevy_standee::standee::RESOLUTIONS;
use bevy_standee::{ShadowDebugView, SunShadow};
use standee_scene::Pose;

use super::assets::{Reading, Uploads};
use super::{Pool, linear, set_or_remove, split_shear};

/// The share of its ambient light that Bevy gives a white surface.
const AMBIENT_GAIN: f32 = 0.45;
/// Bevy's lamps' maps have the same side as its sun's.
const SPOT_RESOLUTION: u32 = 1024;

/// `suns` holds the light, and then its parent.
pub fn pose_sun(
    world: &mut World,
    suns: &mut Pool,
    assets: &mut Uploads,
    pose: &Pose,
    show: ShadowDebugView,
) {
    let has_spot_shadow = (pose.lights.iter()).any(|light| light.shadow && light.cone.is_some());
    let size = if has_spot_shadow {
        SPOT_RESOLUTION
    } else {
        *RESOLUTIONS.start()
    };
    world.resource_mut::<DirectionalLightShadowMap>().size = size as usize;
    world.insert_resource(GlobalAmbientLight {
        color: linear(pose.ambient),
        brightness: 1.0 / AMBIENT_GAIN,
        ..default()
    });

    let toward_sun = Vec3::from(pose.sun.toward_sun).normalize();
    let cookie = (pose.sun.cookie.zip(pose.cookie.as_ref())).filter(|_| toward_sun.y > 1e-3);
    let [outer, inner] = match cookie {
        // Bevy lays a cookie from 1 to -1 along the light's X and back along its Y. These axes lay
        // it on the ground, as the scene does.
        Some((cookie, _)) => {
            let half = cookie.size / 2.0;
            let middle = Vec2::from(cookie.offset) + half;
            let axes = Mat3::from_cols(-half * Vec3::X, half * Vec3::Z, toward_sun);
            split_shear(Affine3A::from_mat3_translation(
                axes,
                vec3(middle.x, 0.0, middle.y),
            ))
        }
        None => [
            default(),
            Transform::default().looking_to(-toward_sun, Vec3::Y),
        ],
    };
    let texture = cookie.map(|(_, pixels)| DirectionalLightTexture {
        image: assets.image(world, pixels, Reading::DATA),
        tiled: true,
    });
    suns.resize(world, 2);
    world.entity_mut(suns[1]).insert(outer);
    let mut sun = world.entity_mut(suns[0]);
    let light = DirectionalLight {
        // The debug views tell the cookie from the light that it leaves, so there must be some.
        color: linear(if show == ShadowDebugView::Off {
            pose.sunlight
        } else {
            Vec3::ONE
        }),
        illuminance: PI,
        shadow_maps_enabled: true,
        ..default()
    };
    sun.insert((light, SunShadow::from(pose.sun), inner, ChildOf(suns[1])));
    set_or_remove(&mut sun, texture);
}

pub fn pose_lamps(world: &mut World, lamps: &mut Pool, pose: &Pose) {
    let lumens = 4.0 * PI * PI;
    let is_same_kind = |(&entity, light): (&Entity, &standee_scene::Light)| {
        world.entity(entity).contains::<SpotLight>() == light.cone.is_some()
    };
    if !lamps.iter().zip(&pose.lights).all(is_same_kind) {
        lamps.resize(world, 0);
    }
    lamps.resize(world, pose.lights.len());
    for (light, &entity) in pose.lights.iter().zip(lamps.iter()) {
        let mut entity = world.entity_mut(entity);
        let placed = Transform::from_translation(light.position);
        match light.cone {
            None => entity.insert(placed).insert(PointLight {
                color: linear(light.color),
                intensity: lumens,
                range: light.range,
                shadow_maps_enabled: light.shadow,
                ..default()
            }),
            Some(cone) => {
                (entity.insert(placed.looking_to(cone.direction, Vec3::Y))).insert(SpotLight {
                    color: linear(light.color),
                    intensity: lumens,
                    range: light.range,
                    shadow_maps_enabled: light.shadow,
                    outer_angle: cone.angle,
                    inner_angle: 0.8 * cone.angle,
                    ..default()
                })
            }
        };
    }
}
