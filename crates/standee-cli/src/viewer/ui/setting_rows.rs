//! The control for each kind of setting that `standee_scene::settings` declares.

use eframe::egui::{ComboBox, Ui};
use standee::{MAX_CASCADES, Plan, RESOLUTIONS};
use standee_scene::settings::{BYTES_PER_MIB, Setting, Slider, Slot};

use super::widgets::{choice, number, optional_number, row, switch};

/// The metres that new splits share while there is no plan to start from.
const UNPLANNED_DISTANCE: f32 = 20.0;

/// A row for each setting that has an effect, labelled by its key.
pub fn setting_rows<'a, T: 'a>(
    ui: &mut Ui,
    settings: impl Iterator<Item = &'a Setting<T>>,
    own: &mut T,
    plan: Option<&Plan>,
) {
    for setting in settings {
        if (setting.applies)(own) {
            let mut label = setting.key.replace('_', " ");
            label[..1].make_ascii_uppercase();
            control(ui, &label, (setting.slot)(own), plan);
        }
    }
}

fn control(ui: &mut Ui, label: &str, slot: Slot, plan: Option<&Plan>) {
    match slot {
        Slot::Flag(flag) => _ = switch(ui, label, flag),
        Slot::Word(value) => choice(ui, label, value),
        Slot::Count(count, range) => row(ui, label, |ui| {
            for offered in range {
                ui.selectable_value(count, offered, offered.to_string());
            }
        }),
        Slot::Resolution(side) => row(ui, label, |ui| {
            let menu = ComboBox::from_id_salt(label).selected_text(side.to_string());
            menu.show_ui(ui, |ui| {
                for offered in RESOLUTIONS.filter(|side| side.is_power_of_two()) {
                    ui.selectable_value(side, offered, offered.to_string());
                }
            });
        }),
        Slot::Number(value, Slider { range, unit }) => _ = number(ui, label, value, range, unit),
        Slot::Optional(value, slider, first) | Slot::OptionalOrTrue(value, slider, first) => {
            optional_number(ui, label, value, first, slider.range, slider.unit);
        }
        Slot::Angle(radians, Slider { range, unit }) => {
            let mut degrees = radians.to_degrees();
            if number(ui, label, &mut degrees, range, unit) {
                *radians = degrees.to_radians();
            }
        }
        Slot::Bytes(bytes, Slider { range, unit }) => {
            let mut mib = *bytes as f32 / BYTES_PER_MIB;
            if number(ui, label, &mut mib, range, unit) {
                *bytes = (mib * BYTES_PER_MIB) as u64;
            }
        }
        Slot::Color(color) => row(ui, label, |ui| {
            // The picker rounds the colour that it is given, even untouched.
            let mut picked = *color;
            if ui.color_edit_button_rgb(&mut picked).changed() {
                *color = picked;
            }
        }),
        Slot::Splits(ends, cascades, _) => {
            let mut is_manual = ends.is_some();
            if switch(ui, label, &mut is_manual) {
                *ends = is_manual.then(|| planned_splits(cascades, plan));
            }
            for (cascade, end) in (1..cascades).zip(ends.iter_mut().flatten()) {
                let label = format!("     End of {cascade}");
                number(ui, &label, end, 0.1..=5000.0, " m");
            }
        }
    }
}

/// Splits set by hand start where the plan has them.
fn planned_splits(cascades: u32, plan: Option<&Plan>) -> [f32; MAX_CASCADES - 1] {
    let distance = plan.map_or(UNPLANNED_DISTANCE, |plan| plan.shadowed_ball().1.ceil());
    let in_use = cascades as usize - 1;
    let mut ends = plan.into_iter().flat_map(Plan::cascade_ends).take(in_use);
    let mut last = 0.0;
    std::array::from_fn(|_| {
        last = ends.next().unwrap_or(f32::midpoint(last, distance));
        last
    })
}

#[cfg(test)]
mod tests {
    use eframe::egui::Context;
    use standee::{Filter, SunShadow};
    use standee_scene::settings::SUN_SHADOW;

    use super::*;

    /// It would otherwise count as unsaved as soon as the panel showed.
    #[test]
    fn showing_a_setting_leaves_it_as_it_is_even_beyond_its_slider() {
        let mut read = SunShadow::default();
        read.resolution = 300;
        read.distance = Some(9000.0);
        read.cascades = 3;
        read.splits = Some([0.05, 20.123, 40.0]);
        read.filter = Filter::Pcss;
        read.tint = [0.123, 0.456, 0.789];
        read.depth_bias = -1.234;
        read.max_length = Some(50.0);
        read.sunset = 0.777;
        read.unique_budget = 1_234_567_891;
        let mut shown = read;
        let draw = |ui: &mut Ui| setting_rows(ui, SUN_SHADOW.iter(), &mut shown, None);
        let mut output = Context::default().run_ui(Default::default(), draw);
        output.textures_delta.clear();
        assert!(output.shapes.len() > SUN_SHADOW.len());
        assert_eq!(shown, read);
    }
}
