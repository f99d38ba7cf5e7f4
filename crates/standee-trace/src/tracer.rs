//! Tracing a whole picture.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::{DAffine3, DVec2, DVec3, Vec3};
use image::GrayImage;
use rayon::prelude::*;
use standee::Plan;
use standee_pose::Pose;

use crate::Exclusions;
use crate::bvh::Ray;
use crate::casters::Casters;
use crate::exclusions::Unknown;
use crate::lamplight::{Lamp, Lamplight};
use crate::lighting::{Lighting, own_filters, to_byte};
use crate::meshes::Meshes;
use crate::receiver::Receiver;
use crate::sunlight::Sunlight;
use crate::view::{View, toward_sun};

/// One pixel that isn't background.
pub(crate) struct Seen<'a> {
    pub pixel: (u32, u32),
    pub camera: usize,
    pub receiver: &'a Receiver,
    /// The share of the light that nothing blocks.
    pub unblocked: f64,
}

/// A pose, ready to be traced at one size.
pub struct Tracer<'a> {
    pub(crate) pose: &'a Pose,
    pub(crate) size: [u32; 2],
    meshes: Arc<Meshes<'a>>,
    /// These two are by camera.
    pub(crate) views: Vec<View<'a>>,
    pub(crate) sunlight: Vec<Sunlight<'a>>,
    exclusions: Exclusions,
    /// What of those is drawn, and what casts.
    unknown: Option<[Unknown; 2]>,
    is_cancelled: Option<&'a AtomicBool>,
}

impl<'a> Tracer<'a> {
    /// For a pose on its own, or the first frame of a game.
    pub fn new(pose: &'a Pose, size: [u32; 2]) -> Self {
        Self::following(pose, size, [])
    }

