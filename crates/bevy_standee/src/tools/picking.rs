//! A `bevy_picking` back end for sprites, and keeping unseen meshes out of the pointer's way.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy_picking::backend::ray::RayMap;
use bevy_picking::backend::{HitData, PointerHits};
use bevy_picking::mesh_picking::MeshPickingSettings;
use bevy_picking::{Pickable, PickingSystems};
use standee::{Aabb, Billboard, Sprite};

use crate::base::spaces::{core_camera, forward};
use crate::base::version::{Aabb3d, RayCast3d};
use crate::meshes::MeshFacts;
use crate::sprites::{Batches, Member, OverheadView, SpriteEntity, Standee};

/// A pixel that blends is picked above this alpha, as on Bevy's own sprites.
const LEAST_BLENDED_ALPHA: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            pick_sprites.in_set(PickingSystems::Backend),
            ignore_undrawn_meshes.before(PickingSystems::Backend),
        )
            .run_if(resource_exists::<RayMap>),
    );
}

/// Bevy picks any mesh that some view sees, and a shadow map is a view. `own` keeps the game's own
/// components, for when their meshes are drawn again.
fn ignore_undrawn_meshes(
    mut commands: Commands,
    facts: Res<MeshFacts>,
    pickables: Query<&Pickable>,
    mut own: Local<EntityHashMap<Option<Pickable>>>,
) {
    for (mesh, pickable) in own.extract_if(|&mesh, _| facts.is_drawn(mesh)) {
        if let Ok(mut mesh) = commands.get_entity(mesh) {
            match pickable {
                Some(pickable) => mesh.try_insert(pickable),
                None => mesh.try_remove::<Pickable>(),
            };
        }
    }
    for &mesh in facts.undrawn.iter().chain(&facts.replaced) {
        if let Ok(mut entity) = commands.get_entity(mesh) {
            own.entry(mesh).or_insert_with(|| {
                entity.try_insert(Pickable::IGNORE);
                pickables.get(mesh).ok().copied()
            });
        }
    }
}

/// Where every mesh can be picked, so can every sprite. Elsewhere it takes a [`Pickable`].
fn pick_sprites(
    rays: Res<RayMap>,
    batches: Res<Batches>,
    images: Res<Assets<Image>>,
    mesh_picking: Option<Res<MeshPickingSettings>>,
    cameras: Query<
        (&Camera, &GlobalTransform, Option<&RenderLayers>, Has<OverheadView>),
        With<Camera3d>,
    >,
    sprites: Query<SpriteEntity>,
    child_of: Query<&ChildOf>,
    marked: Query<&Pickable, With<Standee>>,
    mut hits: MessageWriter<PointerHits>,
) {
    let picks_all = mesh_picking.is_some_and(|settings| !settings.require_markers);
    if !picks_all && marked.is_empty() {
        return;
    }
    for (id, ray) in rays.iter() {
        let Ok((camera, transform, layers, is_overhead)) = cameras.get(id.camera) else {
            continue;
        };
        let ahead = transform.translation() + forward(transform);
        let seen_by = core_camera(camera.clip_from_view(), transform, ahead, false);
        let cast = RayCast3d::from_ray(*ray, f32::MAX);
        let is_crossed = |bounds: &Aabb| {
            let (min, max) = (bounds.min.into(), bounds.max.into());
            cast.aabb_intersection_at(&Aabb3d { min, max }).is_some()
        };
        let pick = |entity| {
            let own = sprites.get(entity).ok()?;
            let parent = child_of.get(entity).ok().filter(|_| own.standee.layer > 0);
            let body = parent.and_then(|parent| sprites.get(parent.0).ok());
            let bodys =
                body.as_ref().and_then(|body| Some((body.entity, marked.get(body.entity).ok()?)));
            (picks_all || marked.contains(entity) || bodys.is_some()).then_some(())?;
            // Bevy reads the `Pickable` of the entity that is hit.
            let unusual = bodys.filter(|own| *own.1 != default() && !marked.contains(entity));
            let mut sprite = batches.sprite_of(Member { own: &own, body: body.as_ref() })?;
            if is_overhead && sprite.billboard == Billboard::Upright {
                sprite.billboard = Billboard::Full;
            }
            let frames = batches.frames_of(entity);
            let hit = sprite.hit(frames, &seen_by, ray.origin, *ray.direction)?;
            let (position, normal) = (hit.world_position.into(), hit.world_normal.into());
            let data = HitData::new(id.camera, hit.depth, Some(position), Some(normal));
            shows(&sprite, images.get(&own.standee.image)?, hit.atlas_pixel)
                .then_some((unusual.map_or(entity, |body| body.0), data))
        };
        let layers = layers.unwrap_or_default();
        let seen = batches.iter().filter(|batch| layers.intersects(&batch.key.render_layers));
        let crossed = seen.flat_map(|batch| {
            batch.owners_where(move |own| batch.key.has_markers || is_overhead || is_crossed(own))
        });
        let in_range = crossed.filter(|&own| !batches.ranges.unseen.contains(&(id.camera, own)));
        let picks: Vec<_> = in_range.filter_map(pick).collect();
        if !picks.is_empty() {
            hits.write(PointerHits::new(id.pointer, picks, camera.order as f32));
        }
    }
}

/// An image whose pixels the CPU can't read counts as solid.
fn shows(sprite: &Sprite, image: &Image, [x, y]: [u32; 2]) -> bool {
    let alpha = image.get_color_at(x, y).map_or(1.0, |color| color.alpha());
    match sprite.style.unwrap_or_default().least_solid_alpha() {
        Some(least) => (255.0 * alpha).round() >= least.into(),
        None => alpha * sprite.opacity > LEAST_BLENDED_ALPHA,
    }
}
