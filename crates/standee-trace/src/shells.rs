//! Which parts stop a ray that meets them from behind.

use std::f32::consts::TAU;

use glam::Vec3;
use standee::Aabb;
use standee::sides::Bodies;
use standee_pose::{Light, Part};

/// For each part. A renderer leaves out the backs of a solid body because its fronts cast the same.
/// Here they count, unless a lamp shines out of it.
pub(crate) fn casting_from_behind(parts: &[&Part], lights: &[Light]) -> Vec<bool> {
    let forms = Vec::from_iter(parts.iter().map(|part| part.placed(part.local_form())));
    let bodies = Bodies::new(forms.iter().copied());
    let verdicts = parts.iter().zip(&forms).map(|(part, form)| {
        let holds_lamp = || lights.iter().any(|light| light.shadow && holds(part, light.position));
        part.casts_from_behind(form, &bodies)
            || form.is_closed_body() && !part.finish.blends && !holds_lamp()
    });
    verdicts.collect()
}

/// From inside a closed body, its triangles fill the whole sphere of view (Van Oosterom and
/// Strackee, "The Solid Angle of a Plane Triangle", 1983).
fn holds(body: &Part, point: Vec3) -> bool {
    let solid_angle = |corners: [Vec3; 3]| {
        let [a, b, c] = corners.map(|corner| (corner - point).normalize_or_zero());
        2.0 * a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    body.world_bounds.overlaps(&Aabb::new(point, point))
        && body.world_triangles().map(solid_angle).sum::<f32>() > TAU
}
