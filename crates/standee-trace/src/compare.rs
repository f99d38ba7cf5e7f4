//! Measuring a rendered shadow view against the traced one.

use glam::{DVec2, UVec2};
use image::{GrayImage, Rgb, RgbImage};
use standee::Plan;
use standee_pose::Pose;

use crate::Tracer;
use crate::sunlight::Sunlight;
use crate::tracer::to_byte;
use crate::view::Receiver;

/// A pixel is wrong when it differs from the traced one by more than this share of the sun.
pub const WRONG: f32 = 0.25;
/// The least share of the sun that counts as a difference: five steps of an 8-bit picture.
pub(crate) const FAINTEST: f64 = 0.02;
/// Rays that look for an edge near each pixel, and near each pixel that would otherwise be wrong.
const PROBES: [u32; 2] = [4, 64];

/// Pixels. Rasterisers move a corner by up to 1/256 of one, and a slanted card by more.
const HAIR: f64 = 1.0 / 32.0;
/// Pixels. Filtered art shows where it fills half of the pixel, which it may do without its middle.
const FILTER_REACH: f64 = 0.5;

/// How far from a true edge a pixel must be to be judged, measured across the sunlight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EdgeWidth {
    /// In texels of the map that serves the pixel.
    Texels(f32),
    /// The same for every map, so that maps can be compared.
    Meters(f32),
}

impl Default for EdgeWidth {
    /// Just past the soft filter's reach.
    fn default() -> Self {
        Self::Texels(3.0)
    }
}

impl std::fmt::Display for EdgeWidth {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Texels(texels) => write!(out, "{texels} texels"),
            Self::Meters(meters) => write!(out, "{} mm", meters * 1000.0),
        }
    }
}

/// Counts over some pixels. The background is in none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Errors {
    /// Pixels clear of edges.
    pub clear: u64,
    /// Those of them that are [`WRONG`] and too light.
    pub falsely_lit: u64,
    /// Those of them that are [`WRONG`] and too dark.
    pub falsely_dark: u64,
    /// Those of them on a sprite in full sun that are darker at all. No other caster is near, so
    /// it is the sprite's own.
    pub self_shadowed: u64,
    /// Pixels near an edge.
    pub edge: u64,
    /// The sum of their differences, in shares of the sun.
    pub edge_difference: f64,
    /// Pixels in a traced penumbra that reaches past the edge width on both sides.
    pub penumbra: u64,
    /// The sum of their differences, in shares of the sun.
    pub penumbra_difference: f64,
    /// Pixels in a narrower one, which a map's texels are too coarse to follow.
    pub thin_penumbra: u64,
    /// The sum of their differences, in shares of the sun.
    pub thin_penumbra_difference: f64,
}

impl Errors {
    /// The pixels clear of edges that are wrong.
    pub fn wrong(&self) -> u64 {
        self.falsely_lit + self.falsely_dark
    }

    /// Their share of all that are clear of edges.
    pub fn wrong_share(&self) -> f64 {
        self.wrong() as f64 / self.clear.max(1) as f64
    }

    /// The mean difference near edges.
    pub fn edge_error(&self) -> f64 {
        self.edge_difference / self.edge.max(1) as f64
    }

    /// The mean difference in thin penumbrae.
    pub fn thin_penumbra_error(&self) -> f64 {
        self.thin_penumbra_difference / self.thin_penumbra.max(1) as f64
    }

    /// The mean difference in the other penumbrae.
    pub fn penumbra_error(&self) -> f64 {
        self.penumbra_difference / self.penumbra.max(1) as f64
    }
}

impl std::ops::AddAssign for Errors {
    fn add_assign(&mut self, other: Self) {
        self.clear += other.clear;
        self.falsely_lit += other.falsely_lit;
        self.falsely_dark += other.falsely_dark;
        self.self_shadowed += other.self_shadowed;
        self.edge += other.edge;
        self.edge_difference += other.edge_difference;
        self.thin_penumbra += other.thin_penumbra;
        self.thin_penumbra_difference += other.thin_penumbra_difference;
        self.penumbra += other.penumbra;
        self.penumbra_difference += other.penumbra_difference;
    }
}

