//! Measuring each character, and handing the planner those that there is room for.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use standee::{Aabb, Character};

use super::component::{Focus, UniqueShadow};
use crate::base::hierarchy::family;
use crate::base::version::Found;
use crate::base::{Limits, Warnings};
use crate::meshes::MeshFacts;
use crate::plan::PlanInputs;
use crate::sprites::Batches;

#[derive(SystemParam)]
pub(super) struct Measurer<'w, 's> {
    sprites: Res<'w, Batches>,
    facts: Res<'w, MeshFacts>,
    meshes: Query<
        'w,
        's,
        (&'static LocalAabb, &'static GlobalTransform, &'static InheritedVisibility),
        With<Mesh3d>,
    >,
    children: Query<'w, 's, &'static Children>,
    nodes: Query<'w, 's, (&'static Name, &'static GlobalTransform)>,
    layers: Query<'w, 's, &'static RenderLayers>,
}

impl Measurer<'_, '_> {
    /// Of an entity's own mesh or sprite, if it shows one.
    fn own_bounds(&self, entity: Entity) -> Option<Aabb> {
        let bounds = match self.meshes.get(entity) {
            Ok((local, placed, visibility)) if visibility.get() => {
                self.facts.world_bounds(entity, local, placed)
            }
            _ => self.sprites.sprite_bounds(entity)?,
        };
        bounds.is_valid().then_some(bounds)
    }

    /// A character's world bounds, and the layers that show it. `None` while it has nothing to
    /// show, as when its scene is still loading.
    fn whole(&self, root: Entity) -> Option<(Aabb, RenderLayers)> {
        let (mut whole, mut layers) = (Aabb::EMPTY, RenderLayers::none());
        for entity in family(root, &self.children) {
            if let Some(bounds) = self.own_bounds(entity) {
                whole = whole.union(bounds);
                layers = layers.union(self.layers.get(entity).ok().unwrap_or_default());
            }
        }
        whole.is_valid().then_some((whole, layers))
    }

    fn focus(&self, root: Entity, focus: &Focus, whole: Aabb) -> standee::Focus {
        let Focus::Sphere { node, offset, radius } = focus else {
            return standee::Focus::Bounds(whole);
        };
        let mut middle = Vec3::from(whole.center());
        if let Some(wanted) = node {
            let mut nodes = self.nodes.iter_many(family(root, &self.children)).found();
            let Some((_, node)) = nodes.find(|(name, _)| name.as_str() == wanted) else {
                warn_once!("{root} has no node named {wanted:?}, so its map covers all of it.");
                return standee::Focus::Bounds(whole);
            };
            middle = node.translation();
        }
        standee::Focus::Sphere { center: (middle + *offset).into(), radius: *radius }
    }
}

pub(super) fn gather_characters(
    mut inputs: ResMut<PlanInputs>,
    characters: Query<(Entity, &UniqueShadow)>,
    measurer: Measurer,
    limits: Res<Limits>,
    suns: Query<&DirectionalLight>,
    spots: Query<&SpotLight>,
    mut warnings: Local<Warnings>,
) {
    const OUTCOME: &str = "is left to the sun's map";
    warnings.begin_frame();
    inputs.needs_every_sun |= !characters.is_empty();
    inputs.characters.clear();
    let sun_count = suns.iter().filter(|sun| sun.shadow_maps_enabled).count();
    let spot_count = spots.iter().filter(|spot| spot.shadow_maps_enabled).count();
    let max_count = limits.max_characters(sun_count, spot_count);
    for (entity, shadow) in &characters {
        let Some((whole, layers)) = measurer.whole(entity) else {
            continue;
        };
        let mut settings = shadow.to_settings();
        limits.fit_character(&mut settings);
        let focus = measurer.focus(entity, &shadow.focus, whole);
        let character = Character::new(entity.to_bits(), focus, settings);
        if let Err(error) = character.validate() {
            warnings.report(entity, OUTCOME, error);
        } else if settings.resolution > limits.max_resolution() {
            warnings.report(entity, OUTCOME, "the device has no map so large");
        } else if inputs.characters.len() >= max_count {
            warnings.report(entity, OUTCOME, "Bevy's shadow texture has no more layers");
        } else {
            inputs.characters.push((character, layers));
        }
    }
}
