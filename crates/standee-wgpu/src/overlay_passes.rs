//! The passes that follow a map's solid meshes: its cards, and its
//! [overlays](standee::gpu::Overlays).

use std::ops::Range;

use standee::gpu::DepthPass;
use standee::{Caster, veil_runs, wgsl};

use crate::casting::{OverlayPipelines, Turn};
use crate::depth_texture::draw_from_source;
use crate::placing::{Frame, Placed, draw_only, draw_within_map};
use crate::program::{Output, Program};
use crate::view::Wanted;
use crate::{Casters, HookedCaster, Hooks, Shadows, SpriteBatch, View};

/// The bind groups of the pipelines that draw sprites into a map.
const SPRITE_GROUP: u32 = 1;
const HOOK_GROUP: u32 = 2;

/// Some of a batch, as indices of a map's quads, or else all of it.
type SpriteDraw<'a> = (&'a SpriteBatch, Option<Range<u32>>);

impl Shadows {
    /// `group` is one map, or a point light's faces.
    pub(crate) fn draw_overlaid(&mut self, frame: &mut Frame, group: &[Placed]) {
        self.draw_bare_copies(frame, group);
        for placed in group.iter().filter(|own| own.overlaid.all().is_valid()) {
            let [solid, half_clear] = self.pick_sprites(frame, placed);
            if placed.overlaid.cards.is_valid() {
                self.draw_solid_cards(frame, placed, &solid);
            }
            if placed.overlays.veil.is_some() {
                self.draw_veil(frame, placed, &half_clear);
            }
            self.fill_tiles(frame, placed);
        }
    }

    fn overlay_pipelines(&self) -> &OverlayPipelines {
        let program = |source: &str, layout| Program::new(&self.device, source, &[layout]);
        self.overlay_pipelines.get_or_init(|| OverlayPipelines {
            bare: program(DepthPass::BARE_WGSL, &self.layouts.source).pass_pipeline(Output::Bare),
            tiles: program(&wgsl::overlay_pass(), &self.layouts.caster)
                .pass_pipeline(Output::Depth),
        })
    }

    fn draw_bare_copies(&self, frame: &mut Frame, group: &[Placed]) {
        let mut pass = self.casting.scratch.begin_bare_pass(frame.encoder);
        for Placed { map, tile, overlaid, .. } in
            group.iter().filter(|own| own.overlays.bare.is_some())
        {
            draw_only(
                &mut pass,
                map.texels_under(overlaid.all(), 2).within(map.scratch_corner(), 1),
            );
            let (pipeline, draw) = (&self.overlay_pipelines().bare, DepthPass::baring(map, *tile));
            draw_from_source(&mut pass, pipeline, &self.maps, draw);
        }
    }

