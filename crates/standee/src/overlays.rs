//! What a map has beside its depths, once sprites or anything half clear cast into it.
//!
//! Both overlays have half of its resolution. The *bare* copy has only the solid meshes: cards read
//! it to learn what shades them. The *veil* has the half-clear casters.
//!
//! A host first draws the solid meshes into the map, and then:
//!
//! 1. halves it into a scratch texture, with [`DepthPass::BARE_WGSL`](crate::gpu::DepthPass::BARE_WGSL);
//! 2. draws the solid cards into the map;
//! 3. draws the half-clear casters twice, each time into a pair of scratch textures;
//! 4. moves both overlays into tiles of its depth texture, with [`overlay_pass`](crate::wgsl::overlay_pass).

use std::ops::Range;

use glam::{UVec2, Vec2, Vec3, Vec4Swizzles};

use crate::packer::Packer;
use crate::tile::Tile;
use crate::{Aabb, Map, Role};

/// Texels around a caster's bounds, for filters and for rounding far from the origin.
const MARGIN: f32 = 4.0;

/// Metres.
const SPARING_MARGIN: f32 = 0.15;

/// Where a map's overlays lie in a host's depth texture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overlays {
    /// Any map with a veil has one too.
    pub bare: Option<Tile>,
    /// As wide as the map, since each of its texels takes 2 × 2 depths.
    pub veil: Option<Tile>,
    /// The side of that texture's layers.
    pub layer_side: u32,
}

/// What casts into a map apart from the solid meshes, by its world bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Overlaid {
    /// Sprites and mesh cards, solid or not, and meshes that spare their own character.
    pub cards: Aabb,
    /// Whatever is half clear.
    pub half_clear: Aabb,
}

/// A rectangle of texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Texels {
    /// Its top left.
    pub corner: [u32; 2],
    /// Its width and height.
    pub size: [u32; 2],
}

impl Overlaid {
    /// Nothing.
    pub const EMPTY: Self = Self { cards: Aabb::EMPTY, half_clear: Aabb::EMPTY };
    /// Bounds for a caster that may be anywhere.
    pub const ANYWHERE: Aabb = Aabb { min: [-1e15; 3], max: [1e15; 3] };

    /// For meshes that [spare](crate::Cast::NotOnSelf) part of their character, and that part. It
    /// reads the bare copy, as far around it as its penumbrae reach.
    pub fn sparing(world_bounds: Aabb) -> Self {
        Self { cards: world_bounds.grown(SPARING_MARGIN), ..Self::EMPTY }
    }

    /// Holds both kinds.
    pub fn all(&self) -> Aabb {
        self.cards.union(self.half_clear)
    }

    /// Holds those of some that may cast into a map.
    pub fn in_map(map: &Map, all: impl Iterator<Item = Self>) -> Self {
        let may_hold = map.may_hold();
        let with = |held: Aabb, other: Aabb| match other.is_valid() && may_hold(&other) {
            true => held.union(other),
            false => held,
        };
        all.fold(Self::EMPTY, |held, other| Self {
            cards: with(held.cards, other.cards),
            half_clear: with(held.half_clear, other.half_clear),
        })
    }
}

impl Overlays {
    /// What the veil's two colour targets are cleared to.
    pub const VEIL_CLEARS: [[f32; 4]; 2] = [[1.0, 1.0, 1.0, 60000.0], [1.0, 1.0, 1.0, 0.0]];

    /// Finds room for the overlays that some maps need, in their order.
    pub fn place(maps: &[(&Map, Overlaid)], packer: &mut Packer) -> Vec<Overlays> {
        let layer_side = packer.layer_side();
        let mut all = vec![Self { layer_side, ..Self::default() }; maps.len()];
        let mut wanted = Vec::new();
        for (index, (map, overlaid)) in maps.iter().enumerate() {
            let side = map.overlay_side();
            wanted.extend(overlaid.all().is_valid().then_some((side, index, false)));
            wanted.extend(overlaid.half_clear.is_valid().then_some((2 * side, index, true)));
        }
        wanted.retain(|&(_, index, _)| maps[index].0.resolution <= layer_side);
        wanted.sort_by_key(|&(side, ..)| std::cmp::Reverse(side));
        for (side, index, is_veil) in wanted {
            let (layer, corner) = packer.place(side);
            let own = if is_veil { &mut all[index].veil } else { &mut all[index].bare };
            *own = Some(Tile { layer, corner, depth_stretch: 1.0 });
        }
        all
    }

