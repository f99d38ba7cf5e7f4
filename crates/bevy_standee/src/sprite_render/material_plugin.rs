//! Setting up one type of a game's materials.

use std::any::TypeId;
use std::marker::PhantomData;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssetPlugin;
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderStartup};
use bevy::shader::ShaderRef;
use standee::wgsl;

use super::materials::Prepared;
use super::pipelines::{SpritePipelines, init_pipelines};
use super::shaders::SpriteShaders;
use crate::sprites::{StandeeMaterial, add_material_type};

/// Lets sprites use a [`StandeeMaterial`]. Add it after [`StandeePlugin`](crate::StandeePlugin).
pub struct StandeeMaterialPlugin<M>(PhantomData<M>);

impl<M> Default for StandeeMaterialPlugin<M> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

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
        add_material_type::<M>(app);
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
        add_pipelines::<M>(app, hooks.shaders.clone());
        app.insert_resource(hooks)
            .add_systems(PostUpdate, make_shaders::<M>.after(AssetEventSystems));
    }
}

fn add_pipelines<M: StandeeMaterial>(app: &mut App, shaders: SpriteShaders) {
    app.add_plugins(RenderAssetPlugin::<Prepared<M>, GpuImage>::default());
    let register = move |mut pipelines: ResMut<SpritePipelines>, device: Res<RenderDevice>| {
        let layout = M::bind_group_layout_descriptor(&device);
        pipelines.materials.insert(TypeId::of::<M>(), (shaders.clone(), layout));
    };
    app.sub_app_mut(RenderApp).add_systems(RenderStartup, register.after(init_pipelines));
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
        hooks.shaders.fill(&mut shaders, M::type_path(), &format!("{moves}\n{paints}"));
    }
}
