//! Frames, sprites and their styles, packed for the shaders.

use bytemuck::{Pod, Zeroable};
use glam::{U16Vec2, UVec2, Vec2, Vec3};

use crate::{Alpha, Billboard, Caster, Frame, MeshCard, Mips, Side, Sprite, TurningCard};

/// The flag of a sprite whose pivot replaces its frame's.
const OWN_PIVOT: u32 = 1 << 7;
/// The flag of a sprite whose art blends or adds.
const SOFT_ALPHA: u32 = 1 << 25;
/// The flag of a sprite that is drawn blended, whatever it casts.
const DRAWN_BLENDED: u32 = 1 << 26;

/// A frame of an atlas.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct FrameData {
    art: [f32; 4],
    trim_offset: [f32; 2],
    cell_size: [f32; 2],
    pivot: [f32; 2],
    mips: [u16; 2],
    _padding: u32,
}

impl FrameData {
    /// Packs a frame.
    pub fn new(frame: &Frame) -> Self {
        let to_float = |pair: [u32; 2]| pair.map(|pixels| pixels as f32);
        let ([x, y], [width, height]) = (to_float(frame.atlas_position), to_float(frame.size));
        Self {
            art: [x, y, if frame.rotated { -width } else { width }, height],
            trim_offset: to_float(frame.trim_offset),
            cell_size: to_float(frame.cell_size),
            pivot: frame.pivot,
            mips: [0; 2],
            _padding: 0,
        }
    }

    /// Packs an atlas's frames, with the reductions that were made from them.
    pub fn all(frames: &[Frame], mips: Option<&Mips>) -> Vec<Self> {
        let pack = |(index, frame)| {
            let corner = mips.and_then(|mips| mips.corner(index));
            Self {
                mips: corner.map_or([0; 2], |corner| (corner + 1).as_u16vec2().into()),
                ..Self::new(frame)
            }
        };
        frames.iter().enumerate().map(pack).collect()
    }

    /// For reductions that lie at `corner` of a larger image.
    #[doc(hidden)]
    #[must_use]
    pub fn with_mips_at(self, corner: [u32; 2]) -> Self {
        let moved = U16Vec2::from(self.mips) + UVec2::from(corner).as_u16vec2();
        Self { mips: if self.mips == [0; 2] { self.mips } else { moved.into() }, ..self }
    }
}

/// A sprite in 48 bytes. All zeros is one that is not drawn.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SpriteData {
    position: Vec3,
    flags: u32,
    pixel_size: Vec2,
    pivot: [i16; 2],
    frame: [u16; 2],
    color: [u8; 4],
    yaw: f32,
    places: u32,
    group_reach: [u16; 2],
}

impl SpriteData {
    /// Packs a sprite whose atlas has `frame_count` frames. A bad sprite becomes one not drawn.
    #[inline]
    pub fn new(sprite: &Sprite, frame_count: usize) -> Self {
        let (position, pixel_size) = (Vec3::from(sprite.position), Vec2::from(sprite.pixel_size()));
        let has_frames = (sprite.frame as usize) < frame_count.min(1 << 16);
        let directions = sprite.directions_within(frame_count);
        let style = sprite.style.as_ref();
        let is_finite = position.is_finite() && pixel_size.is_finite() && sprite.yaw.is_finite();
        if !(has_frames && is_finite && style.is_none_or(|style| style.is_finite())) {
            return Self::zeroed();
        }
        let (places, shown, stride) =
            directions.map_or((0, 0, 0), |sides| (sides.places, sides.shown, sides.stride));
        let faces_view_axis = directions.is_some_and(|sides| sides.is_along_view_axis());
        let has_soft_alpha = style.is_some_and(|style| style.alpha != Alpha::Cutout);
        let is_drawn_blended =
            style.is_some_and(|style| style.is_marker || style.seen_opacity < 1.0);
        Self {
            position,
            flags: sprite.billboard as u32
                | (sprite.caster_in_use() as u32) << 2
                | (sprite.lookup as u32) << 4
                | u32::from(sprite.flip_x) << 5
                | u32::from(sprite.flip_y) << 6
                | (u32::from(sprite.pivot.is_some()) * OWN_PIVOT)
                | u32::from(sprite.layer) << 8
                | u32::from(shown) << 16
                | u32::from(faces_view_axis) << 24
                | (u32::from(has_soft_alpha) * SOFT_ALPHA)
                | (u32::from(is_drawn_blended) * DRAWN_BLENDED),
            pixel_size,
            pivot: sprite.pivot.unwrap_or_default().map(|pixels| (pixels * 4.0).round() as i16),
            frame: [sprite.frame as u16, stride],
            color: packed_color(Vec3::from(sprite.color) / brightness(sprite), sprite.opacity),
            yaw: sprite.yaw,
            places,
            group_reach: sprite.group_reach.map(|meters| (meters * 64.0 + 0.999) as u16),
        }
    }

