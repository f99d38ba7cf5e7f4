//! From sprite entities to batches. Only sprites that changed are touched.

use std::collections::BTreeMap;

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::query::QueryData;
use bevy::ecs::system::SystemParam;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use bevy::utils::Parallel;
use standee::{Aabb, Frame};

use crate::Standee;
use crate::batch::{Batch, BatchKey, Packed};
use crate::frames::FrameSources;

/// Where an entity's sprite is kept.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    entity: Entity,
    batch: u32,
    slot: u32,
}

#[inline]
fn place_of(places: &[Option<Place>], entity: Entity) -> Option<Place> {
    (*places.get(entity.index_u32() as usize)?).filter(|place| place.entity == entity)
}

/// Every sprite, by batch.
#[derive(Resource, Default)]
pub(crate) struct Batches {
    batches: Vec<Option<Batch>>,
    indices: BTreeMap<BatchKey, u32>,
    /// By entity index. A component would be copied along with a cloned or saved entity.
    places: Vec<Option<Place>>,
    next_id: u64,
}

impl Batches {
    pub fn iter(&self) -> impl Iterator<Item = &Batch> {
        self.batches.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Batch> {
        self.batches.iter_mut().flatten()
    }

    pub fn is_empty(&self) -> bool {
        self.indices.is_empty()
    }

    /// The world bounds of an entity's sprite, if it has one.
    pub fn sprite_bounds(&self, entity: Entity) -> Option<Aabb> {
        let (place, batch) = self.find(entity)?;
        Some(batch.slot_bounds(place.slot))
    }

    fn find(&self, entity: Entity) -> Option<(Place, &Batch)> {
        let place = place_of(&self.places, entity)?;
        Some((place, self.batches[place.batch as usize].as_ref()?))
    }

    fn remove(&mut self, entity: Entity) {
        let place = self.places.get_mut(entity.index_u32() as usize);
        if let Some(place) = place.and_then(|place| place.take_if(|place| place.entity == entity))
            && let Some(batch) = &mut self.batches[place.batch as usize]
        {
            batch.release_slot(place.slot);
        }
    }

    /// Moves a sprite to the batch that it now belongs in, and packs it.
    fn place(&mut self, sprite: &SpriteEntityItem, sources: &FrameSources) {
        let key = sprite.key();
        if (self.find(sprite.entity)).is_none_or(|(_, batch)| batch.key != key) {
            self.remove(sprite.entity);
            let batch = self.index_of(key, sources);
            let slot =
                (self.batches[batch as usize].as_mut()).map(|own| own.claim_slot(sprite.entity));
            let (entity, index) = (sprite.entity, sprite.entity.index_u32() as usize);
            if self.places.len() <= index {
                self.places.resize(index + 1, None);
            }
            self.places[index] = slot.map(|slot| Place {
                entity,
                batch,
                slot,
            });
        }
        self.repack(sprite, Vec2::ZERO);
    }

    fn repack(&mut self, sprite: &SpriteEntityItem, group_reach: Vec2) {
        if let Some(place) = place_of(&self.places, sprite.entity)
            && let Some(batch) = &mut self.batches[place.batch as usize]
        {
            batch.write(place.slot, &sprite.pack(&batch.frames, group_reach));
        }
    }

    fn index_of(&mut self, key: BatchKey, sources: &FrameSources) -> u32 {
        *self.indices.entry(key).or_insert_with_key(|key| {
            let index = (self.batches.iter().position(Option::is_none)).unwrap_or_else(|| {
                self.batches.push(None);
                self.batches.len() - 1
            });
            self.next_id += 1;
            self.batches[index] = Some(Batch::new(self.next_id, key.clone(), sources.frames(key)));
            index as u32
        })
    }

    fn drop_empty(&mut self) {
        for batch in &mut self.batches {
            if let Some(empty) = batch.take_if(|batch| batch.sprite_count() == 0) {
                self.indices.remove(&empty.key);
            }
        }
    }
}

#[derive(QueryData)]
pub(crate) struct SpriteEntity {
    entity: Entity,
    standee: &'static Standee,
    transform: &'static GlobalTransform,
    visibility: &'static InheritedVisibility,
    render_layers: Option<&'static RenderLayers>,
    casts_nothing: Has<NotShadowCaster>,
    receives_nothing: Has<NotShadowReceiver>,
}

impl SpriteEntityItem<'_, '_> {
    #[inline]
    fn key(&self) -> BatchKey {
        let standee = self.standee;
        BatchKey {
            image: standee.image.id(),
            layout: (standee.texture_atlas.as_ref()).map(|atlas| atlas.layout.id()),
            normal_map: standee.normal_map.as_ref().map(Handle::id),
            render_layers: self.render_layers.cloned().unwrap_or_default(),
            is_lit: !standee.unlit,
            receives_shadows: !self.receives_nothing,
        }
    }

