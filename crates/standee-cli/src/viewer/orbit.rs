//! Moving a camera about its target.

use std::f32::consts::FRAC_PI_2;
use std::ops::RangeInclusive;

use glam::{Quat, Vec2, Vec3};
use standee::Lens;
use standee_scene::Viewpoint;

/// Just short of the poles, where a level camera would spin.
const STEEPEST_PITCH: f32 = FRAC_PI_2 - 0.01;
/// The metres that zooming may leave to the target, or across an orthographic view.
const ZOOM_RANGE: RangeInclusive<f32> = 0.05..=20_000.0;
const FOV_DEGREES: f32 = 35.0;

/// A camera's moves. Pointer travel is right and down, in heights of the picture.
pub trait Orbit {
    /// Swings around the target, so that the world follows the pointer.
    fn turn(&mut self, travel: Vec2);
    /// Slides, so that the target follows the pointer.
    fn pan(&mut self, travel: Vec2);
    /// Makes things at the target look `factor` times as large.
    fn zoom(&mut self, factor: f32);
    /// Moves the camera and its target together.
    fn shift(&mut self, world_step: Vec3);
    /// Swaps perspective and orthographic, keeping the size of things at the target.
    fn swap_lens(&mut self);
    /// The level direction that goes right on screen, and the one that goes into it.
    fn ground_axes(&self) -> [Vec3; 2];
}

impl Orbit for Viewpoint {
    fn turn(&mut self, travel: Vec2) {
        const RADIANS_PER_HEIGHT: f32 = 3.5;
        let turn = travel * RADIANS_PER_HEIGHT;
        let arm = self.position - self.target;
        let yaw = arm.x.atan2(arm.z) - turn.x;
        let pitch = arm.y.atan2(arm.x.hypot(arm.z)) + turn.y;
        let pitch = pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
        let rotation = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch);
        self.position = self.target + rotation * Vec3::Z * arm.length();
    }

    fn pan(&mut self, travel: Vec2) {
        let [right, up, _] = self.camera(1.0).axes().map(Vec3::from);
        self.shift((up * travel.y - right * travel.x) * height_at_target(self));
    }

    fn zoom(&mut self, factor: f32) {
        let zoomed = |length: f32| {
            // A scene may start outside the range, and mustn't jump into it.
            let (least, most) = ZOOM_RANGE.into_inner();
            (length / factor).clamp(least.min(length), most.max(length))
        };
        match &mut self.lens {
            Lens::Orthographic { height } => *height = zoomed(*height),
            Lens::Perspective { .. } => {
                set_distance(self, zoomed(self.position.distance(self.target)));
            }
        }
    }

    fn shift(&mut self, world_step: Vec3) {
        self.position += world_step;
        self.target += world_step;
    }

    fn swap_lens(&mut self) {
        let height = height_at_target(self);
        if let Lens::Perspective { .. } = self.lens {
            self.lens = Lens::Orthographic { height };
        } else {
            let fov_y = FOV_DEGREES.to_radians();
            self.lens = Lens::Perspective { fov_y };
            set_distance(self, height / 2.0 / self.lens.half_height_at(1.0));
        }
    }

    fn ground_axes(&self) -> [Vec3; 2] {
        let right = Vec3::from(self.camera(1.0).axes()[0]);
        [right, Vec3::Y.cross(right)]
    }
}

fn height_at_target(view: &Viewpoint) -> f32 {
    2.0 * view.lens.half_height_at(view.position.distance(view.target))
}

fn set_distance(view: &mut Viewpoint, distance: f32) {
    view.position = view.target + (view.position - view.target).normalize() * distance;
}

/// Where a point shows, from (0, 0) at the top left to (1, 1). `None` if it is behind the camera.
pub fn picture_from_world(camera: &standee::Camera, world_point: Vec3) -> Option<Vec2> {
    let offset = world_point - Vec3::from(camera.position());
    let [right, up, depth] = camera.axes().map(|axis| offset.dot(axis.into()));
    let size = 2.0 * Vec2::from(camera.half_size_at(depth));
    (depth > 0.0).then(|| 0.5 + Vec2::new(right, -up) / size)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn view() -> Viewpoint {
        Viewpoint {
            position: Vec3::new(4.0, 6.0, 8.0),
            target: Vec3::Y,
            lens: Lens::Perspective { fov_y: 0.9 },
        }
    }

    fn shown_at(view: Viewpoint, world_point: Vec3) -> Vec2 {
        picture_from_world(&view.camera(1.0), world_point).unwrap()
    }

    #[test]
    fn turning_keeps_the_distance_and_stops_short_of_the_pole() {
        let mut turned = view();
        turned.turn(Vec2::new(0.0, 0.6));
        let (before, after) = (view().position - Vec3::Y, turned.position - Vec3::Y);
        assert!((after.length() - before.length()).abs() < 1e-4);
        assert!(after.y > before.y && after.z > 0.0, "{after}");
    }

    #[test]
    fn panning_keeps_the_target_under_the_pointer() {
        let mut panned = view();
        panned.pan(Vec2::new(0.25, -0.125));
        assert!(shown_at(panned, Vec3::Y).abs_diff_eq(Vec2::new(0.75, 0.375), 1e-4));
    }

    #[test]
    fn either_lens_zooms_alike_and_swapping_keeps_sizes() {
        let beside = Vec3::Y + view().ground_axes()[0];
        let mut view = view();
        for _ in 0..3 {
            let width = shown_at(view, beside).x - 0.5;
            view.swap_lens();
            view.zoom(2.0);
            assert!((shown_at(view, beside).x - 0.5 - 2.0 * width).abs() < 1e-4);
        }
    }

    #[test]
    fn endless_zooming_leaves_a_valid_camera() {
        for factor in [1e-3, 1e3] {
            let mut view = view();
            (0..100).for_each(|_| view.zoom(factor));
            view.camera(1.0).validate().unwrap();
        }
    }
}
