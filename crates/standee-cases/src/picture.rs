//! Measuring rendered pictures in the world's terms.

use glam::{Vec2, Vec3};
use image::{GrayImage, RgbaImage};
use standee_scene::Pose;
use standee_trace::Tracer;

use crate::Host;

/// A shadow view, and the pose that it shows.
pub struct Picture {
    pub shadow: GrayImage,
    pub pose: Pose,
}

/// A pixel of an object.
pub struct Sample {
    pub pixel: (u32, u32),
    /// Where it looks up its shadow.
    pub position: Vec3,
    pub light: f32,
}

impl Picture {
    pub fn take(host: &mut dyn Host, pose: Pose, size: [u32; 2]) -> Self {
        let shadow = host.shadow(&pose, size);
        Self { shadow, pose }
    }

    /// Where a world point is in the picture, in pixels.
    pub fn pixel_of(&self, point: impl Into<Vec3>) -> Vec2 {
        let size = Vec2::new(self.shadow.width() as f32, self.shadow.height() as f32);
        let camera = self.pose.viewpoints[0].camera(size.x / size.y);
        let offset = point.into() - Vec3::from(camera.position());
        let [right, up, depth] = camera.axes().map(|axis| offset.dot(axis.into()));
        (Vec2::new(right, -up) / Vec2::from(camera.half_size_at(depth)) + 1.0) / 2.0 * size
    }

    /// The share of the sun shown at a world point, between pixels.
    pub fn light_at(&self, point: impl Into<Vec3>) -> f32 {
        let place = self.pixel_of(point) - 0.5;
        assert!(place.min_element() >= 0.0, "the point is out of view");
        let (corner, share) = (place.as_uvec2(), place.fract());
        let at = |x, y| f32::from(self.shadow[(corner.x + x, corner.y + y)][0]) / 255.0;
        let row = |y| at(0, y) * (1.0 - share.x) + at(1, y) * share.x;
        row(0) * (1.0 - share.y) + row(1) * share.y
    }

    /// The light at evenly spaced points from one world point to another.
    pub fn profile(&self, from: impl Into<Vec3>, to: impl Into<Vec3>) -> Profile {
        const STEPS: usize = 400;
        let (from, to) = (from.into(), to.into());
        let at = |step| self.light_at(from.lerp(to, (step as f32 + 0.5) / STEPS as f32));
        Profile { light: (0..STEPS).map(at).collect(), step: from.distance(to) / STEPS as f32 }
    }

    /// The pixels of an object, less its outline, where the rasteriser and the tracer may differ.
    pub fn samples(&self, name: &str) -> Vec<Sample> {
        let (width, height) = self.shadow.dimensions();
        let surfaces = Tracer::new(&self.pose, [width, height]).surfaces();
        let position = |x: u32, y: u32| {
            let (object, position) = surfaces[(y * width + x) as usize]?;
            (self.pose.names[object] == name).then_some(position)
        };
        let pixels = (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| (x, y)));
        let samples = pixels.filter_map(|(x, y)| {
            position(x - 1, y)
                .and(position(x + 1, y))
                .and(position(x, y - 1))
                .and(position(x, y + 1))?;
            Some(Sample {
                pixel: (x, y),
                position: position(x, y)?,
                light: f32::from(self.shadow[(x, y)][0]) / 255.0,
            })
        });
        let samples: Vec<_> = samples.collect();
        assert!(samples.len() > 50, "`{name}` is hardly in view");
        samples
    }

    /// The share of an object's pixels that are darkened at all.
    pub fn darkened_share(&self, name: &str) -> f32 {
        let samples = self.samples(name);
        samples.iter().filter(|sample| sample.light < 1.0).count() as f32 / samples.len() as f32
    }

    /// In a view from overhead: the shade's area, and the X and Z of its centroid.
    pub fn shade_on_ground(&self) -> (f32, Vec2) {
        let viewpoint = self.pose.viewpoints[0];
        let size = Vec2::new(self.shadow.width() as f32, self.shadow.height() as f32);
        let pixel_size = 2.0 * viewpoint.lens.half_height_at(1.0) / size.y;
        let (mut shade, mut moment) = (0.0, Vec2::ZERO);
        for (x, y, light) in self.shadow.enumerate_pixels() {
            let own = 1.0 - f32::from(light[0]) / 255.0;
            shade += own;
            moment += own * (Vec2::new(x as f32, y as f32) + 0.5 - size / 2.0) * pixel_size;
        }
        let middle = Vec2::new(viewpoint.target.x, viewpoint.target.z);
        (shade * pixel_size * pixel_size, middle + moment / shade)
    }

    /// The greatest difference from another picture of the same view, in shares of the sun.
    pub fn greatest_change(&self, other: &Self) -> f32 {
        let changes = self.shadow.iter().zip(other.shadow.iter()).map(|(a, b)| a.abs_diff(*b));
        f32::from(changes.max().unwrap_or(0)) / 255.0
    }
}

/// The light along a line.
pub struct Profile {
    pub light: Vec<f32>,
    step: f32,
}

impl Profile {
    /// How much of the line is in shade. From the dark side of an edge, that is the edge's place.
    pub fn shaded_length(&self) -> f32 {
        self.light.iter().map(|light| 1.0 - light).sum::<f32>() * self.step
    }

    /// The width of the penumbra that it crosses. A disc goes from a tenth to nine tenths hidden
    /// over 68.7% of its diameter.
    pub fn penumbra_width(&self) -> f32 {
        self.light.iter().filter(|light| (0.1..0.9).contains(*light)).count() as f32 * self.step
            / 0.687
    }

    pub fn brightest(&self) -> f32 {
        self.light.iter().copied().fold(0.0, f32::max)
    }

    pub fn darkest(&self) -> f32 {
        self.light.iter().copied().fold(1.0, f32::min)
    }
}

/// The mean linear colour of some pixels of a lit picture.
pub fn mean_color(picture: &RgbaImage, samples: &[Sample]) -> Vec3 {
    let linear = |byte: u8| (f32::from(byte) / 255.0).powf(2.2);
    let color = |sample: &Sample| {
        Vec3::from([0, 1, 2].map(|channel| linear(picture[sample.pixel][channel])))
    };
    samples.iter().map(color).sum::<Vec3>() / samples.len() as f32
}

/// Whether one channel of a lit pixel clearly leads the others.
pub fn is_mostly(pixel: &image::Rgba<u8>, channel: usize) -> bool {
    (1..3).all(|other| pixel[channel] / 2 > pixel[(channel + other) % 3])
}

#[track_caller]
pub fn assert_near(measured: f32, expected: f32, tolerance: f32, context: impl std::fmt::Display) {
    assert!(
        (measured - expected).abs() <= tolerance,
        "{measured} is not within {tolerance} of {expected}: {context}"
    );
}
