//! Chooses the lamps that cast, when more ask to than there are maps for.

use glam::Vec3;
use standee::Camera;
use standee_scene::{Light, lamp_maps};

/// A lamp that casts keeps its maps until another matters this many times as much. Two that matter
/// alike would otherwise swap at every move of the camera.
const LOYALTY: f32 = 1.3;
/// The rays that stand for a picture, across and down.
const RAYS: [u32; 2] = [24, 16];
/// The points tried on each, within a lamp's range.
const STEPS: u32 = 7;

/// The lights that must go without shadows, by their indices in rising order. `before` is the last
/// frame's answer.
pub(crate) fn left_out(lights: &[Light], cameras: &[Camera], before: &[usize]) -> Vec<usize> {
    if lights.iter().map(lamp_maps::wanted_by).sum::<usize>() <= standee::MAX_LAMP_MAPS {
        return Vec::new();
    }
    let asking = lights.iter().enumerate().filter(|(_, light)| light.shadow);
    let ranked = asking.map(|(index, light)| {
        let loyalty = if before.contains(&index) { 1.0 } else { LOYALTY };
        (index, loyalty * cameras.iter().map(|camera| importance(light, camera)).sum::<f32>())
    });
    let mut ranked: Vec<_> = ranked.collect();
    ranked.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let mut room = standee::MAX_LAMP_MAPS;
    let mut left_out = Vec::new();
    for (index, _) in ranked {
        match room.checked_sub(lamp_maps::wanted_by(&lights[index])) {
            Some(rest) => room = rest,
            None => left_out.push(index),
        }
    }
    left_out.sort_unstable();
    left_out
}

/// Roughly how much of the picture a lamp lights, and how brightly. Surfaces could be anywhere, so
/// each ray counts the brightest point along it.
fn importance(light: &Light, camera: &Camera) -> f32 {
    let [right, up, forward] = camera.axes().map(Vec3::from);
    let lamp_to_camera = Vec3::from(camera.position()) - light.position;
    let along_ray = |(x, y): (f32, f32)| {
        let [start, ahead] = [0.0, 1.0].map(|depth| {
            let [half_width, half_height] = camera.half_size_at(depth);
            depth * forward + x * half_width * right + y * half_height * up
        });
        let (start, direction) = (lamp_to_camera + start, (ahead - start).normalize());
        let nearest = -start.dot(direction);
        let distances = spread(STEPS).map(|share| (nearest + share * light.range).max(0.0));
        distances
            .map(|distance| brightness(light, start + distance * direction))
            .fold(0.0, f32::max)
    };
    spread(RAYS[0]).flat_map(|x| spread(RAYS[1]).map(move |y| (x, y))).map(along_ray).sum()
}

/// As the eye sees it, at an offset from the lamp. It has no peak, which one ray would hit and the
/// next frame's miss.
fn brightness(light: &Light, offset: Vec3) -> f32 {
    let squared = offset.length_squared();
    let is_in_cone = light
        .cone
        .is_none_or(|cone| offset.dot(cone.direction) >= cone.angle.cos() * squared.sqrt());
    let window = (1.0 - squared / light.range.powi(2)).max(0.0);
    f32::from(is_in_cone) * window * (light.color.element_sum() / (1.0 + squared)).sqrt()
}

/// The middles of so many equal parts, from −1 to 1.
fn spread(count: u32) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| (2 * index + 1) as f32 / count as f32 - 1.0)
}
