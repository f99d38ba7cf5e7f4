//! The passes that draw a plan's maps. This file has those of the solid meshes, which come first.

use standee::{Plan, Reuse};

use crate::casting::Turn;
use crate::placing::{Frame, Placed, draw_within_map};
use crate::view::Wanted;
use crate::{Casters, Error, Shadows, SpriteBatch, View};

impl Shadows {
    /// Uploads a plan and draws its maps. `draw_meshes` is called for each pass, with group 0 set
    /// for [`caster_wgsl`](crate::caster_wgsl). Submit `encoder` before calling this again.
    pub fn draw<'s>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        plan: &Plan,
        sprites: impl IntoIterator<Item = &'s SpriteBatch>,
        mut draw_meshes: impl FnMut(&mut wgpu::RenderPass, &View),
    ) -> Result<(), Error> {
        let batches: Vec<_> = sprites.into_iter().collect();
        let placed = self.prepare(plan, &batches)?;
        let is_cleared = vec![false; self.maps.layer_count()];
        let mut frame = Frame { encoder, plan, batches, draw_meshes: &mut draw_meshes, is_cleared };
        // A point light's faces go together, since its cards read them all.
        for group in placed.chunk_by(|a, b| a.map.is_drawn_with(b.map)) {
            let has_overlays = group.iter().any(|own| own.overlaid.all().is_valid());
            let unfinished = group.last().filter(|_| has_overlays).map(|last| last.index);
            for own in group {
                self.draw_solid_meshes(&mut frame, own, Some(own.index) != unfinished);
            }
            if let Some(index) = unfinished {
                self.draw_overlaid(&mut frame, group);
                self.timer.iter().for_each(|timer| timer.stamp(frame.encoder, index, true));
            }
        }
        let tiles: Vec<_> = placed.iter().map(|own| own.tile).collect();
        let end = self.timer.as_ref().map(|timer| timer.frame_end(plan));
        let has_peaks = self.highest_depths.draw(encoder, &self.maps, plan, &tiles, end);
        if let Some(timer) = &mut self.timer {
            timer.resolve(encoder, plan, has_peaks);
        }
        Ok(())
    }

    /// `ends_timing` is false if the map's time is to run on.
    fn draw_solid_meshes(&mut self, frame: &mut Frame, placed: &Placed, ends_timing: bool) {
        let &Placed { index, map, tile, .. } = placed;
        let reuse = self.cache.reuse(map);
        let draw = |frame: &mut Frame, wanted, scroll: Option<[i32; 2]>, is_first| {
            let is_last = ends_timing && !matches!(wanted, Wanted::Still(_));
            let timer = self.timer.as_ref().filter(|_| is_first || is_last);
            let writes = timer.map(|timer| timer.writes(index, is_first, is_last));
            let clear = frame.must_clear(tile);
            let mut pass = self.maps.begin_pass(frame.encoder, tile.layer, clear, writes);
            draw_within_map(&mut pass, placed);
            if let Some(scroll) = scroll {
                self.cache.restore(&mut pass, map, tile, scroll);
            }
            self.casting.bind(&mut pass, Turn { map_index: index, ..Turn::default() });
            (frame.draw_meshes)(&mut pass, &View { map, index, casters: Casters::Solid, wanted });
        };
        match reuse {
            Reuse::None => draw(frame, Wanted::All, None, true),
            Reuse::Held if self.cache.copies_to(&self.maps) => {
                self.timer.iter().for_each(|timer| timer.stamp(frame.encoder, index, false));
                // The copy fills the whole layer.
                frame.must_clear(tile);
                self.cache.copy_back(frame.encoder, &self.maps, map, tile);
                draw(frame, Wanted::Moving, None, false);
            }
            Reuse::Held => draw(frame, Wanted::Moving, Some([0, 0]), true),
            Reuse::Renew { scroll } => {
                draw(frame, Wanted::Still(scroll), scroll, true);
                self.cache.keep(frame.encoder, &self.maps, map, tile);
                draw(frame, Wanted::Moving, None, false);
            }
        }
    }
}
