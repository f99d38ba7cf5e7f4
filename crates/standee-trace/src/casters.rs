//! What lies between a receiver and one light.
//!
//! A caster that turns to the light is only a stand-in for its card. So it casts nothing through a
//! wall, nothing if its card is wholly in the meshes' shade, and nothing for a lamp in its body.

use std::sync::Arc;

use glam::{DVec2, DVec3};
use standee_pose::{Cast, Light, Pose};

use crate::bvh::{Bvh, Ray};
use crate::cards::{Bearings, Card, Cards};
use crate::mesh_cards::MeshCards;
use crate::meshes::{Meshes, Stop};
use crate::receiver::{Probe, Receiver, Seek};
use crate::turned::Turned;

/// Metres. Surfaces of one object that are this close are one layer: triangles that share an edge,
/// a character's layers, or a mesh that is pressed flat.
const ONE_LAYER: f64 = 1e-4;
/// Under this cosine, a ray only grazes a triangle.
const GRAZING: f64 = 0.5;
/// A probe has risen steeply if it has gone this many times as far as it has gone aside.
const STEEP_RISE: f64 = 4.0;

/// All that casts for one light, as one camera has turned it.
pub(crate) struct Casters<'a> {
    meshes: Arc<Meshes<'a>>,
    mesh_cards: Meshes<'a>,
    sprites: Bvh<Card<'a>>,
    /// By object.
    stand_ins: Vec<Option<StandIn>>,
    /// `None` for the sun.
    lamp: Option<&'a Light>,
    toward_sun: DVec3,
}

#[derive(Clone, Copy)]
struct StandIn {
    turned: Turned,
    /// Whether the light reaches any of its card, as far as meshes go.
    is_lit: bool,
    /// The art's alpha where the lamp hangs, if the card were spun about its axis. `None` if the
    /// lamp is outside its cell.
    alpha_at_lamp: Option<f64>,
}

/// A way from a receiver toward the light.
#[derive(Clone, Copy)]
pub(crate) struct Path<'a> {
    pub receiver: &'a Receiver,
    pub ray: Ray,
    pub reach: f64,
    /// Cards that are nearer than this don't count.
    pub past_own_caster: f64,
    pub probe: Option<Probe>,
}

impl<'a> Casters<'a> {
    /// For a lamp, or else the sun. `bearings` are the camera's and the sun's.
    pub fn new(
        pose: &'a Pose,
        meshes: Arc<Meshes<'a>>,
        bearings: Bearings,
        lamp: Option<&'a Light>,
    ) -> Self {
        let bearings_at =
            |pivot| lamp.map_or(bearings, |lamp| bearings.under_lamp(lamp.position.into(), pivot));
        let sprites: Vec<_> = Cards::all(pose, bearings_at).collect();
        let mesh_cards = MeshCards::new(pose, bearings_at);
        let sprite_casters = sprites.iter().filter_map(|cards| cards.caster.clone());
        let mut casters = Self {
            meshes,
            mesh_cards: mesh_cards.casters(pose),
            sprites: Bvh::new(sprite_casters.collect(), Card::corners),
            stand_ins: vec![None; pose.names.len()],
            lamp,
            toward_sun: bearings.toward_sun,
        };
        for Cards { standing, turned, .. } in &sprites {
            if let Some(turned) = *turned {
                let alpha =
                    lamp.and_then(|lamp| spun_alpha(standing, turned, lamp.position.into()));
                casters.add_stand_in(standing.object, turned, standing.art_points(), alpha);
            }
        }
        for part in &pose.parts {
            if let Some(card) = mesh_cards.0.get(&part.object)
                && let Some(turned) = card.turned
            {
                casters.add_stand_in(part.object, turned, card.standing_points(part), None);
            }
        }
        casters
    }

    /// An object may have several pieces.
    fn add_stand_in(
        &mut self,
        object: usize,
        turned: Turned,
        card_points: impl Iterator<Item = DVec3>,
        alpha_at_lamp: Option<f64>,
    ) {
        let mut points = card_points.peekable();
        let mut own = StandIn {
            turned,
            is_lit: points.peek().is_none() || points.any(|point| !self.meshes_shade(point)),
            alpha_at_lamp,
        };
        if let Some(earlier) = self.stand_ins[object] {
            own.is_lit |= earlier.is_lit;
            own.alpha_at_lamp =
                alpha_at_lamp.into_iter().chain(earlier.alpha_at_lamp).reduce(f64::max);
        }
        self.stand_ins[object] = Some(own);
    }

    /// How an object's caster is turned, if it turns.
    pub fn turned(&self, object: usize) -> Option<Turned> {
        Some(self.stand_ins[object]?.turned)
    }

