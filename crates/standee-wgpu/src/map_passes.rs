//! The passes that draw a plan's maps.

use standee::gpu::Tile;
use standee::{Plan, Reuse};

use crate::bindings::CASTER_STRIDE;
use crate::view::Wanted;
use crate::{Error, HookedCaster, Hooks, Shadows, SpriteBatch, View};

/// The bind groups of the pipelines that draw sprites into a map.
const SPRITE_GROUP: u32 = 1;
const HOOK_GROUP: u32 = 2;

/// How a pass into a map starts.
#[derive(Clone, Copy)]
struct Start {
    tile: Tile,
    /// Whether it is the frame's first into the tile's layer.
    clear: bool,
    /// Starts from the cached casters, moved by this.
    scroll: Option<[i32; 2]>,
    /// Whether it is the frame's first into the map.
    is_first: bool,
}

impl Shadows {
    /// Uploads a plan and draws its maps. `draw_meshes` is called for each pass, with group 0 set
    /// for [`caster_wgsl`](crate::caster_wgsl). Submit `encoder` before calling this again.
    pub fn draw<'s>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        plan: &Plan,
        sprites: impl IntoIterator<Item = &'s SpriteBatch> + Clone,
        mut draw_meshes: impl FnMut(&mut wgpu::RenderPass, &View),
    ) -> Result<(), Error> {
        let tiles = self.prepare(plan)?;
        let mut cleared_layers = 0_u64;
        for (index, (map, tile)) in plan.maps().iter().zip(tiles).enumerate() {
            let mut start = Start {
                tile,
                clear: cleared_layers >> tile.layer & 1 == 0,
                scroll: None,
                is_first: true,
            };
            cleared_layers |= 1 << tile.layer;
            let filled = Start { clear: false, is_first: false, ..start };
            let view = |wanted| View { map, index, wanted };
            let reuse = self.cache.reuse(map);
            match reuse {
                Reuse::None => (),
                Reuse::Held if self.cache.copies_to(&self.maps) => {
                    if let Some(timer) = &self.timer {
                        timer.start_outside_a_pass(encoder, index);
                    }
                    self.cache.copy_back(encoder, &self.maps, map, tile);
                    start = filled;
                }
                Reuse::Held => start.scroll = Some([0, 0]),
                Reuse::Renew { scroll } => {
                    let view = view(Wanted::Still(scroll));
                    draw_meshes(
                        &mut self.begin_pass(encoder, &view, Start { scroll, ..start }),
                        &view,
                    );
                    self.cache.keep(encoder, &self.maps, map, tile);
                    start = filled;
                }
            }
            let view = view(match reuse {
                Reuse::None => Wanted::All,
                _ => Wanted::Moving,
            });
            let mut pass = self.begin_pass(encoder, &view, start);
            // Meshes first: they hide sprites' fragments, which must be alpha-tested.
            draw_meshes(&mut pass, &view);
            self.draw_sprites(&mut pass, plan, index, sprites.clone());
        }
        let end = self.timer.as_ref().map(|timer| timer.frame_end(plan));
        let has_peaks = self.highest_depths.draw(encoder, &self.maps, plan, &tiles, end);
        if let Some(timer) = &mut self.timer {
            timer.resolve(encoder, plan, has_peaks);
        }
        Ok(())
    }

    fn begin_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        view: &View,
        start: Start,
    ) -> wgpu::RenderPass<'e> {
        let is_last = !matches!(view.wanted, Wanted::Still(_));
        let timer = self.timer.as_ref();
        let writes = timer.map(|timer| timer.writes(view.index, start.is_first, is_last));
        let mut pass = self.maps.begin_pass(encoder, start.tile.layer, start.clear, writes);
        let ([x, y], side) = (start.tile.corner, view.map.resolution());
        pass.set_viewport(x as f32, y as f32, side as f32, side as f32, 0.0, 1.0);
        pass.set_scissor_rect(x, y, side, side);
        if let Some(scroll) = start.scroll {
            self.cache.restore(&mut pass, view.map, start.tile, scroll);
        }
        self.bind_map(&mut pass, view.index);
        pass
    }

    fn draw_sprites<'s>(
        &mut self,
        pass: &mut wgpu::RenderPass,
        plan: &Plan,
        map_index: usize,
        batches: impl IntoIterator<Item = &'s SpriteBatch>,
    ) {
        let map = &plan.maps()[map_index];
        let (min_length, may_hold) = (plan.sun().shadow.min_length, map.may_hold());
        let quads = &mut self.quads[map_index];
        let picks: Vec<_> = batches
            .into_iter()
            .filter(|batch| batch.may_cast_into(map, plan))
            .map(|batch| (batch, batch.pick(quads, min_length, &may_hold)))
            .collect();
        quads.send();
        // The host's meshes may have replaced group 0.
        self.bind_map(pass, map_index);
        for (batch, indices) in picks {
            self.set_sprite_pipeline(pass, batch);
            batch.draw_picked(pass, SPRITE_GROUP, &self.quads[map_index], indices);
        }
    }

    fn set_sprite_pipeline(&self, pass: &mut wgpu::RenderPass, batch: &SpriteBatch) {
        let unhooked = || HookedCaster::new(self, &Hooks::default(), None).pipeline;
        pass.set_pipeline(match &batch.hooks {
            Some(hooks) => &hooks.pipeline,
            None if batch.has_styles() => self.styled_pipeline.get_or_init(unhooked),
            None => &self.sprite_pipeline,
        });
        if let Some(bind_group) = batch.hooks.as_ref().and_then(|hooks| hooks.bind_group.as_ref()) {
            pass.set_bind_group(HOOK_GROUP, bind_group, &[]);
        }
    }

    fn bind_map(&self, pass: &mut wgpu::RenderPass, index: usize) {
        let offset = (index * CASTER_STRIDE) as u32;
        pass.set_bind_group(0, &self.caster_bind_group, &[offset]);
    }
}
