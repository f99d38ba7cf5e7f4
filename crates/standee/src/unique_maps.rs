//! Fitting characters' maps, and fading them in and out.

use glam::Vec3;

use crate::close_ups::{Choice, OUTSIDE_RESOLUTION, choose, has_outside_map};
use crate::grid::{Basis, Grid};
use crate::limits::MAX_LIVE;
use crate::map::BLEND_BAND;
use crate::steps::{FADE_SECONDS, stepped_size};
use crate::{Character, MAX_CHARACTERS, Map, Role, Shot};

/// A map that is in use, or fading.
#[derive(Clone, Copy, Debug)]
struct Live {
    choice: Choice,
    half_size: f32,
    weight: f32,
    /// Whether it is the one that its character should have. If not, it is on its way out.
    is_wanted: bool,
    grid: Option<Grid>,
    outside_grid: Option<Grid>,
}

impl Live {
    fn id(&self) -> u64 {
        self.choice.character.id
    }

    fn texel_size(&self) -> f32 {
        2.0 * self.half_size / self.choice.resolution as f32
    }
}

/// What the characters' maps keep from frame to frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct UniqueMaps {
    choices: Vec<Choice>,
    live: Vec<Live>,
    has_history: bool,
}

impl UniqueMaps {
    /// Puts the characters' maps, finest first, before the sun's in `maps`, and their outside maps
    /// after.
    pub fn fit(&mut self, shot: &Shot, upright: Basis, maps: &mut Vec<Map>) {
        let wanted = |id| self.live.iter().find(|live| live.is_wanted && live.id() == id);
        let held_resolution = |id| wanted(id).map(|live| live.choice.resolution);
        choose(shot, held_resolution, &mut self.choices);
        self.admit(shot, upright, maps);
        self.fade(shot.delta_seconds);
        self.live.sort_unstable_by(|a, b| {
            a.texel_size().total_cmp(&b.texel_size()).then(a.id().cmp(&b.id()))
        });

        let (unique_count, sun_count) = (self.live.len(), maps.len());
        for (index, live) in self.live.iter_mut().enumerate() {
            let character = live.choice.character;
            let mut map = character_map(upright, live);
            if !character.shadow.outside_casters {
                let sun_maps = &maps[index..index + sun_count];
                map.outside_map_index = Some(unique_count + serving_index(sun_maps, &character));
            } else if has_outside_map(&character) {
                map.outside_map_index = Some(maps.len() - index + unique_count);
                maps.push(outside_map(shot, live, &map));
            }
            if map.outside_map_index.is_some() {
                map.caster_heights[1] = map.depth;
            }
            maps.insert(index, map);
        }
    }

    /// Matches each choice to a live map of its size, or starts one if there is room.
    fn admit(&mut self, shot: &Shot, upright: Basis, sun_maps: &[Map]) {
        for live in &mut self.live {
            live.is_wanted = false;
            // A map on its way out still follows its character.
            let same = |one: &&Character| one.id == live.id() && one.validate().is_ok();
            if let Some(character) = shot.characters.iter().find(same) {
                live.choice.character.focus = character.focus;
            }
        }
        for choice in &self.choices {
            let id = choice.character.id;
            let needed = needed_half_size(upright, &choice.character, sun_maps);
            let fitting = self.live.iter_mut().filter(|live| {
                live.id() == id
                    && live.choice.bytes() == choice.bytes()
                    && stepped_size(Some(live.half_size), needed) == live.half_size
            });
            // The largest, or a character that breathes across a step would swap between two.
            if let Some(live) = fitting.max_by(|a, b| a.half_size.total_cmp(&b.half_size)) {
                live.choice = *choice;
                live.is_wanted = true;
            } else if has_room(&self.live, choice, shot.sun.shadow.unique_budget) {
                self.live.push(Live {
                    choice: *choice,
                    half_size: stepped_size(None, needed),
                    weight: 0.0,
                    is_wanted: true,
                    grid: None,
                    outside_grid: None,
                });
            }
        }
    }

