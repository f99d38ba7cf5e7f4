//! The bar along the top: scenes, views, time and the other panels.

use eframe::egui::{Align, Button, Frame, Layout, Panel, RichText, Slider, SliderClamping, Ui};
use standee_scene::Scene;

use super::options::{Options, VIEWS};
use super::style::SUN_YELLOW;
use super::typing::typed;
use crate::viewer::command::{Command, Departure};
use crate::viewer::{host, open_scene::OpenScene};

/// The seconds that the time slider spans in a scene with no day.
const PLAIN_TIMELINE: f32 = 60.0;
/// The widths of the play button with the seconds, and of the time slider at its least and most.
const TIME_BUTTONS_WIDTH: f32 = 124.0;
const TIMELINE_WIDTHS: [f32; 2] = [60.0, 200.0];

pub fn toolbar(
    ui: &mut Ui,
    open: &mut OpenScene,
    options: &mut Options,
    is_tracing: bool,
    commands: &mut Vec<Command>,
) {
    let frame = Frame::side_top_panel(ui.style()).inner_margin(5);
    Panel::top("toolbar").frame(frame).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.menu_button("Scene", |ui| scene_menu(ui, open, commands));
            ui.separator();
            for (key, view) in (1..).zip(VIEWS) {
                ui.selectable_value(&mut options.show, view, format!("{view:?}"))
                    .on_hover_text(format!("Key {key}"));
            }
            ui.separator();
            let trace = ui.selectable_label(is_tracing, "Trace");
            if trace.on_hover_text("The ray-traced picture beside this one (T)").clicked() {
                commands.push(Command::ToggleTrace);
            }
            ui.toggle_value(&mut options.has_stats, "Stats").on_hover_text("Key I");
            ui.toggle_value(&mut options.has_settings, "Settings").on_hover_text("Key H");
            if open.has_unsaved() {
                let mark = ui.button(RichText::new("Unsaved settings").color(SUN_YELLOW));
                if mark.on_hover_text("Save them (Ctrl+S)").clicked() {
                    commands.push(Command::Save);
                }
            }
            // What is laid out from the right doesn't wrap by itself.
            if ui.available_size_before_wrap().x < TIME_BUTTONS_WIDTH + TIMELINE_WIDTHS[0] {
                ui.end_row();
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| timeline(ui, open));
        });
    });
}

fn scene_menu(ui: &mut Ui, open: &mut OpenScene, commands: &mut Vec<Command>) {
    for name in Scene::built_in_names() {
        if ui.selectable_label(open.built_in == Some(name), name).clicked() {
            commands.push(Command::Leave(Departure::Open(name.into())));
        }
    }
    ui.weak("or drop a file on the window");
    ui.separator();
    if ui.add(Button::new("Reload").shortcut_text("F5")).clicked() {
        commands.push(Command::Reload);
    }
    if ui.button("Revert settings").clicked() {
        open.revert();
    }
    let save = Button::new(host::save_label(open));
    if ui.add(save.shortcut_text("Ctrl+S")).clicked() {
        commands.push(Command::Save);
    }
    if host::saves_view_apart(open) {
        let hint = "Also replaces the file's cameras, and saves a pause and what is switched off";
        if ui.button("Save with the view").on_hover_text(hint).clicked() {
            commands.push(Command::SaveWithView);
        }
    }
    if ui.button("Copy for Bevy").clicked() {
        commands.push(Command::CopyForBevy);
    }
    if ui.button("Copy for the wgpu library").clicked() {
        commands.push(Command::CopyAsRust);
    }
}

/// Laid out from the right.
fn timeline(ui: &mut Ui, open: &mut OpenScene) {
    let [narrowest, widest] = TIMELINE_WIDTHS;
    let span = open.tuned.day.map_or(PLAIN_TIMELINE, |day| day.length);
    let mut shown = open.seconds.rem_euclid(span);
    ui.spacing_mut().slider_width =
        (ui.available_width() - TIME_BUTTONS_WIDTH).clamp(narrowest, widest);
    ui.spacing_mut().interact_size.x = 52.0;
    // The very end is the start of the next lap, where the handle would jump back.
    let range = 0.0..=f64::from(span) * 0.999;
    // Hundredths would flicker as it plays.
    shown = (10.0 * shown).round() / 10.0;
    if typed(ui, &mut shown, " s", |ui, number, format| {
        ui.add(Slider::new(number, range).clamping(SliderClamping::Edits).format(format))
    }) {
        open.seconds = shown;
    }
    let button = Button::new(if open.is_playing { "Pause" } else { "Play" });
    let button = ui.add_sized([48.0, ui.spacing().interact_size.y], button);
    open.is_playing ^= button.on_hover_text("Key P").clicked();
}
