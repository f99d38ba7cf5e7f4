//! One entity's components as a sprite, with what it takes from its parent if it is a layer.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::query::QueryData;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use standee::{Frame, Sprite, Style};

use super::art::Art;
use super::batch::BatchKey;
use super::frames::ArtKey;
use super::layer::{SpriteLayer, hang_on, place_on};
use super::material::MaterialId;
use super::standee::Standee;
use super::style::{SeenOpacity, SpriteArt, SpriteLook, SpriteMarker, SpritePose, SpriteRegion};
use crate::base::modes::Sampling;

#[derive(QueryData)]
pub(crate) struct SpriteEntity {
    pub entity: Entity,
    pub standee: &'static Standee,
    pub(super) transform: &'static GlobalTransform,
    local: &'static Transform,
    visibility: &'static InheritedVisibility,
    render_layers: Option<&'static RenderLayers>,
    casts_nothing: Has<NotShadowCaster>,
    receives_nothing: Has<NotShadowReceiver>,
    art: Option<&'static SpriteArt>,
    pose: Option<&'static SpritePose>,
    region: Option<&'static SpriteRegion>,
    look: Option<&'static SpriteLook>,
    material: Option<&'static MaterialId>,
    layer: Option<&'static SpriteLayer>,
    marker: Option<&'static SpriteMarker>,
    seen_opacity: Option<&'static SeenOpacity>,
}

pub(super) type SpriteChanged = Or<(
    Changed<Standee>,
    Changed<GlobalTransform>,
    Changed<InheritedVisibility>,
    Changed<RenderLayers>,
    Changed<NotShadowCaster>,
    Changed<NotShadowReceiver>,
    Changed<SpriteArt>,
    Changed<SpritePose>,
    Changed<SpriteRegion>,
    Changed<SpriteLook>,
    Changed<MaterialId>,
    Changed<SpriteLayer>,
    Changed<SpriteMarker>,
    Changed<SeenOpacity>,
)>;

/// A sprite, and the one that it is a layer of.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a, 'w, 's> {
    pub own: &'a SpriteEntityItem<'w, 's>,
    pub body: Option<&'a SpriteEntityItem<'w, 's>>,
}

impl<'a, 'w, 's> Member<'a, 'w, 's> {
    #[inline]
    pub fn alone(own: &'a SpriteEntityItem<'w, 's>) -> Self {
        Self { own, body: None }
    }

    #[inline]
    fn own_or_bodys<T>(self, pick: impl Fn(&SpriteEntityItem) -> Option<T>) -> Option<T> {
        pick(self.own).or_else(|| pick(self.body?))
    }

    /// Whether it has one of Bevy's markers for shadows, or takes its body's.
    #[inline]
    fn is_marked(self, has_marker: impl Fn(&SpriteEntityItem) -> bool) -> bool {
        let follows = !self.own.layer.is_some_and(|own| own.own_shadows);
        has_marker(self.own) || (follows && self.body.is_some_and(has_marker))
    }

    /// A layer's angle on its body.
    fn turn(self) -> f32 {
        self.own.local.rotation.to_euler(EulerRot::YXZ).2
    }

    /// Where a layer lies on its body, in metres along its own art's axes.
    pub(super) fn offset(self) -> Vec2 {
        let Some(body) = self.body else { return Vec2::ZERO };
        let mut offset = place_on(body.transform, self.own.local);
        // One that stays unflipped still goes over to the other hand.
        if self.own.layer.is_some_and(|own| own.own_flips)
            && body.standee.flip_x != self.own.standee.flip_x
        {
            offset.x = -offset.x;
        }
        Vec2::from_angle(-self.turn()).rotate(offset)
    }

