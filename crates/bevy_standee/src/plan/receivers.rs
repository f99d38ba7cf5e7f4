//! Measuring all that shadows may be seen on, which the maps are fitted to.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::ecs::system::SystemParam;
use bevy::light::{FogVolume, NotShadowReceiver};
use bevy::prelude::*;
use standee::Aabb;

use crate::base::spaces::world_bounds;
use crate::meshes::{MeshFacts, OwnMaterial};
use crate::sprites::Batches;

/// A mesh with no bounds is taken to fill this many metres around the camera. That is no cube,
/// which the planner would take for a sky.
const UNBOUNDED_REACH: Vec3 = vec3(80.0, 100.0, 80.0);

type Receiving = (With<Mesh3d>, Without<NotShadowReceiver>);
type Sight = (&'static InheritedVisibility, Option<&'static RenderLayers>);

#[derive(SystemParam)]
pub(super) struct Receivers<'w, 's> {
    batches: ResMut<'w, Batches>,
    facts: Res<'w, MeshFacts>,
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

    /// Fills `all` with the world bounds of what a camera may see shadows on.
    pub fn collect(
        &mut self,
        camera_position: Vec3,
        camera_layers: &RenderLayers,
        all: &mut Vec<Aabb>,
    ) {
        let sees_default = camera_layers.intersects(default());
        let is_seen = |(visibility, layers): (&InheritedVisibility, Option<&RenderLayers>)| {
            visibility.get() && layers.map_or(sees_default, |own| camera_layers.intersects(own))
        };
        all.clear();
        self.meshes.iter().for_each(|(mesh, local, transform, sight, material)| {
            let shows_nothing = self.facts.undrawn.contains(&mesh) || self.facts.is_unlit(material);
            if is_seen(sight) && !shows_nothing {
                all.push(world_bounds(local, transform));
            }
        });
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
    }
}
