//! The sprites that one draw shows.

use std::collections::BTreeMap;
use std::sync::Mutex;

use bevy::asset::UntypedAssetId;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bytemuck::Zeroable;
use standee::gpu::{Spread, SpriteData, StyleData};
use standee::{Aabb, Blending, Frame, Mips, Sprite};

/// Sprites are uploaded in pages of this many.
pub(crate) const PAGE: usize = 256;

/// What the sprites of a batch have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BatchKey {
    pub image: AssetId<Image>,
    pub layout: Option<AssetId<TextureAtlasLayout>>,
    /// The corner and size of the part of each frame that is shown.
    pub rect: Option<[[u32; 2]; 2]>,
    pub normal_map: Option<AssetId<Image>>,
    pub glow_map: Option<AssetId<Image>>,
    pub material: Option<UntypedAssetId>,
    /// For filtered sprites, the least solid alpha that their reductions are made for.
    pub mips: Option<Option<u8>>,
    pub render_layers: RenderLayers,
    pub is_lit: bool,
    pub receives_shadows: bool,
}

/// A sprite, ready for its slot.
struct Packed {
    data: SpriteData,
    world_bounds: Aabb,
}

impl Packed {
    /// `None` is one that is hidden.
    #[inline]
    fn new(sprite: Option<&Sprite>, frames: &[Frame]) -> Self {
        let data = sprite.map_or_else(SpriteData::zeroed, |own| SpriteData::new(own, frames.len()));
        let sprite = sprite.filter(|_| data != SpriteData::zeroed());
        Self {
            data,
            world_bounds: sprite.map_or(Aabb::EMPTY, |sprite| sprite.world_bounds(frames)),
        }
    }
}

/// A see-through sprite, which is sorted by itself.
#[derive(Clone, Copy)]
pub(crate) struct Fading {
    pub entity: Entity,
    pub world_position: Vec3,
    pub blending: Blending,
}

/// Sprites in slots. A sprite keeps its slot, so only changed pages are uploaded, and motion
/// vectors can compare a slot with its last frame.
pub(crate) struct Batch {
    /// Never reused.
    pub id: u64,
    pub key: BatchKey,
    /// Empty until the image or layout has loaded.
    pub frames: Vec<Frame>,
    pub mips: Option<Mips>,
    pub frames_changed: bool,
    pub sprites: Vec<SpriteData>,
    /// Empty until one of its sprites is styled, and then one for each.
    pub styles: Vec<StyleData>,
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
    has_styles: bool,
    pages: Vec<Mutex<(&'a mut [SpriteData], &'a mut [Aabb], &'a mut bool)>>,
}

impl SharedBatch<'_> {
    /// Returns whether it did. A sprite that is or was fading or styled needs [`Batch::write`].
    #[inline]
    pub fn try_write(&self, slot: u32, sprite: Option<&Sprite>) -> bool {
        if self.has_styles || sprite.is_some_and(Sprite::is_styled) {
            return false;
        }
        let packed = Packed::new(sprite, self.frames);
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
    pub fn new(id: u64, key: BatchKey, (frames, mips): (Vec<Frame>, Option<Mips>)) -> Self {
        Self {
            id,
            key,
            frames,
            mips,
            frames_changed: true,
            styles: Vec::new(),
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
            has_styles: !self.styles.is_empty(),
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
        if !self.styles.is_empty() {
            self.styles.resize(slot_count.max(1), default());
        }
        self.world_bounds.resize(slot_count, Aabb::EMPTY);
        self.changed_pages.resize(slot_count.div_ceil(PAGE), true);
    }

    pub fn sprite_count(&self) -> usize {
        self.owners.len() - self.free_slots.len() - self.resting_slots.len()
    }

    pub fn owners(&self) -> impl Iterator<Item = Entity> {
        self.owners.iter().flatten().copied()
    }

    /// The owners of the drawn sprites whose bounds pass a test.
    #[cfg(feature = "picking")]
    pub fn owners_where(&self, test: impl Fn(&Aabb) -> bool) -> impl Iterator<Item = Entity> {
        let slots = self.owners.iter().zip(&self.world_bounds);
        slots.filter_map(move |(owner, bounds)| owner.filter(|_| bounds.is_valid() && test(bounds)))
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
        self.write(slot, None);
        self.owners[slot as usize] = None;
        self.resting_slots.push(slot);
    }

    /// `None` hides the slot.
    pub fn write(&mut self, slot: u32, sprite: Option<&Sprite>) {
        let (index, packed) = (slot as usize, Packed::new(sprite, &self.frames));
        if let Some(sprite) = sprite
            && (sprite.is_styled() || self.key.material.is_some() || !self.styles.is_empty())
        {
            self.styles.resize(self.sprites.len(), default());
            self.styles[index] = StyleData::new(sprite);
        }
        if packed.data.is_fading()
            && let Some((entity, sprite)) = self.owners[index].zip(sprite)
        {
            let fading = Fading {
                entity,
                world_position: sprite.position.into(),
                blending: sprite.blending(),
            };
            self.fading.insert(slot, fading);
        } else if self.sprites[index].is_fading() {
            self.fading.remove(&slot);
        }
        self.sprites[index] = packed.data;
        self.world_bounds[index] = packed.world_bounds;
        self.changed_pages[index / PAGE] = true;
    }

    /// The slots of the pages that have changed in this frame.
    pub fn changed_slots(&self) -> impl Iterator<Item = usize> {
        let pages = (0..).step_by(PAGE).zip(&self.changed_pages);
        pages.flat_map(|(first, &has_changed)| first..first + PAGE * usize::from(has_changed))
    }

    /// `None` if the slot is hidden.
    #[inline]
    pub fn spread_of(&self, slot: usize) -> Option<Spread> {
        let bounds = self.world_bounds[slot];
        // The pivot is somewhere in the bounds, so their whole diagonal is enough.
        let radius = 2.0 * Vec3::from(bounds.half_size()).length();
        bounds
            .is_valid()
            .then(|| Spread::of_one(bounds.center(), radius))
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
