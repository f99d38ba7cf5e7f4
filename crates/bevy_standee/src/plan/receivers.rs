//! Measuring all that shadows may be seen on, which the maps are fitted to.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::ecs::entity::EntityIndexSet;
use bevy::ecs::system::SystemParam;
use bevy::light::{FogVolume, NotShadowReceiver};
use bevy::prelude::*;
use standee::Aabb;

use crate::base::spaces::world_bounds;
use crate::meshes::{MeshChanges, MeshFacts, OwnMaterial};
use crate::sprites::Batches;

/// A mesh with no bounds is taken to fill this many metres around the camera. That is no cube,
/// which the planner would take for a sky.
const UNBOUNDED_REACH: Vec3 = vec3(80.0, 100.0, 80.0);

type Receiving = (With<Mesh3d>, Without<NotShadowReceiver>);
type Sight = (&'static InheritedVisibility, Option<&'static RenderLayers>);

/// What a camera may see shadows on. It serves for the next frame, but for no later one.
#[derive(Default)]
pub(super) struct ReceiverList {
    camera_layers: RenderLayers,
    meshes: EntityIndexSet,
    /// Those of `meshes`, and then those of all the rest.
    pub world_bounds: Vec<Aabb>,
    /// Nothing says when one of these is drawn again.
    undrawn: Vec<Entity>,
}

impl ReceiverList {
    fn set(&mut self, mesh: Entity, world_bounds: Option<Aabb>) {
        match (self.meshes.get_index_of(&mesh), world_bounds) {
            (Some(index), Some(bounds)) => self.world_bounds[index] = bounds,
            (Some(index), None) => {
                self.meshes.swap_remove_index(index);
                self.world_bounds.swap_remove(index);
            }
            (None, Some(bounds)) => {
                self.meshes.insert(mesh);
                self.world_bounds.push(bounds);
            }
            (None, None) => (),
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Receivers<'w, 's> {
    batches: ResMut<'w, Batches>,
    facts: Res<'w, MeshFacts>,
    changes: Res<'w, MeshChanges>,
    meshes: Query<
        'w,
        's,
        (Entity, &'static LocalAabb, &'static GlobalTransform, Sight, OwnMaterial<'static>),
        Receiving,
    >,
    /// Bevy makes no bounds for a mesh that it never culls.
    unbounded: Query<'w, 's, Sight, (Receiving, With<NoFrustumCulling>, Without<LocalAabb>)>,
    fog: Query<'w, 's, &'static GlobalTransform, With<FogVolume>>,
}

impl Receivers<'_, '_> {
    /// Whether there are any sprites or mesh cards, which need a plan even with no sun.
    pub fn has_cards(&self) -> bool {
        !(self.batches.is_empty() && self.facts.cards.is_empty())
    }

    /// A camera's list. With that of the last frame, only the meshes that have changed are measured.
    pub fn list(
        &mut self,
        camera_position: Vec3,
        camera_layers: &RenderLayers,
        older: Option<ReceiverList>,
    ) -> ReceiverList {
        let is_seen = |(visibility, layers): (&InheritedVisibility, Option<&RenderLayers>)| {
            visibility.get() && camera_layers.intersects(layers.unwrap_or_default())
        };
        let measure = |mesh| {
            let (_, local, transform, sight, material) = self.meshes.get(mesh).ok()?;
            let shows_nothing = self.facts.undrawn.contains(&mesh) || self.facts.is_unlit(material);
            (is_seen(sight) && !shows_nothing).then(|| world_bounds(local, transform))
        };
        let (mut list, due) = match older.filter(|own| own.camera_layers == *camera_layers) {
            Some(older) => (older, &self.changes.touched),
            None => (default(), &Vec::from_iter(self.meshes.iter().map(|(mesh, ..)| mesh))),
        };
        list.camera_layers.clone_from(camera_layers);
        list.world_bounds.truncate(list.meshes.len());
        let undrawn = &self.facts.undrawn;
        let was_undrawn = std::mem::replace(&mut list.undrawn, undrawn.iter().copied().collect());
        for &mesh in due.iter().chain(undrawn).chain(&was_undrawn) {
            list.set(mesh, measure(mesh));
        }

        let all = &mut list.world_bounds;
        if self.unbounded.iter().any(is_seen) {
            let reach = UNBOUNDED_REACH;
            all.push(Aabb::new(camera_position - reach, camera_position + reach));
        }
        let unit_cube = LocalAabb::from_min_max(Vec3::splat(-0.5), Vec3::splat(0.5));
        all.extend(self.fog.iter().map(|fog| world_bounds(&unit_cube, fog)));
        for batch in self.batches.iter_mut() {
            if camera_layers.intersects(&batch.key.render_layers) {
                all.extend(batch.bounds());
            }
        }
        list
    }
}
