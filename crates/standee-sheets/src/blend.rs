//! Draws one image over another, in any of Aseprite's blend modes.
//!
//! All but addition, subtraction and division are those of the W3C's "Compositing and Blending
//! Level 1". As in Aseprite, they work on sRGB values.

use aseprite_loader::binary::blend_mode::BlendMode;
use glam::{Vec3, Vec4};
use image::RgbaImage;

/// How an image goes over what is behind it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Blend {
    pub mode: BlendMode,
    /// From 0 to 1.
    pub opacity: f32,
}

impl Blend {
    pub const NORMAL: Self = Self { mode: BlendMode::Normal, opacity: 1.0 };

    /// `art` may stick out of the canvas.
    pub fn draw(self, canvas: &mut RgbaImage, art: &RgbaImage, [left, top]: [i32; 2]) {
        for (x, y, front) in art.enumerate_pixels().filter(|(.., front)| front[3] > 0) {
            if let (Some(x), Some(y)) = (x.checked_add_signed(left), y.checked_add_signed(top))
                && let Some(back) = canvas.get_pixel_mut_checked(x, y)
            {
                back.0 = self.over(back.0, front.0);
            }
        }
    }

    fn over(self, back: [u8; 4], front: [u8; 4]) -> [u8; 4] {
        if self == Self::NORMAL && (front[3] == u8::MAX || back[3] == 0) {
            return front;
        }
        let [behind, own] = [back, front].map(|pixel| Vec4::from(pixel.map(f32::from)) / 255.0);
        let cover = own.w * self.opacity;
        if cover == 0.0 {
            return back;
        }
        // A mode fades out as what is behind gets clearer. The second term is Aseprite's own.
        let strength = behind.w + (1.0 - behind.w) * behind.w * cover;
        let mixed = mix(self.mode, behind.truncate(), own.truncate());
        let source = own.truncate().lerp(mixed, strength);
        let alpha = cover + (1.0 - cover) * behind.w;
        let color = behind.truncate().lerp(source, cover / alpha);
        color.extend(alpha).to_array().map(|channel| (255.0 * channel).round() as u8)
    }
}

/// The colour of one solid pixel over another.
fn mix(mode: BlendMode, back: Vec3, front: Vec3) -> Vec3 {
    let each = |channel: fn(f32, f32) -> f32| {
        Vec3::from([0, 1, 2].map(|index| channel(back[index], front[index])))
    };
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => front,
        BlendMode::Multiply => back * front,
        BlendMode::Screen => each(screen),
        BlendMode::Overlay => each(|back, front| hard_light(front, back)),
        BlendMode::Darken => back.min(front),
        BlendMode::Lighten => back.max(front),
        BlendMode::ColorDodge => each(|back, front| divide(back, 1.0 - front)),
        BlendMode::ColorBurn => each(|back, front| 1.0 - divide(1.0 - back, front)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::SoftLight => each(soft_light),
        BlendMode::Difference => (back - front).abs(),
        BlendMode::Exclusion => back + front - 2.0 * back * front,
        BlendMode::Hue => with_luma(with_saturation(front, saturation(back)), luma(back)),
        BlendMode::Saturation => with_luma(with_saturation(back, saturation(front)), luma(back)),
        BlendMode::Color => with_luma(front, luma(back)),
        BlendMode::Luminosity => with_luma(back, luma(front)),
        BlendMode::Addition => (back + front).min(Vec3::ONE),
        BlendMode::Subtract => (back - front).max(Vec3::ZERO),
        BlendMode::Divide => each(divide),
    }
}

fn screen(back: f32, front: f32) -> f32 {
    back + front - back * front
}

fn hard_light(back: f32, front: f32) -> f32 {
    if front <= 0.5 { 2.0 * front * back } else { screen(back, 2.0 * front - 1.0) }
}

fn soft_light(back: f32, front: f32) -> f32 {
    let lightest =
        if back <= 0.25 { ((16.0 * back - 12.0) * back + 4.0) * back } else { back.sqrt() };
    let room = if front <= 0.5 { back * (1.0 - back) } else { lightest - back };
    back + (2.0 * front - 1.0) * room
}

fn divide(dividend: f32, divisor: f32) -> f32 {
    if dividend == 0.0 { 0.0 } else { (dividend / divisor).min(1.0) }
}

fn luma(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.3, 0.59, 0.11))
}

fn saturation(color: Vec3) -> f32 {
    color.max_element() - color.min_element()
}

fn with_saturation(color: Vec3, wanted: f32) -> Vec3 {
    (color - color.min_element()) * wanted / saturation(color).max(f32::EPSILON)
}

/// The colour gives up as much saturation as it must, to stay between black and white.
fn with_luma(color: Vec3, wanted: f32) -> Vec3 {
    let tint = color - luma(color);
    let share = |room: f32, reach: f32| (room / reach.max(f32::EPSILON)).min(1.0);
    wanted + tint * share(wanted, -tint.min_element()).min(share(1.0 - wanted, tint.max_element()))
}
