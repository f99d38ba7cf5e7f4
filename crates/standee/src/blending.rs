//! The order in which see-through sprites are drawn: after all that is solid, furthest first.

use glam::{Vec3, Vec3Swizzles};

use crate::gpu::SpriteData;
use crate::{Aabb, Alpha, Caster, Sprite};

/// Metres by which each layer of a character is sorted from the next.
const LAYER_SORT_STEP: f32 = 1e-3;
/// Sprites at one depth are sorted by their slot's remainder of this, within one layer's step.
const TIE_SLOTS: u32 = 61;
/// The layers in one step of [`Style::order`](crate::Style::order).
const LAYERS_IN_AN_ORDER: f32 = 16.0;
/// Markers are sorted as if they were this share of their depth away, which is in front of all else.
const MARKER_NEARNESS: f32 = 0.005;
/// Metres up from its pivot to where a character is taken to be, which may wade.
const WAIST: f32 = 0.8;

/// What sorts a sprite that is partly see-through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blending {
    /// Where its pivot stands.
    pub world_position: [f32; 3],
    layer: u8,
    order: i8,
    has_cover: bool,
    is_layered: bool,
    casts: bool,
    alpha: Alpha,
    is_marker: bool,
}

/// One of a see-through sprite's draws. `B` tells a host's batches apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlendedDraw<B> {
    /// Its sprite's batch.
    pub batch: B,
    /// Its sprite's place in that batch.
    pub slot: u32,
    /// How far in front of the camera it is sorted as being.
    pub view_depth: f32,
    /// Metres by which that is nearer than its sprite's pivot.
    pub sort_bias: f32,
    /// A cover draws only depth, and only where its art is solid. Each part of a fading character
    /// has one, before any of its colour. That hides the layers below, so they fade as one picture.
    pub is_cover: bool,
}

impl Blending {
    /// `None` if the sprite, packed as `data`, is solid or isn't drawn.
    #[inline]
    pub fn of(sprite: &Sprite, data: &SpriteData) -> Option<Self> {
        data.is_blended().then(|| {
            let style = sprite.style.unwrap_or_default();
            let is_layered = sprite.group_reach != [0.0; 2];
            let is_fading = sprite.opacity * style.seen_opacity < 1.0;
            let fades_with_others =
                (is_layered || sprite.layer > 0) && is_fading && !sprite.is_veil;
            Self {
                world_position: sprite.position,
                layer: sprite.layer,
                order: style.order,
                has_cover: fades_with_others && style.alpha != Alpha::Add && !style.is_marker,
                is_layered,
                casts: data.is_half_clear()
                    && style.alpha != Alpha::Add
                    && sprite.caster_in_use() != Caster::None,
                alpha: style.alpha,
                is_marker: style.is_marker,
            }
        })
    }

    /// Whether it casts a half-clear shadow.
    pub fn casts(&self) -> bool {
        self.casts
    }

    /// Whether it hides any of what is behind it.
    pub fn hides(&self) -> bool {
        self.alpha != Alpha::Add
    }

    /// The view depth at which to sort a transparent mesh, given its own. A pond's middle may be nearer
    /// than a character who fades in it, and was drawn over it while solid. So the pond goes further
    /// back than each such sprite. `sprites` come with their pivots' view depths.
    pub fn depth_behind(
        sprites: impl Iterator<Item = (Self, f32)>,
        camera_position: [f32; 3],
        world_bounds: &Aabb,
        view_depth: f32,
    ) -> f32 {
        let [least, most, eye] =
            [world_bounds.min, world_bounds.max, camera_position].map(Vec3::from);
        let is_in_front = |sprite: &Self| {
            let waist = Vec3::from(sprite.world_position) + WAIST * Vec3::Y;
            let is_near = waist.distance(least.midpoint(most)) < least.distance(most) / 2.0 + WAIST;
            let is_clear = waist.min(eye).cmpgt(most) | waist.max(eye).cmplt(least);
            sprite.alpha == Alpha::Cutout && is_near && is_clear.any()
        };
        let in_front = sprites.filter(|own| is_in_front(&own.0));
        in_front.map(|(sprite, depth)| sprite.just_behind(depth)).fold(view_depth, f32::max)
    }

    /// A view depth that sorts behind all of its character's draws.
    #[doc(hidden)]
    pub fn just_behind(&self, pivot_view_depth: f32) -> f32 {
        pivot_view_depth + LAYER_SORT_STEP * (2.0 - LAYERS_IN_AN_ORDER * f32::from(self.order))
    }

    /// The height of a level transparent mesh that it stands in, if the camera is above that. What is
    /// lower of a character belongs behind the water, and the rest in front.
    #[doc(hidden)]
    pub fn waterline(&self, camera_position: [f32; 3], world_bounds: &Aabb) -> Option<f32> {
        let [least, most, feet] =
            [world_bounds.min, world_bounds.max, self.world_position].map(Vec3::from);
        let is_level = 2.0 * (most - least).y < (most - least).xz().min_element();
        let is_in = feet.cmplt(most).all() && feet.xz().cmpgt(least.xz()).all();
        let is_character = self.alpha == Alpha::Cutout && !self.is_marker;
        (is_character && is_level && is_in && camera_position[1] > most.y).then_some(most.y)
    }

    /// Its cover, if it has one, and its colour. `slot` also settles ties that rounding would
    /// otherwise decide anew in each frame.
    pub fn draws<B: Copy>(
        self,
        batch: B,
        slot: u32,
        pivot_view_depth: f32,
    ) -> impl Iterator<Item = BlendedDraw<B>> {
        let tie = (slot % TIE_SLOTS) as f32 / TIE_SLOTS as f32;
        let steps = LAYERS_IN_AN_ORDER * f32::from(self.order) + tie;
        let forward = f32::from(self.is_marker) * (1.0 - MARKER_NEARNESS) * pivot_view_depth;
        let draw = |layer: f32, is_cover| {
            let sort_bias = LAYER_SORT_STEP * (steps + layer) + forward;
            BlendedDraw {
                batch,
                slot,
                view_depth: pivot_view_depth - sort_bias,
                sort_bias,
                is_cover,
            }
        };
        let cover = self.has_cover.then(|| draw(-1.0, true));
        cover.into_iter().chain([draw(self.layer.into(), false)])
    }
}

/// Sorts one view's draws, furthest first, and cuts them into runs that one draw call can show.
/// `other_depths` are the view depths of the host's own transparent things, furthest first. No run
/// straddles one.
pub fn blended_runs<'a, B: PartialEq>(
    draws: &'a mut [BlendedDraw<B>],
    other_depths: &'a [f32],
) -> impl Iterator<Item = &'a [BlendedDraw<B>]> {
    draws.sort_by(|a, b| b.view_depth.total_cmp(&a.view_depth));
    let others_behind = move |depth: f32| other_depths.partition_point(|&other| other > depth);
    draws.chunk_by(move |a, b| {
        a.batch == b.batch
            && a.is_cover == b.is_cover
            && others_behind(a.view_depth) == others_behind(b.view_depth)
    })
}

/// Sorts the sprites that cast into a veil, and cuts them into runs that one draw call can show.
/// Each has its batch and its slot. A character's layers count once only if they follow one another.
#[doc(hidden)]
pub fn veil_runs<B: Ord + Copy>(
    casters: &mut [(B, u32, Blending)],
) -> impl Iterator<Item = &[(B, u32, Blending)]> {
    casters.sort_by_key(|&(batch, _, own)| {
        (own.is_layered.then_some((own.world_position.map(f32::to_bits), own.layer)), batch)
    });
    casters.chunk_by(|a, b| a.0 == b.0)
}
