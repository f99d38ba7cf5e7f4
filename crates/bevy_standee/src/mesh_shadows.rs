//! Telling a model, or some of its nodes, what to cast and receive.

use std::any::TypeId;

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::VisibleEntities;
use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::pbr::Lightmap;
use bevy::prelude::*;
use standee::{Aabb, MeshCard};

use crate::bounds::world_bounds;
use crate::version::Found;

/// What a mesh casts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Cast {
    /// Its shadow.
    #[default]
    Yes,
    /// Nothing.
    No,
    /// Its shadow, though no camera draws it: a roof that is cut away. A mesh with `NoCpuCulling`
    /// is still drawn.
    Only,
    /// Its shadow, on all but the model that has the [`MeshShadows`]: a toon's face.
    NotOnSelf,
}

/// Says what an entity's meshes cast and receive, and those of its descendants. Put it on a glTF
/// scene's root, where Bevy's `NotShadowCaster` would do nothing.
///
/// ```
/// # use bevy_standee::prelude::*;
/// let toon = MeshShadows::default().node("Face", Cast::NotOnSelf).node("Eyes", Cast::No);
/// ```
#[derive(Component, Clone, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct MeshShadows {
    /// What they cast, apart from `nodes`.
    pub cast: Cast,
    /// Whether shadows fall on them. Default true.
    pub receive: bool,
    /// Descendants that cast otherwise, by [`Name`], each with its own descendants. A skinned mesh
    /// is no descendant of its joints.
    pub nodes: Vec<(String, Cast)>,
    /// The same for those that no shadow falls on.
    pub no_receive: Vec<String>,
}

impl Default for MeshShadows {
    fn default() -> Self {
        Cast::Yes.into()
    }
}

impl From<Cast> for MeshShadows {
    fn from(cast: Cast) -> Self {
        Self {
            cast,
            receive: true,
            nodes: Vec::new(),
            no_receive: Vec::new(),
        }
    }
}

impl MeshShadows {
    /// With one more of its [`nodes`](Self::nodes).
    #[must_use]
    pub fn node(mut self, name: impl Into<String>, cast: Cast) -> Self {
        self.nodes.push((name.into(), cast));
        self
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.nodes
            .iter()
            .map(|(name, _)| name)
            .chain(&self.no_receive)
    }
}

/// What every [`MeshShadows`] comes to, mesh by mesh.
#[derive(Resource, Default)]
pub(crate) struct MeshRoles {
    pub undrawn: EntityHashSet,
    /// Each mesh that spares its own model, and that model's root.
    pub sparing_roots: EntityHashMap<Entity>,
    /// The same meshes, and where their models stand in this frame.
    pub sparing: EntityHashMap<MeshCard>,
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

pub(crate) fn assign_roles(
    mut commands: Commands,
    mut roles: ResMut<MeshRoles>,
    roots: Query<(Entity, &MeshShadows)>,
    (nodes, hierarchy): (Query<(Option<&Name>, Has<Mesh3d>)>, Query<&Children>),
    changed: Query<
        (),
        Or<(
            Changed<MeshShadows>,
            Changed<Children>,
            Changed<Name>,
            Added<Mesh3d>,
        )>,
    >,
    mut removed: (RemovedComponents<MeshShadows>, RemovedComponents<Children>),
    markers: (
        Query<(), With<NotShadowCaster>>,
        Query<(), With<NotShadowReceiver>>,
    ),
) {
    let (has_lost_root, has_lost_children) =
        (removed.0.read().count() > 0, removed.1.read().count() > 0);
    if !has_lost_root && (roots.is_empty() || (changed.is_empty() && !has_lost_children)) {
        return;
    }
    let roles = &mut *roles;
    roles.undrawn.clear();
    roles.sparing_roots.clear();
    let (mut not_casting, mut not_receiving) = (EntityHashSet::new(), EntityHashSet::new());
    let holds_mesh = |entity| {
        let mut family = [entity]
            .into_iter()
            .chain(hierarchy.iter_descendants(entity));
        family.any(|own| nodes.get(own).is_ok_and(|(.., is_mesh)| is_mesh))
    };
    for (root, shadows) in &roots {
        let (mut unfound, mut has_meshes): (Vec<_>, _) = (shadows.names().collect(), false);
        let mut waiting = vec![(root, shadows.cast, shadows.receive)];
        while let Some((entity, mut cast, mut receives)) = waiting.pop() {
            let Ok((name, is_mesh)) = nodes.get(entity) else {
                continue;
            };
            if let Some(name) = name.map(Name::as_str) {
                cast =
                    (shadows.nodes.iter().find(|node| node.0 == name)).map_or(cast, |node| node.1);
                receives &= !shadows.no_receive.iter().any(|own| own == name);
                unfound.retain(|own| *own != name || !holds_mesh(entity));
            }
            // A descendant with a component of its own follows that.
            let own = (hierarchy.get(entity))
                .into_iter()
                .flatten()
                .filter(|&&child| !roots.contains(child));
            waiting.extend(own.map(|&child| (child, cast, receives)));
            if is_mesh {
                has_meshes = true;
                not_casting.extend((cast == Cast::No).then_some(entity));
                not_receiving.extend((!receives).then_some(entity));
                roles.undrawn.extend((cast == Cast::Only).then_some(entity));
                roles
                    .sparing_roots
                    .extend((cast == Cast::NotOnSelf).then_some((entity, root)));
            }
        }
        if has_meshes && !unfound.is_empty() {
            warn_once!(
                "The `MeshShadows` of {root} names nodes that it lacks, or that hold no mesh: {unfound:?}."
            );
        }
    }
    mark(
        &mut commands,
        &mut roles.not_casting,
        not_casting,
        &markers.0,
    );
    mark(
        &mut commands,
        &mut roles.not_receiving,
        not_receiving,
        &markers.1,
    );
}

pub(crate) fn measure_characters(
    mut roles: ResMut<MeshRoles>,
    children: Query<&Children>,
    meshes: Query<(&LocalAabb, &GlobalTransform, &InheritedVisibility), With<Mesh3d>>,
    lightmapped: Query<(), With<Lightmap>>,
) {
    let MeshRoles {
        sparing,
        sparing_roots,
        ..
    } = &mut *roles;
    let mut measured = EntityHashMap::new();
    sparing.clear();
    for (&mesh, &root) in sparing_roots
        .iter()
        .filter(|(mesh, _)| !lightmapped.contains(**mesh))
    {
        let bounds = *measured.entry(root).or_insert_with(|| {
            let family = [root].into_iter().chain(children.iter_descendants(root));
            let shown = meshes.iter_many(family).found().filter(|mesh| mesh.2.get());
            shown.fold(Aabb::EMPTY, |all, (local, transform, _)| {
                all.union(world_bounds(local, transform))
            })
        });
        sparing.extend(
            bounds
                .is_valid()
                .then(|| (mesh, MeshCard::of_character(bounds))),
        );
    }
}

pub(crate) fn hide_from_cameras(
    roles: Res<MeshRoles>,
    mut cameras: Query<&mut VisibleEntities, With<Camera>>,
) {
    if !roles.undrawn.is_empty() {
        for mut seen in &mut cameras {
            (seen.get_mut(TypeId::of::<Mesh3d>())).retain(|mesh| !roles.undrawn.contains(mesh));
        }
    }
}
