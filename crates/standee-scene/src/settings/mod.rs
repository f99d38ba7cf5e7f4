//! The settings of the sun's shadow and of a unique one, each declared once.
//!
//! The scene reader, the schema, and the viewer's panels, saving and copied code all walk these
//! tables. A new field of the core's settings needs one row here. The core has its default, and
//! checks its range.

mod setting;
#[rustfmt::skip]
mod tables;

pub use self::{
    setting::{BYTES_PER_MIB, Setting, Slider, Slot},
    tables::{SUN_SHADOW, UNIQUE_SHADOW},
};
pub use crate::words::Choice;
