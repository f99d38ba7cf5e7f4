//! The sun, the ambient light and the lamps, in Bevy's units.

use std::f32::consts::PI;

use glam::Vec3;
use standee_scene::settings::SUN_SHADOW;
use standee_scene::{Light, Pose, Scene};

use super::objects::variable;
use super::syntax::{
    angle, color, field_if, list, literal, load_linear, rounded, setting, spawn, vec3,
};
use crate::viewer::sun_place::SunPlace;
use crate::viewer::tuning::assignments::beyond_defaults;
use crate::viewer::tuning::rust_code::angular_diameter;

/// The luminance that a camera shows as white at Bevy's default exposure: 1.2 × 2^9.7.
const WHITE: f32 = 998.1;
/// The share of its ambient light that Bevy gives a white surface.
const AMBIENT_GAIN: f32 = 0.45;
/// The share of a spot's angle over which it is at full strength.
const FULL_CONE: f32 = 0.8;

/// The fields for a light's colour and for its strength, which is `unit` for a white of 1.
fn strength(light: Vec3, key: &str, unit: f32) -> Vec<Option<String>> {
    let brightest = light.max_element();
    vec![
        field_if!(light.min_element() < brightest, color, "{}", color(light / brightest, 1.0)),
        Some(format!("{key}: {:?}", rounded(brightest * unit))),
    ]
}

pub fn sun(scene: &Scene, pose: &Pose) -> String {
    let sun = &pose.sun;
    let mut shadow: Vec<_> = beyond_defaults(SUN_SHADOW, sun.shadow).map(setting).collect();
    shadow.extend(angular_diameter(sun).map(|angle| format!("angular_diameter: {angle}")));
    let mut components = vec![
        literal("DirectionalLight", strength(pose.sunlight, "illuminance", PI * WHITE)),
        literal("SunShadow", shadow),
    ];
    if let Some((cookie, file)) = sun.cookie.zip(scene.sun.cookie.as_ref()) {
        let fields = [
            format!("image: {}", load_linear(&file.path)),
            format!("size: {:?}", cookie.size),
            format!("offset: vec2({:?}, {:?})", cookie.offset[0], cookie.offset[1]),
        ];
        components.push(list("SunCookie { ", &fields, " }"));
    }
    let SunPlace { azimuth, elevation } = SunPlace::toward(sun.toward_sun);
    let [yaw, pitch] = [azimuth, -elevation].map(|degrees| angle(degrees.to_radians()));
    let turn = ["EulerRot::YXZ".into(), yaw, pitch, "0.0".into()];
    components.push(list("Transform::from_rotation(Quat::from_euler(", &turn, "))"));
    let name = if pose.is_moonlit { "moon" } else { "sun" };
    format!("// The {name}.\n{};", spawn(&components))
}

pub fn ambient(pose: &Pose) -> String {
    let fields = strength(pose.ambient, "brightness", WHITE / AMBIENT_GAIN);
    format!("commands.insert_resource({});", literal("GlobalAmbientLight", fields))
}

pub fn lamp(light: &Light) -> String {
    let mut fields = strength(light.color, "intensity", 4.0 * PI * PI * WHITE);
    fields.push(Some(format!("range: {:?}", light.range)));
    fields.push(field_if!(light.radius > 0.0, radius, "{:?}", light.radius));
    fields.push(field_if!(light.shadow, shadow_maps_enabled, "true"));
    let mut placed = format!("Transform::from_translation({})", vec3(light.position));
    if let Some(cone) = light.cone {
        fields.push(Some(format!("outer_angle: {}", angle(cone.angle))));
        fields.push(Some(format!("inner_angle: {}", angle(FULL_CONE * cone.angle))));
        placed += &format!("\n    .looking_to({}, Vec3::Y)", vec3(cone.direction.map(rounded)));
    }
    let kind = if light.cone.is_some() { "SpotLight" } else { "PointLight" };
    let mut components = vec![literal(kind, fields), placed];
    if !light.ignored.is_empty() {
        let ignored: Vec<_> = light.ignored.iter().copied().map(variable).collect();
        components.push(list("LampIgnores(vec![", &ignored, "])"));
    }
    spawn(&components) + ";"
}
