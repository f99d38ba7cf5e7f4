//! Finds a glTF file's bytes: in a GLB's chunks, in data URIs and in other files.

use std::{borrow::Cow, collections::HashMap, path::Path};

use base64::Engine;

use super::{
    meshopt,
    schema::{Document, item},
};
use crate::{
    error::Cause,
    files::Files,
    limits::{self, Budget},
};

/// Splits a file into its JSON and, for a GLB, its binary chunk.
pub(super) fn split_chunks(file: &[u8]) -> Result<(&[u8], &[u8]), Cause> {
    const HEADER_BYTES: usize = 12;
    if !file.starts_with(b"glTF") {
        return Ok((file, &[]));
    }
    let cut_off = || "the file is cut off".to_owned();
    let word = |bytes: &[u8], at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_off)?;
        Ok::<_, Cause>(u32::from_le_bytes(*word) as usize)
    };
    let version = word(file, 4)?;
    if version != 2 {
        return Err(format!("it is GLB version {version}, and only 2 is supported"));
    }
    let mut rest = file.get(HEADER_BYTES..word(file, 8)?).ok_or_else(cut_off)?;
    let (mut json, mut binary) = (None, None);
    while !rest.is_empty() {
        let length = word(rest, 0)?;
        let (header, body) = rest.split_at_checked(8).ok_or_else(cut_off)?;
        let (chunk, next) = body.split_at_checked(length).ok_or_else(cut_off)?;
        match &header[4..] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        rest = next;
    }
    Ok((json.ok_or("it has no JSON chunk")?, binary.unwrap_or_default()))
}

/// What a URI holds or leads to.
pub(super) enum Uri {
    Data(Vec<u8>),
    File(std::path::PathBuf),
}

impl Uri {
    pub fn parse(uri: &str, model: &Path, files: &mut Files) -> Result<Self, Cause> {
        let Some(data) = uri.strip_prefix("data:") else {
            let reference = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
            return Ok(Self::File(files.locate(model, &reference)));
        };
        let (_, text) = data.split_once(";base64,").ok_or("a data URI isn't base64")?;
        let bytes =
            base64::engine::general_purpose::STANDARD_NO_PAD.decode(text.trim_end_matches('='));
        bytes.map(Self::Data).map_err(|error| format!("a data URI is corrupt: {error}"))
    }
}

/// The contents of a file's buffers.
pub(super) struct Buffers<'a> {
    document: &'a Document,
    buffers: Vec<Cow<'a, [u8]>>,
    /// The views that were compressed, by index.
    expanded: HashMap<usize, Vec<u8>>,
}

impl<'a> Buffers<'a> {
    /// Compressed views can't be read until they have been [expanded](Self::expand).
    pub fn load(
        document: &'a Document,
        binary_chunk: &'a [u8],
        model: &Path,
        files: &mut Files,
    ) -> Result<Self, Cause> {
        let mut budget = Budget::new(limits::BUFFER_BYTES);
        for view in document.buffer_views.iter().flat_map(|view| &view.extensions.meshopt) {
            budget.spend(view.count.saturating_mul(view.byte_stride))?;
        }
        let mut buffers = Vec::new();
        for (index, buffer) in document.buffers.iter().enumerate() {
            let uri = buffer.uri.as_ref().map(|uri| Uri::parse(uri, model, files));
            let bytes = match uri.transpose()? {
                Some(Uri::File(path)) => {
                    buffers.push(files.read_within(&path, &mut budget)?);
                    continue;
                }
                Some(Uri::Data(bytes)) => Cow::Owned(bytes),
                None if index == 0 => Cow::Borrowed(binary_chunk),
                None => Cow::default(),
            };
            budget.spend(bytes.len())?;
            buffers.push(bytes);
        }
        Ok(Self { document, buffers, expanded: HashMap::new() })
    }

    pub fn expand(&mut self) -> Result<(), Cause> {
        for (index, view) in self.document.buffer_views.iter().enumerate() {
            let Some(view) = &view.extensions.meshopt else {
                continue;
            };
            let compressed = self.range(view.buffer, view.byte_offset, view.byte_length)?;
            let bytes = meshopt::decode(view, compressed)
                .map_err(|cause| format!("buffer view {index}: {cause}"))?;
            self.expanded.insert(index, bytes);
        }
        Ok(())
    }

    /// A buffer view's bytes.
    pub fn view(&self, index: usize) -> Result<&[u8], Cause> {
        if let Some(bytes) = self.expanded.get(&index) {
            return Ok(bytes);
        }
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        self.range(view.buffer, view.byte_offset, view.byte_length)
    }

    fn range(&self, buffer: usize, offset: usize, length: usize) -> Result<&[u8], Cause> {
        let bytes = item(&self.buffers, buffer, "buffer")?;
        bytes.get(offset..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
            format!("buffer {buffer} is cut off: it has {} bytes, and a view wants {length} from {offset}", bytes.len())
        })
    }
}