    /// For an atlas whose frames come after `count` others in one list.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn after_frames(self, count: u16) -> Self {
        Self { frame: [self.frame[0] + count, self.frame[1]], ..self }
    }

    /// Its first frame.
    pub fn frame(&self) -> u32 {
        self.frame[0].into()
    }

    /// Whether any of it shows.
    #[inline]
    pub fn is_drawn(&self) -> bool {
        self.color[3] > 0
    }

    /// Whether its caster may have a second card in any of the sun's maps.
    #[inline]
    pub fn may_cast_twice(&self) -> bool {
        let has_sides = self.flags >> 16 & 0xff != 0;
        let is_placed = self.flags & 3 >= Billboard::Fixed as u32;
        self.flags >> 2 & 3 == Caster::FaceSun as u32 && (has_sides || is_placed)
    }

    /// `None` if it is hidden, or its caster doesn't turn to the light.
    #[doc(hidden)]
    #[inline]
    pub fn turning_card(&self, style: Option<&StyleData>, frames: &[Frame]) -> Option<TurningCard> {
        let turns = self.is_drawn() && self.flags >> 2 & 3 == Caster::FaceSun as u32;
        let frame = frames.get(usize::from(self.frame[0])).filter(|_| turns)?;
        let pivot = match self.flags & OWN_PIVOT {
            0 => Vec2::from(frame.pivot),
            _ => Vec2::from(self.pivot.map(f32::from)) / 4.0,
        };
        let rest = Vec2::from(frame.cell_size.map(|pixels| pixels as f32)) - pivot;
        let mut reach = pivot.max(rest) * self.pixel_size.abs();
        let mut hangs_below_pivot = rest.y > 0.0 || self.pixel_size.y < 0.0;
        if let Some(style) = style {
            let moved =
                style.side_offsets.as_flattened().iter().map(|own| own.unsigned_abs()).max();
            reach += (style.outline_width + f32::from(moved.unwrap_or(0))) * self.pixel_size.abs();
            reach.x += style.shear.abs() * reach.y;
            if [style.roll, style.turn] != [0.0; 2] {
                (reach, hangs_below_pivot) = (Vec2::splat(reach.length()), true);
            }
        }
        let below = if hangs_below_pivot { reach.y } else { 0.0 };
        Some(TurningCard { pivot: self.position, sideways: reach.x, above: reach.y, below })
    }

    /// Whether it lets some light through.
    #[inline]
    pub(crate) fn is_half_clear(&self) -> bool {
        self.color[3] < u8::MAX || self.flags & SOFT_ALPHA != 0
    }

    /// Whether it is drawn after all that is solid.
    #[inline]
    pub(crate) fn is_blended(&self) -> bool {
        self.is_drawn() && (self.is_half_clear() || self.flags & DRAWN_BLENDED != 0)
    }
}

/// A sprite's style in 96 bytes. Only a batch with a [styled](Sprite::is_styled) sprite has them.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct StyleData {
    roll: f32,
    shear: f32,
    pitch: f32,
    over_ground: f32,
    numbers: [f32; 4],
    glow: [f32; 3],
    brightness: f32,
    overlay: [u8; 4],
    outline_color: [u8; 4],
    flags: u32,
    outline_width: f32,
    turn: f32,
    // A marker's screen height, or any other's depth offset.
    height_or_offset: f32,
    silhouette: [u8; 4],
    side_layers: u32,
    side_offsets: [[i8; 2]; 8],
}

