//! The passes that follow a map's solid meshes: its cards, and its
//! [overlays](standee::gpu::Overlays).

use bevy::asset::uuid_handle;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;
use bevy::render::render_phase::TrackedRenderPass;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderContext, RenderDevice};
use bevy::render::{GpuResourceAppExt, RenderApp};
use standee::gpu::{DepthPass, Texels, Tile};
use standee::wgsl;

use super::casting::{Bindings, CastingPass, casting_layout};
use super::depth_passes::{DepthReader, DepthWriter, begin_depth_pass, draw_only, draw_within};
use super::frame::PlacedMap;
use super::scratch::BARE_FORMAT;
use super::texture::{DepthTexture, Layers};
use crate::base::IS_WEBGL;
use crate::base::assets::{add_wgsl, add_wgsl_module};

const BARE_SHADER: Handle<Shader> = uuid_handle!("c3f5b0a8-6d21-4e7c-8a94-1b7e52d90f36");
const BASIC_BARE_SHADER: Handle<Shader> = uuid_handle!("58a2d7e1-93bc-4f05-b6c8-7d40e1a3c92b");
const TILES_SHADER: Handle<Shader> = uuid_handle!("e91c46b3-2f78-4d0a-95e7-a3b86c1f4d52");

/// Each of these draws its own cards or half-clear casters into a pass.
#[derive(Resource, Default)]
pub(crate) struct CasterDrawers(
    pub Vec<for<'w> fn(&'w World, &mut TrackedRenderPass<'w>, &CastingPass<'w>)>,
);

pub(super) fn plugin(app: &mut App) {
    let mut basic = DepthPass::BARE_WGSL.replace(wgsl::GATHER, wgsl::GATHER_BY_SAMPLES);
    if IS_WEBGL {
        basic = basic.replace("texture_2d_array", "texture_2d").replace(", layer, 0.0)", ", 0.0)");
    }
    add_wgsl(app, &BARE_SHADER, "bare_pass", DepthPass::BARE_WGSL);
    add_wgsl(app, &BASIC_BARE_SHADER, "basic_bare_pass", basic);
    add_wgsl(app, &TILES_SHADER, "overlay_pass", wgsl::overlay_pass());
    add_wgsl_module(app, "casting", include_str!("casting.wgsl"));
    app.sub_app_mut(RenderApp)
        .init_resource::<CasterDrawers>()
        .init_gpu_resource::<OverlayPipelines>();
}

#[derive(Resource)]
pub(super) struct OverlayPipelines {
    /// For devices that can gather depths, and for basic ones.
    bare: [DepthReader; 2],
    tiles: DepthWriter,
}

impl FromWorld for OverlayPipelines {
    fn from_world(world: &mut World) -> Self {
        let device = world.resource::<RenderDevice>();
        Self {
            bare: [BARE_SHADER, BASIC_BARE_SHADER].map(|shader| {
                DepthReader::new(device, "standee_bare", shader).drawing_to(BARE_FORMAT)
            }),
            tiles: DepthWriter::new("standee_overlays", TILES_SHADER, &casting_layout().entries),
        }
    }
}

impl OverlayPipelines {
    /// Asks for them to be compiled, and returns whether they have been.
    pub fn request(&mut self, cache: &PipelineCache, is_basic: bool) -> bool {
        self.bare[usize::from(is_basic)].request(cache).is_some()
            & self.tiles.request(cache).is_some()
    }
}

/// What one camera's passes share.
pub(super) struct OverlayPasses<'w> {
    pub world: &'w World,
    pub bindings: &'w Bindings,
    pub is_basic: bool,
    /// The layers of the depth texture that have been cleared.
    pub cleared: HashSet<u32>,
}

/// One map, or a point light's faces.
pub(super) struct Group<'a> {
    pub maps: &'a [PlacedMap],
    /// The texture that they lie in.
    pub layers: &'a Layers,
    pub all_cast_twice: bool,
    /// The only texels that cards may be drawn in, if any must be left as they are.
    pub scissor: Option<Texels>,
}

