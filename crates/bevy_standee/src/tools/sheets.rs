//! Sprites that play sheets, behind the `sheets` feature.

mod loader;

use bevy::asset::HandleTemplate;
use bevy::prelude::*;

use crate::base::StandeeSystems;
use crate::base::components::templated;
use crate::sprites::Standee;

pub use loader::{Sheet, SheetSettings};

templated! {
    /// Takes a [`Standee`]'s image and frames from a [`Sheet`], once it has loaded. Until then, and if
    /// it fails to, nothing is drawn unless the sprite has an image of its own. An image that you
    /// swap in afterwards stays.
    ///
    /// A layer whose `shows` is `None` or its parent's plays in step with its parent.
    #[derive(Component, Clone, Debug, PartialEq, Reflect)]
    #[reflect(Component, Clone, Debug, Default, PartialEq)]
    #[type_path = "bevy_standee::sheets"]
    #[require(Standee, Playhead)]
    pub struct SheetSprite as SheetSpriteTemplate {
        /// The art.
        pub sheet: Handle<Sheet> => HandleTemplate<Sheet>,
        /// A tag to loop, or the name of a frame or slice to hold. It starts again when the name
        /// changes. `None` leaves the [`TextureAtlas::index`] to you.
        pub shows: Option<String>,
        /// Sets [`Standee::pivot`] to the middle of the art's lowest pixels.
        pub stands_on_feet: bool,
        /// How many times faster than its file says a tag plays. Default 1.
        pub speed: f32,
        /// Plays the tag once, and holds its last frame.
        pub once: bool,
        /// Holds the frame that it has reached.
        pub paused: bool,
    }
}

impl Default for SheetSprite {
    fn default() -> Self {
        Self {
            sheet: default(),
            shows: None,
            stands_on_feet: false,
            speed: 1.0,
            once: false,
            paused: false,
        }
    }
}

impl SheetSprite {
    /// Shows a sheet's first frame.
    pub fn new(sheet: Handle<Sheet>) -> Self {
        Self { sheet, ..default() }
    }

    /// Sets [`shows`](Self::shows).
    #[must_use]
    pub fn showing(self, name: impl Into<String>) -> Self {
        Self { shows: Some(name.into()), ..self }
    }
}

/// How far a [`SheetSprite`] has played.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
#[type_path = "bevy_standee::sheets"]
pub struct Playhead {
    name: Option<String>,
    /// Into the tag, counting every loop.
    seconds: f64,
    frame: usize,
    has_ended: bool,
    /// The sheet's image that the sprite was last given.
    #[reflect(ignore)]
    given_image: Option<AssetId<Image>>,
}

impl Playhead {
    /// The sheet's frame that shows, before any directions.
    pub fn frame(&self) -> usize {
        self.frame
    }

    /// Whether a tag that plays once has reached its end.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Plays the tag again from its start.
    pub fn restart(&mut self) {
        (self.seconds, self.has_ended) = (0.0, false);
    }
}

/// Triggered on a [`SheetSprite`] when its tag reaches its end: once, or at each loop.
#[derive(EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TagEnded {
    /// The sprite.
    pub entity: Entity,
    /// The tag's name.
    pub tag: String,
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (loader::share_parts, advance, follow_parents, show).chain();
    app.init_asset::<Sheet>()
        .register_asset_loader(loader::SheetLoader)
        .register_type::<SheetSprite>()
        .register_type::<Playhead>()
        .add_systems(PostUpdate, systems.in_set(StandeeSystems::Play));
}

fn advance(
    commands: ParallelCommands,
    time: Res<Time>,
    sheets: Res<Assets<Sheet>>,
    mut sprites: Query<(Entity, &SheetSprite, &mut Playhead)>,
) {
    sprites.par_iter_mut().for_each(|(entity, sprite, mut playhead)| {
        let Some(sheet) = sheets.get(&sprite.sheet) else {
            return;
        };
        let animation = sprite.shows.as_ref().and_then(|name| sheet.animations.get(name));
        if playhead.name != sprite.shows {
            playhead.name.clone_from(&sprite.shows);
            playhead.restart();
            if let (Some(name), None) = (&sprite.shows, animation) {
                let file = sprite.sheet.path().map(ToString::to_string);
                let file = file.unwrap_or("A sheet".into());
                warn!("{file} has no tag, frame or slice named `{name}`.");
            }
            return;
        }
        playhead.has_ended &= sprite.once;
        let step = time.delta_secs_f64() * f64::from(sprite.speed);
        let is_playing = !sprite.paused && !playhead.has_ended && step.is_finite();
        let Some((name, animation)) = sprite.shows.as_ref().zip(animation).filter(|_| is_playing)
        else {
            return;
        };
        let length = f64::from(animation.seconds());
        let loops_before = (playhead.seconds.abs() / length).floor();
        playhead.seconds += step;
        if (playhead.seconds.abs() / length).floor() > loops_before {
            playhead.has_ended = sprite.once;
            let tag = name.clone();
            commands.command_scope(|mut commands| commands.trigger(TagEnded { entity, tag }));
        }
    });
}

/// Gives a layer its parent's place in the tag, however late it was equipped.
fn follow_parents(
    layers: Query<(Entity, &ChildOf, &SheetSprite, &Standee)>,
    mut playheads: Query<&mut Playhead>,
) {
    for (entity, child_of, sprite, standee) in &layers {
        if standee.layer > 0
            && let Ok([mut own, parents]) = playheads.get_many_mut([entity, child_of.parent()])
            && (sprite.shows.is_none() || sprite.shows == parents.name)
        {
            own.name.clone_from(&parents.name);
            (own.seconds, own.has_ended) = (parents.seconds, parents.has_ended);
        }
    }
}

fn show(
    sheets: Res<Assets<Sheet>>,
    mut sprites: Query<(&SheetSprite, &mut Playhead, &mut Standee)>,
) {
    sprites.par_iter_mut().for_each(|(sprite, mut playhead, mut standee)| {
        let has_no_image = standee.image == Handle::default();
        let Some(sheet) = sheets.get(&sprite.sheet) else {
            // Bevy's default image is white. With a layout that has no frames, it isn't drawn.
            if has_no_image && standee.texture_atlas.is_none() {
                standee.texture_atlas = Some(default());
            }
            return;
        };
        let shown = standee.texture_atlas.as_ref();
        let animation = playhead.name.as_ref().and_then(|name| sheet.animations.get(name));
        let frame = animation.and_then(|animation| match playhead.has_ended {
            true if sprite.speed < 0.0 => animation.frames().next(),
            true => animation.frames().last(),
            false => Some(animation.frame_at(playhead.seconds as f32)),
        });
        let index = frame.map_or(shown.map_or(0, |atlas| atlas.index), |frame| frame as usize);
        playhead.frame = index;

        // Only a sprite that is written to gets packed and uploaded again.
        if shown.map(|atlas| (&atlas.layout, atlas.index)) != Some((&sheet.layout, index)) {
            let layout = sheet.layout.clone();
            standee.texture_atlas = Some(TextureAtlas { layout, index });
        }
        if sprite.stands_on_feet && sheet.feet.is_some() && standee.pivot != sheet.feet {
            standee.pivot = sheet.feet;
        }
        if playhead.given_image.replace(sheet.image.id()) != Some(sheet.image.id()) || has_no_image
        {
            standee.image = sheet.image.clone();
        }
    });
}