    fn layer_sprite(self, body: &SpriteEntityItem, is_laid_out_alike: bool) -> Sprite {
        let (own, plain, turn) = (self.own, SpriteLayer::default(), self.turn());
        let rules = own.layer.unwrap_or(&plain);
        let unturned = own.local.with_rotation(own.local.rotation * Quat::from_rotation_z(-turn));
        let placed = body.transform.mul_transform(unturned);
        let mut sprite =
            rules.filled(own.standee, body.standee, is_laid_out_alike).to_sprite(&placed);
        sprite.is_veil = sprite.opacity != body.standee.color.alpha();
        if turn.abs() > 1e-4 {
            sprite.style_mut().turn = turn;
        }
        if !rules.sides.is_empty() {
            sprite.style_mut().side_places = rules.side_places();
            if sprite.directions.is_none() {
                let bodys = body.standee.to_sprite(body.transform);
                sprite.directions = bodys.directions.map(standee::Directions::of_one_frame);
                sprite.yaw = bodys.yaw;
            }
        }
        sprite
    }

    #[inline]
    pub fn art_key(self) -> ArtKey {
        let standee = self.own.standee;
        let art = self.own_or_bodys(|item| item.art.copied());
        let filtered = art.filter(|art| art.sampling != Sampling::Nearest);
        ArtKey {
            image: standee.image.id(),
            layout: standee.texture_atlas.as_ref().map(|atlas| atlas.layout.id()),
            rect: self
                .own
                .region
                .and_then(|region| region.rect)
                .map(|rect| [rect.min.into(), rect.max.saturating_sub(rect.min).into()]),
            normal_map: standee.normal_map.as_ref().map(Handle::id),
            glow_map: self.own.look.and_then(|look| Some(look.glow_map.as_ref()?.id())),
            mips: filtered.map(|art| {
                let mut style = Style::default();
                art.apply(&mut style);
                style.least_solid_alpha()
            }),
        }
    }

    /// That of its batch, if it shows `art`.
    #[inline]
    pub fn batch_key(self, art: &Art) -> BatchKey {
        let (standee, look) = (self.own.standee, self.own.look.or_else(|| self.body?.look));
        BatchKey {
            collage: art.collage,
            material: self.own_or_bodys(|item| item.material.map(|id| id.0)),
            is_filtered: art.key.mips.is_some(),
            render_layers: self
                .own_or_bodys(|item| item.render_layers.cloned())
                .unwrap_or_default(),
            is_lit: !(standee.unlit || self.body.is_some_and(|body| body.standee.unlit)),
            receives_shadows: !self.is_marked(|item| item.receives_nothing),
            has_silhouettes: look.is_some_and(|look| look.silhouette.is_some()),
            has_markers: self.own_or_bodys(|item| item.marker.copied()).is_some(),
        }
    }

    /// `None` if it is hidden. `body_frame_count` tells whether its parent's directions suit it.
    #[inline]
    pub fn sprite(self, frames: &[Frame], body_frame_count: usize) -> Option<Sprite> {
        let own = self.own;
        if !own.visibility.get() {
            return None;
        }
        let mut sprite = match self.body {
            None => own.standee.to_sprite(own.transform),
            Some(body) => self.layer_sprite(body, frames.len() == body_frame_count),
        };
        let pose = self.own_or_bodys(|item| item.pose.copied());
        if let Some(pose) = pose {
            pose.apply(&mut sprite, own.transform);
        }
        if let Some(region) = own.region {
            region.apply(&mut sprite, frames);
        }
        if let Some(body) = self.body {
            hang_on(&mut sprite, body.transform, self.offset(), frames);
        }
        if self.is_marked(|item| item.casts_nothing) {
            sprite.caster = Some(standee::Caster::None);
        }
        if let Some(art) = self.own_or_bodys(|item| item.art.copied()) {
            art.apply(sprite.style_mut());
        }
        if let Some(look) = own.look.or_else(|| self.body?.look) {
            look.apply(sprite.style_mut());
            // The parent's map is of other art.
            if own.look.is_none() && look.glow_map.is_some() {
                sprite.style_mut().glow = [0.0; 3];
            }
        }
        if let Some(marker) = self.own_or_bodys(|item| item.marker.copied()) {
            marker.apply(&mut sprite);
        }
        if let Some(seen) =
            self.own_or_bodys(|item| item.seen_opacity.copied()).filter(|own| own.0 < 1.0)
        {
            sprite.style_mut().seen_opacity = seen.0;
        }
        if pose.is_some_and(|pose| pose.over_ground) {
            sprite.style_mut().over_ground = sprite.depth_below_pivot(frames);
        }
        Some(sprite)
    }
}
