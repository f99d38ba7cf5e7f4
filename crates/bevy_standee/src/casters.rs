//! Finding the meshes that cast into each map.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{
    DynamicSkinnedMeshBounds, NoAutoAabb, NoCpuCulling, NoFrustumCulling, RenderLayers,
    SetViewVisibility, VisibilityRange, VisibleEntityRanges,
};
use bevy::light::NotShadowCaster;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use bevy::utils::Parallel;
use standee::{Aabb, Role};

use crate::ShadowPlans;
use crate::material_kinds::{MaterialKinds, OwnMaterial};
use crate::mesh_cards::MeshCards;
use crate::packing::Batches;
use crate::stillness::StillMeshes;

/// A mesh that casts into a map.
pub(crate) struct Found {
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

pub(crate) fn find_casters(
    mut plans: ResMut<ShadowPlans>,
    mut meshes: Query<
        (
            Entity,
            (&InheritedVisibility, &mut ViewVisibility),
            (Option<&LocalAabb>, &GlobalTransform),
            (Option<&RenderLayers>, OwnMaterial),
            (
                Has<VisibilityRange>,
                Has<NoFrustumCulling>,
                Has<NoCpuCulling>,
            ),
        ),
        (With<Mesh3d>, Without<NotShadowCaster>),
    >,
    bounded: Query<(), KeepsToBounds>,
    (cards, still, sprites): (Res<MeshCards>, Res<StillMeshes>, Res<Batches>),
    (ranges, kinds): (Option<Res<VisibleEntityRanges>>, Res<MaterialKinds>),
    mut found: Local<Parallel<Vec<Found>>>,
) {
    for (&(camera, _), view) in &mut plans.views {
        let maps = view.drawn_maps();
        let tests = maps.map(|(index, map)| {
            let is_cached = view.is_cached() && matches!(map.role(), Role::Sun { .. });
            (index, map.may_hold(), is_cached)
        });
        let tests: Vec<_> = tests.collect();
        let map_count = view.plan().maps().len();
        let sprite_bounds = sprites.caster_bounds(view.plan().sun().shadow.min_length);
        view.casters.resize_with(map_count, default);
        for casters in &mut view.casters {
            casters.moving.clear();
            casters.still.clear();
            casters.moving_world_bounds = sprite_bounds;
        }
        if tests.is_empty() {
            continue;
        }
        meshes.par_iter_mut().for_each_init(
            || found.borrow_local_mut(),
            |found,
             (
                entity,
                (inherited, mut visibility),
                (local, transform),
                (layers, material),
                flags,
            )| {
                let (has_range, is_unbounded, is_always_visible) = flags;
                let is_out_of_range = has_range
                    && !is_always_visible
                    && (ranges.as_ref())
                        .is_some_and(|ranges| !ranges.entity_is_in_range_of_view(entity, camera));
                let is_lit = view.light_layers.intersects(layers.unwrap_or_default());
                if !inherited.get() || !is_lit || is_out_of_range || kinds.glass.has(material) {
                    return;
                }
                let local = local.filter(|_| !is_unbounded);
                let world_bounds = local.map(|local| cards.world_bounds(entity, local, transform));
                for &(map_index, ref may_hold, is_cached) in &tests {
                    if world_bounds.as_ref().is_none_or(may_hold) {
                        let is_still = is_cached && still.contains(entity);
                        found.push(Found {
                            map_index,
                            entity,
                            world_bounds,
                            is_still,
                        });
                        // Bevy sends the GPU only the meshes that some view sees.
                        if !is_always_visible {
                            visibility.set_visible();
                        }
                    }
                }
            },
        );
        for own in found.iter_mut().flat_map(|found| found.drain(..)) {
            let casters = &mut view.casters[own.map_index];
            if let Some(bounds) = own.world_bounds.filter(|_| own.is_still) {
                casters.still.push((own.entity, bounds));
                continue;
            }
            casters.moving.push(own.entity);
            casters.moving_world_bounds = casters.moving_world_bounds.and_then(|others| {
                Some(others.union(own.world_bounds.filter(|_| bounded.contains(own.entity))?))
            });
        }
        for casters in &mut view.casters {
            casters.moving.sort_unstable();
        }
    }
}
