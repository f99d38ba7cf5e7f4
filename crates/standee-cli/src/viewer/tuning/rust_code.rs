//! The settings as code for a renderer that uses the wgpu library.

use standee::Sun;
use standee_scene::Pose;
use standee_scene::settings::{SUN_SHADOW, UNIQUE_SHADOW};

use super::assignments::{Assignment, beyond_defaults};

/// Statements that make a pose's sun and unique shadows from the library's defaults.
pub fn rust_code(pose: &Pose) -> String {
    let sun = &pose.sun;
    let mut assignments = Vec::new();
    assignments.extend(angular_diameter(sun).map(|angle| format!("angular_diameter = {angle}")));
    if let Some(cookie) = sun.cookie {
        let size = cookie.size;
        assignments.push(format!("cookie = Some(standee::Cookie::new({size:?}, [0.0; 2]))"));
    }
    let tuned = beyond_defaults(SUN_SHADOW, sun.shadow);
    assignments.extend(tuned.map(|own| format!("shadow.{}", assign(own))));
    let constructor = format!("standee::Sun::new({:.4?})", sun.toward_sun);
    let mut code = binding("sun", &constructor, &assignments);

    for character in &pose.characters {
        let tuned = beyond_defaults(UNIQUE_SHADOW, character.shadow);
        let assignments: Vec<_> = tuned.map(assign).collect();
        // Quoted and escaped, so that no name can end the comment.
        code += &format!("\n// {:?}\n", pose.names[character.id as usize]);
        let variable = format!("unique_shadow_{}", character.id);
        code += &binding(&variable, "standee::UniqueShadow::default()", &assignments);
    }
    code
}

/// The sun's size as Rust, unless it is the default.
pub(super) fn angular_diameter(sun: &Sun) -> Option<String> {
    let plain = Sun::new(sun.toward_sun).angular_diameter;
    let degrees = sun.angular_diameter.to_degrees();
    ((sun.angular_diameter - plain).abs() > 1e-7).then(|| format!("{degrees:.3}_f32.to_radians()"))
}

fn assign(Assignment { key, rust, .. }: Assignment) -> String {
    format!("{key} = {rust}")
}

fn binding(variable: &str, constructor: &str, assignments: &[String]) -> String {
    let mutability = if assignments.is_empty() { "" } else { "mut " };
    let mut code = format!("let {mutability}{variable} = {constructor};\n");
    for assignment in assignments {
        code += &format!("{variable}.{assignment};\n");
    }
    code
}
