//! What meshes and sprites share: a name, a place and a unique shadow.

use std::collections::HashMap;

use glam::{Quat, Vec3};
use standee_scene::settings::UNIQUE_SHADOW;
use standee_scene::{CloseUp, Light};

use super::syntax::{indented, list, literal, rounded, setting, spawn, vec3};
use crate::viewer::tuning::assignments::beyond_defaults;

pub struct Object {
    /// Among the meshes and then the sprites.
    pub index: usize,
    pub position: Vec3,
    pub kind: Kind,
}

/// All that objects in one loop have in common.
#[derive(PartialEq, Eq, Hash)]
pub struct Kind {
    /// All but its `Transform`.
    pub components: Vec<String>,
    /// The calls that follow that one's translation.
    pub turn_and_scale: String,
    /// Its keys that Bevy has no component for.
    pub left_out: Vec<&'static str>,
}

/// What an object's entity is called, if a lamp ignores it.
pub fn variable(object: usize) -> String {
    format!("object_{object}")
}

/// `None` if it has only the name that it was given for want of one.
pub fn name(name: &str, fallback: &str) -> Option<String> {
    (name != fallback).then(|| format!("Name::new({name:?})"))
}

/// A scene's offset is along its object's axes, and Bevy's along its node's.
pub fn unique_shadow(close_up: &CloseUp, node_from_object: Quat) -> String {
    let mut fields: Vec<_> = beyond_defaults(UNIQUE_SHADOW, close_up.shadow).map(setting).collect();
    let volume = close_up.chosen();
    if let Some(radius) = volume.radius {
        let node = volume.node.as_ref().map(|node| format!("Some({node:?}.into())"));
        let sphere = [
            format!("node: {}", node.as_deref().unwrap_or("None")),
            format!("offset: {}", vec3((node_from_object * volume.offset).map(rounded))),
            format!("radius: {radius:?}"),
        ];
        fields.push(list("focus: Focus::Sphere { ", &sphere, " }"));
    }
    literal("UniqueShadow", fields)
}

/// Objects that differ only in their positions share a loop.
pub fn statements(objects: &[Object], lamps: &[Light]) -> Vec<String> {
    let is_ignored = |object: &Object| lamps.iter().any(|own| own.ignored.contains(&object.index));
    let mut groups: Vec<Vec<&Object>> = Vec::new();
    let mut group_indices = HashMap::new();
    for object in objects {
        let key = (&object.kind, is_ignored(object).then_some(object.index));
        let group = *group_indices.entry(key).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[group].push(object);
    }
    let statement = |group: &Vec<&Object>| {
        let (first, kind) = (group[0], &group[0].kind);
        let spawn_at = |position: &str| {
            let placed = format!("Transform::from_translation({position}){}", kind.turn_and_scale);
            spawn(&[&kind.components[..], &[placed]].concat())
        };
        let positions: Vec<_> = group.iter().map(|object| vec3(object.position)).collect();
        let code = match &positions[..] {
            [only] if is_ignored(first) => {
                format!("let {} = {}.id();", variable(first.index), spawn_at(only))
            }
            [only] => spawn_at(only) + ";",
            several => {
                let each = list("for position in [", several, "]");
                format!("{each} {{\n{};\n}}", indented(&spawn_at("position")))
            }
        };
        match kind.left_out.is_empty() {
            true => code,
            false => format!("// Left out: `{}`.\n{code}", kind.left_out.join("`, `")),
        }
    };
    groups.iter().map(statement).collect()
}

/// The keys whose conditions hold.
pub fn keys_if<const N: usize>(keys: [(&'static str, bool); N]) -> Vec<&'static str> {
    keys.into_iter().filter_map(|(key, holds)| holds.then_some(key)).collect()
}
