//! What doesn't cast for a point or spot light.

use bevy::camera::visibility::{CubemapVisibleEntities, VisibleMeshEntities};
use bevy::ecs::entity::EntityHashSet;
use bevy::light::SimulationLightSystems;
use bevy::prelude::*;
use bevy::render::{Extract, RenderApp};

use crate::base::hierarchy::{family, lineage};
use crate::base::{ExtractStep, MainStep, StandeeSystems};
use crate::meshes::{IgnoredByLamps, MeshFacts};
use crate::plan::ShadowPlans;
use crate::sprite_render::SkippedSprites;
use crate::sprites::{Batches, Standee};

/// On a [`PointLight`] or a [`SpotLight`]: the entities that don't cast for it, each with its
/// descendants. They still cast for the sun and for other lamps.
///
/// A lamp without it ignores the [`Standee`] or [`MeshStandee`](crate::MeshStandee) that it is part
/// of, so a carried lantern or a campfire needs none.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_standee::lamps"]
pub struct LampIgnores(#[entities] pub Vec<Entity>);

pub(super) fn plugin(app: &mut App) {
    app.register_type::<LampIgnores>().init_resource::<IgnoredByLamps>().add_systems(
        PostUpdate,
        leave_out_meshes
            .after(SimulationLightSystems::CheckLightVisibility)
            .after(StandeeSystems::Plan)
            .before(MainStep::CutCasters),
    );
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.add_systems(ExtractSchedule, leave_out_sprites.in_set(ExtractStep::Features));
    }
}

fn leave_out_meshes(
    mut ignored: ResMut<IgnoredByLamps>,
    mut lamps: Query<(
        Entity,
        AnyOf<(&PointLight, &SpotLight)>,
        AnyOf<(&mut CubemapVisibleEntities, &mut VisibleMeshEntities)>,
        Option<&LampIgnores>,
    )>,
    parents: Query<&ChildOf>,
    children: Query<&Children>,
    sprites: Query<(), With<Standee>>,
    plans: Res<ShadowPlans>,
    facts: Res<MeshFacts>,
    materials: Query<&MeshMaterial3d<StandardMaterial>>,
) {
    ignored.0.clear();
    // A game that uses nothing of ours keeps Bevy's shadows of glass.
    let spares_glass = facts.has_any_glass() && !plans.views.is_empty();
    let is_standee = |own: &Entity| sprites.contains(*own) || facts.card_roots.contains(own);
    for (lamp, (point, spot), (mut cube, mut cone), named) in &mut lamps {
        let casts = point.is_some_and(|own| own.shadow_maps_enabled)
            || spot.is_some_and(|own| own.shadow_maps_enabled);
        if !casts {
            continue;
        }
        // Past any layers, to their body.
        let bearer = lineage(lamp, &parents)
            .skip_while(|own| !is_standee(own))
            .take_while(is_standee)
            .last();
        let roots = named.map_or(bearer.as_slice(), |named| &named.0);
        let own: EntityHashSet = roots.iter().flat_map(|&root| family(root, &children)).collect();
        if own.is_empty() && !spares_glass {
            continue;
        }
        let is_glass = |mesh| spares_glass && facts.is_glass(materials.get(mesh).ok());
        let faces = cube.iter_mut().flat_map(|cube| cube.iter_mut());
        for casters in faces.chain(cone.as_deref_mut()) {
            casters.entities.retain(|&mesh| !(own.contains(&mesh) || is_glass(mesh)));
        }
        ignored.0.insert(lamp, own);
    }
}

fn leave_out_sprites(
    mut skipped: ResMut<SkippedSprites>,
    ignored: Extract<Res<IgnoredByLamps>>,
    batches: Extract<Res<Batches>>,
) {
    for (&lamp, entities) in ignored.iter() {
        entities.iter().for_each(|&own| skipped.insert(lamp, own, &batches));
    }
}
