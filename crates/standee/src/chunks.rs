//! Finding the few sprites of a batch that a view may see.

use std::ops::Range;

use glam::Vec3;

use crate::Aabb;
use crate::overlays::Overlaid;

/// The most sprites in a chunk. A small batch has smaller ones.
const CHUNK_SPRITES: usize = 96;
/// In place of a chunk's index: a slot that was hidden when the chunks were made, and one of those
/// that has since been shown.
const HIDDEN: u32 = u32::MAX;
const STRAY: u32 = u32::MAX - 1;

/// Where some sprites stand, and the most that any reaches from there.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Spread {
    pivots: Aabb,
    radius: f32,
}

impl Default for Spread {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Spread {
    pub const EMPTY: Self = Self { pivots: Aabb::EMPTY, radius: 0.0 };

    #[inline]
    pub fn of_one(pivot: [f32; 3], radius: f32) -> Self {
        Self { pivots: Aabb::new(pivot, pivot), radius }
    }

    #[inline]
    pub fn include(&mut self, other: Self) {
        (self.pivots, self.radius) =
            (self.pivots.union(other.pivots), self.radius.max(other.radius));
    }

    /// What their batch casts into maps. `half_clear` are the pivots of those that cast half clear.
    pub fn overlaid(&self, half_clear: Aabb, min_length: f32) -> Overlaid {
        let [cards, half_clear] = [*self, Self { pivots: half_clear, ..*self }]
            .map(|own| own.world_bounds(min_length).unwrap_or(Aabb::EMPTY));
        Overlaid { cards, half_clear }
    }

    /// The same reach, from one of their pivots alone.
    #[must_use]
    pub fn only(&self, pivot: [f32; 3]) -> Self {
        Self::of_one(pivot, self.radius)
    }

    /// Holds their cards, and casters that lean by up to `min_length`. `None` if there are none.
    pub fn world_bounds(&self, min_length: f32) -> Option<Aabb> {
        // Twice over, since the frame that a view sees may be larger than the first.
        let reach = 2.0 * self.radius * (1.0 + min_length);
        let Aabb { min, max } = self.pivots;
        self.pivots.is_valid().then(|| Aabb::new(Vec3::from(min) - reach, Vec3::from(max) + reach))
    }

    fn width(&self) -> f32 {
        self.world_bounds(0.0).map_or(0.0, |bounds| Vec3::from(bounds.half_size()).element_sum())
    }
}

/// A batch's slots, in groups that stand together. A group grows to follow its sprites, and they are
/// grouped afresh only when they have scattered.
#[doc(hidden)]
#[derive(Debug, Default)]
pub struct SpriteChunks {
    /// Each with its part of `slots`.
    chunks: Vec<(Spread, Range<usize>)>,
    slots: Vec<u32>,
    chunk_of_slot: Vec<u32>,
    strays: Vec<u32>,
    stray_spread: Spread,
    slot_count: usize,
    fresh_width: f32,
}

impl SpriteChunks {
    /// Follows the `changed` slots. `spread_of` gives `None` for one that is hidden.
    pub fn update(
        &mut self,
        slot_count: usize,
        changed: impl Iterator<Item = usize>,
        spread_of: impl Fn(usize) -> Option<Spread>,
    ) {
        self.slot_count = slot_count;
        self.chunk_of_slot.resize(slot_count.max(self.chunk_of_slot.len()), HIDDEN);
        if self.chunks.is_empty() || 2 * slot_count < self.slots.len() {
            return self.regroup(spread_of);
        }
        let changed = changed.take_while(|&slot| slot < slot_count);
        for (slot, spread) in changed.filter_map(|slot| Some((slot, spread_of(slot)?))) {
            match self.chunk_of_slot[slot] {
                HIDDEN => {
                    self.chunk_of_slot[slot] = STRAY;
                    self.strays.push(slot as u32);
                    self.stray_spread.include(spread);
                }
                STRAY => self.stray_spread.include(spread),
                chunk => self.chunks[chunk as usize].0.include(spread),
            }
        }
        if self.strays.len() > slot_count / 32 || self.width() > 2.0 * self.fresh_width {
            self.regroup(spread_of);
        }
    }

    /// Together they hold every sprite.
    pub fn spreads(&self) -> impl Iterator<Item = &Spread> {
        self.chunks.iter().map(|(spread, _)| spread).chain([&self.stray_spread])
    }

