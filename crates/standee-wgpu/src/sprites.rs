//! The sprites of one atlas, drawn in one call.

use bytemuck::Zeroable;
use standee::gpu::{FrameData, SpriteData};
use standee::{Aabb, Frame, Map, Plan, Sprite};
use wgpu::util::DeviceExt;

use crate::{Error, Shadows, bindings};

/// GPUs fill their vertex batches badly from instances of four vertices, so each holds many cards.
pub(crate) const SPRITES_PER_INSTANCE: usize = 64;

/// The sprites of one atlas: one draw in each pass. One batch serves any number of cameras.
#[derive(Debug)]
pub struct SpriteBatch {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    atlas: wgpu::TextureView,
    frames: Vec<Frame>,
    frame_buffer: wgpu::Buffer,
    indices: wgpu::Buffer,
    buffer: wgpu::Buffer,
    bind_group: wgpu::BindGroup,
    /// What the buffer holds.
    uploaded: Vec<SpriteData>,
    len: usize,
    has_fading: bool,
    /// Around the sprites' positions.
    pivots: Aabb,
    /// The most that any sprite reaches from its pivot, sideways and vertically.
    reach: [f32; 2],
}

impl SpriteBatch {
    /// An empty batch. `atlas` is an sRGB texture with straight alpha, which holds `frames`.
    pub fn new(shadows: &Shadows, atlas: &wgpu::TextureView, frames: &[Frame]) -> Self {
        let device = &shadows.device;
        let init = |contents: &[u8], usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some("standee sprites"),
                contents,
                usage,
            })
        };
        // The spare frame keeps the buffer from being empty.
        let frame_data = (frames.iter().map(FrameData::new)).chain([FrameData::zeroed()]);
        let frame_data: Vec<_> = frame_data.collect();
        let frame_buffer = init(
            bytemuck::cast_slice(&frame_data),
            wgpu::BufferUsages::STORAGE,
        );
        let indices: Vec<_> = (0..SPRITES_PER_INSTANCE as u16)
            .flat_map(|sprite| [0, 2, 1, 1, 2, 3].map(|corner| 4 * sprite + corner))
            .collect();
        let layout = shadows.layouts.sprites.clone();
        let (buffer, bind_group) =
            storage(device, &layout, SPRITES_PER_INSTANCE, &frame_buffer, atlas);
        Self {
            device: device.clone(),
            queue: shadows.queue.clone(),
            layout,
            atlas: atlas.clone(),
            frames: frames.to_vec(),
            frame_buffer,
            indices: init(bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX),
            buffer,
            bind_group,
            uploaded: vec![SpriteData::zeroed(); SPRITES_PER_INSTANCE],
            len: 0,
            has_fading: false,
            pivots: Aabb::EMPTY,
            reach: [0.0; 2],
        }
    }

    /// Replaces the sprites, and returns the bytes uploaded. Only runs of 64 in which one has
    /// changed are sent, so keep the order steady and the still ones together.
    pub fn set(&mut self, sprites: &[Sprite]) -> Result<usize, Error> {
        self.reserve(sprites.len())?;
        (self.len, self.has_fading) = (sprites.len(), false);
        (self.pivots, self.reach) = (Aabb::EMPTY, [0.0; 2]);
        let mut bytes = 0;
        let mut unsent = 0..0;
        for (run, sprites) in sprites.chunks(SPRITES_PER_INSTANCE).enumerate() {
            let packed = self.pack(sprites);
            let range = run * SPRITES_PER_INSTANCE..(run + 1) * SPRITES_PER_INSTANCE;
            let uploaded = &mut self.uploaded[range.clone()];
            if bytemuck::cast_slice::<_, u8>(uploaded) != bytemuck::cast_slice(&packed) {
                uploaded.copy_from_slice(&packed);
                if unsent.end != range.start {
                    bytes += self.send(unsent);
                    unsent = range.clone();
                }
                unsent.end = range.end;
            }
        }
        Ok(bytes + self.send(unsent))
    }

    /// Draws it, with its bindings at `group`. The pipeline is a triangle list with no culling
    /// and no vertex buffers; this replaces the pass's index buffer.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, group: u32) {
        if self.len > 0 {
            pass.set_bind_group(group, &self.bind_group, &[]);
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
            let indices = 6 * self.len.min(SPRITES_PER_INSTANCE) as u32;
            pass.draw_indexed(
                0..indices,
                0,
                0..self.len.div_ceil(SPRITES_PER_INSTANCE) as u32,
            );
        }
    }

    /// Whether any sprite is partly see-through, and so needs blending on screen.
    pub fn has_fading(&self) -> bool {
        self.has_fading
    }

    /// The memory that its sprites fill on the GPU.
    pub fn bytes(&self) -> u64 {
        self.buffer.size()
    }

    /// Whether it is drawn into one of a plan's maps.
    pub fn may_cast_into(&self, map: &Map, plan: &Plan) -> bool {
        // Twice over, since the frame that the sun sees may be larger than the first.
        let reach = 2.0 * self.reach[0].hypot(self.reach[1]) * (1.0 + plan.sun().shadow.min_length);
        let Aabb { min, max } = self.pivots;
        self.pivots.is_valid()
            && map.may_hold()(&Aabb::new(
                min.map(|at| at - reach),
                max.map(|at| at + reach),
            ))
    }

    fn pack(&mut self, sprites: &[Sprite]) -> [SpriteData; SPRITES_PER_INSTANCE] {
        let mut packed = [SpriteData::zeroed(); SPRITES_PER_INSTANCE];
        for (data, sprite) in packed.iter_mut().zip(sprites) {
            *data = SpriteData::new(sprite, self.frames.len());
            if data.is_drawn() {
                let [sideways, vertical] = sprite.reach(&self.frames);
                self.reach = [self.reach[0].max(sideways), self.reach[1].max(vertical)];
                self.pivots = self
                    .pivots
                    .union(Aabb::new(sprite.position, sprite.position));
                self.has_fading |= data.is_fading();
            }
        }
        packed
    }

    fn send(&self, sprites: std::ops::Range<usize>) -> usize {
        let offset = sprites.start * size_of::<SpriteData>();
        let bytes: &[u8] = bytemuck::cast_slice(&self.uploaded[sprites]);
        if !bytes.is_empty() {
            self.queue.write_buffer(&self.buffer, offset as u64, bytes);
        }
        bytes.len()
    }

    fn reserve(&mut self, count: usize) -> Result<(), Error> {
        if count <= self.uploaded.len() {
            return Ok(());
        }
        let limit =
            self.device.limits().max_storage_buffer_binding_size as usize / size_of::<SpriteData>();
        let limit = limit - limit % SPRITES_PER_INSTANCE;
        if count > limit {
            return Err(Error::TooManySprites { count, limit });
        }
        let room = count.max(self.uploaded.len() * 3 / 2);
        let room = room.next_multiple_of(SPRITES_PER_INSTANCE).min(limit);
        (self.buffer, self.bind_group) = storage(
            &self.device,
            &self.layout,
            room,
            &self.frame_buffer,
            &self.atlas,
        );
        self.uploaded = vec![SpriteData::zeroed(); room];
        Ok(())
    }
}

fn storage(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    sprite_count: usize,
    frames: &wgpu::Buffer,
    atlas: &wgpu::TextureView,
) -> (wgpu::Buffer, wgpu::BindGroup) {
    let size = sprite_count * size_of::<SpriteData>();
    let buffer = bindings::buffer(device, size, wgpu::BufferUsages::STORAGE);
    let resources = [
        buffer.as_entire_binding(),
        frames.as_entire_binding(),
        wgpu::BindingResource::TextureView(atlas),
    ];
    let bind_group = bindings::bind_group(device, layout, resources);
    (buffer, bind_group)
}
