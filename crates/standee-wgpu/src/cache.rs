//! Keeping the still casters of the sun's maps from frame to frame.

use standee::gpu::Tile;
use standee::{MAX_CASCADES, Map, Plan, Role};

use crate::bindings::{COPY_DEPTH_WGSL, Layouts};
use crate::depth_texture::{DepthTexture, draw_from_source, source_pipeline};

/// How one map gets its still casters in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reuse {
    /// They are drawn with the rest, and not kept.
    None,
    /// They are drawn and kept: all of them or, if the kept ones can be moved by some texels, those
    /// that this brings in.
    Renew { scroll: Option<[i32; 2]> },
    /// The kept ones serve as they are.
    Held,
}

#[derive(Clone, Copy, Debug)]
struct Seen {
    map: Map,
    version: u64,
    is_kept: bool,
}

#[derive(Debug)]
pub(crate) struct Cache {
    /// `None` until the host promises to say when still casters change.
    pub version: Option<u64>,
    last_frame: [Option<Seen>; MAX_CASCADES],
    kept: Option<DepthTexture>,
    copy: wgpu::RenderPipeline,
}

impl Cache {
    pub fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        Self {
            version: None,
            last_frame: [None; MAX_CASCADES],
            kept: None,
            copy: source_pipeline(device, layouts, COPY_DEPTH_WGSL),
        }
    }

    /// Makes or frees room for a plan's still casters.
    pub fn prepare(&mut self, device: &wgpu::Device, layouts: &Layouts, plan: &Plan) {
        let shadow = &plan.sun().shadow;
        let (side, layers) = (shadow.resolution, plan.cascade_ends().count() as u32);
        let is_on = shadow.cache && self.version.is_some();
        let suits = self
            .kept
            .as_ref()
            .is_some_and(|kept| kept.suits(side, layers));
        let is_night = plan.maps().is_empty();
        if !(is_night || is_on && suits) {
            self.last_frame = [None; MAX_CASCADES];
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
        let last = &mut self.last_frame[layer as usize];
        let scroll = |seen: Seen| {
            map.scroll_from(&seen.map)
                .filter(|_| seen.version == version)
        };
        let reuse = match last.map(|seen| (scroll(seen), seen.is_kept)) {
            Some((Some([0, 0]), true)) => Reuse::Held,
            Some((scroll @ Some(_), true)) => Reuse::Renew { scroll },
            Some((Some(_), false)) | None => Reuse::Renew { scroll: None },
            // While the sun or the scenery keeps changing, keeping it would only add copies.
            Some((None, _)) => Reuse::None,
        };
        *last = Some(Seen {
            map: *map,
            version,
            is_kept: reuse != Reuse::None,
        });
        reuse
    }

    /// Draws the kept casters into a pass whose viewport is `tile`.
    pub fn restore(&self, pass: &mut wgpu::RenderPass, map: &Map, tile: Tile, scroll: [i32; 2]) {
        if let Some(source) = self.kept.as_ref().zip(layer_of(map)) {
            let shift = [0, 1].map(|axis| scroll[axis] - tile.corner[axis] as i32);
            draw_from_source(pass, &self.copy, source, shift);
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
                draw_from_source(&mut pass, &self.copy, (maps, tile.layer), shift);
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
