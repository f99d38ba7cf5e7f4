//! Finding the materials that cast no shadow, or show none.

use bevy::prelude::*;

use super::facts::MeshFacts;
use crate::base::assets::changed_asset;

pub(crate) fn is_glass(material: &StandardMaterial) -> bool {
    material.specular_transmission >= standee::LEAST_GLASS_TRANSMISSION
}

pub(super) fn sort_materials(
    mut facts: ResMut<MeshFacts>,
    mut events: MessageReader<AssetEvent<StandardMaterial>>,
    materials: Res<Assets<StandardMaterial>>,
) {
    for id in events.read().filter_map(changed_asset).map(|id| id.typed()) {
        facts.glass_materials.remove(&id);
        facts.unlit_materials.remove(&id);
        if let Some(material) = materials.get(id) {
            facts.glass_materials.extend(is_glass(material).then_some(id));
            facts.unlit_materials.extend(material.unlit.then_some(id));
        }
    }
}
