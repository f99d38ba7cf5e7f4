//! Finding the meshes that blend, whatever their material's type. Only the render world knows.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::light::NotShadowCaster;
use bevy::pbr::{PreparedMaterial, RenderMaterialInstances};
use bevy::prelude::*;
use bevy::render::camera::{DirtySpecializationSystems, DirtySpecializations};
use bevy::render::erased_render_asset::ErasedRenderAssets;
use bevy::render::sync_world::MainEntityHashMap;
use bevy::render::{Extract, Render};
use standee::Aabb;
use standee::gpu::Overlaid;

use crate::base::spaces::world_bounds;
use crate::base::{ExtractStep, RenderStep};
use crate::maps::Shadows;
use crate::meshes::{MeshFacts, OwnMaterial, is_half_clear};

/// Those that blend, and those whose material isn't yet known. Each that casts has its world bounds
/// and its layers.
#[derive(Resource, Default)]
pub(super) struct HalfClearMeshes(pub MainEntityHashMap<Option<(Aabb, RenderLayers)>>);

pub(super) fn build(render_app: &mut SubApp) {
    render_app
        .init_resource::<HalfClearMeshes>()
        .add_systems(
            ExtractSchedule,
            measure_candidates
                .in_set(ExtractStep::Features)
                .after(DirtySpecializationSystems::CheckForRemovals),
        )
        .add_systems(Render, keep_those_that_blend.in_set(RenderStep::FindOverlaid));
}

fn measure_candidates(
    mut candidates: ResMut<HalfClearMeshes>,
    dirty: Res<DirtySpecializations>,
    facts: Extract<Res<MeshFacts>>,
    meshes: Extract<
        Query<
            (
                (Option<&LocalAabb>, &GlobalTransform, Has<NoFrustumCulling>),
                (&InheritedVisibility, Option<&RenderLayers>, OwnMaterial<'static>),
            ),
            (With<Mesh3d>, Without<NotShadowCaster>),
        >,
    >,
) {
    for mesh in &dirty.removed_renderables {
        candidates.0.remove(mesh);
    }
    candidates.0.extend(dirty.changed_renderables.iter().map(|&mesh| (mesh, None)));
    for (mesh, measures) in &mut candidates.0 {
        let own = meshes.get(mesh.id()).ok();
        *measures =
            own.and_then(|((local, placed, is_unbounded), (visibility, layers, material))| {
                // With room for a skin or a shader to move it.
                let local =
                    local.map(|own| LocalAabb { half_extents: 1.5 * own.half_extents, ..*own });
                let bounds = match facts.cards.get(&mesh.id()) {
                    Some(card) => Some(card.world_bounds()),
                    None => local.filter(|_| !is_unbounded).map(|own| world_bounds(&own, placed)),
                };
                (visibility.get() && !facts.is_glass(material)).then(|| {
                    (bounds.unwrap_or(Overlaid::ANYWHERE), layers.cloned().unwrap_or_default())
                })
            });
    }
}

fn keep_those_that_blend(
    mut candidates: ResMut<HalfClearMeshes>,
    mut shadows: ResMut<Shadows>,
    instances: Res<RenderMaterialInstances>,
    materials: Res<ErasedRenderAssets<PreparedMaterial>>,
) {
    let has_plans = shadows.lamp_stance().is_some();
    candidates.0.retain(|mesh, measures| {
        let Some(instance) = instances.instances.get(mesh) else {
            return false;
        };
        let blends =
            materials.get(instance.asset_id).map(|own| is_half_clear(own.properties.alpha_mode));
        if let Some((half_clear, layers)) =
            measures.clone().filter(|_| has_plans && blends == Some(true))
        {
            shadows.overlaid.push((Overlaid { half_clear, ..Overlaid::EMPTY }, layers));
        }
        blends != Some(false)
    });
}
