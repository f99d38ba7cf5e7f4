//! Steps through a file's bytes with the loader's parsers.

use aseprite_loader::binary::errors::ParseResult;

use crate::error::Cause;

pub(super) const CORRUPT: &str = "it is cut off, corrupt or not an Aseprite file";

/// Parses what `rest` starts with, and moves it past that.
pub(super) fn parsed<'a, T>(
    rest: &mut &'a [u8],
    parse: impl FnOnce(&'a [u8]) -> ParseResult<'a, T>,
) -> Result<T, Cause> {
    let (after, value) = parse(rest).map_err(|_| CORRUPT)?;
    *rest = after;
    Ok(value)
}