    /// The share of the light that passes the objects that count.
    pub fn transmission(&self, path: Path, counts: impl Fn(usize) -> bool) -> f64 {
        let Path { receiver, ray, reach, .. } = path;
        let counts = |object| counts(object) && !self.ignores(object);
        if self.has_strayed(path) {
            return 0.0;
        }
        let mut layers = Layers::default();

        // Facets shade one another where the light grazes them, though the smooth surface that they
        // stand for wouldn't. So those around the receiver are tested from that surface.
        let is_own_facet = |stop: &Stop| {
            stop.part.object == receiver.object
                && stop.distance < receiver.smoothing.span
                && stop.front.normalize().dot(ray.direction).abs() < GRAZING
        };
        let mut has_own_facets = false;
        let mut stops_at_meshes = |ray, wanted: &mut dyn FnMut(&Stop) -> bool| {
            self.meshes.stop(ray, reach, |stop| {
                let object = stop.part.object;
                let is_spared =
                    (object, stop.part.finish.cast) == (receiver.object, Cast::NotOnSelf);
                !is_spared
                    && counts(object)
                    && wanted(&stop)
                    && layers.add(object, stop.distance, stop.share)
            })
        };
        let lifted = Ray { origin: ray.origin + receiver.smoothing.lift, ..ray };
        let is_stopped = stops_at_meshes(ray, &mut |stop| {
            let is_own = is_own_facet(stop);
            has_own_facets |= is_own;
            !is_own
        }) || has_own_facets
            && stops_at_meshes(lifted, &mut |stop| is_own_facet(stop));

        let mut stops_at_card = |object, distance: f64, share| {
            object != receiver.object
                && (path.past_own_caster..=reach).contains(&distance)
                && counts(object)
                && self.card_casts(object, ray.at(distance), path)
                && layers.add(object, distance, share)
        };
        let is_stopped = is_stopped
            || self.mesh_cards.stop(ray, reach, |stop| {
                stops_at_card(stop.part.object, stop.distance, stop.share)
            })
            || self.sprites.any(ray, reach, |card| {
                let stop = card.stop(ray);
                stop.is_some_and(|(distance, share)| stops_at_card(card.object, distance, share))
            });
        if is_stopped { 0.0 } else { layers.transmission() }
    }

    /// Whether a probe has found light only by rising through a mesh, such as a roof. On a face that
    /// the light grazes, it rises far.
    fn has_strayed(&self, Path { receiver, ray, probe, .. }: Path) -> bool {
        probe.filter(|probe| probe.seeks == Seek::Light && probe.aside != DVec2::ZERO).is_some_and(
            |probe| {
                let start = receiver.ray(receiver.position, ray.direction).origin;
                let (way, length) = Ray::between(start, ray.origin);
                receiver.mesh_normal.is_some()
                    && length > STEEP_RISE * probe.aside.length()
                    && self.meshes.stop(way, length, |stop| stop.share >= 1.0)
            },
        )
    }

    /// Whether a point of a card's caster casts along a path.
    fn card_casts(&self, object: usize, point: DVec3, path: Path) -> bool {
        let Some(StandIn { turned, is_lit, alpha_at_lamp }) = self.stand_ins[object] else {
            return true;
        };
        if !is_lit || alpha_at_lamp > Some(0.0) {
            return false;
        }
        let axis = turned.axis_beside(point);
        let is_past_wall = self.meshes.has_wall_between(axis, point);
        if path.probe.is_some_and(|probe| probe.seeks == Seek::Light) {
            // A flat card can't say whether its body casts here, so a renderer may do either.
            let is_in_doubt = is_past_wall
                || alpha_at_lamp.is_some()
                || self.meshes_shade(turned.standing_point(point));
            return !is_in_doubt;
        }
        !(is_past_wall && self.meshes.has_wall_between(axis, path.ray.origin))
    }

    fn meshes_shade(&self, origin: DVec3) -> bool {
        let (ray, reach) = match self.lamp {
            Some(lamp) => Ray::between(origin, lamp.position.into()),
            None => (Ray { origin, direction: self.toward_sun }, f64::INFINITY),
        };
        self.meshes.stop(ray, reach, |stop| stop.share >= 1.0 && !self.ignores(stop.part.object))
    }

    fn ignores(&self, object: usize) -> bool {
        self.lamp.is_some_and(|lamp| lamp.ignored.contains(&object))
    }
}

/// A card's greatest alpha at a point, as it is spun about its axis.
fn spun_alpha(card: &Card, turned: Turned, point: DVec3) -> Option<f64> {
    let axis = turned.axis_beside(point);
    let outward = turned.standing_axes[0] * axis.distance(point);
    let alphas = [axis - outward, axis + outward].map(|at| card.alpha_at(at));
    alphas.into_iter().flatten().reduce(f64::max)
}

/// The half-clear surfaces along a ray: each one's object, distance and share of the light.
#[derive(Default)]
struct Layers(Vec<(usize, f64, f64)>);

impl Layers {
    /// Returns whether it stops all light.
    fn add(&mut self, object: usize, distance: f64, share: f64) -> bool {
        let mut seen = self.0.iter_mut();
        match seen.find(|seen| seen.0 == object && (seen.1 - distance).abs() < ONE_LAYER) {
            Some(seen) => seen.2 = seen.2.max(share),
            None if share < 1.0 => self.0.push((object, distance, share)),
            None => (),
        }
        share >= 1.0
    }

    fn transmission(&self) -> f64 {
        self.0.iter().map(|layer| 1.0 - layer.2).product()
    }
}
