//! Expands buffer views that use `KHR_meshopt_compression`, or the older `EXT_` that it extends.

use bytemuck::cast_slice_mut;
use optimesh::{
    indexcodec::{decode_index_buffer, decode_index_sequence},
    vertexcodec::decode_vertex_buffer,
    vertexfilter as filter,
};

use super::schema::Meshopt;
use crate::error::Cause;

const CORRUPT: &str = "its meshopt data is corrupt";
/// The most bytes in an element.
const LONGEST_STRIDE: usize = 256;

/// The caller has checked that `count` elements of `byte_stride` fit in memory.
pub(super) fn decode(view: &Meshopt, compressed: &[u8]) -> Result<Vec<u8>, Cause> {
    match view.mode.as_str() {
        "ATTRIBUTES" => attributes(view, compressed),
        _ => indices(view, compressed),
    }
}

fn attributes(view: &Meshopt, compressed: &[u8]) -> Result<Vec<u8>, Cause> {
    let (count, stride) = (view.count, view.byte_stride);
    if !(1..=LONGEST_STRIDE).contains(&stride) || !stride.is_multiple_of(size_of::<u32>()) {
        return Err(format!("meshopt attributes can't have a stride of {stride}"));
    }
    // As words, they are aligned for every filter.
    let mut words = vec![0_u32; count * stride / size_of::<u32>()];
    decode_vertex_buffer(cast_slice_mut(&mut words), count, stride, compressed)
        .map_err(|_| CORRUPT)?;
    match (view.filter.as_deref().unwrap_or("NONE"), stride) {
        ("NONE", _) => {}
        ("EXPONENTIAL", _) => filter::decode_filter_exp(&mut words),
        ("OCTAHEDRAL", 4) => filter::decode_filter_oct8(cast_slice_mut(&mut words)),
        ("OCTAHEDRAL", 8) => filter::decode_filter_oct16(cast_slice_mut(&mut words)),
        ("QUATERNION", 8) => filter::decode_filter_quat(cast_slice_mut(&mut words)),
        ("COLOR", 4) => filter::decode_filter_color8(cast_slice_mut(&mut words)),
        ("COLOR", 8) => filter::decode_filter_color16(cast_slice_mut(&mut words)),
        (name, _) => {
            return Err(format!("there is no meshopt filter {name} for a stride of {stride}"));
        }
    }
    Ok(bytemuck::cast_slice(&words).to_vec())
}

fn indices(view: &Meshopt, compressed: &[u8]) -> Result<Vec<u8>, Cause> {
    let (count, stride) = (view.count, view.byte_stride);
    if stride != 2 && stride != 4 {
        return Err(format!("meshopt indices can't have a stride of {stride}"));
    }
    let mut indices = vec![0_u32; count];
    let decoded = match view.mode.as_str() {
        "TRIANGLES" if count.is_multiple_of(3) => decode_index_buffer(&mut indices, compressed),
        "INDICES" => decode_index_sequence(&mut indices, compressed),
        mode => {
            return Err(format!("there is no meshopt mode {mode} for {count} elements"));
        }
    };
    decoded.map_err(|_| CORRUPT)?;
    Ok(indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
}
