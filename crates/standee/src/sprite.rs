//! Sprites and the frames that they show.

use glam::{UVec2, Vec2, Vec3};

use crate::{Aabb, Directions};

/// One picture in an atlas. All in pixels, from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The corner of its pixels in the atlas.
    pub atlas_position: [u32; 2],
    /// The width and height of those pixels when upright.
    pub size: [u32; 2],
    /// Whether the atlas holds them turned a quarter clockwise.
    pub rotated: bool,
    /// The picture's size before its empty margins were trimmed.
    pub cell_size: [u32; 2],
    /// Where the pixels lie in that cell.
    pub trim_offset: [u32; 2],
    /// The point of the cell that stands on a sprite's position.
    pub pivot: [f32; 2],
}

impl Frame {
    /// An untrimmed frame that stands on the middle of its bottom edge.
    pub fn new(atlas_position: [u32; 2], size: [u32; 2]) -> Self {
        Self {
            atlas_position,
            size,
            rotated: false,
            cell_size: size,
            trim_offset: [0; 2],
            pivot: [size[0] as f32 / 2.0, size[1] as f32],
        }
    }

    /// The same picture without its empty margins, which cost time to draw. `alpha_at` reads the
    /// atlas.
    #[must_use]
    pub fn trimmed(self, alpha_at: impl Fn([u32; 2]) -> u8) -> Self {
        if self.rotated {
            return self;
        }
        let (corner, [width, height]) = (UVec2::from(self.atlas_position), self.size);
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| UVec2::new(x, y)));
        let solid = pixels.filter(|&pixel| alpha_at((corner + pixel).into()) >= 128);
        let bounds = solid
            .map(|pixel| (pixel, pixel + 1))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (least, most) = bounds.unwrap_or_default();
        Self {
            atlas_position: (corner + least).into(),
            size: (most - least).into(),
            trim_offset: (UVec2::from(self.trim_offset) + least).into(),
            ..self
        }
    }

    /// The cells of an unpadded sheet, along its rows.
    pub fn grid(cell_size: [u32; 2], columns: u32, rows: u32) -> Vec<Self> {
        let cell = |column: u32, row: u32| [column * cell_size[0], row * cell_size[1]];
        (0..rows)
            .flat_map(|row| (0..columns).map(move |column| Self::new(cell(column, row), cell_size)))
            .collect()
    }
}

/// How a sprite's card is turned when drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Billboard {
    /// Vertical, along the camera's right.
    #[default]
    Upright,
    /// Parallel to the screen, but as deep as an upright card, so it doesn't sink into walls.
    Full,
    /// Vertical, facing its yaw: fences and signs.
    Fixed,
    /// Lying on the ground, its bottom edge toward its yaw.
    Flat,
}

/// What casts a sprite's shadow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Caster {
    /// A copy that stands on the sprite's feet and turns to the sun: always the full silhouette.
    #[default]
    FaceSun,
    /// The card as it is drawn. Right for fixed and flat cards; a billboard thins to a line.
    AsDrawn,
    /// Nothing.
    None,
}

/// Where a sprite's pixels ask whether the sun reaches them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lookup {
    /// At the matching point on its own caster, which may pierce a wall close by.
    Caster,
    /// At the drawn point, slid toward the sun until it clears its own caster. Shadows on the
    /// sprite line up with those on the ground.
    #[default]
    Drawn,
}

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
    /// Multiplies the art's linear colour; each channel is from 0 to 1.
    pub color: [f32; 3],
    /// Fades it and, under [`Filter::Soft`](crate::Filter::Soft), its shadow.
    pub opacity: f32,
    /// How it is turned when drawn.
    pub billboard: Billboard,
    /// Which way a fixed or flat card faces, or a character with `directions` is heading:
    /// 0 is +Z, and a quarter turn is +X.
    pub yaw: f32,
    /// What casts its shadow.
    pub caster: Caster,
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
            caster: Caster::FaceSun,
            lookup: Lookup::default(),
            directions: None,
            layer: 0,
            group_reach: [0.0; 2],
        }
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
            (pivot.max(cell_size - pivot) * Vec2::from(self.pixel_size()).abs()).into()
        })
    }

    /// Holds its cell, however it turns to the camera.
    pub fn world_bounds(&self, frames: &[Frame]) -> Aabb {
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
        let position = Vec3::from(self.position);
        Aabb::new(
            position - Vec3::new(around, below, around),
            position + Vec3::new(around, above, around),
        )
    }
}
