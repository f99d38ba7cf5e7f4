//! Sprites that play sheets, behind the `sheets` feature.

mod loader;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;

use crate::{Standee, StandeeSystems};

pub use loader::{Sheet, SheetSettings};

/// Takes a [`Standee`]'s image and frames from a [`Sheet`], once it has loaded. Until then, and if
/// it fails to, nothing is drawn unless the sprite has an image of its own.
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

pub(crate) fn plugin(app: &mut App) {
    let systems = (loader::share_parts, play).chain().after(AssetEventSystems);
    app.init_asset::<Sheet>()
        .register_asset_loader(loader::SheetLoader)
        .register_type::<SheetSprite>()
        .add_systems(PostUpdate, systems.before(StandeeSystems::PackSprites));
}

fn play(
    time: Res<Time>,
    sheets: Res<Assets<Sheet>>,
    mut sprites: Query<(&SheetSprite, &mut Playhead, &mut Standee)>,
) {
    (sprites.par_iter_mut()).for_each(|(sprite, mut playhead, mut standee)| {
        let Some(sheet) = sheets.get(&sprite.sheet) else {
            // Bevy's default image is white. With a layout that has no frames, it isn't drawn.
            if standee.image == Handle::default() && standee.texture_atlas.is_none() {
                standee.texture_atlas = Some(default());
            }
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
