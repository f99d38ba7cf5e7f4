//! The passes that read the sun's maps: the lamps' maps and the picture.

use standee::{Aabb, Camera};
use standee_scene::Pose;
use standee_wgpu::Shadows;

use crate::panel::Panel;
use crate::pipelines::{Job, SpritePass};
use crate::resources::Resources;
use crate::{Gpu, Show, frame_data};

pub(crate) fn draw_lamp_maps(
    gpu: &Gpu,
    encoder: &mut wgpu::CommandEncoder,
    (resources, pose): (&Resources, &Pose),
    shadows: &Shadows,
) {
    resources.lamps.draw(encoder, |pass, index| {
        pass.set_bind_group(0, shadows.bind_group(), &[]);
        frame_data::bind(pass, &resources.depth_only_frame_group(gpu), Some(index));
        let face = &resources.lamps.faces[index];
        let ignored = &pose.lights[face.light].ignored;
        let is_heeded = |&part: &u32| !ignored.contains(&pose.parts[part as usize].object);
        let is_in_reach = |bounds: &Aabb| bounds.overlaps(&face.world_bounds);
        let (job, parts) =
            ((&resources.pipelines, Job::LampCaster), resources.meshes.all().filter(is_heeded));
        resources.meshes.draw(pass, job, parts, is_in_reach);
        resources.crowds.draw_for_lamp(pass, &resources.pipelines, pose, ignored);
    });
}

/// Sorts all that is see-through, furthest first.
pub(crate) fn sort_blended(resources: &Resources, panel: &mut Panel, camera: &Camera) {
    panel.blended_meshes = resources.meshes.sorted_blended(camera);
    let depths: Vec<_> = panel.blended_meshes.iter().map(|&(_, depth)| depth).collect();
    panel.blended.sort(camera, resources.crowds.batches(), &depths);
}

pub(crate) fn draw_picture(
    gpu: &Gpu,
    pass: &mut wgpu::RenderPass,
    resources: &Resources,
    panel: &Panel,
    camera: &Camera,
    show: Show,
) {
    let frame_group = resources.frame.bind_group(gpu, &resources.lamps.depths());
    pass.set_bind_group(0, panel.shadows.bind_group(), &[]);
    frame_data::bind(pass, &frame_group, None);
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
