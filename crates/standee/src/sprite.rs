//! Sprites.

use glam::{UVec2, Vec2, Vec3};

use crate::modes::{Billboard, Caster, Lookup};
use crate::{Aabb, Directions, Frame, SidePlaces, Style};

/// A cut-out card in the world. One that isn't finite, or whose frame doesn't exist, is not drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// Where its pivot stands.
    pub position: [f32; 3],
    /// Its index among the atlas's frames, under 65,536. With `directions`, the first side's.
    pub frame: u32,
    /// Default 16.
    pub pixels_per_meter: f32,
    /// Stretches its width and height about the pivot.
    pub scale: [f32; 2],
    /// Replaces [`Frame::pivot`], to a quarter of a pixel.
    pub pivot: Option<[f32; 2]>,
    /// Mirrors it about the pivot.
    pub flip_x: bool,
    /// Turns it upside down within its cell.
    pub flip_y: bool,
    /// Multiplies the art's linear colour; above 1 it brightens, if the sprite's shader is styled.
    pub color: [f32; 3],
    /// Fades it and its shadow.
    pub opacity: f32,
    /// How it is turned when drawn.
    pub billboard: Billboard,
    /// Which way a fixed or flat card faces, or a character with `directions` is heading:
    /// 0 is +Z, and a quarter turn is +X.
    pub yaw: f32,
    /// What casts its shadow. `None`, the default, is its billboard's
    /// [usual one](Billboard::usual_caster).
    pub caster: Option<Caster>,
    /// Where it receives shadows.
    pub lookup: Lookup,
    /// The sides that its sheet shows.
    pub directions: Option<Directions>,
    /// Sprites with one position, billboard and caster make one character: they cast their union,
    /// never shade each other, and higher layers draw over lower ones.
    pub layer: u8,
    /// For a layer of a character, the greatest [`reach`](Self::reach) of all its layers. It keeps
    /// a tall hat from shading the body under a grazing sun.
    pub group_reach: [f32; 2],
    /// For a layer whose opacity is its own, and not the whole character's: the layers below show
    /// through it.
    pub is_veil: bool,
    /// Its filtering, motion, order and looks, if any differ from the defaults.
    pub style: Option<Style>,
}

impl Billboard {
    /// Whether a card stays as it was placed, and doesn't turn to the camera.
    #[inline]
    pub fn is_placed(self) -> bool {
        matches!(self, Self::Fixed | Self::Flat)
    }

    /// [`Caster::FaceSun`] for a card that turns to the camera, and [`Caster::AsDrawn`] for a fixed
    /// or flat one.
    #[inline]
    pub fn usual_caster(self) -> Caster {
        match self {
            Self::Upright | Self::Full => Caster::FaceSun,
            Self::Fixed | Self::Flat => Caster::AsDrawn,
        }
    }
}

impl Sprite {
    /// An upright sprite that shows frame 0 and casts its full silhouette.
    pub fn new(position: impl Into<[f32; 3]>) -> Self {
        Self {
            position: position.into(),
            frame: 0,
            pixels_per_meter: 16.0,
            scale: [1.0; 2],
            pivot: None,
            flip_x: false,
            flip_y: false,
            color: [1.0; 3],
            opacity: 1.0,
            billboard: Billboard::Upright,
            yaw: 0.0,
            caster: None,
            lookup: Lookup::default(),
            directions: None,
            layer: 0,
            group_reach: [0.0; 2],
            is_veil: false,
            style: None,
        }
    }

    /// Its [`caster`](Self::caster), or else its billboard's usual one. A marker has none.
    #[inline]
    pub fn caster_in_use(&self) -> Caster {
        match &self.style {
            Some(style) if style.is_marker => Caster::None,
            _ => self.caster.unwrap_or(self.billboard.usual_caster()),
        }
    }

    /// The last frame that it may show, if an atlas of so many lacks that one. A sprite goes without
    /// the sides that are missing, and isn't drawn if its first is.
    #[inline]
    pub fn missing_frame(&self, frame_count: usize) -> Option<u32> {
        let last_offset = self.directions.and_then(|sides| sides.frame_offsets().max());
        let last_frame = self.frame.saturating_add(last_offset.unwrap_or(0));
        (last_frame as usize >= frame_count.min(1 << 16)).then_some(last_frame)
    }

