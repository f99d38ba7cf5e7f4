//! Deciding which meshes cast from behind. A verdict stands while its mesh only moves.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::render_resource::Face;
use standee::sides::{Bodies, Form, Surface};

use super::forms::{Coat, Known};
use crate::meshes::{MeshChanges, MeshFacts, OwnMaterial};

/// A mesh is judged again once its volume has changed by this share.
const GROWTH: f32 = 0.1;

/// All that a verdict was drawn from, but for the meshes around.
#[derive(Clone, Copy)]
struct Grounds {
    mesh: AssetId<Mesh>,
    material: Option<AssetId<StandardMaterial>>,
    /// Its transform's. Negative if that mirrors it.
    determinant: f32,
}

impl Grounds {
    fn is_like(&self, other: &Self) -> bool {
        (self.mesh, self.material) == (other.mesh, other.material)
            && (self.determinant - other.determinant).abs() <= GROWTH * other.determinant.abs()
    }
}

#[derive(Resource, Default)]
pub(super) struct Verdicts {
    judged: EntityHashMap<Grounds>,
    /// The culled face of each mesh that casts with it all the same.
    restored: EntityHashMap<Face>,
    /// Those of them that are inside out. A body may yet arrive, and show one to be an outline.
    rooms: EntityHashSet,
    /// Those whose assets have yet to load.
    loading: Vec<Entity>,
}

impl Verdicts {
    pub fn restored_face(&self, mesh: Entity) -> Option<Face> {
        self.restored.get(&mesh).copied()
    }

    /// Returns whether that is a change.
    fn set(&mut self, mesh: Entity, face: Option<Face>, is_room: bool) -> bool {
        match is_room {
            true => self.rooms.insert(mesh),
            false => self.rooms.remove(&mesh),
        };
        face != match face {
            Some(face) => self.restored.insert(mesh, face),
            None => self.restored.remove(&mesh),
        }
    }
}

type Placed<'a> = (&'a Mesh3d, OwnMaterial<'a>, &'a GlobalTransform);

#[derive(SystemParam)]
pub(super) struct Level<'w, 's> {
    meshes: Query<'w, 's, (Entity, Placed<'static>)>,
    known: ResMut<'w, Known>,
    mesh_assets: Res<'w, Assets<Mesh>>,
    materials: Res<'w, Assets<StandardMaterial>>,
}

/// A mesh as the rule sees it.
struct Subject {
    entity: Entity,
    /// In the world, with the side that is drawn as its front.
    form: Form,
    surface: Surface,
    /// The face that it may get back, if it is one-sided.
    culled: Option<Face>,
}

impl Level<'_, '_> {
    fn grounds(&self, entity: Entity) -> Option<Grounds> {
        let (_, (mesh, material, transform)) = self.meshes.get(entity).ok()?;
        let determinant = transform.affine().matrix3.determinant();
        Some(Grounds { mesh: mesh.id(), material: material.map(|own| own.id()), determinant })
    }

    /// `None` while its assets load.
    fn subject(&mut self, entity: Entity) -> Option<Subject> {
        let (_, (mesh, material, transform)) = self.meshes.get(entity).ok()?;
        // Bevy's glTF loader has a mirrored mesh cull its fronts.
        let is_mirrored = transform.affine().matrix3.determinant() < 0.0;
        let back = if is_mirrored { Face::Front } else { Face::Back };
        let Coat { culled, surface } = match material {
            Some(material) => self.known.coat(material.id(), &self.materials)?,
            // The render world checks this guess against its pipeline.
            None => Coat { culled: Some(back), surface: Surface::Opaque },
        };
        let form = self.known.form(mesh.id(), &self.mesh_assets)?;
        let form = form.placed(&transform.to_matrix().to_cols_array_2d());
        Some(Subject {
            entity,
            form: if culled.is_some_and(|face| face != back) { form.reversed() } else { form },
            surface,
            // Any other mesh that culls its fronts is an outline or a sky.
            culled: culled.filter(|&face| face == Face::Back || is_mirrored),
        })
    }

    fn all(&self) -> Vec<Entity> {
        self.meshes.iter().map(|(entity, _)| entity).collect()
    }

    fn subjects(&mut self, entities: impl IntoIterator<Item = Entity>) -> Vec<Subject> {
        entities.into_iter().filter_map(|entity| self.subject(entity)).collect()
    }
}

pub(super) fn judge_meshes(
    mut verdicts: ResMut<Verdicts>,
    mut facts: ResMut<MeshFacts>,
    mut level: Level,
    mesh_changes: Res<MeshChanges>,
    mut was_in_use: Local<bool>,
) {
    let (verdicts, changes) = (&mut *verdicts, &mut facts.with_new_sides);
    changes.clear();
    // A game that uses nothing of ours keeps Bevy's shadows.
    let is_in_use = mesh_changes.are_sought;
    let is_first_look = !std::mem::replace(&mut *was_in_use, is_in_use);
    if !is_in_use {
        changes.extend(std::mem::take(verdicts).restored.keys());
        return;
    }
    let mut due = if is_first_look { level.all() } else { std::mem::take(&mut verdicts.loading) };
    let changed = &level.known.changed;
    if !changed.is_empty() {
        let outdated = verdicts.judged.extract_if(|_, own| {
            changed.contains(&own.mesh.untyped())
                || own.material.is_some_and(|id| changed.contains(&id.untyped()))
        });
        due.extend(outdated.map(|(entity, _)| entity));
    }

    let (mut subjects, mut loading) = (Vec::new(), EntityHashSet::new());
    for entity in due.into_iter().chain(mesh_changes.touched.iter().copied()) {
        let Some(grounds) = level.grounds(entity) else {
            verdicts.judged.remove(&entity);
            changes.extend(verdicts.set(entity, None, false).then_some(entity));
            continue;
        };
        if verdicts.judged.get(&entity).is_some_and(|old| grounds.is_like(old)) {
            continue;
        }
        match level.subject(entity) {
            Some(subject) => {
                verdicts.judged.insert(entity, grounds);
                subjects.push(subject);
            }
            None => _ = loading.insert(entity),
        }
    }
    verdicts.loading = loading.into_iter().collect();

    let newcomers = Bodies::new(subjects.iter().map(|own| own.form));
    if !newcomers.is_empty() {
        let rooms = level.subjects(verdicts.rooms.iter().copied());
        subjects.extend(rooms.into_iter().filter(|room| newcomers.fill(&room.form)));
    }
    // Only a lit, inside-out mesh needs a look at the whole level.
    let is_in_doubt = |own: &Subject| {
        own.culled.is_some() && own.surface != Surface::Unlit && own.form.is_inside_out()
    };
    let around = if subjects.iter().any(is_in_doubt) { level.all() } else { Vec::new() };
    let bodies = Bodies::new(level.subjects(around).into_iter().map(|own| own.form));
    for Subject { entity, form, surface, culled } in subjects {
        let face = culled.filter(|_| form.casts_from_behind(surface, &bodies));
        let is_room = face.is_some() && form.is_inside_out();
        changes.extend(verdicts.set(entity, face, is_room).then_some(entity));
    }
}
