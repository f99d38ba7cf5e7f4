//! The first camera, with the sky's colour and the haze.

use glam::Vec3;
use standee::{Aabb, Lens};
use standee_scene::Pose;

use super::syntax::{angle, color, field_if, literal, rounded, spawn, vec3};

/// Bevy's cameras leave out what is further than this many metres.
const DEFAULT_FAR: f32 = 1000.0;

pub fn camera(pose: &Pose) -> String {
    let view = pose.viewpoints[0];
    let all = pose.parts.iter().map(|part| part.world_bounds);
    let all = all.fold(Aabb::around([view.target]), Aabb::union);
    let reach = view.position.distance(all.center().into()) + Vec3::from(all.half_size()).length();
    let far = field_if!(reach > DEFAULT_FAR, far, "{:?}", rounded(1.1 * reach));
    let projection = match view.lens {
        Lens::Perspective { fov_y } => {
            literal("PerspectiveProjection", [Some(format!("fov: {}", angle(fov_y))), far])
        }
        Lens::Orthographic { height } => {
            let mode = format!("FixedVertical {{ viewport_height: {height:?} }}");
            let mode = format!("scaling_mode: bevy::camera::ScalingMode::{mode}");
            let fields = literal("OrthographicProjection", [Some(mode), far]);
            fields.replace("..default()", "..OrthographicProjection::default_3d()")
        }
    };
    let [_, up, forward] = view.camera(1.0).axes().map(Vec3::from);
    let is_vertical = forward.x == 0.0 && forward.z == 0.0;
    let up = if is_vertical { vec3(up.map(rounded)) } else { "Vec3::Y".into() };
    let (position, target) = (vec3(view.position), vec3(view.target));
    let sky = color(pose.sky.horizon, 1.0);
    let mut components = vec![
        "Camera3d::default()".into(),
        literal("Camera", [format!("clear_color: {sky}.into()")]),
        format!("Projection::from({projection})"),
        format!("Transform::from_translation({position})\n    .looking_at({target}, {up})"),
    ];
    let shadow = &pose.sun.shadow;
    if shadow.cascades == 1 && !shadow.follows_view() {
        components.push(format!("ShadowTarget::Point({target})"));
    }
    if let Some(half_way) = pose.sky.haze {
        let density = rounded(std::f32::consts::LN_2 / half_way);
        let falloff = format!("falloff: FogFalloff::Exponential {{ density: {density:?} }}");
        components.push(literal("DistanceFog", [format!("color: {sky}"), falloff]));
    }
    let note = if pose.viewpoints.len() > 1 { "// Left out: `split_screen`.\n" } else { "" };
    format!("{note}{};", spawn(&components))
}
