//! Finding the meshes that cast into each map.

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
use standee::Aabb;

use super::inputs::PlanInputs;
use super::plans::ShadowPlans;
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
        let tests = view.drawn_maps().map(|(index, map)| {
            (
                index,
                map.may_hold(),
                map.role(),
                view.layers_of(map).clone(),
                map.role().is_suns() && view.sets_still_meshes_apart(),
            )
        });
        let tests: Vec<_> = tests.collect();
        let map_count = view.plan().maps().len();
        let sprite_bounds = sprites.caster_bounds(view.plan().sun().shadow.min_length);
        view.meshes.resize_with(map_count, default);
        for in_map in &mut view.meshes {
            in_map.moving.clear();
            in_map.still.clear();
            in_map.moving_world_bounds = sprite_bounds;
        }
        if tests.is_empty() {
            continue;
        }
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
                if !casts(&mesh) {
                    return;
                }
                let entity = mesh.entity;
                let local = mesh.local_bounds.filter(|_| !mesh.is_unbounded);
                let world_bounds = local.map(|own| facts.world_bounds(entity, own, mesh.transform));
                let is_half_clear = facts.is_half_clear(mesh.material);
                // A veil is drawn anew in each frame.
                let is_still = !is_half_clear && facts.still.contains(&entity);
                let only_on = inputs.private_casters.get(&entity).copied();
                for &(map_index, ref may_hold, role, ref layers, sets_still_apart) in &tests {
                    if world_bounds.as_ref().is_none_or(may_hold)
                        && layers.intersects(mesh.layers.unwrap_or_default())
                        && (only_on.is_none() || only_on == role.character())
                    {
                        hits.push(Hit {
                            map_index,
                            entity,
                            world_bounds,
                            is_still: sets_still_apart && is_still,
                        });
                        // Bevy sends the GPU only the meshes that some view sees.
                        if !mesh.is_culled_on_gpu {
                            mesh.view_visibility.set_visible();
                        }
                    }
                }
            },
        );
        for hit in hits.iter_mut().flat_map(|hits| hits.drain(..)) {
            let in_map = &mut view.meshes[hit.map_index];
            if let Some(bounds) = hit.world_bounds.filter(|_| hit.is_still) {
                in_map.still.push((hit.entity, bounds));
                continue;
            }
            in_map.moving.push(hit.entity);
            in_map.moving_world_bounds = in_map.moving_world_bounds.and_then(|others| {
                let is_sure =
                    bounded.contains(hit.entity) && !facts.has_second_material(hit.entity);
                Some(others.union(hit.world_bounds.filter(|_| is_sure)?))
            });
        }
        for in_map in &mut view.meshes {
            // They come in long runs, which the stable sort is quick on.
            in_map.moving.sort();
        }
    }
}
