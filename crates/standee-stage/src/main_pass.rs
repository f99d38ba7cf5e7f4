//! The pass that draws the picture.

use standee::Camera;
use standee_wgpu::BlendedSprites;

use crate::Show;
use crate::frame_data::FRAME_GROUP;
use crate::panel::Panel;
use crate::pipelines::{Job, SpritePass};
use crate::resources::Resources;

/// Sorts all that is see-through, furthest first.
pub(crate) fn sort_blended(resources: &Resources, panel: &mut Panel, camera: &Camera) {
    panel.blended_meshes = resources.meshes.sorted_blended(camera, |bounds, depth| {
        BlendedSprites::depth_behind(camera, resources.crowds.batches(), bounds, depth)
    });
    let depths: Vec<_> = panel.blended_meshes.iter().map(|&(_, depth)| depth).collect();
    panel.blended.sort(camera, resources.crowds.batches(), &depths);
}

pub(crate) fn draw_picture(
    pass: &mut wgpu::RenderPass,
    resources: &Resources,
    panel: &Panel,
    camera: &Camera,
    show: Show,
) {
    pass.set_bind_group(0, panel.shadows.bind_group(), &[]);
    pass.set_bind_group(FRAME_GROUP, &resources.frame.bind_group, &[]);
    if show != Show::Maps {
        for (job, sprite_pass) in [
            (Job::Prepass(show), SpritePass::Depth(show)),
            (Job::Meshes(show), SpritePass::Color(show)),
        ] {
            let job = (&resources.pipelines, job);
            resources.meshes.draw(pass, job, resources.meshes.all(), camera.may_see());
            resources.crowds.draw(pass, &resources.pipelines, sprite_pass, &panel.seen);
        }
    }
    pass.set_pipeline(&resources.pipelines.get(Job::Background(show)));
    pass.draw(0..3, 0..1);
    if show == Show::Color {
        resources.crowds.draw(pass, &resources.pipelines, SpritePass::Silhouette, &panel.seen);
        draw_blended(pass, resources, panel, camera);
    }
}

fn draw_blended(
    pass: &mut wgpu::RenderPass,
    resources: &Resources,
    panel: &Panel,
    camera: &Camera,
) {
    let mut meshes = panel.blended_meshes.as_slice();
    for run in panel.blended.runs().iter().map(Some).chain([None]) {
        let depth = run.map_or(f32::NEG_INFINITY, |run| run.view_depth);
        let (behind, rest) = meshes.split_at(meshes.partition_point(|mesh| mesh.1 > depth));
        let (job, parts) =
            ((&resources.pipelines, Job::BlendedMeshes), behind.iter().map(|mesh| mesh.0));
        resources.meshes.draw(pass, job, parts, camera.may_see());
        meshes = rest;
        if let Some(run) = run {
            resources.crowds.draw_blended(pass, &resources.pipelines, &panel.blended, run);
        }
    }
}
