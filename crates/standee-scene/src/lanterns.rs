//! Finding the lamps that are shaded by a mesh which they hang in.

use std::collections::BTreeMap;

use glam::Vec3;
use standee::Aabb;
use standee::sides::Bodies;
use standee_pose::{Cast, Light, Pose};

use crate::Scene;

/// Metres. A lantern's sides are nearer than this to its lamp. A room's are not, on opposite sides.
const LANTERN_REACH: f32 = 0.5;
/// How many lines through the lamp are tried.
const LINES: u16 = 64;
/// A lantern is met both ways along this share of them. Three walls at a corner meet fewer.
const ENCLOSED: f32 = 0.6;

/// A triangle near a lamp, from the lamp.
struct Face {
    corners: [Vec3; 3],
    casts: bool,
}

/// One for each such lamp and mesh.
pub(crate) fn warnings(scene: &Scene) -> Vec<String> {
    if scene.meshes.is_empty() || !scene.lights.iter().any(|own| own.light.shadow) {
        return Vec::new();
    }
    let (pose, mut warnings) = (scene.pose(0.0), Vec::new());
    for (index, light) in pose.lights.iter().enumerate().filter(|(_, light)| light.shadow) {
        for (object, _) in faces_near(&pose, light).iter().filter(|(_, own)| is_lantern(own)) {
            let name = &pose.names[*object];
            warnings.push(format!(
                "light {index} hangs inside the mesh {name:?}, which blocks it. \
                 To let it shine out, give the light `ignores = [{name:?}]`"
            ));
        }
    }
    warnings
}

/// By object. Those that the lamp ignores are left out, and so are cards, which never block a lamp
/// in their bodies.
fn faces_near(pose: &Pose, light: &Light) -> BTreeMap<usize, Vec<Face>> {
    let near = Aabb::new(light.position - LANTERN_REACH, light.position + LANTERN_REACH);
    let mut faces = BTreeMap::<_, Vec<_>>::new();
    for part in pose.parts.iter().filter(|part| part.world_bounds.overlaps(&near)) {
        if light.ignored.contains(&part.object) || pose.mesh_cards.contains_key(&part.object) {
            continue;
        }
        let has_backs = part.casts_from_behind(&part.placed(part.local_form()), &Bodies::default());
        let triangles = part.world_triangles().filter(|&own| Aabb::around(own).overlaps(&near));
        faces.entry(part.object).or_default().extend(triangles.map(|corners| {
            let corners @ [a, b, c] = corners.map(|corner| corner - light.position);
            let faces_lamp = a.dot(b.cross(c)) < 0.0;
            Face { corners, casts: part.finish.cast != Cast::No && (has_backs || faces_lamp) }
        }));
    }
    faces
}

/// Whether the faces enclose the lamp, and stop any of its light.
fn is_lantern(faces: &[Face]) -> bool {
    let met = |way: Vec3| faces.iter().filter(move |face| face.lies_along(way));
    // A spiral over half of the sphere, in steps of the golden angle.
    let lines = (0..LINES).map(f32::from).map(|step| {
        let (up, (sin, cos)) = ((step + 0.5) / f32::from(LINES), (2.399_963 * step).sin_cos());
        Vec3::new(cos, 0.0, sin) * (1.0 - up * up).sqrt() + Vec3::Y * up
    });
    let is_shut = |&way: &Vec3| met(way).next().is_some() && met(-way).next().is_some();
    lines.clone().filter(is_shut).count() as f32 >= ENCLOSED * f32::from(LINES)
        && lines.flat_map(|way| met(way).chain(met(-way))).any(|face| face.casts)
}

impl Face {
    /// Within a lantern's reach, along a unit vector from the lamp.
    fn lies_along(&self, way: Vec3) -> bool {
        let [a, b, c] = self.corners;
        let weights = Vec3::from([b.cross(c), c.cross(a), a.cross(b)].map(|own| own.dot(way)));
        let distance = a.dot(b.cross(c)) / weights.element_sum();
        (weights.min_element() >= 0.0 || weights.max_element() <= 0.0)
            && (0.0..LANTERN_REACH).contains(&distance)
    }
}
