//! Aseprite's slices: named rectangles of the canvas, which may carry a pivot.

use glam::{I64Vec2, UVec2, Vec2};
use standee::Frame;

use crate::{Sheet, error::Cause, limits, sheet::atlas_corner};

pub(crate) struct Slice {
    pub name: String,
    /// In order of frame.
    pub keys: Vec<SliceKey>,
}

/// Where a slice lies from one frame on, in pixels.
pub(crate) struct SliceKey {
    pub frame: u32,
    pub corner: [i32; 2],
    pub size: [u32; 2],
    /// From the corner.
    pub pivot: Option<[f32; 2]>,
}

impl Sheet {
    /// Appends a named frame for each slice. A file's only slice also gives its pivot to the whole frames.
    pub(crate) fn add_slices(&mut self, slices: &[Slice]) -> Result<(), Cause> {
        let whole_frames = self.frames.len();
        limits::FRAMES.check(whole_frames + slices.len())?;
        for slice in slices {
            let Some(key) = slice.keys.first() else {
                continue;
            };
            let Some(frame) = self.frames[..whole_frames].get(key.frame as usize) else {
                return Err(format!(
                    "slice `{}` is on frame {}, which is out of range",
                    slice.name, key.frame
                ));
            };
            limits::IMAGE_SIDE.check(key.size[0].max(key.size[1]) as usize)?;
            let cropped = crop(frame, key);
            self.names
                .push((slice.name.clone(), self.frames.len() as u32));
            self.frames.push(cropped);
        }
        if let [only] = slices {
            for (index, frame) in self.frames[..whole_frames].iter_mut().enumerate() {
                let begun = only.keys.partition_point(|key| key.frame as usize <= index);
                if let Some(SliceKey {
                    corner,
                    pivot: Some(pivot),
                    ..
                }) = only.keys.get(begun.saturating_sub(1))
                {
                    frame.pivot =
                        (Vec2::from(corner.map(|edge| edge as f32)) + Vec2::from(*pivot)).into();
                }
            }
        }
        Ok(())
    }
}

/// The frame whose cell is the slice's rectangle, which may stick out of the art.
fn crop(frame: &Frame, key: &SliceKey) -> Frame {
    let art_corner = UVec2::from(frame.trim_offset).as_i64vec2();
    let art_size = UVec2::from(frame.size).as_i64vec2();
    let slice_size = UVec2::from(key.size).as_i64vec2();
    let slice_in_art = I64Vec2::from(key.corner.map(i64::from)) - art_corner;
    let [min, max] = [slice_in_art, slice_in_art + slice_size]
        .map(|corner| corner.clamp(I64Vec2::ZERO, art_size));
    let size = (max - min).as_uvec2();

    let mut cropped = Frame::new(atlas_corner(frame, min.as_uvec2().into(), size.y), key.size);
    cropped.size = size.into();
    cropped.rotated = frame.rotated;
    cropped.trim_offset = (min - slice_in_art)
        .clamp(I64Vec2::ZERO, slice_size)
        .as_uvec2()
        .into();
    cropped.pivot = key.pivot.unwrap_or(cropped.pivot);
    cropped
}
