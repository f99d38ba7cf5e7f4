//! Point and spot lights.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use standee::{Camera, Lamp, MAX_LAMPS};
use standee_scene::Light;

use crate::lamp_choice;

/// `Lamp` in WGSL.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LampData {
    position: Vec3,
    range: f32,
    color: Vec3,
    casting_index: i32,
    direction: Vec3,
    _padding: f32,
    cone_cosines: [f32; 2],
    _end_padding: [f32; 2],
}

#[derive(Default)]
pub(crate) struct Lamps {
    pub data: Vec<LampData>,
    pub has_shadows: bool,
    /// Those that cast, and each one's index among the pose's lights.
    pub casting: Vec<Lamp>,
    pub casting_lights: Vec<usize>,
    /// The lights that ask for shadows and have no room, by index.
    pub left_out: Vec<usize>,
}

impl Lamps {
    /// With `has_shadows` false, none gets a map.
    pub fn update(&mut self, lights: &[Light], cameras: &[Camera], has_shadows: bool) {
        let lights = &lights[..lights.len().min(MAX_LAMPS)];
        let left_out = lamp_choice::left_out(lights, cameras, &self.left_out);
        *self = Self { left_out, has_shadows, ..Self::default() };
        for (index, light) in lights.iter().enumerate() {
            let casts = has_shadows && light.shadow && !self.left_out.contains(&index);
            self.data.push(LampData {
                position: light.position,
                range: light.range,
                color: light.color,
                casting_index: if casts { self.casting.len() as i32 } else { -1 },
                direction: light.cone.map_or(Vec3::ZERO, |cone| cone.direction),
                cone_cosines: light
                    .cone
                    .map_or([-2.0, -1.0], |cone| [cone.angle.cos(), (0.8 * cone.angle).cos()]),
                ..Zeroable::zeroed()
            });
            if casts {
                self.casting_lights.push(index);
                let mut lamp = Lamp::point(light.position, light.range);
                lamp.cone = light.cone.map(|cone| (cone.direction.into(), cone.angle));
                (lamp.radius, lamp.brightness, lamp.id) =
                    (light.radius, light.color.element_sum(), Some(index as u64));
                self.casting.push(lamp);
            }
        }
    }
}
