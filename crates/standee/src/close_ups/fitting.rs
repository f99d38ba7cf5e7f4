//! Where a character's maps lie under the sun.

use glam::Vec3;

use super::choice::Choice;
use super::framing::SeenPart;
use super::live::{Kind, Live, Wish};
use crate::grid::{Basis, Grid};
use crate::map::{BLEND_BAND, Served};
use crate::peaks::PeakCells;
use crate::{Camera, Character, Filter, Focus, Map, Role, Sun};

/// Metres toward the sun over which casters count both in a character's map and beyond it, so that
/// no light leaks between the two where a roof crosses from one to the other.
pub(crate) const OVERLAP: f32 = 0.5;
/// Metres above a character at which that begins.
const CLEARANCE: f32 = 0.05;
/// Metres toward the sun up to which its body counts, beyond a focus on a part of it.
const LONGEST_BODY: f32 = 2.5;
/// A partner who is up to the first many metres toward the sun is in a character's map, and one
/// beyond the second isn't.
const PARTNER_REACH: [f32; 2] = [4.0, 6.0];
/// The most metres that an outside map adds around its character, for wide penumbrae. Beyond that,
/// its border stands in for the rest.
const WIDEST_MARGIN: f32 = 0.5;
/// A very fine map's penumbrae stop growing where it would lose its peaks, since every pixel would then
/// search. But never for casters nearer than these: in a character's own maps, and in its outside map.
const TRULY_SOFT_WITHIN: [f32; 2] = [1.0, 10.0];
/// The share of a character's height within which what faces up is taken for the ground.
const ANKLES: f32 = 0.15;

#[derive(Clone, Copy)]
pub(super) struct Sunlight<'a> {
    pub sun: &'a Sun,
    pub upright: Basis,
}

