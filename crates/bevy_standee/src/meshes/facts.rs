//! The table through which features tell each other, and the planner, about meshes.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use standee::{Aabb, Cast, MeshCard};

use crate::base::spaces::world_bounds;

pub(crate) type OwnMaterial<'a> = Option<&'a MeshMaterial3d<StandardMaterial>>;

/// The ways in which a mesh may differ from one that simply casts and receives.
///
/// Each column has one writer, and lists only the meshes that differ. In most games most columns
/// are empty, and then asking reads nothing.
#[derive(Resource, Default)]
pub(crate) struct MeshFacts {
    /// The flat card that it is part of, which casts and receives as a sprite does.
    pub cards: EntityHashMap<MeshCard>,
    /// The entities that stand for those cards.
    pub card_roots: EntityHashSet,
    /// It treats its own model otherwise than the rest of the world.
    pub model_casts: EntityHashMap<ModelCast>,
    /// It spares some of its model, or is spared.
    pub sparing: EntityHashMap<Sparing>,
    /// It casts, but no camera draws it.
    pub undrawn: EntityHashSet,
    /// Nor these, since a faded twin is drawn in their place.
    pub replaced: EntityHashSet,
    /// Its shadow has stayed the same for a while, and can be kept from frame to frame.
    pub still: EntityHashSet,
    /// The world bounds of those that have become still in this frame, or stopped being so.
    pub disturbed: Vec<Aabb>,
    /// It has begun or ceased to cast from behind in this frame.
    pub with_new_sides: Vec<Entity>,
    /// It has a `StandardMaterial`, but Bevy may draw it with one of another type instead.
    pub(super) with_second_material: EntityHashSet,
    pub(super) glass_materials: HashSet<AssetId<StandardMaterial>>,
    pub(super) half_clear_materials: HashSet<AssetId<StandardMaterial>>,
    pub(super) unlit_materials: HashSet<AssetId<StandardMaterial>>,
}

/// For each casting lamp that ignores anything, all that it does.
#[derive(Resource, Default, Deref)]
pub(crate) struct IgnoredByLamps(pub EntityHashMap<EntityHashSet>);

#[derive(Clone, Copy)]
pub(crate) struct ModelCast {
    pub root: Entity,
    pub cast: Cast,
}

pub(crate) struct Sparing {
    pub spares_any: bool,
    /// How far from it the meshes that spare it have ever reached.
    pub reach: f32,
    pub world_bounds: Aabb,
}

impl MeshFacts {
    pub fn is_drawn(&self, mesh: Entity) -> bool {
        !self.undrawn.contains(&mesh) && !self.replaced.contains(&mesh)
    }

    /// A mesh's bounds or, if it is part of a card, those of the card however it turns.
    #[inline]
    pub fn world_bounds(&self, mesh: Entity, local: &LocalAabb, placed: &GlobalTransform) -> Aabb {
        match self.cards.get(&mesh) {
            Some(card) => card.world_bounds(),
            None => world_bounds(local, placed),
        }
    }

    /// The meshes with a `StandardMaterial` whose vertices a shader may move all the same, or that
    /// cast in a pass of their own.
    pub fn moved_by_shaders(&self) -> impl Iterator<Item = Entity> {
        let ours = self.cards.keys().chain(self.sparing.keys());
        ours.chain(&self.with_second_material).copied()
    }

    pub fn is_moved_by_shaders(&self, mesh: Entity) -> bool {
        self.cards.contains_key(&mesh)
            || self.sparing.contains_key(&mesh)
            || self.has_second_material(mesh)
    }

    pub fn has_second_material(&self, mesh: Entity) -> bool {
        self.with_second_material.contains(&mesh)
    }

    pub fn has_any_glass(&self) -> bool {
        !self.glass_materials.is_empty()
    }

    /// Glass casts nothing.
    #[inline]
    pub fn is_glass(&self, material: OwnMaterial) -> bool {
        is_among(&self.glass_materials, material)
    }

    #[inline]
    pub fn is_half_clear(&self, material: OwnMaterial) -> bool {
        is_among(&self.half_clear_materials, material)
    }

    /// An unlit mesh shows no shadow.
    #[inline]
    pub fn is_unlit(&self, material: OwnMaterial) -> bool {
        is_among(&self.unlit_materials, material)
    }
}

#[inline]
fn is_among(materials: &HashSet<AssetId<StandardMaterial>>, material: OwnMaterial) -> bool {
    !materials.is_empty() && material.is_some_and(|own| materials.contains(&own.id()))
}
