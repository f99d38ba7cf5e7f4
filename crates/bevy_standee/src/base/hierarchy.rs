//! Walking up and down from an entity.

use bevy::prelude::*;

/// An entity and all of its descendants.
pub(crate) fn family(root: Entity, children: &Query<&Children>) -> impl Iterator<Item = Entity> {
    std::iter::once(root).chain(children.iter_descendants(root))
}

/// An entity and all of its ancestors, nearest first.
pub(crate) fn lineage(entity: Entity, parents: &Query<&ChildOf>) -> impl Iterator<Item = Entity> {
    std::iter::once(entity).chain(parents.iter_ancestors(entity))
}
