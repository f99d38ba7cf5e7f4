//! Deciding which maps keep their still meshes in a texture of their own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use bevy::asset::uuid_handle;
use bevy::camera::visibility::RenderLayers;
use bevy::pbr::wireframe::WireframeConfig;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::mesh::RenderMesh;
use bevy::render::mesh::allocator::MeshAllocatorSettings;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::BufferUsages;
use standee::gpu::Texels;
use standee::{Aabb, MAX_SUN_MAPS, Map, Reuse, ReuseHistory, Role};

use super::stillness::Watched;
use crate::bevy_patch::{FIRST_FREE_SUBVIEW, ViewKeeper};
use crate::maps::{DepthReader, DepthSquare, Gpu, MeshList, Shadows, listed};
use crate::meshes::MeshFacts;
use crate::plan::{ShadowPlans, StillList};

pub(super) const COPY_SHADER: Handle<Shader> = uuid_handle!("2d9b6c41-7e35-4a08-b1f2-c85a0e6d3f97");

/// Copying this many texels costs about as much as drawing one vertex.
const TEXELS_PER_VERTEX: u32 = 16;
/// What a mesh costs beyond its vertices, in vertices.
const MESH_OVERHEAD: u32 = 100;
/// A map that has stayed put for this many frames is taken to go on doing so.
const SETTLING_FRAMES: u32 = 8;
/// A sun that has moved within this many frames is taken to go on doing so.
const TURNING_FRAMES: u32 = 120;

#[derive(Resource)]
pub(super) struct Cache {
    pub copier: DepthReader,
    /// By camera, light and role.
    pub maps: HashMap<(Entity, Entity, Role), CachedMap>,
    /// How many maps have been spared their still meshes in this frame.
    pub reused_count: AtomicUsize,
}

impl FromWorld for Cache {
    fn from_world(world: &mut World) -> Self {
        Self {
            copier: DepthReader::new(world.resource(), "standee_cache", COPY_SHADER),
            maps: default(),
            reused_count: default(),
        }
    }
}

/// One of the sun's maps.
pub(super) struct CachedMap {
    map: Map,
    /// For how many frames it has lain where it is.
    frames_in_place: u32,
    toward_sun: [f32; 3],
    /// For how many more frames its sun counts as moving.
    frames_turning: u32,
    /// The texels that its moving casters may cover, if that is known and no still one has changed.
    pub stirred: Option<Texels>,
    /// It stays while it isn't worth using, for when the camera next stops.
    pub kept: Option<Kept>,
    /// `None` if its still meshes are drawn along with the moving ones in this frame.
    pub still: Option<StillMeshes>,
}

/// The depths of a map's still meshes.
pub(super) struct Kept {
    pub depths: DepthSquare,
    history: ReuseHistory,
    version: u64,
    light_layers: RenderLayers,
    /// False from the decision to renew it until every caster has been drawn. Bevy may skip a
    /// camera's frame, or a mesh whose assets or pipeline aren't ready.
    pub is_whole: AtomicBool,
}

/// How a map gets its still meshes in this frame.
pub(super) struct StillMeshes {
    pub reuse: Reuse,
    list: StillList,
    /// All of them. Under a moving sun they stay queued between the frames that draw them, since
    /// queueing them anew would cost Bevy far more.
    whole: Option<Queued>,
    /// Those that a scroll brings in.
    incoming: Option<Queued>,
}

pub(super) struct Queued {
    pub meshes: MeshList,
    /// The view that draws them, once there is one.
    pub view: Option<Entity>,
}

impl Queued {
    fn of<'a>(still: impl Iterator<Item = &'a (Entity, Aabb)>) -> Self {
        Self { meshes: still.map(|&(entity, _)| listed(entity)).collect(), view: None }
    }
}

impl StillMeshes {
    fn new(
        still: &StillList,
        older: Option<Self>,
        map: &Map,
        reuse: Reuse,
        is_sun_moving: bool,
    ) -> Self {
        let incoming = match reuse {
            Reuse::Renew { scroll: scroll @ Some(_) } => {
                let is_new = map.may_hold_beyond(scroll);
                Some(Queued::of(still.iter().filter(|(_, bounds)| is_new(bounds))))
            }
            _ => None,
        };
        let same = older.filter(|own| Arc::ptr_eq(&own.list, still)).and_then(|own| own.whole);
        let whole = (is_sun_moving || !reuse.reads_cache())
            .then(|| same.unwrap_or_else(|| Queued::of(still.iter())));
        Self { reuse, list: still.clone(), whole, incoming }
    }

    /// Those that the kept depths don't supply.
    pub fn drawn(&self) -> Option<&Queued> {
        if self.reuse.reads_cache() { &self.incoming } else { &self.whole }.as_ref()
    }
}

impl Kept {
    fn new(depths: DepthSquare) -> Self {
        Self {
            depths,
            history: default(),
            version: 0,
            light_layers: default(),
            is_whole: default(),
        }
    }

    fn decide(&mut self, map: &Map, light_layers: &RenderLayers, is_disturbed: bool) -> Reuse {
        if is_disturbed || self.light_layers != *light_layers {
            self.version += 1;
            self.light_layers = light_layers.clone();
        }
        if !*self.is_whole.get_mut() {
            self.history = default();
        }
        let reuse = self.history.decide(map, self.version);
        *self.is_whole.get_mut() = !matches!(reuse, Reuse::Renew { .. });
        reuse
    }
}

