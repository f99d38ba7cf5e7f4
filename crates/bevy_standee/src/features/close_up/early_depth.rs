//! Drawing the depth of a camera's close-ups before anything is shaded.
//!
//! A detailed character covers most of its pixels several times, and its lookup is the dearest. A
//! `DepthPrepass` would spare those too, but it draws the whole scene twice, and needs every custom
//! shader to have a prepass of its own. So Bevy queues just these meshes for one more shadow view,
//! and we draw that phase with the camera's uniform, into the camera's depth.

use bevy::camera::visibility::{RenderLayers, VisibilityRange};
use bevy::camera::{MainPassResolutionOverride, Viewport};
use bevy::core_pipeline::prepass::{
    DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass,
};
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::ecs::entity::EntityHashMap;
use bevy::pbr::{
    LATE_SHADOW_PASS, Shadow, SpecializedMaterialPipelineCache,
    SpecializedShadowMaterialPipelineCache, per_view_shadow_pass,
};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::diagnostic::RecordDiagnostics;
use bevy::render::render_phase::ViewBinnedRenderPhases;
use bevy::render::render_resource::{
    PipelineCache, RenderPassDescriptor, RenderPipelineDescriptor, StoreOp,
};
use bevy::render::renderer::{CurrentView, RenderContext};
use bevy::render::view::{ExtractedView, RetainedViewEntity};
use bevy::render::{Extract, GpuResourceAppExt, Render, RenderSystems};

use super::component::UniqueShadow;
use crate::base::hierarchy::family;
use crate::base::version::{Found, ViewDepthTexture};
use crate::base::{ExtractStep, RenderStep};
use crate::bevy_patch::{PipelineCopies, ViewKeeper, view_of};
use crate::maps::{MeshList, Shadows, listed};
use crate::meshes::MeshFacts;

/// Depths are scaled by this, which puts them a hair behind those of the main pass, however its
/// shader rounds.
const JUST_BEHIND: f32 = 0.9999;

/// By camera, for those that have any such meshes.
#[derive(Resource, Default, Deref, DerefMut)]
struct EarlyDepths(EntityHashMap<EarlyDepth>);

struct EarlyDepth {
    meshes: MeshList,
    /// The camera's MSAA.
    sample_count: u32,
    /// The view that queues them, once there is one.
    view: Option<Entity>,
}

/// By their count of samples.
#[derive(Resource, Default)]
struct EarlyPipelines(PipelineCopies<u32>);

type WithoutPrepass = (
    (Without<DepthPrepass>, Without<NormalPrepass>),
    (Without<MotionVectorPrepass>, Without<DeferredPrepass>),
);

pub(super) fn build(render_app: &mut SubApp) {
    render_app
        .init_resource::<EarlyDepths>()
        .init_gpu_resource::<EarlyPipelines>()
        .add_systems(ExtractSchedule, list_meshes.in_set(ExtractStep::Features))
        .add_systems(
            Render,
            (
                queue_views.in_set(RenderStep::QueueViews),
                swap_pipelines.after(RenderSystems::Specialize).before(RenderSystems::Queue),
            ),
        )
        .add_systems(
            Core3d,
            draw_early_depth
                .after(per_view_shadow_pass::<LATE_SHADOW_PASS>)
                .before(Core3dSystems::MainPass),
        );
}

/// Whether it hides all that is behind its triangles.
fn is_solid(material: &StandardMaterial) -> bool {
    material.alpha_mode == AlphaMode::Opaque
        && material.specular_transmission == 0.0
        && material.depth_bias == 0.0
}

fn list_meshes(
    mut all: ResMut<EarlyDepths>,
    shadows: Res<Shadows>,
    cameras: Extract<Query<(&Camera, &Msaa, Option<&RenderLayers>), WithoutPrepass>>,
    characters: Extract<Query<&UniqueShadow>>,
    children: Extract<Query<&Children>>,
    meshes: Extract<
        Query<
            (Entity, &MeshMaterial3d<StandardMaterial>, &ViewVisibility, Option<&RenderLayers>),
            (With<Mesh3d>, Without<VisibilityRange>),
        >,
    >,
    materials: Extract<Option<Res<Assets<StandardMaterial>>>>,
    facts: Extract<Res<MeshFacts>>,
) {
    all.clear();
    for camera in &shadows.cameras {
        let own = cameras.get(camera.main_entity.id()).ok();
        let Some((_, msaa, camera_layers)) = own.filter(|(own, ..)| !own.invert_culling) else {
            continue;
        };
        let maps = camera.suns.iter().flat_map(|sun| sun.plan.maps());
        // A map's size follows its character's on screen. A small one hides too little to pay.
        let roots = maps.filter_map(|map| {
            let root = Entity::from_bits(map.role().character()?);
            (2 * map.resolution() >= characters.get(root).ok()?.resolution).then_some(root)
        });
        let members = roots.flat_map(|root| family(root, &children));
        let mut own_meshes = MeshList::new();
        for (mesh, material, visibility, layers) in meshes.iter_many(members).found() {
            let material = materials.as_ref().and_then(|all| all.get(material));
            // Bevy gives the place of a mesh that no view sees to another.
            if visibility.get()
                && camera_layers.unwrap_or_default().intersects(layers.unwrap_or_default())
                && material.is_some_and(is_solid)
                && !facts.is_moved_by_shaders(mesh)
                && facts.is_drawn(mesh)
            {
                own_meshes.push(listed(mesh));
            }
        }
        own_meshes.sort_unstable();
        own_meshes.dedup();
        if !own_meshes.is_empty() {
            let early = EarlyDepth { meshes: own_meshes, sample_count: msaa.samples(), view: None };
            all.insert(camera.entity, early);
        }
    }
}

