//! The settings as code for a Bevy game.

use standee_scene::settings::{SUN_SHADOW, UNIQUE_SHADOW};
use standee_scene::{CloseUp, Pose, Scene};

use super::assignments::{Assignment, beyond_defaults};
use super::rust_code::angular_diameter;

/// Statements for a system with `commands` and `assets`: one spawns the sun as posed, and one for
/// each unique shadow makes its component.
pub fn bevy_code(scene: &Scene, pose: &Pose) -> String {
    let sun = &pose.sun;
    let mut fields: Vec<_> = beyond_defaults(SUN_SHADOW, sun.shadow).map(field).collect();
    fields.extend(angular_diameter(sun).map(|angle| format!("angular_diameter: {angle}")));
    let mut components = vec!["DirectionalLight::default()".into(), literal("SunShadow", &fields)];
    components.extend(sun.cookie.map(|cookie| {
        let image = "image: assets.load(\"cookie.png\")".into();
        literal("SunCookie", &[image, format!("size: {:?}", cookie.size)])
    }));
    let [x, y, z] = sun.toward_sun;
    components.push(format!(
        "Transform::from_xyz({x:.4}, {y:.4}, {z:.4}).looking_at(Vec3::ZERO, Vec3::Y)"
    ));
    let mut code = format!("commands.spawn((\n{}));\n", indented(&components));

    let meshes = scene.meshes.iter().map(|mesh| &mesh.unique_shadow);
    let sprites = scene.sprites.iter().map(|sprite| &sprite.unique_shadow);
    for (index, close_up) in meshes.chain(sprites).enumerate() {
        if let Some(close_up) = close_up {
            // Quoted and escaped, so that no name can end the comment.
            code += &format!("\n// For {:?}.\n", pose.names[index]);
            code += &format!("let unique_shadow_{index} = {};\n", unique_shadow(close_up));
        }
    }
    code
}

fn unique_shadow(close_up: &CloseUp) -> String {
    let tuned = beyond_defaults(UNIQUE_SHADOW, close_up.shadow);
    let mut fields: Vec<_> = tuned.map(field).collect();
    if let Some(radius) = close_up.volume.radius {
        let node =
            close_up.focus.as_ref().map_or("None".into(), |node| format!("Some({node:?}.into())"));
        let [x, y, z] = close_up.volume.offset.to_array();
        let offset = format!("vec3({x:?}, {y:?}, {z:?})");
        fields.push(format!(
            "focus: Focus::Sphere {{ node: {node}, offset: {offset}, radius: {radius:?} }}"
        ));
    }
    literal("UniqueShadow", &fields)
}

fn field(assignment: Assignment) -> String {
    let Assignment { key, rust, .. } = assignment;
    match assignment.is_color {
        true => format!("{key}: LinearRgba::from_f32_array_no_alpha({rust}).into()"),
        // The plugin's prelude has enums of the same names.
        false => format!("{key}: {}", rust.trim_start_matches("standee::")),
    }
}

fn literal(name: &str, fields: &[String]) -> String {
    match fields {
        [] => format!("{name}::default()"),
        _ => format!("{name} {{\n{}    ..default()\n}}", indented(fields)),
    }
}

fn indented(items: &[String]) -> String {
    let indent = |item: &String| format!("    {},\n", item.replace('\n', "\n    "));
    items.iter().map(indent).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The plugin's tests compile that page of the manual.
    #[test]
    fn it_is_the_code_that_the_manual_shows() {
        let text = r#"
            camera = { position = [0, 5, 8], target = [0, 0, 0] }
            mesh = [{ name = "hero", shape = "box", unique_shadow = { filter = "soft", radius = 0.5 } }]
            [sun]
            azimuth = 90
            elevation = 30
            angular_diameter = 2
            cookie = { image = "art/clouds.png", size = 30 }
            shadow = { distance = 12, filter = "hard", tint = [0, 0, 1] }
        "#;
        let files = [("a.toml".into(), text.as_bytes().into())].into();
        let scene = Scene::open_loose("a.toml", &files).unwrap();
        let code = bevy_code(&scene, &scene.pose(0.0));
        let manual = include_str!("../../../../../docs/viewer.md").replace('\r', "");
        assert!(manual.contains(&code), "{code}");
    }
}
