//! What the user has changed, as keys of the scene file.

use standee_scene::{CloseUp, Scene, settings::SUN_SHADOW};

use super::assignments::{self, Assignment, changed};
use super::look::Look;
use super::matches::Matches;
use super::text::Change;

/// One value to write.
pub struct Edit {
    pub(super) place: Place,
    pub(super) assignment: Assignment,
}

/// A table of settings. Meshes and sprites are each counted from 0.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Sun,
    SunShadow,
    MeshCloseUp(usize),
    Sprite(usize),
    SpriteCloseUp(usize),
}

/// What `tuned` has changed. It is lazy, so asking whether there is any is cheap in a crowd.
pub fn edits<'a>(as_read: &'a Scene, tuned: &'a Scene) -> impl Iterator<Item = Edit> + 'a {
    let meshes = (0..as_read.meshes.len()).map(Place::MeshCloseUp);
    let sprites = (0..as_read.sprites.len())
        .flat_map(|index| [Place::Sprite(index), Place::SpriteCloseUp(index)]);
    let places = [Place::Sun, Place::SunShadow].into_iter();
    places.chain(meshes).chain(sprites).filter(|place| place.may_differ(as_read, tuned)).flat_map(
        |place| {
            let mut old = place.assignments(as_read);
            let implied = place.implied_change(as_read, tuned);
            for assignment in old.iter_mut().filter(|old| Some(old.key) == implied) {
                assignment.rust.clear();
            }
            changed(old, place.assignments(tuned)).map(move |assignment| Edit { place, assignment })
        },
    )
}

impl Edit {
    pub fn change(self) -> Change {
        Change { table: self.place.table(), key: self.assignment.key, value: self.assignment.toml }
    }

    /// Why `new`, a later reading with the user's settings carried over, lacks this one, if it does.
    pub fn loss(&self, old: &Scene, new: &Scene, matches: &Matches) -> Option<String> {
        let Assignment { key, rust, toml, .. } = &self.assignment;
        let is_kept = |now: &Assignment| now.key == *key && now.rust == *rust;
        let cause = match self.place.followed(matches) {
            Some(place) if place.assignments(new).iter().any(is_kept) => return None,
            Some(_) => "the file changed it too",
            None => "the object is gone, or can't be told from another",
        };
        let owner = self.place.owner(old);
        Some(format!("{key} = {toml} on {owner}: {cause}"))
    }
}

impl Place {
    /// Dotted, as `--set` takes it.
    pub fn table(self) -> String {
        match self {
            Self::Sun => "sun".into(),
            Self::SunShadow => "sun.shadow".into(),
            Self::MeshCloseUp(index) => format!("mesh.{index}.unique_shadow"),
            Self::Sprite(index) => format!("sprite.{index}"),
            Self::SpriteCloseUp(index) => format!("sprite.{index}.unique_shadow"),
        }
    }

    fn owner(self, scene: &Scene) -> String {
        match self {
            Self::Sun | Self::SunShadow => "the sun".into(),
            Self::MeshCloseUp(index) => format!("{}'s unique shadow", scene.meshes[index].name),
            Self::Sprite(index) => scene.sprites[index].name.clone(),
            Self::SpriteCloseUp(index) => format!("{}'s unique shadow", scene.sprites[index].name),
        }
    }

    fn followed(self, matches: &Matches) -> Option<Self> {
        match self {
            Self::Sun | Self::SunShadow => Some(self),
            Self::MeshCloseUp(index) => matches.meshes[index].map(Self::MeshCloseUp),
            Self::Sprite(index) => matches.sprites[index].map(Self::Sprite),
            Self::SpriteCloseUp(index) => matches.sprites[index].map(Self::SpriteCloseUp),
        }
    }

    fn close_up(self, scene: &Scene) -> Option<&CloseUp> {
        match self {
            Self::Sun | Self::SunShadow | Self::Sprite(_) => None,
            Self::MeshCloseUp(index) => scene.meshes[index].unique_shadow.as_ref(),
            Self::SpriteCloseUp(index) => scene.sprites[index].unique_shadow.as_ref(),
        }
    }

    fn assignments(self, scene: &Scene) -> Vec<Assignment> {
        match self {
            Self::Sun => assignments::of_sun(&scene.sun),
            Self::SunShadow => assignments::of_table(SUN_SHADOW, scene.sun.shadow),
            Self::Sprite(index) => assignments::of_sprite(Look::of(&scene.sprites[index])),
            Self::MeshCloseUp(_) | Self::SpriteCloseUp(_) => {
                assignments::of_close_up(self.close_up(scene).unwrap_or(&CloseUp::default()))
            }
        }
    }

    /// A quick test, which spares writing out the settings of every object.
    fn may_differ(self, old: &Scene, new: &Scene) -> bool {
        match self {
            Self::Sun | Self::SunShadow => true,
            Self::Sprite(index) => Look::of(&old.sprites[index]) != Look::of(&new.sprites[index]),
            Self::MeshCloseUp(_) | Self::SpriteCloseUp(_) => {
                self.close_up(new).is_some() && self.close_up(old) != self.close_up(new)
            }
        }
    }

    /// A key that must be written because another has changed, whatever its own value.
    fn implied_change(self, old: &Scene, new: &Scene) -> Option<&'static str> {
        match self {
            Self::Sun => None,
            // The file may list only as many splits as it needed.
            Self::SunShadow => {
                let [old, new] = [old.sun.shadow, new.sun.shadow];
                (new.splits.is_some() && new.cascades > old.cascades).then_some("splits")
            }
            // The caster's default depends on the billboard.
            Self::Sprite(index) => {
                (old.sprites[index].billboard != new.sprites[index].billboard).then_some("caster")
            }
            // A table of nothing but defaults must still come into being.
            Self::MeshCloseUp(_) | Self::SpriteCloseUp(_) => {
                self.close_up(old).is_none().then_some("activation")
            }
        }
    }
}
