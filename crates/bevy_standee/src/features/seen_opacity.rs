//! Meshes that fade for cameras and keep their shadows. Each casts on unseen, and a blended twin that
//! casts nothing is drawn in its place.

use bevy::camera::visibility::{RenderLayers, VisibilitySystems};
use bevy::ecs::entity::EntityHashMap;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;

use crate::base::hierarchy::family;
use crate::meshes::MeshFacts;
use crate::sprites::SeenOpacity;

#[derive(Component)]
struct Twin;

pub(super) fn plugin(app: &mut App) {
    let early =
        keep_twins.before(TransformSystems::Propagate).before(bevy::asset::AssetEventSystems);
    app.add_systems(PostUpdate, early.before(VisibilitySystems::CalculateBounds));
}

fn keep_twins(
    mut commands: Commands,
    mut facts: ResMut<MeshFacts>,
    materials: Option<ResMut<Assets<StandardMaterial>>>,
    roots: Query<(Entity, &SeenOpacity)>,
    hierarchy: Query<&Children>,
    meshes: Query<
        (
            &Mesh3d,
            &MeshMaterial3d<StandardMaterial>,
            Option<&SkinnedMesh>,
            Option<&RenderLayers>,
            Has<NotShadowReceiver>,
        ),
        Without<Twin>,
    >,
    mut twins: Local<EntityHashMap<(Entity, Handle<StandardMaterial>)>>,
) {
    let Some(mut materials) = materials else { return };
    let faded = roots.iter().filter(|(_, opacity)| opacity.0 < 1.0);
    let faded =
        faded.flat_map(|(root, opacity)| family(root, &hierarchy).map(|own| (own, opacity.0)));
    let mut older = std::mem::take(&mut *twins);
    let mut replaced = Vec::new();
    for (entity, opacity) in faded {
        let Ok((mesh, material, skin, layers, receives_nothing)) = meshes.get(entity) else {
            continue;
        };
        let Some(own) = materials.get(material).filter(|_| !twins.contains_key(&entity)) else {
            continue;
        };
        let wanted = blended(own, opacity.max(0.0));
        let Some((twin, handle)) = older.remove(&entity) else {
            let handle = materials.add(wanted);
            let mut twin = commands.spawn((Twin, ChildOf(entity), NotShadowCaster, mesh.clone()));
            twin.insert((MeshMaterial3d(handle.clone()), layers.cloned().unwrap_or_default()));
            twin.insert_if(NotShadowReceiver, || receives_nothing);
            #[cfg(feature = "picking")]
            twin.insert(bevy_picking::Pickable::IGNORE);
            skin.map(|skin| twin.insert(skin.clone()));
            twins.insert(entity, (twin.id(), handle));
            // Bevy draws a new mesh from the next frame on.
            continue;
        };
        if materials.get(&handle).is_none_or(|last| last.base_color != wanted.base_color) {
            let _ = materials.insert(&handle, wanted);
        }
        twins.insert(entity, (twin, handle));
        replaced.push(entity);
    }
    for &(twin, ..) in older.values() {
        commands.entity(twin).try_despawn();
    }
    if !(replaced.is_empty() && facts.replaced.is_empty()) {
        facts.replaced = replaced.into_iter().collect();
    }
}

fn blended(material: &StandardMaterial, opacity: f32) -> StandardMaterial {
    let (alpha_mode, alpha) = match material.alpha_mode {
        AlphaMode::Opaque => (AlphaMode::Blend, 1.0),
        AlphaMode::Mask(_) | AlphaMode::AlphaToCoverage => {
            (AlphaMode::Blend, material.base_color.alpha())
        }
        own => (own, material.base_color.alpha()),
    };
    let base_color = material.base_color.with_alpha(alpha * opacity);
    StandardMaterial { base_color, alpha_mode, ..material.clone() }
}
