//! The rows that settings are made of: a label, and a control beside it.

use std::ops::RangeInclusive;

use eframe::egui::{CollapsingHeader, Grid, Rect, RichText, Slider, SliderClamping, Ui, pos2};
use standee_scene::settings::Choice;

use super::typing::typed;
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
fn slider(ui: &mut Ui, value: &mut f32, range: RangeInclusive<f32>, unit: &str) -> bool {
    let [least, most] = [*range.start(), *range.end()].map(f64::from);
    let is_wide = least > 0.0 && most / least >= 100.0;
    typed(ui, value, unit, |ui, number, format| {
        let slider = Slider::new(number, least..=most).clamping(SliderClamping::Edits);
        ui.add(slider.logarithmic(is_wide).format(format))
    })
}

/// Returns whether the user changed it.
pub fn number(
    ui: &mut Ui,
    label: &str,
    value: &mut f32,
    range: RangeInclusive<f32>,
    unit: &str,
) -> bool {
    row(ui, label, |ui| slider(ui, value, range, unit))
}

/// A direction in degrees, which goes round where a [`number`] would stop. Returns whether the user
/// changed it.
pub fn bearing(ui: &mut Ui, label: &str, degrees: &mut f32) -> bool {
    let mut shown = within_half_turn(*degrees);
    let is_changed = row(ui, label, |ui| {
        typed(ui, &mut shown, "°", |ui, number, format| {
            ui.add(
                Slider::new(number, -180.0..=180.0).clamping(SliderClamping::Never).format(format),
            )
        })
    });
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
        slider(ui, value, range, unit);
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

#[cfg(test)]
mod tests {
    use eframe::egui::{Context, Event, Key, RawInput};

    use super::*;

    /// Tabs to the first field and types, with a quiet frame after each key. `draw` gets each frame.
    fn type_into(text: &str, mut draw: impl FnMut(&mut Ui)) {
        let key = |key| {
            let modifiers = Default::default();
            Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
        };
        let letters = text.chars().map(|letter| Event::Text(letter.into()));
        let keys = [key(Key::Tab), key(Key::Tab)].into_iter().chain(letters);
        let frames = keys.flat_map(|event| [vec![], vec![event], vec![]]);
        let context = Context::default();
        for events in frames.chain([vec![key(Key::Enter)]]) {
            let input = RawInput { events, ..Default::default() };
            context.run_ui(input, &mut draw).textures_delta.clear();
        }
    }

    #[test]
    fn a_typed_number_arrives_whole_however_the_value_drifts() {
        for drift in [0.0, 1e-5, 0.7] {
            let mut azimuth = 50.0;
            type_into("-45", |ui| {
                azimuth += drift;
                bearing(ui, "Azimuth", &mut azimuth);
            });
            assert_eq!(azimuth, -45.0);
            for (text, wanted) in
                [("12.5", 12.5), ("1,5", 1.5), ("0.125", 0.125), ("12.34 m", 12.34)]
            {
                let mut value = 30.0;
                type_into(text, |ui| {
                    value += drift;
                    number(ui, "Distance", &mut value, 0.1..=90.0, " m");
                });
                assert_eq!(value, wanted, "{text}, drifting by {drift}");
            }
        }
    }

    #[test]
    fn passing_through_a_field_or_typing_no_number_changes_nothing() {
        for text in ["", "nan", "wide"] {
            let mut value = 123.456;
            type_into(text, |ui| _ = number(ui, "Distance", &mut value, 0.1..=90.0, " m"));
            assert_eq!(value, 123.456, "{text}");
        }
    }
}