fn queue_views(
    mut all: ResMut<EarlyDepths>,
    shadows: Res<Shadows>,
    mut keeper: ViewKeeper,
    render_layers: Query<&RenderLayers>,
) {
    for camera in &shadows.cameras {
        let any_map = camera.suns.iter().find_map(|sun| sun.maps.first());
        let Some((early, placed)) = all.get_mut(&camera.entity).zip(any_map) else {
            continue;
        };
        // Its pipelines suit one count of samples, and so does its key. Nothing reads its projection.
        let key = RetainedViewEntity::new(
            camera.main_entity,
            Some(camera.main_entity),
            early.sample_count,
        );
        let layers = render_layers.get(camera.entity).ok().unwrap_or_default();
        let view = view_of(placed, key);
        early.view = Some(keeper.queue(camera.entity, view, layers, &early.meshes));
    }
}

fn swap_pipelines(
    all: Res<EarlyDepths>,
    mut copies: ResMut<EarlyPipelines>,
    mut cache: ResMut<PipelineCache>,
    mut specialized: ResMut<SpecializedShadowMaterialPipelineCache>,
    views: Query<&ExtractedView>,
) {
    for early in all.values() {
        let view = early.view.and_then(|view| views.get(view).ok());
        let own = view.and_then(|view| specialized.get_mut(&view.retained_view_entity));
        for (id, ..) in own.into_iter().flat_map(|own| own.values_mut()) {
            copies.0.swap(id, early.sample_count, &mut cache, draw_for_camera);
        }
    }
}

fn draw_for_camera(descriptor: &mut RenderPipelineDescriptor, sample_count: u32) {
    descriptor.multisample.count = sample_count;
    // A camera clips at its near plane where a map clamps, with or without the hardware's help.
    descriptor.primitive.unclipped_depth = false;
    descriptor.fragment = None;
    let clamping = ["UNCLIPPED_DEPTH_ORTHO_EMULATION".into(), "PREPASS_FRAGMENT".into()];
    descriptor.vertex.shader_defs.retain(|def| !clamping.contains(def));
}

fn draw_early_depth(
    world: &World,
    current: Res<CurrentView>,
    all: Res<EarlyDepths>,
    cameras: Query<(&ExtractedCamera, &ViewDepthTexture, Option<&MainPassResolutionOverride>)>,
    views: Query<&ExtractedView>,
    phases: Res<ViewBinnedRenderPhases<Shadow>>,
    pictures: Res<SpecializedMaterialPipelineCache>,
    pipelines: Res<PipelineCache>,
    mut context: RenderContext,
) {
    let mut draw = || {
        let early = all.get(&current.0)?;
        let [own_view, camera_view] = views.get_many([early.view?, current.0]).ok()?;
        let phase = phases.get(&own_view.retained_view_entity)?;
        // A mesh whose depth is drawn and whose colour is still compiling would leave a hole.
        let colors = pictures.get(&camera_view.retained_view_entity)?;
        for &id in early.meshes.iter().filter_map(|(_, mesh)| colors.get(mesh)) {
            pipelines.get_render_pipeline(id)?;
        }
        let (camera, depth, resolution) = cameras.get(current.0).ok()?;
        let whole = Viewport { physical_size: camera.physical_target_size?, ..default() };
        let viewport = Viewport::from_viewport_and_override(camera.viewport.as_ref(), resolution);
        let mut viewport = viewport.unwrap_or(whole);
        viewport.depth.end = viewport.depth.start.lerp(viewport.depth.end, JUST_BEHIND);

        let recorder = context.diagnostic_recorder();
        let recorder = recorder.as_deref();
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("standee_early_depth"),
            depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
            ..default()
        });
        let span = recorder.pass_span(&mut pass, "standee_early_depth");
        pass.set_camera_viewport(&viewport);
        let drawn = phase.render(&mut pass, world, current.0);
        span.end(&mut pass);
        drawn.ok()
    };
    draw();
}
