//! Meshes that treat their own model otherwise than the rest of the world.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{
    CascadesVisibleEntities, CubemapVisibleEntities, VisibleMeshEntities,
};
use bevy::ecs::entity::EntityHashSet;
use bevy::pbr::Lightmap;
use bevy::prelude::*;
use standee::{Aabb, Cast};

use crate::base::hierarchy::family;
use crate::base::spaces::world_bounds;
use crate::meshes::{MeshFacts, OwnMaterial, Sparing};

pub(super) fn measure_sparing(
    mut facts: ResMut<MeshFacts>,
    children: Query<&Children>,
    // What they carry would overwrite a lightmap's place.
    meshes: Query<
        (&LocalAabb, &GlobalTransform, &InheritedVisibility, OwnMaterial),
        (With<Mesh3d>, Without<Lightmap>),
    >,
) {
    let before = std::mem::take(&mut facts.sparing);
    let roots: EntityHashSet = facts
        .model_casts
        .values()
        .filter(|own| own.cast.spares_any())
        .map(|own| own.root)
        .collect();
    for root in roots {
        let measured = family(root, &children).filter_map(|mesh| {
            let (local, placed, visibility, material) = meshes.get(mesh).ok()?;
            let cast = facts
                .model_casts
                .get(&mesh)
                .filter(|own| own.root == root)
                .map_or(Cast::Yes, |own| own.cast);
            let spares_any = cast.spares_any() && !facts.is_half_clear(material);
            visibility.get().then(|| (mesh, cast, spares_any, world_bounds(local, placed)))
        });
        let model: Vec<_> = measured.filter(|own| own.3.is_valid()).collect();
        for &(mesh, cast, spares_any, world_bounds) in &model {
            let sparing = model.iter().filter(|other| other.2 && other.1.spares(cast));
            if let Some(bounds) = sparing.map(|other| other.3).reduce(Aabb::union) {
                // It only grows, since each doubling has its own pipelines.
                let reach = bounds
                    .union(world_bounds)
                    .diagonal()
                    .max(before.get(&mesh).map_or(0.0, |own| own.reach));
                facts.sparing.insert(mesh, Sparing { spares_any, reach, world_bounds });
            }
        }
    }
}

/// Keeps what casts on its own model alone out of Bevy's maps.
pub(super) fn hide_from_lights(
    facts: Res<MeshFacts>,
    mut lights: Query<
        AnyOf<(
            &mut CascadesVisibleEntities,
            &mut CubemapVisibleEntities,
            &mut VisibleMeshEntities,
        )>,
    >,
) {
    if facts.model_casts.values().all(|own| own.cast != Cast::OnSelf) {
        return;
    }
    for (mut cascades, mut cube, mut cone) in &mut lights {
        let cascades = cascades.iter_mut().flat_map(|own| own.entities.values_mut().flatten());
        let faces = cube.iter_mut().flat_map(|cube| cube.iter_mut());
        for casters in cascades.chain(faces).chain(cone.as_deref_mut()) {
            casters.entities.retain(|mesh| {
                facts.model_casts.get(mesh).is_none_or(|own| own.cast != Cast::OnSelf)
            });
        }
    }
}