    /// The slots that may pass a test, in rising order, so that they are drawn in the same order as
    /// the whole batch. `None` if that would be most of them.
    pub fn seen(
        &self,
        min_length: f32,
        may_see: impl Fn(&Aabb) -> bool,
    ) -> Option<impl Iterator<Item = u32>> {
        let is_seen = |spread: &Spread| {
            spread.world_bounds(min_length).is_some_and(|bounds| may_see(&bounds))
        };
        let seen = self.chunks.iter().filter(|(spread, _)| is_seen(spread));
        let lists: Vec<_> = seen.map(|(_, range)| &self.slots[range.clone()]).collect();
        if 2 * lists.iter().map(|list| list.len()).sum::<usize>() >= self.slot_count {
            return None;
        }
        let mut marks = vec![0_u64; self.slot_count.div_ceil(64)];
        let slots = lists.into_iter().flatten().chain(&self.strays);
        for &slot in slots.filter(|&&slot| (slot as usize) < self.slot_count) {
            marks[slot as usize / 64] |= 1 << (slot % 64);
        }
        Some((0..).step_by(64).zip(marks).flat_map(|(first, bits): (u32, u64)| {
            let rest = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            rest.take_while(|&bits| bits != 0).map(move |bits| first + bits.trailing_zeros())
        }))
    }

    fn width(&self) -> f32 {
        self.chunks.iter().map(|(spread, _)| spread.width()).sum()
    }

    fn regroup(&mut self, spread_of: impl Fn(usize) -> Option<Spread>) {
        let drawn = (0..self.slot_count).filter_map(|slot| Some((slot as u32, spread_of(slot)?)));
        let mut sprites: Vec<_> = drawn.collect();
        self.chunks.clear();
        self.slots.clear();
        self.strays.clear();
        self.stray_spread = Spread::EMPTY;
        self.chunk_of_slot.fill(HIDDEN);
        if !sprites.is_empty() {
            self.split(&mut sprites);
        }
        self.fresh_width = self.width();
    }

    /// Halves them along their longest side until they are few enough.
    fn split(&mut self, sprites: &mut [(u32, Spread)]) {
        let mut all = Spread::EMPTY;
        sprites.iter().for_each(|&(_, spread)| all.include(spread));
        if sprites.len() > self.slot_count.isqrt().clamp(1, CHUNK_SPRITES) {
            let (axis, middle) =
                (Vec3::from(all.pivots.half_size()).max_position(), sprites.len() / 2);
            sprites.select_nth_unstable_by(middle, |a, b| {
                a.1.pivots.min[axis].total_cmp(&b.1.pivots.min[axis])
            });
            let (near, far) = sprites.split_at_mut(middle);
            self.split(near);
            return self.split(far);
        }
        let start = self.slots.len();
        for &mut (slot, _) in sprites {
            self.chunk_of_slot[slot as usize] = self.chunks.len() as u32;
            self.slots.push(slot);
        }
        self.chunks.push((all, start..self.slots.len()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_gets_all_that_it_sees_and_few_more_as_sprites_come_move_and_go() {
        let scattered = |seed: usize| {
            [0.754_877_7, 0.0, 0.569_840_3]
                .map(|step: f64| 1000.0 * (seed as f64 * step).fract() as f32)
        };
        let mut pivots: Vec<_> =
            (0..20_000).map(|slot| (slot % 9 > 0).then(|| scattered(slot))).collect();
        let is_near = |bounds: &Aabb| {
            [0, 2].iter().all(|&axis| bounds.max[axis] > 400.0 && bounds.min[axis] < 540.0)
        };
        let mut chunks = SpriteChunks::default();
        for frame in 0..60 {
            pivots.resize(20_000 + 40 * (frame % 7), None);
            let changed = (frame..pivots.len()).step_by(101);
            for slot in changed.clone() {
                pivots[slot] = (slot % 5 > 0).then(|| scattered(slot * (frame + 2)));
            }
            chunks.update(pivots.len(), changed, |slot| Some(Spread::of_one(pivots[slot]?, 1.0)));
            let seen: Vec<_> = chunks.seen(0.0, is_near).expect("most are out of view").collect();
            assert!(
                seen.is_sorted_by(|a, b| a < b)
                    && seen.iter().all(|&slot| (slot as usize) < pivots.len())
            );
            assert!(seen.len() < 4000, "{} in frame {frame}", seen.len());
            for (slot, pivot) in (0..).zip(&pivots) {
                let is_wanted = pivot.is_some_and(|pivot| is_near(&Aabb::new(pivot, pivot)));
                assert!(!is_wanted || seen.binary_search(&slot).is_ok(), "{slot} in frame {frame}");
            }
        }
        assert!(chunks.seen(0.0, |_| true).is_none());
    }
}
