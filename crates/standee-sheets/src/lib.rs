//! Standee's readers of sprite sheets, with no GPU and no access to the disk.
//!
//! A [`SheetFile`] parses any of the [`EXTENSIONS`] from bytes, and asks for the other files that
//! it names. The host fetches those in its own way, and gets a [`Sheet`]: one image, its frames
//! and their animations. `docs/scene-file.md` says what is read of each format.
//!
//! ```no_run
//! use standee_sheets::SheetFile;
//!
//! let path = std::path::Path::new("hero.json");
//! let bytes = std::fs::read(path)?;
//! let mut file = SheetFile::parse(path, &bytes)?;
//! while let Some(image) = file.wanted_image() {
//!     file.supply(std::fs::read(image))?;
//! }
//! let sheet = file.into_sheet()?;
//! println!("{} frames", sheet.frames.len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animated;
mod animation;
mod apng;
mod arrangement;
mod aseprite;
mod atlas;
mod blend;
mod color_key;
mod error;
mod file;
mod grid;
mod images;
mod layout;
mod limits;
mod paths;
mod sheet;
mod sides;
mod slice;
mod tag;

pub use animated::ALL_FRAMES;
pub use animation::Animation;
pub use color_key::clear_color;
pub use error::Error;
pub use file::{EXTENSIONS, SheetFile};
pub use sheet::Sheet;
pub use sides::SidedTags;

/// What `standee-scene` shares with this crate. It may change in any release.
#[doc(hidden)]
pub mod plumbing {
    pub use crate::{
        arrangement::Arrangement,
        error::{Cause, unreadable},
        file::{is_atlas, is_sheet, listed},
        grid::Grid,
        images::{ALPHA_CUTOFF, Images, PixelCount, image_size, is_image, is_solid},
        limits::{Budget, FILE_BYTES, Limit},
        paths::{beside, extension, identity, namesake_beside},
    };
}
