//! The sprites of one atlas, drawn in one call.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::Zeroable;
use standee::gpu::{
    FrameData, Overlaid, Spread, SpriteChunks, SpriteData, StyleData, index_range, quad_of,
};
use standee::{Aabb, Blending, Frame, Map, Mips, Plan, Sprite, Style, TurningCard};
use wgpu::util::DeviceExt;

use crate::list::{List, extent};
use crate::quads::{Quads, SPRITES_PER_INSTANCE};
use crate::slots::{PAGE, Slots};
use crate::{Error, HookedCaster, Shadows, bindings};

/// A batch with fewer sprites is always drawn whole.
const FEWEST_CULLED: usize = 1024;

static NEXT_VERSION: AtomicU64 = AtomicU64::new(1);

/// The sprites of one atlas: one draw in each pass. One batch serves any number of cameras.
#[derive(Debug)]
pub struct SpriteBatch {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    frames: Vec<Frame>,
    indices: wgpu::Buffer,
    bound: Bound,
    bind_group: wgpu::BindGroup,
    /// Those that are partly see-through, with their slots.
    pub(crate) blended: Vec<(u32, Blending)>,
    pub(crate) hooks: Option<HookedCaster>,
    /// Whether any may have a second card in the sun's maps.
    pub(crate) may_cast_twice: bool,
    /// Holds the pivots of those that cast half clear.
    half_clear_pivots: Aabb,
    /// Each lamp that a sprite doesn't cast for, and that sprite's slot.
    ignored_by_lamps: Vec<(u32, u32)>,
    /// It changes with its sprites, and no two batches that have any share one.
    pub(crate) version: u64,
    len: usize,
    spread: Spread,
    chunks: SpriteChunks,
    /// Of each sprite that is drawn. It spares the chunks a second pass over the sprites themselves.
    spreads: Vec<Option<Spread>>,
}

/// What a batch's shaders read.
#[derive(Debug)]
struct Bound {
    sprites: Slots<SpriteData>,
    /// One for all, until a sprite is styled.
    styles: Slots<StyleData>,
    frames: List<FrameData>,
    atlas: wgpu::TextureView,
    mips: Option<wgpu::TextureView>,
}

impl Bound {
    fn bind_group(&self, device: &wgpu::Device, layout: &wgpu::BindGroupLayout) -> wgpu::BindGroup {
        let resources = [
            self.sprites.list.binding(),
            self.frames.binding(),
            wgpu::BindingResource::TextureView(&self.atlas),
            self.styles.list.binding(),
            wgpu::BindingResource::TextureView(self.mips.as_ref().unwrap_or(&self.atlas)),
        ];
        bindings::bind_group(device, layout, resources)
    }
}

