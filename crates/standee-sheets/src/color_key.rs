//! Art that marks its background with a colour instead of alpha.

use image::RgbaImage;

/// Makes every pixel clear whose red, green and blue are exactly `key`, in the image's own sRGB.
///
/// They turn black too, so that a filter can't blend the key into the art's edge.
pub fn clear_color(image: &mut RgbaImage, key: [u8; 3]) {
    for pixel in image.pixels_mut().filter(|pixel| pixel.0[..3] == key) {
        pixel.0 = [0; 4];
    }
}
