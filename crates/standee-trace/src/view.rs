//! What one camera sees.

use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2, Vec3};
use standee::{Alpha, Billboard, Camera, Cast, Lens, Sampling, Style};
use standee_pose::Pose;

use crate::bearings::Bearings;
use crate::bvh::{Bvh, Ray};
use crate::cards::{Card, Cards, distance_past};
use crate::mesh_cards::MeshCards;
use crate::meshes::{MeshHit, Meshes, Smoothing};
use crate::receiver::Receiver;
use crate::walls::Walls;

/// Pixels. Rasterisers move a corner by up to 1/256 of one, and a slanted card by more.
const HAIR: f64 = 1.0 / 32.0;
/// Pixels. Filtered art shows where it fills half of the pixel, which it may do without its middle.
const FILTER_REACH: f64 = 0.5;
/// Sprites whose depths differ by less than this share of the view's height are at one depth.
const TIE: f64 = 1.0 / 4000.0;

/// One camera, and the sprites as they turn for it.
pub(crate) struct View<'a> {
    pub camera: Camera,
    /// Its part of the picture.
    pub columns: std::ops::Range<u32>,
    pub bearings: Bearings,
    pose: &'a Pose,
    size: DVec2,
    is_perspective: bool,
    meshes: Arc<Meshes<'a>>,
    mesh_cards: MeshCards,
    drawn_mesh_cards: Meshes<'a>,
    drawn: Bvh<Cards<'a>>,
}

impl<'a> View<'a> {
    /// `caster_mirror` is that of the renderer's plan, if there is a renderer.
    pub fn new(
        pose: &'a Pose,
        meshes: Arc<Meshes<'a>>,
        index: usize,
        [width, height]: [u32; 2],
        caster_mirror: Option<f32>,
    ) -> Self {
        let columns = pose.panel_columns(index, width);
        let size = DVec2::new(columns.len() as f64, height.into());
        let viewpoint = &pose.viewpoints[index];
        let camera = viewpoint.camera((size.x / size.y) as f32);
        let [camera_right, camera_up, _] = camera.axes().map(|axis| Vec3::from(axis).as_dvec3());
        let is_perspective = matches!(viewpoint.lens, Lens::Perspective { .. });
        let fresh_mirror = || {
            standee::Planner::default().plan(standee::Shot::new(&camera, &pose.sun)).caster_mirror()
        };
        let bearings = Bearings {
            camera_position: is_perspective.then_some(viewpoint.position.as_dvec3()),
            camera_right,
            camera_up,
            toward_sun: toward_sun(pose),
            caster_mirror: caster_mirror.unwrap_or_else(fresh_mirror).into(),
            min_length: pose.sun.shadow.min_length.into(),
            max_length: pose.sun.shadow.max_length.map(f64::from),
        };
        let mut cards: Vec<_> = Cards::all(pose, |_| bearings).collect();
        let is_unseen = |own: Style| own.cast_only || own.is_marker || own.seen_opacity <= 0.0;
        cards.retain(|cards| !cards.drawn.sprite.style.is_some_and(is_unseen));
        let mesh_cards = MeshCards::new(pose, |_| bearings);
        Self {
            camera,
            columns,
            meshes,
            drawn_mesh_cards: mesh_cards.drawn(pose),
            mesh_cards,
            bearings,
            pose,
            size,
            is_perspective,
            drawn: Bvh::new(cards, |cards| cards.drawn.corners()),
        }
    }

    /// What a point of the whole picture shows, from the middle of its top left pixel.
    pub fn receiver(&self, pixel: DVec2) -> Option<Receiver> {
        self.receiver_along(self.ray_at(pixel))
    }

