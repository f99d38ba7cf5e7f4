//! The sprites that one draw shows.

use std::sync::Mutex;

use bevy::asset::UntypedAssetId;
use bevy::camera::visibility::RenderLayers;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bytemuck::Zeroable;
use standee::gpu::{Spread, SpriteData, StyleData, changed_slots};
use standee::{Aabb, Blending, Sprite};

use super::art::Art;

/// Sprites are uploaded in pages of this many.
pub(crate) const PAGE: usize = 256;

/// What the sprites of a batch have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BatchKey {
    pub collage: u64,
    pub material: Option<UntypedAssetId>,
    /// Filtering takes the styled shaders, which the collage's other sprites needn't pay for.
    pub is_filtered: bool,
    pub render_layers: RenderLayers,
    pub is_lit: bool,
    pub receives_shadows: bool,
    pub has_silhouettes: bool,
    pub has_markers: bool,
}

/// A sprite, ready for its slot.
struct Packed {
    data: SpriteData,
    style: Option<StyleData>,
    fading: Option<Blending>,
    world_bounds: Aabb,
}

impl Packed {
    /// `None` is one that is hidden. With `has_styles`, even a plain one gets a style.
    #[inline]
    fn new(sprite: Option<&Sprite>, art: &Art, has_styles: bool) -> Self {
        let frames = &art.frames;
        let data = sprite.map_or_else(SpriteData::zeroed, |own| SpriteData::new(own, frames.len()));
        let sprite = sprite.filter(|_| data != SpriteData::zeroed());
        let styled = sprite.filter(|sprite| has_styles || sprite.is_styled());
        Self {
            data: sprite.map_or(data, |_| data.after_frames(art.pasted.frames.start as u16)),
            style: styled.map(StyleData::new),
            fading: sprite.and_then(|sprite| Blending::of(sprite, &data)),
            world_bounds: sprite.map_or(Aabb::EMPTY, |sprite| sprite.world_bounds(frames)),
        }
    }
}

/// Sprites in slots. A sprite keeps its slot, so only changed pages are uploaded, and motion
/// vectors can compare a slot with its last frame.
pub(crate) struct Batch {
    /// Never reused.
    pub id: u64,
    pub key: BatchKey,
    pub sprites: Vec<SpriteData>,
    /// Empty until it has a material or a styled sprite, and then one for each.
    pub styles: Vec<StyleData>,
    pub changed_pages: Vec<bool>,
    /// Empty while none of its sprites is see-through, and otherwise one for each.
    fading: Vec<Option<Blending>>,
    /// Each with the index of its art.
    owners: Vec<Option<(Entity, u32)>>,
    world_bounds: Vec<Aabb>,
    known_unions: Option<Vec<Aabb>>,
    free_slots: Vec<u32>,
    /// Freed in this frame. A newcomer in one would seem to have jumped from the old sprite.
    resting_slots: Vec<u32>,
}

/// One page's part of a batch's lists.
struct Page<'a> {
    sprites: &'a mut [SpriteData],
    /// Empty if the batch's are.
    styles: &'a mut [StyleData],
    fading: &'a mut [Option<Blending>],
    world_bounds: &'a mut [Aabb],
    has_changed: &'a mut bool,
}

impl Page<'_> {
    #[inline]
    fn write(&mut self, slot: u32, packed: Packed) {
        let index = slot as usize % PAGE;
        (self.sprites[index], self.world_bounds[index]) = (packed.data, packed.world_bounds);
        if let Some((own, style)) = self.styles.get_mut(index).zip(packed.style) {
            *own = style;
        }
        if let Some(own) = self.fading.get_mut(index) {
            *own = packed.fading;
        }
        *self.has_changed = true;
    }
}

/// A batch that many threads write to at once.
pub(crate) struct SharedBatch<'a> {
    pub key: &'a BatchKey,
    has_styles: bool,
    has_fading: bool,
    pages: Vec<Mutex<Page<'a>>>,
}

impl SharedBatch<'_> {
    /// Returns whether it did. A batch's first styled or fading sprite needs [`Batch::write`], and one
    /// that lacks a frame needs a warning.
    #[inline]
    pub fn try_write(&self, slot: u32, sprite: Option<&Sprite>, art: &Art) -> bool {
        let packed = Packed::new(sprite, art, self.has_styles);
        let has_room = (self.has_styles || packed.style.is_none())
            && (self.has_fading || packed.fading.is_none())
            && sprite.is_none_or(|own| own.missing_frame(art.frames.len()).is_none());
        let page = self.pages[slot as usize / PAGE].lock().ok();
        let written = page.filter(|_| has_room).map(|mut page| page.write(slot, packed));
        written.is_some()
    }
}

impl Batch {
    pub fn new(id: u64, key: BatchKey) -> Self {
        let styles = vec![default(); usize::from(key.material.is_some())];
        Self {
            id,
            key,
            styles,
            sprites: Vec::new(),
            changed_pages: Vec::new(),
            fading: Vec::new(),
            owners: Vec::new(),
            world_bounds: Vec::new(),
            known_unions: None,
            free_slots: Vec::new(),
            resting_slots: Vec::new(),
        }
    }

