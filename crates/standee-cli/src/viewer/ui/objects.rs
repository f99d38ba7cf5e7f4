//! The settings of one object, or of all the sprites.

use eframe::egui::{ComboBox, DragValue, ScrollArea, Ui};
use standee::Activation;
use standee_scene::{CloseUp, Pose, settings::UNIQUE_SHADOW};

use super::Options;
use super::frames::{self, frame_rows};
use super::setting_rows::setting_rows;
use super::typing::typed;
use super::widgets::{bearing, choice, number, optional_number, row, rows, switch};
use crate::viewer::open_scene::OpenScene;
use crate::viewer::tuning::{Look, close_up_of};

const ALL_SPRITES: &str = "All sprites";

pub fn objects(ui: &mut Ui, open: &mut OpenScene, pose: &Pose, options: &mut Options) {
    let (meshes, sprites) = (open.tuned.meshes.len(), open.tuned.sprites.len());
    if sprites == 0 && meshes > 0 {
        open.chosen.get_or_insert(0);
    }
    chooser(ui, &pose.names, sprites > 0, &mut open.chosen);
    let chosen_sprites = match open.chosen {
        None => 0..sprites,
        Some(object) if object < meshes => 0..0,
        Some(object) => object - meshes..object - meshes + 1,
    };
    rows(ui, "objects", |ui| {
        let only = open.chosen.and_then(|object| object.checked_sub(meshes));
        if let Some(index) = only.filter(|&index| open.tuned.sprites[index].can_be_cut())
            && !frames::is_for_scene(open)
        {
            frame_rows(ui, open, index);
        }
        sprite_looks(ui, open, chosen_sprites);
        let close_up = open.chosen.and_then(|object| close_up_of(&mut open.tuned, object));
        if let Some(close_up) = close_up {
            let shot = |close_up: &Option<CloseUp>| {
                close_up.as_ref().map(|on| (on.shadow.activation, on.focus.clone()))
            };
            let before = shot(close_up);
            unique_shadow(ui, close_up);
            open.is_cut |= shot(close_up) != before;
        }
    });
    ui.checkbox(&mut options.has_focus_volumes, "Show focus volumes");
}

fn chooser(ui: &mut Ui, names: &[String], has_sprites: bool, chosen: &mut Option<usize>) {
    let name = chosen.map_or(ALL_SPRITES, |object| &names[object]);
    let menu = ComboBox::from_id_salt("object").selected_text(name).truncate();
    menu.width(ui.available_width()).height(400.0).show_ui(ui, |ui| {
        if has_sprites {
            ui.selectable_value(chosen, None, ALL_SPRITES);
        }
        // Only the rows in view are laid out, since a crowd has very many.
        let row_height = ui.spacing().interact_size.y;
        let list = ScrollArea::vertical().max_height(320.0);
        list.show_rows(ui, row_height, names.len(), |ui, objects| {
            for object in objects {
                ui.selectable_value(chosen, Some(object), &names[object]);
            }
        });
    });
}

/// Shows the first sprite's look, and gives any change to them all.
fn sprite_looks(ui: &mut Ui, open: &mut OpenScene, chosen: std::ops::Range<usize>) {
    let as_read = &open.as_read.sprites[chosen.clone()];
    let sprites = &mut open.tuned.sprites[chosen];
    let Some(first) = sprites.first() else { return };
    let before =
        Look { directions: sprites.iter().find_map(|sprite| sprite.directions), ..Look::of(first) };
    let mut look = before;
    choice(ui, "Billboard", &mut look.billboard);
    choice(ui, "Caster", &mut look.caster);
    choice(ui, "Lookup", &mut look.lookup);
    choice(ui, "Sampling", &mut look.sampling);
    choice(ui, "Alpha", &mut look.alpha);
    bearing(ui, "Roll", &mut look.roll);
    number(ui, "Shear", &mut look.shear, -1.0..=1.0, "");
    switch(ui, "Over the ground", &mut look.over_ground);
    number(ui, "Opacity", &mut look.opacity, 0.0..=1.0, "");
    optional_number(ui, "Blob", &mut look.blob, 0.5, 0.05..=3.0, " m");
    row(ui, "Flip", |ui| {
        ui.checkbox(&mut look.flip_x, "x");
        ui.checkbox(&mut look.flip_y, "y");
    });
    if let Some(directions) = as_read.iter().find_map(|sprite| sprite.directions) {
        let mut has_directions = look.directions.is_some();
        if switch(ui, "Directions", &mut has_directions) {
            look.directions = has_directions.then_some(directions);
        }
    }
    if look != before {
        for (sprite, as_read) in sprites.iter_mut().zip(as_read) {
            look.apply(before, sprite, as_read);
        }
    }
}

fn unique_shadow(ui: &mut Ui, close_up: &mut Option<CloseUp>) {
    let mut activation = close_up.as_ref().map_or(Activation::Off, |on| on.shadow.activation);
    choice(ui, "Unique shadow", &mut activation);
    if activation == Activation::Off && close_up.is_none() {
        return;
    }
    let close_up = close_up.get_or_insert_default();
    close_up.shadow.activation = activation;
    if activation == Activation::Off {
        return;
    }
    focus(ui, close_up);
    let others = UNIQUE_SHADOW.iter().filter(|own| own.key != "activation");
    setting_rows(ui, others, &mut close_up.shadow, None);
}

fn focus(ui: &mut Ui, close_up: &mut CloseUp) {
    const NO_FOCUS: &str = "(default)";
    if !close_up.foci.is_empty() {
        row(ui, "Focus", |ui| {
            let name = close_up.focus.as_deref().unwrap_or(NO_FOCUS).to_owned();
            let menu = ComboBox::from_id_salt("focus").selected_text(name).truncate();
            menu.show_ui(ui, |ui| {
                ui.selectable_value(&mut close_up.focus, None, NO_FOCUS);
                for name in close_up.foci.keys() {
                    ui.selectable_value(&mut close_up.focus, Some(name.clone()), name);
                }
            });
        });
    }
    if close_up.focus.is_none() {
        let volume = &mut close_up.volume;
        let radii = 0.05..=20.0;
        match &mut volume.radius {
            // A node can't do without its radius.
            Some(radius) if volume.node.is_some() => _ = number(ui, "Radius", radius, radii, " m"),
            radius => optional_number(ui, "Radius", radius, 1.0, radii, " m"),
        }
        row(ui, "Offset", |ui| {
            for axis in volume.offset.as_mut() {
                typed(ui, axis, "", |ui, number, format| {
                    ui.add(DragValue::new(number).speed(0.01).format(format))
                });
            }
        });
    }
}
