//! Tracing a whole picture.

use glam::{UVec2, Vec3};
use image::GrayImage;
use rayon::prelude::*;
use standee::Plan;
use standee_scene::Pose;

use crate::meshes::Meshes;
use crate::sunlight::Sunlight;
use crate::view::{Receiver, View};

/// A pose, ready to be traced at one size.
pub struct Tracer<'a> {
    pub(crate) pose: &'a Pose,
    pub(crate) size: [u32; 2],
    meshes: Meshes<'a>,
    views: Vec<View<'a>>,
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
        Self {
            pose,
            size,
            meshes: Meshes::new(&pose.parts),
            views: (0..pose.viewpoints.len())
                .map(|index| View::new(pose, index, size, mirrored.next()))
                .collect(),
        }
    }

    /// The shadow view, on all cores. The sun is a disc where the filter is PCSS, and a point
    /// elsewhere. `row_done` is called once for each row.
    pub fn picture(&self, row_done: impl Fn() + Sync) -> GrayImage {
        let shade = |_, _, sunlight: &Sunlight, receiver: &Receiver| {
            to_byte(sunlight.visibility(receiver, sunlight.unblocked(receiver)))
        };
        let pixels = self.each_receiver(shade, row_done);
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
                    let receiver = view.receiver(&self.meshes, UVec2::new(x, y).into())?;
                    Some(visit((x, y), camera, &sunlight, &receiver))
                }));
            }
            row_done();
            row
        };
        (0..self.size[1])
            .into_par_iter()
            .flat_map_iter(row)
            .collect()
    }

    fn sunlight(&self, camera: usize) -> Sunlight<'_> {
        let (shadow, viewpoint) = (&self.pose.sun.shadow, &self.pose.viewpoints[camera]);
        let center = match shadow.cascades {
            1 => viewpoint.target,
            _ => viewpoint.position,
        };
        Sunlight {
            pose: self.pose,
            meshes: &self.meshes,
            view: &self.views[camera],
            shadowed_ball: (shadow.distance).map(|distance| (center.as_dvec3(), distance.into())),
        }
    }
}

pub(crate) fn to_byte(share: f64) -> u8 {
    (255.0 * share).round() as u8
}
