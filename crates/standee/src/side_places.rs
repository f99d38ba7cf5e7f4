//! Where a layer lies on each side of its character.

use crate::modes::Side;

/// Where a layer lies while its character shows one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SidePlace {
    /// The layer's own pixels, right and up as that side is seen.
    pub offset: [i8; 2],
    /// Stands in for its `layer`, from -8 to 7. Below 0 it is behind the body, and 0 changes nothing.
    pub layer: i8,
}

/// A layer's place for each side, as a shield needs. A side that has none takes the mirror image of
/// the other in its left and right pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SidePlaces([Option<SidePlace>; 8]);

impl SidePlaces {
    /// With a place for one more side.
    #[must_use]
    pub fn with(mut self, side: Side, place: SidePlace) -> Self {
        self.0[side as usize] = Some(SidePlace { layer: place.layer.clamp(-8, 7), ..place });
        self
    }

    /// The place that a side takes.
    pub fn on(&self, side: Side) -> SidePlace {
        let mirrored = |SidePlace { offset: [x, y], layer }| SidePlace {
            offset: [x.saturating_neg(), y],
            layer,
        };
        self.0[side as usize].or(self.0[(8 - side as usize) % 8].map(mirrored)).unwrap_or_default()
    }

    /// The sides that were given one.
    pub fn given(&self) -> impl Iterator<Item = (Side, SidePlace)> + use<> {
        Side::ALL.into_iter().zip(self.0).filter_map(|(side, place)| Some((side, place?)))
    }

    /// The most pixels that any moves it, along each axis.
    #[inline]
    pub(crate) fn reach(&self) -> [f32; 2] {
        let along = |axis| self.0.iter().flatten().map(move |own| own.offset[axis] as f32);
        [0, 1].map(|axis: usize| along(axis).fold(0.0, |most, own| own.abs().max(most)))
    }
}
