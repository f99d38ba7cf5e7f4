//! Copying suns' cookies into the depth texture, the one texture that every lit shader binds.
//!
//! Bevy's own cookies need arrays of textures, which many devices lack.

use bevy::asset::uuid_handle;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::binding_types::texture_2d;
use bevy::render::render_resource::*;
use bevy::render::renderer::{CurrentView, RenderContext};
use bevy::render::sync_world::MainEntityHashMap;
use bevy::render::texture::GpuImage;
use bevy::render::{Extract, GpuResourceAppExt, Render, RenderApp};

use super::component::SunCookie;
use crate::base::assets::{add_wgsl, plain_picture};
use crate::base::{DrawMaps, RenderStep};
use crate::maps::{DepthTexture, DepthWriter, Gpu, Shadows, begin_depth_pass, draw_within};

const SHADER: Handle<Shader> = uuid_handle!("4b8e1d37-a05c-4c92-9f61-e27d3c58b0a4");

/// By light.
#[derive(Resource, Default, Deref, DerefMut)]
struct CookieImages(MainEntityHashMap<AssetId<Image>>);

#[derive(Resource, Deref, DerefMut)]
struct CookiePipeline(DepthWriter);

impl Default for CookiePipeline {
    fn default() -> Self {
        let texture = texture_2d(TextureSampleType::Float { filterable: false });
        let entries = BindGroupLayoutEntries::single(ShaderStages::FRAGMENT, texture);
        Self(DepthWriter::new("standee_cookie", SHADER, &entries))
    }
}

pub(super) fn plugin(app: &mut App) {
    add_wgsl(app, &SHADER, "cookie_copy", include_str!("copy.wgsl"));
    app.sub_app_mut(RenderApp)
        .init_resource::<CookieImages>()
        .init_gpu_resource::<CookiePipeline>()
        .add_systems(ExtractSchedule, extract_images)
        .add_systems(Render, request_tiles.in_set(RenderStep::RequestTiles))
        .add_systems(Core3d, copy_cookies.after(DrawMaps).before(Core3dSystems::MainPass));
}

fn extract_images(mut images: ResMut<CookieImages>, cookies: Extract<Query<(Entity, &SunCookie)>>) {
    images.clear();
    images.extend(cookies.iter().map(|(light, own)| (light.into(), own.image.id())));
}

/// A cookie gets no tile until it can be drawn.
fn request_tiles(
    mut shadows: ResMut<Shadows>,
    mut pipeline: ResMut<CookiePipeline>,
    cookies: Res<CookieImages>,
    images: Res<RenderAssets<GpuImage>>,
    mut cache: ResMut<PipelineCache>,
) {
    // Where Bevy compiles pipelines at once, this lets a first cookie show in its first frame.
    if !cookies.is_empty() && pipeline.request(&cache).is_none() {
        cache.process_queue();
    }
    for sun in shadows.cameras.iter_mut().flat_map(|own| &mut own.suns) {
        let image = cookies.get(&sun.main_light).and_then(|&id| plain_picture(&images, id));
        let image = image.filter(|_| pipeline.get(&cache).is_some());
        sun.cookie_size = image.map(GpuImage::size_2d);
    }
}

fn copy_cookies(
    current: Res<CurrentView>,
    shadows: Res<Shadows>,
    texture: Res<DepthTexture>,
    cookies: Res<CookieImages>,
    images: Res<RenderAssets<GpuImage>>,
    pipeline: Res<CookiePipeline>,
    gpu: Gpu,
    mut context: RenderContext,
) {
    for sun in shadows.camera(current.0).iter().flat_map(|own| &own.suns) {
        if let Some(cookie) = &sun.cookie
            && let Some(image) = cookies.get(&sun.main_light).and_then(|&id| images.get(id))
            && let Some(layer) = texture.layer(cookie.tile.layer)
            && let Some(compiled) = pipeline.get(&gpu.pipelines)
        {
            let entries = BindGroupEntries::single(&image.texture_view);
            let source = pipeline.bind(&gpu.device, &gpu.pipelines, &entries);
            let mut pass = begin_depth_pass(&mut context, layer, false);
            draw_within(&mut pass, cookie.tile, cookie.size + 1);
            pass.set_render_pipeline(compiled);
            pass.set_bind_group(0, &source, &[]);
            let packed_size = cookie.size.x | cookie.size.y << 16;
            pass.draw(0..3, packed_size..packed_size + 1);
        }
    }
}
