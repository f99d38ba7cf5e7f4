//! What lies between a receiver and one light.

use std::sync::{Arc, OnceLock};

use glam::{DVec2, DVec3};
use standee_pose::{Light, Pose};

use crate::bearings::Bearings;
use crate::bvh::{Bvh, Ray};
use crate::cards::{Card, Cards};
use crate::mesh_cards::MeshCards;
use crate::meshes::{Meshes, Stop};
use crate::receiver::{Probe, Receiver, Seek};
use crate::stand_in::{Presence, StandIn};
use crate::turned::Turned;
use crate::walls::Walls;

/// Metres. Surfaces of one object that are this close are one layer: triangles that share an edge,
/// a character's layers, or a mesh that is pressed flat.
const ONE_LAYER: f64 = 1e-4;
/// Under this cosine, a ray only grazes a triangle.
const GRAZING: f64 = 0.5;
/// A probe has risen steeply if it has gone this many times as far as it has gone aside.
const STEEP_RISE: f64 = 4.0;
/// Metres. Turned casters that are this close are level, and needn't shade each other's cards.
const LEVEL_CASTERS: f64 = 0.025;
/// Inside a stack of half-clear casters, those within this share of its depth needn't shade.
const SLICE: f64 = 0.2;

/// All that casts for one light, as one camera has turned it.
pub(crate) struct Casters<'a> {
    meshes: Arc<Meshes<'a>>,
    mesh_cards: Meshes<'a>,
    sprites: Bvh<Card<'a>>,
    /// By object.
    stand_ins: Vec<Option<StandIn<'a>>>,
    /// The stand-ins' objects and cells, as corners in reading order. Only the judge needs them.
    cells: OnceLock<Bvh<(usize, [DVec3; 4])>>,
    /// `None` for the sun.
    lamp: Option<&'a Light>,
    toward_sun: DVec3,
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
        let mut stand_ins = vec![None; pose.names.len()];
        for cards in &sprites {
            if let Some(turned) = cards.turned {
                let own = &mut stand_ins[cards.drawn.object];
                own.get_or_insert_with(|| StandIn::of_sprite(turned)).add_layer(cards);
            }
        }
        for (&object, card) in &mesh_cards.0 {
            stand_ins[object] = card.turned.map(|turned| StandIn::of_mesh_card(turned, card.reach));
        }
        let casters = sprites.into_iter().flat_map(|cards| [cards.caster, cards.second_caster]);
        Self {
            meshes,
            mesh_cards: mesh_cards.casters(pose),
            sprites: Bvh::new(casters.flatten().collect(), Card::corners),
            stand_ins,
            cells: OnceLock::new(),
            lamp,
            toward_sun: bearings.toward_sun,
        }
    }

    /// How an object's caster is turned, if it turns.
    pub fn turned(&self, object: usize) -> Option<Turned> {
        Some(self.stand_ins[object].as_ref()?.turned)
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
        // stand for wouldn't. So those around the receiver are tested from that surface. From a facet
        // that has turned away, a ray goes into the mesh, and may leave it at any angle.
        let is_turned_away = receiver.face_normal.dot(ray.direction) < 0.0;
        let is_own_facet = |stop: &Stop| {
            stop.part.object == receiver.object
                && stop.distance < receiver.smoothing.span
                && (is_turned_away || stop.front.normalize().dot(ray.direction).abs() < GRAZING)
        };
        let mut has_own_facets = false;
        let mut stops_at_meshes = |ray, wanted: &mut dyn FnMut(&Stop) -> bool| {
            self.meshes.stop(ray, reach, |stop| {
                let object = stop.part.object;
                !stop.part.spares(receiver.object, receiver.cast)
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

        let cards_start = self.cards_start(path);
        let mut stops_at_card = |object, distance: f64, share| {
            object != receiver.object
                && (cards_start..=reach).contains(&distance)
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
            })
            || path.probe.is_some_and(|probe| probe.seeks == Seek::Shade)
                && self.cells().any(ray, reach, |&(object, corners)| {
                    let stop = self.stop_in_doubt(object, corners, ray);
                    stop.is_some_and(|(distance, share)| stops_at_card(object, distance, share))
                });
        if is_stopped {
            return 0.0;
        }
        if layers.0.len() > 1 && path.probe.is_some_and(|probe| probe.seeks == Seek::Light) {
            let start = cards_start.max(0.0);
            if let Some(last) = self.last_half_clear(ray, start) {
                layers.drop_nearest_slice(start, last);
            }
        }
        layers.transmission()
    }

    /// How far along a path other cards begin to count.
    fn cards_start(&self, Path { receiver, past_own_caster, probe, .. }: Path) -> f64 {
        let own = self.stand_ins[receiver.object].as_ref();
        match own.zip(probe.map(|probe| probe.seeks)) {
            Some((_, Seek::Light)) => past_own_caster.max(0.0) + LEVEL_CASTERS,
            // With its caster gone, a card may take the shade of those that it would have hidden.
            Some((own, Seek::Shade)) if !self.presence(receiver.object, own).casts => 0.0,
            _ => past_own_caster,
        }
    }

    /// The least distance along a ray at which a half-clear caster lies, if one does at or before
    /// `start`. It is negative behind the ray's origin.
    fn last_half_clear(&self, ray: Ray, start: f64) -> Option<f64> {
        let back = Ray { origin: ray.at(start + ONE_LAYER), direction: -ray.direction };
        let mut last = None;
        let mut note = |distance: f64, share: f64| {
            if share < 1.0 {
                last = Some((start - distance).min(last.unwrap_or(start)));
            }
            false
        };
        for meshes in [&*self.meshes, &self.mesh_cards] {
            meshes.stop(back, f64::INFINITY, |stop| note(stop.distance, stop.share));
        }
        self.sprites.any(back, f64::INFINITY, |card| {
            card.stop(back).is_some_and(|(distance, share)| note(distance, share))
        });
        last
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
        let Some(stand_in @ &StandIn { turned, cell, .. }) = self.stand_ins[object].as_ref() else {
            return true;
        };
        let Presence { casts, is_in_doubt } = self.presence(object, stand_in);
        let walls = Walls::new(&self.meshes, self.ignored());
        // A flat card can't always say whether its body casts, and then a renderer may do either.
        match path.probe.map(|probe| probe.seeks) {
            None => casts && !walls.hide(turned, point, path.ray.origin),
            Some(Seek::Light) => casts && !is_in_doubt && !walls.may_cut(turned, cell, point),
            Some(Seek::Shade) => {
                // A probe may start in the air beside its receiver, and its shade land further on.
                let onward = Ray { direction: -path.ray.direction, ..path.ray };
                let landing = || self.meshes.seen(onward).map(|(distance, _)| onward.at(distance));
                let is_hidden = |shadow| walls.certain().hide(turned, point, shadow);
                (casts || is_in_doubt)
                    && !(is_hidden(path.ray.origin) && landing().is_none_or(is_hidden))
            }
        }
    }

    /// The distance at which a ray meets the cell of a caster that may be narrowed, and the most of
    /// its light that could be stopped there.
    fn stop_in_doubt(&self, object: usize, corners: [DVec3; 4], ray: Ray) -> Option<(f64, f64)> {
        let stand_in = self.stand_ins[object].as_ref()?;
        let (distance, shares) = ray.meet(corners[0], [1, 2].map(|at| corners[at] - corners[0]))?;
        let is_within = shares.iter().all(|share| (0.0..=1.0).contains(share));
        (is_within && self.presence(object, stand_in).is_in_doubt)
            .then_some((distance, stand_in.opacity))
    }

    fn cells(&self) -> &Bvh<(usize, [DVec3; 4])> {
        self.cells.get_or_init(|| {
            let cells = self.stand_ins.iter().enumerate().filter_map(|(object, own)| {
                let StandIn { turned, cell, .. } = own.as_ref()?;
                let shares = [DVec2::Y, DVec2::ONE, DVec2::ZERO, DVec2::X];
                Some((object, shares.map(|shares| turned.on_caster(cell.place(shares)))))
            });
            Bvh::new(cells.collect(), |cell| cell.1)
        })
    }

    fn presence(&self, object: usize, stand_in: &StandIn) -> Presence {
        let has_mesh = |point| {
            let direction = self.toward_light(point).0.direction;
            let ray = Ray { origin: point - direction * ONE_LAYER, direction };
            self.mesh_cards.stop(ray, 2.0 * ONE_LAYER, |stop| stop.part.object == object)
        };
        let is_shaded = |point| {
            let (ray, reach) = self.toward_light(point);
            self.meshes
                .stop(ray, reach, |stop| stop.share >= 1.0 && !self.ignores(stop.part.object))
        };
        let lamp = self.lamp.map(|lamp| lamp.position.into());
        *stand_in.presence.get_or_init(|| stand_in.find_presence(lamp, is_shaded, has_mesh))
    }

    /// The ray from a point to the light's middle, and its length.
    fn toward_light(&self, origin: DVec3) -> (Ray, f64) {
        match self.lamp {
            Some(lamp) => Ray::between(origin, lamp.position.into()),
            None => (Ray { origin, direction: self.toward_sun }, f64::INFINITY),
        }
    }

    fn ignores(&self, object: usize) -> bool {
        self.ignored().contains(&object)
    }

    fn ignored(&self) -> &[usize] {
        self.lamp.map_or(&[], |lamp| &lamp.ignored)
    }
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

    /// For a receiver at `start`, inside a stack that goes on to `last`.
    fn drop_nearest_slice(&mut self, start: f64, last: f64) {
        let first = self.0.iter().map(|layer| layer.1).fold(start, f64::max);
        self.0.retain(|layer| layer.1 == first || layer.1 > start + SLICE * (first - last));
    }

    fn transmission(&self) -> f64 {
        self.0.iter().map(|layer| 1.0 - layer.2).product()
    }
}
