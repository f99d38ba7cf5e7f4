//! The frames of an image.

use bevy::asset::{RenderAssetUsages, UntypedAssetId};
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::render::render_resource::{TextureDimension, TextureFormat};
use standee::{Frame, Mips};

use super::collage::Cutting;
use crate::base::Limits;
use crate::base::assets::{changed_asset, is_written_by_gpu};

/// The frames of packed sheets, which a [`TextureAtlasLayout`] can't describe: trimmed, rotated,
/// or each with its own pivot. An entry replaces its layout's rectangles, and goes when it does.
#[derive(Resource, Debug, Default, Deref, DerefMut)]
pub struct PackedFrames(HashMap<AssetId<TextureAtlasLayout>, Vec<Frame>>);

/// What decides a sprite's frames and pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ArtKey {
    pub image: AssetId<Image>,
    pub layout: Option<AssetId<TextureAtlasLayout>>,
    /// The corner and size of the part of each frame that is shown.
    pub rect: Option<[[u32; 2]; 2]>,
    pub normal_map: Option<AssetId<Image>>,
    pub glow_map: Option<AssetId<Image>>,
    /// For filtered sprites, the least solid alpha that their reductions are made for.
    pub mips: Option<Option<u8>>,
}

impl ArtKey {
    /// Its image, its normal map and its glow map.
    pub fn images(&self) -> [Option<AssetId<Image>>; 3] {
        [Some(self.image), self.normal_map, self.glow_map]
    }
}

/// What frames come from.
#[derive(SystemParam)]
pub(crate) struct FrameSources<'w, 's> {
    image_events: MessageReader<'w, 's, AssetEvent<Image>>,
    layout_events: MessageReader<'w, 's, AssetEvent<TextureAtlasLayout>>,
    images: Res<'w, Assets<Image>>,
    layouts: Res<'w, Assets<TextureAtlasLayout>>,
    server: Res<'w, AssetServer>,
    limits: Res<'w, Limits>,
    packed_frames: ResMut<'w, PackedFrames>,
    changed_assets: Local<'s, HashSet<UntypedAssetId>>,
}

impl FrameSources<'_, '_> {
    /// The frames without their empty margins, where those can be known, and their reductions if
    /// the art is filtered.
    pub fn frames(&self, key: &ArtKey) -> (Vec<Frame>, Option<Mips>) {
        let mut frames = self.whole_frames(key);
        if let Some([corner, size]) = key.rect {
            for frame in &mut frames {
                *frame = frame.cropped(corner, size);
            }
        }
        let image = self.images.get(key.image);
        let mut mips = None;
        if let Some((pixels, size)) = image.and_then(settled_pixels) {
            let pixel_at = |[x, y]: [u32; 2]| match x < size.x && y < size.y {
                true => pixels[y as usize * size.x as usize + x as usize],
                false => [0; 4],
            };
            for frame in &mut frames {
                let end = UVec2::from(frame.atlas_position).saturating_add(frame.size.into());
                if end.cmple(size).all() {
                    *frame = frame.without_clear_margins(|pixel| pixel_at(pixel)[3]);
                }
            }
            let max_side = self.limits.max_layer_side;
            mips = key
                .mips
                .and_then(|least_solid| Mips::new(&frames, least_solid, max_side, pixel_at));
        }
        if key.mips.is_some() && image.is_some() && mips.is_none() {
            warn_once!(
                "A filtered sprite will shimmer in the distance: Standee reduces only images of \
                 8-bit RGBA that stay in the main world, and whose frames fit a texture."
            );
        }
        (frames, mips)
    }

    /// `None` unless all of its images can be copied into a collage.
    pub fn cutting(&self, key: &ArtKey, frames: &[Frame], mips: Option<&Mips>) -> Option<Cutting> {
        let size = self.images.get(key.image)?.size();
        let format_of = |id| {
            let image = self.images.get(id)?;
            let texture = &image.texture_descriptor;
            let is_plain = texture.dimension == TextureDimension::D2
                && texture.array_layer_count() == 1
                && image.texture_view_descriptor.is_none()
                && image.asset_usage.contains(RenderAssetUsages::MAIN_WORLD);
            (is_plain && settled_pixels(image)?.1 == size).then_some(texture.format)
        };
        let formats = key.images().map(|id| id.and_then(format_of));
        let has_all = formats.iter().flatten().count() == key.images().iter().flatten().count();
        // Reductions are in sRGB, and share the image's texture.
        let suits_mips = key.mips.is_none() || formats[0]?.is_srgb();
        Cutting::new(size, formats, frames, mips).filter(|_| has_all && suits_mips)
    }

    pub fn is_loading(&self, image: AssetId<Image>) -> bool {
        !self.images.contains(image) && self.server.load_state(image).is_loading()
    }

    fn whole_frames(&self, key: &ArtKey) -> Vec<Frame> {
        let Some(layout) = key.layout else {
            let whole = |image: &Image| Frame::new([0; 2], image.size().into());
            return self.images.get(key.image).map(whole).into_iter().collect();
        };
        self.packed_frames.get(&layout).cloned().unwrap_or_else(|| {
            let layout = self.layouts.get(layout);
            let rects = layout.into_iter().flat_map(|layout| &layout.textures);
            let size = |rect: &URect| rect.max.saturating_sub(rect.min);
            rects.map(|rect| Frame::new(rect.min.into(), size(rect).into())).collect()
        })
    }

    /// Notes which assets have changed, and forgets the frames of layouts that are gone.
    pub fn refresh(&mut self) {
        self.changed_assets.clear();
        self.changed_assets.extend(self.image_events.read().filter_map(changed_asset));
        for event in self.layout_events.read() {
            self.changed_assets.extend(changed_asset(event));
            if let AssetEvent::Removed { id } = event {
                self.packed_frames.remove(id);
            }
        }
    }

    pub fn has_any_news(&self) -> bool {
        !self.changed_assets.is_empty() || self.packed_frames.is_changed()
    }

    pub fn have_images_changed(&self, key: &ArtKey) -> bool {
        key.images().into_iter().flatten().any(|id| self.changed_assets.contains(&id.untyped()))
    }

    /// Whether some art may differ from last frame's.
    pub fn have_changed(&self, key: &ArtKey) -> bool {
        let is_new = |layout: AssetId<TextureAtlasLayout>| {
            self.changed_assets.contains(&layout.untyped()) || self.packed_frames.is_changed()
        };
        self.have_images_changed(key) || key.layout.is_some_and(is_new)
    }
}

/// An image's pixels and size, if the CPU has them and the GPU never writes to them.
fn settled_pixels(image: &Image) -> Option<(&[[u8; 4]], UVec2)> {
    let texture = &image.texture_descriptor;
    let is_rgba = texture.format.remove_srgb_suffix() == TextureFormat::Rgba8Unorm;
    let pixels = image.data.as_ref()?.as_chunks().0;
    let is_whole = pixels.len() as u64 >= image.size().as_u64vec2().element_product();
    (is_rgba && is_whole && !is_written_by_gpu(image)).then_some((pixels, image.size()))
}
