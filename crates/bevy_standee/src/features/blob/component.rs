//! The blob's component.

use bevy::prelude::*;

use crate::base::components::mirrored;

mirrored! {
    /// A soft dark spot on the first floor below an entity, which shows where a jump will land.
    /// The 32 that are largest on screen are drawn, while a sun casts shadows.
    #[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
    #[reflect(Component, Clone, Debug, Default, PartialEq)]
    #[type_path = "bevy_standee::sprite"]
    #[require(Transform, Visibility)]
    pub struct Blob mirrors standee::Blob {
        /// Where the spot has faded to nothing. Default 0.5 m.
        pub radius: f32,
        /// How far down it looks for a floor. Default 4 m.
        pub reach: f32,
        /// The share of the light that its middle takes away. Default 0.6.
        pub strength: f32,
    } own {}
}

impl Default for Blob {
    fn default() -> Self {
        standee::Blob::new(Vec3::ZERO, 0.5).into()
    }
}

impl From<standee::Blob> for Blob {
    fn from(blob: standee::Blob) -> Self {
        Self::mirroring(&blob)
    }
}

impl Blob {
    pub(super) fn below(self, world_position: Vec3) -> standee::Blob {
        let mut blob = standee::Blob::new(world_position, self.radius);
        self.write_mirrored(&mut blob);
        blob
    }
}