/// Where a rendered shadow view differs from the traced one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// Over the whole picture.
    pub total: Errors,
    /// Over each object's pixels, in the order of the pose's names.
    pub objects: Vec<Errors>,
    /// The rendered view, the traced one, and their differences: red where falsely lit, blue where
    /// falsely dark, and yellow where an edge is off.
    pub side_by_side: RgbImage,
}

/// How one pixel compares.
pub(crate) struct Verdict {
    pub object: usize,
    /// The share of the sun that nothing blocks.
    pub unblocked: f64,
    pub traced: u8,
    /// Whether it would be wrong if it were clear of edges.
    pub is_far_off: bool,
    pub errors: Errors,
}

impl Verdict {
    /// Counts the pixel as one at an edge.
    pub fn excuse(&mut self, rendered: u8) {
        self.errors = Errors {
            clear: 0,
            falsely_lit: 0,
            falsely_dark: 0,
            self_shadowed: 0,
            edge: 1,
            edge_difference: f64::from(rendered.abs_diff(self.traced)) / 255.0,
            ..self.errors
        };
    }
}

/// The share of the sun by which a pixel may be off. Weak shadows are held to the same standard as
/// full ones.
pub(crate) fn tolerance(pose: &Pose) -> f64 {
    f64::from(WRONG * pose.sun.shadow.strength).max(FAINTEST)
}

impl Tracer<'_> {
    /// Measures a shadow view of this tracer's size. `plans` are those that drew it, and give each
    /// pixel's texel; without them [`EdgeWidth::Texels`] is no width at all.
    pub fn compare(
        &self,
        rendered: &GrayImage,
        plans: &[&Plan],
        edge_width: EdgeWidth,
    ) -> Comparison {
        let (comparison, _) =
            self.compare_and_sample(rendered, plans, edge_width, |_, _, _, _, _| ());
        comparison
    }

    /// Also gives what `sample` makes of each pixel and its camera, along rows. It may amend the
    /// verdict.
    pub(crate) fn compare_and_sample<T: Send>(
        &self,
        rendered: &GrayImage,
        plans: &[&Plan],
        edge_width: EdgeWidth,
        sample: impl Fn((u32, u32), usize, &Sunlight, &Receiver, &mut Verdict) -> T + Sync,
    ) -> (Comparison, Vec<Option<T>>) {
        let judge = |pixel, camera: usize, sunlight: &Sunlight, receiver: &Receiver| {
            let width = match edge_width {
                EdgeWidth::Texels(texels) => {
                    texels * texel_size(plans, camera, receiver).unwrap_or(0.0)
                }
                EdgeWidth::Meters(meters) => meters,
            };
            let mut verdict = verdict(sunlight, receiver, pixel, rendered[pixel][0], width.into());
            let sample = sample(pixel, camera, sunlight, receiver, &mut verdict);
            (verdict, sample)
        };
        self.gather(rendered, self.each_receiver(judge, || ()))
    }

    /// Adds up each pixel's verdict, and hands back what came with it.
    pub(crate) fn gather<T>(
        &self,
        rendered: &GrayImage,
        pixels: Vec<Option<(Verdict, T)>>,
    ) -> (Comparison, Vec<Option<T>>) {
        let [width, height] = self.size;
        let mut comparison = Comparison {
            total: Errors::default(),
            objects: vec![Errors::default(); self.pose.names.len()],
            side_by_side: RgbImage::from_pixel(3 * width, height, Rgb([u8::MAX; 3])),
        };
        for ((x, y, shown), pixel) in rendered.enumerate_pixels().zip(&pixels) {
            comparison.side_by_side[(x, y)] = Rgb([shown[0]; 3]);
            if let Some((verdict, _)) = pixel {
                comparison.total += verdict.errors;
                comparison.objects[verdict.object] += verdict.errors;
                comparison.side_by_side[(width + x, y)] = Rgb([verdict.traced; 3]);
                comparison.side_by_side[(2 * width + x, y)] = difference_color(verdict);
            }
        }
        let samples = pixels.into_iter().map(|pixel| Some(pixel?.1));
        (comparison, samples.collect())
    }
}

