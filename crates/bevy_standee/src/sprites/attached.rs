//! Keeping lamps, emitters and meshes where a sprite's art shows them.

use bevy::prelude::*;
use bevy::transform::systems::{propagate_parent_transforms, sync_simple_transforms};

use super::batches::Batches;
use super::layer::place_on;
use super::member::{Member, SpriteEntity};
use super::standee::Standee;
use super::style::OverheadView;
use crate::base::spaces::{core_camera, forward};

/// Keeps a child of a [`Standee`] on its art: the X and Y of its [`Transform`] are across the card as
/// it is drawn, and Z is toward the camera. Without it, a child turns with the sprite's heading. A
/// layer's children need none.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct OnCard;

pub(super) fn plugin(app: &mut App) {
    let move_attached = find_places.pipe(move_to_places).in_set(TransformSystems::Propagate);
    app.register_type::<OnCard>().add_systems(
        PostUpdate,
        move_attached.after(propagate_parent_transforms).after(sync_simple_transforms),
    );
}

/// They can be in only one place, so the largest picture decides.
fn find_places(
    batches: Res<Batches>,
    holders: Query<(SpriteEntity, &Children, Option<&ChildOf>)>,
    sprites: Query<SpriteEntity>,
    held: Query<(Entity, &Transform, Option<&Standee>, Has<OnCard>)>,
    marked: Query<(), With<OnCard>>,
    cameras: Query<(&Camera, &GlobalTransform), (With<Camera3d>, Without<OverheadView>)>,
) -> Vec<(Entity, GlobalTransform)> {
    let mut places = Vec::new();
    let rank =
        |own: &Camera| (own.physical_viewport_size().map(UVec2::element_product), -own.order);
    let active = cameras.iter().filter(|own| own.0.is_active);
    let Some((camera, eye)) = active.max_by_key(|own| rank(own.0)) else {
        return places;
    };
    let seen_by =
        core_camera(camera.clip_from_view(), eye, eye.translation() + forward(eye), false);
    let has_marks = !marked.is_empty();
    for (own, children, parent) in holders.iter().filter(|own| has_marks || own.0.standee.layer > 0)
    {
        let body = parent.filter(|_| own.standee.layer > 0).and_then(|own| sprites.get(own.0).ok());
        let member = Member { own: &own, body: body.as_ref() };
        for (child, local, standee, is_marked) in
            children.iter().filter_map(|one| held.get(one).ok())
        {
            let is_attached =
                (is_marked || body.is_some()) && standee.is_none_or(|own| own.layer == 0);
            let Some(sprite) = is_attached.then(|| batches.sprite_of(member)).flatten() else {
                continue;
            };
            let offset = member.offset() + place_on(own.transform, local);
            let on_art = sprite.point_seen(batches.frames_of(own.entity), &seen_by, offset.into());
            let mut placed = own.transform.mul_transform(*local).affine();
            placed.translation = (Vec3::from(on_art) - forward(eye) * local.translation.z).into();
            places.extend(placed.is_finite().then_some((child, placed.into())));
        }
    }
    places
}

fn move_to_places(
    In(mut places): In<Vec<(Entity, GlobalTransform)>>,
    mut globals: Query<(&mut GlobalTransform, Option<&Children>)>,
    locals: Query<&Transform>,
) {
    while let Some((entity, place)) = places.pop() {
        if let Ok((mut global, children)) = globals.get_mut(entity) {
            global.set_if_neq(place);
            let placed = |&child| Some((child, place.mul_transform(*locals.get(child).ok()?)));
            places.extend(children.into_iter().flatten().filter_map(placed));
        }
    }
}
