//! How much of the sun reaches a point. It is one disc of the scene's size, whatever the filter.

use glam::{DVec2, DVec3, Vec2, Vec3};
use standee::Filter;
use standee_pose::{Pose, Wrap};

use crate::casters::{Casters, Path};
use crate::lighting::{Exposure, Lighting, own_filters};
use crate::receiver::{Probe, Receiver, Seek};
use crate::view::toward_sun;
use crate::{disc, textures};

/// Below this cosine a face is edge-on to the sun, and counts as turned away.
const EDGE_ON: f64 = 1e-4;
/// A renderer blends and stores normals in its own way, which may change a cosine by this much.
const NORMAL_ROUNDING: f64 = 0.02;
/// A shadow shows in full on a face whose cosine is the greater of these. Under a low sun it does on
/// level ground too, down to the lesser.
const SHOWING_COSINES: [f64; 2] = [0.05, 0.3];

/// The sun, as one camera's picture receives it.
pub(crate) struct Sunlight<'a> {
    pose: &'a Pose,
    casters: Casters<'a>,
    toward_sun: DVec3,
    /// From the disc's middle to its rim, two ways.
    radii: [DVec3; 2],
    /// For each object, the filter of its unique shadow, if it has one.
    own_filters: Vec<Option<Filter>>,
    /// What the sun's distance is measured from.
    pub center: DVec3,
}

impl Lighting for Sunlight<'_> {
    fn unblocked(&self, row: &[Option<&Receiver>]) -> Vec<f64> {
        disc::means_along_row(row.len(), |x, place| {
            row[x].map_or(1.0, |receiver| self.faded(self.path(receiver, place, None)))
        })
    }

    /// Where the scene asks for no penumbrae, a point sun's edge is as right as the disc's.
    fn probe(&self, receiver: &Receiver, probe: Probe) -> f64 {
        let through = |place| self.faded(self.path(receiver, place, Some(probe)));
        if self.asks_for_penumbrae(receiver) { disc::mean(through) } else { through(DVec2::ZERO) }
    }

    fn exposure(&self, receiver: &Receiver) -> Exposure {
        if !receiver.receives {
            return Exposure { lit: 1.0, strength: 1.0, weight: 1.0 };
        }
        let [least, most] = SHOWING_COSINES;
        let slant = receiver.mesh_normal.filter(|_| self.is_up());
        let cosine = slant.map_or(1.0, |normal| normal.dot(self.toward_sun));
        Exposure {
            lit: self.daylight() * self.blobs(receiver) * self.cookie(receiver.position),
            strength: self.pose.sun.shadow.strength.into(),
            weight: (cosine / self.toward_sun.y.clamp(least, most)).clamp(0.0, 1.0),
        }
    }

    fn cut_off(&self, receiver: &Receiver, unblocked: f64) -> f64 {
        if self.fade(receiver) == 1.0 {
            return 0.0;
        }
        let path = self.path(receiver, DVec2::ZERO, None);
        (unblocked - self.transmission(path, |_| true)).max(0.0)
    }

    fn asks_for_penumbrae(&self, receiver: &Receiver) -> bool {
        self.own_filters[receiver.object].unwrap_or(self.pose.sun.shadow.filter) == Filter::Pcss
    }

    fn has_thin_penumbra(&self, receiver: &Receiver, width: f64) -> bool {
        let reach = width / f64::from(self.pose.sun.angular_diameter);
        let near = |place| Path { reach, ..self.path(receiver, place, None) };
        disc::ring(8, 0.0).any(|place| self.transmission(near(place), |_| true) < 1.0)
    }
}

impl<'a> Sunlight<'a> {
    pub fn new(pose: &'a Pose, casters: Casters<'a>, center: DVec3) -> Self {
        let toward_sun = toward_sun(pose);
        let radius = f64::from(pose.sun.angular_diameter / 2.0).tan();
        let own_filters = own_filters(pose);
        let radii = <[DVec3; 2]>::from(toward_sun.any_orthonormal_pair()).map(|way| way * radius);
        Self { pose, casters, toward_sun, radii, own_filters, center }
    }

    /// Whether an object has a unique shadow.
    pub fn is_character(&self, object: usize) -> bool {
        self.own_filters[object].is_some()
    }

    /// Whether a character hides any of the sun from a receiver.
    pub fn is_behind_character(&self, receiver: &Receiver) -> bool {
        let path = |place| self.path(receiver, place, None);
        disc::mean(|place| self.transmission(path(place), |own| self.is_character(own))) < 1.0
    }

