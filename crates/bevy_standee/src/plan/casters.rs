//! Finding the meshes that cast into each map.

use std::sync::Arc;

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{
    DynamicSkinnedMeshBounds, NoAutoAabb, NoCpuCulling, NoFrustumCulling, RenderLayers,
    SetViewVisibility, VisibilityRange,
};
use bevy::ecs::query::QueryData;
use bevy::light::NotShadowCaster;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use bevy::utils::Parallel;
use standee::{Aabb, Role, Surroundings};

use super::inputs::PlanInputs;
use super::plans::{MapMeshes, ShadowPlans, StillCasters, SunView};
use crate::meshes::{MeshFacts, OwnMaterial};
use crate::sprites::Batches;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct CastingMesh {
    entity: Entity,
    inherited_visibility: &'static InheritedVisibility,
    view_visibility: &'static mut ViewVisibility,
    local_bounds: Option<&'static LocalAabb>,
    transform: &'static GlobalTransform,
    layers: Option<&'static RenderLayers>,
    material: OwnMaterial<'static>,
    range: Option<&'static VisibilityRange>,
    is_unbounded: Has<NoFrustumCulling>,
    is_culled_on_gpu: Has<NoCpuCulling>,
}

/// A mesh that casts into a map.
pub(super) struct Hit {
    map_index: usize,
    entity: Entity,
    world_bounds: Option<Aabb>,
    is_still: bool,
}

/// The search for one map's casters.
struct Search<Exact, Wide> {
    map_index: usize,
    role: Role,
    layers: RenderLayers,
    may_hold: Exact,
    /// The test for its [`StillCasters`].
    is_nearby: Wide,
    /// Whether those are known from an earlier frame.
    has_still: bool,
}

/// Empties a view's lists, but for the still casters that still serve.
fn start_searches(
    view: &mut SunView,
    facts: &MeshFacts,
    sprite_bounds: Option<Aabb>,
) -> Vec<Search<impl Fn(&Aabb) -> bool + use<>, impl Fn(&Aabb) -> bool + use<>>> {
    let mut older = Vec::from_iter(view.meshes.drain(..).filter_map(|own| own.nearby));
    older.retain(|own| !facts.disturbed.iter().any(own.surroundings.may_hold()));
    let mut lists = Vec::from_iter(view.plan().maps().iter().map(|map| MapMeshes {
        moving_world_bounds: sprite_bounds,
        sets_still_apart: map.role().is_suns() && view.sets_still_meshes_apart(),
        ..default()
    }));
    let searches = view.drawn_maps().map(|(map_index, map)| {
        let layers = view.layers_of(map).clone();
        let held = older.iter().position(|own| own.layers == layers && own.surroundings.holds(map));
        let nearby = lists[map_index].nearby.insert(match held {
            Some(index) => older.swap_remove(index),
            None => StillCasters {
                surroundings: Surroundings::of(map),
                layers: layers.clone(),
                meshes: default(),
            },
        });
        let (may_hold, is_nearby) = (map.may_hold(), nearby.surroundings.may_hold());
        Search {
            map_index,
            role: map.role(),
            layers,
            may_hold,
            is_nearby,
            has_still: held.is_some(),
        }
    });
    let searches = searches.collect();
    view.meshes = lists;
    searches
}

/// The meshes whose vertices are sure to stay within their bounds.
type KeepsToBounds = (
    With<MeshMaterial3d<StandardMaterial>>,
    (Without<MeshMorphWeights>, Without<NoAutoAabb>),
    Or<(Without<SkinnedMesh>, With<DynamicSkinnedMeshBounds>)>,
);

