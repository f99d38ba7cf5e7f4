//! The depth of see-through sprites, for effects that read it, such as depth of field and fog.
//!
//! Once all is drawn, each such sprite moves the depth from what is behind it toward its own, by its
//! opacity. Blur is linear in that depth, so it passes smoothly from the sprite's to the background's.
//!
//! Unless it is given a `max_depth`, Bevy's depth of field leaves the sky sharp. So once fog has read
//! those depths, they are drawn again as if the sky lay in focus.

use bevy::asset::uuid_handle;
use bevy::camera::{MainPassResolutionOverride, Viewport};
use bevy::core_pipeline::core_3d::{
    CORE_3D_DEPTH_FORMAT, main_opaque_pass_3d, main_transparent_pass_3d,
};
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::ecs::entity::EntityHashMap;
use bevy::pbr::main_transmissive_pass_3d;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_resource::*;
use bevy::render::renderer::{CurrentView, RenderContext, RenderDevice};
use bevy::render::texture::TextureCache;
use bevy::render::view::ExtractedView;
use bevy::render::{GpuResourceAppExt, Render, RenderApp, RenderSystems};
use bevy_post_process::dof::DepthOfField;

use super::casting::{SetView, any_item};
use super::draw::draw_batch;
use super::pipelines::{KEPT_GROUP, depths_layout};
use super::views::{SpriteViews, upload_views};
use crate::base::version::{self, ViewDepthTexture};
use crate::bevy_patch::run_commands;

const SHADER: Handle<Shader> = uuid_handle!("5d0c8a41-93be-4f27-b6d2-7e18c4a95f30");
const KEPT_FORMAT: TextureFormat = TextureFormat::R32Float;

#[derive(Resource, Default)]
struct KeptDepths {
    /// By the camera's count of samples: the pipelines that keep and restore.
    pipelines: HashMap<u32, [CachedRenderPipelineId; 2]>,
    cameras: EntityHashMap<Kept>,
}

struct Kept {
    view: TextureView,
    /// Those that read the camera's depths, and `view`.
    bind_groups: [BindGroup; 2],
    pipelines: [RenderPipeline; 2],
    /// The offset of the uniform that has the sky in focus, if that is how it is shown.
    sharp_sky: Option<u32>,
}

pub(super) fn plugin(app: &mut App) {
    let shader =
        version::shader(include_str!("wgsl/depth_copy.wgsl"), "bevy_standee/depth_copy.wgsl");
    let added = app.world_mut().resource_mut::<Assets<Shader>>().insert(&SHADER, shader);
    added.expect("an asset with a UUID can always be inserted");
    let keep = keep.after(main_opaque_pass_3d).after(main_transmissive_pass_3d);
    let soften_all = soften::<false>.after(main_transparent_pass_3d);
    let passes =
        (keep.before(main_transparent_pass_3d), soften_all).in_set(Core3dSystems::MainPass);
    let for_lens =
        soften::<true>.after(Core3dSystems::EarlyPostProcess).before(Core3dSystems::PostProcess);
    app.sub_app_mut(RenderApp)
        .init_gpu_resource::<KeptDepths>()
        .add_systems(Render, prepare.in_set(RenderSystems::PrepareBindGroups).before(upload_views))
        .add_systems(Core3d, (passes, for_lens));
}

fn descriptors(sample_count: u32) -> [RenderPipelineDescriptor; 2] {
    let reading = |samples: u32, entry_point: &'static str, targets| {
        let shader_defs = Vec::from_iter((samples > 1).then(|| "SPRITE_MULTISAMPLED".into()));
        let mut fragment = FragmentState { shader: SHADER, targets, ..default() };
        (fragment.shader_defs, fragment.entry_point) =
            (shader_defs.clone(), Some(entry_point.into()));
        RenderPipelineDescriptor {
            label: Some("standee_kept_depths".into()),
            layout: vec![depths_layout(samples)],
            vertex: VertexState { shader: SHADER, shader_defs, ..default() },
            fragment: Some(fragment),
            ..default()
        }
    };
    let mut restore = reading(1, "restore", Vec::new());
    restore.multisample.count = sample_count;
    restore.depth_stencil = Some(DepthStencilState {
        format: CORE_3D_DEPTH_FORMAT,
        depth_write_enabled: Some(true),
        depth_compare: Some(CompareFunction::Always),
        stencil: default(),
        bias: default(),
    });
    [reading(sample_count, "keep", vec![Some(KEPT_FORMAT.into())]), restore]
}

