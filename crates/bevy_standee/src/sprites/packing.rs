//! From sprite entities to batches. Only sprites that changed are touched.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use bevy::utils::Parallel;

use super::batch::Batch;
use super::batches::{Batches, place_of};
use super::frames::FrameSources;
use super::layer::SpriteLayer;
use super::material::MaterialId;
use super::member::{Member, SpriteChanged, SpriteEntity, SpriteEntityItem};
use super::standee::Standee;
use super::style::{SeenOpacity, SpriteArt, SpriteLook, SpriteMarker, SpritePose, SpriteRegion};
use crate::base::version::Found;

#[derive(SystemParam)]
pub(super) struct Removals<'w, 's> {
    sprites: RemovedComponents<'w, 's, Standee>,
    disabled: Query<'w, 's, Entity, (With<Standee>, Added<Disabled>)>,
    enabled: RemovedComponents<'w, 's, Disabled>,
    render_layers: RemovedComponents<'w, 's, RenderLayers>,
    casting: RemovedComponents<'w, 's, NotShadowCaster>,
    receiving: RemovedComponents<'w, 's, NotShadowReceiver>,
    art: RemovedComponents<'w, 's, SpriteArt>,
    poses: RemovedComponents<'w, 's, SpritePose>,
    regions: RemovedComponents<'w, 's, SpriteRegion>,
    looks: RemovedComponents<'w, 's, SpriteLook>,
    materials: RemovedComponents<'w, 's, MaterialId>,
    layers: RemovedComponents<'w, 's, SpriteLayer>,
    markers: RemovedComponents<'w, 's, SpriteMarker>,
    seen_opacities: RemovedComponents<'w, 's, SeenOpacity>,
}

pub(super) fn pack_sprites(
    mut batches: ResMut<Batches>,
    mut sources: FrameSources,
    mut removals: Removals,
    sprites: Query<SpriteEntity>,
    changed: Query<SpriteEntity, SpriteChanged>,
    parents: Query<(Entity, Ref<Children>), With<Standee>>,
    child_of: Query<&ChildOf>,
    mut left_over: Local<Parallel<Vec<Entity>>>,
    mut unplaced: Local<Vec<Entity>>,
) {
    let batches = &mut *batches;
    batches.iter_mut().for_each(Batch::begin_frame);
    for entity in removals.sprites.read().chain(&removals.disabled) {
        batches.remove(entity);
    }
    unplaced.clear();
    unplaced.extend(removals.render_layers.read().chain(removals.enabled.read()));
    unplaced.extend(removals.casting.read().chain(removals.receiving.read()));
    unplaced.extend(removals.art.read().chain(removals.poses.read()));
    unplaced.extend(removals.looks.read().chain(removals.materials.read()));
    unplaced.extend(removals.regions.read().chain(batches.ranges.changed.iter().copied()));
    unplaced.extend(removals.layers.read().chain(removals.markers.read()));
    unplaced.extend(removals.seen_opacities.read().chain(batches.waiting.drain().map(|own| own.0)));
    sources.refresh();
    let changed_art = batches.gallery.begin_frame(&sources);
    let owners = batches.iter().filter(|_| !changed_art.is_empty()).flat_map(Batch::owners);
    unplaced
        .extend(owners.filter(|own| changed_art.binary_search(&own.1).is_ok()).map(|own| own.0));

    let shared = batches.batches.iter_mut().map(|batch| batch.as_mut().map(Batch::share));
    let shared: Vec<_> = shared.collect();
    changed.par_iter().for_each(|sprite| {
        let is_written = place_of(&batches.places, sprite.entity).is_some_and(|place| {
            shared[place.batch as usize].as_ref().is_some_and(|batch| {
                let (member, art) = (Member::alone(&sprite), &batches.gallery[place.art]);
                sprite.standee.layer == 0
                    && !batches.ranges.shares.contains_key(&sprite.entity)
                    && art.key == member.art_key()
                    && *batch.key == member.batch_key(art)
                    && batch.try_write(place.slot, member.sprite(&art.frames, 0).as_ref(), art)
            })
        });
        if !is_written {
            left_over.borrow_local_mut().push(sprite.entity);
        }
    });
    left_over.drain_into(&mut unplaced);
    // Sorted, so that which of two sprites at one depth shows doesn't depend on the threads.
    unplaced.sort_unstable_by_key(|entity| entity.index_u32());
    let is_layer = |sprite: &SpriteEntityItem| {
        let parent = child_of.get(sprite.entity).map(ChildOf::parent);
        sprite.standee.layer > 0 && parent.is_ok_and(|parent| sprites.contains(parent))
    };
    for sprite in sprites.iter_many(&*unplaced).found().filter(|sprite| !is_layer(sprite)) {
        let member = Member::alone(&sprite);
        batches.place(member, &sources);
        batches.write(sprite.entity, batches.sprite_of(member).as_ref());
    }

    let has_changed = |sprite: &SpriteEntityItem| {
        let by_index = |entity: &Entity| entity.index_u32();
        changed.contains(sprite.entity)
            || unplaced.binary_search_by_key(&by_index(&sprite.entity), by_index).is_ok()
    };
    for (parent, children) in &parents {
        let Ok(body) = sprites.get(parent) else {
            continue;
        };
        let layers =
            || sprites.iter_many(&*children).found().filter(|child| child.standee.layer > 0);
        if children.is_changed() || has_changed(&body) || layers().any(|own| has_changed(&own)) {
            let layers: Vec<_> = layers().collect();
            let layers = layers.iter().map(|own| Member { own, body: Some(&body) });
            // A layer of a layer is packed with its parent, but that one stays with its own.
            let own = (!is_layer(&body)).then(|| Member::alone(&body));
            let members: Vec<_> = own.into_iter().chain(layers).collect();
            if members.iter().any(|member| member.body.is_some()) {
                batches.pack_character(&members, &sources);
            }
        }
    }
    batches.iter_mut().for_each(Batch::end_frame);
    batches.drop_empty();
}

pub(super) fn warn_of_missing_frames(
    mut batches: ResMut<Batches>,
    sprites: Query<(NameOrEntity, &Standee)>,
) {
    for (entity, frame, count) in batches.newly_missing.drain(..) {
        if let Ok((name, standee)) = sprites.get(entity) {
            let image = standee.image.path().map_or("its sheet".into(), ToString::to_string);
            warn!(
                "The sprite {name} needs frame {frame}, but {image} has only {count}, numbered from 0."
            );
        }
    }
}
