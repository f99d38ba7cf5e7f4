//! The rows that settings are made of: a label, and a control beside it.

use std::ops::RangeInclusive;

use eframe::egui::{CollapsingHeader, Grid, Rect, RichText, Slider, SliderClamping, Ui, pos2};
use standee_scene::settings::Choice;

use crate::viewer::sun_place::within_half_turn;

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
const LABEL_WIDTH: f32 = 104.0;

pub fn section(ui: &mut Ui, title: &str, starts_open: bool, body: impl FnOnce(&mut Ui)) {
    CollapsingHeader::new(RichText::new(title).strong())
        .default_open(starts_open)
        .show_unindented(ui, body);
    ui.separator();
}

/// Holds the rows below.
pub fn rows(ui: &mut Ui, id: &str, body: impl FnOnce(&mut Ui)) {
    let grid = Grid::new(id).num_columns(2).min_col_width(LABEL_WIDTH);
    grid.spacing([4.0, 4.0]).show(ui, body);
}

pub fn row<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    ui.label(label);
    let result = ui.horizontal(control).inner;
    ui.end_row();
    result
}

/// A slider. One that spans orders of magnitude is logarithmic, and none alters a scene's own value
/// for lying outside its range.
fn slider<'a>(value: &'a mut f32, range: RangeInclusive<f32>, unit: &'a str) -> Slider<'a> {
    let is_wide = *range.start() > 0.0 && range.end() / range.start() >= 100.0;
    let slider = Slider::new(value, range).clamping(SliderClamping::Edits);
    slider.logarithmic(is_wide).max_decimals(2).suffix(unit)
}

/// Returns whether the user changed it.
pub fn number(
    ui: &mut Ui,
    label: &str,
    value: &mut f32,
    range: RangeInclusive<f32>,
    unit: &str,
) -> bool {
    row(ui, label, |ui| ui.add(slider(value, range, unit)).changed())
}

/// A direction in degrees, which goes round where a [`number`] would stop. Returns whether the user
/// changed it.
pub fn bearing(ui: &mut Ui, label: &str, degrees: &mut f32) -> bool {
    let mut shown = within_half_turn(*degrees);
    let slider = slider(&mut shown, -180.0..=180.0, "°").clamping(SliderClamping::Never);
    let is_changed = row(ui, label, |ui| ui.add(slider).changed()) && shown.is_finite();
    if is_changed {
        *degrees = within_half_turn(shown);
    }
    is_changed
}

/// A number that can be switched off. `first` is its value when switched on.
pub fn optional_number(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<f32>,
    first: f32,
    range: RangeInclusive<f32>,
    unit: &str,
) {
    let mut is_on = value.is_some();
    ui.checkbox(&mut is_on, label);
    *value = is_on.then_some(value.unwrap_or(first));
    if let Some(value) = value {
        ui.add(slider(value, range, unit));
    }
    ui.end_row();
}

pub fn switch(ui: &mut Ui, label: &str, value: &mut bool) -> bool {
    let changed = ui.checkbox(value, label).changed();
    ui.end_row();
    changed
}

/// One button for each choice, named as in a scene file.
pub fn choice(ui: &mut Ui, label: &str, value: &mut dyn Choice) {
    row(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 4.0;
        for word in value.words()() {
            if ui.selectable_label(value.word() == word, word).clicked() {
                value.choose(word);
            }
        }
    });
}
