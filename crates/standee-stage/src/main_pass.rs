//! The passes that read the sun's maps: the lamps' maps and the picture.

use standee::{Aabb, Camera};
use standee_wgpu::Shadows;

use crate::panel::Panel;
use crate::pipelines::{Job, SpritePass};
use crate::stage::Cast;
use crate::{Gpu, Show, frame_data};

pub(crate) fn draw_lamp_maps(
    gpu: &Gpu,
    encoder: &mut wgpu::CommandEncoder,
    cast: &Cast,
    shadows: &Shadows,
) {
    cast.lamps.draw(encoder, |pass, face| {
        pass.set_bind_group(0, shadows.bind_group(), &[]);
        frame_data::bind(pass, &cast.depth_only_frame_group(gpu), Some(face));
        let reach = cast.lamps.faces[face].world_bounds;
        let is_in_reach = |bounds: &Aabb| {
            (0..3).all(|axis| {
                bounds.min[axis] <= reach.max[axis] && bounds.max[axis] >= reach.min[axis]
            })
        };
        let job = (&cast.pipelines, |_| Job::LampCaster);
        cast.meshes.draw(pass, job, cast.meshes.all(), is_in_reach);
        cast.crowds
            .draw(pass, &cast.pipelines, SpritePass::LampCaster, None);
    });
}

pub(crate) fn draw_picture(
    gpu: &Gpu,
    pass: &mut wgpu::RenderPass,
    cast: &Cast,
    panel: &Panel,
    camera: &Camera,
    show: Show,
) {
    let frame_group = cast.frame.bind_group(gpu, &cast.lamps.depths());
    pass.set_bind_group(0, panel.shadows.bind_group(), &[]);
    frame_data::bind(pass, &frame_group, None);
    let draw_meshes = |pass: &mut wgpu::RenderPass, job| {
        let job = (&cast.pipelines, |_| job);
        cast.meshes
            .draw(pass, job, cast.meshes.all(), camera.may_see());
    };
    if show != Show::Maps {
        draw_meshes(pass, Job::Prepass(show));
        cast.crowds.draw(
            pass,
            &cast.pipelines,
            SpritePass::Depth(show),
            Some(&panel.seen),
        );
        draw_meshes(pass, Job::Meshes(show));
        cast.crowds.draw(
            pass,
            &cast.pipelines,
            SpritePass::Color(show),
            Some(&panel.seen),
        );
    }
    pass.set_pipeline(&cast.pipelines.get(Job::Background(show)));
    pass.draw(0..3, 0..1);
    if show == Show::Color {
        cast.crowds
            .draw_blended(pass, &cast.pipelines, &panel.blended);
    }
}