impl OverlayPasses<'_> {
    pub fn draw(&mut self, context: &mut RenderContext, group: &Group) {
        self.draw_bare_copies(context, group);
        for placed in group.maps.iter().filter(|own| own.overlaid.all().is_valid()) {
            let Some(target) = group.layers.views.get(placed.tile.layer as usize) else {
                continue;
            };
            if placed.overlaid.cards.is_valid() || placed.takes_half_clear() {
                let mut pass = begin_depth_pass(context, target, false);
                draw_within(&mut pass, placed.tile, UVec2::splat(placed.map.resolution()));
                if let Some(texels) = group.scissor {
                    draw_only(&mut pass, texels.within(placed.tile.corner, 1));
                }
                self.draw_casters(&mut pass, group, placed, None);
            }
            for index in (0..2).filter(|_| placed.overlays.veil.is_some()) {
                let mut pass = self.bindings.scratch.begin_veil_pass(context, index);
                let side = placed.map.resolution() as f32 / 2.0;
                pass.set_viewport(0.0, 0.0, side, side, 0.0, 1.0);
                self.draw_casters(&mut pass, group, placed, Some(index));
            }
            // The next map's veil takes the same scratch textures.
            self.fill_tiles(context, [placed], true);
        }
        self.fill_tiles(context, group.maps, false);
    }

    fn draw_bare_copies(&self, context: &mut RenderContext, group: &Group) {
        let mut maps = group.maps.iter().filter(|own| own.overlays.bare.is_some()).peekable();
        if maps.peek().is_none() {
            return;
        }
        let cache = self.world.resource::<PipelineCache>();
        let reader = &self.world.resource::<OverlayPipelines>().bare[usize::from(self.is_basic)];
        let source = reader.source(context.render_device(), cache, &group.layers.array);
        let mut pass = self.bindings.scratch.begin_bare_pass(context);
        for PlacedMap { map, tile, overlaid, .. } in maps {
            draw_only(
                &mut pass,
                map.texels_under(overlaid.all(), 2).within(map.scratch_corner(), 1),
            );
            reader.draw(cache, &mut pass, &source, DepthPass::baring(map, *tile));
        }
    }

    fn draw_casters<'p>(
        &'p self,
        pass: &mut TrackedRenderPass<'p>,
        group: &Group,
        placed: &PlacedMap,
        veil_pass: Option<usize>,
    ) {
        let Some(view) = placed.view else {
            return;
        };
        let casting = CastingPass {
            view,
            is_veil: veil_pass.is_some(),
            takes_half_clear: placed.takes_half_clear(),
            all_cast_twice: group.all_cast_twice,
            bind_group: &self.bindings.bind_groups[usize::from(veil_pass != Some(1))],
            offset: placed.casting_offset,
        };
        for draw in &self.world.resource::<CasterDrawers>().0 {
            draw(self.world, pass, &casting);
        }
    }

    /// Those of some maps' veils, or else of their bare copies. A pass serves all that share a layer.
    fn fill_tiles<'m>(
        &mut self,
        context: &mut RenderContext,
        maps: impl IntoIterator<Item = &'m PlacedMap>,
        are_veils: bool,
    ) {
        let pipeline = self.world.resource::<OverlayPipelines>().tiles.get(self.world.resource());
        let texture = self.world.resource::<DepthTexture>();
        let fills = maps.into_iter().filter_map(|placed| {
            let mut fills = placed.overlays.fills(&placed.map, placed.overlaid);
            Some((fills.nth(are_veils.into())?, placed.casting_offset))
        });
        for run in Vec::from_iter(fills).chunk_by(|a, b| a.0.0.layer == b.0.0.layer) {
            let ((Tile { layer, .. }, ..), _) = run[0];
            let Some((target, pipeline)) = texture.layer(layer).zip(pipeline) else { continue };
            let mut pass = begin_depth_pass(context, target, self.cleared.insert(layer));
            pass.set_render_pipeline(pipeline);
            for ((_, texels, vertices), offset) in run {
                draw_only(&mut pass, *texels);
                pass.set_bind_group(0, &self.bindings.bind_groups[1], &[*offset]);
                pass.draw(vertices.clone(), 0..1);
            }
        }
    }
}
