//! The materials that take no part in shadows, or only half a part.

use bevy::platform::collections::HashSet;
use bevy::prelude::*;

use crate::frames::changed_asset;

/// From this transmission on, a material is glass, which casts nothing.
const LEAST_GLASS: f32 = 0.5;

pub(crate) type OwnMaterial<'a> = Option<&'a MeshMaterial3d<StandardMaterial>>;

pub(crate) fn is_glass(material: &StandardMaterial) -> bool {
    material.specular_transmission >= LEAST_GLASS
}

/// Most games have none of either kind, and then asking reads no mesh's material.
#[derive(Resource, Default)]
pub(crate) struct MaterialKinds {
    pub glass: MaterialSet,
    pub unlit: MaterialSet,
}

#[derive(Default, Deref)]
pub(crate) struct MaterialSet(HashSet<AssetId<StandardMaterial>>);

impl MaterialSet {
    #[inline]
    pub fn has(&self, material: OwnMaterial) -> bool {
        !self.is_empty() && material.is_some_and(|own| self.contains(&own.id()))
    }

    fn set(&mut self, id: AssetId<StandardMaterial>, is_member: bool) {
        match is_member {
            true => self.0.insert(id),
            false => self.0.remove(&id),
        };
    }
}

pub(crate) fn sort_materials(
    mut kinds: ResMut<MaterialKinds>,
    mut events: MessageReader<AssetEvent<StandardMaterial>>,
    materials: Res<Assets<StandardMaterial>>,
) {
    for id in events.read().filter_map(changed_asset).map(|id| id.typed()) {
        let material = materials.get(id);
        kinds.glass.set(id, material.is_some_and(is_glass));
        kinds.unlit.set(id, material.is_some_and(|own| own.unlit));
    }
}