    /// The draws of a map's solid sprites, and of its half-clear ones.
    fn pick_sprites<'a>(&mut self, frame: &Frame<'a>, placed: &Placed) -> [Vec<SpriteDraw<'a>>; 2] {
        let (map, quads) = (placed.map, &mut self.quads[placed.index]);
        let batches = frame.batches.iter().filter(|own| own.may_cast_into(map, frame.plan));
        let solid = batches.map(|&own| (own, own.pick_casters(quads, map, frame.plan))).collect();
        let mut casters = Vec::new();
        for (index, batch) in frame.batches.iter().enumerate() {
            let own = batch.half_clear_casters(map, frame.plan);
            casters.extend(own.map(|(slot, blending)| (index, slot, blending)));
        }
        let half_clear = veil_runs(&mut casters)
            .map(|run| (frame.batches[run[0].0], Some(quads.push(run.iter().map(|own| own.1)))))
            .collect();
        quads.send();
        [solid, half_clear]
    }

    fn draw_solid_cards(&self, frame: &mut Frame, placed: &Placed, sprites: &[SpriteDraw]) {
        let Frame { encoder, plan, draw_meshes, .. } = frame;
        let mut pass = self.maps.begin_pass(encoder, placed.tile.layer, false, None);
        draw_within_map(&mut pass, placed);
        let (map, index) = (placed.map, placed.index);
        let view = View { map, index, casters: Casters::Cards, wanted: Wanted::All };
        let turn = Turn { map_index: index, ..Turn::default() };
        let all_cast_twice = plan.has_second_cards(map);
        if self.sparing_meshes.iter().any(map.may_hold()) {
            self.casting.bind(&mut pass, turn);
            draw_meshes(&mut pass, &View { casters: Casters::Sparing, ..view });
        }
        self.draw_mesh_cards(&mut pass, &view, turn, all_cast_twice, *draw_meshes);
        self.draw_sprites(&mut pass, sprites, turn, all_cast_twice, false);
    }

    fn draw_veil(&self, frame: &mut Frame, placed: &Placed, sprites: &[SpriteDraw]) {
        let Frame { encoder, plan, draw_meshes, .. } = frame;
        let (map, index) = (placed.map, placed.index);
        let view = |casters| View { map, index, casters, wanted: Wanted::All };
        let all_cast_twice = plan.has_second_cards(map);
        for is_veils_second_pass in [false, true] {
            let mut pass =
                self.casting.scratch.begin_veil_pass(encoder, is_veils_second_pass.into());
            let side = map.resolution() as f32 / 2.0;
            pass.set_viewport(0.0, 0.0, side, side, 0.0, 1.0);
            let turn = Turn { map_index: index, is_veils_second_pass, ..Turn::default() };
            if self.half_clear_meshes.iter().any(map.may_hold()) {
                self.casting.bind(&mut pass, turn);
                draw_meshes(&mut pass, &view(Casters::HalfClear));
                let view = view(Casters::HalfClearCards);
                self.draw_mesh_cards(&mut pass, &view, turn, all_cast_twice, *draw_meshes);
            }
            self.draw_sprites(&mut pass, sprites, turn, all_cast_twice, true);
        }
    }

    fn draw_mesh_cards(
        &self,
        pass: &mut wgpu::RenderPass,
        view: &View,
        turn: Turn,
        all_cast_twice: bool,
        draw_meshes: &mut dyn FnMut(&mut wgpu::RenderPass, &View),
    ) {
        let may_hold = view.map.may_hold();
        let mut cards = self.mesh_cards.iter().filter(|card| may_hold(&card.world_bounds()));
        let count = cards.clone().take(1).count()
            + usize::from(cards.any(|card| {
                card.caster == Caster::FaceSun && (all_cast_twice || card.billboard.is_placed())
            }));
        for is_for_second_cards in [false, true].into_iter().take(count) {
            self.casting.bind(pass, Turn { is_for_second_cards, ..turn });
            draw_meshes(pass, view);
        }
    }

    fn draw_sprites(
        &self,
        pass: &mut wgpu::RenderPass,
        draws: &[SpriteDraw],
        turn: Turn,
        all_cast_twice: bool,
        is_for_veil: bool,
    ) {
        let unhooked = || HookedCaster::new(self, &Hooks::default(), None);
        for (batch, indices) in draws {
            pass.set_pipeline(match &batch.hooks {
                Some(hooks) => hooks.pipeline(is_for_veil),
                None if is_for_veil || batch.has_styles() => {
                    self.styled_caster.get_or_init(unhooked).pipeline(is_for_veil)
                }
                None => &self.sprite_pipeline,
            });
            if let Some(own) = batch.hooks.as_ref().and_then(|hooks| hooks.bind_group.as_ref()) {
                pass.set_bind_group(HOOK_GROUP, own, &[]);
            }
            let count = 1 + usize::from(all_cast_twice || batch.may_cast_twice);
            for is_for_second_cards in [false, true].into_iter().take(count) {
                self.casting.bind(pass, Turn { is_for_second_cards, ..turn });
                batch.draw_picked(pass, SPRITE_GROUP, &self.quads[turn.map_index], indices.clone());
            }
        }
    }

    fn fill_tiles(&self, frame: &mut Frame, placed: &Placed) {
        for (tile, texels, vertices) in placed.overlays.fills(placed.map, placed.overlaid) {
            let clear = frame.must_clear(tile);
            let mut pass = self.maps.begin_pass(frame.encoder, tile.layer, clear, None);
            draw_only(&mut pass, texels);
            self.casting.bind(&mut pass, Turn { map_index: placed.index, ..Turn::default() });
            pass.set_pipeline(&self.overlay_pipelines().tiles);
            pass.draw(vertices, 0..1);
        }
    }
}
