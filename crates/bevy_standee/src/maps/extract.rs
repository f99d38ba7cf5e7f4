//! The frame's plans, copied to the render world.

use bevy::light::DirectionalLightShadowMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::RenderEntity;
use standee::gpu::{BandData, StanceData};

use super::frame::{CameraShadows, PlacedMap, Shadows, SunShadows, UnderLamp, listed};
use crate::base::Limits;
use crate::meshes::IgnoredByLamps;
use crate::plan::{ShadowDebugView, ShadowPlans, SunView};

pub(super) fn extract_shadows(
    mut shadows: ResMut<Shadows>,
    plans: Extract<Res<ShadowPlans>>,
    limits: Extract<Res<Limits>>,
    bevy_map: Extract<Res<DirectionalLightShadowMap>>,
    cameras: Extract<Query<(Entity, RenderEntity, Option<&ShadowDebugView>), With<Camera3d>>>,
    ignored: Extract<Res<IgnoredByLamps>>,
    render_entities: Extract<Query<RenderEntity>>,
) {
    shadows.cameras.clear();
    shadows.lamps.clear();
    shadows.are_lamps_drawn = default();
    shadows.overlaid.clear();
    shadows.bevy_side = bevy_map.size as u32;
    shadows.limits = **limits;
    shadows.has_bevy_cascades = plans.has_bevy_cascades;
    shadows.wanted_features = plans.wanted_features;
    shadows.planned_with = plans.ready_features;
    shadows.is_waiting = plans.is_waiting;
    for (main_entity, entity, debug_view) in cameras.iter().filter(|_| !limits.is_unusable) {
        let views = || plans.views.iter().filter(|((camera, _), _)| *camera == main_entity);
        let suns = views().filter_map(|(&(_, light), view)| {
            Some(SunShadows {
                light: render_entities.get(light?).ok()?,
                main_light: light?.into(),
                light_layers: view.light_layers.clone(),
                plan: view.plan().clone(),
                bands: BandData::new(view.plan()).filter(|_| limits.has_cluster_storage),
                replaces_cascades: view.replaces_cascades,
                maps: unplaced_maps(view).filter(|own| own.map.role().lamp().is_none()).collect(),
                cookie_size: None,
                cookie: None,
                light_id: None,
                first_layer: 0,
            })
        });
        let with_lamps = views().filter(|(_, view)| !view.lamps.is_empty());
        let maps =
            with_lamps.flat_map(|(_, view)| unplaced_maps(view).map(move |placed| (view, placed)));
        let under_lamps = maps.filter_map(|(view, mut placed)| {
            let (lamp, light_layers) = view.lamps[placed.map.role().lamp()? as usize].clone();
            if let Some(ignored) = ignored.get(&lamp) {
                placed.meshes.as_mut()?.retain(|(_, mesh)| !ignored.contains(&mesh.id()));
            }
            let light = render_entities.get(lamp).ok()?;
            Some(UnderLamp { light, main_light: lamp.into(), light_layers, light_id: 0, placed })
        });
        let debug_view = debug_view.filter(|_| limits.has_lookup);
        let camera = CameraShadows {
            entity,
            main_entity: main_entity.into(),
            debug_view: debug_view.copied().unwrap_or_default(),
            suns: suns.collect(),
            under_lamps: under_lamps.collect(),
            blobs: views().next().map_or(Vec::new(), |(_, view)| view.plan().blobs().to_vec()),
            light_count: 0,
            replaced_views: Vec::new(),
            peaks: None,
            sprite_facing: views()
                .next()
                .map(|((_, light), view)| (StanceData::new(view.plan()), light.map(Into::into))),
        };
        if camera.sprite_facing.is_some() || camera.debug_view != ShadowDebugView::Off {
            shadows.cameras.push(camera);
        }
    }
}

fn unplaced_maps(view: &SunView) -> impl Iterator<Item = PlacedMap> {
    let mut maps: Vec<_> = view.plan().maps().iter().copied().map(PlacedMap::new).collect();
    for (index, _) in view.drawn_maps() {
        let moving = view.meshes[index].moving.iter().copied();
        maps[index].meshes = Some(moving.map(listed).collect());
    }
    maps.into_iter()
}
