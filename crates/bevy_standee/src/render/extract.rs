//! The frame's plans, copied to the render world.

use bevy::light::DirectionalLightShadowMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::RenderEntity;
use standee::gpu::StanceData;

use super::frame::{CameraShadows, PlacedMap, Shadows, SunShadows, listed, tile_at};
use super::tiles;
use crate::lamps::IgnoredByLamps;
use crate::limits::Limits;
use crate::packing::Batches;
use crate::{ShadowDebugView, ShadowFeatures, ShadowPlans, SunCookie};

pub(super) fn extract_shadows(
    mut shadows: ResMut<Shadows>,
    plans: Extract<Res<ShadowPlans>>,
    (limits, named): (Extract<Res<Limits>>, Extract<Res<ShadowFeatures>>),
    bevy_map: Extract<Res<DirectionalLightShadowMap>>,
    cameras: Extract<Query<(Entity, RenderEntity, Option<&ShadowDebugView>), With<Camera3d>>>,
    render_entities: Extract<Query<RenderEntity>>,
    cookies: Extract<Query<&SunCookie>>,
    (ignored, batches): (Extract<Res<IgnoredByLamps>>, Extract<Res<Batches>>),
) {
    let mut largest = 0;
    shadows.cameras.clear();
    shadows.limits = **limits;
    shadows.ignored_sprites.clear();
    for (&lamp, entities) in ignored.iter() {
        let slots = entities
            .iter()
            .filter_map(|&entity| batches.slot_of(entity));
        shadows.ignored_sprites.insert(lamp.into(), slots.collect());
    }
    (shadows.named_features, shadows.has_bevy_cascades) = (named.0, plans.has_bevy_cascades);
    for (main_entity, entity, debug_view) in &cameras {
        let views = || (plans.views.iter()).filter(|((camera, _), _)| *camera == main_entity);
        let suns = views().filter_map(|(&(_, light), view)| {
            let unplaced = |&map| PlacedMap {
                map,
                casters: None,
                still: None,
                stirred: None,
                tile: tile_at(default()),
                view: None,
            };
            let mut maps: Vec<_> = view.plan().maps().iter().map(unplaced).collect();
            for (index, map) in view.drawn_maps() {
                let moving = view.casters[index].moving.iter().copied();
                maps[index].casters = Some(moving.map(listed).collect());
                largest = largest.max(map.resolution());
            }
            Some(SunShadows {
                light: render_entities.get(light?).ok()?,
                main_light: light?.into(),
                light_layers: view.light_layers.clone(),
                plan: view.plan().clone(),
                replaces_cascades: view.replaces_cascades,
                maps,
                cookie_image: cookies.get(light?).ok().map(|cookie| cookie.image.id()),
                cookie: None,
                light_id: None,
                first_layer: 0,
            })
        });
        let camera = CameraShadows {
            entity,
            main_entity: main_entity.into(),
            debug_view: (debug_view.filter(|_| limits.has_lookup).copied()).unwrap_or_default(),
            suns: suns.collect(),
            light_count: 0,
            replaced_views: Vec::new(),
            highest_depths: None,
            early_depth: default(),
            sprite_facing: views()
                .next()
                .map(|((_, light), view)| (StanceData::new(view.plan()), light.map(Into::into))),
        };
        if camera.sprite_facing.is_some() || camera.debug_view != ShadowDebugView::Off {
            shadows.cameras.push(camera);
        }
    }
    // Bevy snaps its cascades to texels, which a side that is a power of two preserves.
    let side = largest.next_power_of_two().max(bevy_map.size as u32);
    shadows.layer_side = side.min(limits.max_layer_side);
    if limits.is_basic {
        shadows.layer_side = tiles::side_of_one_layer(&shadows);
    }
}
