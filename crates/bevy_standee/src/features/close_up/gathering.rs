//! Measuring each character, and handing the planner those that there is room for.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use standee::{Aabb, Cast, Character};

use super::component::{Focus, UniqueShadow};
use crate::base::hierarchy::{family, lineage};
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
    transforms: Query<'w, 's, &'static GlobalTransform>,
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

    /// The world bounds of what is drawn of a character, and the layers that show it. `None` while it
    /// has nothing to show, as when its scene is still loading.
    fn whole(&self, root: Entity, origin: Vec3) -> Option<(Aabb, RenderLayers)> {
        let (mut parts, mut layers) = (Vec::new(), RenderLayers::none());
        let mut undrawn = Vec::new();
        for entity in family(root, &self.children) {
            if let Some(bounds) = self.own_bounds(entity) {
                if self.facts.undrawn.contains(&entity) { &mut undrawn } else { &mut parts }
                    .push(bounds);
                layers = layers.union(self.layers.get(entity).ok().unwrap_or_default());
            }
        }
        let whole = Character::bounds_without_strays(
            origin.into(),
            if parts.is_empty() { &undrawn } else { &parts },
        );
        whole.is_valid().then_some((whole, layers))
    }

    fn focus(&self, root: Entity, focus: &Focus, whole: Aabb) -> standee::Focus {
        let placed = |node: &GlobalTransform| (node.translation(), node.rotation());
        let (found, offset, radius) = match focus {
            Focus::Whole => return standee::Focus::Bounds(whole),
            Focus::Entity { entity, offset, radius } => {
                (self.transforms.get(*entity).ok().map(placed), offset, radius)
            }
            Focus::Sphere { node: Some(wanted), offset, radius } => {
                let mut nodes = self.nodes.iter_many(family(root, &self.children)).found();
                (
                    nodes.find(|(name, _)| name.as_str() == wanted).map(|(_, node)| placed(node)),
                    offset,
                    radius,
                )
            }
            Focus::Sphere { node: None, offset, radius } => (
                self.transforms.get(root).ok().map(|own| (whole.center().into(), own.rotation())),
                offset,
                radius,
            ),
        };
        let Some((middle, turn)) = found else {
            warn_once!("{root} has no node for {focus:?}, so its map covers all of it.");
            return standee::Focus::Bounds(whole);
        };
        standee::Focus::Sphere { center: (middle + turn * *offset).into(), radius: *radius }
    }
}

pub(super) fn gather_characters(
    mut inputs: ResMut<PlanInputs>,
    characters: Query<(Entity, &UniqueShadow)>,
    parents: Query<&ChildOf>,
    measurer: Measurer,
    limits: Res<Limits>,
    suns: Query<&DirectionalLight>,
    spots: Query<&SpotLight>,
    mut warnings: Local<Warnings>,
) {
    const OUTCOME: &str = "is left to the sun's map";
    warnings.begin_frame();
    // What casts only on its own character needs a map to do it in, so that has one unasked.
    inputs.private_casters.clear();
    let mut private = EntityHashSet::new();
    for (&mesh, own) in
        measurer.facts.model_casts.iter().filter(|(_, own)| own.cast == Cast::OnSelf)
    {
        let character =
            lineage(mesh, &parents).find(|&one| characters.contains(one)).unwrap_or(own.root);
        inputs.private_casters.insert(mesh, character.to_bits());
        private.insert(character);
    }
    let by_default = UniqueShadow::default();
    let implied =
        private.iter().filter(|&&one| !characters.contains(one)).map(|&one| (one, &by_default));
    inputs.needs_every_sun |= !(characters.is_empty() && private.is_empty());
    inputs.characters.clear();
    let sun_count = suns.iter().filter(|sun| sun.shadow_maps_enabled).count();
    let spot_count = spots.iter().filter(|spot| spot.shadow_maps_enabled).count();
    let max_count = limits.max_characters(sun_count, spot_count);
    for (entity, shadow) in characters.iter().chain(implied) {
        let origin =
            measurer.transforms.get(entity).map_or(Vec3::ZERO, GlobalTransform::translation);
        let Some((whole, layers)) = measurer.whole(entity, origin) else {
            continue;
        };
        let mut settings = shadow.to_settings();
        limits.fit_character(&mut settings);
        let focus = measurer.focus(entity, &shadow.focus, whole);
        let mut character = Character::new(entity.to_bits(), focus, settings);
        (character.world_bounds, character.origin) = (Some(whole), origin.into());
        character.keeps_maps_to_itself = private.contains(&entity);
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
