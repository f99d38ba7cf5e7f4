//! Measuring a rendered shadow view against the traced one.

use image::{GrayImage, Rgb, RgbImage};

use crate::Tracer;
use crate::lighting::Lighting;
use crate::tracer::Seen;
use crate::verdict::{Case, Flaw, Standing, Verdict};

/// By default, an edge may be this share of the picture's height out of place: 2 pixels at 640x360.
const EDGE_SHARE: f64 = 1.0 / 180.0;

/// How far from its true place a shadow's edge may be drawn, measured across the light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum EdgeWidth {
    /// Two pixels of a 640x360 picture, the same share of any other, and at least one pixel.
    #[default]
    Picture,
    /// The same anywhere in the world.
    Meters(f32),
}

impl EdgeWidth {
    /// As a report says it, for a picture of some size.
    pub(crate) fn words(self, size: [u32; 2]) -> String {
        match self {
            Self::Picture => format!("{} px", (10.0 * edge_pixels(size)).round() / 10.0),
            Self::Meters(meters) => format!("{} mm", meters * 1000.0),
        }
    }
}

/// [`EdgeWidth::Picture`] in pixels. It goes by a 16:9 picture of the same area, so that shape
/// doesn't matter.
pub(crate) fn edge_pixels([width, height]: [u32; 2]) -> f64 {
    (EDGE_SHARE * (f64::from(width) * f64::from(height) * 9.0 / 16.0).sqrt()).max(1.0)
}

/// Counts over some pixels. The background is in none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Errors {
    /// Pixels clear of edges.
    pub clear: u64,
    /// Those of them that are [`WRONG`](crate::WRONG) and too light.
    pub falsely_lit: u64,
    /// Those of them that are [`WRONG`](crate::WRONG) and too dark.
    pub falsely_dark: u64,
    /// Those of them on a sprite in full sun that are darker at all. No other caster is near, so
    /// it is the sprite's own.
    pub self_shadowed: u64,
    /// Pixels near an edge.
    pub edge: u64,
    /// The sum of their differences, in shares of the sun.
    pub edge_difference: f64,
    /// Those of them that would be wrong anywhere else, and so were let off unjudged.
    pub excused: u64,
    /// Pixels that weren't looked at, since they are among the [`Exclusions`](crate::Exclusions).
    pub left_out: u64,
    /// Pixels in a traced penumbra that reaches past the edge width on both sides.
    pub penumbra: u64,
    /// The sum of their differences, in shares of the sun.
    pub penumbra_difference: f64,
    /// Pixels in a narrower one.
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

    /// The share of all its pixels that were found right or wrong: neither excused nor left out.
    pub fn judged_share(&self) -> f64 {
        let compared = self.clear + self.edge;
        (compared - self.excused) as f64 / (compared + self.left_out).max(1) as f64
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
        self.excused += other.excused;
        self.left_out += other.left_out;
        self.thin_penumbra += other.thin_penumbra;
        self.thin_penumbra_difference += other.thin_penumbra_difference;
        self.penumbra += other.penumbra;
        self.penumbra_difference += other.penumbra_difference;
    }
}

impl From<&Verdict> for Errors {
    fn from(verdict: &Verdict) -> Self {
        let (off, standing) = (f64::from(verdict.difference.abs()), verdict.standing);
        let share_of = |counts: bool| (u64::from(counts), off * f64::from(counts));
        let (edge, edge_difference) =
            share_of(matches!(standing, Standing::Edge | Standing::Excused));
        let (penumbra, penumbra_difference) = share_of(verdict.is_penumbra && !verdict.is_thin);
        let (thin_penumbra, thin_penumbra_difference) = share_of(verdict.is_thin);
        Self {
            clear: matches!(standing, Standing::Clear | Standing::Wrong).into(),
            falsely_lit: (standing == Standing::Wrong && verdict.difference > 0.0).into(),
            falsely_dark: (standing == Standing::Wrong && verdict.difference < 0.0).into(),
            self_shadowed: (verdict.flaw == Some(Flaw::SelfShadowed)).into(),
            edge,
            edge_difference,
            excused: (standing == Standing::Excused).into(),
            left_out: (standing == Standing::LeftOut).into(),
            penumbra,
            penumbra_difference,
            thin_penumbra,
            thin_penumbra_difference,
        }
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
    /// The rendered view, the traced one, and their differences: red where too light and blue where
    /// too dark, paler if only a little, yellow where excused, and green where left out.
    pub side_by_side: RgbImage,
}

impl Tracer<'_> {
    /// Measures a shadow view.
    ///
    /// # Panics
    ///
    /// If it is not of this tracer's size.
    pub fn compare(&self, rendered: &GrayImage, edge_width: EdgeWidth) -> Comparison {
        self.gather(rendered, &self.verdicts(&self.sunlight, rendered, edge_width))
    }

    /// For each pixel along rows. The background has none.
    pub(crate) fn verdicts(
        &self,
        lighting: &[impl Lighting],
        rendered: &GrayImage,
        edge_width: EdgeWidth,
    ) -> Vec<Option<Verdict>> {
        assert_eq!(rendered.dimensions(), self.size.into(), "the sizes differ");
        let verdict = |seen: Seen| {
            let view = &self.views[seen.camera];
            let edge_width = match edge_width {
                EdgeWidth::Picture => {
                    edge_pixels(self.size) * view.pixel_size(seen.receiver.drawn_position)
                }
                EdgeWidth::Meters(meters) => meters.into(),
            };
            let shown = f64::from(rendered[seen.pixel][0]) / 255.0;
            let case = Case { lighting: &lighting[seen.camera], shown, edge_width };
            if self.is_left_out(&seen) { case.left_out(&seen) } else { case.verdict(view, &seen) }
        };
        self.each_pixel(lighting, verdict, || ())
    }

    pub(crate) fn gather(&self, rendered: &GrayImage, verdicts: &[Option<Verdict>]) -> Comparison {
        let [width, height] = self.size;
        let mut comparison = Comparison {
            total: Errors::default(),
            objects: vec![Errors::default(); self.pose.names.len()],
            side_by_side: RgbImage::from_pixel(3 * width, height, Rgb([u8::MAX; 3])),
        };
        for ((x, y, shown), verdict) in rendered.enumerate_pixels().zip(verdicts) {
            comparison.side_by_side[(x, y)] = Rgb([shown[0]; 3]);
            if let Some(verdict) = verdict {
                comparison.total += verdict.into();
                comparison.objects[verdict.object] += verdict.into();
                comparison.side_by_side[(width + x, y)] = Rgb([verdict.traced; 3]);
                comparison.side_by_side[(2 * width + x, y)] = difference_color(verdict);
            }
        }
        comparison
    }
}

fn difference_color(verdict: &Verdict) -> Rgb<u8> {
    Rgb(match (verdict.standing, verdict.flaw, verdict.difference > 0.0) {
        (Standing::LeftOut, ..) => [150, 200, 150],
        (Standing::Wrong, _, true) => [230, 30, 30],
        (Standing::Wrong, _, false) => [30, 70, 230],
        (_, Some(_), true) => [245, 140, 140],
        (_, Some(_), false) => [130, 170, 250],
        (Standing::Excused, ..) => [240, 200, 40],
        _ => [160 + verdict.traced / 3; 3],
    })
}
