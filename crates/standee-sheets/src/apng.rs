//! Plays an animated PNG, whose frames are patches on a canvas.

use std::io::Cursor;

use image::{Delay, Frame, Rgba, RgbaImage};
use png::{BlendOp, DisposeOp, FrameControl, Transformations};

use crate::{blend::Blend, error::Cause, layout::paste};

pub(crate) struct Apng<'a> {
    reader: png::Reader<Cursor<&'a [u8]>>,
    /// What the next frame is drawn over.
    canvas: Option<RgbaImage>,
}

impl<'a> Apng<'a> {
    /// Reads no pixels.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Cause> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder
            .set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        Ok(Self { reader: decoder.read_info().map_err(corrupt)?, canvas: None })
    }

    /// Zero for a plain PNG.
    pub fn frame_count(&self) -> usize {
        self.reader.info().animation_control.map_or(0, |control| control.num_frames as usize)
    }

    pub fn next_frame(&mut self) -> Result<Frame, Cause> {
        // A picture with no frame control is only for programs that don't animate.
        if self.reader.info().frame_control.is_none() {
            self.next_patch()?;
        }
        let patch = self.next_patch()?;
        let info = self.reader.info();
        let control: FrameControl = info.frame_control.ok_or("a frame has no place")?;
        let corner = [control.x_offset, control.y_offset];
        let canvas = self.canvas.get_or_insert_with(|| RgbaImage::new(info.width, info.height));
        let mut frame = canvas.clone();
        match control.blend_op {
            BlendOp::Source => paste(&mut frame, &patch, corner),
            BlendOp::Over => Blend::NORMAL.draw(&mut frame, &patch, corner.map(u32::cast_signed)),
        }
        match control.dispose_op {
            DisposeOp::None => canvas.clone_from(&frame),
            DisposeOp::Background => {
                paste(canvas, &RgbaImage::new(patch.width(), patch.height()), corner);
            }
            DisposeOp::Previous => {}
        }
        let ticks_a_second = if control.delay_den == 0 { 100 } else { control.delay_den };
        let milliseconds = 1000 * u32::from(control.delay_num);
        let delay = Delay::from_numer_denom_ms(milliseconds, ticks_a_second.into());
        Ok(Frame::from_parts(frame, 0, 0, delay))
    }

    fn next_patch(&mut self) -> Result<RgbaImage, Cause> {
        let mut stored = vec![0; self.reader.output_buffer_size().ok_or("it is too large")?];
        let patch = self.reader.next_frame(&mut stored).map_err(corrupt)?;
        let (info, channels) = (self.reader.info(), patch.color_type.samples());
        // The decoder spaces an interlaced patch's rows as the canvas's are.
        let stride = if info.interlaced { info.width as usize * channels } else { patch.line_size };
        Ok(RgbaImage::from_fn(patch.width, patch.height, |x, y| {
            let pixel = &stored[y as usize * stride + x as usize * channels..];
            let sources = if channels == 2 { [0, 0, 0, 1] } else { [0, 1, 2, 3] };
            Rgba(sources.map(|channel| pixel[channel]))
        }))
    }
}

fn corrupt(error: png::DecodingError) -> Cause {
    format!("it is cut off or corrupt: {error}")
}
