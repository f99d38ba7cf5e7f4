//! Which view and which panels are shown.

use standee_stage::Show;

pub const VIEWS: [Show; 4] = [Show::Color, Show::Shadow, Show::Coverage, Show::Maps];

/// What the window shows, whatever the scene.
pub struct Options {
    pub show: Show,
    pub has_settings: bool,
    pub has_stats: bool,
    pub has_focus_volumes: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { show: Show::Color, has_settings: true, has_stats: false, has_focus_volumes: false }
    }
}