impl Sunlight<'_> {
    /// The maps that every chosen character has.
    pub fn wishes(
        &self,
        camera: &Camera,
        choice: &Choice,
        sun_maps: &[Map],
    ) -> impl Iterator<Item = Wish> + use<> {
        let Character { focus, shadow, .. } = choice.character;
        let basis = self.upright.rolled_for(shadow.filter);
        let (center, radius) = focus.bounding_sphere();
        let reach = focus.reach(&basis)[0].max(radius / 8.0);
        // The sun's map blurs the character's shadow outward. That fringe must end inside the border,
        // or it would show as a blocky double.
        let serving = sun_maps.iter().find(|map| map.covers(center.into())).or(sun_maps.last());
        let fringe = (2.5 * serving.map_or(0.0, Map::texel_size)).min(reach / 4.0);
        let half_size = (reach + fringe) / (1.0 - BLEND_BAND);
        let whole = Wish { fringe, ..choice.wish(Kind::Whole, center.into(), half_size) };

        let outside = choice.outside_resolution().map(|resolution| {
            let seen = SeenPart::of(camera, &choice.character, &basis).map(|seen| seen.square());
            let (center, reach) =
                seen.filter(|seen| seen.1 < reach).unwrap_or((center.into(), reach));
            let widest = self.widest_penumbra(&choice.character, f32::INFINITY);
            let half_size = (reach + widest.min(WIDEST_MARGIN)) / (1.0 - BLEND_BAND);
            Wish { resolution, ..choice.wish(Kind::Outside, center, half_size) }
        });
        [whole].into_iter().chain(outside)
    }

    pub fn map(&self, live: &mut Live, choices: &[Choice]) -> Map {
        let Wish { character, kind, resolution, .. } = live.wish;
        let Character { id, focus, shadow, .. } = character;
        let basis = self.upright.rolled_for(shadow.filter);
        let (focus_center, [across, half_length]) =
            (Vec3::from(focus.bounding_sphere().0), focus.reach(&basis));
        let center =
            live.center() + basis.toward_sun * (focus_center - live.center()).dot(basis.toward_sun);

        // The world's casters stay put, and so do the texels of the map that holds them.
        let origin = if kind == Kind::Outside { Vec3::ZERO } else { character.origin.into() };
        let step = origin.as_dvec3() - std::mem::replace(&mut live.origin, origin).as_dvec3();
        let texel_size = 2.0 * live.half_size / resolution as f32;
        let grid =
            Grid::following(live.grid.map(|grid| grid.moved(step)), basis, texel_size, center);
        live.grid = Some(grid);

        // Deep enough to reach the ground behind, so that the cast shadow is sharp to its tip.
        let drop = if basis.toward_sun.y < 0.0 { 1.0 } else { basis.toward_sun.y.max(0.05) };
        let behind = (3.0 * (across / (1.0 - BLEND_BAND)).max(1.0) / drop).max(2.0 * half_length);
        let ahead = half_length + 2.0 * BLEND_BAND * live.half_size;
        let top = self.shared_top(&character, choices) + CLEARANCE;
        let (role, near, served) = match kind {
            Kind::Outside => (
                Role::Outside { character: id },
                ahead + shadow.max_blocker_distance,
                only(&character),
            ),
            Kind::Whole => (Role::Unique { character: id }, top + OVERLAP, served_by(&character)),
            _ => (Role::Seen { character: id }, top + OVERLAP, served_by(&character)),
        };
        let ahead = ahead.min(near);
        let map = Map::new(role, grid, resolution, center, [behind, ahead, near - ahead]);
        let (caster_heights, furthest) = match kind {
            Kind::Outside => ([behind + self.top(&character), f32::INFINITY], f32::INFINITY),
            _ => ([0.0, map.depth], map.depth),
        };
        let nearest = TRULY_SOFT_WITHIN[usize::from(kind == Kind::Outside)];
        let affordable =
            self.widest_penumbra(&character, nearest).max(PeakCells::WIDEST_RADIUS * texel_size);
        Map {
            weight: live.weight,
            filter: shadow.filter,
            quality: shadow.quality,
            caster_heights,
            served,
            fringe: live.wish.fringe / texel_size,
            ..map
        }
        .with_penumbrae_to(self.widest_penumbra(&character, furthest).min(affordable))
    }

    /// Metres to each side of an edge, for casters that are up to `furthest` away.
    fn widest_penumbra(&self, character: &Character, furthest: f32) -> f32 {
        let shadow = &character.shadow;
        shadow.max_blocker_distance.min(furthest)
            * self.sun.spread()
            * f32::from(shadow.filter == Filter::Pcss)
    }

    /// How far a character reaches toward the sun, from the middle of its focus.
    fn top(&self, character: &Character) -> f32 {
        let (focus, toward_sun) = (character.focus, self.upright.toward_sun);
        let of_focus = focus.reach(&self.upright)[1];
        let (Focus::Sphere { center, .. }, Some(body)) = (focus, character.world_bounds) else {
            return of_focus;
        };
        let to_body = Vec3::from(body.center()) - Vec3::from(center);
        (to_body.dot(toward_sun) + body.reach_along(toward_sun))
            .max(of_focus)
            .min(of_focus + LONGEST_BODY)
    }

    /// The same, with the partners whose shadows fall on it or on its own. Those stay sharp there.
    fn shared_top(&self, character: &Character, choices: &[Choice]) -> f32 {
        let (own_top, (center, radius)) = (self.top(character), character.focus.bounding_sphere());
        let raised = choices.iter().map(|choice| {
            let (other_center, other_radius) = choice.character.focus.bounding_sphere();
            let offset = self
                .upright
                .project((Vec3::from(other_center) - Vec3::from(center)).into())
                .as_vec3();
            let rise = offset.z + self.top(&choice.character) - own_top;
            let beside = 3.0 - 2.0 * offset.truncate().length() / (radius + other_radius);
            let beyond = (PARTNER_REACH[1] - rise) / (PARTNER_REACH[1] - PARTNER_REACH[0]);
            rise * beside.min(beyond).clamp(0.0, 1.0)
        });
        own_top + raised.fold(0.0, f32::max)
    }
}

/// What a character's own maps serve.
pub(super) fn served_by(character: &Character) -> Served {
    if character.keeps_maps_to_itself { only(character) } else { Served::ALL }
}

/// A character, and not the ground that it stands on.
fn only(character: &Character) -> Served {
    let world_bounds = character.subject();
    let [bottom, top] = [world_bounds.min[1], world_bounds.max[1]];
    match character.focus {
        Focus::Sphere { .. } => Served { world_bounds, ..Served::ALL },
        _ => Served { world_bounds, ankles: bottom + ANKLES * (top - bottom) },
    }
}
