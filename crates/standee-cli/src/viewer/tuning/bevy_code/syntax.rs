//! Writing values as Rust. A user's text only ever goes in a string literal.

use glam::{Quat, Vec3};

use crate::viewer::tuning::assignments::Assignment;
use crate::viewer::tuning::look::typed_degrees;

/// A list that is longer than this many characters gets a line for each item.
const LONGEST_LIST: usize = 84;

/// The field `key: value` if a condition holds, with the arguments of `format!` for the value.
macro_rules! field_if {
    ($condition:expr, $key:ident, $($value:tt)+) => {
        $condition.then(|| format!("{}: {}", stringify!($key), format!($($value)+)))
    };
}
pub(super) use field_if;

pub fn indented(code: &str) -> String {
    let indent = |line: &str| if line.is_empty() { String::new() } else { format!("    {line}") };
    code.lines().map(indent).collect::<Vec<_>>().join("\n")
}

pub fn list(open: &str, items: &[String], close: &str) -> String {
    let line = format!("{open}{}{close}", items.join(", "));
    if line.len() <= LONGEST_LIST && !line.contains('\n') {
        return line;
    }
    let mut lines = items.join(",\n");
    // Nothing may follow a struct's base.
    lines.extend((!lines.ends_with("..default()")).then_some(','));
    format!("{}\n{}\n{}", open.trim_end(), indented(&lines), close.trim_start())
}

/// A struct whose other fields have their defaults. `None` if all of them would.
pub fn unless_default(
    name: &str,
    fields: impl IntoIterator<Item = impl Into<Option<String>>>,
) -> Option<String> {
    let mut fields: Vec<_> = fields.into_iter().filter_map(Into::into).collect();
    fields.push("..default()".into());
    (fields.len() > 1).then(|| list(&format!("{name} {{ "), &fields, " }"))
}

pub fn literal(name: &str, fields: impl IntoIterator<Item = impl Into<Option<String>>>) -> String {
    unless_default(name, fields).unwrap_or_else(|| format!("{name}::default()"))
}

pub fn spawn(components: &[String]) -> String {
    list("commands.spawn((", components, "))")
}

/// One of the settings that the core declares.
pub fn setting(Assignment { key, rust, is_color, .. }: Assignment) -> String {
    match is_color {
        true => format!("{key}: LinearRgba::from_f32_array_no_alpha({rust}).into()"),
        // The plugin's prelude has enums of the same names.
        false => format!("{key}: {}", rust.trim_start_matches("standee::")),
    }
}

/// For a number that was worked out rather than typed, whose last digits are noise.
pub fn rounded(number: f32) -> f32 {
    match number.abs() < 1e-6 {
        true => 0.0,
        false => format!("{number:.3e}").parse().unwrap_or(number),
    }
}

pub fn vec3(Vec3 { x, y, z }: Vec3) -> String {
    format!("vec3({x:?}, {y:?}, {z:?})")
}

pub fn angle(radians: f32) -> String {
    match typed_degrees(radians) {
        0.0 => "0.0".into(),
        degrees => format!("{degrees:?}_f32.to_radians()"),
    }
}

pub fn color(linear: impl Into<Vec3>, alpha: f32) -> String {
    let Vec3 { x, y, z } = linear.into().map(rounded);
    match alpha {
        1.0 => format!("Color::linear_rgb({x:?}, {y:?}, {z:?})"),
        _ => format!("Color::linear_rgba({x:?}, {y:?}, {z:?}, {alpha:?})"),
    }
}

/// The calls that turn a `Transform` and then stretch it.
pub fn turn_and_scale(rotation: Quat, scale: Vec3) -> String {
    let (yaw, pitch, roll) = rotation.to_euler(glam::EulerRot::YXZ);
    let angles = [yaw, pitch, roll].map(angle);
    let mut calls = match angles.each_ref().map(|angle| angle == "0.0") {
        [true, true, true] => String::new(),
        [_, true, true] => format!("\n    .with_rotation(Quat::from_rotation_y({}))", angles[0]),
        _ => {
            format!("\n    .with_rotation(Quat::from_euler(EulerRot::YXZ, {}))", angles.join(", "))
        }
    };
    if scale != Vec3::ONE {
        calls += &format!("\n    .with_scale({})", vec3(scale));
    }
    calls
}

/// A scene's path, as Bevy takes it. Bevy loads nothing from outside its `assets` folder.
pub fn asset_path(written: &str) -> String {
    let path = written.replace('\\', "/");
    let is_outside =
        path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..");
    let path = path.rsplit('/').next().filter(|_| is_outside).unwrap_or(&path);
    match path.contains('#') {
        // In a string, that would start a label.
        true => format!("std::path::Path::new({path:?})"),
        false => format!("{path:?}"),
    }
}

pub fn load(path: &str) -> String {
    format!("assets.load({})", asset_path(path))
}

/// `changes` are statements about `settings`, which is of the type `kind`.
pub fn load_with(path: &str, kind: &str, changes: &[String]) -> String {
    let (changes, path) = (indented(&changes.join("\n")), asset_path(path));
    let calls = format!(".with_settings(|settings: &mut {kind}| {{\n{changes}\n}})\n.load({path})");
    format!("assets.load_builder()\n{}", indented(&calls))
}

/// For an image of numbers rather than colours.
pub fn load_linear(path: &str) -> String {
    load_with(path, "bevy::image::ImageLoaderSettings", &["settings.is_srgb = false;".into()])
}
