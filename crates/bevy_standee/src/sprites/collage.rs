//! Small images copied into one texture, so that one draw shows sprites of them all.
//!
//! Art that is large, compressed or written by the GPU is read where it is, as a collage of one.

use std::ops::Range;

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use guillotiere::{AllocId, AtlasAllocator, size2};
use standee::gpu::FrameData;
use standee::{Frame, Mips};

/// The first texture's side. Each next one is twice as wide, up to the most that WebGL 2 promises.
const SIDES: [u32; 2] = [512, 2048];
/// A copy of more pixels than this would cost more memory than its draws are worth.
const MOST_PIXELS: u64 = 1 << 19;
/// A sprite has 16 bits for its frame.
const MOST_FRAMES: usize = 1 << 16;

/// Those of an image, and of its normal and glow maps if it has them.
pub(crate) type Formats = [Option<TextureFormat>; 3];

/// The part of those images that holds some frames.
pub(crate) struct Cutting {
    formats: Formats,
    source: URect,
    mips_size: Option<UVec2>,
}

impl Cutting {
    /// `None` if it isn't worth copying, or a frame lies outside images of this `size`.
    pub fn new(
        size: UVec2,
        formats: Formats,
        frames: &[Frame],
        mips: Option<&Mips>,
    ) -> Option<Self> {
        let rects = frames.iter().map(|frame| {
            let min = UVec2::from(frame.atlas_position);
            URect { min, max: min.saturating_add(frame.stored_size().into()) }
        });
        let source = rects.filter(|rect| !rect.is_empty()).reduce(|a, b| a.union(b))?;
        let is_small = source.size().as_u64vec2().element_product() <= MOST_PIXELS;
        let cutting = Self { formats, source, mips_size: mips.map(|own| own.size().into()) };
        (is_small && source.max.cmple(size).all()).then_some(cutting)
    }
}

/// One piece of art's place in a collage.
pub(crate) struct Pasted {
    /// Higher than that of all that were pasted before.
    pub id: u64,
    /// Among the collage's frames.
    pub frames: Range<usize>,
    /// `None` if it is read where it is.
    pub copy: Option<Copied>,
}

pub(crate) struct Copied {
    /// The pixels of its own image that are copied.
    pub source: URect,
    pub corner: UVec2,
    /// Its reductions lie in the same texture.
    pub mips_corner: UVec2,
    allocations: Vec<AllocId>,
}

/// Textures, and the frames in them.
#[derive(Default)]
pub(crate) struct Collage {
    /// `None` for a collage of one.
    pub canvas: Option<Canvas>,
    pub frames: Vec<Frame>,
    pub frame_data: Vec<FrameData>,
    /// Holds those that are new in this frame.
    pub changed_frames: Option<Range<usize>>,
    /// The frames that are in use, in order.
    used: Vec<Range<usize>>,
}

pub(crate) struct Canvas {
    pub side: u32,
    pub formats: Formats,
    allocator: AtlasAllocator,
}

impl Canvas {
    fn allocate(&mut self, cutting: &Cutting) -> Option<Copied> {
        let mut allocate = |size: UVec2| {
            let own = self.allocator.allocate(size2(size.x as i32, size.y as i32))?;
            Some((own.id, IVec2::from(own.rectangle.min.to_array()).as_uvec2()))
        };
        let (id, corner) = allocate(cutting.source.size())?;
        let mips = cutting.mips_size.map(allocate);
        if mips == Some(None) {
            self.allocator.deallocate(id);
            return None;
        }
        let (mips_id, mips_corner) = mips.flatten().unzip();
        Some(Copied {
            source: cutting.source,
            corner,
            mips_corner: mips_corner.unwrap_or_default(),
            allocations: [id].into_iter().chain(mips_id).collect(),
        })
    }
}

impl Collage {
    pub fn of_one(id: u64, frames: &[Frame], mips: Option<&Mips>) -> (Self, Pasted) {
        let pasted = Pasted { id, frames: 0..frames.len(), copy: None };
        let collage = Self {
            frames: frames.to_vec(),
            frame_data: FrameData::all(frames, mips),
            used: vec![pasted.frames.clone()],
            ..default()
        };
        (collage, pasted)
    }

    /// An empty one, for a cutting that none of the `others` has room for.
    pub fn after<'a>(others: impl Iterator<Item = &'a Self>, cutting: &Cutting) -> Self {
        let formats = cutting.formats;
        let alike = others.flat_map(|own| &own.canvas).filter(|own| own.formats == formats);
        let needed = (cutting.source.size() + cutting.mips_size.unwrap_or_default()).max_element();
        let side = alike.map(|own| 2 * own.side).fold(needed.next_power_of_two(), u32::max);
        let side = side.clamp(SIDES[0], SIDES[1]);
        let allocator = AtlasAllocator::new(size2(side as i32, side as i32));
        Self { canvas: Some(Canvas { side, formats, allocator }), ..default() }
    }

    pub fn is_empty(&self) -> bool {
        self.used.is_empty()
    }

    pub fn begin_frame(&mut self) {
        self.changed_frames = None;
    }

    /// `None` if it has no room, or is of other formats.
    pub fn paste(
        &mut self,
        id: u64,
        cutting: &Cutting,
        frames: &[Frame],
        mips: Option<&Mips>,
    ) -> Option<Pasted> {
        let canvas = self.canvas.as_mut().filter(|own| own.formats == cutting.formats)?;
        let (mut index, mut first) = (0, 0);
        while let Some(next) = self.used.get(index).filter(|own| own.start < first + frames.len()) {
            (index, first) = (index + 1, next.end);
        }
        let place = Some(first..first + frames.len()).filter(|own| own.end <= MOST_FRAMES)?;
        let copy = canvas.allocate(cutting)?;
        self.used.insert(index, place.clone());

        let mut moved = frames.to_vec();
        for frame in &mut moved {
            let within = UVec2::from(frame.atlas_position).saturating_sub(copy.source.min);
            frame.atlas_position = copy.corner.saturating_add(within).into();
        }
        let data = FrameData::all(&moved, mips).into_iter();
        let data = data.map(|own| own.with_mips_at(copy.mips_corner.into()));
        let replaced = first..place.end.min(self.frames.len());
        self.frame_data.splice(replaced.clone(), data);
        self.frames.splice(replaced, moved);
        let changed = self.changed_frames.get_or_insert(place.clone());
        *changed = changed.start.min(first)..changed.end.max(place.end);
        Some(Pasted { id, frames: place, copy: Some(copy) })
    }

    /// Frees a piece's place.
    pub fn peel(&mut self, pasted: &Pasted) {
        self.used.retain(|own| *own != pasted.frames);
        if let Some((canvas, copy)) = self.canvas.as_mut().zip(pasted.copy.as_ref()) {
            copy.allocations.iter().for_each(|&id| canvas.allocator.deallocate(id));
        }
    }
}
