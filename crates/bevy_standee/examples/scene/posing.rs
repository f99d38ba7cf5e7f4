//! From a scene's pose to Bevy's entities, using only what the plugin offers any game.

#[path = "posing/assets.rs"]
mod assets;
#[path = "posing/cameras.rs"]
mod cameras;
#[path = "posing/lights.rs"]
mod lights;
#[path = "posing/objects.rs"]
mod objects;

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy_standee::ShadowDebugView;
use standee_scene::Pose;

use crate::offscreen::Offscreen;

/// Keeps a world in step with one pose after another.
#[derive(Default)]
pub struct Poser {
    assets: assets::Uploads,
    /// For the cameras that it spawns.
    pub msaa: Msaa,
    pub cameras: Pool,
    pub suns: Pool,
    pub lamps: Pool,
    pub objects: objects::Objects,
}

impl Poser {
    /// One whose cameras take one sample at the middle of each pixel, as the ray tracer does.
    pub fn without_msaa() -> Self {
        Self { msaa: Msaa::Off, ..default() }
    }

    pub fn pose(
        &mut self,
        offscreen: &mut Offscreen,
        pose: &Pose,
        size: [u32; 2],
        show: ShadowDebugView,
    ) {
        let target = offscreen.target(size);
        self.pose_in(offscreen.app.world_mut(), pose, (target, size), show);
    }

    /// The same for any target, and its size.
    pub fn pose_in(
        &mut self,
        world: &mut World,
        pose: &Pose,
        target: (RenderTarget, [u32; 2]),
        show: ShadowDebugView,
    ) {
        cameras::pose_cameras(world, &mut self.cameras, pose, target, show, self.msaa);
        lights::pose_sun(world, &mut self.suns, &mut self.assets, pose);
        self.objects.pose(world, &mut self.assets, pose, show);
        lights::pose_lamps(world, &mut self.lamps, pose, &self.objects.roots);
        self.assets.end_frame();
    }
}

/// Entities that last from pose to pose, as a game's do.
#[derive(Default, Deref)]
pub struct Pool(Vec<Entity>);

impl Pool {
    fn resize(&mut self, world: &mut World, count: usize) {
        for unused in self.0.drain(count.min(self.0.len())..) {
            // Its children belong to other pools.
            world.entity_mut(unused).detach_all_children();
            world.despawn(unused);
        }
        let placed = (Transform::default(), Visibility::default());
        self.0.resize_with(count, || world.spawn(placed).id());
    }
}

fn set_or_remove<B: Bundle>(entity: &mut EntityWorldMut, bundle: Option<B>) {
    match bundle {
        Some(bundle) => entity.insert(bundle),
        None => entity.remove::<B>(),
    };
}

fn linear(color: Vec3) -> Color {
    LinearRgba::from_vec3(color).into()
}
