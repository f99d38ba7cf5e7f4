//! Choosing which characters get a map, and how large.

use glam::Vec3;

use super::live::{Kind, Wish};
use crate::map::map_bytes;
use crate::{Aabb, Activation, Camera, Character, MAX_CHARACTERS, RESOLUTIONS, Shot};

/// A lone character needs its full resolution at this share of the picture's height.
const FULL_RESOLUTION_SHARE: f32 = 0.8;
/// That share grows as this power of the number of maps. Sixteen get a texel or two for each pixel
/// at 1080p, and one more or fewer changes a size by less than [`HYSTERESIS`].
const CROWDING: f32 = 0.2;
/// How much a rival must lead by to take a map, or a size must be off by to change.
pub(super) const HYSTERESIS: f32 = 1.25;
/// A character this many radii out of view may still throw its shadow into view.
const SHADOW_RADII: f32 = 3.0;

/// A character that should have a map in this frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choice {
    pub character: Character,
    pub resolution: u32,
    /// How far it should be faded in.
    pub weight: f32,
    score: f32,
    screen_share: f32,
}

impl Choice {
    pub fn bytes(&self) -> u64 {
        map_bytes(self.resolution) + self.outside_resolution().map_or(0, map_bytes)
    }

    /// Most of an outside map's edges are wide penumbrae.
    pub fn outside_resolution(&self) -> Option<u32> {
        let halved = (self.resolution / 2).max(*RESOLUTIONS.start());
        self.character.shadow.outside_casters.then_some(halved)
    }

    /// For a map that covers `half_size` around a point of the world.
    pub fn wish(&self, kind: Kind, center: Vec3, half_size: f32) -> Wish {
        let Self { character, resolution, weight, .. } = *self;
        let offset = center - Vec3::from(character.body().center());
        Wish { character, kind, resolution, weight, offset, half_size, fringe: 0.0 }
    }

    /// Halves it while it stays in proportion to its share of the screen.
    fn size_to_screen(&mut self, full_share: f32, held_resolution: Option<u32>) {
        let ideal = self.resolution as f32 * self.screen_share / full_share;
        let held = held_resolution.map(|held| held as f32);
        let suits = |held: &f32| (ideal / HYSTERESIS..2.0 * ideal * HYSTERESIS).contains(held);
        let needed = held.filter(suits).unwrap_or(ideal);
        while can_halve(self.resolution) && (self.resolution / 2) as f32 >= needed {
            self.resolution /= 2;
        }
    }
}

/// Fills `choices` with the most deserving characters, within the budget. `held_resolution` gives
/// what a character was last given.
pub(super) fn choose(
    shot: &Shot,
    held_resolution: impl Fn(u64) -> Option<u32>,
    choices: &mut Vec<Choice>,
) {
    let valid = shot.characters.iter().filter(|character| character.validate().is_ok());
    choices.clear();
    choices.extend(valid.filter_map(|one| wish(shot.camera, one, held_resolution(one.id))));
    choices.sort_unstable_by(|a, b| {
        let by_id = a.character.id.cmp(&b.character.id);
        b.score.total_cmp(&a.score).then(by_id)
    });
    choices.truncate(MAX_CHARACTERS);
    let full_share = FULL_RESOLUTION_SHARE * (choices.len() as f32).powf(CROWDING);
    for choice in choices.iter_mut() {
        if choice.character.shadow.activation == Activation::Auto {
            choice.size_to_screen(full_share, held_resolution(choice.character.id));
        }
    }

    while choices.iter().map(Choice::bytes).sum::<u64>() > shot.sun.shadow.unique_budget {
        let excess = |choice: &Choice| {
            let is_held = held_resolution(choice.character.id) == Some(choice.resolution);
            choice.resolution as f32 / choice.score / if is_held { HYSTERESIS } else { 1.0 }
        };
        let halvable = choices.iter_mut().filter(|choice| can_halve(choice.resolution));
        match halvable.max_by(|a, b| excess(a).total_cmp(&excess(b))) {
            Some(choice) => choice.resolution /= 2,
            None => drop(choices.pop()),
        }
    }
}

fn can_halve(resolution: u32) -> bool {
    RESOLUTIONS.contains(&(resolution / 2))
}

/// What a character asks for, at its full resolution.
fn wish(camera: &Camera, character: &Character, held_resolution: Option<u32>) -> Option<Choice> {
    let settings = &character.shadow;
    let (center, radius) = character.focus.bounding_sphere();
    let center = Vec3::from(center);
    let distance = center.distance(camera.position);
    let screen_share =
        character.focus.apparent_radius() / camera.lens.half_height_at(distance.max(radius));
    let mut choice = Choice {
        character: *character,
        resolution: settings.resolution,
        weight: 1.0,
        score: settings.priority * held_resolution.map_or(1.0, |_| HYSTERESIS),
        screen_share,
    };
    match settings.activation {
        Activation::Off => return None,
        Activation::On => choice.score *= 1e12,
        Activation::Auto => {
            let with_shadow = SHADOW_RADII * radius;
            let in_view = camera.may_see()(&Aabb::new(center - with_shadow, center + with_shadow));
            let nearness = settings.max_distance.map_or(1.0, |max| 4.0 * (1.0 - distance / max));
            let largeness = 2.0 * (screen_share / settings.min_screen_share - 1.0);
            choice.weight = nearness.min(largeness).min(f32::from(in_view));
            choice.score *= screen_share;
        }
    }
    (choice.weight > 0.0).then_some(choice)
}