impl SpriteBatch {
    /// An empty batch. `atlas` is an sRGB texture with straight alpha, which holds `frames`.
    pub fn new(shadows: &Shadows, atlas: &wgpu::TextureView, frames: &[Frame]) -> Self {
        let (device, queue) = (&shadows.device, &shadows.queue);
        let quads: Vec<_> = (0..SPRITES_PER_INSTANCE as u32).map(quad_of).collect();
        let mut bound = Bound {
            sprites: Slots::new(device, SPRITES_PER_INSTANCE),
            styles: Slots::new(device, 1),
            frames: frame_list(device, queue, frames, None),
            atlas: atlas.clone(),
            mips: None,
        };
        bound.styles.write_page(0, &[StyleData::default()]);
        bound.styles.send(queue);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            layout: shadows.layouts.sprites.clone(),
            frames: frames.to_vec(),
            indices: device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: Some("standee sprites"),
                contents: bytemuck::cast_slice(&quads),
                usage: wgpu::BufferUsages::INDEX,
            }),
            bind_group: bound.bind_group(device, &shadows.layouts.sprites),
            bound,
            blended: Vec::new(),
            hooks: None,
            may_cast_twice: false,
            half_clear_pivots: Aabb::EMPTY,
            ignored_by_lamps: Vec::new(),
            version: 0,
            len: 0,
            spread: Spread::EMPTY,
            chunks: SpriteChunks::default(),
            spreads: Vec::new(),
        }
    }

    /// Replaces the sprites, and returns the bytes uploaded. Only runs of 64 in which one has
    /// changed are sent, so keep the order steady and the still ones together.
    pub fn set(&mut self, sprites: &[Sprite]) -> Result<usize, Error> {
        self.reserve(sprites.len())?;
        let is_resized = sprites.len() != self.len;
        (self.len, self.spread) = (sprites.len(), Spread::EMPTY);
        self.spreads.clear();
        self.blended.clear();
        self.may_cast_twice = false;
        let mut has_styles = self.has_styles();
        for (page, sprites) in sprites.chunks(PAGE).enumerate() {
            let packed = self.pack(page * PAGE, sprites);
            self.bound.sprites.write_page(page, &packed);
            has_styles |= sprites.iter().any(Sprite::is_styled);
        }
        let half_clear = self.blended.iter().filter(|(_, own)| own.casts());
        self.half_clear_pivots = Aabb::around(half_clear.map(|(_, own)| own.world_position));
        if has_styles {
            self.reserve_styles();
            for (page, sprites) in sprites.chunks(PAGE).enumerate() {
                let style =
                    |index| sprites.get(index).map_or_else(StyleData::zeroed, StyleData::new);
                let packed: [_; PAGE] = std::array::from_fn(style);
                self.bound.styles.write_page(page, &packed);
            }
        }
        let Bound { sprites, styles, .. } = &mut self.bound;
        let changed = sprites.changed(self.len).chain(styles.changed(self.len));
        let culled = if self.len < FEWEST_CULLED { 0 } else { self.len };
        self.chunks.update(culled, changed.flatten(), |slot| self.spreads[slot]);
        let bytes = sprites.send(&self.queue) + styles.send(&self.queue);
        if bytes > 0 || is_resized {
            self.version = NEXT_VERSION.fetch_add(1, Ordering::Relaxed);
        }
        Ok(bytes)
    }

    /// Makes the reductions that filtered sprites use in the distance, which otherwise shimmer
    /// there. `style` gives their alpha and cutoff, and `pixel_at` reads the atlas's sRGB bytes.
    /// Returns false if they would be larger than the device's largest texture.
    pub fn make_mips(&mut self, style: &Style, pixel_at: impl Fn([u32; 2]) -> [u8; 4]) -> bool {
        let max_side = self.device.limits().max_texture_dimension_2d;
        let Some(mips) = Mips::new(&self.frames, style.least_solid_alpha(), max_side, pixel_at)
        else {
            return false;
        };
        let descriptor = wgpu::TextureDescriptor {
            label: Some("standee mips"),
            size: extent(mips.size()),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba8UnormSrgb,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let texture = self.device.create_texture_with_data(
            &self.queue,
            &descriptor,
            Default::default(),
            mips.bytes(),
        );
        self.bound.mips = Some(texture.create_view(&Default::default()));
        self.bound.frames = frame_list(&self.device, &self.queue, &self.frames, Some(&mips));
        self.rebind();
        true
    }

    /// Has it cast through your own hooks, or through none. Give the same hooks to
    /// [`styled_sprite_wgsl`](crate::styled_sprite_wgsl) for the screen.
    pub fn set_hooks(&mut self, hooks: Option<HookedCaster>) {
        self.hooks = hooks;
    }

    /// Keeps some sprites from casting for some [lamps](standee::Shot::lamps). Each pair is a lamp's
    /// index and a sprite's. A lamp within a sprite's own body needs none.
    pub fn set_ignored_by_lamps(&mut self, pairs: impl IntoIterator<Item = (usize, usize)>) {
        self.ignored_by_lamps.clear();
        self.ignored_by_lamps
            .extend(pairs.into_iter().map(|(lamp, slot)| (lamp as u32, slot as u32)));
    }

    /// Draws it, with its bindings at `group`. The pipeline is a triangle list with no culling
    /// and no vertex buffers; this replaces the pass's index buffer.
    pub fn draw(&self, pass: &mut wgpu::RenderPass, group: u32) {
        if self.len > 0 {
            self.bind(pass, group);
            let instance_count = self.len.div_ceil(SPRITES_PER_INSTANCE);
            draw_cards(pass, 0..self.len.min(SPRITES_PER_INSTANCE), 0..instance_count);
        }
    }

    /// As [`draw`](Self::draw), without some sprites, for a lamp's map of your own.
    /// `left_out` are their indices in what was last [`set`](Self::set), in any order.
    pub fn draw_except(&self, pass: &mut wgpu::RenderPass, group: u32, left_out: &[usize]) {
        let mut ends: Vec<_> = left_out.iter().map(|&end| end.min(self.len)).collect();
        ends.sort_unstable();
        self.bind(pass, group);
        let mut start = 0;
        for end in ends.into_iter().chain([self.len]) {
            // A run of sprites is the rest of one instance, some whole ones, and the start of another.
            while start < end {
                let (instance, first) =
                    (start / SPRITES_PER_INSTANCE, start % SPRITES_PER_INSTANCE);
                let cards = first..(first + end - start).min(SPRITES_PER_INSTANCE);
                let count = if first == 0 { (end - start) / cards.len() } else { 1 };
                start += count * cards.len();
                draw_cards(pass, cards, instance..instance + count);
            }
            start = end + 1;
        }
    }

    /// Adds the sprites that a view may see to `quads`, and returns their indices there. `None`
    /// means the whole batch. Casters lean by up to `min_length`.
    pub(crate) fn pick(
        &self,
        quads: &mut Quads,
        min_length: f32,
        may_see: impl Fn(&Aabb) -> bool,
    ) -> Option<Range<u32>> {
        // Hooks may move a sprite anywhere.
        if self.hooks.is_some() {
            return None;
        }
        Some(quads.push(self.chunks.seen(min_length, may_see)?))
    }

    /// As [`pick`](Self::pick), for one of a plan's maps.
    pub(crate) fn pick_casters(
        &self,
        quads: &mut Quads,
        map: &Map,
        plan: &Plan,
    ) -> Option<Range<u32>> {
        let ignored = self.ignored_in(map);
        if ignored.is_empty() {
            return self.pick(quads, plan.sun().shadow.min_length, map.may_hold());
        }
        Some(quads.push((0..self.len as u32).filter(|slot| !ignored.contains(slot))))
    }

    /// Those that may cast into a map's veil, with their slots.
    pub(crate) fn half_clear_casters(
        &self,
        map: &Map,
        plan: &Plan,
    ) -> impl Iterator<Item = (u32, Blending)> {
        let (ignored, may_hold) = (self.ignored_in(map), map.may_hold());
        self.blended.iter().copied().filter(move |(slot, own)| {
            let bounds =
                self.spread.only(own.world_position).world_bounds(plan.sun().shadow.min_length);
            own.casts() && bounds.is_some_and(|bounds| may_hold(&bounds)) && !ignored.contains(slot)
        })
    }

    fn ignored_in(&self, map: &Map) -> Vec<u32> {
        let is_own = |index| map.role().lamp() == Some(index);
        self.ignored_by_lamps.iter().filter(|pair| is_own(pair.0)).map(|pair| pair.1).collect()
    }

    pub(crate) fn turning_cards(&self) -> impl Iterator<Item = TurningCard> {
        let Bound { sprites, styles, .. } = &self.bound;
        let slots = sprites.held[..self.len].iter().enumerate();
        slots.filter_map(|(slot, sprite)| sprite.turning_card(styles.held.get(slot), &self.frames))
    }

    pub(crate) fn overlaid(&self, plan: &Plan) -> Overlaid {
        self.spread.overlaid(self.half_clear_pivots, plan.sun().shadow.min_length)
    }

    /// Draws some `indices` of `quads`, or else the whole batch.
    pub(crate) fn draw_picked(
        &self,
        pass: &mut wgpu::RenderPass,
        group: u32,
        quads: &Quads,
        indices: Option<Range<u32>>,
    ) {
        let Some(indices) = indices else {
            return self.draw(pass, group);
        };
        pass.set_bind_group(group, &self.bind_group, &[]);
        quads.draw(pass, indices);
    }

    fn bind(&self, pass: &mut wgpu::RenderPass, group: u32) {
        pass.set_bind_group(group, &self.bind_group, &[]);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
    }

    /// Whether it has held a [styled](Sprite::is_styled) sprite, and so needs a shader with
    /// [`styled_sprite_wgsl`](crate::styled_sprite_wgsl).
    pub fn has_styles(&self) -> bool {
        self.bound.styles.len() > 1
    }

    /// The memory that its sprites fill on the GPU.
    pub fn bytes(&self) -> u64 {
        self.bound.sprites.bytes() + self.bound.styles.bytes() * u64::from(self.has_styles())
    }

    /// Whether it is drawn into one of a plan's maps.
    pub fn may_cast_into(&self, map: &Map, plan: &Plan) -> bool {
        self.spread
            .world_bounds(plan.sun().shadow.min_length)
            .is_some_and(|bounds| map.may_hold()(&bounds))
    }

    fn pack(&mut self, first_slot: usize, sprites: &[Sprite]) -> [SpriteData; PAGE] {
        let mut packed = [SpriteData::zeroed(); PAGE];
        for ((data, sprite), slot) in packed.iter_mut().zip(sprites).zip(first_slot as u32..) {
            *data = SpriteData::new(sprite, self.frames.len());
            let spread = data.is_drawn().then(|| spread_of(sprite, &self.frames));
            if let Some(spread) = spread {
                self.spread.include(spread);
            }
            self.spreads.push(spread);
            self.may_cast_twice |= data.may_cast_twice();
            self.blended.extend(Blending::of(sprite, data).map(|blending| (slot, blending)));
        }
        packed
    }

    fn reserve(&mut self, count: usize) -> Result<(), Error> {
        // Any of them may come to have a style, which takes more room.
        let limit = List::<StyleData>::max_len(&self.device);
        if count > limit {
            return Err(Error::TooManySprites { count, limit });
        }
        let held = self.bound.sprites.len();
        if count > held {
            let room = count.max(held * 3 / 2).next_multiple_of(PAGE);
            self.bound.sprites = Slots::new(&self.device, room.min(limit));
            self.rebind();
        }
        Ok(())
    }

    fn reserve_styles(&mut self) {
        let room = self.bound.sprites.len();
        if self.bound.styles.len() < room {
            self.bound.styles = Slots::new(&self.device, room);
            self.rebind();
        }
    }

    fn rebind(&mut self) {
        self.bind_group = self.bound.bind_group(&self.device, &self.layout);
    }
}

/// Draws the same cards of each of some instances.
fn draw_cards(pass: &mut wgpu::RenderPass, cards: Range<usize>, instances: Range<usize>) {
    let indices = index_range(cards.start as u32..cards.end as u32);
    pass.draw_indexed(indices, 0, instances.start as u32..instances.end as u32);
}

#[inline]
fn spread_of(sprite: &Sprite, frames: &[Frame]) -> Spread {
    Spread::of_one(sprite.position, sprite.radius(frames))
}

fn frame_list(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    frames: &[Frame],
    mips: Option<&Mips>,
) -> List<FrameData> {
    let list = List::new(device, frames.len());
    list.write(queue, &FrameData::all(frames, mips), 0..frames.len());
    list
}
