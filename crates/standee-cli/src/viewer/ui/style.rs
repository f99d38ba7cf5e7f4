//! The panels' colours and spacing.

use eframe::egui::{Color32, Context, Theme};

pub const SUN_YELLOW: Color32 = Color32::from_rgb(255, 205, 90);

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
