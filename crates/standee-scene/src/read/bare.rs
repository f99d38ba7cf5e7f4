//! Writes a scene around a model or sheet that was opened by itself.

use std::path::Path;

use glam::{Affine3A, Vec3};
use standee_sheets::{ALL_FRAMES, plumbing::is_sheet};

use super::{library::Library, survey};
use crate::{
    error::Cause,
    files::{extension, unreadable},
    gltf,
};

/// The subject is scaled to this many metres along its longest side, whatever its units.
const LONGEST_SIDE: f32 = 2.0;
/// Keeps a subject that is flat from flickering against the floor.
const FLAT_LIFT: f32 = 0.01;

/// The scene's text, or `None` if `path` is neither a model nor a sheet.
pub(super) fn stage(path: &Path, library: &mut Library) -> Result<Option<String>, Cause> {
    let name = toml::Value::from(path.file_name().unwrap_or_default().to_string_lossy().as_ref());
    let (subject, size) = if gltf::EXTENSIONS.contains(&extension(path).as_str()) {
        survey::check_model(path, &mut library.files)?;
        let figure = library.figure(path, None, &Default::default())?;
        let yaw: f32 = if figure.model().faces_away { 180.0 } else { 0.0 };
        let turned = Affine3A::from_rotation_y(yaw.to_radians());
        let bounds = standee::Aabb::around(figure.first_stance().points(turned));
        let size = 2.0 * Vec3::from(bounds.half_size());
        if !bounds.is_valid() || size == Vec3::ZERO {
            return Err(unreadable(path)("it has no triangles to show".into()));
        }
        let scale = LONGEST_SIDE / size.max_element();
        let lift = (FLAT_LIFT - size.y * scale).max(0.0);
        let position = lift * Vec3::Y - scale * Vec3::from(bounds.center()).with_y(bounds.min[1]);
        (
            format!(
                "[[mesh]]\nname = {name}\nfile = {name}\nscale = {scale:?}\nposition = {position}\nyaw = {yaw}"
            ),
            size * scale,
        )
    } else if is_sheet(path) {
        let art = library.art(path)?;
        let sheet = &art.sheet;
        let [width, height] = sheet.frames[0].cell_size.map(|side| side.max(1) as f32);
        let pixels_per_meter = width.max(height) / LONGEST_SIDE;
        let mut sprite = format!(
            "[[sprite]]\nname = {name}\nimage = {name}\npixels_per_meter = {pixels_per_meter}\npivot = \"feet\""
        );
        if sheet.tags.iter().any(|(tag, _)| tag == ALL_FRAMES) {
            sprite += &format!("\nanimation = \"{ALL_FRAMES}\"");
        }
        // The viewer may yet cut a still image into frames, which stand as tall as it is long.
        let room = if art.can_be_cut { width.max(height) } else { height };
        (sprite, Vec3::new(width, room, 0.0) / pixels_per_meter)
    } else {
        return Ok(None);
    };

    // Twice its diagonal away, the default lens takes in the subject and its shadow.
    let target = 0.45 * size.y * Vec3::Y;
    let position = target + 2.0 * size.length() * Vec3::new(0.25, 0.45, 1.0).normalize();
    Ok(Some(format!(
        r#"
[camera]
position = {position}
target = {target}

[sun]
azimuth = 55
elevation = 42
shadow.distance = 5

{subject}

[[mesh]]
name = "floor"
shape = "plane"
size = [60, 60]
"#
    )))
}