    /// For a frame that was drawn by `plans`, one for each camera. Under a side-on sun either way
    /// of turning a caster is right, and this turns it as far as they did.
    pub fn following<'p>(
        pose: &'a Pose,
        size: [u32; 2],
        plans: impl IntoIterator<Item = &'p Plan>,
    ) -> Self {
        let mut mirrors = plans.into_iter().map(Plan::caster_mirror);
        let parts = pose.parts.iter();
        let still = parts.filter(|part| !pose.mesh_cards.contains_key(&part.object));
        let still = Vec::from_iter(still.map(|part| (part, DAffine3::IDENTITY)));
        let meshes = Arc::new(Meshes::new(&still, &pose.lights));
        let views: Vec<_> = (0..pose.viewpoints.len())
            .map(|index| View::new(pose, meshes.clone(), index, size, mirrors.next()))
            .collect();
        let sunlight = views.iter().zip(&pose.viewpoints).map(|(view, viewpoint)| {
            let has_cascades = pose.sun.shadow.cascades > 1;
            let center = if has_cascades { viewpoint.position } else { viewpoint.target };
            let casters = Casters::new(pose, meshes.clone(), view.bearings, None);
            Sunlight::new(pose, casters, center.into())
        });
        Self {
            pose,
            size,
            sunlight: sunlight.collect(),
            meshes,
            views,
            is_cancelled: None,
            exclusions: Exclusions::default(),
            unknown: None,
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
        let center = Vec3::from(center.into()).into();
        if self.pose.sun.shadow.cascades == 1 {
            self.sunlight.iter_mut().for_each(|sunlight| sunlight.center = center);
        }
        self
    }

    /// The shadow view, on all cores. `row_done` is called once for each row.
    pub fn picture(&self, row_done: impl Fn() + Sync) -> GrayImage {
        self.picture_of(&self.sunlight, row_done)
    }

    /// The lamps' view, on all cores: the share of the casting lamps' light that reaches each
    /// pixel. Each lamp counts as equally bright, and where none reaches it is white.
    pub fn lamps_picture(&self) -> GrayImage {
        self.picture_of(&self.lamplight(), || ())
    }

    /// The background is white.
    fn picture_of(&self, lighting: &[impl Lighting], row_done: impl Fn() + Sync) -> GrayImage {
        let shade = |seen: Seen| {
            to_byte(lighting[seen.camera].exposure(seen.receiver).value(seen.unblocked))
        };
        let pixels = self.each_pixel(lighting, shade, row_done);
        GrayImage::from_fn(self.size[0], self.size[1], |x, y| {
            [pixels[(y * self.size[0] + x) as usize].unwrap_or(u8::MAX)].into()
        })
    }

    /// For each pixel, along rows: the object that it shows, as an index into [`Pose::names`], and
    /// the world position at which it looks up its shadow.
    pub fn surfaces(&self) -> Vec<Option<(usize, Vec3)>> {
        let row = |y| self.views.iter().flat_map(move |view| self.receivers(view, y));
        let receivers = (0..self.size[1]).into_par_iter().flat_map_iter(row);
        receivers.map(|seen| seen.map(|own| (own.object, own.position.as_vec3()))).collect()
    }

    /// What `visit` makes of each pixel, along rows. The background gives `None`.
    pub(crate) fn each_pixel<T: Send>(
        &self,
        lighting: &[impl Lighting],
        visit: impl Fn(Seen) -> T + Sync,
        row_done: impl Fn() + Sync,
    ) -> Vec<Option<T>> {
        let row = |y| {
            let mut row = Vec::with_capacity(self.size[0] as usize);
            for (camera, view) in self.views.iter().enumerate() {
                let receivers: Vec<_> = self.receivers(view, y).collect();
                let receivers: Vec<_> = receivers.iter().map(Option::as_ref).collect();
                let unblocked = lighting[camera].unblocked(&receivers);
                let pixels = view.columns.clone().zip(receivers).zip(unblocked);
                row.extend(pixels.map(|((x, receiver), unblocked)| {
                    Some(visit(Seen { pixel: (x, y), camera, receiver: receiver?, unblocked }))
                }));
            }
            row_done();
            row
        };
        (0..self.size[1]).into_par_iter().flat_map_iter(row).collect()
    }

    /// One camera's part of a row.
    fn receivers(&self, view: &View, y: u32) -> impl Iterator<Item = Option<Receiver>> {
        let is_cancelled = self.is_cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed));
        let receiver = move |x: u32| view.receiver(DVec2::new(x.into(), y.into()));
        view.columns.clone().map(move |x| if is_cancelled { None } else { receiver(x) })
    }

    /// By camera.
    pub(crate) fn lamplight(&self) -> Vec<Lamplight<'a>> {
        let under_camera = |view: &View| {
            let casting = self.pose.lights.iter().filter(|light| light.shadow);
            let lamp = |light| Lamp {
                light,
                casters: Casters::new(self.pose, self.meshes.clone(), view.bearings, Some(light)),
            };
            Lamplight { lamps: casting.map(lamp).collect(), own_filters: own_filters(self.pose) }
        };
        self.views.iter().map(under_camera).collect()
    }

    /// Whether something that the pose lacks may cover or shade a pixel.
    pub(crate) fn is_left_out(&self, &Seen { pixel: (x, y), camera, receiver, .. }: &Seen) -> bool {
        let Some([drawn, casting]) = &self.unknown else {
            return false;
        };
        let origin = receiver.drawn_position;
        let lies_before = |unknown: &Unknown, end: DVec3| {
            let (ray, reach) = Ray::between(origin, end);
            unknown.lies_along(ray, reach)
        };
        let mut lamps = self.pose.lights.iter().filter(|light| {
            light.shadow && light.position.distance(origin.as_vec3()) < light.range
        });
        self.exclusions.pixels.get((y * self.size[0] + x) as usize) == Some(&true)
            || self.exclusions.objects.binary_search(&receiver.object).is_ok()
            || lies_before(drawn, self.views[camera].ray_at(DVec2::new(x.into(), y.into())).origin)
            || casting.lies_along(Ray { origin, direction: toward_sun(self.pose) }, f64::INFINITY)
            || lamps.any(|light| lies_before(casting, light.position.into()))
    }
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
