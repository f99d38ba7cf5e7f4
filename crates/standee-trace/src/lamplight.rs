//! How much of the casting lamps' light reaches a point.

use std::collections::HashMap;

use glam::DVec3;
use image::GrayImage;
use standee_pose::Light;

use crate::Tracer;
use crate::bvh::{Bvh, Ray};
use crate::cards::{Card, Cards};
use crate::casters::Casters;
use crate::mesh_cards::MeshCards;
use crate::meshes::Meshes;
use crate::sunlight::{Sunlight, probes};
use crate::tracer::to_byte;
use crate::view::Receiver;

/// The view fades to white where lamps give less than this share of what one gives at 1 m.
const FAINT: f64 = 0.001;
/// How far from a true edge a lamp's map may be wrong, for each metre from the lamp: six texels of
/// a cube of 512, which covers a host's filter and its bias.
pub(crate) const EDGE_PER_METER: f64 = 6.0 * 2.0 / 512.0;
const EDGE_PROBES: u32 = 32;

/// A casting lamp, and the cards as they turn to it for one camera.
struct Lamp<'a> {
    light: &'a Light,
    sprites: Bvh<Card<'a>>,
    mesh_cards: MeshCards<'a>,
    /// A point of each sprite's caster and two of its edges, by object.
    planes: HashMap<usize, (DVec3, [DVec3; 2])>,
}

/// The lamps, as one camera's picture receives them.
pub(crate) struct Lamplight<'a> {
    meshes: &'a Meshes<'a>,
    lamps: Vec<Lamp<'a>>,
}

impl<'a> Tracer<'a> {
    /// The lamps' view, on all cores: the share of the casting lamps' light that reaches each
    /// pixel. Each lamp counts as equally bright, and where none reaches it is white.
    pub fn lamps_picture(&self) -> GrayImage {
        let lamplight = self.lamplight();
        let shade = |_, camera: usize, _: &Sunlight, receiver: &Receiver| {
            to_byte(lamplight[camera].visibility(receiver))
        };
        self.grey_picture(self.each_receiver(shade, || ()))
    }

    /// For each camera.
    pub(crate) fn lamplight(&self) -> Vec<Lamplight<'_>> {
        let (pose, meshes) = (self.pose, &self.meshes);
        let under_camera = |view: &crate::view::View| {
            let casting = pose.lights.iter().filter(|light| light.shadow);
            let lamp = |light: &'a Light| {
                let bearings_at = |pivot| view.bearings.under_lamp(light.position.into(), pivot);
                let sprites: Vec<_> =
                    Cards::all(pose, bearings_at).filter_map(|cards| cards.caster).collect();
                Lamp {
                    light,
                    planes: sprites
                        .iter()
                        .map(|card| (card.object, (card.origin, card.steps)))
                        .collect(),
                    sprites: Bvh::new(sprites, Card::corners),
                    mesh_cards: MeshCards::new(pose, bearings_at),
                }
            };
            let lamps = casting.map(lamp).collect();
            Lamplight { meshes, lamps }
        };
        self.views.iter().map(under_camera).collect()
    }
}

impl Lamplight<'_> {
    /// The value of the lamps' view, from 0 to 1.
    pub fn visibility(&self, receiver: &Receiver) -> f64 {
        1.0 - self.mean(receiver, |lamp| 1.0 - self.transmission(lamp, receiver, DVec3::ZERO))
    }

    /// The share of the light that is from lamps whose shadows have an edge near the receiver.
    pub fn share_near_edges(&self, receiver: &Receiver) -> f64 {
        self.mean(receiver, |lamp| {
            let (toward_lamp, distance) = lamp.seen_from(receiver.drawn_position);
            let (x, y) = toward_lamp.any_orthonormal_pair();
            let middle = self.transmission(lamp, receiver, DVec3::ZERO);
            let is_near = probes(EDGE_PROBES).any(|place| {
                let aside = (x * place.x + y * place.y) * EDGE_PER_METER * distance;
                // Where a mesh rises toward the lamp, the probe rises with it.
                let rise = receiver.mesh_normal.map_or(0.0, |_| {
                    -aside.dot(receiver.face_normal) / toward_lamp.dot(receiver.face_normal)
                });
                let offset = aside + toward_lamp * rise.clamp(0.0, distance / 2.0);
                self.transmission(lamp, receiver, offset) != middle
            });
            is_near.into()
        })
    }

    /// Over the lamps, by what each would give the receiver.
    fn mean(&self, receiver: &Receiver, value: impl Fn(&Lamp) -> f64) -> f64 {
        let (mut sum, mut weights) = (0.0, FAINT);
        for lamp in &self.lamps {
            let weight = lamp.weight(receiver);
            if weight > 0.0 && receiver.receives {
                (sum, weights) = (sum + weight * value(lamp), weights + weight);
            }
        }
        sum / weights
    }

    fn transmission(&self, lamp: &Lamp, receiver: &Receiver, offset: DVec3) -> f64 {
        let mut from = receiver.drawn_position + offset;
        let (direction, mut reach) = lamp.seen_from(from);
        // A sprite ignores all up to its own caster.
        let ray = Ray { origin: from, direction };
        let own = lamp.planes.get(&receiver.object);
        if let Some((distance, _)) = own.and_then(|&(corner, edges)| ray.meet(corner, edges)) {
            (from, reach) = (ray.at(distance.min(reach)), reach - distance);
        }
        let casters = Casters {
            meshes: self.meshes,
            mesh_cards: &lamp.mesh_cards.casters,
            sprites: &lamp.sprites,
            ignored: &lamp.light.ignored,
            cuts_half_clear: false,
        };
        casters.transmission(receiver.object, receiver.ray(from, direction), reach)
    }
}

impl Lamp<'_> {
    /// Its direction and distance.
    fn seen_from(&self, point: DVec3) -> (DVec3, f64) {
        (self.light.position.as_dvec3() - point).normalize_and_length()
    }

    /// What it would give a receiver with no shadows, if it gave 1 at a metre.
    fn weight(&self, receiver: &Receiver) -> f64 {
        let (toward_lamp, distance) = self.seen_from(receiver.drawn_position);
        let window = (1.0 - (distance / f64::from(self.light.range)).powi(4)).max(0.0);
        let in_cone = self.light.cone.map_or(1.0, |cone| {
            let rim = f64::from(cone.angle).cos();
            5.0 * (-toward_lamp.dot(cone.direction.into()) - rim) / (1.0 - rim)
        });
        let slant = receiver.mesh_normal.map_or(1.0, |normal| normal.dot(toward_lamp).max(0.0));
        in_cone.clamp(0.0, 1.0) * slant * (window / distance.max(0.5)).powi(2)
    }
}
