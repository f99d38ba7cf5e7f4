//! Keeping the still casters of the sun's maps from frame to frame.

use std::sync::atomic::{AtomicBool, Ordering};

use bevy::camera::visibility::RenderLayers;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::mesh::RenderMesh;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::{PipelineCache, TextureView};
use bevy::render::renderer::{RenderContext, RenderDevice};
use standee::gpu::DepthPass;
use standee::{Aabb, Reuse, ReuseHistory, Role};

use super::depth_passes::{DepthPasses, DepthSquare, begin_depth_pass};
use super::frame::{CacheKey, CasterList, Shadows, StillCasters, listed};
use super::resting::texels_under;
use crate::ShadowPlans;
use crate::stillness::StillMeshes;

/// Copying this many texels costs about as much as drawing one vertex.
const TEXELS_PER_VERTEX: u32 = 16;
/// What a mesh costs beyond its vertices, in vertices.
const MESH_OVERHEAD: u32 = 100;

/// A map that has stayed put for this many frames is taken to go on doing so.
const SETTLING_FRAMES: u32 = 8;

struct Kept {
    depths: DepthSquare,
    history: ReuseHistory,
    version: u64,
    light_layers: RenderLayers,
    /// False from the decision to renew it until every caster has been drawn. Bevy may skip a
    /// camera's frame, or a mesh whose assets or pipeline aren't ready.
    is_whole: AtomicBool,
    is_in_use: bool,
}

#[derive(Resource, Default)]
pub(super) struct Cache {
    kept: HashMap<CacheKey, Kept>,
    /// Each map, and for how many frames it has lain there.
    places: HashMap<CacheKey, (standee::Map, u32)>,
}

impl Kept {
    fn new(depths: DepthSquare) -> Self {
        Self {
            depths,
            history: default(),
            version: 0,
            light_layers: default(),
            is_whole: default(),
            is_in_use: false,
        }
    }

    /// For a frame that draws all of the map's casters, and so doesn't follow their changes.
    fn set_aside(&mut self) {
        (self.is_in_use, *self.is_whole.get_mut()) = (false, false);
    }

    fn decide(
        &mut self,
        map: &standee::Map,
        light_layers: &RenderLayers,
        is_disturbed: bool,
    ) -> Reuse {
        if is_disturbed || self.light_layers != *light_layers {
            (self.version, self.light_layers) = (self.version + 1, light_layers.clone());
        }
        if !*self.is_whole.get_mut() {
            self.history = default();
        }
        self.is_in_use = true;
        let reuse = self.history.decide(map, self.version);
        *self.is_whole.get_mut() = !matches!(reuse, Reuse::Renew { .. });
        reuse
    }
}