fn prepare(
    kept: ResMut<KeptDepths>,
    mut views: ResMut<SpriteViews>,
    cameras: Query<(Entity, &ViewDepthTexture, &ExtractedView, Option<&DepthOfField>)>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
    mut textures: ResMut<TextureCache>,
) {
    let kept = kept.into_inner();
    kept.cameras.clear();
    for (camera, depth, extracted, lens) in &cameras {
        let Some(draws) = views.views.get(&camera).and_then(|own| own.late_draws.as_ref()) else {
            continue;
        };
        let depth = version::depth_texture(depth);
        let samples = depth.sample_count();
        let queue = || descriptors(samples).map(|own| cache.queue_render_pipeline(own));
        let ids = *kept.pipelines.entry(samples).or_insert_with(queue);
        let [Some(keep), Some(restore)] = ids.map(|id| cache.get_render_pipeline(id)) else {
            continue;
        };
        if draws.is_empty() || !depth.usage().contains(TextureUsages::TEXTURE_BINDING) {
            continue;
        }
        let descriptor = TextureDescriptor {
            label: Some("standee_kept_depths"),
            size: depth.size(),
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: KEPT_FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let view = textures.get(&device, descriptor).default_view;
        let bind = |samples, view: &TextureView| {
            let layout = cache.get_bind_group_layout(&depths_layout(samples));
            device.create_bind_group(
                "standee_kept_depths",
                &layout,
                &BindGroupEntries::single(view),
            )
        };
        let bind_groups = [bind(samples, &depth.create_view(&default())), bind(1, &view)];
        let pipelines = [keep.clone(), restore.clone()];
        let sharp_sky = lens.filter(|own| own.max_depth.is_infinite()).map(|lens| {
            let focus = extracted.clip_from_view.project_point3(lens.focal_distance * Vec3::NEG_Z);
            views.alter(camera, |own| own.sky_depth = focus.z)
        });
        kept.cameras.insert(camera, Kept { view, bind_groups, pipelines, sharp_sky });
    }
}

fn keep(current: Res<CurrentView>, kept: Res<KeptDepths>, mut context: RenderContext) {
    let Some(kept) = kept.cameras.get(&current.0) else { return };
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("standee_keep_depths"),
        color_attachments: &[Some(RenderPassColorAttachment {
            view: &kept.view,
            depth_slice: None,
            resolve_target: None,
            ops: default(),
        })],
        ..default()
    });
    pass.set_render_pipeline(&kept.pipelines[0]);
    pass.set_bind_group(0, &kept.bind_groups[0], &[]);
    pass.draw(0..3, 0..1);
}

fn soften<const FOR_LENS: bool>(
    world: &World,
    current: Res<CurrentView>,
    cameras: Query<(&ExtractedCamera, &ViewDepthTexture, Option<&MainPassResolutionOverride>)>,
    mut context: RenderContext,
) {
    let all =
        (world.resource::<SpriteViews>(), world.resource(), world.resource(), world.resource());
    let (Some(kept), Some(view), Ok((camera, depth, resolution))) = (
        world.resource::<KeptDepths>().cameras.get(&current.0),
        all.0.views.get(&current.0),
        cameras.get(current.0),
    ) else {
        return;
    };
    let Some(uniform_offset) = (if FOR_LENS { kept.sharp_sky } else { Some(view.uniform_offset) })
    else {
        return;
    };
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("standee_fading_depth"),
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    if let Some(own) = Viewport::from_viewport_and_override(camera.viewport.as_ref(), resolution) {
        pass.set_camera_viewport(&own);
    }
    // Covers have written their whole depth.
    pass.set_render_pipeline(&kept.pipelines[1]);
    pass.set_bind_group(0, &kept.bind_groups[1], &[]);
    pass.draw(0..3, 0..1);
    run_commands::<SetView, _>(world, &mut pass, current.0, &any_item());
    pass.set_bind_group(KEPT_GROUP, &kept.bind_groups[1], &[]);
    for draw in view.late_draws.iter().flatten() {
        draw_batch(&mut pass, uniform_offset, draw, all);
    }
}