    fn receiver_along(&self, ray: Ray) -> Option<Receiver> {
        let solid = self.meshes.seen(ray).map(|(distance, hit)| (distance, distance, hit));
        let mesh =
            solid.into_iter().chain(self.mesh_card_hits(ray)).min_by(|a, b| a.0.total_cmp(&b.0));
        let mesh_depth = mesh.as_ref().map_or(f64::INFINITY, |hit| hit.0);
        match self.front_sprites(ray, mesh_depth).last() {
            Some(&(cards, pixel)) => {
                let own = self.sprite_receiver(cards, pixel);
                let offset = cards.drawn.sprite.style.map_or(0.0, |style| style.depth_offset);
                let depth = self.depth(&cards.drawn, ray, own.drawn_position.distance(ray.origin));
                let is_rescued = depth + f64::from(offset) > mesh_depth;
                Some(if is_rescued { own.on_axis(cards.drawn.sprite.position) } else { own })
            }
            None => mesh.map(|(_, distance, hit)| self.mesh_receiver(ray.at(distance), &hit)),
        }
    }

    /// What else a rasteriser may rightly show at a pixel whose middle shows `own`: another sprite
    /// at the same depth, what lies just past an outline, or what blends behind what blends. `None`
    /// is the background.
    pub fn rivals(&self, pixel: DVec2, own: &Receiver) -> Vec<Option<Receiver>> {
        let mut tied = self.front_sprites(self.ray_at(pixel), f64::INFINITY);
        if !tied.iter().any(|(cards, _)| cards.drawn.object == own.object) {
            tied.clear();
        }
        let tied = tied.into_iter().map(|(cards, pixel)| Some(self.sprite_receiver(cards, pixel)));
        let sides = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
        let beside = sides.map(|step| self.receiver(pixel + step * HAIR));
        let is_past_filtered_edge = |seen: &Option<Receiver>| match seen {
            Some(seen) => seen.object != own.object && (seen.is_filtered || own.is_filtered),
            None => own.is_filtered,
        };
        let border = sides.into_iter().flat_map(|step| [step, step + step.perp()]);
        let on_border = border.map(|step| self.receiver(pixel + step * FILTER_REACH));
        let near = 2.0 * HAIR * self.pixel_size(own.drawn_position);
        let is_same = |seen: &Receiver| {
            (seen.object, seen.face_normal) == (own.object, own.face_normal)
                && seen.position.distance(own.position) < near
        };
        let ray = self.ray_at(pixel);
        let blended_behind = |front: &Receiver| {
            let beyond = Ray { origin: front.drawn_position + ray.direction * 1e-4, ..ray };
            self.receiver_along(beyond).filter(|behind| front.blends && behind.blends)
        };
        let behind = std::iter::successors(blended_behind(own), blended_behind).map(Some);
        let all = tied.chain(beside).chain(on_border.filter(is_past_filtered_edge)).chain(behind);
        all.filter(|seen| !seen.as_ref().is_some_and(is_same)).collect()
    }

    /// The metres that a pixel spans at a point.
    pub fn pixel_size(&self, point: DVec3) -> f64 {
        let from_camera = point.as_vec3() - Vec3::from(self.camera.position());
        self.height_at(from_camera.dot(self.camera.axes()[2].into()).into()) / self.size.y
    }

    fn height_at(&self, depth: f64) -> f64 {
        2.0 * f64::from(self.camera.half_size_at(depth as f32)[1])
    }

    /// The sprites at the least depth along a ray, if that is under `limit`, and where it meets
    /// each. The last is in front.
    fn front_sprites(&self, ray: Ray, limit: f64) -> Vec<(&Cards<'a>, DVec2)> {
        let mut hits = Vec::new();
        // A leaning card is as deep as an upright one, so the first hit along the ray may not win.
        self.drawn.any(ray, f64::INFINITY, |cards| {
            if let Some((distance, pixel)) = cards.drawn.hit(ray) {
                hits.push((self.depth(&cards.drawn, ray, distance), cards, pixel));
            }
            false
        });
        let least = hits.iter().fold(limit, |least, hit| hit.0.min(least));
        hits.retain(|hit| hit.0 < limit.min(least + TIE * self.height_at(least)));
        // Rounding mustn't decide between them from pixel to pixel.
        let rank = |depth: f64| ((depth - least) / 1e-6) as u64;
        hits.sort_by_key(|hit| (std::cmp::Reverse(rank(hit.0)), hit.1.drawn.object));
        hits.into_iter().map(|(_, cards, pixel)| (cards, pixel)).collect()
    }