    /// The least sizes of the scratch textures that serve some maps, and are no smaller than
    /// `held`: the bare copies' size, and the side of the veils'.
    pub fn scratch_sizes<'a>(
        held: ([u32; 2], u32),
        maps: impl Iterator<Item = (&'a Map, &'a Self)>,
    ) -> ([u32; 2], u32) {
        maps.fold(held, |(bare, veil), (map, own)| {
            let size = UVec2::from(own.bare.map_or([0; 2], |_| map.scratch_size()));
            let side = own.veil.map_or(0, |_| map.resolution.div_ceil(2));
            (size.max(bare.into()).into(), side.max(veil))
        })
    }

    /// The draws of [`overlay_pass`](crate::wgsl::overlay_pass) for a map: each one's tile, the texels of that layer to
    /// keep it to, and its vertices. The bare copy's comes first. The rest of each tile must be clear.
    pub fn fills(
        &self,
        map: &Map,
        overlaid: Overlaid,
    ) -> impl Iterator<Item = (Tile, Texels, Range<u32>)> {
        let both =
            [(self.bare, overlaid.all(), 1, 0..3), (self.veil, overlaid.half_clear, 2, 3..6)];
        both.into_iter().filter_map(|(tile, world_bounds, scale, vertices)| {
            Some((tile?, map.texels_under(world_bounds, 2).within(tile?.corner, scale), vertices))
        })
    }

    /// Leaves out those that lie in or beyond a layer.
    pub fn keep_before(&mut self, end_layer: u32) {
        self.bare.take_if(|tile| tile.layer >= end_layer);
        self.veil.take_if(|tile| tile.layer >= end_layer || self.bare.is_none());
    }

    /// As `stnd_overlay_tile` reads them: the bare copy's, and the veil's.
    pub fn codes(&self) -> [u32; 2] {
        [self.bare, self.veil]
            .map(|tile| tile.map_or(0, |tile| 1 + Packer::square_of(tile, self.layer_side)))
    }
}

impl Texels {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.size.contains(&0)
    }

    /// The same texels, each `scale` times as wide, in a tile that starts at `corner`.
    #[must_use]
    pub fn within(self, corner: [u32; 2], scale: u32) -> Self {
        Self {
            corner: (UVec2::from(corner) + scale * UVec2::from(self.corner)).into(),
            size: self.size.map(|side| scale * side),
        }
    }
}

impl Map {
    /// Texels along its overlays' side.
    fn overlay_side(&self) -> u32 {
        self.resolution / 2
    }

    /// Where its bare copy lies in the scratch texture. A point light's faces lie three to a row,
    /// since a card in one reads the others too.
    #[doc(hidden)]
    pub fn scratch_corner(&self) -> [u32; 2] {
        match self.role {
            Role::Lamp { face: Some(face), .. } => {
                [face % 3, face / 3].map(|place| place * self.overlay_side())
            }
            _ => [0; 2],
        }
    }

    /// The size of a scratch texture that holds the bare copies of it and its fellow faces.
    fn scratch_size(&self) -> [u32; 2] {
        let is_face = matches!(self.role, Role::Lamp { face: Some(_), .. });
        if is_face { [3, 2] } else { [1, 1] }.map(|count| count * self.overlay_side())
    }

    /// Whether its bare copy shares the scratch texture with another's.
    #[doc(hidden)]
    pub fn is_drawn_with(&self, other: &Self) -> bool {
        let lamps = [self, other].map(|map| match map.role {
            Role::Lamp { lamp, .. } => Some(lamp),
            _ => None,
        });
        lamps[0].is_some() && lamps[0] == lamps[1]
    }

    /// The texels that something within `world_bounds` may cover, when each is `scale` of its own.
    #[doc(hidden)]
    pub fn texels_under(&self, world_bounds: Aabb, scale: u32) -> Texels {
        if !world_bounds.is_valid() {
            return Texels::default();
        }
        let side = (self.resolution / scale) as f32;
        let clip_from_world = glam::Mat4::from_cols_array_2d(&self.clip_from_world());
        let (mut least, mut most) = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        for corner in world_bounds.corners() {
            let clip = clip_from_world * Vec3::from(corner).extend(1.0);
            if clip.w <= 0.0 {
                return Texels { corner: [0; 2], size: [side as u32; 2] };
            }
            let texel = (clip.xy() / clip.w * Vec2::new(0.5, -0.5) + 0.5) * side;
            (least, most) = (least.min(texel), most.max(texel));
        }
        let [least, most] =
            [least - MARGIN, most + MARGIN].map(|at| at.min(Vec2::splat(side)).as_uvec2());
        Texels { corner: least.into(), size: (most - least).into() }
    }
}
