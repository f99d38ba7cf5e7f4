//! Sprites that play sheets, behind the `sheets` feature.

mod loader;
mod sheet;

use bevy::asset::{AssetEventSystems, HandleTemplate};
use bevy::prelude::*;
use standee_sheets::Animation;

use crate::base::StandeeSystems;
use crate::base::components::templated;
use crate::sprites::{Directions, Standee};

pub use loader::SheetSettings;
pub use sheet::Sheet;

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
        /// changes. A name such as `walk` stands for the tags `walk-down`, `walk_left`, `WalkUp` and so
        /// on, and the sprite's heading picks among them. `None` leaves the [`TextureAtlas::index`] to you.
        pub shows: Option<String>,
        /// Sets [`Standee::pivot`] to the middle of the art's lowest pixels.
        pub stands_on_feet: bool,
        /// How many times faster than its file says a tag plays. Default 1.
        pub speed: f32,
        /// Plays the tag once, and holds its last frame.
        pub once: bool,
        /// Holds the frame that it has reached.
        pub paused: bool,
        /// The tags, and the frames counted within them from 0, that trigger [`FrameReached`].
        pub cues: Vec<(String, usize)>,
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
            cues: Vec::new(),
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

    /// Adds some frames of a tag to its [`cues`](Self::cues).
    #[must_use]
    pub fn cueing(mut self, tag: &str, frames: impl IntoIterator<Item = usize>) -> Self {
        self.cues.extend(frames.into_iter().map(|frame| (tag.into(), frame)));
        self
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
    /// While a tag's sides stand in for the sprite's own directions, those.
    own_directions: Option<Option<Directions>>,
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

/// Triggered on a [`SheetSprite`] when it comes to one of its [`cues`](SheetSprite::cues), or past it in
/// a slow frame: a footstep or a hit.
#[derive(EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FrameReached {
    /// The sprite.
    pub entity: Entity,
    /// The name that it shows.
    pub tag: String,
    /// The frame, counted within that from 0.
    pub frame: usize,
}

pub(crate) fn plugin(app: &mut App) {
    let systems = (advance, follow_parents, show).chain();
    app.init_asset::<Sheet>()
        .register_asset_loader(loader::SheetLoader)
        .register_type::<SheetSprite>()
        .register_type::<Playhead>()
        // So that the GPU gets a new sheet's image in the frame that first shows it.
        .add_systems(PostUpdate, sheet::share_parts.before(AssetEventSystems))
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
        let animation = sprite.shows.as_ref().and_then(|name| sheet.animation(name));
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
        let start = playhead.seconds / length;
        playhead.seconds += step;
        let most = if sprite.once { loops_before + 1.0 } else { f64::INFINITY };
        let end = (playhead.seconds / length).clamp(-most, most);
        for (tag, frame) in sprite.cues.iter().filter(|cue| cue.0 == *name).cloned() {
            if comes_to(animation.first_side(), frame, start, end) {
                commands.command_scope(|mut own| own.trigger(FrameReached { entity, tag, frame }));
            }
        }
        if (playhead.seconds.abs() / length).floor() > loops_before {
            playhead.has_ended = sprite.once;
            let tag = name.clone();
            commands.command_scope(|mut commands| commands.trigger(TagEnded { entity, tag }));
        }
    });
}

/// Whether it enters a frame between two places in its tag, which are counted in loops. Backward, it
/// enters at the frame's end.
fn comes_to(animation: &Animation, frame: usize, start: f64, end: f64) -> bool {
    let mut edges = std::iter::once(0.0).chain(animation.end_shares()).skip(frame);
    let (Some(first), Some(last)) = (edges.next(), edges.next()) else { return false };
    let (edge, way) = if end < start { (last, -1.0) } else { (first, 1.0) };
    (way * (start - edge)).ceil() < way * (end - edge)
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
        let Some(sheet) = sheets.get(&sprite.sheet).filter(|sheet| sheet.is_shared) else {
            // Bevy's default image is white. With a layout that has no frames, it isn't drawn.
            if has_no_image && standee.texture_atlas.is_none() {
                standee.texture_atlas = Some(default());
            }
            return;
        };
        let shown = standee.texture_atlas.as_ref();
        let animation = playhead.name.as_ref().and_then(|name| sheet.animation(name));
        let frame_of = |animation: &Animation| match playhead.has_ended {
            true if sprite.speed < 0.0 => animation.frames().next(),
            true => animation.frames().last(),
            false => Some(animation.frame_at(playhead.seconds as f32)),
        };
        let had_sides = playhead.own_directions.is_some();
        let held = shown.map_or(0, |atlas| if had_sides { playhead.frame } else { atlas.index });
        let [index, frame] = [animation, animation.map(Animation::first_side)]
            .map(|own| own.and_then(frame_of).map_or(held, |frame| frame as usize));
        playhead.frame = frame;

        // Only a sprite that is written to gets packed and uploaded again.
        let sides = animation.and_then(Animation::directions);
        let layout = &sheet.layouts[usize::from(sides.is_some())];
        if shown.map(|atlas| (&atlas.layout, atlas.index)) != Some((layout, index)) {
            standee.texture_atlas = Some(TextureAtlas { layout: layout.clone(), index });
        }
        let directions = match sides {
            Some(sides) => {
                playhead.own_directions.get_or_insert(standee.directions);
                Some(Directions::from_core(sides, standee.directions))
            }
            None => playhead.own_directions.take().unwrap_or(standee.directions),
        };
        if standee.directions != directions {
            standee.directions = directions;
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