    pub fn share(&mut self) -> SharedBatch<'_> {
        let (has_styles, has_fading) = (!self.styles.is_empty(), !self.fading.is_empty());
        let mut styles = self.styles.chunks_mut(PAGE);
        let mut fading = self.fading.chunks_mut(PAGE);
        let pages = self
            .sprites
            .chunks_mut(PAGE)
            .zip(self.world_bounds.chunks_mut(PAGE))
            .zip(&mut self.changed_pages)
            .map(|((sprites, world_bounds), has_changed)| Page {
                sprites,
                styles: styles.next().unwrap_or_default(),
                fading: fading.next().unwrap_or_default(),
                world_bounds,
                has_changed,
            });
        SharedBatch {
            key: &self.key,
            has_styles,
            has_fading,
            pages: pages.map(Mutex::new).collect(),
        }
    }

    /// Follows the frame's last write.
    pub fn end_frame(&mut self) {
        if self.changed_pages.contains(&true) {
            self.known_unions = None;
            if self.fading.iter().all(Option::is_none) {
                self.fading.clear();
            }
        }
    }

    pub fn begin_frame(&mut self) {
        if !self.resting_slots.is_empty() {
            let last_owned = self.owners.iter().rposition(Option::is_some);
            self.resize(last_owned.map_or(0, |slot| slot + 1));
            self.free_slots.append(&mut self.resting_slots);
            self.free_slots.retain(|&slot| (slot as usize) < self.owners.len());
        }
        self.changed_pages.fill(false);
    }

    fn resize(&mut self, slot_count: usize) {
        self.owners.resize(slot_count, None);
        self.sprites.resize(slot_count, SpriteData::zeroed());
        if !self.styles.is_empty() {
            self.styles.resize(slot_count.max(1), default());
        }
        if !self.fading.is_empty() {
            self.fading.resize(slot_count, None);
        }
        self.world_bounds.resize(slot_count, Aabb::EMPTY);
        self.changed_pages.resize(slot_count.div_ceil(PAGE), true);
    }

    pub fn sprite_count(&self) -> usize {
        self.owners.len() - self.free_slots.len() - self.resting_slots.len()
    }

    /// Each with the index of its art.
    pub fn owners(&self) -> impl Iterator<Item = (Entity, u32)> {
        self.owners.iter().flatten().copied()
    }

    /// The owners of the drawn sprites whose bounds pass a test.
    #[cfg(feature = "picking")]
    pub fn owners_where(&self, test: impl Fn(&Aabb) -> bool) -> impl Iterator<Item = Entity> {
        let slots = self.owners.iter().zip(&self.world_bounds);
        let passed = slots.filter(move |(_, bounds)| bounds.is_valid() && test(bounds));
        passed.filter_map(|(owner, _)| Some(owner.as_ref()?.0))
    }

    /// The caller [owns](Self::own) it next.
    pub fn free_slot(&mut self) -> u32 {
        self.free_slots.pop().unwrap_or_else(|| {
            self.resize(self.owners.len() + 1);
            self.owners.len() as u32 - 1
        })
    }

    pub fn own(&mut self, slot: u32, entity: Entity, art: u32) {
        self.owners[slot as usize] = Some((entity, art));
    }

    pub fn release_slot(&mut self, slot: u32, art: &Art) {
        self.write(slot, None, art);
        self.owners[slot as usize] = None;
        self.resting_slots.push(slot);
    }

    /// `None` hides the slot.
    pub fn write(&mut self, slot: u32, sprite: Option<&Sprite>, art: &Art) {
        let packed = Packed::new(sprite, art, !self.styles.is_empty());
        if packed.style.is_some() {
            self.styles.resize(self.sprites.len(), default());
        }
        if packed.fading.is_some() {
            self.fading.resize(self.sprites.len(), None);
        }
        let first = slot as usize / PAGE * PAGE;
        let mut page = Page {
            sprites: &mut self.sprites[first..],
            styles: self.styles.get_mut(first..).unwrap_or_default(),
            fading: self.fading.get_mut(first..).unwrap_or_default(),
            world_bounds: &mut self.world_bounds[first..],
            has_changed: &mut self.changed_pages[first / PAGE],
        };
        page.write(slot, packed);
    }

    /// Its see-through sprites, with their slots.
    pub fn fading(&self) -> impl Iterator<Item = (u32, Blending)> {
        (0..).zip(&self.fading).filter_map(|(slot, fading)| Some((slot, (*fading)?)))
    }

    /// The slots of the pages that have changed in this frame.
    pub fn changed_slots(&self) -> impl Iterator<Item = usize> {
        changed_slots(&self.changed_pages, PAGE, self.sprites.len()).flatten()
    }

    /// `None` if the slot is hidden.
    #[inline]
    pub fn spread_of(&self, slot: usize) -> Option<Spread> {
        let bounds = self.world_bounds[slot];
        // The pivot is somewhere in the bounds, so their whole diagonal is enough.
        let radius = 2.0 * Vec3::from(bounds.half_size()).length();
        bounds.is_valid().then(|| Spread::of_one(bounds.center(), radius))
    }

    pub fn slot_bounds(&self, slot: u32) -> Aabb {
        self.world_bounds[slot as usize]
    }

    /// For each piece of its art, a box that holds all the sprites of it.
    pub fn bounds(&mut self) -> &[Aabb] {
        self.known_unions.get_or_insert_with(|| {
            let mut unions = HashMap::new();
            let mut bounds = self.world_bounds.iter().copied();
            let art_of = |owner: &Option<(Entity, u32)>| owner.map(|own| own.1);
            for run in self.owners.chunk_by(|a, b| art_of(a) == art_of(b)) {
                let union = unions.entry(art_of(&run[0])).or_insert(Aabb::EMPTY);
                *union = bounds.by_ref().take(run.len()).fold(*union, Aabb::union);
            }
            unions.into_values().filter(Aabb::is_valid).collect()
        })
    }
}
