//! Bevy finds its screen-space reflections before it draws anything forward, so under those the
//! sprites are drawn once beforehand too.

use bevy::camera::{MainPassResolutionOverride, Viewport};
use bevy::core_pipeline::core_3d::AlphaMask3d;
use bevy::core_pipeline::{Core3d, Core3dSystems};
use bevy::pbr::deferred::deferred_lighting;
use bevy::pbr::{ScreenSpaceReflectionsUniform, screen_space_reflections};
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_phase::{BinnedPhaseItem, DrawFunctionId, PhaseItemExtraIndex};
use bevy::render::render_resource::{RenderPassDescriptor, StoreOp};
use bevy::render::renderer::{CurrentView, RenderContext};
use bevy::render::view::ViewTarget;

use super::draw::DrawSprites;
use super::queue::{camera_keys, no_entities};
use super::views::SpriteViews;
use crate::base::version::ViewDepthTexture;
use crate::bevy_patch::run_commands;

pub(super) fn add_to(render_app: &mut SubApp) {
    let early = draw_early.after(deferred_lighting).before(screen_space_reflections);
    render_app.add_systems(Core3d, early.in_set(Core3dSystems::MainPass));
}

fn draw_early(
    world: &World,
    current: Res<CurrentView>,
    views: Res<SpriteViews>,
    cameras: Query<
        (&ExtractedCamera, &ViewTarget, &ViewDepthTexture, Option<&MainPassResolutionOverride>),
        With<ScreenSpaceReflectionsUniform>,
    >,
    mut context: RenderContext,
) {
    let camera = cameras.get(current.0).ok().filter(|_| views.views.contains_key(&current.0));
    let Some((camera, target, depth, resolution)) = camera else { return };
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        label: Some("standee_sprites_to_reflect"),
        color_attachments: &[Some(target.get_color_attachment())],
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    if let Some(own) = Viewport::from_viewport_and_override(camera.viewport.as_ref(), resolution) {
        pass.set_camera_viewport(&own);
    }
    let (batch_set, bin) = camera_keys(DrawFunctionId(0));
    let item = AlphaMask3d::new(batch_set, bin, no_entities(), 0..1, PhaseItemExtraIndex::None);
    run_commands::<DrawSprites, _>(world, &mut pass, current.0, &item);
}