    fn fade(&mut self, seconds: f32) {
        // With nothing on screen yet there is nothing to pop.
        let step = if self.has_history { seconds / FADE_SECONDS } else { 1.0 };
        self.has_history = true;
        for index in 0..self.live.len() {
            let live = self.live[index];
            let heir = self.live.iter().find(|other| other.is_wanted && other.id() == live.id());
            let is_leaving = |other: &Live| !other.is_wanted && other.id() == live.id();
            let goal = match heir {
                _ if live.is_wanted => live.choice.weight,
                // One at a time, or their steps would add up to a visible one.
                _ if self.live[..index].iter().any(is_leaving) => live.weight,
                // It stays until its heir is in, or the sun's map would show through.
                Some(heir) if heir.weight < heir.choice.weight => live.weight,
                _ => 0.0,
            };
            self.live[index].weight = goal.clamp(live.weight - step, live.weight + step);
        }
        self.live.retain(|live| live.is_wanted || live.weight > 0.0);
    }
}

fn has_room(live: &[Live], choice: &Choice, budget: u64) -> bool {
    let has_map = |maps: &[Live], id| maps.iter().any(|other| other.id() == id);
    let is_first_of_character = |&index: &usize| !has_map(&live[..index], live[index].id());
    let character_count = (0..live.len()).filter(is_first_of_character).count();
    let bytes: u64 = live.iter().map(|live| live.choice.bytes()).sum();
    live.len() < MAX_LIVE
        && bytes + choice.bytes() <= budget
        && (character_count < MAX_CHARACTERS || has_map(live, choice.character.id))
}

/// Which of the sun's maps would shade the character.
fn serving_index(sun_maps: &[Map], character: &Character) -> usize {
    let center = character.focus.bounding_sphere().0.into();
    let covering = sun_maps.iter().position(|map| map.covers(center));
    covering.unwrap_or(sun_maps.len() - 1)
}

fn needed_half_size(upright: Basis, character: &Character, sun_maps: &[Map]) -> f32 {
    let basis = upright.rolled_for(character.shadow.filter);
    let radius = character.focus.bounding_sphere().1;
    let reach = character.focus.reach(&basis)[0].max(radius / 8.0);
    // The sun's map blurs the character's shadow outward. That fringe must end inside the border,
    // or it would show as a blocky double.
    let fringe = 2.5 * sun_maps[serving_index(sun_maps, character)].texel_size();
    (reach + fringe.min(reach / 4.0)) / (1.0 - BLEND_BAND)
}

fn character_map(upright: Basis, live: &mut Live) -> Map {
    let Character { id, focus, shadow } = live.choice.character;
    let center = Vec3::from(focus.bounding_sphere().0);
    let basis = upright.rolled_for(shadow.filter);
    let grid = Grid::following(live.grid, basis, live.texel_size(), center);
    live.grid = Some(grid);
    let [_, half_length] = focus.reach(&basis);
    // Deep enough to reach the ground behind, so that the cast shadow is sharp to its tip.
    let behind =
        (3.0 * live.half_size.max(1.0) / basis.toward_sun.y.max(0.05)).max(2.0 * half_length);
    let ahead = half_length + 2.0 * BLEND_BAND * live.half_size;
    let pullback = if shadow.outside_casters { shadow.max_blocker_distance } else { 0.0 };
    let role = Role::Unique { character: id };
    let depths = [behind, ahead, pullback];
    Map {
        weight: live.weight,
        filter: shadow.filter,
        quality: shadow.quality,
        max_blocker_distance: shadow.max_blocker_distance,
        ..Map::new(role, grid, live.choice.resolution, center, depths)
    }
}

fn outside_map(shot: &Shot, live: &mut Live, inner: &Map) -> Map {
    let half_size = live.half_size + inner.max_blocker_distance * shot.sun.spread();
    let texel_size = 2.0 * half_size / OUTSIDE_RESOLUTION as f32;
    let (basis, center) = (inner.grid.basis, inner.center);
    let grid = Grid::following(live.outside_grid, basis, texel_size, center);
    live.outside_grid = Some(grid);
    let role = Role::Outside { character: live.id() };
    let behind = inner.center_height();
    let depths = [behind, inner.depth - behind, inner.depth];
    Map {
        caster_heights: [inner.depth, f32::INFINITY],
        weight: inner.weight,
        filter: inner.filter,
        quality: inner.quality,
        max_blocker_distance: inner.max_blocker_distance,
        ..Map::new(role, grid, OUTSIDE_RESOLUTION, center, depths)
    }
}
