//! An object's request for a unique shadow.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use standee::{Aabb, Character, Focus, Sun, UniqueShadow};

/// An object's `unique_shadow` table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CloseUp {
    /// The map's settings.
    pub shadow: UniqueShadow,
    /// What the map covers unless `focus` picks another volume.
    pub volume: FocusVolume,
    /// Volumes to switch between.
    pub foci: BTreeMap<String, FocusVolume>,
    /// The name of one of `foci`.
    pub focus: Option<String>,
}

/// The part of an object that its unique shadow covers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FocusVolume {
    /// `None` fits the posed object.
    pub radius: Option<f32>,
    /// The node that `radius` is measured from, rather than the object's centre.
    pub node: Option<String>,
    /// Metres along the object's axes. It turns with the object, and as the node turns from its first pose.
    pub offset: Vec3,
}

impl CloseUp {
    /// The volume in use.
    pub fn chosen(&self) -> &FocusVolume {
        self.focus.as_ref().and_then(|name| self.foci.get(name)).unwrap_or(&self.volume)
    }

    /// `None` if the object has nothing to show. `turn` takes the offset to the world.
    pub(crate) fn character(
        &self,
        object: usize,
        origin: Vec3,
        (turn, node_position): (Quat, Option<Vec3>),
        world_points: impl Iterator<Item = Vec3> + Clone,
        sun: &Sun,
    ) -> Option<Character> {
        let volume = self.chosen();
        let offset = turn * volume.offset;
        let world_bounds = Some(Aabb::around(world_points.clone())).filter(Aabb::is_valid)?;
        let focus = match volume.radius {
            Some(radius) => {
                let center = node_position.unwrap_or(world_bounds.center().into());
                Focus::Sphere { center: (center + offset).into(), radius }
            }
            None => Focus::around(world_points.map(|point| point + offset), sun.toward_sun),
        };
        let mut character = Character::new(object as u64, focus, self.shadow);
        (character.world_bounds, character.origin) = (Some(world_bounds), origin.into());
        Some(character)
    }
}
