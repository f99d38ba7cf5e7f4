//! One entity's components as a sprite, with what it takes from its parent if it is a layer.

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::query::QueryData;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::prelude::*;
use standee::{Frame, Sprite, Style};

use super::batch::BatchKey;
use super::material::MaterialId;
use super::standee::Standee;
use super::style::{SpriteArt, SpriteLook, SpritePose, SpriteRegion};
use crate::base::modes::Sampling;

#[derive(QueryData)]
pub(crate) struct SpriteEntity {
    pub entity: Entity,
    pub standee: &'static Standee,
    transform: &'static GlobalTransform,
    visibility: &'static InheritedVisibility,
    render_layers: Option<&'static RenderLayers>,
    casts_nothing: Has<NotShadowCaster>,
    receives_nothing: Has<NotShadowReceiver>,
    art: Option<&'static SpriteArt>,
    pose: Option<&'static SpritePose>,
    region: Option<&'static SpriteRegion>,
    look: Option<&'static SpriteLook>,
    material: Option<&'static MaterialId>,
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

    #[inline]
    pub fn key(self) -> BatchKey {
        let standee = self.own.standee;
        let art = self.own_or_bodys(|item| item.art.copied());
        let filtered = art.filter(|art| art.sampling != Sampling::Nearest);
        BatchKey {
            image: standee.image.id(),
            layout: standee.texture_atlas.as_ref().map(|atlas| atlas.layout.id()),
            rect: self
                .own
                .region
                .and_then(|region| region.rect)
                .map(|rect| [rect.min.into(), rect.max.saturating_sub(rect.min).into()]),
            normal_map: standee.normal_map.as_ref().map(Handle::id),
            glow_map: self.own.look.and_then(|look| Some(look.glow_map.as_ref()?.id())),
            material: self.own_or_bodys(|item| item.material.map(|id| id.0)),
            mips: filtered.map(|art| {
                let mut style = Style::default();
                art.apply(&mut style);
                style.least_solid_alpha()
            }),
            render_layers: self.own.render_layers.cloned().unwrap_or_default(),
            is_lit: !standee.unlit,
            receives_shadows: !self.own.receives_nothing,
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
            Some(body) => {
                let layer = own.standee.as_layer_of(body.standee, frames.len() == body_frame_count);
                let mut sprite = layer.to_sprite(own.transform);
                sprite.is_veil = sprite.opacity != body.standee.color.alpha();
                sprite
            }
        };
        let pose = self.own_or_bodys(|item| item.pose.copied());
        if let Some(pose) = pose {
            pose.apply(&mut sprite, own.transform);
        }
        if let Some(region) = own.region {
            region.apply(&mut sprite, frames);
        }
        if let Some(body) = self.body {
            hang_on(&mut sprite, body.transform, frames);
        }
        if own.casts_nothing {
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
        if pose.is_some_and(|pose| pose.over_ground) {
            sprite.style_mut().over_ground = sprite.depth_below_pivot(frames);
        }
        Some(sprite)
    }
}

/// Layers must share their parent's position to turn with it, so an offset moves the art within
/// the card instead, by moving its pivot the other way.
fn hang_on(layer: &mut Sprite, body: &GlobalTransform, frames: &[Frame]) {
    let world_offset = Vec3::from(layer.position) - body.translation();
    layer.position = body.translation().into();
    let pivot = layer.pivot.or_else(|| Some(frames.get(layer.frame as usize)?.pivot));
    if let Some(pivot) = pivot.filter(|_| world_offset != Vec3::ZERO) {
        let along = |axis: Vec3A| world_offset.dot(axis.normalize().into());
        let axes = body.affine().matrix3;
        let pixels =
            vec2(along(axes.x_axis), -along(axes.y_axis)) / Vec2::from(layer.pixel_size()).abs();
        layer.pivot = Some((Vec2::from(pivot) - pixels).into());
    }
}