    /// Its `directions`, without the sides that an atlas of so many frames lacks.
    pub fn directions_within(&self, frame_count: usize) -> Option<Directions> {
        self.directions?.within(frame_count.min(1 << 16).saturating_sub(self.frame as usize))
    }

    /// Its style, which starts as the default one.
    pub fn style_mut(&mut self) -> &mut Style {
        self.style.get_or_insert_default()
    }

    /// Whether only a styled shader draws it right.
    #[inline]
    pub fn is_styled(&self) -> bool {
        self.style.is_some() || Vec3::from(self.color).max_element() > 1.0
    }

    /// How many metres its cell reaches below the pivot, as it is rolled and sheared.
    pub fn depth_below_pivot(&self, frames: &[Frame]) -> f32 {
        let (Some(frame), style) =
            (frames.get(self.frame as usize), self.style.unwrap_or_default())
        else {
            return 0.0;
        };
        let cell_size = UVec2::from(frame.cell_size).as_vec2();
        let mut pivot = Vec2::from(self.pivot.unwrap_or(frame.pivot));
        // It may be mirrored, by a flip or for a direction.
        pivot.x = pivot.x.max(cell_size.x - pivot.x);
        let corners =
            [-pivot.x, pivot.x].map(|x| [pivot.y, pivot.y - cell_size.y].map(|y| Vec2::new(x, y)));
        let depth = |corner: &Vec2| -style.bend(*corner * Vec2::from(self.pixel_size()), 1.0).y;
        corners.as_flattened().iter().map(depth).fold(0.0, f32::max)
    }

    /// The furthest that any of it lies from the pivot, in metres.
    #[inline]
    pub fn radius(&self, frames: &[Frame]) -> f32 {
        let mut reach = Vec2::from(self.reach(frames));
        if let Some(style) = &self.style {
            reach += style.outline_pixels() * Vec2::from(self.pixel_size()).abs();
            reach.x += style.shear.abs() * reach.y;
        }
        reach.length()
    }

    /// One art pixel's width and height in metres.
    #[inline]
    pub fn pixel_size(&self) -> [f32; 2] {
        (Vec2::from(self.scale) / self.pixels_per_meter).into()
    }

    /// How far its cell reaches from the pivot, sideways and vertically, in metres.
    #[inline]
    pub fn reach(&self, frames: &[Frame]) -> [f32; 2] {
        frames.get(self.frame as usize).map_or([0.0; 2], |frame| {
            let pivot = Vec2::from(self.pivot.unwrap_or(frame.pivot));
            let cell_size = UVec2::from(frame.cell_size).as_vec2();
            let moved = self.style.as_ref().map_or([0.0; 2], |style| style.side_places.reach());
            let pixels = pivot.max(cell_size - pivot) + Vec2::from(moved);
            (pixels * Vec2::from(self.pixel_size()).abs()).into()
        })
    }

    /// Holds its cell, however it turns to the camera.
    pub fn world_bounds(&self, frames: &[Frame]) -> Aabb {
        let position = Vec3::from(self.position);
        let is_bent = |style: &Style| {
            [style.roll, style.turn, style.shear, style.pitch, style.outline_width] != [0.0; 5]
                || style.side_places != SidePlaces::default()
        };
        if self.style.as_ref().is_some_and(is_bent) {
            let radius = self.radius(frames);
            return Aabb::new(position - radius, position + radius);
        }
        let [sideways, vertical] = self.reach(frames);
        let hangs_below_pivot = frames.get(self.frame as usize).is_some_and(|frame| {
            self.pivot.unwrap_or(frame.pivot)[1] < frame.cell_size[1] as f32 || self.scale[1] < 0.0
        });
        let below = if hangs_below_pivot { vertical } else { 0.0 };
        let (around, below, above) = match self.billboard {
            Billboard::Upright | Billboard::Fixed => (sideways, below, vertical),
            Billboard::Full => (sideways.hypot(vertical), below, vertical),
            Billboard::Flat => (sideways.hypot(vertical), 0.0, 0.0),
        };
        Aabb::new(
            position - Vec3::new(around, below, around),
            position + Vec3::new(around, above, around),
        )
    }
}