/// In metres, if a map serves the receiver.
pub(crate) fn texel_size(plans: &[&Plan], camera: usize, receiver: &Receiver) -> Option<f32> {
    plans.get(camera)?.texel_size_at(receiver.position.as_vec3())
}

fn verdict(
    sunlight: &Sunlight,
    receiver: &Receiver,
    pixel: (u32, u32),
    rendered: u8,
    edge_width: f64,
) -> Verdict {
    let unblocked = sunlight.unblocked(receiver);
    let traced = to_byte(sunlight.visibility(receiver, unblocked));
    let difference = (f64::from(rendered) - f64::from(traced)) / 255.0;
    let is_wrong = difference.abs() > tolerance(sunlight.pose);
    let is_dimmed_sprite =
        receiver.mesh_normal.is_none() && unblocked == 1.0 && rendered < traced.saturating_sub(1);
    let is_suspect = is_wrong || is_dimmed_sprite;
    let mut errors = Errors::default();
    if sunlight.is_near_edge(receiver, edge_width, PROBES[usize::from(is_suspect)])
        || is_suspect && is_on_outline(sunlight, receiver, pixel, traced)
    {
        (errors.edge, errors.edge_difference) = (1, difference.abs());
    } else {
        errors.clear = 1;
        errors.self_shadowed = is_dimmed_sprite.into();
        errors.falsely_lit = u64::from(is_wrong && difference > 0.0);
        errors.falsely_dark = u64::from(is_wrong && difference < 0.0);
    }
    if unblocked > 0.0 && unblocked < 1.0 {
        if sunlight.has_thin_penumbra(receiver, 2.0 * edge_width) {
            (errors.thin_penumbra, errors.thin_penumbra_difference) = (1, difference.abs());
        } else {
            (errors.penumbra, errors.penumbra_difference) = (1, difference.abs());
        }
    }
    Verdict { object: receiver.object, unblocked, traced, is_far_off: is_wrong, errors }
}

/// Whether the traced picture jumps so near a pixel's middle that a rasteriser may rightly show
/// another surface than the ray hit.
fn is_on_outline(sunlight: &Sunlight, own: &Receiver, pixel: (u32, u32), traced: u8) -> bool {
    let middle = DVec2::from(UVec2::from(pixel));
    let seen_at = |offset: DVec2| sunlight.view.receiver(sunlight.meshes, middle + offset);
    let jumps = |seen: Option<Receiver>| {
        let light = |seen| to_byte(sunlight.visibility(&seen, sunlight.unblocked(&seen)));
        seen.map_or(u8::MAX, light).abs_diff(traced) > 1
    };
    let is_past_filtered_edge = |seen: &Option<Receiver>| match seen {
        Some(seen) => seen.object != own.object && (seen.is_filtered || own.is_filtered),
        None => own.is_filtered,
    };
    let sides = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y];
    let border = sides.into_iter().flat_map(|step| [step, step + step.perp()]);
    let on_border = border.map(|step| seen_at(step * FILTER_REACH));
    sides
        .into_iter()
        .map(|step| seen_at(step * HAIR))
        .chain(on_border.filter(is_past_filtered_edge))
        .any(jumps)
}

fn difference_color(Verdict { traced, errors, .. }: &Verdict) -> Rgb<u8> {
    let grey = 160 + traced / 3;
    Rgb(match errors {
        Errors { falsely_lit: 1.., .. } => [230, 30, 30],
        Errors { falsely_dark: 1.., .. } => [30, 70, 230],
        _ if errors.edge_difference > WRONG.into() => [240, 200, 40],
        _ => [grey; 3],
    })
}
