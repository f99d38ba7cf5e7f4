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

use crate::base::assets::{changed_asset, is_written_by_gpu, mask_of};
use crate::base::spaces::world_bounds;
use crate::base::version::Found;
use crate::meshes::{MeshChanges, MeshFacts};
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
    changes: Res<MeshChanges>,
    materials: Res<Assets<StandardMaterial>>,
    images: Res<Assets<Image>>,
    mut image_events: MessageReader<AssetEvent<Image>>,
) {
    let watched = &mut *watched;
    facts.disturbed.clear();
    let changed_images: HashSet<_> = image_events.read().filter_map(changed_asset).collect();
    if !plans.views.values().any(SunView::sets_still_meshes_apart) {
        let facts = &mut *facts;
        facts.disturbed.extend(facts.still.drain().map(|own| watched.shapes[&own].world_bounds));
        *watched = default();
        return;
    }
    let is_first_look = watched.shapes.is_empty();
    let mut remasked = HashSet::new();
    let has_new_material = changes.assets_of::<StandardMaterial>().next().is_some();
    if is_first_look || has_new_material || !changed_images.is_empty() {
        watched.animated_materials.clear();
        for (id, mask) in materials.iter().filter_map(|(id, own)| Some((id, mask_of(own)?))) {
            remasked.extend(changed_images.contains(&mask.untyped()).then_some(id));
            watched
                .animated_materials
                .extend(images.get(mask).is_some_and(is_written_by_gpu).then_some(id));
        }
    }
    remasked.extend(&watched.animated_materials);

    let mut restless: Vec<_> = facts.moved_by_shaders().collect();
    restless.extend(facts.with_new_sides.iter().chain(inputs.private_casters.keys()));
    for &entity in &changes.touched {
        let has_new_asset = |shape: &Shape| {
            changes.assets.contains(&shape.mesh.untyped())
                || changes.assets.contains(&shape.material.untyped())
        };
        if !meshes.contains(entity) {
            watched.forget(entity, &mut facts);
        } else if watched.shapes.get(&entity).is_some_and(|own| has_new_asset(own)) {
            restless.push(entity);
        }
    }
    if !remasked.is_empty() {
        let users = watched.shapes.iter().filter(|(_, shape)| remasked.contains(&shape.material));
        restless.extend(users.map(|(&entity, _)| entity));
    }
    for entity in restless {
        watched.disturb(entity, &mut facts);
    }
    watched.count_down(&mut facts);

    // A newcomer's assets are new too, so it is looked at last.
    let everyone = is_first_look.then(|| meshes.iter()).into_iter().flatten();
    let touched = meshes.iter_many(&changes.touched).found();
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
