//! What doesn't cast for a point or spot light.

use bevy::camera::visibility::{CubemapVisibleEntities, VisibleMeshEntities};
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::prelude::*;

use crate::material_kinds::MaterialKinds;
use crate::{MeshStandee, ShadowPlans, Standee};

/// On a [`PointLight`] or a [`SpotLight`]: the entities that don't cast for it, each with its
/// descendants. They still cast for the sun and for other lamps.
///
/// A lamp without it ignores the [`Standee`] or [`MeshStandee`] that it is part of, so a carried
/// lantern or a campfire needs none.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct LampIgnores(#[entities] pub Vec<Entity>);

/// For each casting lamp that ignores anything, all that it does.
#[derive(Resource, Default, Deref)]
pub(crate) struct IgnoredByLamps(EntityHashMap<EntityHashSet>);

pub(crate) fn leave_out_ignored(
    mut ignored: ResMut<IgnoredByLamps>,
    mut lamps: Query<(
        Entity,
        AnyOf<(&PointLight, &SpotLight)>,
        AnyOf<(&mut CubemapVisibleEntities, &mut VisibleMeshEntities)>,
        Option<&LampIgnores>,
    )>,
    (parents, children): (Query<&ChildOf>, Query<&Children>),
    standees: Query<(), Or<(With<Standee>, With<MeshStandee>)>>,
    (plans, kinds): (Res<ShadowPlans>, Res<MaterialKinds>),
    materials: Query<&MeshMaterial3d<StandardMaterial>>,
) {
    ignored.0.clear();
    // A game that uses nothing of ours keeps Bevy's shadows of glass.
    let spares_glass = !(kinds.glass.is_empty() || plans.views.is_empty());
    for (lamp, (point, spot), (mut cube, mut cone), named) in &mut lamps {
        if !(point.is_some_and(|own| own.shadow_maps_enabled)
            || spot.is_some_and(|own| own.shadow_maps_enabled))
        {
            continue;
        }
        let lineage = [lamp].into_iter().chain(parents.iter_ancestors(lamp));
        // Past any layers, to their body.
        let bearer = (lineage.skip_while(|&own| !standees.contains(own)))
            .take_while(|&own| standees.contains(own))
            .last();
        let roots = named.map_or(bearer.as_slice(), |named| &named.0);
        let family = |&root: &Entity| [root].into_iter().chain(children.iter_descendants(root));
        let own: EntityHashSet = roots.iter().flat_map(family).collect();
        if own.is_empty() && !spares_glass {
            continue;
        }
        let faces = cube.iter_mut().flat_map(|cube| cube.iter_mut());
        for casters in faces.chain(cone.as_deref_mut()) {
            let is_glass = |mesh| spares_glass && kinds.glass.has(materials.get(mesh).ok());
            (casters.entities).retain(|&mesh| !(own.contains(&mesh) || is_glass(mesh)));
        }
        ignored.0.insert(lamp, own);
    }
}
