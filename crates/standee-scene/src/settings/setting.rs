//! How a setting is declared.

use std::ops::RangeInclusive;

use standee::MAX_CASCADES;

use crate::words::Choice;

/// Scene files and the viewer count memory in MiB.
pub const BYTES_PER_MIB: f32 = (1 << 20) as f32;

/// One field of a `T`, as scene files and the viewer know it.
pub struct Setting<T> {
    /// Its key in a scene file, which is also the field's name.
    pub key: &'static str,
    /// What an editor says about it.
    pub about: &'static str,
    /// Lends the field, to read or to change.
    pub slot: fn(&mut T) -> Slot<'_>,
    /// Whether the field is the same in both.
    pub is_same: fn(&T, &T) -> bool,
    /// Copies the field from the first to the second.
    pub copy: fn(&T, &mut T),
    /// Whether it has any effect, given the other settings.
    pub applies: fn(&T) -> bool,
    /// Whether it is seldom needed.
    pub is_fine_tuning: bool,
}

impl<T> Setting<T> {
    pub(super) const fn only_if(self, applies: fn(&T) -> bool) -> Self {
        Self { applies, ..self }
    }

    pub(super) const fn fine_tuning(self) -> Self {
        Self { is_fine_tuning: true, ..self }
    }
}

/// A setting's field, by the kind of value that it holds.
pub enum Slot<'a> {
    /// On or off.
    Flag(&'a mut bool),
    /// One of a few words.
    Word(&'a mut dyn Choice),
    /// A whole number, with the few values that it may have.
    Count(&'a mut u32, RangeInclusive<u32>),
    /// Texels along a map's side.
    Resolution(&'a mut u32),
    /// Written as it is held.
    Number(&'a mut f32, Slider),
    /// A number that may be left out, with the value that the viewer switches it on at.
    Optional(&'a mut Option<f32>, Slider, f32),
    /// The same, and a file may write `true` for that value.
    OptionalOrTrue(&'a mut Option<f32>, Slider, f32),
    /// Radians, written in degrees.
    Angle(&'a mut f32, Slider),
    /// Bytes, written in MiB.
    Bytes(&'a mut u64, Slider),
    /// Linear, and no brighter than white.
    Color(&'a mut [f32; 3]),
    /// Where cascades end, with their number and the distance that they share.
    Splits(&'a mut Option<[f32; MAX_CASCADES - 1]>, u32, Option<f32>),
}

/// The useful values of a number, as it is written. A file may go beyond them.
pub struct Slider {
    /// From end to end.
    pub range: RangeInclusive<f32>,
    /// What follows the number.
    pub unit: &'static str,
}
