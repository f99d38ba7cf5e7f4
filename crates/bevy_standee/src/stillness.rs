//! Finding the meshes whose shadows can be kept from frame to frame.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers, VisibilityRange};
use bevy::ecs::entity::EntityHashMap;
use bevy::light::NotShadowCaster;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use standee::Aabb;

use crate::ShadowPlans;
use crate::bounds::world_bounds;
use crate::frames::{changed_asset, is_written_by_gpu};
use crate::mesh_cards::MeshCards;

/// Frames for which a new mesh must rest before it counts as still.
const FIRST_REST: u8 = 2;
/// The same once it has changed. It may well do so again, and each time costs a whole map.
const LATER_REST: u8 = 120;

/// Only Bevy's own material is known to leave vertices where they are.
type MayBeStill = (
    With<MeshMaterial3d<StandardMaterial>>,
    (With<Mesh3d>, With<LocalAabb>),
    (Without<SkinnedMesh>, Without<MeshMorphWeights>),
    (Without<VisibilityRange>, Without<NoFrustumCulling>),
    Without<NotShadowCaster>,
);

type MayHaveChanged = Or<(
    Changed<GlobalTransform>,
    Changed<InheritedVisibility>,
    Changed<LocalAabb>,
    Changed<RenderLayers>,
    Changed<Mesh3d>,
    Changed<MeshMaterial3d<StandardMaterial>>,
)>;

/// All of an entity that its shadow depends on. Games write components without changing them.
#[derive(PartialEq)]
pub(crate) struct Shape {
    pub mesh: AssetId<Mesh>,
    pub world_bounds: Aabb,
    transform: GlobalTransform,
    material: AssetId<StandardMaterial>,
    is_visible: bool,
    layers: RenderLayers,
}

struct Watched {
    shape: Shape,
    /// Until it counts as still.
    frames_left: u8,
}

#[derive(Resource, Default)]
pub(crate) struct StillMeshes {
    watched: EntityHashMap<Watched>,
    /// Those that are cut out by an image which the GPU writes.
    animated_materials: HashSet<AssetId<StandardMaterial>>,
    /// The world bounds of those that have become still in this frame, or stopped being so.
    pub disturbed: Vec<Aabb>,
}

impl StillMeshes {
    /// `None` if it counts as moving.
    pub fn get(&self, entity: Entity) -> Option<&Shape> {
        let watched = self.watched.get(&entity)?;
        (watched.frames_left == 0).then_some(&watched.shape)
    }
}

impl Watched {
    fn disturb(&mut self, disturbed: &mut Vec<Aabb>) {
        disturbed.extend((self.frames_left == 0).then_some(self.shape.world_bounds));
        self.frames_left = LATER_REST;
    }
}

/// The image that a material's shadow depends on, if any.
fn mask_of(material: &StandardMaterial) -> Option<AssetId<Image>> {
    let image = material.base_color_texture.as_ref()?;
    (material.alpha_mode != AlphaMode::Opaque).then(|| image.id())
}

pub(crate) fn watch_meshes(
    mut still: ResMut<StillMeshes>,
    (plans, cards): (Res<ShadowPlans>, Res<MeshCards>),
    meshes: Query<
        (
            (&Mesh3d, &MeshMaterial3d<StandardMaterial>),
            (&LocalAabb, &GlobalTransform),
            (&InheritedVisibility, Option<&RenderLayers>),
            Entity,
        ),
        MayBeStill,
    >,
    changed: Query<Entity, (MayBeStill, MayHaveChanged)>,
    mut lost_layers: RemovedComponents<RenderLayers>,
    (materials, images): (Res<Assets<StandardMaterial>>, Res<Assets<Image>>),
    mut events: (
        MessageReader<AssetEvent<Mesh>>,
        MessageReader<AssetEvent<StandardMaterial>>,
        MessageReader<AssetEvent<Image>>,
    ),
) {
    let StillMeshes {
        watched,
        animated_materials,
        disturbed,
    } = &mut *still;
    disturbed.clear();
    let mut changed_assets: HashSet<_> = events.0.read().filter_map(changed_asset).collect();
    let mesh_count = changed_assets.len();
    changed_assets.extend(events.1.read().filter_map(changed_asset));
    changed_assets.extend(events.2.read().filter_map(changed_asset));
    if !plans
        .views
        .values()
        .any(|view| view.replaces_cascades && view.plan().sun().shadow.cache)
    {
        return watched.clear();
    }
    let is_first_look = watched.is_empty();
    if is_first_look || changed_assets.len() > mesh_count {
        animated_materials.clear();
        for (id, material) in materials.iter() {
            let Some(mask) = mask_of(material) else {
                continue;
            };
            if changed_assets.contains(&mask.untyped()) {
                changed_assets.insert(id.untyped());
            }
            animated_materials.extend(
                images
                    .get(mask)
                    .is_some_and(is_written_by_gpu)
                    .then_some(id),
            );
        }
    }

    // A newcomer's assets are new too, so it is looked at last.
    watched.retain(|&entity, own| {
        let (mesh, material) = (own.shape.mesh, own.shape.material);
        let may_be_still = meshes.contains(entity);
        if !may_be_still
            || cards.contains_key(&entity)
            || animated_materials.contains(&material)
            || changed_assets.contains(&mesh.untyped())
            || changed_assets.contains(&material.untyped())
        {
            own.disturb(disturbed);
        } else if own.frames_left > 0 {
            own.frames_left -= 1;
            disturbed.extend((own.frames_left == 0).then_some(own.shape.world_bounds));
        }
        may_be_still
    });
    let everyone = is_first_look.then(|| meshes.iter()).into_iter().flatten();
    let touched = meshes.iter_many(changed.iter().chain(lost_layers.read()));
    for ((mesh, material), (local, transform), (visibility, layers), entity) in
        everyone.chain(touched)
    {
        let shape = Shape {
            mesh: mesh.id(),
            world_bounds: world_bounds(local, transform),
            transform: *transform,
            material: material.id(),
            is_visible: visibility.get(),
            layers: layers.cloned().unwrap_or_default(),
        };
        match watched.get_mut(&entity) {
            Some(own) if own.shape == shape => (),
            Some(own) => {
                own.disturb(disturbed);
                own.shape = shape;
            }
            None => {
                let frames_left = FIRST_REST;
                watched.insert(entity, Watched { shape, frames_left });
            }
        }
    }
}
