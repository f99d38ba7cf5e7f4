//! Making room for a frame's maps, and uploading its plan.

use bytemuck::Zeroable;
use standee::gpu::{
    BandData, BlobData, CastingData, MapData, Overlaid, Overlays, Packer, StanceData, SunData, Tile,
};
use standee::{Features, Map, Plan, Role};

use crate::depth_texture::DepthTexture;
use crate::placing::Placed;
use crate::quads::Quads;
use crate::{Error, Shadows, SpriteBatch, bindings};

impl Shadows {
    pub(crate) fn prepare<'a>(
        &mut self,
        plan: &'a Plan,
        batches: &[&SpriteBatch],
    ) -> Result<Vec<Placed<'a>>, Error> {
        if self.is_unusable {
            return Err(Error::UnusableGl);
        }
        let side = plan.maps().iter().map(Map::resolution).fold(0, u32::max);
        let limit = self.device.limits().max_texture_dimension_2d;
        if side > limit {
            return Err(Error::MapTooLarge { resolution: side, limit });
        }
        let mut packer = Packer::new(side, 0);
        let placed = self.place(plan, batches, &mut packer);
        let layers = packer.end_layer();
        if layers > 0 && !self.maps.suits(side, layers) {
            let (device, layouts) = (&self.device, &self.layouts);
            self.maps = DepthTexture::new(device, layouts, "standee maps", side, layers);
            self.highest_depths.resize(device, layouts, side, layers);
            self.rebind();
        }
        if self
            .casting
            .scratch
            .reserve(&self.device, placed.iter().map(|own| (own.map, &own.overlays)))
        {
            self.casting.rebind(&self.device);
        }
        self.cutting.cut(
            &self.device,
            &self.queue,
            &mut self.casting,
            plan,
            batches,
            &self.mesh_cards,
        );
        self.cache.prepare(&self.device, &self.layouts, plan);
        while self.quads.len() < placed.len() {
            self.quads.push(Quads::new(&self.device, &self.queue));
        }
        self.features = plan.features();
        let is_half_clear = |batch: &&SpriteBatch| batch.blended.iter().any(|own| own.1.casts());
        let has_half_clear =
            !self.half_clear_meshes.is_empty() || batches.iter().any(is_half_clear);
        self.features.set(Features::HALF_CLEAR, has_half_clear);
        self.upload(plan, &placed);
        Ok(placed)
    }

    fn place<'a>(
        &self,
        plan: &'a Plan,
        batches: &[&SpriteBatch],
        packer: &mut Packer,
    ) -> Vec<Placed<'a>> {
        let maps = plan.maps();
        let stretch = |map: &Map| if map.clips_casters() { 1.0 } else { self.depth_stretch };
        let mut tiles = Vec::from_iter(maps.iter().map(|map| Tile {
            layer: 0,
            corner: [0; 2],
            depth_stretch: stretch(map),
        }));
        let mut largest_first = Vec::from_iter(0..maps.len());
        largest_first.sort_by_key(|&index| std::cmp::Reverse(maps[index].resolution()));
        for index in largest_first {
            (tiles[index].layer, tiles[index].corner) = packer.place(maps[index].resolution());
        }
        let overlaid =
            Vec::from_iter(maps.iter().map(|map| (map, self.overlaid(map, plan, batches))));
        let overlays = Overlays::place(&overlaid, packer);
        let all = overlaid.into_iter().zip(overlays).enumerate();
        all.map(|(index, ((map, overlaid), overlays))| Placed {
            index,
            map,
            tile: tiles[index],
            overlays,
            overlaid,
        })
        .collect()
    }

    fn overlaid(&self, map: &Map, plan: &Plan, batches: &[&SpriteBatch]) -> Overlaid {
        let sprites = batches.iter().map(|batch| batch.overlaid(plan));
        let cards = self
            .mesh_cards
            .iter()
            .map(|card| Overlaid { cards: card.world_bounds(), ..Overlaid::EMPTY });
        let half_clear = self
            .half_clear_meshes
            .iter()
            .map(|&half_clear| Overlaid { half_clear, ..Overlaid::EMPTY });
        let sparing = self.sparing_meshes.iter().copied().map(Overlaid::sparing);
        Overlaid::in_map(map, sprites.chain(cards).chain(half_clear).chain(sparing))
    }

    fn upload(&self, plan: &Plan, placed: &[Placed]) {
        let mut lookup = bindings::LookupData::zeroed();
        lookup.sun = SunData::new(plan);
        lookup.bands = BandData::new(plan).unwrap_or(lookup.bands);
        for (data, blob) in lookup.blobs.iter_mut().zip(plan.blobs()) {
            *data = BlobData::new(blob);
        }
        for own in placed {
            lookup.maps[own.index] = MapData::new(own.map, own.tile, &own.overlays);
            if let Role::Lamp { lamp, face: None | Some(0) } = own.map.role() {
                lookup.lamp_maps[lamp as usize] = own.index as u32 + 1;
            }
        }
        let casting = placed.iter().map(|own| CastingData::new(own.map, own.tile, &own.overlays));
        self.casting.write(&self.queue, casting);
        self.queue.write_buffer(&self.lookup.buffer, 0, bytemuck::bytes_of(&lookup));
        self.queue.write_buffer(&self.lookup.stance, 0, bytemuck::bytes_of(&StanceData::new(plan)));
    }
}