impl StyleData {
    /// Packs a sprite's style, or the default one.
    pub fn new(sprite: &Sprite) -> Self {
        let style = sprite.style.unwrap_or_default();
        let [red, green, blue, share] = style.overlay;
        let places = Side::ALL.map(|side| style.side_places.on(side));
        let in_art = |side: Side| {
            let [x, y] = places[side as usize].offset;
            let is_mirrored = sprite.directions.is_some_and(|sides| sides.is_mirrored(side));
            [if is_mirrored { x.saturating_neg() } else { x }, y]
        };
        Self {
            roll: style.roll,
            shear: style.shear,
            pitch: style.pitch,
            over_ground: style.over_ground,
            numbers: style.numbers,
            glow: style.glow,
            brightness: brightness(sprite),
            overlay: packed_color([red, green, blue].into(), share),
            outline_color: packed_color(style.outline_color.into(), 1.0),
            flags: style.sampling as u32
                | (style.alpha as u32) << 2
                | u32::from(style.unlit || style.is_marker) << 4
                | u32::from(style.cast_only) << 5
                | u32::from(!style.receives) << 6
                | u32::from(style.is_marker) << 7
                | u32::from(((1.0 - style.seen_opacity) * 255.0).ceil() as u8) << 24
                | u32::from(style.order.cast_unsigned()) << 8
                | u32::from(style.least_solid_alpha().unwrap_or(0)) << 16,
            outline_width: style.outline_pixels(),
            turn: style.turn,
            height_or_offset: match style.is_marker {
                true => style.screen_height.unwrap_or(0.0),
                false => style.depth_offset,
            },
            silhouette: style.silhouette.map_or([0; 4], |color| packed_color(color.into(), 1.0)),
            side_layers: places.iter().rfold(0, |bits, own| bits << 4 | own.layer as u32 & 15),
            side_offsets: Side::ALL.map(in_art),
        }
    }
}

impl Default for StyleData {
    fn default() -> Self {
        Self::new(&Sprite::new(Vec3::ZERO))
    }
}

crate::shared_struct! {
    /// The card of some flat meshes.
    pub struct MeshCardData as StandeeMeshCard {
        pivot: [f32; 3],
        flags: u32,
        yaw: f32,
        pitch: f32,
        reach: [f32; 2],
    }
}

impl MeshCardData {
    /// Packs a card.
    pub fn new(card: &MeshCard) -> Self {
        Self {
            pivot: card.pivot,
            flags: card.billboard as u32 | (card.caster as u32) << 2,
            yaw: card.yaw,
            pitch: card.pitch,
            reach: card.reach,
        }
    }

    /// Its billboard and its caster.
    pub fn flags(&self) -> u32 {
        self.flags
    }
}

/// What a sprite's colour is divided by to fit in bytes.
#[inline]
fn brightness(sprite: &Sprite) -> f32 {
    Vec3::from(sprite.color).max_element().clamp(1.0, f32::MAX)
}

/// Square roots spend the eight bits where the eye needs them.
#[inline]
fn packed_color(linear: Vec3, fourth: f32) -> [u8; 4] {
    let roots = linear.map(f32::sqrt).extend(fourth);
    roots.to_array().map(|unit| (unit * 255.0 + 0.5) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wgsl::tests::assert_layout;

    #[test]
    fn layouts_match_the_shaders() {
        assert_layout!(FrameData, "StndFrame": art trim_offset cell_size pivot mips);
        assert_layout!(SpriteData, "StndSprite": position flags pixel_size pivot frame color yaw
            places group_reach);
        assert_layout!(StyleData, "StndStyle": roll shear pitch over_ground numbers glow
            brightness overlay outline_color flags outline_width turn height_or_offset silhouette
            side_layers side_offsets);
        assert_eq!(size_of::<SpriteData>(), 48);
    }

    #[test]
    fn a_bad_sprite_is_not_drawn() {
        let good = Sprite::new([1.0, 2.0, 3.0]);
        assert_ne!(SpriteData::new(&good, 1), SpriteData::zeroed());
        for bad in [
            Sprite::new([f32::NAN, 0.0, 0.0]),
            Sprite { frame: 1, ..good },
            Sprite { style: Some(crate::Style { roll: f32::NAN, ..Default::default() }), ..good },
            Sprite { pixels_per_meter: 0.0, ..good },
            Sprite { yaw: f32::INFINITY, ..good },
        ] {
            assert_eq!(SpriteData::new(&bad, 1), SpriteData::zeroed(), "{bad:?}");
        }
    }
}
