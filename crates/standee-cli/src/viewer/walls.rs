//! What the hero can't walk through.

use glam::{Vec2, Vec3, Vec3Swizzles};
use standee::Billboard;
use standee_scene::{Part, Pose};

/// Metres above the ground at which things block: shins and chest. Kerbs and awnings don't.
const HEIGHTS: [f32; 2] = [0.4, 1.1];
/// How near the hero's middle comes to a wall, in metres.
const CLEARANCE: f32 = 0.25;

/// Lines on the ground, in world X and Z.
#[derive(Clone)]
pub struct Walls(Vec<[Vec2; 2]>);

impl Walls {
    /// The solid meshes that stand still, and the sprites that never turn, such as fences.
    pub fn of(pose: &Pose, ground_height: f32) -> Self {
        let is_solid = |part: &&Part| !part.moves && part.material.alpha_cutoff.is_none();
        let mut lines = Vec::new();
        let solid = pose.parts.iter().filter(is_solid);
        for triangle in solid.flat_map(Part::world_triangles) {
            let cut_at = |up: &f32| slice(triangle, ground_height + up);
            lines.extend(HEIGHTS.iter().filter_map(cut_at));
        }
        for crowd in &pose.crowds {
            for sprite in crowd.sprites.iter().filter(|own| own.billboard == Billboard::Fixed) {
                let ([sideways, up], pivot) =
                    (sprite.reach(&crowd.sheet.frames), Vec3::from(sprite.position));
                let (bottom, top) = (pivot.y - ground_height, pivot.y - ground_height + up);
                if bottom < HEIGHTS[1] && top > HEIGHTS[0] {
                    let right = sideways * Vec2::from_angle(-sprite.yaw);
                    lines.push([pivot.xz() - right, pivot.xz() + right]);
                }
            }
        }
        Self(lines)
    }

    /// Where a step ends. It slides along what it meets.
    pub fn walk(&self, from: Vec2, step: Vec2) -> Vec2 {
        // Each stride is too short to cross a wall.
        let strides = (2.0 * step.length() / CLEARANCE).ceil();
        (0..strides as u32).fold(from, |place, _| self.pushed_clear(place + step / strides))
    }

    fn pushed_clear(&self, place: Vec2) -> Vec2 {
        self.0.iter().fold(place, |place, &[start, end]| {
            let along = (place - start).dot(end - start) / start.distance_squared(end).max(1e-12);
            let gap = place - start.lerp(end, along.clamp(0.0, 1.0));
            place + gap.normalize_or_zero() * (CLEARANCE - gap.length()).max(0.0)
        })
    }
}

/// Where a triangle crosses a height.
fn slice([a, b, c]: [Vec3; 3], height: f32) -> Option<[Vec2; 2]> {
    let mut crossings = [[a, b], [b, c], [c, a]].into_iter().filter_map(|[from, to]| {
        let crosses = (from.y < height) != (to.y < height);
        crosses.then(|| from.lerp(to, (height - from.y) / (to.y - from.y)).xz())
    });
    Some([crossings.next()?, crossings.next()?])
}

#[cfg(test)]
mod tests {
    use standee_scene::Scene;

    use super::*;

    #[test]
    fn a_wall_and_a_fence_stop_a_long_step_and_a_kerb_and_an_awning_do_not() {
        let text = r#"
            camera = { position = [0, 5, 8], target = [0, 0, 0] }
            sun = { azimuth = 0, elevation = 40 }
            mesh = [
                { shape = "box", size = [0.1, 2, 10], position = [2, 1, 0] },
                { shape = "box", size = [1, 0.2, 1], position = [-2, 0.1, 0] },
                { shape = "box", size = [1, 0.2, 1], position = [-4, 2, 0] },
            ]
            sprite = [{ image = "art/hero.png", frame_size = [24, 32], billboard = "fixed", position = [0, 0, 3] }]
        "#;
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../scenes/test.toml");
        let walls = Walls::of(&Scene::from_toml(text, path.as_ref(), &[]).unwrap().pose(0.0), 0.0);
        for (step, end) in [
            ([9.0, 0.0], [1.95 - CLEARANCE, 0.0]),
            ([3.0, -3.0], [1.95 - CLEARANCE, -3.0]),
            ([0.0, 9.0], [0.0, 3.0 - CLEARANCE]),
            ([-6.0, 0.0], [-6.0, 0.0]),
        ] {
            let reached = walls.walk(Vec2::ZERO, step.into());
            assert!(reached.abs_diff_eq(end.into(), 0.05), "{step:?} ended at {reached}");
        }
    }
}
