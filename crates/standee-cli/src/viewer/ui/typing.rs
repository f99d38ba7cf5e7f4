//! Numbers that can be typed.

use eframe::egui::{Response, Ui, ValueFormat};

/// A number whose field has the keyboard.
#[derive(Clone, Copy)]
struct Held {
    number: f64,
    is_changed: bool,
}

/// Shows the widget that `add` makes, and returns whether the user has set the value.
///
/// egui throws the typed text away whenever the number differs from what that text gave. A moving
/// sun does that, and so does rounding to an `f32`. So the field keeps a number of its own for as
/// long as it has the keyboard, and once that has changed, it holds the value there.
pub fn typed(
    ui: &mut Ui,
    value: &mut f32,
    unit: &str,
    add: impl FnOnce(&mut Ui, &mut f64, ValueFormat) -> Response,
) -> bool {
    let id = ui.next_auto_id().with("held");
    let held = ui.data(|data| data.get_temp::<Held>(id));
    let before = held.map_or(f64::from(*value), |held| held.number);
    let format = ValueFormat::default()
        .suffix(unit)
        .custom_formatter(|number, _| written(number))
        // Only passing through a field mustn't round or clamp its number.
        .custom_parser(|text| read(text, unit).filter(|_| text != written(before)));
    let mut number = before;
    let response = add(ui, &mut number, format);
    let is_changed = number != before || held.is_some_and(|held| held.is_changed);
    match response.has_focus() && ui.ctx().text_edit_focused() {
        true => _ = ui.data_mut(|data| data.insert_temp(id, Held { number, is_changed })),
        false => ui.data_mut(|data| data.remove::<Held>(id)),
    }
    if is_changed {
        *value = number as f32;
    }
    is_changed
}

fn written(number: f64) -> String {
    let decimals = if number.abs() < 10.0 { 3 } else { 2 };
    format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
}

/// It takes a decimal comma, a true minus sign, and the unit.
fn read(text: &str, unit: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches(unit.trim()).trim_end();
    let number: f64 = text.replace(',', ".").replace('−', "-").parse().ok()?;
    (number as f32).is_finite().then_some(number)
}
