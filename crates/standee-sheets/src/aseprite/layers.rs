//! Which of a frame's cels are drawn, in what order, and how they blend.

use aseprite_loader::binary::{
    blend_mode::BlendMode,
    chunks::{
        cel::CelChunk,
        layer::{LayerChunk, LayerFlags, LayerType},
    },
    color_depth::ColorDepth,
    header::Header,
};

use super::chunks::{Chunks, FrameChunks};
use crate::{blend::Blend, error::Cause, limits};

/// The header's flag that layers' opacities are valid.
const HAS_OPACITY: u32 = 1;
/// The header's flag that a group is drawn by itself, and then blended as a layer is.
const BLENDS_GROUPS: u32 = 2;
/// A layer's flag. The loader's own constant for it is mistyped as 0x64.
const REFERENCE: u16 = 64;

/// One step in drawing a frame.
pub(super) enum Step<'c, 'a> {
    Cel(&'c CelChunk<'a>, Blend),
    /// What follows is drawn on a clear canvas, until the matching end.
    BeginGroup,
    EndGroup(Blend),
}

pub(super) struct Layers {
    all: Vec<Layer>,
    /// Those in no group, from the back. In a file that doesn't blend groups, that is all of them.
    top: Vec<usize>,
}

struct Layer {
    is_shown: bool,
    is_background: bool,
    is_group: bool,
    blend: Blend,
    children: Vec<usize>,
}

impl Layers {
    pub fn new(file: &Chunks) -> Result<Self, Cause> {
        let blends_groups = file.header.flags & BLENDS_GROUPS != 0;
        let mut layers = Self { all: Vec::new(), top: Vec::new() };
        let mut open_groups: Vec<usize> = Vec::new();
        for (index, chunk) in file.layers.iter().enumerate() {
            let is_outside =
                |group: &mut usize| file.layers[*group].child_level >= chunk.child_level;
            while open_groups.pop_if(is_outside).is_some() {}
            let mut layer = Layer::new(chunk, &file.header);
            let parent = open_groups.last().map(|&group| &mut layers.all[group]);
            layer.is_shown &= parent.as_ref().is_none_or(|group| group.is_shown);
            match parent.filter(|_| blends_groups) {
                Some(group) => {
                    limits::GROUP_DEPTH.check(open_groups.len())?;
                    group.children.push(index);
                }
                None => layers.top.push(index),
            }
            open_groups.extend(layer.is_group.then_some(index));
            layers.all.push(layer);
        }
        Ok(layers)
    }

    pub fn shows_background(&self) -> bool {
        self.all.iter().any(|layer| layer.is_shown && layer.is_background)
    }

    /// From the back to the front.
    pub fn steps<'c, 'a>(&self, frame: &'c FrameChunks<'a>) -> Vec<Step<'c, 'a>> {
        self.steps_of(&self.top, frame)
    }

    fn steps_of<'c, 'a>(
        &self,
        siblings: &[usize],
        frame: &'c FrameChunks<'a>,
    ) -> Vec<Step<'c, 'a>> {
        let with_cel = |&index: &usize| {
            (&self.all[index], u16::try_from(index).ok().and_then(|index| frame.cels.get(&index)))
        };
        // A cel's z-index counts hidden layers too.
        let mut placed: Vec<_> = (0_i32..).zip(siblings.iter().map(with_cel)).collect();
        placed.sort_by_key(|&(place, (layer, cel))| {
            let z_index = cel.map_or(0, |cel| i32::from(cel.z_index));
            (!layer.is_background, place + z_index, z_index)
        });
        let mut steps = Vec::new();
        for (_, (layer, cel)) in placed.into_iter().filter(|(_, (layer, _))| layer.is_shown) {
            if layer.is_group {
                let inner = self.steps_of(&layer.children, frame);
                let is_apart = !inner.is_empty() && self.needs_own_canvas(layer);
                steps.extend(is_apart.then_some(Step::BeginGroup));
                steps.extend(inner);
                steps.extend(is_apart.then_some(Step::EndGroup(layer.blend)));
            } else if let Some(cel) = cel {
                let opacity = layer.blend.opacity * f32::from(cel.opacity) / 255.0;
                steps.push(Step::Cel(cel, Blend { opacity, ..layer.blend }));
            }
        }
        steps
    }

    /// Most groups only tidy the list of layers, and give the same picture without one.
    fn needs_own_canvas(&self, group: &Layer) -> bool {
        let has_mode = |&child: &usize| self.all[child].blend.mode != BlendMode::Normal;
        group.blend != Blend::NORMAL || group.children.iter().any(has_mode)
    }
}

impl Layer {
    fn new(chunk: &LayerChunk, header: &Header) -> Self {
        use BlendMode::{Color, Hue, Luminosity, Saturation};
        let is_background = chunk.flags.contains(LayerFlags::BACKGROUND);
        let mut blend = Blend::NORMAL;
        if !is_background {
            let needs_color = matches!(chunk.blend_mode, Hue | Saturation | Color | Luminosity);
            if !(needs_color && header.color_depth == ColorDepth::Grayscale) {
                blend.mode = chunk.blend_mode;
            }
            if header.flags & HAS_OPACITY != 0 {
                blend.opacity = f32::from(chunk.opacity) / 255.0;
            }
        }
        Self {
            // Reference layers are never exported.
            is_shown: chunk.flags.contains(LayerFlags::VISIBLE)
                && chunk.flags.bits() & REFERENCE == 0,
            is_background,
            is_group: chunk.layer_type == LayerType::Group,
            blend,
            children: Vec::new(),
        }
    }
}
