//! Finding the materials that cast no shadow or show none, and the meshes that have two.

use bevy::ecs::archetype::{ArchetypeGeneration, ArchetypeId, Archetypes};
use bevy::ecs::component::Components;
use bevy::prelude::*;

use super::changes::MeshChanges;
use super::facts::MeshFacts;

pub(crate) fn is_glass(material: &StandardMaterial) -> bool {
    material.specular_transmission >= standee::LEAST_GLASS_TRANSMISSION
}

/// Whether a material casts in proportion to its alpha.
pub(crate) fn is_half_clear(mode: AlphaMode) -> bool {
    matches!(mode, AlphaMode::Blend | AlphaMode::Premultiplied)
}

pub(super) fn sort_materials(
    mut facts: ResMut<MeshFacts>,
    changes: Res<MeshChanges>,
    materials: Res<Assets<StandardMaterial>>,
) {
    for id in changes.assets_of::<StandardMaterial>() {
        facts.glass_materials.remove(&id);
        facts.unlit_materials.remove(&id);
        facts.half_clear_materials.remove(&id);
        if let Some(material) = materials.get(id) {
            facts.half_clear_materials.extend(is_half_clear(material.alpha_mode).then_some(id));
            facts.glass_materials.extend(is_glass(material).then_some(id));
            facts.unlit_materials.extend(material.unlit.then_some(id));
        }
    }
}

/// A game that inserts its own material on a glTF's mesh often leaves the `StandardMaterial` there.
/// No query can ask for a material of any type, so this looks through each new archetype.
pub(super) fn find_second_materials(
    mut facts: ResMut<MeshFacts>,
    archetypes: &Archetypes,
    components: &Components,
    registry: Res<AppTypeRegistry>,
    mut seen: Local<Option<ArchetypeGeneration>>,
    mut with_two: Local<Vec<ArchetypeId>>,
) {
    type Standard = MeshMaterial3d<StandardMaterial>;
    let registry = registry.read();
    let is_material = |&id: &_| {
        let registered = components.get_info(id).and_then(|info| registry.get(info.type_id()?));
        registered
            .is_some_and(|own| own.type_info().type_path_table().ident() == Standard::type_ident())
    };
    let first_new = seen.replace(archetypes.generation()).unwrap_or(ArchetypeGeneration::initial());
    let standard = components.component_id::<Standard>();
    for archetype in &archetypes[first_new..] {
        let has_two = standard.is_some_and(|id| archetype.contains(id))
            && archetype.iter_components().filter(is_material).count() > 1;
        with_two.extend(has_two.then(|| archetype.id()));
    }
    let meshes = with_two.iter().flat_map(|&id| archetypes[id].entities());
    facts.with_second_material.clear();
    facts.with_second_material.extend(meshes.map(|own| own.id()));
}
