//! Cutting a plain image into frames.

use eframe::egui::{DragValue, Ui};

use super::widgets::{number, row};
use crate::viewer::open_scene::OpenScene;
use crate::viewer::tuning::Look;

/// Whether the scene is about one sprite, so that these rows come first.
pub fn is_for_scene(open: &OpenScene) -> bool {
    matches!(&open.tuned.sprites[..], [only] if only.can_be_cut())
}

pub fn frame_rows(ui: &mut Ui, open: &mut OpenScene, index: usize) {
    let sprite = &mut open.tuned.sprites[index];
    let before = Look::of(sprite);
    let (mut look, old_size) = (before, sprite.sheet.frames[0].cell_size);
    let mut size = old_size;
    row(ui, "Frame size", |ui| {
        for (side, whole) in size.iter_mut().zip(<[u32; 2]>::from(sprite.sheet.image.dimensions()))
        {
            // Half of a number would cut the image into specks.
            ui.add(DragValue::new(side).range(1..=whole).suffix(" px").update_while_editing(false));
        }
    });
    let last = sprite.sheet.frames.len() as u32 - 1;
    row(ui, "Frame", |ui| {
        ui.add(DragValue::new(&mut look.frame).range(0..=last).speed(0.1));
        ui.weak(format!("of 0 to {last}"));
    });
    number(ui, "Pixels per meter", &mut look.pixels_per_meter, 1.0..=4096.0, "");
    if size != old_size {
        look = look.with_frame_size(size, sprite);
    }
    look.apply(before, sprite, &open.as_read.sprites[index]);
}
