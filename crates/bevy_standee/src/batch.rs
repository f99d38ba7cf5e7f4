//! The sprites that one draw shows.

use std::collections::BTreeMap;
use std::sync::Mutex;

use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bytemuck::Zeroable;
use standee::gpu::SpriteData;
use standee::{Aabb, Frame};

/// Sprites are uploaded in pages of this many.
pub(crate) const PAGE: usize = 256;

/// What the sprites of a batch have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BatchKey {
    pub image: AssetId<Image>,
    pub layout: Option<AssetId<TextureAtlasLayout>>,
    pub normal_map: Option<AssetId<Image>>,
    pub render_layers: RenderLayers,
    pub is_lit: bool,
    pub receives_shadows: bool,
}

/// A sprite, ready for its slot.
#[derive(Clone, Copy)]
pub(crate) struct Packed {
    data: SpriteData,
    world_bounds: Aabb,
    world_position: Vec3,
    layer: u8,
}

impl Packed {
    pub fn hidden() -> Self {
        Self {
            data: SpriteData::zeroed(),
            world_bounds: Aabb::EMPTY,
            world_position: Vec3::ZERO,
            layer: 0,
        }
    }

    #[inline]
    pub fn new(sprite: &standee::Sprite, frames: &[Frame]) -> Self {
        let data = SpriteData::new(sprite, frames.len());
        if data == SpriteData::zeroed() {
            return Self::hidden();
        }
        Self {
            data,
            world_bounds: sprite.world_bounds(frames),
            world_position: sprite.position.into(),
            layer: sprite.layer,
        }
    }
}

/// A see-through sprite, which is sorted and drawn by itself.
#[derive(Clone, Copy)]
pub(crate) struct Fading {
    pub entity: Entity,
    pub world_position: Vec3,
    pub layer: u8,
}

/// Sprites in slots. A sprite keeps its slot, so only changed pages are uploaded, and motion
/// vectors can compare a slot with its last frame.
pub(crate) struct Batch {
    /// Never reused.
    pub id: u64,
    pub key: BatchKey,
    /// Empty until the image or layout has loaded.
    pub frames: Vec<Frame>,
    pub frames_changed: bool,
    pub sprites: Vec<SpriteData>,
    pub changed_pages: Vec<bool>,
    pub fading: BTreeMap<u32, Fading>,
    owners: Vec<Option<Entity>>,
    world_bounds: Vec<Aabb>,
    known_union: Option<Aabb>,
    free_slots: Vec<u32>,
    /// Freed in this frame. A newcomer in one would seem to have jumped from the old sprite.
    resting_slots: Vec<u32>,
}

/// A batch that many threads write to at once.
pub(crate) struct SharedBatch<'a> {
    pub key: &'a BatchKey,
    pub frames: &'a [Frame],
    pages: Vec<Mutex<(&'a mut [SpriteData], &'a mut [Aabb], &'a mut bool)>>,
}

impl SharedBatch<'_> {
    /// Returns whether it did. A sprite that is or was fading needs [`Batch::write`].
    #[inline]
    pub fn try_write(&self, slot: u32, packed: &Packed) -> bool {
        let Ok(mut page) = self.pages[slot as usize / PAGE].lock() else {
            return false;
        };
        let ((sprites, world_bounds, has_changed), index) = (&mut *page, slot as usize % PAGE);
        let is_solid = !packed.data.is_fading() && !sprites[index].is_fading();
        if is_solid {
            (sprites[index], world_bounds[index]) = (packed.data, packed.world_bounds);
            **has_changed = true;
        }
        is_solid
    }
}

impl Batch {
    pub fn new(id: u64, key: BatchKey, frames: Vec<Frame>) -> Self {
        Self {
            id,
            key,
            frames,
            frames_changed: true,
            sprites: Vec::new(),
            changed_pages: Vec::new(),
            fading: BTreeMap::new(),
            owners: Vec::new(),
            world_bounds: Vec::new(),
            known_union: None,
            free_slots: Vec::new(),
            resting_slots: Vec::new(),
        }
    }

    pub fn share(&mut self) -> SharedBatch<'_> {
        let pages = (self.sprites.chunks_mut(PAGE))
            .zip(self.world_bounds.chunks_mut(PAGE))
            .zip(&mut self.changed_pages)
            .map(|((sprites, bounds), has_changed)| Mutex::new((sprites, bounds, has_changed)));
        SharedBatch {
            key: &self.key,
            frames: &self.frames,
            pages: pages.collect(),
        }
    }

    /// Follows the frame's last write.
    pub fn end_frame(&mut self) {
        if self.changed_pages.contains(&true) {
            self.known_union = None;
        }
    }

    pub fn begin_frame(&mut self) {
        self.frames_changed = false;
        if !self.resting_slots.is_empty() {
            let last_owned = self.owners.iter().rposition(Option::is_some);
            self.resize(last_owned.map_or(0, |slot| slot + 1));
            self.free_slots.append(&mut self.resting_slots);
            (self.free_slots).retain(|&slot| (slot as usize) < self.owners.len());
        }
        self.changed_pages.fill(false);
    }

    fn resize(&mut self, slot_count: usize) {
        self.owners.resize(slot_count, None);
        self.sprites.resize(slot_count, SpriteData::zeroed());
        self.world_bounds.resize(slot_count, Aabb::EMPTY);
        self.changed_pages.resize(slot_count.div_ceil(PAGE), true);
    }

    pub fn sprite_count(&self) -> usize {
        self.owners.len() - self.free_slots.len() - self.resting_slots.len()
    }

    pub fn owners(&self) -> impl Iterator<Item = Entity> {
        self.owners.iter().flatten().copied()
    }

    pub fn claim_slot(&mut self, entity: Entity) -> u32 {
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.resize(self.owners.len() + 1);
            self.owners.len() as u32 - 1
        });
        self.owners[slot as usize] = Some(entity);
        slot
    }

    pub fn release_slot(&mut self, slot: u32) {
        self.write(slot, &Packed::hidden());
        self.owners[slot as usize] = None;
        self.resting_slots.push(slot);
    }

    pub fn write(&mut self, slot: u32, packed: &Packed) {
        let index = slot as usize;
        if packed.data.is_fading()
            && let Some(entity) = self.owners[index]
        {
            let fading = Fading {
                entity,
                world_position: packed.world_position,
                layer: packed.layer,
            };
            self.fading.insert(slot, fading);
        } else if self.sprites[index].is_fading() {
            self.fading.remove(&slot);
        }
        self.sprites[index] = packed.data;
        self.world_bounds[index] = packed.world_bounds;
        self.changed_pages[index / PAGE] = true;
    }

    pub fn slot_bounds(&self, slot: u32) -> Aabb {
        self.world_bounds[slot as usize]
    }

    /// Holds all of its sprites.
    pub fn bounds(&mut self) -> Aabb {
        let all = self.world_bounds.iter().copied();
        *(self.known_union).get_or_insert_with(|| all.fold(Aabb::EMPTY, Aabb::union))
    }
}
