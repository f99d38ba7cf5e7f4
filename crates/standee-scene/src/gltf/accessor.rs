//! Reads accessors of every layout as plain numbers.

use std::collections::HashMap;

use super::{
    buffers::Buffers,
    schema::{Accessor, Document, item},
};
use crate::{
    error::Cause,
    limits::{self, Budget},
};

/// How one number is stored.
#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: u32) -> Result<Self, Cause> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(format!("component type {code} is unknown")),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    /// The stored value that stands for 1 when normalised.
    fn full_scale(self) -> f64 {
        match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::U32 => u32::MAX.into(),
            Self::F32 => 1.0,
        }
    }

    /// An `f64` holds every type exactly.
    fn decode(self, bytes: &[u8]) -> f64 {
        match self {
            Self::I8 => bytes[0].cast_signed().into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            Self::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            Self::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        }
    }
}

/// Where a run of elements lies in a buffer view.
struct Run {
    view: usize,
    offset: usize,
    count: usize,
    component: Component,
    width: usize,
}

/// An accessor's content, which came out of compressed data.
pub(super) struct Expanded {
    pub count: usize,
    pub numbers: Vec<f32>,
}

/// Reads a file's accessors, within one budget for them all.
pub(super) struct Accessors<'a> {
    document: &'a Document,
    pub buffers: Buffers<'a>,
    /// By accessor.
    pub expanded: HashMap<usize, Expanded>,
    numbers: Budget,
}

impl<'a> Accessors<'a> {
    pub fn new(document: &'a Document, buffers: Buffers<'a>) -> Self {
        Self {
            document,
            buffers,
            expanded: HashMap::new(),
            numbers: Budget::new(limits::MODEL_NUMBERS),
        }
    }

    pub fn describe(&self, index: usize) -> Result<&'a Accessor, Cause> {
        item(&self.document.accessors, index, "accessor")
    }

    /// Compression may have changed the count that the accessor states.
    pub fn count(&self, index: usize) -> Result<usize, Cause> {
        Ok(self.expanded.get(&index).map_or(self.describe(index)?.count, |expanded| expanded.count))
    }

    /// Counts numbers that are derived from those read.
    pub fn reserve(&mut self, numbers: usize) -> Result<(), Cause> {
        self.numbers.spend(numbers)
    }

    /// Elements of `N` finite numbers each.
    pub fn floats<const N: usize>(&mut self, index: usize) -> Result<Vec<[f32; N]>, Cause> {
        let accessor = self.describe(index)?;
        let component = Component::from_code(accessor.component_type)?;
        let normalized = accessor.normalized && component != Component::F32;
        let elements = self.read(index, |stored| {
            let value =
                if normalized { (stored / component.full_scale()).max(-1.0) } else { stored };
            value as f32
        })?;
        if !elements.as_flattened().iter().all(|number| number.is_finite()) {
            return Err(format!("accessor {index} holds NaN or infinity"));
        }
        Ok(elements)
    }

    /// Elements of `N` indices each. The caller checks their range.
    pub fn indices<const N: usize>(&mut self, index: usize) -> Result<Vec<[u32; N]>, Cause> {
        self.read(index, |stored| if stored >= 0.0 { stored as u32 } else { u32::MAX })
    }

    fn read<T: Copy, const N: usize>(
        &mut self,
        index: usize,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>, Cause> {
        if let Some(expanded) = self.expanded.get(&index) {
            if expanded.numbers.len() != expanded.count * N {
                return Err(format!("accessor {index} doesn't match its compressed data"));
            }
            self.numbers.spend(expanded.numbers.len())?;
            let elements = expanded.numbers.as_chunks::<N>().0.iter();
            return Ok(elements
                .map(|element| element.map(|number| convert(number.into())))
                .collect());
        }
        let accessor = self.describe(index)?;
        self.read_elements(accessor, convert).map_err(|cause| format!("accessor {index}: {cause}"))
    }

    fn read_elements<T: Copy, const N: usize>(
        &mut self,
        accessor: &Accessor,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>, Cause> {
        if accessor.width() != Some(N) {
            return Err(format!(
                "it is {} where elements of {N} numbers are needed",
                accessor.shape
            ));
        }
        self.reserve(accessor.count.saturating_mul(N))?;
        let component = Component::from_code(accessor.component_type)?;
        let decode = |bytes: &[u8]| {
            std::array::from_fn(|lane| convert(component.decode(&bytes[lane * component.size()..])))
        };
        let run = |view, offset, count| Run { view, offset, count, component, width: N };

        let mut elements: Vec<[T; N]> = match accessor.buffer_view {
            Some(view) => self
                .elements(run(view, accessor.byte_offset, accessor.count))?
                .map(decode)
                .collect(),
            None => vec![[convert(0.0); N]; accessor.count],
        };
        if let Some(sparse) = &accessor.sparse {
            let slot_type = Component::from_code(sparse.indices.component_type)?;
            let slots = self.elements(Run {
                component: slot_type,
                width: 1,
                ..run(sparse.indices.buffer_view, sparse.indices.byte_offset, sparse.count)
            })?;
            let values = self.elements(run(
                sparse.values.buffer_view,
                sparse.values.byte_offset,
                sparse.count,
            ))?;
            for (slot, value) in slots.zip(values) {
                let slot = slot_type.decode(slot) as usize;
                item(&elements, slot, "sparse element")?;
                elements[slot] = decode(value);
            }
        }
        Ok(elements)
    }

    /// Each element's bytes.
    fn elements(&self, run: Run) -> Result<impl Iterator<Item = &[u8]>, Cause> {
        let size = run.width * run.component.size();
        let view = item(&self.document.buffer_views, run.view, "buffer view")?;
        let stride = view.byte_stride.filter(|&stride| stride != 0).unwrap_or(size);
        if stride < size {
            return Err(format!("a stride of {stride} bytes is shorter than its elements"));
        }
        let length = run
            .count
            .checked_sub(1)
            .map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes =
            self.buffers.view(run.view)?.get(run.offset..).and_then(|rest| rest.get(..length));
        let bytes =
            bytes.ok_or_else(|| format!("it runs past the end of buffer view {}", run.view))?;
        Ok(bytes.chunks(stride))
    }
}
