//! What lies between a receiver and a light.

use standee_pose::Cast;

use crate::bvh::{Bvh, Ray};
use crate::cards::Card;
use crate::meshes::Meshes;

/// All that casts for one light, as one camera has turned it.
#[derive(Clone, Copy)]
pub(crate) struct Casters<'a> {
    pub meshes: &'a Meshes<'a>,
    pub mesh_cards: &'a Meshes<'a>,
    pub sprites: &'a Bvh<Card<'a>>,
    /// The objects that don't cast for it.
    pub ignored: &'a [usize],
    /// Whether half-clear meshes cast all or nothing, as under the hard filter.
    pub cuts_half_clear: bool,
}

/// The most that each half-clear object stops. The layers of one fade as one.
#[derive(Default)]
struct Veils(Vec<(usize, f64)>);

impl Veils {
    /// Returns whether it stops all light.
    fn add(&mut self, object: usize, share: f64) -> bool {
        match self.0.iter_mut().find(|seen| seen.0 == object) {
            Some(seen) => seen.1 = seen.1.max(share),
            None if share > 0.0 && share < 1.0 => self.0.push((object, share)),
            None => (),
        }
        share >= 1.0
    }
}

impl Casters<'_> {
    /// What passes along the first `reach` metres of a ray from a point of the object `own`.
    pub fn transmission(&self, own: usize, ray: Ray, reach: f64) -> f64 {
        let mut veils = Veils::default();
        let mut stops = |object, share| !self.ignored.contains(&object) && veils.add(object, share);
        let of_mesh = |share: f64| {
            if self.cuts_half_clear { share.round() } else { share }
        };
        let is_stopped = self.meshes.stop(ray, reach, |object, cast, share| {
            (object, cast) != (own, Cast::NotOnSelf) && stops(object, of_mesh(share))
        }) || self
            .mesh_cards
            .stop(ray, reach, |object, _, share| object != own && stops(object, of_mesh(share)))
            || self.sprites.any(ray, |card| {
                card.object != own && stops(card.object, card.stopped_share(ray, reach))
            });
        f64::from(!is_stopped) * veils.0.iter().map(|seen| 1.0 - seen.1).product::<f64>()
    }
}
