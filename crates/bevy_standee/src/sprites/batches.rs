//! The table of all batches, and of where each sprite is in them.

use std::collections::BTreeMap;

use bevy::ecs::entity::EntityHashMap;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use standee::gpu::Spread;
use standee::{Aabb, Frame, Sprite};

use super::art::Gallery;
use super::batch::{Batch, BatchKey, PAGE};
use super::frames::FrameSources;
use super::member::Member;

/// Of missing frames. An index that runs away would otherwise fill the log.
const MOST_WARNINGS: usize = 100;

/// Where an entity's sprite is kept.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    entity: Entity,
    pub batch: u32,
    pub slot: u32,
    pub art: u32,
    /// Where its art's frames began in their collage, when it was last placed.
    first_frame: u32,
}

#[inline]
pub(super) fn place_of(places: &[Option<Place>], entity: Entity) -> Option<Place> {
    (*places.get(entity.index_u32() as usize)?).filter(|place| place.entity == entity)
}

/// What sprites' `VisibilityRange`s come to. A layer that has none has its parent's.
#[derive(Default)]
pub(crate) struct Ranges {
    /// For each sprite that has a range, the share of its opacity that is left.
    pub shares: EntityHashMap<f32>,
    /// Those whose share has changed in this frame.
    pub changed: Vec<Entity>,
    /// Each camera, with a sprite that only other cameras see.
    pub unseen: Vec<(Entity, Entity)>,
}

impl Ranges {
    pub fn share_of(&self, sprite: Entity) -> f32 {
        self.shares.get(&sprite).copied().unwrap_or(1.0)
    }
}

/// Every sprite, by batch.
#[derive(Resource, Default)]
pub(crate) struct Batches {
    pub(super) batches: Vec<Option<Batch>>,
    pub gallery: Gallery,
    indices: BTreeMap<BatchKey, u32>,
    /// By entity index. A component would be copied along with a cloned or saved entity.
    pub(super) places: Vec<Option<Place>>,
    pub ranges: Ranges,
    /// Sprites that show their old art until their new has loaded, and the frame of it.
    pub(super) waiting: EntityHashMap<u32>,
    /// The frames that sprites have asked for and their images lack.
    missing_frames: HashSet<(AssetId<Image>, u32)>,
    /// Those that are new in this frame, each with its sprite and the count that there are.
    pub(super) newly_missing: Vec<(Entity, u32, usize)>,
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

    /// Holds all casters that lean by up to `min_length`. `None` if that isn't known: hooks may move
    /// them anywhere, and more than a page of sprites aren't worth measuring.
    pub fn caster_bounds(&self, min_length: f32) -> Option<Aabb> {
        let mut all = Spread::EMPTY;
        for batch in self.iter() {
            if batch.key.material.is_some() || batch.sprites.len() > PAGE {
                return None;
            }
            let each = (0..batch.sprites.len()).filter_map(|slot| batch.spread_of(slot));
            each.for_each(|own| all.include(own));
        }
        Some(all.world_bounds(min_length).unwrap_or(Aabb::EMPTY))
    }

    /// The id of the batch that an entity's sprite is in, and its slot there.
    pub fn slot_of(&self, entity: Entity) -> Option<(u64, u32)> {
        self.find(entity).map(|(place, batch)| (batch.id, place.slot))
    }

    fn find(&self, entity: Entity) -> Option<(Place, &Batch)> {
        let place = place_of(&self.places, entity)?;
        Some((place, self.batches[place.batch as usize].as_ref()?))
    }

    pub(super) fn remove(&mut self, entity: Entity) {
        let place = self.places.get_mut(entity.index_u32() as usize);
        if let Some(place) = place.and_then(|place| place.take_if(|place| place.entity == entity))
            && let Some(batch) = &mut self.batches[place.batch as usize]
        {
            batch.release_slot(place.slot, &self.gallery[place.art]);
            self.gallery.leave(place.art);
        }
    }

