//! How much of the casting lamps' light reaches a point.

use glam::DVec3;
use standee_pose::Light;

use crate::bvh::Ray;
use crate::casters::{Casters, Path};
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
pub(crate) struct Lamplight<'a>(pub Vec<Lamp<'a>>);

impl Lighting for Lamplight<'_> {
    fn unblocked(&self, row: &[Option<&Receiver>]) -> Vec<f64> {
        row.iter().map(|seen| seen.map_or(1.0, |receiver| self.mean(receiver, None))).collect()
    }

    fn probe(&self, receiver: &Receiver, probe: Probe) -> f64 {
        self.mean(receiver, Some(probe))
    }

    /// A lamp is so bright nearby that shadows show even on a floor that it grazes.
    fn exposure(&self, _: &Receiver) -> Exposure {
        Exposure { lit: 1.0, strength: 1.0, weight: 1.0 }
    }
}

impl Lamplight<'_> {
    /// The share that nothing blocks. Each lamp counts by what it would give the receiver.
    fn mean(&self, receiver: &Receiver, probe: Option<Probe>) -> f64 {
        let (mut blocked, mut weights) = (0.0, FAINT);
        for lamp in &self.0 {
            let weight = lamp.weight(receiver);
            if weight > 0.0 && receiver.receives {
                blocked += weight * (1.0 - lamp.transmission(receiver, probe));
                weights += weight;
            }
        }
        1.0 - blocked / weights
    }
}

impl Lamp<'_> {
    fn transmission(&self, receiver: &Receiver, probe: Option<Probe>) -> f64 {
        let (toward_lamp, distance) = self.seen_from(receiver.standing_position);
        let offset = probe.map_or(DVec3::ZERO, |probe| receiver.offset_of(probe, toward_lamp));
        if offset.dot(toward_lamp) >= distance {
            return 1.0;
        }
        let from = receiver.standing_position + offset;
        let (ray, reach) = Ray::between(from, self.light.position.into());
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
