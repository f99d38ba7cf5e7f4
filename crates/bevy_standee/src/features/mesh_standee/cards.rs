//! The component, its turn to the camera, and the card that its meshes make.

use std::f32::consts::FRAC_PI_2;

use bevy::camera::RenderTarget;
use bevy::camera::primitives::Aabb as LocalAabb;
use bevy::camera::visibility::DynamicSkinnedMeshBounds;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::pbr::Lightmap;
use bevy::prelude::*;
use standee::MeshCard;

use crate::base::modes::{Billboard, Caster};
use crate::base::version::{Found, mesh_bounds};
use crate::meshes::MeshFacts;

/// Short of straight down, where a card's roll couldn't be told from its yaw.
const STEEPEST_PITCH: f32 = FRAC_PI_2 - 0.01;
/// Radians. A card that is this near its camera is left alone, so that it doesn't count as moved.
const SMALLEST_TURN: f32 = 1e-4;
/// A skinned mesh whose bounds are those of its rest pose is taken to reach this many times as far.
const UNBOUNDED_SKIN_REACH: f32 = 2.0;

/// Makes an entity and its descendants one standee: a `bevy_sprite3d` quad, or the parts of a paper
/// doll, skinned or not. They keep their own meshes and materials. They cast their whole silhouette
/// turned to the sun, receive other things' shadows but never their own, and are lit as sprites are.
///
/// The meshes lie in the entity's XY plane and face its +Z, and may be stacked a little in depth.
/// Its position is the pivot. They must be drawn forward, not deferred, and have no [`Lightmap`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_standee::mesh_cards"]
#[require(Transform, Visibility)]
pub struct MeshStandee {
    /// [`Billboard::Upright`] and [`Billboard::Full`] turn it to the camera. They replace its
    /// [`Transform`]'s rotation, apart from its roll about Z. By default it stays as you turn it.
    pub billboard: Billboard,
    /// What casts its shadow. Default [`Caster::FaceSun`].
    pub caster: Caster,
}

impl MeshStandee {
    /// One that stands upright and turns to the camera.
    pub const UPRIGHT: Self = Self { billboard: Billboard::Upright, caster: Caster::FaceSun };

    /// Its card, with nothing in it yet. `None` if its transform is broken.
    fn empty_card(&self, transform: &GlobalTransform) -> Option<MeshCard> {
        let mut card = MeshCard::new(transform.translation());
        (card.billboard, card.caster) = (self.billboard.into(), self.caster.into());
        (card.yaw, card.pitch) = yaw_and_pitch(transform)?;
        transform.translation().is_finite().then_some(card)
    }
}

impl Default for MeshStandee {
    fn default() -> Self {
        Self { billboard: Billboard::Fixed, ..Self::UPRIGHT }
    }
}

/// Of the way that a transform's +Z points.
fn yaw_and_pitch(transform: &GlobalTransform) -> Option<(f32, f32)> {
    let (right, front) = (transform.affine().x_axis, transform.affine().z_axis.try_normalize()?);
    let yaw = match front.y.abs() < STEEPEST_PITCH.sin() + 2e-5 {
        true => front.x.atan2(front.z),
        false => (-right.z).atan2(right.x),
    };
    yaw.is_finite().then(|| (yaw, (-front.y).atan2(front.xz().length())))
}

/// Turns each to the main camera, so that Bevy culls, sorts and picks it as it is seen. The shaders
/// turn it on for any other camera.
pub(super) fn turn_to_camera(
    roots: Query<(Entity, &MeshStandee, Option<&ChildOf>)>,
    cameras: Query<(Entity, &Camera, &RenderTarget), With<Camera3d>>,
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
) {
    let active = cameras.iter().filter(|(_, camera, _)| camera.is_active);
    let main = active.min_by_key(|&(entity, camera, target)| {
        let is_on_screen = matches!(target, RenderTarget::Window(_));
        (!is_on_screen, camera.order, entity)
    });
    let seen_from = main.and_then(|(camera, ..)| {
        yaw_and_pitch(&transforms.p0().compute_global_transform(camera).ok()?)
    });
    let Some((yaw, pitch)) = seen_from else {
        return;
    };
    for (root, standee, child_of) in &roots {
        let pitch = match standee.billboard {
            Billboard::Upright => 0.0,
            Billboard::Full => pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH),
            _ => continue,
        };
        let parent = child_of.and_then(|of| transforms.p0().compute_global_transform(of.0).ok());
        let world_from_parent = parent.map_or(Quat::IDENTITY, |parent| parent.rotation());
        if let Ok(mut transform) = transforms.p1().get_mut(root) {
            let (_, _, roll) = (world_from_parent * transform.rotation).to_euler(EulerRot::YXZ);
            let facing = Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);
            let turned = (world_from_parent.inverse() * facing).normalize();
            if turned.is_finite() && !turned.abs_diff_eq(transform.rotation, SMALLEST_TURN) {
                transform.rotation = turned;
            }
        }
    }
}

pub(super) fn collect_cards(
    mut facts: ResMut<MeshFacts>,
    roots: Query<(Entity, &MeshStandee, &GlobalTransform)>,
    children: Query<&Children>,
    meshes: Query<
        (
            Option<&LocalAabb>,
            &GlobalTransform,
            &Mesh3d,
            Has<SkinnedMesh>,
            Has<DynamicSkinnedMeshBounds>,
        ),
        Without<Lightmap>,
    >,
    assets: Res<Assets<Mesh>>,
    mut family: Local<Vec<Entity>>,
) {
    facts.cards.clear();
    facts.card_roots.clear();
    for (root, standee, transform) in &roots {
        facts.card_roots.insert(root);
        let Some(mut card) = standee.empty_card(transform) else {
            continue;
        };
        family.clear();
        family.push(root);
        let mut next = 0;
        while let Some(&entity) = family.get(next) {
            // A descendant with a component of its own is another standee.
            let own = children.get(entity).into_iter().flatten();
            family.extend(own.filter(|&&child| !roots.contains(child)));
            next += 1;
        }
        family.retain(|&entity| meshes.contains(entity));
        for (local, transform, mesh, is_skinned, follows_skin) in meshes.iter_many(&*family).found()
        {
            // Bevy makes no bounds for a mesh that it never culls.
            let Some(local) = local.copied().or_else(|| mesh_bounds(assets.get(mesh)?)) else {
                continue;
            };
            let share = if is_skinned && !follows_skin { UNBOUNDED_SKIN_REACH } else { 1.0 };
            let half_size = share * local.half_extents;
            let corners =
                standee::Aabb::new(local.center - half_size, local.center + half_size).corners();
            card.hold(corners.map(|corner| transform.transform_point(corner.into())));
        }
        facts.cards.extend(family.iter().map(|&entity| (entity, card)));
    }
}
