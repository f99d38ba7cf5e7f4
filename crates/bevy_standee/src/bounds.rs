//! Where meshes and characters are in the world.

use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::ecs::system::SystemParam;
use bevy::light::{FogVolume, NotShadowReceiver};
use bevy::prelude::*;
use standee::Aabb;

use crate::material_kinds::{MaterialKinds, OwnMaterial};
use crate::mesh_cards::MeshCards;
use crate::mesh_shadows::MeshRoles;
use crate::packing::Batches;
use crate::version::Found;
use crate::{Focus, UniqueShadow};

/// A mesh with no bounds is taken to fill this many metres around the camera: far enough to get
/// every map that follows the view, and not so far as to stretch the last.
const UNBOUNDED_REACH: f32 = 80.0;

#[inline]
pub(crate) fn world_bounds(local: &LocalAabb, transform: &GlobalTransform) -> Aabb {
    let center = transform.affine().transform_point3a(local.center);
    let half_size = transform.affine().matrix3.abs() * local.half_extents;
    Aabb::new(center - half_size, center + half_size)
}

/// Measures entities.
#[derive(SystemParam)]
pub(crate) struct Bounds<'w, 's> {
    batches: ResMut<'w, Batches>,
    cards: Res<'w, MeshCards>,
    roles: Res<'w, MeshRoles>,
    kinds: Res<'w, MaterialKinds>,
    meshes: Query<
        'w,
        's,
        (
            &'static LocalAabb,
            &'static GlobalTransform,
            &'static InheritedVisibility,
            Option<&'static RenderLayers>,
            (Entity, Has<NotShadowReceiver>, OwnMaterial<'static>),
        ),
        With<Mesh3d>,
    >,
    /// Bevy makes no bounds for a mesh that it never culls.
    unbounded: Query<
        'w,
        's,
        (&'static InheritedVisibility, Option<&'static RenderLayers>),
        (
            (With<Mesh3d>, With<NoFrustumCulling>),
            (Without<LocalAabb>, Without<NotShadowReceiver>),
        ),
    >,
    fog: Query<'w, 's, &'static GlobalTransform, With<FogVolume>>,
    children: Query<'w, 's, &'static Children>,
    nodes: Query<'w, 's, (&'static Name, &'static GlobalTransform)>,
    renderables: Query<'w, 's, Option<&'static RenderLayers>>,
}

impl Bounds<'_, '_> {
    pub fn has_sprites(&self) -> bool {
        !self.batches.is_empty()
    }

    pub fn has_mesh_cards(&self) -> bool {
        !self.cards.is_empty()
    }

    /// Fills `receivers` with the bounds of all that a camera may see shadows on.
    pub fn collect_receivers(
        &mut self,
        camera_position: Vec3,
        camera_layers: &RenderLayers,
        receivers: &mut Vec<Aabb>,
    ) {
        let is_seen = |visibility: &InheritedVisibility, layers: Option<&RenderLayers>| {
            visibility.get() && camera_layers.intersects(layers.unwrap_or_default())
        };
        receivers.clear();
        for (local, transform, visibility, layers, (mesh, receives_nothing, material)) in
            &self.meshes
        {
            let is_undrawn = !self.roles.undrawn.is_empty() && self.roles.undrawn.contains(&mesh);
            if is_seen(visibility, layers)
                && !(receives_nothing || is_undrawn || self.kinds.unlit.has(material))
            {
                receivers.push(world_bounds(local, transform));
            }
        }
        if (self.unbounded.iter()).any(|(visibility, layers)| is_seen(visibility, layers)) {
            let reach = UNBOUNDED_REACH;
            receivers.push(Aabb::new(camera_position - reach, camera_position + reach));
        }
        let unit_cube = LocalAabb::from_min_max(Vec3::splat(-0.5), Vec3::splat(0.5));
        receivers.extend((self.fog.iter()).map(|transform| world_bounds(&unit_cube, transform)));
        for batch in self.batches.iter_mut() {
            if camera_layers.intersects(&batch.key.render_layers) {
                receivers.push(batch.bounds());
            }
        }
    }

    /// What a character's map covers, and the layers that show it. `None` while it has nothing to
    /// show, as when its scene is still loading.
    pub fn focus(
        &self,
        root: Entity,
        shadow: &UniqueShadow,
    ) -> Option<(standee::Focus, RenderLayers)> {
        let family = || std::iter::once(root).chain(self.children.iter_descendants(root));
        let (mut whole, mut layers) = (Aabb::EMPTY, RenderLayers::none());
        for entity in family() {
            let mesh = self.meshes.get(entity).ok().filter(|mesh| mesh.2.get());
            let bounds = mesh
                .map(|(local, transform, ..)| self.cards.world_bounds(entity, local, transform));
            if let Some(bounds) = bounds.or_else(|| self.batches.sprite_bounds(entity))
                && bounds.is_valid()
            {
                whole = whole.union(bounds);
                layers = layers.union(self.renderables.get(entity).ok()?.unwrap_or_default());
            }
        }
        if !whole.is_valid() {
            return None;
        }
        let Focus::Sphere {
            node,
            offset,
            radius,
        } = &shadow.focus
        else {
            return Some((standee::Focus::Bounds(whole), layers));
        };
        let middle = match node {
            None => Vec3::from(whole.center()),
            Some(wanted) => {
                let mut nodes = self.nodes.iter_many(family()).found();
                let Some((_, node)) = nodes.find(|(name, _)| name.as_str() == wanted) else {
                    warn_once!("{root} has no node named {wanted:?}, so its map covers all of it.");
                    return Some((standee::Focus::Bounds(whole), layers));
                };
                node.translation()
            }
        };
        let (center, radius) = ((middle + *offset).into(), *radius);
        Some((standee::Focus::Sphere { center, radius }, layers))
    }
}
