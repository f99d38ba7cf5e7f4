//! The sun, its cookie and the lamps, in Bevy's units.

use std::f32::consts::PI;

use bevy::light::DirectionalLightShadowMap;
use bevy::prelude::*;
use bevy_standee::standee::RESOLUTIONS;
use bevy_standee::{LampIgnores, SunCookie, SunShadow};
use standee_scene::Pose;

use super::assets::{Reading, Uploads};
use super::{Pool, linear, set_or_remove};

/// The share of its ambient light that Bevy gives a white surface.
const AMBIENT_GAIN: f32 = 0.45;
/// Bevy's lamps' maps have the same side as its sun's.
const SPOT_RESOLUTION: u32 = 1024;

pub fn pose_sun(world: &mut World, suns: &mut Pool, assets: &mut Uploads, pose: &Pose) {
    let has_spot_shadow = pose.lights.iter().any(|light| light.shadow && light.cone.is_some());
    let size = if has_spot_shadow { SPOT_RESOLUTION } else { *RESOLUTIONS.start() };
    world.resource_mut::<DirectionalLightShadowMap>().size = size as usize;
    world.insert_resource(GlobalAmbientLight {
        color: linear(pose.ambient),
        brightness: 1.0 / AMBIENT_GAIN,
        ..default()
    });

    let placed = Transform::default().looking_to(-Vec3::from(pose.sun.toward_sun), Vec3::Y);
    let cookie = pose.sun.cookie.zip(pose.cookie.as_ref());
    let cookie = cookie.map(|(cookie, pixels)| SunCookie {
        image: assets.image(world, pixels, Reading::DATA),
        size: cookie.size,
        offset: cookie.offset.into(),
    });
    suns.resize(world, 1);
    let mut sun = world.entity_mut(suns[0]);
    let light = DirectionalLight {
        color: linear(pose.sunlight),
        illuminance: PI,
        shadow_maps_enabled: true,
        ..default()
    };
    sun.insert((light, SunShadow::from(pose.sun), placed));
    set_or_remove(&mut sun, cookie);
}

pub fn pose_lamps(world: &mut World, lamps: &mut Pool, pose: &Pose, objects: &[Entity]) {
    let lumens = 4.0 * PI * PI;
    let is_same_kind = |(&entity, light): (&Entity, &standee_scene::Light)| {
        world.entity(entity).contains::<SpotLight>() == light.cone.is_some()
    };
    if !lamps.iter().zip(&pose.lights).all(is_same_kind) {
        lamps.resize(world, 0);
    }
    lamps.resize(world, pose.lights.len());
    for (index, light) in pose.lights.iter().enumerate() {
        let mut entity = world.entity_mut(lamps[index]);
        let ignored = light.ignored.iter();
        entity.insert(LampIgnores(ignored.map(|&object| objects[object]).collect()));
        let placed = Transform::from_translation(light.position);
        match light.cone {
            None => entity.insert(placed).insert(PointLight {
                color: linear(light.color),
                intensity: lumens,
                range: light.range,
                radius: light.radius,
                shadow_maps_enabled: light.shadow,
                ..default()
            }),
            Some(cone) => {
                entity.insert(placed.looking_to(cone.direction, Vec3::Y)).insert(SpotLight {
                    color: linear(light.color),
                    intensity: lumens,
                    range: light.range,
                    radius: light.radius,
                    shadow_maps_enabled: light.shadow,
                    outer_angle: cone.angle,
                    inner_angle: 0.8 * cone.angle,
                    ..default()
                })
            }
        };
    }
}
