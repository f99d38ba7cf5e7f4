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
use bevy::render::view::ExtractedView;
use bevy::render::{Extract, GpuResourceAppExt, Render, RenderSystems};
use standee::Role;

use super::pipeline_copies::PipelineCopies;
use crate::UniqueShadow;
use crate::mesh_cards::MeshCards;
use crate::mesh_shadows::MeshRoles;
use crate::render::extract::extract_shadows;
use crate::render::frame::{Shadows, listed};
use crate::version::{Found, ViewDepthTexture};

/// Depths are scaled by this, which puts them a hair behind those of the main pass, however its
/// shader rounds.
const JUST_BEHIND: f32 = 0.9999;

/// By their count of samples.
#[derive(Resource, Default)]
struct EarlyPipelines(PipelineCopies<u32>);

type WithoutPrepass = (
    (Without<DepthPrepass>, Without<NormalPrepass>),
    (Without<MotionVectorPrepass>, Without<DeferredPrepass>),
);

pub(super) fn build(render_app: &mut SubApp) {
    render_app
        .init_gpu_resource::<EarlyPipelines>()
        .add_systems(ExtractSchedule, list_meshes.after(extract_shadows))
        .add_systems(
            Render,
            (swap_pipelines.after(RenderSystems::Specialize)).before(RenderSystems::Queue),
        )
        .add_systems(
            Core3d,
            (draw_early_depth.after(per_view_shadow_pass::<LATE_SHADOW_PASS>))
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
    mut shadows: ResMut<Shadows>,
    cameras: Extract<Query<(&Camera, &Msaa, Option<&RenderLayers>), WithoutPrepass>>,
    (characters, children): (Extract<Query<&UniqueShadow>>, Extract<Query<&Children>>),
    meshes: Extract<
        Query<
            (
                Entity,
                &MeshMaterial3d<StandardMaterial>,
                &InheritedVisibility,
                Option<&RenderLayers>,
            ),
            (With<Mesh3d>, Without<VisibilityRange>),
        >,
    >,
    (materials, cards, roles): (
        Extract<Option<Res<Assets<StandardMaterial>>>>,
        Extract<Res<MeshCards>>,
        Extract<Res<MeshRoles>>,
    ),
) {
    for camera in &mut shadows.cameras {
        let own = cameras.get(camera.main_entity.id()).ok();
        let Some((_, msaa, camera_layers)) = own.filter(|(own, ..)| !own.invert_culling) else {
            continue;
        };
        camera.early_depth.sample_count = msaa.samples();
        let maps = camera.suns.iter().flat_map(|sun| sun.plan.maps());
        // A map's size follows its character's on screen. A small one hides too little to pay.
        let roots = maps.filter_map(|map| {
            let Role::Unique { character } = map.role() else {
                return None;
            };
            let root = Entity::from_bits(character);
            (2 * map.resolution() >= characters.get(root).ok()?.resolution).then_some(root)
        });
        let family =
            roots.flat_map(|root| [root].into_iter().chain(children.iter_descendants(root)));
        let own_meshes = &mut camera.early_depth.meshes;
        for (mesh, material, visibility, layers) in meshes.iter_many(family).found() {
            let material = materials.as_ref().and_then(|all| all.get(material));
            if visibility.get()
                && camera_layers
                    .unwrap_or_default()
                    .intersects(layers.unwrap_or_default())
                && material.is_some_and(is_solid)
                && !cards.contains_key(&mesh)
                && !(roles.undrawn.contains(&mesh) || roles.sparing.contains_key(&mesh))
            {
                own_meshes.push(listed(mesh));
            }
        }
        own_meshes.sort_unstable();
        own_meshes.dedup();
    }
}

fn swap_pipelines(
    shadows: Res<Shadows>,
    (mut copies, mut cache): (ResMut<EarlyPipelines>, ResMut<PipelineCache>),
    mut specialized: ResMut<SpecializedShadowMaterialPipelineCache>,
    views: Query<&ExtractedView>,
) {
    for early in shadows.cameras.iter().map(|camera| &camera.early_depth) {
        let view = early.view.and_then(|view| views.get(view).ok());
        let own = view.and_then(|view| specialized.get_mut(&view.retained_view_entity));
        for (id, ..) in own.into_iter().flat_map(|own| own.values_mut()) {
            (copies.0).swap((id, early.sample_count), &mut cache, draw_for_camera);
        }
    }
}

fn draw_for_camera(descriptor: &mut RenderPipelineDescriptor, sample_count: u32) {
    descriptor.multisample.count = sample_count;
    // A camera clips at its near plane where a map clamps, with or without the hardware's help.
    descriptor.primitive.unclipped_depth = false;
    descriptor.fragment = None;
    let clamping = [
        "UNCLIPPED_DEPTH_ORTHO_EMULATION".into(),
        "PREPASS_FRAGMENT".into(),
    ];
    descriptor
        .vertex
        .shader_defs
        .retain(|def| !clamping.contains(def));
}

fn draw_early_depth(
    world: &World,
    (current, shadows): (Res<CurrentView>, Res<Shadows>),
    cameras: Query<(
        &ExtractedCamera,
        &ViewDepthTexture,
        Option<&MainPassResolutionOverride>,
    )>,
    views: Query<&ExtractedView>,
    phases: Res<ViewBinnedRenderPhases<Shadow>>,
    (pictures, pipelines): (Res<SpecializedMaterialPipelineCache>, Res<PipelineCache>),
    mut context: RenderContext,
) {
    let mut draw = || {
        let early = &shadows.camera(current.0)?.early_depth;
        let [own_view, camera_view] = views.get_many([early.view?, current.0]).ok()?;
        let phase = phases.get(&own_view.retained_view_entity)?;
        // A mesh whose depth is drawn and whose colour is still compiling would leave a hole.
        let colors = pictures.get(&camera_view.retained_view_entity)?;
        for &id in early.meshes.iter().filter_map(|(_, mesh)| colors.get(mesh)) {
            pipelines.get_render_pipeline(id)?;
        }
        let (camera, depth, resolution) = cameras.get(current.0).ok()?;
        let whole = Viewport {
            physical_size: camera.physical_target_size?,
            ..default()
        };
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
