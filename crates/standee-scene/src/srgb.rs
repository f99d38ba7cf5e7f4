//! Colours as paint programs and images store them.

use glam::Vec3;

pub(crate) fn linear_from_srgb(channels: [u8; 3]) -> Vec3 {
    Vec3::from_array(channels.map(|byte| match f32::from(byte) / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    }))
}
