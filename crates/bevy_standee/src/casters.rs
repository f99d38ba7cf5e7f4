//! Finding the meshes that cast into each map.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{
    NoCpuCulling, NoFrustumCulling, RenderLayers, SetViewVisibility, VisibilityRange,
    VisibleEntityRanges,
};
use bevy::light::NotShadowCaster;
use bevy::prelude::*;
use bevy::utils::Parallel;
use standee::{Aabb, Role};

use crate::ShadowPlans;
use crate::bounds::world_bounds;
use crate::mesh_cards::MeshCards;
use crate::stillness::StillMeshes;

pub(crate) fn find_casters(
    mut plans: ResMut<ShadowPlans>,
    mut meshes: Query<
        (
            Entity,
            (&InheritedVisibility, &mut ViewVisibility),
            (Option<&LocalAabb>, &GlobalTransform),
            Option<&RenderLayers>,
            (
                Has<VisibilityRange>,
                Has<NoFrustumCulling>,
                Has<NoCpuCulling>,
            ),
        ),
        (With<Mesh3d>, Without<NotShadowCaster>),
    >,
    (cards, still): (Res<MeshCards>, Res<StillMeshes>),
    ranges: Option<Res<VisibleEntityRanges>>,
    mut found: Local<Parallel<Vec<(usize, Entity, Option<Aabb>)>>>,
) {
    for (&(camera, _), view) in &mut plans.views {
        let maps = view.drawn_maps();
        let tests = maps.map(|(index, map)| {
            let is_cached = view.is_cached() && matches!(map.role(), Role::Sun { .. });
            (index, map.may_hold(), is_cached)
        });
        let tests: Vec<_> = tests.collect();
        let map_count = view.plan().maps().len();
        view.casters.resize_with(map_count, default);
        for casters in &mut view.casters {
            casters.moving.clear();
            casters.still.clear();
        }
        if tests.is_empty() {
            continue;
        }
        meshes.par_iter_mut().for_each_init(
            || found.borrow_local_mut(),
            |found, (entity, (inherited, mut visibility), (local, transform), layers, flags)| {
                let (has_range, is_unbounded, is_always_visible) = flags;
                let is_out_of_range = has_range
                    && !is_always_visible
                    && (ranges.as_ref())
                        .is_some_and(|ranges| !ranges.entity_is_in_range_of_view(entity, camera));
                let is_lit = view.light_layers.intersects(layers.unwrap_or_default());
                if !inherited.get() || !is_lit || is_out_of_range {
                    return;
                }
                let local = local.filter(|_| !is_unbounded);
                let bounds = local.map(|local| match cards.get(&entity) {
                    Some(card) => card.world_bounds(),
                    None => world_bounds(local, transform),
                });
                for (index, may_hold, is_cached) in &tests {
                    if bounds.as_ref().is_none_or(may_hold) {
                        let still_bounds = bounds.filter(|_| *is_cached && still.contains(entity));
                        found.push((*index, entity, still_bounds));
                        // Bevy sends the GPU only the meshes that some view sees.
                        if !is_always_visible {
                            visibility.set_visible();
                        }
                    }
                }
            },
        );
        for (index, entity, still_bounds) in found.iter_mut().flat_map(|found| found.drain(..)) {
            match still_bounds {
                Some(bounds) => view.casters[index].still.push((entity, bounds)),
                None => view.casters[index].moving.push(entity),
            }
        }
        for casters in &mut view.casters {
            casters.moving.sort_unstable();
        }
    }
}
