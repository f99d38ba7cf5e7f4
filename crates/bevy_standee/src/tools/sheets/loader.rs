//! From a sheet's file to Bevy's assets.

use std::hash::BuildHasher;
use std::marker::PhantomData;

use bevy::asset::io::Reader;
use bevy::asset::uuid::Uuid;
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::image::ImageSampler;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use standee_sheets::plumbing::{Grid, identity};
use standee_sheets::{Animation, SheetFile, SidedTags};

use super::sheet::Sheet;

/// Other assets are written in JSON, XML and PNG too, so those load by the handle's type alone.
const OWN_EXTENSIONS: &[&str] = &["aseprite", "ase"];

/// How a [`Sheet`] is read. End the literal with `..default()`.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct SheetSettings {
    /// Pixels of exactly this sRGB colour are clear, for art that has no alpha.
    pub color_key: Option<[u8; 3]>,
    /// Cuts a still image into frames of this width and height, counted along rows.
    pub frame_size: Option<[u32; 2]>,
    /// Hangs each frame by its middle. An atlas whose pivots are all there is otherwise taken to
    /// have none, since that is where packers leave them.
    pub center_pivots: bool,
}

#[derive(TypePath)]
pub(super) struct SheetLoader;

impl AssetLoader for SheetLoader {
    type Asset = Sheet;
    type Settings = SheetSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &SheetSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<Sheet> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let path = context.path().clone();
        let mut file = SheetFile::parse(path.path(), &bytes)?;
        while let Some(image) = file.wanted_image().map(identity) {
            let image = AssetPath::from_path_buf(image).with_source(path.source().clone_owned());
            file.supply(context.read_asset_bytes(image).await)?;
        }
        let frame_size = settings.frame_size.filter(|_| file.can_be_cut());
        let mut sheet = file.into_sheet()?;
        for warning in &sheet.warnings {
            warn!("{warning}");
        }
        if frame_size.is_some() {
            let grid = Grid { cell_size: frame_size, ..default() };
            sheet = grid.cut(&sheet).map_err(|cause| format!("{path}: {cause}"))?;
            for warning in &sheet.warnings {
                warn!("{path}: {warning}");
            }
        }
        if let Some(key) = settings.color_key {
            standee_sheets::clear_color(std::sync::Arc::make_mut(&mut sheet.image), key);
        }
        if settings.center_pivots {
            sheet.center_pivots();
        }

        let image = bevy_image(&sheet);
        let is_own = path.get_extension().is_some_and(|own| OWN_EXTENSIONS.contains(&own));
        let (image, layout, unshared_image) = if is_own {
            let layout = TextureAtlasLayout::new_empty(image.size());
            let image = context.add_labeled_asset("image", image);
            (image, context.add_labeled_asset("layout", layout), None)
        } else {
            (uuid_handle(&path, 0), uuid_handle(&path, 0), Some(image))
        };
        let feet = sheet.feet(0..sheet.frames.len() as u32);
        let stills = sheet.names.into_iter().map(|(name, frame)| (name, Animation::still(frame)));
        Ok(Sheet {
            image,
            layouts: [layout, uuid_handle(&path, 1)],
            unshared_image,
            is_shared: false,
            sided: SidedTags::new(&sheet.frames, &sheet.tags),
            frames: sheet.frames,
            by_name: stills.chain(sheet.tags.iter().cloned()).collect(),
            tags: sheet.tags,
            feet: feet.map(Vec2::from),
        })
    }

    fn extensions(&self) -> &[&str] {
        OWN_EXTENSIONS
    }
}

/// A saved scene names an asset by its path, and Bevy finds the loader of a path with a label by
/// the extension alone. So `hero.json#image` couldn't be loaded again, but a UUID needs no loading.
fn uuid_handle<A: Asset>(path: &AssetPath, index: u8) -> Handle<A> {
    let [high, low] =
        [0_u8, 1].map(|half| FixedHasher.hash_one((2 * index + half, path.to_string())));
    Handle::Uuid(Uuid::from_u64_pair(high, low), PhantomData)
}

fn bevy_image(sheet: &standee_sheets::Sheet) -> Image {
    let (width, height) = sheet.image.dimensions();
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let (pixels, format) = (sheet.image.to_vec(), TextureFormat::Rgba8UnormSrgb);
    let mut image = Image::new(size, TextureDimension::D2, pixels, format, default());
    image.sampler = ImageSampler::nearest();
    image
}
