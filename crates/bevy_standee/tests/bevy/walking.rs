//! The examples' heroes, and what stops them.

#[path = "../../examples/shared/walls.rs"]
mod walls;

use bevy::camera::primitives::Aabb;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;

#[test]
fn a_well_stops_a_long_step_and_the_hero_slides_past_it() {
    bevy::tasks::ComputeTaskPool::get_or_init(default);
    let mut world = World::new();
    let well = Mesh::from(Cuboid::new(2.0, 1.6, 2.0));
    let bounds = Aabb::from_min_max(vec3(-1.0, -0.8, -1.0), vec3(1.0, 0.8, 1.0));
    let mesh = Mesh3d(world.get_resource_or_init::<Assets<Mesh>>().add(well));
    let placed = GlobalTransform::from_xyz(3.0, 0.0, 0.0);
    world.spawn((mesh, bounds, placed, InheritedVisibility::VISIBLE, ViewVisibility::default()));
    for (step, end) in [
        (vec3(9.0, 0.0, 0.0), vec3(2.0 - walls::CLEARANCE, 0.0, 0.0)),
        (vec3(9.0, 0.0, 4.0), vec3(2.0 - walls::CLEARANCE, 0.0, 4.0)),
        (vec3(-2.0, 0.0, 1.0), vec3(-2.0, 0.0, 1.0)),
    ] {
        let walk = move |mut meshes: MeshRayCast| walls::walk(&mut meshes, Vec3::ZERO, step);
        let reached = world.run_system_once(walk).unwrap();
        assert!(reached.abs_diff_eq(end, 1e-3), "{step} ended at {reached}");
    }
}
