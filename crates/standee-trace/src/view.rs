//! What one camera sees.

use glam::{DVec2, DVec3, Vec2, Vec3};
use standee::{Billboard, Camera, Lens, Sampling};
use standee_pose::Pose;

use crate::bvh::{Bvh, Ray};
use crate::cards::{Bearings, Card, Cards};
use crate::mesh_cards::MeshCards;
use crate::meshes::{MeshHit, Meshes};

/// Rays start this far off their surface: more than `f32` vertices are rounded by, nearby.
const CLEARANCE: f64 = 2e-5;

/// A point that asks whether the sun reaches it.
pub(crate) struct Receiver {
    pub object: usize,
    pub position: DVec3,
    /// Where it is drawn, which is where lamps light it.
    pub drawn_position: DVec3,
    /// Where the sun's distance is measured to: before a sprite's lookup has slid past its caster.
    pub fade_position: DVec3,
    /// Of the plane that it lies in.
    pub face_normal: DVec3,
    /// The normal that a mesh is shaded with; `None` for a sprite, which is lit from both sides.
    pub mesh_normal: Option<DVec3>,
    /// The upward part of its normal, for blobs.
    pub upness: f64,
    /// Whether it is on art that is filtered, and so has an outline as wide as a pixel.
    pub is_filtered: bool,
    /// Whether shadows fall on it.
    pub receives: bool,
}

impl Receiver {
    /// A ray from a point of its surface, or near it.
    pub fn ray(&self, from: DVec3, direction: DVec3) -> Ray {
        let clear = self.mesh_normal.map_or(direction, |_| self.face_normal);
        let clearance = CLEARANCE + 1e-7 * self.position.abs().max_element();
        Ray { origin: from + clear * clearance, direction }
    }
}

/// One camera, and the sprites as they turn for it.
pub(crate) struct View<'a> {
    pub camera: Camera,
    /// Its part of the picture.
    pub columns: std::ops::Range<u32>,
    pub casters: Bvh<Card<'a>>,
    pub mesh_cards: MeshCards<'a>,
    pub bearings: Bearings,
    pose: &'a Pose,
    size: DVec2,
    is_perspective: bool,
    drawn: Bvh<Cards<'a>>,
}

impl<'a> View<'a> {
    /// `casters_mirrored` is what a renderer's hysteresis has settled on, if there is a renderer.
    pub fn new(
        pose: &'a Pose,
        index: usize,
        [width, height]: [u32; 2],
        casters_mirrored: Option<bool>,
    ) -> Self {
        let columns = pose.panel_columns(index, width);
        let size = DVec2::new(columns.len() as f64, height.into());
        let viewpoint = &pose.viewpoints[index];
        let camera = viewpoint.camera((size.x / size.y) as f32);
        let [camera_right, camera_up, _] = camera.axes().map(|axis| Vec3::from(axis).as_dvec3());
        let is_perspective = matches!(viewpoint.lens, Lens::Perspective { .. });
        let bearings = Bearings {
            camera_position: is_perspective.then_some(viewpoint.position.as_dvec3()),
            camera_right,
            camera_up,
            toward_sun: toward_sun(pose),
            casters_mirrored: casters_mirrored
                .unwrap_or_else(|| standee::casters_mirrored(&camera, pose.sun.toward_sun, false)),
            min_length: pose.sun.shadow.min_length.into(),
            max_length: pose.sun.shadow.max_length.map(f64::from),
        };
        let mut cards: Vec<_> = Cards::all(pose, |_| bearings).collect();
        let casters = cards.iter().filter_map(|cards| cards.caster.clone()).collect();
        cards.retain(|cards| !cards.drawn.sprite.style.is_some_and(|style| style.cast_only));
        Self {
            camera,
            columns,
            casters: Bvh::new(casters, Card::corners),
            mesh_cards: MeshCards::new(pose, |_| bearings),
            bearings,
            pose,
            size,
            is_perspective,
            drawn: Bvh::new(cards, |cards| cards.drawn.corners()),
        }
    }

