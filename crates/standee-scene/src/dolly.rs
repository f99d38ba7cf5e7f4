//! A camera that moves in and out.

use glam::Vec3;
use standee_pose::Viewpoint;

/// Eases the first camera to another place, and back, again and again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dolly {
    /// Where it starts. A camera that has been put anywhere else stays there.
    pub start: Viewpoint,
    /// Where it stands at the far end.
    pub position: Vec3,
    /// What it looks at there.
    pub target: Vec3,
    /// How long it takes each way.
    pub seconds: f32,
}

impl Dolly {
    pub(crate) fn carrying(&self, camera: Viewpoint, seconds: f32) -> Viewpoint {
        if (camera.position, camera.target) != (self.start.position, self.start.target) {
            return camera;
        }
        let share = 0.5 - 0.5 * ((seconds / self.seconds) % 2.0 * std::f32::consts::PI).cos();
        let position = camera.position.lerp(self.position, share);
        let target = camera.target.lerp(self.target, share);
        // It may pass through what it looks at.
        let way = Some(target - position).filter(|way| way.try_normalize().is_some());
        Viewpoint {
            position,
            target: position + way.unwrap_or(self.target - self.position),
            ..camera
        }
    }
}
