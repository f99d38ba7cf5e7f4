//! How much of the casting lamps' light reaches a point.

use glam::{DVec2, DVec3};
use standee::Filter;
use standee_pose::Light;

use crate::bvh::Ray;
use crate::casters::{Casters, Path};
use crate::disc;
use crate::lighting::{Exposure, Lighting};
use crate::receiver::{Probe, Receiver};

/// The view fades to white where lamps give less than this share of what one gives at 1 m.
const FAINT: f64 = 0.001;

/// A casting lamp, and what casts for it.
pub(crate) struct Lamp<'a> {
    pub light: &'a Light,
    pub casters: Casters<'a>,
}

/// The lamps, as one camera's picture receives them.
pub(crate) struct Lamplight<'a> {
    pub lamps: Vec<Lamp<'a>>,
    /// For each object, the filter of its unique shadow, if it has one.
    pub own_filters: Vec<Option<Filter>>,
}

impl Lighting for Lamplight<'_> {
    fn unblocked(&self, row: &[Option<&Receiver>]) -> Vec<f64> {
        let through =
            |x: usize, place| row[x].map_or(1.0, |receiver| self.mean(receiver, place, None));
        match self.has_penumbrae() {
            true => disc::means_along_row(row.len(), through),
            false => (0..row.len()).map(|x| through(x, DVec2::ZERO)).collect(),
        }
    }

    /// Only a character's own maps know a lamp's size. Elsewhere a point's edge is as right.
    fn probe(&self, receiver: &Receiver, probe: Probe) -> f64 {
        let through = |place| self.mean(receiver, place, Some(probe));
        if self.asks_for_penumbrae(receiver) { disc::mean(through) } else { through(DVec2::ZERO) }
    }

    fn asks_for_penumbrae(&self, receiver: &Receiver) -> bool {
        self.has_penumbrae() && self.own_filters[receiver.object] == Some(Filter::Pcss)
    }

    /// A lamp is so bright nearby that shadows show even on a floor that it grazes.
    fn exposure(&self, _: &Receiver) -> Exposure {
        Exposure { lit: 1.0, strength: 1.0, weight: 1.0 }
    }
}

impl Lamplight<'_> {
    fn has_penumbrae(&self) -> bool {
        self.lamps.iter().any(|lamp| lamp.light.radius > 0.0)
    }

    /// The share that nothing blocks, from a place on each lamp's disc. Each lamp counts by what it
    /// would give the receiver.
    fn mean(&self, receiver: &Receiver, place: DVec2, probe: Option<Probe>) -> f64 {
        let (mut blocked, mut weights) = (0.0, FAINT);
        for lamp in &self.lamps {
            let weight = lamp.weight(receiver);
            if weight > 0.0 && receiver.receives {
                blocked += weight * (1.0 - lamp.transmission(receiver, place, probe));
                weights += weight;
            }
        }
        1.0 - blocked / weights
    }
}

impl Lamp<'_> {
    fn transmission(&self, receiver: &Receiver, place: DVec2, probe: Option<Probe>) -> f64 {
        let (toward_lamp, distance) = self.seen_from(receiver.standing_position);
        let offset = probe.map_or(DVec3::ZERO, |probe| receiver.offset_of(probe, toward_lamp));
        if offset.dot(toward_lamp) >= distance {
            return 1.0;
        }
        let from = receiver.standing_position + offset;
        let (x, y) = toward_lamp.any_orthonormal_pair();
        let on_disc = (x * place.x + y * place.y) * f64::from(self.light.radius);
        let (ray, reach) = Ray::between(from, self.light.position.as_dvec3() + on_disc);
        let own = self.casters.turned(receiver.object);
        let to_own_caster = own.and_then(|turned| ray.meet(turned.pivot, turned.axes));
        let path = Path {
            receiver,
            ray: receiver.ray(from, ray.direction),
            reach,
            past_own_caster: to_own_caster.map_or(0.0, |(distance, _)| distance),
            probe,
        };
        self.casters.transmission(path, |_| true)
    }

    /// Its direction and distance.
    fn seen_from(&self, point: DVec3) -> (DVec3, f64) {
        (self.light.position.as_dvec3() - point).normalize_and_length()
    }

    /// What it would give a receiver with no shadows, if it gave 1 at a metre.
    fn weight(&self, receiver: &Receiver) -> f64 {
        let (toward_lamp, distance) = self.seen_from(receiver.standing_position);
        let window = (1.0 - (distance / f64::from(self.light.range)).powi(4)).max(0.0);
        let in_cone = self.light.cone.map_or(1.0, |cone| {
            let rim = f64::from(cone.angle).cos();
            5.0 * (-toward_lamp.dot(cone.direction.into()) - rim) / (1.0 - rim)
        });
        let slant = receiver.mesh_normal.map_or(1.0, |normal| normal.dot(toward_lamp).max(0.0));
        in_cone.clamp(0.0, 1.0) * slant * (window / distance.max(0.5)).powi(2)
    }
}