/// Sets the still casters apart in each map that has enough of them to be worth a copy, and adds
/// them to the moving ones in any other.
pub(super) fn place_still_casters(
    mut shadows: ResMut<Shadows>,
    mut cache: If<ResMut<Cache>>,
    mut passes: If<ResMut<DepthPasses>>,
    plans: Extract<Res<ShadowPlans>>,
    still: Extract<Res<StillMeshes>>,
    (meshes, device, pipelines): (
        Res<RenderAssets<RenderMesh>>,
        Res<RenderDevice>,
        Res<PipelineCache>,
    ),
) {
    let Cache { kept, places } = &mut **cache;
    let (mut older, older_places) = (std::mem::take(kept), std::mem::take(places));
    for camera in &mut shadows.cameras {
        for sun in &mut camera.suns {
            let view = &plans.views[&(camera.main_entity.id(), Some(sun.main_light.id()))];
            let maps = sun.maps.iter_mut().zip(&view.casters);
            for (placed, found) in maps.filter(|_| view.is_cached()) {
                let (Role::Sun { cascade }, Some(casters)) =
                    (placed.map.role(), &mut placed.casters)
                else {
                    continue;
                };
                let is_disturbed = still.disturbed.iter().any(placed.map.may_hold());
                let moving = found.moving_world_bounds.filter(|_| !is_disturbed);
                placed.stirred = moving.map(|bounds| texels_under(&placed.map, bounds));
                let (key, side) = ((camera.entity, sun.light, cascade), placed.map.resolution());
                let mut own = older.remove(&key).filter(|own| own.depths.side == side);
                let same_place = (older_places.get(&key))
                    .filter(|(map, _)| placed.map.scroll_from(map) == Some([0, 0]));
                let frames = same_place.map_or(0, |(_, frames)| frames.saturating_add(1));
                places.insert(key, (placed.map, frames));
                // With nothing moving in it, a settled map rests and needs no copy.
                let stirred = placed
                    .stirred
                    .filter(|own| frames >= SETTLING_FRAMES && !own.is_empty());
                let copied_texels = stirred.map_or(side * side, |own| own.size().element_product());
                // One that is in use stays so down to half, or it might come and go in a pan.
                let is_in_use = own.as_ref().is_some_and(|own| own.is_in_use);
                let least_cost = copied_texels / TEXELS_PER_VERTEX / if is_in_use { 2 } else { 1 };
                let mut cost = 0;
                let is_worth_it = (found.still.iter())
                    .filter_map(|&(entity, _)| meshes.get(still.mesh_of(entity)?))
                    .any(|mesh| {
                        cost += mesh.vertex_count + MESH_OVERHEAD;
                        cost >= least_cost
                    });
                if !is_worth_it || passes.copy.request(&pipelines).is_none() {
                    casters.extend(found.still.iter().map(|&(entity, _)| listed(entity)));
                    casters.sort_unstable();
                    // Its memory stays, for when the camera next stops.
                    own.iter_mut().for_each(Kept::set_aside);
                    kept.extend(own.map(|own| (key, own)));
                    continue;
                }
                let mut own =
                    own.unwrap_or_else(|| Kept::new(passes.square((&device, &pipelines), side)));
                let reuse = own.decide(&placed.map, &sun.light_layers, is_disturbed);
                kept.insert(key, own);
                placed.still = Some(StillCasters {
                    key,
                    reuse,
                    casters: to_draw(&found.still, &placed.map, reuse),
                    view: None,
                });
            }
        }
    }
}

/// Those of a map's still casters that the cache doesn't supply.
fn to_draw(still: &[(Entity, Aabb)], map: &standee::Map, reuse: Reuse) -> CasterList {
    let is_wanted = match reuse {
        Reuse::None => map.may_hold_beyond(None),
        Reuse::Renew { scroll } => map.may_hold_beyond(scroll),
        Reuse::Held => return Vec::new(),
    };
    let wanted = still.iter().filter(|(_, bounds)| is_wanted(bounds));
    let mut casters: CasterList = wanted.map(|&(entity, _)| listed(entity)).collect();
    casters.sort_unstable();
    casters
}

impl Cache {
    /// Draws whatever is kept and still of use into a pass whose viewport is the map's.
    pub fn restore<'w>(
        &'w self,
        pass: &mut TrackedRenderPass<'w>,
        (pipelines, passes): (&'w PipelineCache, &DepthPasses),
        still: &StillCasters,
    ) {
        let shift = match still.reuse {
            Reuse::Held => Some([0; 2]),
            Reuse::Renew { scroll } => scroll,
            Reuse::None => None,
        };
        if let Some((kept, shift)) = self.kept.get(&still.key).zip(shift) {
            passes.copy.draw(
                pipelines,
                pass,
                &kept.depths.source,
                DepthPass::new(0, shift),
            );
        }
    }

    /// Keeps what the top left of a layer of `maps` holds, which is all of a map's still casters.
    pub fn keep(
        &self,
        context: &mut RenderContext,
        (pipelines, passes): (&PipelineCache, &DepthPasses),
        still: &StillCasters,
        (maps, layer): (&TextureView, u32),
    ) {
        if let Some(kept) = self.kept.get(&still.key) {
            let source = passes.source((context.render_device(), pipelines), maps);
            let mut pass = begin_depth_pass(context, &kept.depths.target, true);
            passes
                .copy
                .draw(pipelines, &mut pass, &source, DepthPass::new(layer, [0; 2]));
            kept.is_whole.store(true, Ordering::Relaxed);
        }
    }
}
