//! The panels, and the pointer and keys.

mod dome;
mod frames;
mod input;
mod live;
mod messages;
mod objects;
mod options;
mod question;
mod reference;
mod setting_rows;
mod settings;
mod stats;
mod style;
mod toolbar;
mod typing;
mod widgets;

pub use self::input::{read_keys, steer_cameras};
pub use self::live::live_picture;
#[cfg(target_arch = "wasm32")]
pub use self::messages::problems;
pub use self::messages::{Notice, hint_on_opening, key_hint, messages};
pub use self::options::Options;
pub use self::question::Question;
pub use self::reference::ReferencePane;
pub use self::settings::{is_narrow, settings};
pub use self::stats::stats;
pub use self::style::set_style;
pub use self::toolbar::toolbar;
