//! How much of the sun reaches a point.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, Vec2, Vec3};
use standee::Filter;
use standee_pose::{Pose, Wrap};

use crate::casters::Casters;
use crate::meshes::Meshes;
use crate::textures;
use crate::view::{Receiver, View, toward_sun};

/// Rays to the sun's disc. Around its rim, `RIM_RAYS` first look for any sign of a penumbra.
const DISC_RAYS: u32 = 256;
const RIM_RAYS: u32 = 24;
/// Below this cosine a face is edge-on to the sun, and counts as turned away.
const EDGE_ON: f64 = 1e-4;

/// The sun, as one camera's picture receives it.
pub(crate) struct Sunlight<'a> {
    pub pose: &'a Pose,
    pub meshes: &'a Meshes<'a>,
    pub view: &'a View<'a>,
    /// The centre and radius of the ball outside which the scene asks for no shadows.
    pub shadowed_ball: Option<(DVec3, f64)>,
}

impl Sunlight<'_> {
    /// The value of the shadow view, from 0 to 1, given the share of the sun that nothing blocks.
    pub fn visibility(&self, receiver: &Receiver, unblocked: f64) -> f64 {
        if !receiver.receives {
            return 1.0;
        }
        let strength = f64::from(self.pose.sun.shadow.strength) * self.fade(receiver);
        let dimming = self.daylight() * self.blobs(receiver) * self.cookie(receiver.position);
        (1.0 - strength * (1.0 - unblocked)) * dimming
    }

    /// The share of the sun's light that is left as it sets.
    pub fn daylight(&self) -> f64 {
        let elevation = toward_sun(self.pose).y.min(1.0).asin();
        let risen = match f64::from(self.pose.sun.shadow.sunset) {
            0.0 => f64::from(elevation >= 0.0),
            sunset => (elevation / sunset).clamp(0.0, 1.0),
        };
        risen * risen * (3.0 - 2.0 * risen)
    }

    /// The share of the sun that nothing blocks.
    pub fn unblocked(&self, receiver: &Receiver) -> f64 {
        let through = |place| {
            self.transmission(receiver, DVec3::ZERO, self.toward_disc(place), f64::INFINITY)
        };
        let middle = through(DVec2::ZERO);
        // A caster too thin for these few rays covers little of the disc.
        if self.filter_at(receiver) != Filter::Pcss
            || probes(RIM_RAYS).all(|place| through(place) == middle)
        {
            return middle;
        }
        sunflower(DISC_RAYS).map(through).sum::<f64>() / f64::from(DISC_RAYS)
    }

    /// Whether some caster is so near that its penumbra is narrower than `width`.
    pub fn has_thin_penumbra(&self, receiver: &Receiver, width: f64) -> bool {
        let reach = width / f64::from(self.pose.sun.angular_diameter);
        probes(RIM_RAYS).any(|place| {
            self.transmission(receiver, DVec3::ZERO, self.toward_disc(place), reach) < 1.0
        })
    }

    /// Whether a point sun's light changes within `distance` of the receiver, across the sunlight,
    /// as far as `count` rays on its rim and as many within can tell.
    pub fn is_near_edge(&self, receiver: &Receiver, distance: f64, count: u32) -> bool {
        let toward_sun = toward_sun(self.pose);
        let from = |offset| self.transmission(receiver, offset, toward_sun, f64::INFINITY);
        let middle = from(DVec3::ZERO);
        // A standing card never blocks its own probes. Following one that is edge-on to the sun
        // would only carry them over other casters.
        let is_standing_card =
            receiver.mesh_normal.is_none() && receiver.face_normal.y.abs() < 0.99;
        let steepest = if is_standing_card { 0.0 } else { 1e3 };
        probes(count).any(|place| {
            let aside = self.across(place * distance);
            // Where the surface rises toward the sun, the probe rises with it.
            let rise = -aside.dot(receiver.face_normal) / toward_sun.dot(receiver.face_normal);
            from(aside + toward_sun * rise.clamp(0.0, steepest * distance)) != middle
        })
    }

    /// What passes along the first `reach` metres of a ray that starts `offset` from the receiver.
    fn transmission(
        &self,
        receiver: &Receiver,
        offset: DVec3,
        direction: DVec3,
        reach: f64,
    ) -> f64 {
        if !receiver.receives {
            return 1.0;
        }
        if receiver.mesh_normal.is_some_and(|normal| normal.dot(toward_sun(self.pose)) <= EDGE_ON) {
            return 0.0;
        }
        let casters = Casters {
            meshes: self.meshes,
            mesh_cards: &self.view.mesh_cards.casters,
            sprites: &self.view.casters,
            ignored: &[],
            cuts_half_clear: self.filter_at(receiver) == Filter::Hard,
        };
        let ray = receiver.ray(receiver.position + offset, direction);
        casters.transmission(receiver.object, ray, reach)
    }

    /// Toward a point of the sun's disc, whose rim is the unit circle.
    fn toward_disc(&self, place: DVec2) -> DVec3 {
        toward_sun(self.pose)
            + self.across(place * f64::from(self.pose.sun.angular_diameter / 2.0).tan())
    }

    fn across(&self, place: DVec2) -> DVec3 {
        let (x, y) = toward_sun(self.pose).any_orthonormal_pair();
        x * place.x + y * place.y
    }

    /// The unique shadow whose focus lies along the receiver's ray to the sun, if any.
    fn unique_shadow_at(&self, receiver: &Receiver) -> Option<&standee::UniqueShadow> {
        let covers = |character: &&standee::Character| {
            let (center, radius) = character.focus.bounding_sphere();
            let offset = Vec3::from(center).as_dvec3() - receiver.position;
            let ahead = offset.dot(toward_sun(self.pose)).max(0.0);
            character.shadow.activation != standee::Activation::Off
                && offset.distance(toward_sun(self.pose) * ahead) <= radius.into()
        };
        self.pose.characters.iter().find(covers).map(|character| &character.shadow)
    }

    fn filter_at(&self, receiver: &Receiver) -> Filter {
        self.unique_shadow_at(receiver).map_or(self.pose.sun.shadow.filter, |shadow| shadow.filter)
    }

    /// Shadows end at the sun's distance by design, and fade over its outer tenth.
    fn fade(&self, receiver: &Receiver) -> f64 {
        match self.shadowed_ball.filter(|_| self.unique_shadow_at(receiver).is_none()) {
            Some((center, radius)) => {
                (10.0 * (1.0 - center.distance(receiver.fade_position) / radius)).clamp(0.0, 1.0)
            }
            None => 1.0,
        }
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
        let toward_sun = toward_sun(self.pose);
        let on_ground = position - toward_sun * position.y / toward_sun.y.max(0.05);
        let uv = (DVec2::new(on_ground.x, on_ground.z) - Vec2::from(cookie.offset).as_dvec2())
            / f64::from(cookie.size);
        textures::sample(image, textures::RED, uv, [Wrap::Repeat; 2], false)
    }
}

/// `count` points on the unit circle, and as many within.
pub(crate) fn probes(count: u32) -> impl Iterator<Item = DVec2> {
    let rim = (0..count)
        .map(move |index| DVec2::from_angle(2.0 * PI * f64::from(index) / f64::from(count)));
    rim.chain(sunflower(count))
}

/// Points spread evenly over the unit disc.
fn sunflower(count: u32) -> impl Iterator<Item = DVec2> {
    let turn = DVec2::from_angle(PI * (3.0 - 5_f64.sqrt()));
    let directions =
        std::iter::successors(Some(DVec2::X), move |direction| Some(turn.rotate(*direction)));
    let radii = (0..count).map(move |index| ((f64::from(index) + 0.5) / f64::from(count)).sqrt());
    directions.zip(radii).map(|(direction, radius)| direction * radius)
}
