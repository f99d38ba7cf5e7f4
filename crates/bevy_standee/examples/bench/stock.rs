//! The same scene with stock Bevy's cascades and `bevy_sprite3d`'s quads.

use bevy::light::{CascadeShadowConfig, Cascades, DirectionalLightShadowMap};
use bevy::prelude::*;
use bevy_sprite3d::prelude::Sprite3d;
use bevy_standee::prelude::*;

use crate::request::Request;

/// The side of each cascade, and the metres at which the first ends, for texels as fine as a unique
/// shadow's.
const FINE_RESOLUTION: usize = 4096;
const FINE_SPLIT: f32 = 5.0;

/// As many maps as `shadow` has, as large and covering as much.
fn cascades_like(shadow: &SunShadow, [near, far]: [f32; 2]) -> CascadeShadowConfig {
    let (minimum_distance, bounds) = match shadow.splits.zip(shadow.distance) {
        Some((splits, distance)) => (0.1, splits.into_iter().chain([distance]).collect()),
        None => (near, vec![far]),
    };
    CascadeShadowConfig { minimum_distance, bounds, ..default() }
}

/// Gives the sun Bevy's cascades, and makes each sprite a quad.
pub fn replace_standee(world: &mut World, sun: Entity, request: &Request) {
    let shadow = world.entity_mut(sun).take::<SunShadow>().unwrap_or_default();
    let (mut cascades, mut size) = match request.has_defaults {
        true => (default(), DirectionalLightShadowMap::default().size),
        false => (cascades_like(&shadow, request.set.view_depths()), shadow.resolution as usize),
    };
    if request.is_fine {
        (cascades.bounds[0], size) = (FINE_SPLIT, FINE_RESOLUTION);
    }
    world.entity_mut(sun).insert(cascades);
    world.insert_resource(DirectionalLightShadowMap { size });

    let mut sprites = world.query_filtered::<Entity, With<Standee>>();
    for entity in sprites.iter(world).collect::<Vec<_>>() {
        let mut entity = world.entity_mut(entity);
        let standee = entity.take::<Standee>().unwrap_or_default();
        let art = entity.take::<SpriteArt>().unwrap_or_default();
        if let Some(mut transform) = entity.get_mut::<Transform>() {
            transform.rotation = match standee.billboard {
                Billboard::Fixed => transform.rotation,
                Billboard::Flat => {
                    transform.rotation * Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2)
                }
                _ => Quat::IDENTITY,
            };
        }
        entity.remove::<bevy::camera::visibility::NoCpuCulling>();
        entity.insert((
            Sprite { image: standee.image, texture_atlas: standee.texture_atlas, ..default() },
            Sprite3d {
                pixels_per_metre: standee.pixels_per_meter,
                pivot: Some(vec2(0.5, 0.0)),
                // The camera and the sun are both in front.
                double_sided: standee.billboard == Billboard::Fixed,
                alpha_mode: match art.alpha {
                    SpriteAlpha::Blend => AlphaMode::Blend,
                    _ => AlphaMode::Mask(art.cutoff),
                },
                ..default()
            },
        ));
    }
}

/// The side of a texel in the finest cascade.
pub fn texel_size(world: &World, camera: Entity, sun: Entity) -> Option<f32> {
    let cascades = world.get::<Cascades>(sun)?.cascades.get(&camera)?;
    Some(cascades.first()?.texel_size)
}
