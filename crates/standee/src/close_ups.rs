//! Characters' maps: which there are, how large, and how they fade.
//!
//! A character has a map of all of it, and finer ones of what is in view when the camera is close.
//! Those hold only the casters up to a little way toward the sun. The rest of the world's shade is
//! filtered apart, from an outside map on the character, and from the sun's maps anywhere else.

mod choice;
mod fitting;
mod framing;
mod live;
mod under_lamps;

use glam::Vec3;

use crate::grid::Basis;
use crate::limits::MAX_LIVE;
use crate::map::map_bytes;
use crate::steps::{FADE_SECONDS, stepped_size};
use crate::{MAX_CHARACTERS, Map, Shot};
use choice::{Choice, choose};
use fitting::Sunlight;
use live::{Kind, Live, Wish};

pub(crate) use fitting::OVERLAP;

/// This many of the live maps are kept free for those that are fading.
const SPARE_MAPS: usize = 8;

/// What the characters' maps keep from frame to frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct CloseUps {
    choices: Vec<Choice>,
    wishes: Vec<Wish>,
    live: Vec<Live>,
    has_history: bool,
}

impl CloseUps {
    /// Adds the characters' maps to the sun's, in the order of [`Plan::maps`](crate::Plan::maps).
    /// There are no `upright` axes at night.
    pub fn fit(&mut self, shot: &Shot, upright: Option<Basis>, maps: &mut Vec<Map>) {
        let held = |id| {
            let is_whole = |live: &&Live| live.wish.kind == Kind::Whole;
            let mut own =
                self.live.iter().filter(|live| live.is_wanted && live.wish.character.id == id);
            Some(own.clone().find(is_whole).or_else(|| own.next())?.wish.resolution)
        };
        choose(shot, held, &mut self.choices);
        let sunlight = upright.map(|upright| Sunlight { sun: shot.sun, upright });
        self.wish(shot, sunlight, maps);
        self.admit(shot);
        self.fade(shot.delta_seconds);

        let sun_count = maps.len();
        let mut serving_count = sun_count;
        for live in &mut self.live {
            let map = match (live.wish.kind, sunlight) {
                (Kind::UnderLamp(lamp), _) => under_lamps::map(shot, lamp, live),
                (_, sunlight) => sunlight.map(|sunlight| sunlight.map(live, &self.choices)),
            };
            match (map, live.wish.kind) {
                (None, _) => live.weight = 0.0,
                (Some(map), Kind::Whole | Kind::Seen(_)) => {
                    // So a coarser map never stands in front of a finer one.
                    let is_coarser = |other: &Map| other.coarseness() > map.coarseness();
                    let place = maps[..serving_count].iter().position(is_coarser);
                    let last =
                        maps[..serving_count].iter().rposition(|other| other.blend_band == 0.0);
                    maps.insert(place.or(last).unwrap_or(serving_count), map);
                    serving_count += 1;
                }
                (Some(map), _) => maps.push(map),
            }
        }
        maps[serving_count..].sort_unstable_by(|a, b| {
            let order = |map: &Map| (map.lamp_position().is_some(), map.texel_size());
            order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal)
        });
    }

    /// Lists the maps that the chosen characters should have, as far as there is room. Each has its
    /// own before any has more.
    fn wish(&mut self, shot: &Shot, sunlight: Option<Sunlight>, sun_maps: &[Map]) {
        let (wishes, live) = (&mut self.wishes, &self.live);
        wishes.clear();
        if let Some(sunlight) = sunlight {
            wishes.extend(
                self.choices
                    .iter()
                    .flat_map(|choice| sunlight.wishes(shot.camera, choice, sun_maps)),
            );
        }
        let mut bytes: u64 = wishes.iter().map(|wish| map_bytes(wish.resolution)).sum();
        for choice in &self.choices {
            let is_own =
                |live: &&Live| live.is_wanted && live.wish.character.id == choice.character.id;
            let held = live.iter().filter(is_own).map(|live| live.wish.kind);
            let slices = sunlight.map(|sunlight| {
                framing::wishes(shot.camera, choice, sunlight.upright, sun_maps, held.clone())
            });
            for wish in slices.into_iter().flatten().chain(under_lamps::wishes(shot, choice, held))
            {
                let with_it = bytes + map_bytes(wish.resolution);
                if with_it <= shot.sun.shadow.unique_budget && wishes.len() < MAX_LIVE - SPARE_MAPS
                {
                    bytes = with_it;
                    wishes.push(wish);
                }
            }
        }
    }

    /// Matches each wish to a live map, or starts one if there is room.
    fn admit(&mut self, shot: &Shot) {
        for live in &mut self.live {
            live.is_wanted = false;
            // A map on its way out still follows its character.
            let id = live.wish.character.id;
            if let Some(now) =
                shot.characters.iter().find(|one| one.id == id && one.validate().is_ok())
            {
                live.wish.character = live.wish.character.following(now);
            }
        }
        for wish in &self.wishes {
            let is_same = |live: &Live| live.is_like(wish) && live.wish.kind == wish.kind;
            // Under a fast dolly, maps would pile up. So the newest serves on until the rest have gone.
            let must_wait = wish.kind != Kind::Whole
                && self.live.iter().filter(|live| is_same(live)).count() > 1;
            // The largest, or a character that breathes across a step would swap between two.
            let meeting = (0..self.live.len()).filter(|&index| self.live[index].meets(wish));
            let found =
                meeting.max_by(|&a, &b| self.live[a].half_size.total_cmp(&self.live[b].half_size));
            if let Some(index) =
                found.or_else(|| self.live.iter().rposition(|live| must_wait && is_same(live)))
            {
                let live = &mut self.live[index];
                live.wish = Wish { resolution: live.wish.resolution, ..*wish };
                // Within its slack it stays put, since a lamp's map isn't snapped to its texels.
                let slack = (live.half_size - wish.half_size).max(0.0)
                    * f32::from(matches!(wish.kind, Kind::UnderLamp(_)));
                live.offset = wish.offset + (live.offset - wish.offset).clamp_length_max(slack);
                live.is_wanted = true;
            } else if has_room(&self.live, wish, shot.sun.shadow.unique_budget) {
                self.live.push(Live {
                    wish: *wish,
                    half_size: stepped_size(None, wish.half_size),
                    offset: wish.offset,
                    weight: 0.0,
                    is_wanted: true,
                    grid: None,
                    origin: Vec3::ZERO,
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
            let is_coming = |other: &Live| {
                other.is_wanted && other.is_like(&live.wish) && other.weight < other.wish.weight
            };
            let is_leaving = |other: &Live| {
                !other.is_wanted && other.is_like(&live.wish) && other.wish.kind == live.wish.kind
            };
            let goal = match live.is_wanted {
                true => live.wish.weight,
                // One at a time, or their steps would add up to a visible one. And it stays until
                // its heir is in, or a coarser map would show through.
                false
                    if self.live[..index].iter().any(is_leaving)
                        || self.live.iter().any(is_coming) =>
                {
                    live.weight
                }
                false => 0.0,
            };
            self.live[index].weight = goal.clamp(live.weight - step, live.weight + step);
        }
        self.live.retain(|live| live.is_wanted || live.weight > 0.0);
    }
}

fn has_room(live: &[Live], wish: &Wish, budget: u64) -> bool {
    let has_map = |maps: &[Live], id| maps.iter().any(|other| other.wish.character.id == id);
    let is_first_of_character =
        |&index: &usize| !has_map(&live[..index], live[index].wish.character.id);
    let character_count = (0..live.len()).filter(is_first_of_character).count();
    let bytes: u64 = live.iter().map(|live| map_bytes(live.wish.resolution)).sum();
    live.len() < MAX_LIVE
        && bytes + map_bytes(wish.resolution) <= budget
        && (character_count < MAX_CHARACTERS || has_map(live, wish.character.id))
}
