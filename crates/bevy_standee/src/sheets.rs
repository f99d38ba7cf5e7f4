//! Aseprite files and atlases' JSON as assets, behind the `sheets` feature.

use bevy::asset::io::Reader;
use bevy::asset::{AssetEventSystems, AssetLoader, AssetPath, LoadContext};
use bevy::image::ImageSampler;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use standee::Frame;
use standee_scene::Animation;

use crate::{PackedFrames, Standee, StandeeSystems};

/// An `.aseprite` or `.ase` file, or the JSON of an Aseprite or TexturePacker atlas.
#[derive(Asset, Clone, Debug, TypePath)]
pub struct Sheet {
    image: Handle<Image>,
    layout: Handle<TextureAtlasLayout>,
    frames: Vec<Frame>,
    /// Tags, and named frames and slices as loops of one.
    animations: HashMap<String, Animation>,
    feet: Option<Vec2>,
}

/// Takes a [`Standee`]'s image and frames from a [`Sheet`], once it has loaded.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Standee, Playhead)]
pub struct SheetSprite {
    /// The art.
    pub sheet: Handle<Sheet>,
    /// A tag to loop, or the name of a frame or slice to hold. It starts again when the name
    /// changes. `None` leaves the [`TextureAtlas::index`] to you.
    pub shows: Option<String>,
    /// Sets [`Standee::pivot`] to the middle of the art's lowest pixels.
    pub stands_on_feet: bool,
}

impl SheetSprite {
    /// Shows a sheet's first frame.
    pub fn new(sheet: Handle<Sheet>) -> Self {
        Self { sheet, ..default() }
    }

    /// Sets [`shows`](Self::shows).
    #[must_use]
    pub fn showing(self, name: impl Into<String>) -> Self {
        Self {
            shows: Some(name.into()),
            ..self
        }
    }
}

#[derive(Component, Clone, Default)]
struct Playhead {
    name: Option<String>,
    seconds: f64,
}

#[derive(TypePath)]
struct SheetLoader;

impl AssetLoader for SheetLoader {
    type Asset = Sheet;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Sheet> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let path = context.path().clone();
        let mut image_bytes = Vec::new();
        if let Some(image) = standee_scene::Sheet::atlas_image(path.path(), &bytes) {
            let image = AssetPath::from_path_buf(image).with_source(path.source().clone_owned());
            image_bytes = context.read_asset_bytes(image).await?;
        }
        let sheet = standee_scene::Sheet::from_bytes(path.path(), &bytes, &image_bytes)?;

        let (width, height) = sheet.image.dimensions();
        let size = Extent3d {
            width,
            height,
            depth_or_array_layers: 1,
        };
        let format = TextureFormat::Rgba8UnormSrgb;
        let pixels = sheet.image.to_vec();
        let mut image = Image::new(size, TextureDimension::D2, pixels, format, default());
        image.sampler = ImageSampler::nearest();
        let layout = TextureAtlasLayout::new_empty(image.size());
        let feet = sheet.feet(0..sheet.frames.len() as u32);
        let stills = (sheet.names.into_iter()).map(|(name, frame)| (name, Animation::still(frame)));
        Ok(Sheet {
            image: context.add_labeled_asset("image", image),
            layout: context.add_labeled_asset("layout", layout),
            frames: sheet.frames,
            animations: stills.chain(sheet.tags).collect(),
            feet: feet.map(Vec2::from),
        })
    }

    /// JSON is left out, since other assets are written in it too. It loads by the handle's type.
    fn extensions(&self) -> &[&str] {
        &["aseprite", "ase"]
    }
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (share_frames, play).after(AssetEventSystems);
    app.init_asset::<Sheet>()
        .register_asset_loader(SheetLoader)
        .register_type::<SheetSprite>()
        .add_systems(PostUpdate, systems.before(StandeeSystems::PackSprites));
}

fn share_frames(
    mut events: MessageReader<AssetEvent<Sheet>>,
    sheets: Res<Assets<Sheet>>,
    mut packed_frames: ResMut<PackedFrames>,
) {
    for event in events.read() {
        if let AssetEvent::Added { id } | AssetEvent::Modified { id } = *event
            && let Some(sheet) = sheets.get(id)
        {
            packed_frames.insert(sheet.layout.id(), sheet.frames.clone());
        }
    }
}

fn play(
    time: Res<Time>,
    sheets: Res<Assets<Sheet>>,
    mut sprites: Query<(&SheetSprite, &mut Playhead, &mut Standee)>,
) {
    (sprites.par_iter_mut()).for_each(|(sprite, mut playhead, mut standee)| {
        let Some(sheet) = sheets.get(&sprite.sheet) else {
            return;
        };
        let animation = (sprite.shows.as_ref()).and_then(|name| sheet.animations.get(name));
        if playhead.name == sprite.shows {
            playhead.seconds += time.delta_secs_f64();
        } else {
            (playhead.name, playhead.seconds) = (sprite.shows.clone(), 0.0);
            if let (Some(name), None) = (&sprite.shows, animation) {
                let file = sprite.sheet.path().map(ToString::to_string);
                let file = file.unwrap_or("A sheet".into());
                warn!("{file} has no tag, frame or slice named `{name}`.");
            }
        }

        let shown = standee.texture_atlas.as_ref();
        let index = match animation {
            Some(animation) => animation.frame_at(playhead.seconds as f32) as usize,
            None => shown.map_or(0, |atlas| atlas.index),
        };
        let pivot = (sheet.feet.filter(|_| sprite.stands_on_feet)).or(standee.pivot);
        // Only a sprite that is written to gets packed and uploaded again.
        if shown.map(|atlas| (&atlas.layout, atlas.index)) != Some((&sheet.layout, index))
            || pivot != standee.pivot
        {
            let layout = sheet.layout.clone();
            standee.texture_atlas = Some(TextureAtlas { layout, index });
            (standee.image, standee.pivot) = (sheet.image.clone(), pivot);
        }
    });
}
