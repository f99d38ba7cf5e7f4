//! Finding where a sprite is dark only because its turned caster has gone into a wall.
//!
//! With [`Lookup::Caster`] the tracer looks up the shadow inside the wall too, so the two pictures
//! agree, and yet a person sees a dark band on a sprite that stands in the sun.

use glam::UVec2;
use standee::{Lookup, Plan};
use standee_pose::Pose;

use crate::bvh::Ray;
use crate::sunlight::Sunlight;
use crate::view::{Receiver, View};

/// Each camera's view of the sprites, if they looked up their shadows where they are drawn.
pub(super) struct Burial<'a>(Vec<View<'a>>);

impl<'a> Burial<'a> {
    /// The pose with [`Lookup::Drawn`] on every sprite, unless it is so already.
    pub fn pose(pose: &Pose) -> Option<Pose> {
        let mut sprites = pose.crowds.iter().flat_map(|crowd| &crowd.sprites);
        sprites.any(|sprite| sprite.lookup != Lookup::Drawn).then(|| {
            let mut pose = pose.clone();
            let sprites = pose.crowds.iter_mut().flat_map(|crowd| &mut crowd.sprites);
            sprites.for_each(|sprite| sprite.lookup = Lookup::Drawn);
            pose
        })
    }

    pub fn new(as_drawn: Option<&'a Pose>, size: [u32; 2], plans: &[&Plan]) -> Self {
        let views = as_drawn.into_iter().flat_map(|pose| {
            (0..pose.viewpoints.len()).map(move |camera| {
                let mirrored = plans.get(camera).map(|plan| plan.casters_mirrored());
                View::new(pose, camera, size, mirrored)
            })
        });
        Self(views.collect())
    }

    /// Whether a sprite's pixel is in the sun where it is drawn, and a mesh stands between there and
    /// where it is `looked_up`. A shadow that merely falls elsewhere on the card is right.
    pub fn hides(
        &self,
        sunlight: &Sunlight,
        camera: usize,
        pixel: (u32, u32),
        looked_up: &Receiver,
    ) -> bool {
        let Some(view) = self.0.get(camera) else {
            return false;
        };
        let drawn = view.receiver(sunlight.meshes, UVec2::from(pixel).into());
        drawn.is_some_and(|drawn| {
            let origin = drawn.position;
            let (direction, length) = (looked_up.position - origin).normalize_and_length();
            length > 0.0
                && sunlight.meshes.block(Ray { origin, direction }, length)
                && Sunlight { view, ..*sunlight }.unblocked(&drawn) == 1.0
        })
    }
}
