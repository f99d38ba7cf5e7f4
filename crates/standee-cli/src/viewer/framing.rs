//! Keeping a scene's subject in view, whatever the picture's shape.

use standee::Lens;
use standee_scene::Pose;

/// A scene's cameras are aimed for the shape that the program's pictures have by default.
const AIMED_ASPECT: f32 = 16.0 / 9.0;
/// A wider lens than this would smear its edges.
const WIDEST_FOV_DEGREES: f32 = 120.0;

/// How many times more than its scene says a picture shows from top to bottom.
pub fn widening(aspect: f32) -> f32 {
    (AIMED_ASPECT / aspect).max(1.0)
}

/// A narrow picture shows more above and below, rather than less at the sides.
pub fn fit(pose: &mut Pose, [width, height]: [u32; 2]) {
    let factor = widening(width as f32 / height as f32);
    for view in pose.viewpoints.iter_mut().filter(|_| factor > 1.0) {
        match &mut view.lens {
            Lens::Orthographic { height } => *height *= factor,
            Lens::Perspective { fov_y } => {
                let widened = 2.0 * (factor * (*fov_y / 2.0).tan()).atan();
                *fov_y = widened.min(fov_y.max(WIDEST_FOV_DEGREES.to_radians()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use standee_scene::Scene;

    use super::*;
    use crate::viewer::orbit::{Orbit, picture_from_world};

    #[test]
    fn both_knights_stay_in_a_narrow_picture() {
        let mut scene = Scene::open("closeup".as_ref(), &[]).unwrap();
        for size in [[1280, 720], [604, 530], [302, 530], [302, 530], [390, 700]] {
            let mut pose = scene.pose(0.0);
            fit(&mut pose, size);
            let camera = pose.viewpoints[0].camera(size[0] as f32 / size[1] as f32);
            let knights = pose.parts.iter().filter(|part| part.object < 2);
            for point in knights.flat_map(|part| part.world_triangles()).flatten() {
                let across = picture_from_world(&camera, point).unwrap().x;
                assert!((0.0..1.0).contains(&across), "{point} at {size:?}");
            }
            scene.viewpoints[0].swap_lens();
        }
    }
}
