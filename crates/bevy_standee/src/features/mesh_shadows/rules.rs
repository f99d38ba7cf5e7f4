//! Working out what each [`MeshShadows`] means for each of its meshes.

use std::any::TypeId;

use bevy::camera::visibility::VisibleEntities;
use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::entity_disabling::Disabled;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;

use super::component::MeshShadows;
use crate::base::hierarchy::family;
use crate::base::modes::Cast;
use crate::meshes::{MeshFacts, ModelCast};

#[derive(Resource, Default)]
pub(super) struct MeshRoles {
    /// Those that we have given Bevy's marker, and so may take it from.
    not_casting: EntityHashSet,
    not_receiving: EntityHashSet,
}

/// Leaves the marker on `wanted`, and takes it from the rest of those that we had `marked`.
fn mark<Marker: Component + Default>(
    commands: &mut Commands,
    marked: &mut EntityHashSet,
    wanted: EntityHashSet,
    bearers: &Query<(), With<Marker>>,
) {
    for mesh in marked.extract_if(|mesh| !wanted.contains(mesh)) {
        if let Ok(mut mesh) = commands.get_entity(mesh) {
            mesh.try_remove::<Marker>();
        }
    }
    for mesh in wanted.into_iter().filter(|&mesh| !bearers.contains(mesh)) {
        commands.entity(mesh).try_insert(Marker::default());
        marked.insert(mesh);
    }
}

pub(super) fn assign_roles(
    mut commands: Commands,
    mut roles: ResMut<MeshRoles>,
    mut facts: ResMut<MeshFacts>,
    roots: Query<(Entity, &MeshShadows)>,
    nodes: Query<(Option<&Name>, Has<Mesh3d>)>,
    hierarchy: Query<&Children>,
    changed: Query<(), Or<(Changed<MeshShadows>, Changed<Children>, Changed<Name>, Added<Mesh3d>)>>,
    mut lost_roots: RemovedComponents<MeshShadows>,
    mut lost_children: RemovedComponents<Children>,
    mut enabled: RemovedComponents<Disabled>,
    not_casters: Query<(), With<NotShadowCaster>>,
    not_receivers: Query<(), With<NotShadowReceiver>>,
) {
    let has_lost_root = lost_roots.read().count() > 0;
    let has_new_tree = lost_children.read().count() + enabled.read().count() > 0;
    if !has_lost_root && (roots.is_empty() || (changed.is_empty() && !has_new_tree)) {
        return;
    }
    let roles = &mut *roles;
    facts.undrawn.clear();
    facts.model_casts.clear();
    let (mut not_casting, mut not_receiving) = (EntityHashSet::new(), EntityHashSet::new());
    let holds_mesh = |entity| {
        family(entity, &hierarchy).any(|own| nodes.get(own).is_ok_and(|(.., is_mesh)| is_mesh))
    };
    for (root, shadows) in &roots {
        let (mut unfound, mut has_meshes): (Vec<_>, _) = (shadows.names().collect(), false);
        let mut waiting = vec![(root, shadows.cast, shadows.receive)];
        while let Some((entity, mut cast, mut receives)) = waiting.pop() {
            let Ok((name, is_mesh)) = nodes.get(entity) else {
                continue;
            };
            if let Some(name) = name.map(Name::as_str) {
                cast = shadows.nodes.iter().find(|node| node.0 == name).map_or(cast, |node| node.1);
                receives &= !shadows.no_receive.iter().any(|own| own == name);
                unfound.retain(|own| *own != name || !holds_mesh(entity));
            }
            // A descendant with a component of its own follows that.
            let own = hierarchy
                .get(entity)
                .into_iter()
                .flatten()
                .filter(|&&child| !roots.contains(child));
            waiting.extend(own.map(|&child| (child, cast, receives)));
            if is_mesh {
                has_meshes = true;
                not_casting.extend((cast == Cast::No).then_some(entity));
                not_receiving.extend((!receives).then_some(entity));
                let cast = standee::Cast::from(cast);
                facts.undrawn.extend((!cast.is_drawn()).then_some(entity));
                if cast.spares_any() || cast == standee::Cast::OnSelf {
                    facts.model_casts.insert(entity, ModelCast { root, cast });
                }
            }
        }
        if has_meshes && !unfound.is_empty() {
            warn_once!(
                "The `MeshShadows` of {root} names nodes that it lacks, or that hold no mesh: {unfound:?}."
            );
        }
    }
    mark(&mut commands, &mut roles.not_casting, not_casting, &not_casters);
    mark(&mut commands, &mut roles.not_receiving, not_receiving, &not_receivers);
}

pub(super) fn hide_from_cameras(
    facts: Res<MeshFacts>,
    mut cameras: Query<&mut VisibleEntities, With<Camera>>,
) {
    if !(facts.undrawn.is_empty() && facts.replaced.is_empty()) {
        for mut seen in &mut cameras {
            seen.get_mut(TypeId::of::<Mesh3d>()).retain(|&mesh| facts.is_drawn(mesh));
        }
    }
}
