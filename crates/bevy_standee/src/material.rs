//! A game's own WGSL, run wherever its sprites are drawn.

use std::marker::PhantomData;

use bevy::asset::{AssetEventSystems, UntypedAssetId};
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use standee::wgsl;

use crate::shaders::SpriteShaders;
use crate::{Standee, StandeeSystems};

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
#[derive(Component, Clone, Debug, Deref, DerefMut)]
#[require(Standee)]
pub struct SpriteMaterial<M: StandeeMaterial>(pub Handle<M>);

/// Lets sprites use a [`StandeeMaterial`]. Add it after [`StandeePlugin`](crate::StandeePlugin).
pub struct StandeeMaterialPlugin<M>(PhantomData<M>);

impl<M> Default for StandeeMaterialPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

/// A sprite's material, whatever its type.
#[derive(Component, Clone, Copy)]
pub(crate) struct MaterialId(pub UntypedAssetId);

/// A material's hooks, and the shaders that are made from them.
#[derive(Resource)]
struct Hooks<M> {
    moves: Option<Handle<Shader>>,
    paints: Option<Handle<Shader>>,
    shaders: SpriteShaders,
    material: PhantomData<M>,
}

impl<M: StandeeMaterial> Plugin for StandeeMaterialPlugin<M> {
    fn build(&self, app: &mut App) {
        let before_packing = tell_materials::<M>.before(StandeeSystems::PackSprites);
        app.init_asset::<M>()
            .add_systems(PostUpdate, before_packing);
        if app.get_sub_app(bevy::render::RenderApp).is_none() {
            return;
        }
        let load = |shader| match shader {
            ShaderRef::Default => None,
            ShaderRef::Handle(handle) => Some(handle),
            ShaderRef::Path(path) => Some(app.world().load_asset(path)),
        };
        let hooks = Hooks::<M> {
            moves: load(M::move_shader()),
            paints: load(M::paint_shader()),
            shaders: SpriteShaders::reserve(app.world().resource()),
            material: PhantomData,
        };
        crate::render::add_material::<M>(app, hooks.shaders.clone());
        app.insert_resource(hooks)
            .add_systems(PostUpdate, make_shaders::<M>.after(AssetEventSystems));
    }
}

fn tell_materials<M: StandeeMaterial>(
    mut commands: Commands,
    changed: Query<(Entity, &SpriteMaterial<M>), Changed<SpriteMaterial<M>>>,
    mut removed: RemovedComponents<SpriteMaterial<M>>,
) {
    for entity in removed.read() {
        // It may have been given a material of another type instead.
        commands.queue(move |world: &mut World| {
            if let Ok(mut entity) = world.get_entity_mut(entity)
                && (entity.get::<MaterialId>()).is_some_and(|id| id.0.try_typed::<M>().is_ok())
            {
                entity.remove::<MaterialId>();
            }
        });
    }
    for (entity, material) in &changed {
        (commands.entity(entity)).try_insert(MaterialId(material.id().untyped()));
    }
}

/// Joins the hooks to our entry points once they have loaded, and again when one is reloaded.
fn make_shaders<M: StandeeMaterial>(
    hooks: Res<Hooks<M>>,
    mut events: MessageReader<AssetEvent<Shader>>,
    mut shaders: ResMut<Assets<Shader>>,
) {
    let is_hook = |event: &AssetEvent<Shader>| {
        let mut handles = hooks.moves.iter().chain(&hooks.paints);
        handles.any(|handle| event.is_added(handle) || event.is_modified(handle))
    };
    if events.read().filter(|event| is_hook(event)).count() == 0 && !hooks.is_added() {
        return;
    }
    let source = |hook: &Option<Handle<Shader>>, default: &str| match hook {
        Some(handle) => Some(shaders.get(handle)?.source.as_str().to_owned()),
        None => Some(default.to_owned()),
    };
    let is_one_file = hooks.moves.is_some() && hooks.moves == hooks.paints;
    let moves = source(&hooks.moves, wgsl::NO_MOVE);
    if let Some((moves, paints)) = moves.zip(source(&hooks.paints, wgsl::NO_PAINT)) {
        let paints = if is_one_file { "" } else { &paints };
        (hooks.shaders).fill(&mut shaders, M::type_path(), &format!("{moves}\n{paints}"));
    }
}