    /// Through a point of the whole picture, from the middle of its top left pixel.
    pub fn ray_at(&self, pixel: DVec2) -> Ray {
        let pixel = pixel - DVec2::X * f64::from(self.columns.start) + 0.5;
        let [right, up, forward] = self.camera.axes().map(|axis| Vec3::from(axis).as_dvec3());
        let across =
            (2.0 * pixel / self.size - 1.0) * Vec2::from(self.camera.half_size_at(1.0)).as_dvec2();
        let across = right * across.x - up * across.y;
        let position = Vec3::from(self.camera.position()).as_dvec3();
        let (origin, direction) = match self.is_perspective {
            true => (position, (forward + across).normalize()),
            false => (position + across, forward),
        };
        Ray { origin, direction }
    }

    /// Each mesh card that a ray meets: its depth among other things, its distance, and the hit.
    fn mesh_card_hits(&self, ray: Ray) -> impl Iterator<Item = (f64, f64, MeshHit)> {
        let beyond = move |past: f64| {
            let hit = self.drawn_mesh_cards.seen(Ray { origin: ray.at(past), ..ray });
            hit.map(|(distance, hit)| (past + distance, hit))
        };
        let hits = std::iter::successors(beyond(0.0), move |last| beyond(last.0 + 1e-5));
        hits.map(move |(distance, hit)| {
            let leaning = self.mesh_cards.0[&hit.object].leaning(ray.at(distance));
            let upright = leaning.map(|(pivot, ahead)| self.upright_depth(ray, pivot, ahead));
            (upright.unwrap_or(distance), distance, hit)
        })
    }

    fn toward_camera(&self, ray: Ray, point: DVec3) -> DVec3 {
        if self.is_perspective { (ray.origin - point).normalize() } else { -ray.direction }
    }

    /// The distance to an upright card that stands `ahead` metres in front of a pivot.
    fn upright_depth(&self, ray: Ray, pivot: DVec3, ahead: f64) -> f64 {
        let upright = Vec3::from(self.camera.axes()[0]).as_dvec3().cross(DVec3::Y);
        let foot = pivot + ahead * upright;
        let toward_camera = self.toward_camera(ray, foot);
        // Seen from nearly overhead, the upright card tilts until it is 10° from edge-on.
        let normal = upright + toward_camera * (0.17 - upright.dot(toward_camera)).max(0.0);
        (foot - ray.origin).dot(normal) / ray.direction.dot(normal)
    }

    /// The distance at which a card takes its place among other things.
    fn depth(&self, card: &Card, ray: Ray, mut distance: f64) -> f64 {
        let sprite = card.sprite;
        let pivot = Vec3::from(sprite.position).as_dvec3();
        let toward_camera = self.toward_camera(ray, pivot);
        if sprite.billboard == Billboard::Full {
            distance = self.upright_depth(ray, pivot, 0.0);
        }
        let style = sprite.style.unwrap_or_default();
        let mut steps_forward = card.layer
            + f64::from(sprite.billboard == Billboard::Flat)
            + 4.0 * f64::from(style.order);
        if style.over_ground > 0.0 {
            // Until its lowest row is level with the pivot, along the line of sight.
            let camera_up = f64::from(self.camera.axes()[1][1]).max(0.17);
            let lowest = f64::from(style.over_ground)
                / if sprite.billboard == Billboard::Full { camera_up } else { 1.0 };
            distance -= lowest / toward_camera.y.max(0.17);
            steps_forward += 1.0;
        }
        distance - 1e-3 * steps_forward - f64::from(style.depth_offset)
    }

