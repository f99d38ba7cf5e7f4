//! What the viewer asks before settings would be lost, or a new file written.

use eframe::egui::{Context, Id, Modal, TextEdit, Ui};

use crate::viewer::command::{Command, Departure};
use crate::viewer::{host, open_scene::OpenScene};

const WIDTH: f32 = 420.0;

/// Whether to save the settings, and for a scene with no file of its own, where.
pub struct Question {
    /// What waits for the answer.
    departure: Option<Departure>,
    copy: Option<String>,
    /// Why the last answer didn't work.
    pub problem: Option<String>,
}

impl Question {
    pub fn new(open: &OpenScene, departure: Option<Departure>) -> Self {
        Self { departure, copy: host::name_for_copy(open), problem: None }
    }

    /// Shows it over the window, and gives the answer if there is one.
    pub fn ask(&mut self, context: &Context, open: &OpenScene) -> Option<Command> {
        let modal = Modal::new(Id::unique("question")).show(context, |ui| {
            ui.set_width(WIDTH.min(context.content_rect().width() - 40.0));
            self.text(ui, open);
            ui.add_space(6.0);
            ui.horizontal(|ui| self.buttons(ui)).inner
        });
        let is_dismissed = modal.should_close();
        modal.inner.or(is_dismissed.then_some(Command::Stay))
    }

    fn text(&mut self, ui: &mut Ui, open: &OpenScene) {
        let source = open.source.display();
        ui.heading(match self.departure {
            Some(_) => "Save the changed settings?",
            None => "Save a copy",
        });
        if let Some(copy) = &mut self.copy {
            ui.label(format!("{source} has no scene file to hold settings. A copy can:"));
            ui.add(TextEdit::singleline(copy).desired_width(f32::INFINITY));
        } else {
            ui.label(format!("Your changes to {source} are not saved yet."));
        }
        if let Some(problem) = &self.problem {
            ui.colored_label(ui.visuals().error_fg_color, problem);
        }
    }

    fn buttons(&self, ui: &mut Ui) -> Option<Command> {
        let mut answer = None;
        let save = match self.copy {
            Some(_) => "Save a copy",
            None => "Save",
        };
        if ui.button(save).clicked() {
            answer = Some(Command::SaveAnswer {
                copy: self.copy.as_ref().map(Into::into),
                then: self.departure.clone(),
            });
        }
        if let Some(departure) = &self.departure
            && ui.button("Discard").clicked()
        {
            answer = Some(Command::Discard(departure.clone()));
        }
        if ui.button("Cancel").clicked() {
            answer = Some(Command::Stay);
        }
        answer
    }
}
