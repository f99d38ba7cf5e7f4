//! From sprite entities to batches. Only sprites that changed are touched.

mod member;

use std::collections::BTreeMap;

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use bevy::utils::Parallel;
use standee::gpu::Spread;
use standee::{Aabb, Frame, Sprite};

use crate::batch::{Batch, BatchKey, PAGE};
use crate::frames::FrameSources;
use crate::material::MaterialId;
use crate::version::Found;
use crate::{SpriteArt, SpriteLook, SpritePose, SpriteRegion, Standee};
pub(crate) use member::{Member, SpriteEntity};
use member::{SpriteChanged, SpriteEntityItem};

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
        self.find(entity)
            .map(|(place, batch)| (batch.id, place.slot))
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

    /// Moves a sprite to the batch that it now belongs in.
    fn place(&mut self, member: Member, sources: &FrameSources) {
        let (entity, key) = (member.own.entity, member.key());
        if (self.find(entity)).is_none_or(|(_, batch)| batch.key != key) {
            self.remove(entity);
            let batch = self.index_of(key, sources);
            let slot = (self.batches[batch as usize].as_mut()).map(|own| own.claim_slot(entity));
            let index = entity.index_u32() as usize;
            if self.places.len() <= index {
                self.places.resize(index + 1, None);
            }
            self.places[index] = slot.map(|slot| Place {
                entity,
                batch,
                slot,
            });
        }
    }

    /// The frames of the batch that an entity's sprite is in.
    pub fn frames_of(&self, entity: Entity) -> &[Frame] {
        self.find(entity).map_or(&[], |(_, batch)| &batch.frames)
    }

    /// A placed member's sprite, or `None` if it is hidden.
    pub fn sprite_of(&self, member: Member) -> Option<Sprite> {
        let body_frames = member
            .body
            .map_or(0, |body| self.frames_of(body.entity).len());
        member.sprite(self.frames_of(member.own.entity), body_frames)
    }

    fn write(&mut self, entity: Entity, sprite: Option<&Sprite>) {
        if let Some(place) = place_of(&self.places, entity)
            && let Some(batch) = &mut self.batches[place.batch as usize]
        {
            batch.write(place.slot, sprite);
        }
    }

    /// Packs a body and its layers as one character.
    fn pack_character(&mut self, members: &[Member], sources: &FrameSources) {
        members
            .iter()
            .for_each(|&member| self.place(member, sources));
        let sprites: Vec<_> = members
            .iter()
            .map(|&member| self.sprite_of(member))
            .collect();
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

#[derive(SystemParam)]
pub(crate) struct Removals<'w, 's> {
    sprites: RemovedComponents<'w, 's, Standee>,
    render_layers: RemovedComponents<'w, 's, RenderLayers>,
    casting: RemovedComponents<'w, 's, NotShadowCaster>,
    receiving: RemovedComponents<'w, 's, NotShadowReceiver>,
    art: RemovedComponents<'w, 's, SpriteArt>,
    poses: RemovedComponents<'w, 's, SpritePose>,
    regions: RemovedComponents<'w, 's, SpriteRegion>,
    looks: RemovedComponents<'w, 's, SpriteLook>,
    materials: RemovedComponents<'w, 's, MaterialId>,
}

pub(crate) fn pack_sprites(
    mut batches: ResMut<Batches>,
    mut sources: FrameSources,
    mut removals: Removals,
    sprites: Query<SpriteEntity>,
    changed: Query<SpriteEntity, SpriteChanged>,
    (parents, child_of): (
        Query<(Entity, Ref<Children>), With<Standee>>,
        Query<&ChildOf>,
    ),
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
    unplaced.extend(removals.art.read().chain(removals.poses.read()));
    unplaced.extend(removals.looks.read().chain(removals.materials.read()));
    unplaced.extend(removals.regions.read());
    sources.refresh();
    for batch in (batches.iter_mut()).filter(|batch| sources.have_changed(&batch.key)) {
        let (frames, mips) = sources.frames(&batch.key);
        if frames != batch.frames || mips != batch.mips {
            (batch.frames, batch.mips, batch.frames_changed) = (frames, mips, true);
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
                let member = Member::alone(&sprite);
                sprite.standee.layer == 0
                    && *batch.key == member.key()
                    && batch.try_write(place.slot, member.sprite(batch.frames, 0).as_ref())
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
    for sprite in sprites
        .iter_many(&*unplaced)
        .found()
        .filter(|sprite| !is_layer(sprite))
    {
        let member = Member::alone(&sprite);
        batches.place(member, &sources);
        batches.write(sprite.entity, batches.sprite_of(member).as_ref());
    }

    let has_changed = |sprite: &SpriteEntityItem| {
        let by_index = |entity: &Entity| entity.index_u32();
        changed.contains(sprite.entity)
            || (unplaced.binary_search_by_key(&by_index(&sprite.entity), by_index)).is_ok()
    };
    for (parent, children) in &parents {
        let Ok(body) = sprites.get(parent) else {
            continue;
        };
        let layers = || {
            sprites
                .iter_many(&*children)
                .found()
                .filter(|child| child.standee.layer > 0)
        };
        if children.is_changed() || has_changed(&body) || layers().any(|own| has_changed(&own)) {
            let layers: Vec<_> = layers().collect();
            let layers = layers.iter().map(|own| Member {
                own,
                body: Some(&body),
            });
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
