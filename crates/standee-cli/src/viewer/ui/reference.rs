//! The ray-traced picture, beside the live one.

use std::time::Duration;

use eframe::egui::{
    Align2, Area, Color32, ColorImage, Frame, Id, ProgressBar, Rect, StrokeKind, TextureHandle, Ui,
    vec2,
};
use standee_scene::Pose;
use standee_stage::{Show, Stage};

use super::widgets::WHOLE_TEXTURE;
use crate::viewer::{reference::Reference, trace_job::Verdict};

const OUT_OF_DATE: &str = "Out of date: the picture has changed since this trace.";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Layer {
    #[default]
    Traced,
    Rendered,
    Differences,
}

#[derive(Default)]
pub struct ReferencePane {
    pub is_open: bool,
    is_asked_for: bool,
    reference: Option<Reference>,
    is_out_of_date: bool,
    layer: Layer,
    texture: Option<(Layer, TextureHandle)>,
}

impl ReferencePane {
    pub fn open(&mut self) {
        (self.is_open, self.is_asked_for) = (true, true);
    }

    /// Also cancels the trace, and leaves the shadow view, which was there to be compared.
    pub fn close(&mut self, show: &mut Show) {
        if self.is_open && *show == Show::Shadow {
            *show = Show::Color;
        }
        (self.is_open, self.is_asked_for) = (false, false);
        self.cancel();
    }

    fn cancel(&mut self) {
        (self.reference, self.texture) = (None, None);
    }

    fn is_running(&self) -> bool {
        self.reference.as_ref().is_some_and(Reference::is_running)
    }

    /// Once the trace has ended.
    fn verdict(&self) -> Option<&Verdict> {
        self.reference.as_ref()?.verdict.as_ref()
    }

    /// The verdict in one line, unless that would no longer be true.
    pub fn headline(&self) -> Option<&str> {
        self.verdict().map(|own| if self.is_out_of_date { OUT_OF_DATE } else { &own.headline })
    }

    /// Starts a trace if one is asked for, and takes in its news.
    pub fn advance(
        &mut self,
        stage: &mut Stage,
        pose: &Pose,
        size: [u32; 2],
    ) -> anyhow::Result<()> {
        if self.is_asked_for {
            self.is_asked_for = false;
            self.cancel();
            self.reference = Some(Reference::start(stage, pose, size)?);
        }
        self.is_out_of_date = self.reference.as_ref().is_some_and(|own| !own.is_of(pose, size));
        self.reference.as_mut().map_or(Ok(()), Reference::advance)
    }

    pub fn show(&mut self, ui: &Ui, rect: Rect) {
        let is_busy = self.is_running() || self.is_asked_for;
        if is_busy {
            ui.ctx().request_repaint_after(Duration::from_millis(200));
        }
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, ui.visuals().extreme_bg_color);
        if let Some(reference) = self.reference.as_ref().filter(|_| !self.is_asked_for) {
            if self.texture.as_ref().is_none_or(|(layer, _)| *layer != self.layer) {
                let load = |image| ui.ctx().load_texture("reference", image, Default::default());
                self.texture =
                    image_of(reference, self.layer).map(|image| (self.layer, load(image)));
            }
            if let Some((_, texture)) = &self.texture {
                let size = texture.resolution_vec2()
                    * (rect.size() / texture.resolution_vec2()).min_elem();
                let fitted = Rect::from_center_size(rect.center(), size);
                let tint =
                    if self.is_out_of_date { Color32::from_gray(110) } else { Color32::WHITE };
                painter.image(texture.id(), fitted, WHOLE_TEXTURE, tint);
            }
        }
        let border = (2.0, ui.visuals().panel_fill);
        ui.painter().rect_stroke(rect, 0.0, border, StrokeKind::Middle);

        let id = Id::unique("reference");
        let last_rect = ui.memory(|memory| memory.area_rect(id));
        let area = Area::new(id).pivot(Align2::CENTER_BOTTOM);
        let area = area.fixed_pos(rect.center_bottom() - vec2(0.0, 10.0));
        let shown = area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).show(ui, |ui| {
                ui.set_width((rect.width() - 24.0).clamp(100.0, 300.0));
                self.controls(ui, is_busy);
            });
        });
        // It is placed by its last size, and grows in the very frame that ends the trace.
        if last_rect.is_some_and(|last| shown.response.rect.height() > last.height() + 1.0) {
            ui.ctx().request_repaint();
        }
    }

    fn controls(&mut self, ui: &mut Ui, is_busy: bool) {
        ui.horizontal_wrapped(|ui| {
            for layer in [Layer::Traced, Layer::Rendered, Layer::Differences] {
                ui.selectable_value(&mut self.layer, layer, format!("{layer:?}"));
            }
            if !is_busy {
                self.is_asked_for = ui.button("Trace again").clicked();
            } else if ui.button("Cancel").clicked() {
                self.cancel();
            }
        });
        let Some(reference) = self.reference.as_ref().filter(|_| !self.is_asked_for) else {
            ui.label("No trace");
            return;
        };
        match (&reference.traced, self.verdict().zip(self.headline())) {
            (_, Some((_, headline))) if self.is_out_of_date => {
                ui.colored_label(ui.visuals().warn_fg_color, headline);
            }
            (_, Some((verdict, _))) => show_verdict(ui, verdict),
            _ if !is_busy => _ = ui.label("The trace failed."),
            (Some(_), None) => _ = ui.label("Comparing…"),
            (None, None) => _ = ui.add(ProgressBar::new(reference.progress()).show_percentage()),
        }
        if self.layer == Layer::Differences {
            ui.weak("Red: falsely lit. Blue: falsely dark. Yellow: edges.");
        }
    }
}

fn show_verdict(ui: &mut Ui, verdict: &Verdict) {
    ui.strong(&verdict.headline);
    for finding in &verdict.findings {
        ui.colored_label(ui.visuals().warn_fg_color, finding);
    }
    for figure in &verdict.figures {
        ui.label(figure);
    }
}

/// `None` until it has been made.
fn image_of(reference: &Reference, layer: Layer) -> Option<ColorImage> {
    let size = reference.size.map(|side| side as usize);
    Some(match layer {
        Layer::Traced => ColorImage::from_gray(size, reference.traced.as_ref()?),
        Layer::Rendered => ColorImage::from_gray(size, reference.rendered.as_ref()?),
        Layer::Differences => ColorImage::from_rgb(size, reference.differences.as_ref()?),
    })
}
