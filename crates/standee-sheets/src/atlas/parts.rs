//! What every format of atlas says, in one form.

use standee::Frame;

use super::outline::Outline;
use crate::{Animation, animation::DEFAULT_SECONDS, error::Cause, limits, slice::Slice};

/// Reads one format's text.
pub(crate) type Parser = fn(&str) -> Result<Atlas, Cause>;

#[derive(Default)]
pub(crate) struct Atlas {
    pub pages: Vec<Page>,
    pub(super) regions: Vec<Region>,
    pub(super) tags: Vec<(String, Animation)>,
    /// See [`Sheet::joined_tags`](crate::Sheet::joined_tags).
    pub(super) joined_tags: Vec<(String, Animation)>,
    /// Animations by their frames' names, which may be in another pack.
    pub(super) frame_lists: Vec<(String, Vec<String>)>,
    /// The other files of its multipack.
    pub(super) related: Vec<String>,
    /// Whether its regions may have been packed by outlines that its format has no way to give.
    pub(super) may_omit_outlines: bool,
    pub(super) slices: Vec<Slice>,
    /// Each region's frame in the Aseprite file that `slices` come from, in rising order.
    pub(super) aseprite_numbers: Vec<u32>,
    pub(super) warnings: Vec<String>,
}

impl Atlas {
    /// Adds a region, which lies on the latest page.
    pub(super) fn push(&mut self, mut region: Region) -> Result<(), Cause> {
        limits::FRAMES.check(self.regions.len() + 1)?;
        region.page = self.pages.len() - 1;
        self.regions.push(region);
        Ok(())
    }

    /// Adds another file of its multipack.
    pub(super) fn append(&mut self, other: Self) {
        let first_page = self.pages.len();
        let shifted = |region: Region| Region { page: first_page + region.page, ..region };
        self.regions.extend(other.regions.into_iter().map(shifted));
        self.pages.extend(other.pages);
        self.frame_lists.extend(other.frame_lists);
        self.warnings.extend(other.warnings);
        if !(other.tags.is_empty() && other.slices.is_empty()) {
            self.warnings.push("the `frameTags` and slices of its other packs are left out".into());
        }
    }
}

/// One of an atlas's images, as the text describes it.
#[derive(Default)]
pub(crate) struct Page {
    pub image: Option<String>,
    pub size: Option<[u32; 2]>,
    /// Whether its colours have been multiplied by their alpha.
    pub premultiplied: bool,
}

/// A frame, and where it lies on its page.
pub(super) struct Region {
    pub name: String,
    pub page: usize,
    /// With the default pivot.
    pub frame: Frame,
    /// The file's own, in the cell's pixels.
    pub pivot: Option<[f32; 2]>,
    /// Whether its pixels need half a turn to lie as `frame` says.
    pub upside_down: bool,
    /// The part of its rectangle that is its own, if not all of it.
    pub outline: Option<Outline>,
    pub seconds: f64,
}

impl Region {
    /// Art of `size`, when upright, at `corner` of the page, and at `trim_offset` of a cell.
    /// The cell grows to hold any art that sticks out of it.
    pub fn new(
        name: String,
        corner: [u32; 2],
        size: [u32; 2],
        trim_offset: [i32; 2],
        cell_size: [u32; 2],
    ) -> Result<Self, Cause> {
        let overhang = trim_offset.map(|offset| offset.min(0).unsigned_abs());
        let trim_offset = trim_offset.map(|offset| offset.max(0).unsigned_abs());
        let cell_size = [0, 1]
            .map(|axis| (cell_size[axis] + overhang[axis]).max(trim_offset[axis] + size[axis]));
        limits::IMAGE_SIDE.check(cell_size[0].max(cell_size[1]) as usize)?;
        let mut frame = Frame::new(corner, cell_size);
        frame.size = size;
        frame.trim_offset = trim_offset;
        Ok(Self {
            name,
            page: 0,
            frame,
            pivot: None,
            upside_down: false,
            outline: None,
            seconds: DEFAULT_SECONDS,
        })
    }

    /// The left, top, width and height of its pixels as they are stored.
    pub fn stored_area(&self) -> [u32; 4] {
        let ([x, y], [width, height]) = (self.frame.atlas_position, self.frame.size);
        if self.frame.rotated { [x, y, height, width] } else { [x, y, width, height] }
    }

    /// Whether its pixels don't serve just as they are stored.
    pub fn is_redrawn(&self) -> bool {
        self.upside_down || self.outline.is_some()
    }

    pub fn pivots_on_center(&self) -> bool {
        self.pivot == Some(self.frame.cell_size.map(|side| side as f32 / 2.0))
    }
}

/// A number of pixels, which many scripts write as `16.0`.
pub(super) fn whole<T: TryFrom<i64>>(number: f64) -> Result<T, Cause> {
    if number.fract() != 0.0 {
        return Err(format!("{number} isn't a whole number"));
    }
    T::try_from(number as i64).map_err(|_| format!("{number} is out of range"))
}

/// [`whole`], from text.
pub(super) fn parse_whole<T: TryFrom<i64>>(text: &str) -> Result<T, Cause> {
    whole(parse_number(text)?)
}

pub(super) fn parse_number(text: &str) -> Result<f64, Cause> {
    let text = text.trim();
    text.parse().map_err(|_| format!("`{text}` isn't a number"))
}