impl CachedMap {
    /// This frame's, as yet with nothing decided.
    fn following(
        older: Option<Self>,
        map: Map,
        toward_sun: [f32; 3],
        stirred: Option<Texels>,
    ) -> Self {
        let in_place = older.as_ref().filter(|older| map.scroll_from(&older.map) == Some([0, 0]));
        Self {
            map,
            frames_in_place: in_place.map_or(0, |older| older.frames_in_place.saturating_add(1)),
            toward_sun,
            frames_turning: older.as_ref().map_or(0, |older| {
                match older.toward_sun == toward_sun {
                    true => older.frames_turning.saturating_sub(1),
                    false => TURNING_FRAMES,
                }
            }),
            stirred,
            kept: older
                .and_then(|older| older.kept)
                .filter(|own| own.depths.side == map.resolution()),
            still: None,
        }
    }

    /// What its still meshes must cost to draw, in vertices, for a copy to be cheaper.
    fn cost_of_copy(&self) -> u32 {
        // With nothing moving in it, a settled map rests and needs no copy.
        let is_settled = self.frames_in_place >= SETTLING_FRAMES;
        let stirred = self.stirred.filter(|own| is_settled && !own.is_empty());
        let whole = self.map.resolution().pow(2);
        stirred.map_or(whole, |own| own.size[0] * own.size[1]) / TEXELS_PER_VERTEX
    }
}

/// Sets the still meshes apart in each map that has enough of them to be worth a copy, and adds
/// them to the moving ones in any other.
pub(super) fn decide(
    mut shadows: ResMut<Shadows>,
    mut cache: If<ResMut<Cache>>,
    plans: Extract<Res<ShadowPlans>>,
    watched: Extract<Res<Watched>>,
    facts: Extract<Res<MeshFacts>>,
    meshes: Res<RenderAssets<RenderMesh>>,
    mesh_buffers: Res<MeshAllocatorSettings>,
    wireframes: Extract<Option<Res<WireframeConfig>>>,
    gpu: Gpu,
) {
    let costs_at_least = |still: &StillList, least: u32| {
        let mut cost = 0;
        let mut still = still.iter().filter_map(|&(own, _)| meshes.get(watched.mesh_of(own)?));
        still.any(|mesh| {
            cost += mesh.vertex_count + MESH_OVERHEAD;
            cost >= least
        })
    };
    // Then a compute shader may rewrite any mesh in any frame, and nothing would say so. Bevy's
    // wireframes ask for that usage too, but only read.
    let is_writable =
        mesh_buffers.extra_buffer_usages.contains(BufferUsages::STORAGE) && wireframes.is_none();
    let mut older_maps = std::mem::take(&mut cache.maps);
    cache.reused_count = default();
    for camera in &mut shadows.cameras {
        for sun in &mut camera.suns {
            let view = &plans.views[&(camera.main_entity.id(), Some(sun.main_light.id()))];
            for (placed, in_map) in sun.maps.iter_mut().zip(&view.meshes) {
                let Some((moving, still)) = placed.meshes.as_mut().zip(in_map.still()) else {
                    continue;
                };
                let (key, map) = ((camera.entity, sun.light, placed.map.role()), placed.map);
                let is_disturbed = is_writable || facts.disturbed.iter().any(map.may_hold());
                let moving_bounds = in_map.moving_world_bounds.filter(|_| !is_disturbed);
                let stirred = moving_bounds.map(|bounds| map.texels_under(bounds, 1));
                let mut older = older_maps.remove(&key);
                let older_still = older.as_mut().and_then(|older| older.still.take());
                let mut own = CachedMap::following(older, map, sun.plan.sun().toward_sun, stirred);
                // One that is in use stays so down to half, or it might come and go in a pan.
                let least_cost = own.cost_of_copy() / if older_still.is_some() { 2 } else { 1 };
                if !is_writable
                    && costs_at_least(still, least_cost)
                    && cache.copier.request(&gpu.pipelines).is_some()
                {
                    let new = || Kept::new(cache.copier.square(&gpu, map.resolution()));
                    let kept = own.kept.get_or_insert_with(new);
                    let reuse = kept.decide(&map, &sun.light_layers, is_disturbed);
                    let is_sun_moving = own.frames_turning > 0;
                    own.still =
                        Some(StillMeshes::new(still, older_still, &map, reuse, is_sun_moving));
                } else {
                    moving.extend(still.iter().map(|&(entity, _)| listed(entity)));
                    moving.sort();
                    // While it is unused, it misses the changes to its meshes.
                    if let Some(kept) = &mut own.kept {
                        *kept.is_whole.get_mut() = false;
                    }
                }
                cache.maps.insert(key, own);
            }
        }
    }
}

pub(super) fn queue_still_views(
    shadows: Res<Shadows>,
    mut cache: ResMut<Cache>,
    mut keeper: ViewKeeper,
) {
    for camera in &shadows.cameras {
        for sun in &camera.suns {
            for placed in &sun.maps {
                let own = cache.maps.get_mut(&(camera.entity, sun.light, placed.map.role()));
                let Some(still) = own.and_then(|own| own.still.as_mut()) else { continue };
                // A sun has one outgoing map at a time.
                let first =
                    FIRST_FREE_SUBVIEW + 2 * placed.cascade().unwrap_or(MAX_SUN_MAPS as u32);
                for (subview, queued) in (first..).zip([&mut still.whole, &mut still.incoming]) {
                    if let Some(Queued { meshes, view }) = queued {
                        *view = Some(keeper.queue_for_map(camera, sun, placed, subview, meshes));
                    }
                }
                let undrawn = still.whole.as_ref().filter(|_| still.reuse.reads_cache());
                if let Some(view) = undrawn.and_then(|own| own.view) {
                    keeper.leave_undrawn(view);
                }
            }
        }
    }
}
