//! A benchmark's scene in motion.

use anyhow::Result;
use standee_scene::{Benchmark, Pose, Scene};

pub struct Workload {
    benchmark: Benchmark,
    count: u32,
    pub scene: Scene,
    pub pose: Pose,
}

impl Workload {
    pub fn new(benchmark: Benchmark, count: u32, overrides: &[String]) -> Result<Self> {
        let scene = benchmark.scene(count, overrides)?;
        Ok(Self { benchmark, count, pose: scene.pose(0.0), scene })
    }

    /// The pose at `seconds`, from a camera that has panned for `pan_seconds`.
    pub fn advance(&mut self, seconds: f32, pan_seconds: f32) -> &Pose {
        self.pose = self.scene.pose(seconds);
        let panned = Benchmark::PAN_WORLD_VELOCITY * pan_seconds;
        for viewpoint in &mut self.pose.viewpoints {
            viewpoint.position += panned;
            viewpoint.target += panned;
        }
        if let (Benchmark::Crowd, Some(crowd)) = (self.benchmark, self.pose.crowds.first_mut()) {
            let walker = crowd.sprites[0];
            let member = |index: u32| {
                let (position, frame) = Benchmark::crowd_member(index, seconds);
                let mut sprite = walker;
                (sprite.position, sprite.frame, sprite.yaw) = (position.into(), frame, 0.0);
                sprite
            };
            crowd.sprites = (0..self.count).map(member).collect();
            crowd.objects.resize(crowd.sprites.len(), crowd.objects[0]);
        }
        &self.pose
    }
}
