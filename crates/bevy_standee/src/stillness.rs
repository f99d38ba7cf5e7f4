//! Finding the meshes whose shadows can be kept from frame to frame.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers, VisibilityRange};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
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
use crate::mesh_shadows::MeshRoles;
use crate::planning::SunView;
use crate::version::Found;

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
struct Shape {
    mesh: AssetId<Mesh>,
    world_bounds: Aabb,
    transform: GlobalTransform,
    material: AssetId<StandardMaterial>,
    is_visible: bool,
    layers: RenderLayers,
}

#[derive(Resource, Default)]
pub(crate) struct StillMeshes {
    /// Of all that are watched. Boxed, so that asking about one reads little memory.
    shapes: EntityHashMap<Box<Shape>>,
    /// For those that don't yet count as still, the frames until they do.
    frames_left: EntityHashMap<u8>,
    /// Those that are cut out by an image which the GPU writes.
    animated_materials: HashSet<AssetId<StandardMaterial>>,
    /// The world bounds of those that have become still in this frame, or stopped being so.
    pub disturbed: Vec<Aabb>,
}

impl StillMeshes {
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.shapes.contains_key(&entity) && !self.frames_left.contains_key(&entity)
    }

    pub fn mesh_of(&self, entity: Entity) -> Option<AssetId<Mesh>> {
        Some(self.shapes.get(&entity)?.mesh)
    }

    fn disturb(&mut self, entity: Entity) {
        if let Some(shape) = self.shapes.get(&entity)
            && self.frames_left.insert(entity, LATER_REST).is_none()
        {
            self.disturbed.push(shape.world_bounds);
        }
    }

    fn forget(&mut self, entity: Entity) {
        self.disturb(entity);
        self.shapes.remove(&entity);
        self.frames_left.remove(&entity);
    }

    fn count_down(&mut self) {
        self.frames_left.retain(|entity, frames_left| {
            *frames_left -= 1;
            let settled = (*frames_left == 0).then(|| self.shapes[entity].world_bounds);
            self.disturbed.extend(settled);
            settled.is_none()
        });
    }

    fn look_at(&mut self, entity: Entity, shape: Shape) {
        match self.shapes.get(&entity) {
            Some(known) if **known == shape => return,
            Some(_) => self.disturb(entity),
            None => _ = self.frames_left.insert(entity, FIRST_REST),
        }
        self.shapes.insert(entity, Box::new(shape));
    }
}

/// The ways in which a mesh stops being [`MayBeStill`].
#[derive(SystemParam)]
pub(crate) struct Departures<'w, 's> {
    meshes: RemovedComponents<'w, 's, Mesh3d>,
    materials: RemovedComponents<'w, 's, MeshMaterial3d<StandardMaterial>>,
    bounds: RemovedComponents<'w, 's, LocalAabb>,
    barred: Query<
        'w,
        's,
        Entity,
        Or<(
            Added<SkinnedMesh>,
            Added<MeshMorphWeights>,
            Added<VisibilityRange>,
            Added<NoFrustumCulling>,
            Added<NotShadowCaster>,
        )>,
    >,
}

impl Departures<'_, '_> {
    fn read(&mut self) -> impl Iterator<Item = Entity> {
        let removed = self.meshes.read().chain(self.materials.read());
        removed.chain(self.bounds.read()).chain(&self.barred)
    }
}

/// The image that a material's shadow depends on, if any.
pub(crate) fn mask_of(material: &StandardMaterial) -> Option<AssetId<Image>> {
    let image = material.base_color_texture.as_ref()?;
    (material.alpha_mode != AlphaMode::Opaque).then(|| image.id())
}

pub(crate) fn watch_meshes(
    mut still: ResMut<StillMeshes>,
    (plans, cards, roles): (Res<ShadowPlans>, Res<MeshCards>, Res<MeshRoles>),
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
    (mut lost_layers, mut departures): (RemovedComponents<RenderLayers>, Departures),
    (materials, images): (Res<Assets<StandardMaterial>>, Res<Assets<Image>>),
    mut events: (
        MessageReader<AssetEvent<Mesh>>,
        MessageReader<AssetEvent<StandardMaterial>>,
        MessageReader<AssetEvent<Image>>,
    ),
) {
    let still = &mut *still;
    still.disturbed.clear();
    let mut changed_assets: HashSet<_> = events.0.read().filter_map(changed_asset).collect();
    let mesh_count = changed_assets.len();
    changed_assets.extend(events.1.read().filter_map(changed_asset));
    changed_assets.extend(events.2.read().filter_map(changed_asset));
    if !plans.views.values().any(SunView::is_cached) {
        *still = default();
        return;
    }
    let is_first_look = still.shapes.is_empty();
    if is_first_look || changed_assets.len() > mesh_count {
        still.animated_materials.clear();
        for (id, material) in materials.iter() {
            let Some(mask) = mask_of(material) else {
                continue;
            };
            if changed_assets.contains(&mask.untyped()) {
                changed_assets.insert(id.untyped());
            }
            still.animated_materials.extend(
                images
                    .get(mask)
                    .is_some_and(is_written_by_gpu)
                    .then_some(id),
            );
        }
    }

    for entity in departures.read().filter(|&own| !meshes.contains(own)) {
        still.forget(entity);
    }
    let mut restless: Vec<_> = cards.keys().chain(roles.sparing.keys()).copied().collect();
    if !(changed_assets.is_empty() && still.animated_materials.is_empty()) {
        let users = still.shapes.iter().filter(|(_, shape)| {
            still.animated_materials.contains(&shape.material)
                || changed_assets.contains(&shape.mesh.untyped())
                || changed_assets.contains(&shape.material.untyped())
        });
        restless.extend(users.map(|(&entity, _)| entity));
    }
    restless.into_iter().for_each(|own| still.disturb(own));
    still.count_down();

    // A newcomer's assets are new too, so it is looked at last.
    let everyone = is_first_look.then(|| meshes.iter()).into_iter().flatten();
    let touched = meshes
        .iter_many(changed.iter().chain(lost_layers.read()))
        .found();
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
        still.look_at(entity, shape);
    }
}
