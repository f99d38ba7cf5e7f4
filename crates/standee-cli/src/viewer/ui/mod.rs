//! The panels, and the pointer and keys.

mod dome;
mod input;
mod live;
mod messages;
mod objects;
mod question;
mod reference;
mod settings;
mod stats;
mod toolbar;
mod widgets;

use std::path::PathBuf;

use eframe::egui::{Color32, Context, Theme};
use standee_stage::Show;

pub use self::input::{read_keys, steer_cameras};
pub use self::live::live_picture;
pub use self::messages::{Notice, key_hint, messages};
pub use self::question::Question;
pub use self::reference::ReferencePane;
pub use self::settings::settings;
pub use self::stats::stats;
pub use self::toolbar::toolbar;

const VIEWS: [Show; 4] = [Show::Color, Show::Shadow, Show::Coverage, Show::Maps];
const SUN_YELLOW: Color32 = Color32::from_rgb(255, 205, 90);

/// What the window shows, whatever the scene.
pub struct Options {
    pub show: Show,
    pub has_settings: bool,
    pub has_stats: bool,
    pub has_focus_volumes: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            show: Show::Color,
            has_settings: true,
            has_stats: false,
            has_focus_volumes: false,
        }
    }
}

/// What a key or a button asks of the app.
pub enum Command {
    /// Asks first, if there are unsaved settings.
    Leave(Departure),
    Reload,
    /// Asks where, if the scene has no file.
    Save,
    /// The answers to a [`Question`].
    SaveAnswer {
        copy: Option<PathBuf>,
        then: Option<Departure>,
    },
    Discard(Departure),
    Stay,
    CopyForBevy,
    CopyAsRust,
    ToggleTrace,
}

/// A way of leaving the open scene.
#[derive(Clone)]
pub enum Departure {
    Open(PathBuf),
    #[cfg(target_arch = "wasm32")]
    OpenLoose(standee_scene::LooseFiles),
    Close,
}

pub fn set_style(context: &Context) {
    context.set_theme(Theme::Dark);
    context.style_mut_of(Theme::Dark, |style| {
        style.spacing.slider_width = 76.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.panel_fill = Color32::from_rgb(28, 30, 38);
        visuals.window_fill = visuals.panel_fill;
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(185);
        visuals.selection.bg_fill = Color32::from_rgb(104, 78, 34);
        visuals.selection.stroke.color = SUN_YELLOW;
        visuals.slider_trailing_fill = true;
        visuals.indent_has_left_vline = false;
    });
}
