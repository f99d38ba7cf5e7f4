//! The close-up character's component.

use bevy::prelude::*;

use crate::base::components::mirrored;
use crate::base::modes::{Activation, Filter, Quality};

mirrored! {
    /// Gives an entity and its descendants shadow maps of their own, under every sun and the lamps that
    /// light them most. Put it on a glTF scene's root, a mesh or a [`Standee`](crate::Standee). Up to 16 are in use at once.
    #[derive(Component, Clone, Debug, PartialEq, Reflect)]
    #[reflect(Component, Clone, Debug, Default, PartialEq)]
    #[type_path = "bevy_standee::character"]
    #[require(Transform, Visibility)]
    pub struct UniqueShadow mirrors standee::UniqueShadow {
        /// Texels along the map's side, 256 to 8192. It is halved as the character shrinks on screen,
        /// or when the budget runs short. Default 2048.
        pub resolution: u32,
        /// How edges are smoothed. Default [`Filter::Pcss`].
        pub filter: Filter,
        /// Samples for [`Filter::Pcss`].
        pub quality: Quality,
        /// Casters further toward the sun count as this far, which caps the penumbra. Default 100 m.
        pub max_blocker_distance: f32,
        /// Whether the map also captures what lies between the focus and the sun. If not, it draws
        /// fewer casters, and the sun's own map supplies those shadows. Default true.
        pub outside_casters: bool,
        /// How many of the casting lamps that light it most give it a map too, up to 4. Default 2.
        pub lamps: u32,
        /// When it is in use.
        pub activation: Activation,
        /// [`Activation::Auto`] fades it out over the last quarter of this distance from the camera.
        pub max_distance: Option<f32>,
        /// [`Activation::Auto`] has faded it out when the focus is this share of the picture's height.
        /// Default 0.04.
        pub min_screen_share: f32,
        /// Multiplies the screen share when characters compete for maps or memory. Default 1.
        pub priority: f32,
    } own {
        /// What the map covers.
        pub focus: Focus,
    }
}

/// The part of a character that its [`UniqueShadow`] covers.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Focus {
    /// All of its visible meshes and sprites, as they are posed.
    #[default]
    Whole,
    /// A ball, such as one around the head.
    Sphere {
        /// The [`Name`] of the descendant at its middle, or `None` for the middle of the whole.
        node: Option<String>,
        /// Moves the middle by metres along that node's axes, or else the character's.
        offset: Vec3,
        /// Its radius.
        radius: f32,
    },
    /// A ball around any entity, such as a bone.
    Entity {
        /// What is at its middle.
        entity: Entity,
        /// Moves the middle by metres along that entity's axes.
        offset: Vec3,
        /// Its radius.
        radius: f32,
    },
}

impl Focus {
    /// A ball around the descendant with this [`Name`].
    pub fn around(node: impl Into<String>, radius: f32) -> Self {
        Self::Sphere { node: Some(node.into()), offset: Vec3::ZERO, radius }
    }

    /// A ball around an entity.
    pub fn on(entity: Entity, radius: f32) -> Self {
        Self::Entity { entity, offset: Vec3::ZERO, radius }
    }
}

impl Default for UniqueShadow {
    fn default() -> Self {
        standee::UniqueShadow::default().into()
    }
}

impl From<standee::UniqueShadow> for UniqueShadow {
    fn from(shadow: standee::UniqueShadow) -> Self {
        Self::mirroring(&shadow, Focus::Whole)
    }
}

impl UniqueShadow {
    pub(super) fn to_settings(&self) -> standee::UniqueShadow {
        let mut shadow = standee::UniqueShadow::default();
        self.write_mirrored(&mut shadow);
        shadow
    }
}
