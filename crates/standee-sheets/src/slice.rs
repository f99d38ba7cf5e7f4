//! Aseprite's slices: named rectangles of the canvas, which may carry a pivot.

use glam::{I64Vec2, IVec2, UVec2, Vec2};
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

impl Slice {
    /// Follows the canvas when each of its pixels is repeated so many times, across and down.
    pub fn stretch(&mut self, times: [u32; 2]) {
        let times = UVec2::from(times);
        for key in &mut self.keys {
            key.corner = IVec2::from(key.corner).saturating_mul(times.as_ivec2()).into();
            key.size = UVec2::from(key.size).saturating_mul(times).into();
            key.pivot = key.pivot.map(|pivot| (Vec2::from(pivot) * times.as_vec2()).into());
        }
    }

    /// The key that holds on a frame. The first also serves the frames before it.
    fn key_at(&self, frame: u32) -> Option<&SliceKey> {
        let begun = self.keys.partition_point(|key| key.frame <= frame);
        self.keys.get(begun.saturating_sub(1))
    }
}

impl Sheet {
    /// Appends a named frame for each slice. A file's only slice also gives its pivot to the whole frames.
    /// `numbers` are those that the frames have in the Aseprite file, in rising order.
    pub(crate) fn add_slices(&mut self, slices: &[Slice], numbers: &[u32]) -> Result<(), Cause> {
        limits::FRAMES.check(self.frames.len() + slices.len())?;
        for slice in slices {
            let Some(first_key) = slice.keys.first() else {
                continue;
            };
            let index = numbers.partition_point(|&number| number < first_key.frame);
            // It may begin after the frames that were exported.
            let Some(&number) = numbers.get(index) else {
                continue;
            };
            let (frame, key) = (&self.frames[index], slice.key_at(number).unwrap_or(first_key));
            limits::IMAGE_SIDE.check(key.size[0].max(key.size[1]) as usize)?;
            let cropped = crop(frame, key);
            self.names.push((slice.name.clone(), self.frames.len() as u32));
            self.frames.push(cropped);
        }
        if let [only] = slices {
            for (frame, &number) in self.frames.iter_mut().zip(numbers) {
                if let Some(SliceKey { corner, pivot: Some(pivot), .. }) = only.key_at(number) {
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
    cropped.trim_offset = (min - slice_in_art).clamp(I64Vec2::ZERO, slice_size).as_uvec2().into();
    cropped.pivot = key.pivot.unwrap_or(cropped.pivot);
    cropped
}
