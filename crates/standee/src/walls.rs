//! Keeps a caster that turns to the light from casting through a wall.
//!
//! Where both sides of a wall are lit, no depth map sees it. So it is found here, from triangles.

mod cards;
mod cutting;
mod solids;
mod table;
mod tree;

use std::collections::HashMap;

pub use cards::{TurningCard, TurningLight};
pub use solids::Wall;
pub use table::CutData;

use crate::facing::Facing;
use cutting::Cut;
use solids::{Reader, Scenery, Solids};
use table::CutTable;

/// No more than these are done sooner than threads would start.
const FEW_JOBS: usize = 8;

/// A card that is near a wall, under one light.
#[doc(hidden)]
pub struct CutJob<'a> {
    card: &'a TurningCard,
    key: CardAndLight,
    light: &'a TurningLight<'a>,
    facing: Facing,
    scenery: Scenery<'a>,
    cuts: Option<[Cut; 2]>,
}

impl CutJob<'_> {
    /// Finds its cuts, unless they are known. That may take a tenth of a millisecond.
    pub fn run(&mut self) {
        self.cuts();
    }

    fn cuts(&mut self) -> [Cut; 2] {
        let Self { card, light, .. } = *self;
        let find = || cutting::cuts(card, light, self.facing, &self.scenery);
        *self.cuts.get_or_insert_with(find)
    }
}

/// The bits of their measures.
type CardAndLight = ([u32; 6], [u32; 8]);

/// A host's solid, still meshes, which sprites' shadows don't pass through.
///
/// A mesh costs nothing until a card comes near it, and a card costs next to nothing until it comes
/// near a steep face. It is cut again only when it, its light or the walls change.
#[derive(Debug, Default)]
pub struct Walls {
    solids: Solids,
    /// The cards that are near a wall, one for each pivot.
    near: Vec<TurningCard>,
    /// How far their casters were taken to lean. `None` if they weren't sought in the last frame.
    near_lean: Option<f32>,
    /// What the last frame found, by card and light, and room for the next frame's.
    known: [HashMap<CardAndLight, [Cut; 2]>; 2],
    table: CutTable,
}

impl Walls {
    /// Adds a mesh, in place of any that has this id.
    pub fn insert(&mut self, id: u64, wall: Wall) {
        self.solids.set(id, Some(wall));
    }

    /// Removes a mesh, if it is there.
    pub fn remove(&mut self, id: u64) {
        self.solids.set(id, None);
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        *self = Self { table: std::mem::take(&mut self.table), ..Self::default() };
    }

    /// Whether it holds nothing that could be a wall.
    pub fn is_empty(&self) -> bool {
        self.solids.is_empty()
    }

    /// Cuts a frame's cards for all of its lights. Returns whether [`entries`](Self::entries) changed.
    ///
    /// Unless `have_cards_changed`, the `cards` may go unread. `read` gives the world's triangles of
    /// an [unread](Wall::unread) wall. A host with threads may run jobs on them in `share_out`.
    #[doc(hidden)]
    pub fn cut(
        &mut self,
        cards: impl IntoIterator<Item = TurningCard>,
        have_cards_changed: bool,
        lights: &[TurningLight],
        read: Reader,
        share_out: impl FnOnce(&mut [CutJob]),
    ) -> bool {
        if self.is_empty() || lights.is_empty() {
            self.near_lean = None;
            self.known[0].clear();
            return self.table.finish();
        }
        let lean = lights.iter().map(TurningLight::greatest_lean).fold(0.0, f32::max);
        let changed = self.solids.settle();
        if self.near_lean.replace(lean) != Some(lean) || have_cards_changed || !changed.is_empty() {
            self.find_near(cards, lean, read);
        }
        let [before, now] = &mut self.known;
        let mut jobs = Vec::new();
        for light in lights {
            let light_key = light.key();
            jobs.extend(self.near.iter().filter(|card| light.reaches(card)).map(|card| {
                let is_disturbed = changed.iter().any(|own| own.overlaps(&card.surroundings(lean)));
                let (key, facing) = ((card.key(), light_key), light.facing(card.pivot));
                let cuts = before.get(&key).copied().filter(|_| !is_disturbed);
                CutJob {
                    card,
                    key,
                    light,
                    facing,
                    scenery: self.solids.scenery(read, light.ignored),
                    cuts,
                }
            }));
        }
        if jobs.iter().filter(|job| job.cuts.is_none()).count() > FEW_JOBS {
            share_out(&mut jobs);
        }
        for mut job in jobs {
            let cuts = job.cuts();
            now.insert(job.key, cuts);
            self.table.add(job.card.pivot, job.facing.front, cuts);
        }
        before.clear();
        self.known.swap(0, 1);
        self.table.finish()
    }

    /// The table that `stnd_cut_entry` reads. Its texture must be of exactly
    /// [`Table::size`](crate::gpu::Table::size).
    #[doc(hidden)]
    pub fn entries(&self) -> &[CutData] {
        self.table.entries()
    }

    fn find_near(&mut self, cards: impl IntoIterator<Item = TurningCard>, lean: f32, read: Reader) {
        self.near.clear();
        cards.into_iter().for_each(|card| {
            let radius = card.sideways + lean * card.above.max(card.below);
            let lowest = card.pivot.y - card.below;
            if self.solids.may_rise_near(card.pivot.with_y(lowest), radius, read) {
                self.near.push(card);
            }
        });
        // A character's layers are cut as one.
        self.near.sort_unstable_by_key(TurningCard::key);
        self.near.dedup_by(|layer, kept| kept.absorb(layer));
    }
}
