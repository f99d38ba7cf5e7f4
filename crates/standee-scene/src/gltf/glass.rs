//! Turns `KHR_materials_transmission` into glass, which is seen through and casts nothing.

use image::{Rgba, RgbaImage};
use standee::LEAST_GLASS_TRANSMISSION;
use standee_pose::{Finish, Material, Texture};
use standee_sheets::plumbing::{ALPHA_CUTOFF, PixelCount};

use crate::error::Cause;

/// How much of clear glass shows, in place of its reflections.
const GLASS_OPACITY: f32 = 0.2;

/// The finish of a surface that lets this share of light through.
pub(super) fn finish(solid: &Finish, transmission: f32) -> Finish {
    if transmission < LEAST_GLASS_TRANSMISSION {
        return solid.clone();
    }
    let opacity = 1.0 - transmission.min(1.0) * (1.0 - GLASS_OPACITY);
    Finish { blends: true, opacity, ..solid.clone() }
}

/// Where a material is glass. Its transmission is a factor times a texture's red.
pub(super) struct Mask {
    texture: Texture,
    factor: f32,
    /// The share of its texels that are glass.
    pub glass_share: f32,
    /// Their mean, or zero if there are none.
    pub transmission: f32,
}

impl Mask {
    pub fn new(texture: Texture, factor: f32) -> Self {
        let all = texture.image.pixels().map(|texel| transmission(factor, texel));
        let glass = all.filter(|&share| share >= LEAST_GLASS_TRANSMISSION);
        let (count, sum) =
            glass.fold((0_u32, 0.0), |(count, sum), share| (count + 1, sum + f64::from(share)));
        Self {
            glass_share: (f64::from(count) / texture.image.pixels().len() as f64) as f32,
            transmission: (sum / f64::from(count.max(1))) as f32,
            texture,
            factor,
        }
    }

    /// A copy of `whole` with holes wherever the mask is glass or, for the glass, wherever it isn't.
    /// Any colour texture must have the mask's coordinates.
    pub fn cut(
        &self,
        whole: &Material,
        keeps_glass: bool,
        pixels: &mut PixelCount,
    ) -> Result<Material, Cause> {
        let mask = &self.texture.image;
        let sampled = whole.texture.as_ref().unwrap_or(&self.texture);
        let (width, height) =
            (mask.width().max(sampled.image.width()), mask.height().max(sampled.image.height()));
        pixels.add([width, height])?;
        let is_opaque = whole.alpha_cutoff.is_none();
        let image = RgbaImage::from_fn(width, height, |x, y| {
            let at =
                |image: &RgbaImage| image[(x * image.width() / width, y * image.height() / height)];
            let mut texel = whole.texture.as_ref().map_or(Rgba([u8::MAX; 4]), |own| at(&own.image));
            let is_glass = transmission(self.factor, &at(mask)) >= LEAST_GLASS_TRANSMISSION;
            if is_glass != keeps_glass {
                texel[3] = 0;
            } else if is_opaque {
                texel[3] = u8::MAX;
            }
            texel
        });
        let [red, green, blue, alpha] = whole.color;
        Ok(Material {
            color: [red, green, blue, if is_opaque { 1.0 } else { alpha }],
            texture: Some(Texture { image: image.into(), ..sampled.clone() }),
            alpha_cutoff: whole.alpha_cutoff.or(Some(ALPHA_CUTOFF)),
            ..whole.clone()
        })
    }
}

fn transmission(factor: f32, texel: &Rgba<u8>) -> f32 {
    factor * f32::from(texel[0]) / 255.0
}