    /// Moves a sprite to the art and the batch that it now belongs in.
    pub(super) fn place(&mut self, member: Member, sources: &FrameSources) {
        let (entity, mut key) = (member.own.entity, member.art_key());
        if let Some((place, batch)) = self.find(entity)
            && self.gallery[place.art].key.image != key.image
            && sources.is_loading(key.image)
        {
            let frame = batch.sprites[place.slot as usize].frame();
            self.waiting.insert(entity, frame.saturating_sub(place.first_frame));
            key = self.gallery[place.art].key;
        }
        let art = self.gallery.join(key, member.own.standee, sources);
        let batch = self.index_of(member.batch_key(&self.gallery[art]));
        let kept = place_of(&self.places, entity).filter(|place| place.batch == batch);
        match kept {
            Some(place) => self.gallery.leave(place.art),
            None => self.remove(entity),
        }
        let index = entity.index_u32() as usize;
        if self.places.len() <= index {
            self.places.resize(index + 1, None);
        }
        let first_frame = self.gallery[art].pasted.frames.start as u32;
        self.places[index] = self.batches[batch as usize].as_mut().map(|own| {
            let slot = kept.map_or_else(|| own.free_slot(), |place| place.slot);
            own.own(slot, entity, art);
            Place { entity, batch, slot, art, first_frame }
        });
    }

    /// The frames of an entity's art.
    pub fn frames_of(&self, entity: Entity) -> &[Frame] {
        place_of(&self.places, entity).map_or(&[], |place| &self.gallery[place.art].frames)
    }

    /// A placed member's sprite, or `None` if it is hidden.
    pub fn sprite_of(&self, member: Member) -> Option<Sprite> {
        let body_frames = member.body.map_or(0, |body| self.frames_of(body.entity).len());
        let mut sprite = member.sprite(self.frames_of(member.own.entity), body_frames)?;
        sprite.frame = self.waiting.get(&member.own.entity).map_or(sprite.frame, |&held| held);
        sprite.opacity *= self.ranges.share_of(member.own.entity);
        Some(sprite)
    }

    pub(super) fn write(&mut self, entity: Entity, sprite: Option<&Sprite>) {
        if let Some(place) = place_of(&self.places, entity)
            && let Some(batch) = &mut self.batches[place.batch as usize]
        {
            let art = &self.gallery[place.art];
            batch.write(place.slot, sprite, art);
            let count = art.frames.len();
            if let Some(frame) =
                sprite.and_then(|own| own.missing_frame(count)).filter(|_| count > 0)
                && self.missing_frames.len() < MOST_WARNINGS
                && self.missing_frames.insert((art.key.image, frame))
            {
                self.newly_missing.push((entity, frame, count));
            }
        }
    }

    /// Packs a body and its layers as one character.
    pub(super) fn pack_character(&mut self, members: &[Member], sources: &FrameSources) {
        members.iter().for_each(|&member| self.place(member, sources));
        let sprites: Vec<_> = members.iter().map(|&member| self.sprite_of(member)).collect();
        let (mut group_reach, mut over_ground) = (Vec2::ZERO, 0.0_f32);
        for (member, sprite) in members.iter().zip(&sprites) {
            if let Some(sprite) = sprite {
                group_reach =
                    group_reach.max(sprite.reach(self.frames_of(member.own.entity)).into());
                over_ground = over_ground.max(sprite.style.map_or(0.0, |style| style.over_ground));
            }
        }
        for (member, mut sprite) in members.iter().zip(sprites) {
            if let Some(sprite) = &mut sprite {
                sprite.group_reach = group_reach.into();
                if over_ground > 0.0 {
                    sprite.style_mut().over_ground = over_ground;
                }
            }
            self.write(member.own.entity, sprite.as_ref());
        }
    }

    fn index_of(&mut self, key: BatchKey) -> u32 {
        *self.indices.entry(key).or_insert_with_key(|key| {
            let index = self.batches.iter().position(Option::is_none).unwrap_or_else(|| {
                self.batches.push(None);
                self.batches.len() - 1
            });
            self.next_id += 1;
            self.batches[index] = Some(Batch::new(self.next_id, key.clone()));
            index as u32
        })
    }

    pub(super) fn drop_empty(&mut self) {
        for batch in &mut self.batches {
            if let Some(empty) = batch.take_if(|batch| batch.sprite_count() == 0) {
                self.indices.remove(&empty.key);
            }
        }
        self.gallery.end_frame();
    }
}
