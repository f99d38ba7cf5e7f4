//! Expands buffer views that use `EXT_meshopt_compression`.

use meshopt_rs::{
    index::{buffer::decode_index_buffer, sequence::decode_index_sequence},
    vertex::{buffer::decode_vertex_buffer, filter},
};

use super::schema::Meshopt;
use crate::error::Cause;

const CORRUPT: &str = "its meshopt data is corrupt";

/// The caller has checked that `count` elements of `byte_stride` fit in memory.
pub(super) fn decode(view: &Meshopt, compressed: &[u8]) -> Result<Vec<u8>, Cause> {
    let (count, stride) = (view.count, view.byte_stride);
    if view.mode == "ATTRIBUTES" {
        let mut words = attributes(compressed, count, stride)?;
        match (view.filter.as_deref().unwrap_or("NONE"), stride) {
            ("NONE", _) => {}
            ("EXPONENTIAL", _) => filter::decode_filter_exp(&mut words),
            ("OCTAHEDRAL", 4) => filter::decode_filter_oct_8(bytemuck::cast_slice_mut(&mut words)),
            ("OCTAHEDRAL", 8) => filter::decode_filter_oct_16(bytemuck::cast_slice_mut(&mut words)),
            ("QUATERNION", 8) => filter::decode_filter_quat(bytemuck::cast_slice_mut(&mut words)),
            (name, _) => {
                return Err(format!(
                    "there is no meshopt filter {name} for a stride of {stride}"
                ));
            }
        }
        return Ok(bytemuck::cast_slice(&words).to_vec());
    }
    if stride != 2 && stride != 4 {
        return Err(format!("meshopt indices can't have a stride of {stride}"));
    }
    let mut indices = vec![0_u32; count];
    match view.mode.as_str() {
        "TRIANGLES" if count.is_multiple_of(3) => {
            decode_index_buffer(&mut indices, compressed).map_err(|_| CORRUPT)?
        }
        "INDICES" => decode_index_sequence(&mut indices, compressed).map_err(|_| CORRUPT)?,
        mode => {
            return Err(format!(
                "there is no meshopt mode {mode} for {count} elements"
            ));
        }
    }
    Ok(indices
        .into_iter()
        .flat_map(|index| index.to_le_bytes().into_iter().take(stride))
        .collect())
}

fn attributes(compressed: &[u8], count: usize, stride: usize) -> Result<Vec<u32>, Cause> {
    fn decode_words<const WORDS: usize>(
        compressed: &[u8],
        count: usize,
    ) -> Result<Vec<u32>, Cause> {
        let mut elements = vec![[0_u32; WORDS]; count];
        decode_vertex_buffer(&mut elements, compressed).map_err(|_| CORRUPT)?;
        Ok(elements.into_flattened())
    }
    // The decoder takes the stride as a type.
    macro_rules! by_stride {
        ($($words:literal)*) => {
            match stride {
                $(_ if stride == 4 * $words => decode_words::<$words>(compressed, count),)*
                _ => Err(format!("meshopt attributes can't have a stride of {stride}")),
            }
        };
    }
    by_stride!(
        1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
        33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
    )
}
