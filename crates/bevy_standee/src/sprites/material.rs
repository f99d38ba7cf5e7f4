//! A game's own WGSL, run wherever its sprites are drawn.

use bevy::asset::UntypedAssetId;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::query::Allow;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;

use super::standee::Standee;
use crate::base::StandeeSystems;

/// Hooks that move a sprite's corners and change its colour and alpha, with bindings of their own.
/// They run on screen and in the shadow, depth and motion passes alike.
///
/// Each shader holds plain WGSL functions, and declares its bindings at
/// `@group(#{MATERIAL_BIND_GROUP})`. One file may serve for both hooks. Either may call
/// `standee_time()`, and gets its sprite's [`numbers`](crate::SpriteLook::numbers).
pub trait StandeeMaterial: Asset + AsBindGroup + Clone {
    /// Defines `fn standee_move(corner: StandeeCorner) -> vec2f`, which returns the corner's new
    /// `offset`: metres right and up from the pivot. `corner` also has `uv`, `sprite_position` and
    /// `numbers`.
    fn move_shader() -> ShaderRef {
        ShaderRef::Default
    }

    /// Defines `fn standee_paint(texel: StandeeTexel) -> StandeeTexel`, which may change `color`
    /// and `glow`. `texel` also has `uv`, `sprite_position` and `numbers`.
    fn paint_shader() -> ShaderRef {
        ShaderRef::Default
    }
}

/// Draws a [`Standee`] and its layers with a [`StandeeMaterial`]. Sprites that share one material
/// and their art share a draw.
#[derive(Component, Clone, Debug, Deref, DerefMut, Reflect, FromTemplate)]
#[reflect(Component, Clone)]
#[type_path = "bevy_standee::material"]
#[require(Standee)]
pub struct SpriteMaterial<M: StandeeMaterial>(pub Handle<M>);

/// A sprite's material, whatever its type.
#[derive(Component, Clone, Copy)]
pub(crate) struct MaterialId(pub UntypedAssetId);

/// The main world's part of a material's plugin.
pub(crate) fn add_material_type<M: StandeeMaterial>(app: &mut App) {
    app.init_asset::<M>()
        .register_type::<SpriteMaterial<M>>()
        .add_systems(PostUpdate, note_material_ids::<M>.before(StandeeSystems::PackSprites));
}

fn note_material_ids<M: StandeeMaterial>(
    mut commands: Commands,
    changed: Query<(Entity, &SpriteMaterial<M>), (Changed<SpriteMaterial<M>>, Allow<Disabled>)>,
    mut removed: RemovedComponents<SpriteMaterial<M>>,
) {
    for entity in removed.read() {
        // It may have been given a material of another type instead.
        commands.queue(move |world: &mut World| {
            if let Ok(mut entity) = world.get_entity_mut(entity)
                && entity.get::<MaterialId>().is_some_and(|id| id.0.try_typed::<M>().is_ok())
            {
                entity.remove::<MaterialId>();
            }
        });
    }
    for (entity, material) in &changed {
        commands.entity(entity).try_insert(MaterialId(material.id().untyped()));
    }
}
