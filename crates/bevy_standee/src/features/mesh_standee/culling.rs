//! Bevy culls a card as it faces the main camera, but the shaders turn it to each lamp and camera.

use bevy::camera::primitives::{Aabb as LocalAabb, Frustum, Sphere};
use bevy::camera::visibility::{NoAutoAabb, NoFrustumCulling};
use bevy::prelude::*;
use standee::MeshCard;

use crate::base::lamps::CastingLamps;
use crate::base::version::mesh_bounds;
use crate::meshes::MeshFacts;

/// Marks a `NoFrustumCulling` as ours, and not the game's.
#[derive(Component)]
pub(super) struct Spared;

/// Keeps Bevy from culling the cards that a lamp or a second camera may see.
pub(super) fn spare_turned_cards(
    mut commands: Commands,
    facts: Res<MeshFacts>,
    lamps: CastingLamps,
    cameras: Query<(&Camera, &Frustum), With<Camera3d>>,
    // Bevy makes no bounds for a mesh that it never culls, so they must come first.
    culled: Query<(), (With<LocalAabb>, Without<NoFrustumCulling>)>,
    spared: Query<Entity, With<Spared>>,
) {
    if facts.cards.is_empty() && spared.is_empty() {
        return;
    }
    let lamps: Vec<_> = lamps.iter().collect();
    let frusta: Vec<_> = cameras.iter().filter(|own| own.0.is_active).map(|own| own.1).collect();
    let may_turn = |card: &MeshCard| {
        let (pivot, radius) = (Vec3::from(card.pivot), card.radius());
        let ball = Sphere { center: pivot.into(), radius };
        lamps.iter().any(|lamp| lamp.transform.translation().distance(pivot) < lamp.range + radius)
            || frusta.len() > 1 && frusta.iter().any(|own| own.intersects_sphere(&ball, false))
    };
    for (&mesh, card) in &facts.cards {
        if culled.contains(mesh) && may_turn(card) {
            commands.entity(mesh).try_insert((Spared, NoFrustumCulling));
        }
    }
    for mesh in spared.iter().filter(|mesh| !facts.cards.get(mesh).is_some_and(may_turn)) {
        commands.entity(mesh).try_remove::<(Spared, NoFrustumCulling)>();
    }
}

/// Bevy doesn't follow the shape of a mesh that it never culls.
pub(super) fn refit_spared_bounds(
    mut spared: Query<
        (&Mesh3d, &mut LocalAabb),
        (With<Spared>, Without<NoAutoAabb>, Or<(Changed<Mesh3d>, AssetChanged<Mesh3d>)>),
    >,
    assets: Res<Assets<Mesh>>,
) {
    for (mesh, mut bounds) in &mut spared {
        *bounds = assets.get(mesh).and_then(mesh_bounds).unwrap_or(*bounds);
    }
}
