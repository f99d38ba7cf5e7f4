//! Sheets that show a character from several sides.

use std::f32::consts::FRAC_PI_4;

use crate::SettingError;
use crate::error::{require, require_within};
use crate::modes::Side;

const SIDES: usize = 8;
const MIRRORED: u32 = 8;

impl Side {
    /// Anticlockwise from above, starting with the one that faces the viewer.
    pub const ALL: [Self; SIDES] = {
        use Side::*;
        [Down, DownRight, Right, UpRight, Up, UpLeft, Left, DownLeft]
    };
}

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
        let side = self.side_at(turn);
        (self.frame_offset(self.places >> (4 * side as u32)), self.is_mirrored(side))
    }

    /// The side that shows at such a turn.
    pub fn side_at(&self, turn: f32) -> Side {
        let gap = |side: &usize| {
            let eighths = (turn / FRAC_PI_4 - *side as f32 + 4.0).rem_euclid(8.0) - 4.0;
            // A tie goes to the front or the back, so that left and right diagonals look alike.
            eighths.abs() - 1e-3 * f32::from(side.is_multiple_of(4))
        };
        let shown = (0..SIDES).filter(|side| self.shown >> side & 1 != 0);
        Side::ALL[shown.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0)]
    }

    /// Whether a side is drawn as the mirror image of another.
    pub fn is_mirrored(&self, side: Side) -> bool {
        self.places >> (4 * side as u32) & MIRRORED != 0
    }

    /// For a layer that has one frame for all of these sides, but a place for each.
    #[must_use]
    pub fn of_one_frame(self) -> Self {
        Self { stride: 0, ..self }
    }

    /// Only the sides that lie within so many frames, counted from the first side's.
    pub fn within(self, frame_count: usize) -> Option<Self> {
        let has_frame = |offset: u32| (offset as usize) < frame_count;
        if self.frame_offsets().all(has_frame) {
            return Some(self);
        }
        let kept = (0..).zip(self.order()).filter(|&(place, _)| has_frame(place * self.stride()));
        let kept = Self::new(&Vec::from_iter(kept.map(|own| own.1)), self.stride()).ok()?;
        Some(kept.along_view_axis(self.is_along_view_axis))
    }

    /// The sides that the sheet has, in its order.
    pub fn order(&self) -> impl Iterator<Item = Side> + use<> {
        let Self { places, shown, .. } = *self;
        (0..SIDES as u32).map_while(move |place| {
            let has_place =
                |side: usize| shown >> side & 1 != 0 && places >> (4 * side) & 15 == place;
            Side::ALL.into_iter().find(|&side| has_place(side as usize))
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
    fn sides_past_the_sheets_end_give_way_to_those_that_exist() {
        let all = Directions::new(&[Side::Down, Side::Up, Side::Left, Side::Right], 2).unwrap();
        assert_eq!(all.within(7), Some(all));
        assert_eq!(all.within(6).unwrap().pick(90_f32.to_radians()), (4, true));
        assert_eq!(all.within(0), None);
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
