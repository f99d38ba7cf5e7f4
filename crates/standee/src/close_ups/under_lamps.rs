//! A character's maps under lamps: one in perspective for each, aimed at what is seen of it.

use glam::Vec3;

use super::choice::{Choice, HYSTERESIS};
use super::fitting::served_by;
use super::framing::SeenPart;
use super::live::{Kind, Live, Wish};
use crate::character::MOST_LAMPS;
use crate::grid::{Basis, Grid};
use crate::map::BLEND_BAND;
use crate::{Lamp, Map, Role, Shot};

/// A map fades out between these sines of the angle from its middle to its border, as its lamp comes
/// near. One so wide is little finer than the lamp's own.
const WIDEST_SINES: [f32; 2] = [0.65, 0.8];
/// Penumbrae stop growing at this many of the lamp's radii: those of a caster a third of the way from it.
const WIDEST_PENUMBRA: f32 = 2.0;

/// Each valid lamp's place in the shot, and its identity.
fn lamps<'a>(shot: &Shot<'a>) -> impl Iterator<Item = (u32, u64, &'a Lamp)> + use<'a> {
    let valid = (0..).zip(shot.lamps).filter(|(_, lamp)| lamp.validate().is_ok());
    valid.map(|(index, lamp)| (index, lamp.id.unwrap_or(index.into()), lamp))
}

/// For the lamps that light a character most. `held` are the kinds that it had in the last frame.
pub(super) fn wishes(
    shot: &Shot,
    choice: &Choice,
    held: impl Iterator<Item = Kind> + Clone,
) -> impl Iterator<Item = Wish> {
    let mut best = [None::<(f32, Wish)>; MOST_LAMPS + 1];
    let seen = SeenPart::of(shot.camera, &choice.character, &Basis::upright(Vec3::Y));
    for ((_, id, lamp), (center, radius)) in lamps(shot).filter_map(|lamp| Some((lamp, seen?.ball)))
    {
        let wish = choice.wish(Kind::UnderLamp(id), center, radius / (1.0 - BLEND_BAND));
        let sine = wish.half_size / center.distance(lamp.position.into());
        let clearness = ((WIDEST_SINES[1] - sine) / (WIDEST_SINES[1] - WIDEST_SINES[0])).min(1.0);
        let is_finer = sine / (wish.resolution as f32) < 1.0 / lamp.resolution as f32;
        let loyalty = if held.clone().any(|kind| kind == wish.kind) { HYSTERESIS } else { 1.0 };
        let score = loyalty * light_on(lamp, center, radius);
        if clearness > 0.0 && is_finer && score > 0.0 {
            best[MOST_LAMPS] = Some((score, Wish { weight: wish.weight * clearness, ..wish }));
            let score = |own: &Option<(f32, Wish)>| own.map_or(0.0, |own| own.0);
            best.sort_unstable_by(|a, b| score(b).total_cmp(&score(a)));
        }
    }
    best.into_iter().flatten().take(choice.character.shadow.lamps as usize).map(|own| own.1)
}

/// About what a lamp gives the nearest part of a ball.
fn light_on(lamp: &Lamp, center: Vec3, radius: f32) -> f32 {
    let (toward_ball, distance) = (center - Vec3::from(lamp.position)).normalize_and_length();
    let window = (1.0 - ((distance - radius).max(0.0) / lamp.range).powi(4)).max(0.0);
    let is_in_cone = lamp.cone.is_none_or(|(direction, angle)| {
        toward_ball.angle_between(direction.into()) < angle + (radius / distance).min(1.0).asin()
    });
    f32::from(is_in_cone) * lamp.brightness * (window / distance).powi(2)
}

/// `None` if its lamp has gone.
pub(super) fn map(shot: &Shot, lamp_id: u64, live: &mut Live) -> Option<Map> {
    let (index, _, lamp) = lamps(shot).find(|own| own.1 == lamp_id)?;
    let Wish { character, resolution, .. } = live.wish;
    let (toward_lamp, distance) =
        (Vec3::from(lamp.position) - live.center()).normalize_and_length();
    if distance == 0.0 {
        return None;
    }
    let upright =
        live.grid.map_or(Basis::upright(toward_lamp), |grid| grid.basis.turned_to(toward_lamp));
    live.grid = Some(Grid::following(None, upright, 1.0, Vec3::ZERO));
    let tangent = (live.half_size / distance).min(WIDEST_SINES[1]).asin().tan();
    let role = Role::UnderLamp { character: character.id, lamp: index };
    let basis = upright.rolled_for(character.shadow.filter);
    let map = Map {
        weight: live.weight,
        blend_band: BLEND_BAND,
        filter: character.shadow.filter,
        quality: character.shadow.quality,
        lamp_radius: lamp.radius,
        served: served_by(&character),
        ..Map::of_lamp(role, &Lamp { resolution, ..*lamp }, basis, tangent, lamp.near)
    };
    Some(map.with_penumbrae_to(WIDEST_PENUMBRA * lamp.radius / distance))
}
