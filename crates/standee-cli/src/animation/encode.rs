//! Looping APNG and GIF files, written a frame at a time.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use image::{DynamicImage, ImageFormat};

use crate::output::named_format;

/// A GIF counts hundredths of a second, and browsers slow down a frame of fewer than two.
const MOST_GIF_FPS: u16 = 50;
/// One pixel in this many goes into choosing a GIF frame's 256 colours.
const PALETTE_SAMPLING: i32 = 10;

#[derive(Clone, Copy)]
pub enum Format {
    Apng,
    Gif,
}

impl From<Format> for ImageFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Apng => Self::Png,
            Format::Gif => Self::Gif,
        }
    }
}

impl Format {
    /// The one that `path` names, if it can play at `fps`.
    pub fn choose(path: &Path, fps: u16) -> Result<Self> {
        let name = path.display();
        match named_format(path) {
            Some(ImageFormat::Png) => Ok(Self::Apng),
            Some(ImageFormat::Gif) if fps <= MOST_GIF_FPS => Ok(Self::Gif),
            Some(ImageFormat::Gif) => bail!(
                "cannot write {name}: a GIF plays at most {MOST_GIF_FPS} frames a second, so lower --fps or name it .png"
            ),
            _ => bail!("cannot write {name}: animations are APNG or GIF, so name it .png or .gif"),
        }
    }

    /// The frames are all of one size, and all 8-bit grey or all RGB.
    pub fn encode(
        self,
        file: impl Write,
        mut frames: impl ExactSizeIterator<Item = Result<DynamicImage>>,
        fps: u16,
    ) -> Result<()> {
        let count = frames.len().try_into()?;
        let first = frames.next().context("there are no frames")??;
        let (width, height) = (first.width(), first.height());
        let has_color = first.color().has_color();
        let frames = std::iter::once(Ok(first)).chain(frames);
        match self {
            Self::Apng => {
                let mut encoder = png::Encoder::new(file, width, height);
                encoder.set_color(if has_color {
                    png::ColorType::Rgb
                } else {
                    png::ColorType::Grayscale
                });
                encoder.set_animated(count, 0)?;
                encoder.set_frame_delay(1, fps)?;
                let mut writer = encoder.write_header()?;
                for frame in frames {
                    writer.write_image_data(frame?.as_bytes())?;
                }
                writer.finish()?;
            }
            Self::Gif => {
                let (width, height) = (width.try_into()?, height.try_into()?);
                let mut encoder = gif::Encoder::new(file, width, height, &[])?;
                encoder.set_repeat(gif::Repeat::Infinite)?;
                // Rounding each frame's start, and not its length, keeps the whole in time.
                let start = |index: u32| 100 * index / u32::from(fps);
                for (index, frame) in (0..).zip(frames) {
                    let mut frame = gif::Frame::from_rgb_speed(
                        width,
                        height,
                        &frame?.into_rgb8(),
                        PALETTE_SAMPLING,
                    );
                    frame.delay = (start(index + 1) - start(index)).try_into()?;
                    encoder.write_frame(&frame)?;
                }
                encoder.into_inner()?;
            }
        }
        Ok(())
    }
}
