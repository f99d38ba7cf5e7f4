//! Landing each drawn blob on the first floor below it.

use bevy::asset::UntypedAssetId;
use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::RenderLayers;
use bevy::light::NotShadowReceiver;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use standee::Aabb;

use super::component::Blob;
use crate::base::assets::changed_asset;
use crate::base::hierarchy::lineage;
use crate::base::spaces::world_bounds;
use crate::meshes::{MeshFacts, Triangles};
use crate::plan::ShadowPlans;

/// Triangles in a run, and runs in a group.
const RUN: usize = 32;

/// The local bounds of a mesh's triangles, in the mesh's own order, which mostly keeps to places.
pub(super) struct Runs {
    runs: Vec<Aabb>,
    groups: Vec<Aabb>,
}

impl Runs {
    fn new(triangles: &Triangles) -> Self {
        let bounds = |first| {
            Aabb::around((first..first + RUN).filter_map(|one| triangles.corners(one)).flatten())
        };
        let runs: Vec<_> = (0..triangles.count()).step_by(RUN).map(bounds).collect();
        let union = |group: &[Aabb]| group.iter().copied().fold(Aabb::EMPTY, Aabb::union);
        let groups = runs.chunks(RUN).map(union).collect();
        Self { runs, groups }
    }

    /// The triangles that may reach into a box.
    fn near(&self, local_box: Aabb) -> impl Iterator<Item = usize> {
        let groups =
            (0..self.groups.len()).filter(move |&group| self.groups[group].overlaps(&local_box));
        let runs = groups.flat_map(|group| group * RUN..self.runs.len().min((group + 1) * RUN));
        runs.filter(move |&run| self.runs[run].overlaps(&local_box))
            .flat_map(|run| run * RUN..(run + 1) * RUN)
    }
}

pub(super) fn land_blobs(
    mut plans: ResMut<ShadowPlans>,
    blobs: Query<(Entity, &GlobalTransform), With<Blob>>,
    parents: Query<&ChildOf>,
    floors: Query<
        (
            Entity,
            (&Mesh3d, &LocalAabb, &GlobalTransform),
            (&InheritedVisibility, Option<&RenderLayers>),
        ),
        (Without<SkinnedMesh>, Without<NotShadowReceiver>),
    >,
    cameras: Query<&RenderLayers>,
    facts: Res<MeshFacts>,
    meshes: Res<Assets<Mesh>>,
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut known: Local<HashMap<UntypedAssetId, Runs>>,
) {
    for changed in events.read().filter_map(changed_asset) {
        known.remove(&changed);
    }
    for (&(camera, _), view) in &mut plans.views {
        let columns = view.plan().blobs().iter().map(standee::Blob::column);
        let Some(all_columns) = columns.reduce(Aabb::union) else {
            continue;
        };
        let camera_layers = cameras.get(camera).ok().unwrap_or_default();
        let near =
            floors.iter().filter_map(|(entity, (mesh, local, transform), (visibility, layers))| {
                let bounds = world_bounds(local, transform);
                let is_floor = bounds.overlaps(&all_columns)
                    && visibility.get()
                    && camera_layers.intersects(layers.unwrap_or_default())
                    && !facts.undrawn.contains(&entity);
                is_floor.then_some((entity, mesh, bounds, transform.affine()))
            });
        let near: Vec<_> = near.collect();
        view.planner.land_blobs(|blob| {
            let is_here = |(_, transform): &(_, &GlobalTransform)| {
                transform.translation() == blob.position.into()
            };
            let owner = blobs.iter().find(is_here).map(|(entity, _)| entity);
            // A jumper's own boots are no floor.
            let is_own = |mesh| lineage(mesh, &parents).any(|own| Some(own) == owner);
            let (column, mut world_triangles) = (blob.column(), Vec::new());
            for &(entity, mesh, bounds, world_from_local) in &near {
                let is_below = bounds.overlaps(&column) && !is_own(entity);
                let Some(triangles) = is_below.then(|| Triangles::of(meshes.get(mesh)?)).flatten()
                else {
                    continue;
                };
                let local_from_world = world_from_local.inverse();
                let local_column =
                    column.corners().map(|at| local_from_world.transform_point3(at.into()));
                let is_mirrored = world_from_local.matrix3.determinant() < 0.0;
                let runs =
                    known.entry(mesh.id().untyped()).or_insert_with(|| Runs::new(&triangles));
                let found =
                    runs.near(Aabb::around(local_column)).filter_map(|one| triangles.corners(one));
                world_triangles.extend(found.map(|[a, b, c]| {
                    let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
                    corners.map(|at| world_from_local.transform_point3(at.into()))
                }));
            }
            blob.landed(world_triangles)
        });
    }
}
