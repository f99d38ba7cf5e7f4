//! The bind groups of games' materials, whatever their types.

use std::marker::PhantomData;

use bevy::asset::UntypedAssetId;
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::SResMut;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_asset::{PrepareAssetError, RenderAsset};
use bevy::render::render_resource::{AsBindGroupError, BindGroup};

use crate::base::version::MaterialBinder;
use crate::sprites::StandeeMaterial;

/// Each material that is ready to be drawn with.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct MaterialBindGroups(HashMap<UntypedAssetId, BindGroup>);

/// Says that a material's bind group is in [`MaterialBindGroups`].
pub(super) struct Prepared<M>(PhantomData<M>);

impl<M: StandeeMaterial> RenderAsset for Prepared<M> {
    type SourceAsset = M;
    type Param = (SResMut<MaterialBindGroups>, MaterialBinder<'static>, M::Param);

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
