//! Games' materials, whatever their types.

use std::any::TypeId;
use std::marker::PhantomData;

use bevy::asset::UntypedAssetId;
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::SResMut;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_asset::{PrepareAssetError, RenderAsset, RenderAssetPlugin};
use bevy::render::render_resource::{AsBindGroupError, BindGroup};
use bevy::render::renderer::RenderDevice;
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderStartup};

use super::pipelines::{SpritePipelines, init_pipelines};
use crate::StandeeMaterial;
use crate::shaders::SpriteShaders;
use crate::version::MaterialBinder;

/// Each material that is ready to be drawn with.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct MaterialBindGroups(HashMap<UntypedAssetId, BindGroup>);

pub(crate) fn add_material<M: StandeeMaterial>(app: &mut App, shaders: SpriteShaders) {
    app.add_plugins(RenderAssetPlugin::<Prepared<M>, GpuImage>::default());
    let register = move |mut pipelines: ResMut<SpritePipelines>, device: Res<RenderDevice>| {
        let layout = M::bind_group_layout_descriptor(&device);
        (pipelines.materials).insert(TypeId::of::<M>(), (shaders.clone(), layout));
    };
    (app.sub_app_mut(RenderApp)).add_systems(RenderStartup, register.after(init_pipelines));
}

/// Says that a material's bind group is in [`MaterialBindGroups`].
struct Prepared<M>(PhantomData<M>);

impl<M: StandeeMaterial> RenderAsset for Prepared<M> {
    type SourceAsset = M;
    type Param = (
        SResMut<MaterialBindGroups>,
        MaterialBinder<'static>,
        M::Param,
    );

    fn prepare_asset(
        material: M,
        id: AssetId<M>,
        (groups, binder, own): &mut SystemParamItem<Self::Param>,
        _: Option<&Self>,
    ) -> Result<Self, PrepareAssetError<M>> {
        match binder.bind(&material, own) {
            Ok(bind_group) => {
                groups.insert(id.untyped(), bind_group);
                Ok(Self(PhantomData))
            }
            Err(AsBindGroupError::RetryNextUpdate) => {
                Err(PrepareAssetError::RetryNextUpdate(material))
            }
            Err(error) => Err(PrepareAssetError::AsBindGroupError(error)),
        }
    }

    fn unload_asset(id: AssetId<M>, (groups, ..): &mut SystemParamItem<Self::Param>) {
        groups.remove(&id.untyped());
    }
}