    /// The share of a point sun that nothing blocks.
    pub fn unblocked_as_point(&self, receiver: &Receiver) -> f64 {
        self.faded(self.path(receiver, DVec2::ZERO, None))
    }

    /// Toward a point of the disc.
    fn path<'r>(&self, receiver: &'r Receiver, place: DVec2, probe: Option<Probe>) -> Path<'r> {
        let offset = probe.map_or(DVec3::ZERO, |probe| receiver.offset_of(probe, self.toward_sun));
        let direction = self.toward_sun + self.radii[0] * place.x + self.radii[1] * place.y;
        Path {
            receiver,
            ray: receiver.ray(receiver.position + offset, direction),
            reach: f64::INFINITY,
            past_own_caster: receiver.past_own_caster,
            probe,
        }
    }

    fn transmission(&self, path: Path, counts: impl Fn(usize) -> bool) -> f64 {
        let seeks_light = path.probe.is_some_and(|probe| probe.seeks == Seek::Light);
        let least_cosine = if seeks_light { -NORMAL_ROUNDING } else { EDGE_ON };
        let is_turned_away = |normal: DVec3| normal.dot(self.toward_sun) <= least_cosine;
        if !path.receiver.receives || !self.is_up() {
            1.0
        } else if path.receiver.mesh_normal.is_some_and(is_turned_away) {
            0.0
        } else {
            self.casters.transmission(path, counts)
        }
    }

    /// What passes once the scene's distance has faded its shadows. Characters cast at any distance.
    fn faded(&self, path: Path) -> f64 {
        let (fade, passed) = (self.fade(path.receiver), self.transmission(path, |_| true));
        let faded = 1.0 - fade * (1.0 - passed);
        if faded == passed || self.pose.characters.is_empty() {
            return faded;
        }
        faded.min(self.casters.transmission(path, |object| self.is_character(object)))
    }

    /// Shadows end at the sun's distance by design, and fade over its outer tenth.
    fn fade(&self, receiver: &Receiver) -> f64 {
        let distance =
            self.pose.sun.shadow.distance.filter(|_| !self.is_character(receiver.object));
        distance.map_or(1.0, |distance| {
            let outward = self.center.distance(receiver.fade_position) / f64::from(distance);
            (10.0 * (1.0 - outward)).clamp(0.0, 1.0)
        })
    }

    fn is_up(&self) -> bool {
        self.toward_sun.y >= 0.0 || !self.pose.sun.shadow.sets
    }

    /// The share of the sun's light that is left as it sets.
    fn daylight(&self) -> f64 {
        let elevation = self.toward_sun.y.min(1.0).asin();
        let risen = match f64::from(self.pose.sun.shadow.sunset) {
            _ if !self.pose.sun.shadow.sets => 1.0,
            0.0 => f64::from(elevation >= 0.0),
            sunset => (elevation / sunset).clamp(0.0, 1.0),
        };
        risen * risen * (3.0 - 2.0 * risen)
    }

    fn blobs(&self, receiver: &Receiver) -> f64 {
        let darkness = self.pose.blobs.iter().map(|blob| {
            let offset = (Vec3::from(blob.position).as_dvec3() - receiver.position).as_vec3();
            let inward = (2.5 * (1.0 - offset.with_y(0.0).length() / blob.radius)).clamp(0.0, 1.0);
            let below = (2.0 + 2.0 * offset.y / blob.radius).min(8.0 - 8.0 * offset.y / blob.reach);
            blob.strength * inward * inward * (3.0 - 2.0 * inward) * below.clamp(0.0, 1.0)
        });
        1.0 - f64::from(darkness.fold(0.0, f32::max)) * (3.0 * receiver.upness).clamp(0.0, 1.0)
    }

    fn cookie(&self, position: DVec3) -> f64 {
        let (Some(cookie), Some(image)) = (self.pose.sun.cookie, &self.pose.cookie) else {
            return 1.0;
        };
        let toward_sun = self.toward_sun;
        let on_ground = position - toward_sun * position.y / toward_sun.y.max(0.05);
        let uv = (DVec2::new(on_ground.x, on_ground.z) - Vec2::from(cookie.offset).as_dvec2())
            / f64::from(cookie.size);
        textures::sample(image, textures::RED, uv, [Wrap::Repeat; 2], false)
    }
}
