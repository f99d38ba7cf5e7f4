//! The frame's plans, copied to the render world.

use bevy::camera::visibility::RenderLayers;
use bevy::light::DirectionalLightShadowMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::{MainEntity, RenderEntity};
use standee::gpu::{MapData, StanceData, Tile};
use standee::{Map, Plan};

use super::cookies::PlacedCookie;
use super::peaks::PlacedPeaks;
use crate::limits::Limits;
use crate::{ShadowDebugView, ShadowPlans, SunCookie};

/// All that the render world knows of this frame's shadows.
#[derive(Resource, Default)]
pub(super) struct Shadows {
    pub cameras: Vec<CameraShadows>,
    /// The side of each layer of the depth texture: Bevy's, unless a map needs more.
    pub layer_side: u32,
}

pub(super) struct CameraShadows {
    pub entity: Entity,
    pub main_entity: MainEntity,
    pub debug_view: ShadowDebugView,
    /// What turns its sprites, and the sun that it turns them to.
    pub stance: Option<(StanceData, Option<MainEntity>)>,
    pub suns: Vec<SunShadows>,
    pub peaks: Option<PlacedPeaks>,
}

/// One sun, for one camera.
pub(super) struct SunShadows {
    pub light: Entity,
    pub main_light: MainEntity,
    pub light_layers: RenderLayers,
    pub plan: Plan,
    pub replaces_cascades: bool,
    /// In the plan's order.
    pub maps: Vec<PlacedMap>,
    pub cookie_image: Option<AssetId<Image>>,
    pub cookie: Option<PlacedCookie>,
    /// Its index among the camera's lights in shaders, once known. Bevy may leave a light out.
    pub light_id: Option<usize>,
}

pub(super) struct PlacedMap {
    pub map: Map,
    /// The meshes to draw into it, sorted; `None` if it is a cascade that Bevy draws.
    pub casters: Option<Vec<(Entity, MainEntity)>>,
    pub tile: Tile,
    /// The view that draws it, once there is one.
    pub view: Option<Entity>,
}

impl PlacedMap {
    pub fn data(&self) -> MapData {
        MapData::new(&self.map, self.tile)
    }
}

impl Shadows {
    pub fn camera(&self, entity: Entity) -> Option<&CameraShadows> {
        self.cameras.iter().find(|camera| camera.entity == entity)
    }
}

pub(super) fn extract_shadows(
    mut shadows: ResMut<Shadows>,
    plans: Extract<Res<ShadowPlans>>,
    limits: Extract<Res<Limits>>,
    bevy_map: Extract<Res<DirectionalLightShadowMap>>,
    cameras: Extract<Query<(Entity, RenderEntity, Option<&ShadowDebugView>), With<Camera3d>>>,
    render_entities: Extract<Query<RenderEntity>>,
    cookies: Extract<Query<&SunCookie>>,
) {
    let mut largest = 0;
    shadows.cameras.clear();
    for (main_entity, entity, debug_view) in &cameras {
        let views = || (plans.views.iter()).filter(|((camera, _), _)| *camera == main_entity);
        let suns = views().filter_map(|(&(_, light), view)| {
            let unplaced = |&map| PlacedMap {
                map,
                casters: None,
                tile: super::tiles::whole_layer(0),
                view: None,
            };
            let mut maps: Vec<_> = view.plan().maps().iter().map(unplaced).collect();
            for (index, map) in view.drawn_maps() {
                // Meshes have no entities in the render world.
                let unsynced = |&mesh: &Entity| (Entity::PLACEHOLDER, mesh.into());
                maps[index].casters = Some(view.casters[index].iter().map(unsynced).collect());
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
            })
        });
        let camera = CameraShadows {
            entity,
            main_entity: main_entity.into(),
            debug_view: (debug_view.filter(|_| limits.has_lookup).copied()).unwrap_or_default(),
            suns: suns.collect(),
            peaks: None,
            stance: views()
                .next()
                .map(|((_, light), view)| (StanceData::new(view.plan()), light.map(Into::into))),
        };
        if camera.stance.is_some() || camera.debug_view != ShadowDebugView::Off {
            shadows.cameras.push(camera);
        }
    }
    // Bevy snaps its cascades to texels, which a side that is a power of two preserves.
    let side = largest.next_power_of_two().max(bevy_map.size as u32);
    shadows.layer_side = side.min(limits.max_resolution);
}
