//! Telling the one-sided meshes that are only for show from walls and roofs.

use glam::Vec3;
use standee::Aabb;
use standee_pose::Part;

/// Metres. An inside-out mesh that is taller than this is a sky, and no room.
const TALLEST_ROOM: f32 = 100.0;
/// An outline's body fills at least this share of its size each way, and may stick out by the rest.
const SNUG: f32 = 0.8;

/// Whether a part's triangles cast with their backs to the light. A wall does, though it be drawn
/// from one side only. A sky and an outline don't, and a half-clear body counts once.
pub(crate) fn casts_from_behind<'a>(part: &Part, all: impl Iterator<Item = &'a Part>) -> bool {
    if part.finish.casts_backs {
        return true;
    }
    let is_shell = || {
        let height = 2.0 * part.world_bounds.half_size()[1];
        is_inside_out(part) && (height > TALLEST_ROOM || wraps_a_body(part, all))
    };
    !part.material.unlit && !part.finish.blends && !is_shell()
}

fn is_inside_out(part: &Part) -> bool {
    let middle = Vec3::from(part.world_bounds.center());
    let volume = |[a, b, c]: [Vec3; 3]| (a - middle).dot((b - middle).cross(c - middle)) / 6.0;
    let box_volume = 8.0 * Vec3::from(part.world_bounds.half_size()).element_product();
    part.world_triangles().map(volume).sum::<f32>() < -0.01 * box_volume
}

fn wraps_a_body<'a>(shell: &Part, all: impl Iterator<Item = &'a Part>) -> bool {
    let middle = Vec3::from(shell.world_bounds.center());
    let half_size = Vec3::from(shell.world_bounds.half_size());
    let is_within =
        |corner: [f32; 3]| (SNUG * (Vec3::from(corner) - middle).abs()).cmple(half_size);
    let others = all.filter(|&other| !std::ptr::eq(other, shell)).map(|other| other.world_bounds);
    let within = others.filter(|bounds| (is_within(bounds.min) & is_within(bounds.max)).all());
    let body = within.fold(Aabb::EMPTY, Aabb::union);
    body.is_valid() && Vec3::from(body.half_size()).cmpge(SNUG * half_size).all()
}
