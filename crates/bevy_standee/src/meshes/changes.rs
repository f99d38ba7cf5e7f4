//! Finding the meshes that may differ from the last frame, once for all that keep track of them.

use bevy::asset::UntypedAssetId;
use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers, VisibilityRange};
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy::utils::Parallel;

use super::facts::OwnMaterial;
use crate::base::assets::changed_asset;

type Standard = MeshMaterial3d<StandardMaterial>;

/// What has happened to the game's meshes since the last frame.
#[derive(Resource, Default)]
pub(crate) struct MeshChanges {
    /// A game that uses nothing of ours pays for no search. So whatever starts to follow the changes
    /// must first look at every mesh, and must stop when this is false.
    pub are_sought: bool,
    /// Those that have come or gone, or may have other components or assets. Sorted.
    pub touched: Vec<Entity>,
    /// The meshes and materials that were added, edited or removed.
    pub assets: HashSet<UntypedAssetId>,
    /// Those of them whose vertices were edited.
    pub edited: HashSet<AssetId<Mesh>>,
}

impl MeshChanges {
    /// Those of its [`assets`](Self::assets) that are of one type.
    pub fn assets_of<A: Asset>(&self) -> impl Iterator<Item = AssetId<A>> {
        self.assets.iter().filter_map(|id| id.try_typed().ok())
    }
}

type Written = Or<(
    Changed<GlobalTransform>,
    Changed<InheritedVisibility>,
    Changed<LocalAabb>,
    Changed<RenderLayers>,
    Changed<Mesh3d>,
    Changed<Standard>,
)>;

type Marked = Or<(
    Added<SkinnedMesh>,
    Added<MeshMorphWeights>,
    Added<VisibilityRange>,
    Added<NoFrustumCulling>,
    Added<NotShadowCaster>,
    Added<NotShadowReceiver>,
    Added<Disabled>,
)>;

#[derive(SystemParam)]
pub(super) struct Losses<'w, 's> {
    meshes: RemovedComponents<'w, 's, Mesh3d>,
    materials: RemovedComponents<'w, 's, Standard>,
    bounds: RemovedComponents<'w, 's, LocalAabb>,
    layers: RemovedComponents<'w, 's, RenderLayers>,
    casting: RemovedComponents<'w, 's, NotShadowCaster>,
    receiving: RemovedComponents<'w, 's, NotShadowReceiver>,
    enabled: RemovedComponents<'w, 's, Disabled>,
}

impl Losses<'_, '_> {
    fn read(&mut self) -> impl Iterator<Item = Entity> {
        let parts = self.meshes.read().chain(self.materials.read()).chain(self.bounds.read());
        let markers = self.casting.read().chain(self.receiving.read()).chain(self.enabled.read());
        parts.chain(self.layers.read()).chain(markers)
    }
}

pub(super) fn find_changes(
    mut changes: ResMut<MeshChanges>,
    written: Query<Entity, (With<Mesh3d>, Written)>,
    marked: Query<Entity, (With<Mesh3d>, Marked, Allow<Disabled>)>,
    mut losses: Losses,
    users: Query<(Entity, &Mesh3d, OwnMaterial)>,
    mut mesh_events: MessageReader<AssetEvent<Mesh>>,
    mut material_events: MessageReader<AssetEvent<StandardMaterial>>,
    mut found: Local<Parallel<Vec<Entity>>>,
) {
    let MeshChanges { are_sought, touched, assets, edited } = &mut *changes;
    touched.clear();
    assets.clear();
    edited.clear();
    assets.extend(material_events.read().filter_map(changed_asset));
    for event in mesh_events.read() {
        assets.extend(changed_asset(event));
        if let AssetEvent::Modified { id } = event {
            edited.insert(*id);
        }
    }
    if !*are_sought {
        return;
    }
    written.par_iter().for_each(|entity| found.borrow_local_mut().push(entity));
    if !assets.is_empty() {
        users.par_iter().for_each(|(entity, mesh, material)| {
            if assets.contains(&mesh.id().untyped())
                || material.is_some_and(|own| assets.contains(&own.id().untyped()))
            {
                found.borrow_local_mut().push(entity);
            }
        });
    }
    touched.extend(found.drain().chain(&marked).chain(losses.read()));
    touched.sort();
    touched.dedup();
}
