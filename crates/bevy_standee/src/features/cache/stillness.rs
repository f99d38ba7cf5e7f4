//! Finding the meshes whose shadows can be kept from frame to frame.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers, VisibilityRange};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::mesh::morph::MeshMorphWeights;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use standee::Aabb;

use crate::base::assets::{changed_asset, is_written_by_gpu, mask_of};
use crate::base::spaces::world_bounds;
use crate::base::version::Found;
use crate::meshes::MeshFacts;
use crate::plan::{PlanInputs, ShadowPlans, SunView};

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
pub(super) struct Watched {
    /// Of all that are watched. Boxed, so that asking about one reads little memory.
    shapes: EntityHashMap<Box<Shape>>,
    /// For those that don't yet count as still, the frames until they do.
    frames_left: EntityHashMap<u8>,
    /// Those that are cut out by an image which the GPU writes.
    animated_materials: HashSet<AssetId<StandardMaterial>>,
}

impl Watched {
    pub fn mesh_of(&self, entity: Entity) -> Option<AssetId<Mesh>> {
        Some(self.shapes.get(&entity)?.mesh)
    }

    fn disturb(&mut self, entity: Entity, facts: &mut MeshFacts) {
        if let Some(shape) = self.shapes.get(&entity) {
            self.frames_left.insert(entity, LATER_REST);
            if facts.still.remove(&entity) {
                facts.disturbed.push(shape.world_bounds);
            }
        }
    }

    fn forget(&mut self, entity: Entity, facts: &mut MeshFacts) {
        self.disturb(entity, facts);
        self.shapes.remove(&entity);
        self.frames_left.remove(&entity);
    }

    fn count_down(&mut self, facts: &mut MeshFacts) {
        self.frames_left.retain(|&entity, frames_left| {
            *frames_left -= 1;
            if *frames_left == 0 {
                facts.still.insert(entity);
                facts.disturbed.push(self.shapes[&entity].world_bounds);
            }
            *frames_left > 0
        });
    }

    fn look_at(&mut self, entity: Entity, shape: Shape, facts: &mut MeshFacts) {
        match self.shapes.get(&entity) {
            Some(known) if **known == shape => return,
            Some(_) => self.disturb(entity, facts),
            None => _ = self.frames_left.insert(entity, FIRST_REST),
        }
        self.shapes.insert(entity, Box::new(shape));
    }
}

/// The ways in which a mesh stops being [`MayBeStill`].
#[derive(SystemParam)]
pub(super) struct Departures<'w, 's> {
    meshes: RemovedComponents<'w, 's, Mesh3d>,
    materials: RemovedComponents<'w, 's, MeshMaterial3d<StandardMaterial>>,
    bounds: RemovedComponents<'w, 's, LocalAabb>,
    disabled: Query<'w, 's, Entity, (With<Mesh3d>, Added<Disabled>)>,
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
        removed.chain(self.bounds.read()).chain(&self.disabled).chain(&self.barred)
    }
}

pub(super) fn watch_meshes(
    mut watched: ResMut<Watched>,
    mut facts: ResMut<MeshFacts>,
    (plans, inputs): (Res<ShadowPlans>, Res<PlanInputs>),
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
    mut enabled: RemovedComponents<Disabled>,
    mut departures: Departures,
    materials: Res<Assets<StandardMaterial>>,
    images: Res<Assets<Image>>,
    mut mesh_events: MessageReader<AssetEvent<Mesh>>,
    mut material_events: MessageReader<AssetEvent<StandardMaterial>>,
    mut image_events: MessageReader<AssetEvent<Image>>,
) {
    let watched = &mut *watched;
    facts.disturbed.clear();
    let mut changed_assets: HashSet<_> = mesh_events.read().filter_map(changed_asset).collect();
    let mesh_count = changed_assets.len();
    changed_assets.extend(material_events.read().filter_map(changed_asset));
    changed_assets.extend(image_events.read().filter_map(changed_asset));
    if !plans.views.values().any(SunView::sets_still_meshes_apart) {
        let facts = &mut *facts;
        facts.disturbed.extend(facts.still.drain().map(|own| watched.shapes[&own].world_bounds));
        *watched = default();
        return;
    }
    let is_first_look = watched.shapes.is_empty();
    if is_first_look || changed_assets.len() > mesh_count {
        watched.animated_materials.clear();
        for (id, material) in materials.iter() {
            let Some(mask) = mask_of(material) else {
                continue;
            };
            if changed_assets.contains(&mask.untyped()) {
                changed_assets.insert(id.untyped());
            }
            watched
                .animated_materials
                .extend(images.get(mask).is_some_and(is_written_by_gpu).then_some(id));
        }
    }

    for entity in departures.read().filter(|&own| !meshes.contains(own)) {
        watched.forget(entity, &mut facts);
    }
    let mut restless: Vec<_> = facts.moved_by_shaders().collect();
    restless.extend(facts.with_new_sides.iter().chain(inputs.private_casters.keys()));
    if !(changed_assets.is_empty() && watched.animated_materials.is_empty()) {
        let users = watched.shapes.iter().filter(|(_, shape)| {
            watched.animated_materials.contains(&shape.material)
                || changed_assets.contains(&shape.mesh.untyped())
                || changed_assets.contains(&shape.material.untyped())
        });
        restless.extend(users.map(|(&entity, _)| entity));
    }
    for entity in restless {
        watched.disturb(entity, &mut facts);
    }
    watched.count_down(&mut facts);

    // A newcomer's assets are new too, so it is looked at last.
    let everyone = is_first_look.then(|| meshes.iter()).into_iter().flatten();
    let touched =
        meshes.iter_many(changed.iter().chain(lost_layers.read()).chain(enabled.read())).found();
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
        watched.look_at(entity, shape, &mut facts);
    }
}