    #[inline]
    fn pack(&self, frames: &[Frame], group_reach: Vec2) -> Packed {
        if !self.visibility.get() {
            return Packed::hidden();
        }
        let mut sprite = self.standee.to_sprite(self.transform);
        sprite.group_reach = group_reach.into();
        if self.casts_nothing {
            sprite.caster = standee::Caster::None;
        }
        Packed::new(&sprite, frames)
    }
}

type SpriteChanged = Or<(
    Changed<Standee>,
    Changed<GlobalTransform>,
    Changed<InheritedVisibility>,
    Changed<RenderLayers>,
    Changed<NotShadowCaster>,
    Changed<NotShadowReceiver>,
)>;

#[derive(SystemParam)]
pub(crate) struct Removals<'w, 's> {
    sprites: RemovedComponents<'w, 's, Standee>,
    render_layers: RemovedComponents<'w, 's, RenderLayers>,
    casting: RemovedComponents<'w, 's, NotShadowCaster>,
    receiving: RemovedComponents<'w, 's, NotShadowReceiver>,
}

pub(crate) fn pack_sprites(
    mut batches: ResMut<Batches>,
    mut sources: FrameSources,
    mut removals: Removals,
    sprites: Query<SpriteEntity>,
    changed: Query<SpriteEntity, SpriteChanged>,
    parents: Query<(Entity, Ref<Children>), With<Standee>>,
    mut left_over: Local<Parallel<Vec<Entity>>>,
    mut unplaced: Local<Vec<Entity>>,
) {
    let batches = &mut *batches;
    batches.iter_mut().for_each(Batch::begin_frame);
    for entity in removals.sprites.read() {
        batches.remove(entity);
    }
    unplaced.clear();
    unplaced.extend(removals.render_layers.read());
    unplaced.extend(removals.casting.read().chain(removals.receiving.read()));
    sources.refresh();
    for batch in (batches.iter_mut()).filter(|batch| sources.have_changed(&batch.key)) {
        let frames = sources.frames(&batch.key);
        if frames != batch.frames {
            (batch.frames, batch.frames_changed) = (frames, true);
            unplaced.extend(batch.owners());
        }
    }

    let shared = batches
        .batches
        .iter_mut()
        .map(|batch| batch.as_mut().map(Batch::share));
    let shared: Vec<_> = shared.collect();
    changed.par_iter().for_each(|sprite| {
        let is_written = place_of(&batches.places, sprite.entity).is_some_and(|place| {
            (shared[place.batch as usize].as_ref()).is_some_and(|batch| {
                *batch.key == sprite.key()
                    && batch.try_write(place.slot, &sprite.pack(batch.frames, Vec2::ZERO))
            })
        });
        if !is_written {
            left_over.borrow_local_mut().push(sprite.entity);
        }
    });
    left_over.drain_into(&mut unplaced);
    // Sorted, so that which of two sprites at one depth shows doesn't depend on the threads.
    unplaced.sort_unstable_by_key(|entity| entity.index_u32());
    for sprite in sprites.iter_many(&*unplaced) {
        batches.place(&sprite, &sources);
    }

    for (parent, children) in &parents {
        let members = || {
            let layers = sprites.iter_many(&*children);
            (layers.filter(|child| child.standee.layer > 0)).chain(sprites.get(parent))
        };
        let was_packed = |member: SpriteEntityItem| {
            let by_index = |entity: &Entity| entity.index_u32();
            changed.contains(member.entity)
                || (unplaced.binary_search_by_key(&by_index(&member.entity), by_index)).is_ok()
        };
        if members().nth(1).is_some() && (children.is_changed() || members().any(was_packed)) {
            let reaches = members().filter_map(|member| {
                let frames = &batches.find(member.entity)?.1.frames;
                Some(
                    member
                        .standee
                        .to_sprite(member.transform)
                        .reach(frames)
                        .into(),
                )
            });
            let group_reach = reaches.fold(Vec2::ZERO, Vec2::max);
            members().for_each(|member| batches.repack(&member, group_reach));
        }
    }
    batches.iter_mut().for_each(Batch::end_frame);
    batches.drop_empty();
}
