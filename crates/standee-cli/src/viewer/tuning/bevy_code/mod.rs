//! The scene as code for a Bevy game.

mod camera;
mod lights;
mod meshes;
mod objects;
mod sprites;
mod syntax;

use standee_scene::{MeshSource, Pose, Scene};

use self::syntax::indented;

const PRELUDES: &str = "use bevy::prelude::*;\nuse bevy_standee::prelude::*;\n";
const HEADING: &str = "/// A `Startup` system. The art's paths start in the `assets` folder.";
const PLAY_CLIP: &str = include_str!("play_clip.txt");

/// A module whose one system spawns what `pose` shows. That is of `scene`, `seconds` after its start.
pub fn bevy_code(scene: &Scene, pose: &Pose, seconds: f32) -> String {
    let mut objects = meshes::objects(scene, seconds);
    let (grids, sprites) = sprites::objects(scene, pose);
    objects.extend(sprites);
    let lamps = &pose.lights[..scene.lights.len()];
    let mut parts = vec![lights::sun(scene, pose), lights::ambient(pose), camera::camera(pose)];
    parts.push(grids);
    parts.extend(objects::statements(&objects, lamps));
    parts.push(lamps.iter().map(lights::lamp).collect::<Vec<_>>().join("\n"));

    let has_clip = scene
        .meshes
        .iter()
        .any(|mesh| matches!(*mesh.source, MeshSource::Model { clip: Some(_), .. }));
    parts.extend(has_clip.then(|| "commands.add_observer(play_clip);".into()));
    parts.retain(|part| !part.is_empty());
    let body = indented(&parts.join("\n\n"));
    let assets = if objects.is_empty() && pose.cookie.is_none() { "_" } else { "assets" };
    let signature =
        format!("pub fn spawn_scene(mut commands: Commands, {assets}: Res<AssetServer>)");
    let ending = if has_clip { format!("\n{PLAY_CLIP}") } else { String::new() };
    format!("{PRELUDES}\n{HEADING}\n{signature} {{\n{body}\n}}\n{ending}")
}

#[cfg(test)]
mod tests;