    /// What a point of the whole picture shows, from the middle of its top left pixel.
    pub fn receiver(&self, meshes: &Meshes, pixel: DVec2) -> Option<Receiver> {
        let ray = self.ray_at(pixel);
        let hits = [meshes, &self.mesh_cards.drawn].map(|meshes| meshes.seen(ray));
        let mesh = hits.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0));
        // A leaning card is as deep as an upright one, so the first hit along the ray may not win.
        let mut sprite: Option<(f64, Receiver)> = None;
        self.drawn.any(ray, |cards| {
            if let Some((distance, pixel)) = cards.drawn.hit(ray) {
                let depth = self.depth(&cards.drawn, ray, distance);
                if sprite.as_ref().is_none_or(|best| depth < best.0) {
                    sprite = Some((depth, self.sprite_receiver(cards, pixel)));
                }
            }
            false
        });
        match (mesh, sprite) {
            (Some((distance, _)), Some((depth, sprite))) if depth < distance => Some(sprite),
            (Some((distance, hit)), _) => Some(self.mesh_receiver(ray.at(distance), &hit)),
            (None, sprite) => sprite.map(|sprite| sprite.1),
        }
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

    /// The distance at which a card takes its place among other things.
    fn depth(&self, card: &Card, ray: Ray, mut distance: f64) -> f64 {
        let sprite = card.sprite;
        let pivot = Vec3::from(sprite.position).as_dvec3();
        let toward_camera = match self.is_perspective {
            true => (ray.origin - pivot).normalize(),
            false => -ray.direction,
        };
        if sprite.billboard == Billboard::Full {
            let upright = Vec3::from(self.camera.axes()[0]).as_dvec3().cross(DVec3::Y);
            // Seen from nearly overhead, the upright card tilts until it is 10° from edge-on.
            let normal = upright + toward_camera * (0.17 - upright.dot(toward_camera)).max(0.0);
            distance = (pivot - ray.origin).dot(normal) / ray.direction.dot(normal);
        }
        let style = sprite.style.unwrap_or_default();
        let mut steps_forward = f64::from(sprite.layer)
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
        distance - 1e-3 * steps_forward
    }

    fn sprite_receiver(&self, cards: &Cards, pixel: DVec2) -> Receiver {
        let drawn_position = cards.drawn.point(pixel);
        let pixel = self.pose.sun.shadow.pixel_grid.map_or(pixel, |_| pixel.floor() + 0.5);
        Receiver {
            object: cards.drawn.object,
            position: cards.lookup_point(pixel, toward_sun(self.pose)),
            fade_position: cards.lookup.point(pixel),
            drawn_position,
            receives: true,
            face_normal: cards.caster.as_ref().unwrap_or(&cards.lookup).normal(),
            mesh_normal: None,
            upness: f64::from(cards.drawn.sprite.billboard == Billboard::Flat),
            is_filtered: cards
                .drawn
                .sprite
                .style
                .is_some_and(|style| style.sampling != Sampling::Nearest),
        }
    }

    fn mesh_receiver(&self, mut position: DVec3, hit: &MeshHit) -> Receiver {
        let (drawn_position, receives) = (position, hit.receives);
        let pixel_grid = self.pose.sun.shadow.pixel_grid.map(f64::from);
        if let Some(card) = self.mesh_cards.cards.get(&hit.object) {
            let point = card.lookup_point(position, pixel_grid);
            return Receiver {
                object: hit.object,
                position: card.clear_of_caster(point, toward_sun(self.pose)),
                fade_position: point,
                drawn_position,
                receives,
                face_normal: card.normal(),
                mesh_normal: None,
                upness: card.upness,
                is_filtered: false,
            };
        }
        if let Some(pixels_per_meter) = pixel_grid {
            let axis = (hit.normal.abs() * DVec3::new(1.0, 1.02, 1.01)).max_position();
            let mut step =
                ((position * pixels_per_meter).floor() + 0.5) / pixels_per_meter - position;
            step[axis] -= step.dot(hit.normal) / hit.normal[axis];
            position += step;
        }
        Receiver {
            object: hit.object,
            position,
            fade_position: position,
            drawn_position,
            receives,
            face_normal: hit.face_normal,
            mesh_normal: Some(hit.normal),
            upness: hit.normal.y,
            is_filtered: false,
        }
    }
}

pub(crate) fn toward_sun(pose: &Pose) -> DVec3 {
    Vec3::from(pose.sun.toward_sun).as_dvec3().normalize()
}
