//! Each collage's textures on the GPU.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::GpuImage;

use super::tables::extent;
use crate::base::assets::plain_picture;
use crate::sprites::{Art, Collage, Gallery};

const PIXEL_BYTES: u32 = 4;

#[derive(Default)]
pub(super) struct GpuCollages {
    by_id: HashMap<u64, GpuCollage>,
    /// The last piece of art that has been sent.
    last_sent: u64,
}

enum GpuCollage {
    /// The image, and any normal and glow maps.
    Copies(Box<[Option<(Texture, TextureView)>; 3]>),
    One {
        images: [Option<AssetId<Image>>; 3],
        mips: Box<Option<(Texture, TextureView)>>,
    },
}

/// What a batch reads its pixels from.
pub(super) struct Views<'a> {
    pub art: &'a TextureView,
    /// The normal map and the glow map.
    pub maps: [Option<&'a TextureView>; 2],
    pub mips: Option<&'a TextureView>,
}

fn texture(device: &RenderDevice, size: [u32; 2], format: TextureFormat) -> (Texture, TextureView) {
    let texture = device.create_texture(&TextureDescriptor {
        label: Some("standee_art"),
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        view_formats: &[],
    });
    let view = texture.create_view(&default());
    (texture, view)
}

/// Copies `part` of an image that is `width` pixels wide.
fn send(queue: &RenderQueue, to: &Texture, corner: UVec2, bytes: &[u8], width: u32, part: URect) {
    let row_bytes = width * PIXEL_BYTES;
    let offset_of = |x, y: u32| y as usize * row_bytes as usize + (x * PIXEL_BYTES) as usize;
    // A game may change an image after it was measured, which the next frame puts right.
    let rows = bytes.get(offset_of(part.min.x, part.min.y)..offset_of(part.max.x, part.max.y - 1));
    if let Some(rows) = rows.filter(|_| part.max.x <= width) {
        let origin = Origin3d { x: corner.x, y: corner.y, z: 0 };
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..default() };
        let target = TexelCopyTextureInfo { origin, ..to.as_image_copy() };
        queue.write_texture(target, rows, layout, extent(part.size().into()));
    }
}

impl GpuCollage {
    /// `art` is any that is in it.
    fn new(device: &RenderDevice, collage: &Collage, art: &Art) -> Self {
        let Some(canvas) = &collage.canvas else {
            let size = art.mips.as_ref().map(|own| own.size());
            let mips = size.map(|size| texture(device, size, TextureFormat::Rgba8UnormSrgb));
            return Self::One { images: art.key.images(), mips: Box::new(mips) };
        };
        let textures =
            canvas.formats.map(|format| Some(texture(device, [canvas.side; 2], format?)));
        Self::Copies(Box::new(textures))
    }

    fn send(&self, queue: &RenderQueue, art: &Art, images: &Assets<Image>) {
        let copy = art.pasted.copy.as_ref();
        let for_mips = match self {
            Self::Copies(textures) => &textures[0],
            Self::One { mips, .. } => &**mips,
        };
        if let Some(((to, _), mips)) = for_mips.as_ref().zip(art.mips.as_ref()) {
            let whole = URect { min: UVec2::ZERO, max: mips.size().into() };
            let corner = copy.map_or(UVec2::ZERO, |own| own.mips_corner);
            send(queue, to, corner, mips.bytes(), whole.width(), whole);
        }
        let (Self::Copies(textures), Some(copy)) = (self, copy) else { return };
        for ((to, _), &id) in textures.iter().flatten().zip(art.key.images().iter().flatten()) {
            if let Some(image @ Image { data: Some(bytes), .. }) = images.get(id) {
                send(queue, to, copy.corner, bytes, image.width(), copy.source);
            }
        }
    }
}

impl GpuCollages {
    /// Sends the art that is new, and drops the collages that are gone.
    pub fn update(
        &mut self,
        gallery: &Gallery,
        images: &Assets<Image>,
        device: &RenderDevice,
        queue: &RenderQueue,
    ) {
        self.by_id.retain(|id, _| gallery.collages.contains_key(id));
        let sent = self.last_sent;
        for art in gallery.iter().filter(|art| art.pasted.id > sent) {
            self.last_sent = self.last_sent.max(art.pasted.id);
            let new = || GpuCollage::new(device, &gallery.collages[&art.collage], art);
            self.by_id.entry(art.collage).or_insert_with(new).send(queue, art, images);
        }
    }

    /// `None` while its image is loading.
    pub fn views<'a>(&'a self, id: u64, loaded: &'a RenderAssets<GpuImage>) -> Option<Views<'a>> {
        let view_of = |own: &'a Option<(Texture, TextureView)>| Some(&own.as_ref()?.1);
        let ([art, maps @ ..], mips) = match self.by_id.get(&id)? {
            GpuCollage::Copies(own) => (own.each_ref().map(view_of), None),
            GpuCollage::One { images, mips } => {
                (images.map(|id| Some(&plain_picture(loaded, id?)?.texture_view)), view_of(mips))
            }
        };
        Some(Views { art: art?, maps, mips })
    }
}
