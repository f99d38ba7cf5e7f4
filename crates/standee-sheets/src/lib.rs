//! Standee's readers of sprite sheets, with no GPU and no access to the disk.

mod animation;
mod aseprite;
mod atlas;
mod error;
mod grid;
mod images;
mod limits;
mod paths;
mod sheet;
mod slice;

pub use animation::Animation;
pub use error::Error;
pub use sheet::Sheet;

/// What `standee-scene` shares with this crate. It may change in any release.
#[doc(hidden)]
pub mod plumbing {
    pub use crate::{
        atlas::parse_json,
        error::{Cause, unreadable},
        grid::Grid,
        images::{ALPHA_CUTOFF, Images, is_solid},
        limits::{Budget, FILE_BYTES, Limit},
        paths::{beside, extension, identity},
        sheet::Format,
    };
}
