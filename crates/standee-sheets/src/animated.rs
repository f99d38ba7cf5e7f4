//! Reads the frames of an animated PNG, GIF or WebP.

use std::{io::Cursor, iter, sync::Arc, time::Duration};

use image::{
    AnimationDecoder, ImageFormat, ImageResult,
    codecs::{gif::GifDecoder, webp::WebPDecoder},
};
use standee::Frame;

use crate::{
    Animation, Sheet,
    animation::DEFAULT_SECONDS,
    apng::Apng,
    arrangement::Arrangement,
    error::Cause,
    images::{Images, explain},
    layout::FrameLayout,
    limits::{self, Budget},
};

/// The tag that plays the whole of an animated PNG, GIF or WebP, at the file's own pace.
pub const ALL_FRAMES: &str = "all";

/// Browsers take a delay this short to mean that none was chosen, and so artists expect.
const UNSET_DELAY: Duration = Duration::from_millis(10);

type Frames<'a> = Box<dyn Iterator<Item = Result<image::Frame, Cause>> + 'a>;

pub(crate) struct AnimatedImage<'a> {
    bytes: &'a [u8],
    size: [u32; 2],
    pub format: ImageFormat,
    pub layout: FrameLayout,
}

impl<'a> AnimatedImage<'a> {
    /// Counts the frames without decoding them. `None` if the image is still.
    pub fn parse(bytes: &'a [u8], size: [u32; 2]) -> Result<Option<Self>, Cause> {
        let format = image::guess_format(bytes).map_err(explain)?;
        let count = match format {
            ImageFormat::Png => Apng::open(bytes)?.frame_count(),
            ImageFormat::Gif => count_gif(bytes)?,
            ImageFormat::WebP => count_webp(bytes)?,
            _ => 1,
        };
        if count < 2 {
            return Ok(None);
        }
        let layout = FrameLayout::new(size, count)?;
        Ok(Some(Self { bytes, size, format, layout }))
    }

    pub fn decode(self, images: &mut Images) -> Result<Sheet, Cause> {
        let mut decoded = self.frames()?;
        let mut durations = Vec::new();
        let (image, frames) = self.layout.paint(images, |_| {
            let frame = decoded.next().ok_or("it is cut off")??;
            durations.push(match Duration::from(frame.delay()) {
                delay if delay <= UNSET_DELAY => DEFAULT_SECONDS,
                delay => delay.as_secs_f64(),
            });
            Ok(frame.into_buffer())
        })?;
        let canvas = iter::repeat(Frame::new([0; 2], self.size));
        let arrangement = Arrangement::of_frames(self.size, canvas, self.layout.size(), &frames);
        let mut sheet = Sheet::new(Arc::new(image), frames);
        sheet.tags = vec![(ALL_FRAMES.into(), Animation::new((0..).zip(durations))?)];
        sheet.arrangement = Some(Arc::new(arrangement));
        Ok(sheet)
    }

    fn frames(&self) -> Result<Frames<'a>, Cause> {
        match self.format {
            ImageFormat::Gif => frames_of(GifDecoder::new(Cursor::new(self.bytes))),
            ImageFormat::WebP => frames_of(WebPDecoder::new(Cursor::new(self.bytes))),
            _ => {
                let mut apng = Apng::open(self.bytes)?;
                Ok(Box::new(iter::repeat_with(move || apng.next_frame())))
            }
        }
    }
}

fn frames_of<'a>(decoder: ImageResult<impl AnimationDecoder<'a>>) -> Result<Frames<'a>, Cause> {
    Ok(Box::new(decoder.map_err(explain)?.into_frames().map(|frame| frame.map_err(explain))))
}

fn count_gif(bytes: &[u8]) -> Result<usize, Cause> {
    let corrupt = |error| format!("it is cut off or corrupt: {error}");
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(corrupt)?;
    // A frame may be larger than the picture that it is drawn on.
    let mut drawn = Budget::new(limits::DRAWN_PIXELS);
    let mut count = 0;
    while let Some(frame) = decoder.next_frame_info().map_err(corrupt)? {
        count += 1;
        limits::FRAMES.check(count)?;
        limits::IMAGE_SIDE.check(frame.width.max(frame.height).into())?;
        drawn.spend(usize::from(frame.width) * usize::from(frame.height))?;
    }
    Ok(count)
}

fn count_webp(bytes: &[u8]) -> Result<usize, Cause> {
    // The decoder takes a file that ends between frames for a shorter animation.
    let stated = bytes.strip_prefix(b"RIFF").and_then(<[u8]>::split_first_chunk);
    if stated.is_none_or(|(length, rest)| rest.len() < u32::from_le_bytes(*length) as usize) {
        return Err("it is cut off".into());
    }
    let decoder = image_webp::WebPDecoder::new(Cursor::new(bytes));
    Ok(decoder.map_err(|error| error.to_string())?.num_frames() as usize)
}
