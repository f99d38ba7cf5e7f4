//! Tracing a whole picture.

use std::sync::atomic::{AtomicBool, Ordering};

use glam::{DAffine3, DVec3, UVec2, Vec3};
use image::GrayImage;
use rayon::prelude::*;
use standee::Plan;
use standee_pose::Pose;

use crate::Exclusions;
use crate::bvh::Ray;
use crate::exclusions::Unknown;
use crate::meshes::Meshes;
use crate::sunlight::Sunlight;
use crate::view::{Receiver, View, toward_sun};

/// A pose, ready to be traced at one size.
pub struct Tracer<'a> {
    pub(crate) pose: &'a Pose,
    pub(crate) size: [u32; 2],
    pub(crate) meshes: Meshes<'a>,
    pub(crate) views: Vec<View<'a>>,
    exclusions: Exclusions,
    /// What of those is drawn, and what casts.
    unknown: Option<[Unknown; 2]>,
    shadow_center: Option<Vec3>,
    is_cancelled: Option<&'a AtomicBool>,
}

impl<'a> Tracer<'a> {
    /// For a pose on its own, or the first frame of a game.
    pub fn new(pose: &'a Pose, size: [u32; 2]) -> Self {
        Self::following(pose, size, [])
    }

    /// For a frame that was drawn by `plans`, one for each camera. Under a side-on sun either way
    /// of turning a caster is right, and this takes the way that they took.
    pub fn following<'p>(
        pose: &'a Pose,
        size: [u32; 2],
        plans: impl IntoIterator<Item = &'p Plan>,
    ) -> Self {
        let mut mirrored = plans.into_iter().map(Plan::casters_mirrored);
        let parts = pose.parts.iter();
        let still = parts.filter(|part| !pose.mesh_cards.contains_key(&part.object));
        Self {
            pose,
            size,
            meshes: Meshes::new(still.map(|part| (part, DAffine3::IDENTITY))),
            views: (0..pose.viewpoints.len())
                .map(|index| View::new(pose, index, size, mirrored.next()))
                .collect(),
            is_cancelled: None,
            exclusions: Exclusions::default(),
            unknown: None,
            shadow_center: None,
        }
    }

    /// Lets another thread stop the work. Once `flag` is set, every pixel not yet traced counts as
    /// background, so results come at once and are to be thrown away.
    #[must_use]
    pub fn cancelled_by(mut self, flag: &'a AtomicBool) -> Self {
        self.is_cancelled = Some(flag);
        self
    }

    /// For a picture of a world that the pose holds only part of.
    #[must_use]
    pub fn excluding(mut self, exclusions: Exclusions) -> Self {
        self.unknown = Some([&exclusions.drawn, &exclusions.casting].map(|own| Unknown::new(own)));
        self.exclusions = exclusions;
        self
    }

    /// Takes the sun's `distance` from this point, for a camera whose target is off its axis.
    #[must_use]
    pub fn with_shadow_center(mut self, center: impl Into<[f32; 3]>) -> Self {
        self.shadow_center = Some(center.into().into());
        self
    }

    /// The shadow view, on all cores. The sun is a disc where the filter is PCSS, and a point
    /// elsewhere. `row_done` is called once for each row.
    pub fn picture(&self, row_done: impl Fn() + Sync) -> GrayImage {
        let shade = |_, _, sunlight: &Sunlight, receiver: &Receiver| {
            to_byte(sunlight.visibility(receiver, sunlight.unblocked(receiver)))
        };
        self.grey_picture(self.each_receiver(shade, row_done))
    }

    /// The background is white.
    pub(crate) fn grey_picture(&self, pixels: Vec<Option<u8>>) -> GrayImage {
        GrayImage::from_fn(self.size[0], self.size[1], |x, y| {
            [pixels[(y * self.size[0] + x) as usize].unwrap_or(u8::MAX)].into()
        })
    }

    /// For each pixel, along rows: the object that it shows, as an index into [`Pose::names`], and
    /// the world position at which it looks up its shadow.
    pub fn surfaces(&self) -> Vec<Option<(usize, Vec3)>> {
        self.each_receiver(
            |_, _, _, receiver| (receiver.object, receiver.position.as_vec3()),
            || (),
        )
    }

    /// Calls `visit` with the pixel and camera of each receiver. The background gives `None`.
    pub(crate) fn each_receiver<T: Send>(
        &self,
        visit: impl Fn((u32, u32), usize, &Sunlight, &Receiver) -> T + Sync,
        row_done: impl Fn() + Sync,
    ) -> Vec<Option<T>> {
        let row = |y| {
            let mut row = Vec::with_capacity(self.size[0] as usize);
            for (camera, view) in self.views.iter().enumerate() {
                let sunlight = self.sunlight(camera);
                row.extend(view.columns.clone().map(|x| {
                    if self.is_cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                        return None;
                    }
                    let receiver = view.receiver(&self.meshes, UVec2::new(x, y).into())?;
                    (!self.is_excluded((x, y), view, &receiver))
                        .then(|| visit((x, y), camera, &sunlight, &receiver))
                }));
            }
            row_done();
            row
        };
        (0..self.size[1]).into_par_iter().flat_map_iter(row).collect()
    }

    fn is_excluded(&self, (x, y): (u32, u32), view: &View, receiver: &Receiver) -> bool {
        let Some([drawn, casting]) = &self.unknown else {
            return false;
        };
        let origin = receiver.drawn_position;
        let toward = |direction| Ray { origin, direction };
        let lies_before = |unknown: &Unknown, end: DVec3| {
            let (direction, reach) = (end - origin).normalize_and_length();
            unknown.lies_along(toward(direction), reach)
        };
        let mut lamps = self.pose.lights.iter().filter(|light| {
            light.shadow && light.position.distance(origin.as_vec3()) < light.range
        });
        self.exclusions.pixels.get((y * self.size[0] + x) as usize) == Some(&true)
            || self.exclusions.objects.binary_search(&receiver.object).is_ok()
            || lies_before(drawn, view.ray_at(UVec2::new(x, y).into()).origin)
            || casting.lies_along(toward(toward_sun(self.pose)), f64::INFINITY)
            || lamps.any(|light| lies_before(casting, light.position.into()))
    }

    fn sunlight(&self, camera: usize) -> Sunlight<'_> {
        let (shadow, viewpoint) = (&self.pose.sun.shadow, &self.pose.viewpoints[camera]);
        let center = match shadow.cascades {
            1 => self.shadow_center.unwrap_or(viewpoint.target),
            _ => viewpoint.position,
        };
        Sunlight {
            pose: self.pose,
            meshes: &self.meshes,
            view: &self.views[camera],
            shadowed_ball: shadow.distance.map(|distance| (center.as_dvec3(), distance.into())),
        }
    }
}

pub(crate) fn to_byte(share: f64) -> u8 {
    (255.0 * share).round() as u8
}

#[cfg(test)]
mod tests {
    use standee_scene::Scene;

    use super::*;

    #[test]
    fn a_cancelled_trace_stops_within_the_rows_under_way() {
        let text = r#"
            camera = { position = [0, 9, 0], target = [0, 0, 0], height = 8 }
            sun = { azimuth = 0, elevation = -10 }
            mesh = [{ shape = "plane", size = [9, 9] }]
        "#;
        let scene = Scene::from_toml(text, "night.toml".as_ref(), &[]).unwrap();
        let (pose, flag) = (scene.pose(0.0), AtomicBool::new(false));
        let threads = rayon::current_num_threads();
        let tracer = Tracer::new(&pose, [1, 4 * threads as u32]).cancelled_by(&flag);
        let picture = tracer.picture(|| flag.store(true, Ordering::SeqCst));
        let traced_rows = picture.iter().filter(|&&light| light == 0).count();
        assert!((1..=threads).contains(&traced_rows), "{traced_rows}");
    }
}
