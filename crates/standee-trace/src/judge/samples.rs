//! What each pixel shows of the shadows that are cast on it.

use glam::Vec3;
use image::GrayImage;
use standee::Plan;

use super::burial::Burial;
use super::penumbrae::Penumbrae;
use crate::bvh::Ray;
use crate::compare::{FAINTEST, Verdict, texel_size};
use crate::sunlight::Sunlight;
use crate::tracer::to_byte;
use crate::view::{Receiver, toward_sun};
use crate::{Comparison, EdgeWidth, Tracer};

/// Below this cosine, about half a degree, a face gets too little sun for a shadow to show on it.
const EDGE_ON: f64 = 0.01;
/// Metres. Straps, folds and an arm shade a character from nearer than this.
const RELIEF_DEPTH: f64 = 0.3;
/// Metres. Where the search for relief starts, so that it doesn't find the surface itself.
const RELIEF_CLEARANCE: f64 = 1e-4;

/// A map with this many texels to a pixel blurs its edges by less than the picture can show.
const AMPLE_TEXELS: f32 = 2.0;

/// One pixel that isn't background.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub object: usize,
    /// Metres, in the map that serves it.
    pub texel_size: Option<f32>,
    pub is_edge: bool,
    pub is_wrong: bool,
    pub is_self_shadowed: bool,
    /// `None` where no shadow could be seen: at night, or on a face that is turned from the sun.
    pub shade: Option<Shade>,
    /// On a sprite: dark only because its turned caster has gone into a mesh.
    pub is_buried: bool,
    /// On a mesh: shaded by a part of itself that is close by.
    pub is_relief: bool,
}

/// Shares of a full shadow, from 0 for none to 1, whatever the strength, cookie and blobs.
#[derive(Clone, Copy)]
pub(super) struct Shade {
    /// What is cast there.
    pub cast: f32,
    /// What the sun's `distance` leaves of that.
    pub traced: f32,
    pub rendered: f32,
    /// How much a shadow shows there, from 0 to 1: less where the sun is more slanted than on level
    /// ground.
    pub weight: f32,
}

/// Compares, and samples each pixel along rows.
pub(super) fn take(
    tracer: &Tracer,
    rendered: &GrayImage,
    plans: &[&Plan],
    edge_width: EdgeWidth,
) -> (Comparison, Vec<Option<Sample>>) {
    let as_drawn = Burial::pose(tracer.pose);
    let burial = Burial::new(as_drawn.as_ref(), tracer.size, plans);
    let penumbrae = Penumbrae::new(tracer.pose);
    let sample =
        |pixel, camera, sunlight: &Sunlight, receiver: &Receiver, verdict: &mut Verdict| {
            let shown = rendered[pixel][0];
            let mut shade = shade(sunlight, receiver, verdict, shown);
            if verdict.is_far_off
                && penumbrae
                    .as_ref()
                    .is_some_and(|all| all.allow(sunlight, receiver, verdict, shown))
            {
                verdict.excuse(shown);
                if let Some(shade) = &mut shade {
                    (shade.cast, shade.traced) = (shade.rendered, shade.rendered);
                }
            }
            let texel_size = texel_size(plans, camera, receiver);
            let pixel_size = pixel_size(sunlight, receiver, tracer.size[1]);
            // There, whether an edge's pixel is right is the luck of where its middle falls.
            if verdict.errors.edge > 0
                && texel_size.is_some_and(|texel| AMPLE_TEXELS * texel <= pixel_size)
                && let Some(shade) = &mut shade
            {
                shade.rendered = shade.traced;
            }
            let (is_sprite, is_shaded) = (receiver.mesh_normal.is_none(), verdict.unblocked < 1.0);
            let is_seen_shaded = is_shaded && shade.is_some();
            Sample {
                object: receiver.object,
                texel_size,
                is_edge: verdict.errors.edge > 0,
                is_wrong: verdict.errors.wrong() > 0,
                is_self_shadowed: verdict.errors.self_shadowed > 0,
                shade,
                is_buried: is_seen_shaded
                    && is_sprite
                    && burial.hides(sunlight, camera, pixel, receiver),
                is_relief: is_seen_shaded && !is_sprite && is_relief(sunlight, receiver),
            }
        };
    tracer.compare_and_sample(rendered, plans, edge_width, sample)
}

fn shade(sunlight: &Sunlight, receiver: &Receiver, verdict: &Verdict, shown: u8) -> Option<Shade> {
    let toward_sun = toward_sun(sunlight.pose);
    let cosine = receiver.mesh_normal.map_or(1.0, |normal| normal.dot(toward_sun));
    let lit = sunlight.visibility(receiver, 1.0);
    if cosine <= EDGE_ON || lit < FAINTEST {
        return None;
    }
    let full = lit * f64::from(sunlight.pose.sun.shadow.strength);
    let share = |light: u8| {
        let taken = f64::from(to_byte(lit).saturating_sub(light)) / 255.0;
        (taken / full.max(FAINTEST)).min(1.0) as f32
    };
    Some(Shade {
        cast: (1.0 - verdict.unblocked) as f32,
        traced: share(verdict.traced),
        rendered: share(shown),
        weight: (cosine / toward_sun.y).min(1.0) as f32,
    })
}

/// The metres that one of a picture's `height` pixels spans at the receiver.
fn pixel_size(sunlight: &Sunlight, receiver: &Receiver, height: u32) -> f32 {
    let camera = &sunlight.view.camera;
    let from_camera = receiver.position.as_vec3() - Vec3::from(camera.position());
    let depth = from_camera.dot(camera.axes()[2].into());
    2.0 * camera.half_size_at(depth)[1] / height as f32
}

fn is_relief(sunlight: &Sunlight, receiver: &Receiver) -> bool {
    let ray = Ray {
        origin: receiver.position + receiver.face_normal * RELIEF_CLEARANCE,
        direction: toward_sun(sunlight.pose),
    };
    sunlight.meshes.objects_block(|object| object == receiver.object, ray, RELIEF_DEPTH)
}
