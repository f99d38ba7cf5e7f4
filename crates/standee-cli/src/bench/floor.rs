//! The least that sprites could cost in a map: the same cards, opaque, with no fragment shader.

use anyhow::Result;
use standee::Plan;
use standee_scene::Crowd;
use standee_stage::Gpu;
use standee_wgpu::Shadows;

const SHADER: &str = "
@group(0) @binding(1) var<uniform> stance: StandeeStance;
@group(1) @binding(0) var sprites: texture_2d<u32>;
@group(1) @binding(1) var frames: texture_2d<u32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) run: u32) -> @builtin(position) vec4f {
    let sprite = stnd_read_sprite(sprites, 64u * run + index / 4u);
    let card = stnd_caster_card(stance, sprite, false);
    let frame = stnd_read_frame(frames, card.frame);
    let pixel = stnd_plain_corner(sprite, card, frame, index % 4u);
    return shadow_clip_position(sprite.position + stnd_card_offset(card, stnd_layout(sprite, frame), pixel));
}";

/// The GPU's time in each of some frames; none if it has no timestamps.
pub fn time(gpu: &Gpu, plan: &Plan, crowds: &[Crowd], frames: u32) -> Result<Vec<f32>> {
    let device = &gpu.device;
    let mut shadows = Shadows::new(device, &gpu.queue);
    let source = [&standee_wgpu::caster_wgsl(), standee::wgsl::SPRITES, SHADER].concat();
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("floor"),
        layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(shadows.caster_layout()), Some(shadows.sprite_layout())],
            ..Default::default()
        })),
        vertex: wgpu::VertexState {
            module: &device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            }),
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: None,
        primitive: shadows.caster_primitive_state(),
        depth_stencil: Some(shadows.caster_depth_state()),
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let mut batches = Vec::new();
    for crowd in crowds {
        let mut batch = standee_stage::sprite_batch(gpu, &shadows, &crowd.sheet);
        batch.set(&crowd.sprites)?;
        batches.push(batch);
    }

    let mut times = Vec::new();
    for _ in 0..frames {
        let mut encoder = device.create_command_encoder(&Default::default());
        shadows.draw(&mut encoder, plan, [], |pass, _| {
            pass.set_pipeline(&pipeline);
            batches.iter().for_each(|batch| batch.draw(pass, 1));
        })?;
        gpu.queue.submit([encoder.finish()]);
        gpu.wait()?;
        times.extend(shadows.timings().map(|timings| timings.total_ms));
    }
    Ok(times)
}
