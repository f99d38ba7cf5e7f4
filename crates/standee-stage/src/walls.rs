//! A pose's solid, still parts, as the walls that cards don't cast through.

use standee::{Wall, Walls};
use standee_scene::{Cast, Part, Pose};

/// Each wall's id is its part's index.
pub(crate) fn fill(walls: &mut Walls, pose: &Pose) {
    let is_wall = |part: &Part| {
        let is_solid = !part.finish.blends && part.material.alpha_cutoff.is_none();
        let is_still = !part.moves && part.deformed.is_none();
        let is_card = pose.mesh_cards.contains_key(&part.object);
        is_solid && is_still && !is_card && part.finish.cast != Cast::No
    };
    walls.clear();
    for (id, part) in (0..).zip(&pose.parts).filter(|(_, part)| is_wall(part)) {
        let own = part.clone();
        let triangles = move || own.world_triangles().map(|one| one.map(Into::into)).collect();
        let wall = Wall::lazy(part.world_bounds, triangles);
        walls.insert(id, wall.two_sided(part.material.double_sided));
    }
}

/// The ids of some objects' walls.
pub(crate) fn ids_of(pose: &Pose, objects: &[usize]) -> Vec<u64> {
    if objects.is_empty() {
        return Vec::new();
    }
    let parts = (0..).zip(&pose.parts);
    parts.filter(|(_, part)| objects.contains(&part.object)).map(|(id, _)| id).collect()
}
