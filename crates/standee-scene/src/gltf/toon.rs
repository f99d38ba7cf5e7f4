//! Reads the shade of VRM's MToon materials, from either version of VRM.

use glam::Vec3;
use serde_json::Value;

use super::schema::Document;
use crate::srgb::linear_from_srgb;

/// In both versions.
const DEFAULT_TOONY: f32 = 0.9;
/// The first version's, in sRGB.
const DEFAULT_OLD_SHADE: [f32; 3] = [0.97, 0.81, 0.86];

/// A [`Toon`](crate::Toon) whose texture is still an index.
pub(super) struct Shade {
    pub color: Vec3,
    pub texture: Option<usize>,
    pub ramp: [f32; 2],
}

/// `None` unless the material is MToon.
pub(super) fn shade(document: &Document, material: usize) -> Option<Shade> {
    let Some(toon) = &document.materials.get(material)?.extensions.toon else {
        return old_shade(&document.extensions.old_vrm.as_ref()?["materialProperties"][material]);
    };
    let half_width = 1.0 - toon.shading_toony_factor.unwrap_or(DEFAULT_TOONY);
    Some(Shade {
        color: toon.shade_color_factor.into(),
        texture: toon.shade_multiply_texture.as_ref().map(|info| info.index),
        ramp: [-half_width, half_width].map(|end| end - toon.shading_shift_factor),
    })
}

/// The first version keeps the properties of Unity's shader, in a list beside the materials.
fn old_shade(properties: &Value) -> Option<Shade> {
    (properties["shader"] == "VRM/MToon").then_some(())?;
    let number = |value: &Value, default| value.as_f64().map_or(default, |own| own as f32);
    let floats = &properties["floatProperties"];
    let start = number(&floats["_ShadeShift"], 0.0);
    let toony = number(&floats["_ShadeToony"], DEFAULT_TOONY);
    let color = &properties["vectorProperties"]["_ShadeColor"];
    let byte = |channel: usize| {
        (255.0 * number(&color[channel], DEFAULT_OLD_SHADE[channel])).round() as u8
    };
    Some(Shade {
        color: linear_from_srgb([0, 1, 2].map(byte)),
        texture: properties["textureProperties"]["_ShadeTexture"].as_u64().map(|at| at as usize),
        ramp: [start, start + (1.0 - start) * (1.0 - toony)],
    })
}
