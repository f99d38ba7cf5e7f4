//! Keeping the still casters of the sun's maps from frame to frame.

use standee::gpu::{DepthPass, Tile};
use standee::{MAX_SUN_MAPS, Map, Plan, Reuse, ReuseHistory, Role};

use crate::bindings::Layouts;
use crate::depth_texture::{DepthTexture, draw_from_source};
use crate::program::{Output, Program};

#[derive(Debug)]
pub(crate) struct Cache {
    /// `None` until the host promises to say when still casters change.
    pub version: Option<u64>,
    /// Of the last plan.
    pub reused_maps: usize,
    histories: [ReuseHistory; MAX_SUN_MAPS],
    kept: Option<DepthTexture>,
    copy: wgpu::RenderPipeline,
}

impl Cache {
    pub fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        Self {
            version: None,
            reused_maps: 0,
            histories: Default::default(),
            kept: None,
            copy: Program::new(device, DepthPass::COPY_WGSL, &[&layouts.source])
                .pass_pipeline(Output::Depth),
        }
    }

    /// Makes or frees room for a plan's still casters.
    pub fn prepare(&mut self, device: &wgpu::Device, layouts: &Layouts, plan: &Plan) {
        self.reused_maps = 0;
        let shadow = &plan.sun().shadow;
        let (side, layers) = (shadow.resolution, plan.cascade_ends().count() as u32);
        let is_on = shadow.cache && self.version.is_some();
        let suits = self.kept.as_ref().is_some_and(|kept| kept.suits(side, layers));
        let is_night = plan.maps().iter().all(|map| layer_of(map).is_none());
        if !(is_night || is_on && suits) {
            self.histories = Default::default();
            self.kept =
                is_on.then(|| DepthTexture::new(device, layouts, "standee cache", side, layers));
        }
    }

    /// Decides for one map, and takes it that the decision is carried out.
    pub fn reuse(&mut self, map: &Map) -> Reuse {
        let (Some(version), Some(layer), Some(_)) = (self.version, layer_of(map), &self.kept)
        else {
            return Reuse::None;
        };
        let reuse = self.histories[layer as usize].decide(map, version);
        self.reused_maps += usize::from(reuse.reads_cache());
        reuse
    }

    /// Draws the kept casters into a pass whose viewport is `tile`.
    pub fn restore(&self, pass: &mut wgpu::RenderPass, map: &Map, tile: Tile, scroll: [i32; 2]) {
        if let Some((kept, layer)) = self.kept.as_ref().zip(layer_of(map)) {
            let shift = [0, 1].map(|axis| scroll[axis] - tile.corner[axis] as i32);
            draw_from_source(pass, &self.copy, kept, DepthPass::new(layer, shift));
        }
    }

    /// Whether whole layers can be copied between the maps' texture and the cache.
    pub fn copies_to(&self, maps: &DepthTexture) -> bool {
        self.kept.as_ref().is_some_and(|kept| kept.copies_to(maps))
    }

    /// As [`restore`](Self::restore) with no scroll, where it [`copies_to`](Self::copies_to) the maps.
    pub fn copy_back(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        maps: &DepthTexture,
        map: &Map,
        tile: Tile,
    ) {
        if let Some((kept, layer)) = self.kept.as_ref().zip(layer_of(map)) {
            kept.copy_layer(encoder, layer, (maps, tile.layer));
        }
    }

    /// Keeps what `tile` of the maps' texture holds.
    pub fn keep(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        maps: &DepthTexture,
        map: &Map,
        tile: Tile,
    ) {
        match self.kept.as_ref().zip(layer_of(map)) {
            Some(kept) if self.copies_to(maps) => maps.copy_layer(encoder, tile.layer, kept),
            Some((kept, layer)) => {
                let mut pass = kept.begin_pass(encoder, layer, true, None);
                let shift = tile.corner.map(|texels| texels as i32);
                draw_from_source(&mut pass, &self.copy, maps, DepthPass::new(tile.layer, shift));
            }
            None => (),
        }
    }

    pub fn bytes(&self) -> u64 {
        self.kept.as_ref().map_or(0, DepthTexture::bytes)
    }
}

fn layer_of(map: &Map) -> Option<u32> {
    match map.role() {
        Role::Sun { cascade } => Some(cascade),
        _ => None,
    }
}
