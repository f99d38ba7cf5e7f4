//! What a mesh's assets say about its sides. Each is read when it is first needed.

use bevy::asset::{RenderAssetUsages, UntypedAssetId};
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::render::render_resource::Face;
use standee::sides::{Form, Surface};

use crate::meshes::{MeshChanges, Triangles};

/// All of a material that bears on its sides.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Coat {
    pub culled: Option<Face>,
    pub surface: Surface,
}

impl Coat {
    fn of(material: &StandardMaterial) -> Self {
        let surface = match material.alpha_mode {
            _ if material.unlit => Surface::Unlit,
            AlphaMode::Opaque => Surface::Opaque,
            AlphaMode::Mask(_) | AlphaMode::AlphaToCoverage => Surface::CutOut,
            AlphaMode::Blend | AlphaMode::Premultiplied => Surface::HalfClear,
            // Glows and tints are only for show.
            _ => Surface::Unlit,
        };
        Self { culled: material.cull_mode, surface }
    }
}

#[derive(Resource, Default)]
pub(super) struct Known {
    forms: HashMap<AssetId<Mesh>, Form>,
    coats: HashMap<AssetId<StandardMaterial>, Coat>,
    /// The known meshes that were edited in the last frame.
    edited: HashSet<AssetId<Mesh>>,
    /// The assets that say otherwise than they did in the last frame.
    pub changed: HashSet<UntypedAssetId>,
}

impl Known {
    /// In its own space. `None` while it loads.
    pub fn form(&mut self, id: AssetId<Mesh>, meshes: &Assets<Mesh>) -> Option<Form> {
        if !self.forms.contains_key(&id) {
            self.forms.insert(id, measure(meshes.get(id)?).unwrap_or_default());
        }
        self.forms.get(&id).copied()
    }

    /// `None` while it loads.
    pub fn coat(
        &mut self,
        id: AssetId<StandardMaterial>,
        materials: &Assets<StandardMaterial>,
    ) -> Option<Coat> {
        let material = materials.get(id)?;
        Some(*self.coats.entry(id).or_insert_with(|| Coat::of(material)))
    }
}

fn measure(mesh: &Mesh) -> Option<Form> {
    let triangles = Triangles::of(mesh)?;
    Some(Form::of((0..triangles.count()).filter_map(|one| triangles.corners(one))))
}

pub(super) fn follow_assets(
    mut known: ResMut<Known>,
    meshes: Res<Assets<Mesh>>,
    materials: Res<Assets<StandardMaterial>>,
    changes: Res<MeshChanges>,
) {
    let known = &mut *known;
    known.changed.clear();
    for id in changes.assets_of::<StandardMaterial>() {
        if let Some(old) = known.coats.remove(&id)
            && known.coat(id, &materials).is_some_and(|new| new != old)
        {
            known.changed.insert(id.untyped());
        }
    }

    let mut edited = HashSet::new();
    for id in changes.assets_of::<Mesh>() {
        match meshes.get(id) {
            None => _ = known.forms.remove(&id),
            Some(_) if changes.edited.contains(&id) && known.forms.contains_key(&id) => {
                edited.insert(id);
            }
            // By the next frame, only the GPU has its vertices.
            Some(mesh) if !mesh.asset_usage.contains(RenderAssetUsages::MAIN_WORLD) => {
                known.form(id, &meshes);
            }
            Some(_) => (),
        }
    }
    // One that is edited in every frame, as cloth is, is measured as that starts and as it ends.
    for &id in edited.symmetric_difference(&known.edited) {
        if let Some(form) = meshes.get(id).and_then(measure)
            && known.forms.insert(id, form) != Some(form)
        {
            known.changed.insert(id.untyped());
        }
    }
    known.edited = edited;
}
