//! Sheets that show a character from several sides.

use std::f32::consts::FRAC_PI_4;

use crate::SettingError;
use crate::error::{require, require_within};
use crate::modes::Side;

const SIDES: usize = 8;
const MIRRORED: u32 = 8;

/// The sides that a sheet shows. The camera and the sun each get the one that they would see.
///
/// In perspective that is the side on the line from the sprite to the camera, so an enemy who faces
/// the player does so anywhere in the picture. Looking down from 50° to 75°, the line gives way to
/// the camera's axis: from overhead, a character shows the way that it walks on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Directions {
    /// Four bits for each side: its place in the sheet's order, plus [`MIRRORED`].
    pub(crate) places: u32,
    /// One bit for each side that has art.
    pub(crate) shown: u8,
    pub(crate) stride: u16,
    is_along_view_axis: bool,
}

impl Directions {
    /// The sheet has the sides in `order`, `stride` frames apart, starting at the sprite's frame.
    /// A missing side is served by its mirror image, or else by the nearest side.
    pub fn new(order: &[Side], stride: u32) -> Result<Self, SettingError> {
        require_within("stride", stride, 1..=u16::MAX.into())?;
        let repeats = (0..order.len()).any(|place| order[..place].contains(&order[place]));
        require(
            !order.is_empty() && !repeats,
            "order",
            "must name at least one side, and none twice",
        )?;
        let place_of = |side: usize| order.iter().position(|&own| own as usize == side);
        let mut directions =
            Self { places: 0, shown: 0, stride: stride as u16, is_along_view_axis: false };
        for side in 0..SIDES {
            let own = place_of(side).map(|place| place as u32);
            let mirror = place_of((SIDES - side) % SIDES).map(|place| place as u32 | MIRRORED);
            if let Some(place) = own.or(mirror) {
                directions.places |= place << (4 * side);
                directions.shown |= 1 << side;
            }
        }
        Ok(directions)
    }

    /// With true, the camera sees the side that faces along its axis, wherever the sprite stands.
    /// Characters with one heading then all show one frame.
    #[must_use]
    pub fn along_view_axis(self, is_along_view_axis: bool) -> Self {
        Self { is_along_view_axis, ..self }
    }

    /// What [`along_view_axis`](Self::along_view_axis) has set. Default false.
    pub fn is_along_view_axis(&self) -> bool {
        self.is_along_view_axis
    }

    /// The frame to add to the sprite's, and whether to mirror it, when the character's heading is
    /// `turn` anticlockwise (from above) of facing the viewer.
    pub fn pick(&self, turn: f32) -> (u32, bool) {
        let gap = |side: &usize| {
            let eighths = (turn / FRAC_PI_4 - *side as f32 + 4.0).rem_euclid(8.0) - 4.0;
            // A tie goes to the front or the back, so that left and right diagonals look alike.
            eighths.abs() - 1e-3 * f32::from(side.is_multiple_of(4))
        };
        let shown = (0..SIDES).filter(|side| self.shown >> side & 1 != 0);
        let side = shown.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
        let place = self.places >> (4 * side);
        (self.frame_offset(place), place & MIRRORED != 0)
    }

    /// The sides that the sheet has, in its order.
    pub fn order(&self) -> impl Iterator<Item = Side> + use<> {
        use Side::*;
        let Self { places, shown, .. } = *self;
        (0..SIDES as u32).map_while(move |place| {
            let sides = [Down, DownRight, Right, UpRight, Up, UpLeft, Left, DownLeft];
            let has_place =
                |side: usize| shown >> side & 1 != 0 && places >> (4 * side) & 15 == place;
            sides.into_iter().find(|&side| has_place(side as usize))
        })
    }

    /// How many frames apart the sides are.
    pub fn stride(&self) -> u32 {
        self.stride.into()
    }

    /// What each side adds to the sprite's frame.
    pub fn frame_offsets(&self) -> impl Iterator<Item = u32> + use<> {
        let directions = *self;
        (0..SIDES).map(move |side| directions.frame_offset(directions.places >> (4 * side)))
    }

    fn frame_offset(&self, place: u32) -> u32 {
        place % MIRRORED * u32::from(self.stride)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_side_is_its_mirror_image() {
        let directions = Directions::new(&[Side::Down, Side::Up, Side::Right], 4).unwrap();
        let picked = [0.0_f32, 44.0, 46.0, 180.0, 270.0, -50.0]
            .map(|degrees| directions.pick(degrees.to_radians()));
        let (down, up, right, left) = ((0, false), (4, false), (8, false), (8, true));
        assert_eq!(picked, [down, down, right, up, left, left]);
    }

    #[test]
    fn the_order_can_be_read_back() {
        let order = [Side::Left, Side::Up, Side::DownRight];
        assert!(Directions::new(&order, 2).unwrap().order().eq(order));
    }

    #[test]
    fn a_side_named_twice_is_refused() {
        let error = Directions::new(&[Side::Up, Side::Up], 1).unwrap_err();
        assert_eq!(error.setting, "order");
    }
}