    fn sprite_receiver(&self, cards: &Cards, pixel: DVec2) -> Receiver {
        let (sprite, toward_sun) = (cards.drawn.sprite, toward_sun(self.pose));
        let style = sprite.style.unwrap_or_default();
        let (drawn_position, standing_position) =
            (cards.drawn.point(pixel), cards.standing.point(pixel));
        let pixel = self.pose.sun.shadow.pixel_grid.map_or(pixel, |_| pixel.floor() + 0.5);
        // The part of a caster that has gone into a wall can't speak for its sprite.
        let on_caster = cards.on_caster.as_ref().map(|card| card.point(pixel));
        let is_buried = on_caster.zip(cards.turned).is_some_and(|(point, turned)| {
            Walls::new(&self.meshes, &[]).stand_between(turned.axis_beside(point), point)
        });
        let on_caster = on_caster.filter(|_| !is_buried);
        let fade_position = on_caster.unwrap_or(cards.standing.point(pixel));
        let mut position = fade_position;
        // Art that is drawn over the ground isn't shaded by it.
        let sunk = f64::from(sprite.position[1]) - position.y;
        if style.over_ground > 0.0 && sunk > 0.0 && toward_sun.y > 0.0 {
            position += toward_sun * sunk / toward_sun.y;
        }
        let caster = cards.caster.as_ref();
        let past = |caster: &Card| distance_past(position, toward_sun, caster.corners());
        Receiver {
            object: cards.drawn.object,
            position,
            fade_position,
            drawn_position,
            standing_position,
            past_own_caster: caster.filter(|_| on_caster.is_none()).map_or(0.0, past),
            receives: style.receives,
            cast: Cast::Yes,
            blends: sprite.opacity * style.seen_opacity < 1.0 || style.alpha != Alpha::Cutout,
            face_normal: caster.unwrap_or(&cards.standing).normal(),
            mesh_normal: None,
            smoothing: Smoothing::default(),
            upness: f64::from(sprite.billboard == Billboard::Flat),
            is_filtered: style.sampling != Sampling::Nearest,
            is_buried,
        }
    }

    fn mesh_receiver(&self, mut position: DVec3, hit: &MeshHit) -> Receiver {
        let plain = Receiver {
            object: hit.object,
            position,
            fade_position: position,
            drawn_position: position,
            standing_position: position,
            past_own_caster: 0.0,
            receives: hit.receives,
            blends: hit.blends,
            cast: hit.cast,
            face_normal: hit.face_normal,
            mesh_normal: Some(hit.normal),
            smoothing: hit.smoothing,
            upness: hit.normal.y,
            is_filtered: false,
            is_buried: false,
        };
        let pixel_grid = self.pose.sun.shadow.pixel_grid.map(f64::from);
        if let Some(card) = self.mesh_cards.0.get(&hit.object) {
            let position = card.lookup_point(position, pixel_grid);
            return Receiver {
                position,
                fade_position: position,
                standing_position: card.lookup_point(plain.position, None),
                past_own_caster: card.distance_past_caster(position, toward_sun(self.pose)),
                face_normal: card.normal(),
                mesh_normal: None,
                upness: card.upness,
                ..plain
            };
        }
        if let Some(pixels_per_meter) = pixel_grid {
            let axis = (hit.normal.abs() * DVec3::new(1.0, 1.02, 1.01)).max_position();
            let mut step =
                ((position * pixels_per_meter).floor() + 0.5) / pixels_per_meter - position;
            step[axis] -= step.dot(hit.normal) / hit.normal[axis];
            position += step;
        }
        Receiver { position, fade_position: position, ..plain }
    }
}

pub(crate) fn toward_sun(pose: &Pose) -> DVec3 {
    Vec3::from(pose.sun.toward_sun).as_dvec3().normalize()
}
