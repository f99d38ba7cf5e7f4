//! The art that sprites show, and the collage that each piece is in.

use std::collections::BTreeMap;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use standee::{Frame, Mips};

use super::collage::{Collage, Pasted};
use super::frames::{ArtKey, FrameSources};
use super::standee::Standee;

/// An image's frames, as some sprites show them.
pub(crate) struct Art {
    pub key: ArtKey,
    /// Where they lie in its own image. Empty until that or the layout has loaded.
    pub frames: Vec<Frame>,
    pub mips: Option<Mips>,
    pub collage: u64,
    pub pasted: Pasted,
    /// Keeps it loaded for a sprite that waits for its next.
    _held: (Handle<Image>, Option<TextureAtlas>),
    sprite_count: usize,
}

/// All the art that some sprite shows.
#[derive(Default)]
pub(crate) struct Gallery {
    arts: Vec<Option<Art>>,
    indices: HashMap<ArtKey, u32>,
    free_indices: Vec<u32>,
    /// Those that a sprite has left in this frame.
    left: Vec<u32>,
    /// By id, which is never reused.
    pub collages: BTreeMap<u64, Collage>,
    last_id: u64,
}

impl std::ops::Index<u32> for Gallery {
    type Output = Art;

    #[inline]
    fn index(&self, index: u32) -> &Art {
        self.arts[index as usize].as_ref().expect("art is kept while a sprite shows it")
    }
}

impl Gallery {
    pub fn iter(&self) -> impl Iterator<Item = &Art> {
        self.arts.iter().flatten()
    }

    /// The index of some art, which a sprite now shows until it [leaves](Self::leave).
    pub(super) fn join(&mut self, key: ArtKey, standee: &Standee, sources: &FrameSources) -> u32 {
        let index = self.indices.get(&key).copied().unwrap_or_else(|| {
            let index = self.free_indices.pop().unwrap_or_else(|| {
                self.arts.push(None);
                self.arts.len() as u32 - 1
            });
            let (frames, mips) = sources.frames(&key);
            let (collage, pasted) = self.paste(&key, &frames, mips.as_ref(), sources);
            let _held = (standee.image.clone(), standee.texture_atlas.clone());
            let art = Art { key, frames, mips, collage, pasted, _held, sprite_count: 0 };
            self.arts[index as usize] = Some(art);
            self.indices.insert(key, index);
            index
        });
        self.arts[index as usize].iter_mut().for_each(|art| art.sprite_count += 1);
        index
    }

    pub(super) fn leave(&mut self, index: u32) {
        self.arts[index as usize].iter_mut().for_each(|art| art.sprite_count -= 1);
        self.left.push(index);
    }

    /// Follows the assets that have changed, and returns the indices of the art that did, in order.
    pub(super) fn begin_frame(&mut self, sources: &FrameSources) -> Vec<u32> {
        self.collages.values_mut().for_each(Collage::begin_frame);
        let mut changed = Vec::new();
        for index in (0..self.arts.len()).take_while(|_| sources.has_any_news()) {
            let stale = self.arts[index].take_if(|art| sources.have_changed(&art.key));
            let Some(mut art) = stale else { continue };
            let (frames, mips) = sources.frames(&art.key);
            let has_new_copy = sources.have_images_changed(&art.key)
                && (art.pasted.copy.is_some()
                    || sources.cutting(&art.key, &frames, None).is_some());
            if has_new_copy || frames != art.frames || mips != art.mips {
                self.peel(&art);
                (art.collage, art.pasted) = self.paste(&art.key, &frames, mips.as_ref(), sources);
                (art.frames, art.mips) = (frames, mips);
                changed.push(index as u32);
            }
            self.arts[index] = Some(art);
        }
        changed
    }

    /// Drops what no sprite shows any more.
    pub(super) fn end_frame(&mut self) {
        while let Some(index) = self.left.pop() {
            if let Some(art) = self.arts[index as usize].take_if(|art| art.sprite_count == 0) {
                self.peel(&art);
                self.indices.remove(&art.key);
                self.free_indices.push(index);
            }
        }
        self.collages.retain(|_, collage| !collage.is_empty());
    }

    fn paste(
        &mut self,
        key: &ArtKey,
        frames: &[Frame],
        mips: Option<&Mips>,
        sources: &FrameSources,
    ) -> (u64, Pasted) {
        self.last_id += 1;
        let id = self.last_id;
        let cutting = sources.cutting(key, frames, mips);
        let found = self.collages.iter_mut().find_map(|(&own, collage)| {
            Some((own, collage.paste(id, cutting.as_ref()?, frames, mips)?))
        });
        found.unwrap_or_else(|| {
            let shared = cutting.and_then(|cutting| {
                let mut collage = Collage::after(self.collages.values(), &cutting);
                collage.paste(id, &cutting, frames, mips).map(|pasted| (collage, pasted))
            });
            let (collage, pasted) = shared.unwrap_or_else(|| Collage::of_one(id, frames, mips));
            self.collages.insert(id, collage);
            (id, pasted)
        })
    }

    fn peel(&mut self, art: &Art) {
        if let Some(collage) = self.collages.get_mut(&art.collage) {
            collage.peel(&art.pasted);
        }
    }
}