pub(super) fn find_casters(
    mut plans: ResMut<ShadowPlans>,
    mut meshes: Query<CastingMesh, (With<Mesh3d>, Without<NotShadowCaster>)>,
    bounded: Query<(), KeepsToBounds>,
    facts: Res<MeshFacts>,
    inputs: Res<PlanInputs>,
    sprites: Res<Batches>,
    transforms: Query<&GlobalTransform>,
    mut hits: Local<Parallel<Vec<Hit>>>,
) {
    for (&(camera, _), view) in &mut plans.views {
        let sprite_bounds = sprites.caster_bounds(view.plan().sun().shadow.min_length);
        let searches = start_searches(view, &facts, sprite_bounds);
        if searches.is_empty() {
            continue;
        }
        let has_all_still = searches.iter().all(|search| search.has_still);
        let eye = transforms.get(camera).map_or(Vec3A::ZERO, GlobalTransform::translation_vec3a);
        let casts = |mesh: &CastingMeshItem| {
            // Bevy's own table of ranges leaves out the meshes that the GPU culls.
            let is_out_of_range = mesh.range.is_some_and(|range| {
                let bounds = mesh.local_bounds.filter(|_| range.use_aabb);
                let local = bounds.map_or(Vec3A::ZERO, |own| own.center);
                range.is_culled(eye.distance(mesh.transform.affine().transform_point3a(local)))
            });
            mesh.inherited_visibility.get() && !is_out_of_range && !facts.is_glass(mesh.material)
        };
        meshes.par_iter_mut().for_each_init(
            || hits.borrow_local_mut(),
            |hits, mut mesh| {
                let entity = mesh.entity;
                // A veil is drawn anew in each frame.
                let is_still = facts.still.contains(&entity) && !facts.is_half_clear(mesh.material);
                // Bevy sends the GPU only the meshes that some view sees.
                let mut is_sent = mesh.is_culled_on_gpu;
                if is_still && has_all_still && is_sent || !casts(&mesh) {
                    return;
                }
                let local = mesh.local_bounds.filter(|_| !mesh.is_unbounded);
                let world_bounds = local.map(|own| facts.world_bounds(entity, own, mesh.transform));
                let only_on = inputs.private_casters.get(&entity).copied();
                // The widest map first, since it most likely holds it.
                for search in searches.iter().rev() {
                    let is_listed = is_still && search.has_still;
                    let reaches = |bounds: &Aabb| match is_still {
                        true => (search.is_nearby)(bounds),
                        false => (search.may_hold)(bounds),
                    };
                    if !(is_listed && is_sent)
                        && world_bounds.as_ref().is_none_or(reaches)
                        && search.layers.intersects(mesh.layers.unwrap_or_default())
                        && (only_on.is_none() || only_on == search.role.character())
                    {
                        let hit =
                            Hit { map_index: search.map_index, entity, world_bounds, is_still };
                        hits.extend((!is_listed).then_some(hit));
                        if !std::mem::replace(&mut is_sent, true) {
                            mesh.view_visibility.set_visible();
                        }
                    }
                }
            },
        );
        for hit in hits.iter_mut().flat_map(|hits| hits.drain(..)) {
            let in_map = &mut view.meshes[hit.map_index];
            let nearby = in_map.nearby.as_mut().filter(|_| hit.is_still);
            if let Some((nearby, bounds)) = nearby.zip(hit.world_bounds) {
                Arc::make_mut(&mut nearby.meshes).push((hit.entity, bounds));
                continue;
            }
            in_map.moving.push(hit.entity);
            in_map.moving_world_bounds = in_map.moving_world_bounds.and_then(|others| {
                let is_sure =
                    bounded.contains(hit.entity) && !facts.has_second_material(hit.entity);
                Some(others.union(hit.world_bounds.filter(|_| is_sure)?))
            });
        }
        for search in searches {
            search.finish(&mut view.meshes[search.map_index]);
        }
    }
}

impl<Exact: Fn(&Aabb) -> bool, Wide> Search<Exact, Wide> {
    fn finish(&self, in_map: &mut MapMeshes) {
        let Some(StillCasters { meshes: still, .. }) = &mut in_map.nearby else { return };
        // They come in long runs, which the stable sort is quick on.
        if !self.has_still {
            Arc::make_mut(still).sort_by_key(|&(entity, _)| entity);
        }
        if !in_map.sets_still_apart {
            let within = still.iter().filter(|(_, bounds)| (self.may_hold)(bounds));
            in_map.moving.extend(within.map(|&(entity, _)| entity));
        }
        in_map.moving.sort();
    }
}
