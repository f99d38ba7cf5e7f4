//! The ray-traced picture, beside the live one.

use std::time::Duration;

use eframe::egui::{
    Align2, Area, Color32, ColorImage, Frame, Id, ProgressBar, Rect, TextureHandle, Ui, vec2,
};
use image::{GenericImageView, GrayImage};
use standee_scene::Pose;
use standee_stage::{Show, Stage};
use standee_trace::Judgement;

use super::widgets::WHOLE_TEXTURE;
use crate::viewer::reference::{Frozen, Reference};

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

    pub fn start_if_asked(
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
        Ok(())
    }

    pub fn show(&mut self, ui: &Ui, rect: Rect) {
        let is_busy = self.is_running() || self.is_asked_for;
        if is_busy {
            ui.ctx().request_repaint_after(Duration::from_millis(200));
        }
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, ui.visuals().extreme_bg_color);
        let frozen = self.reference.as_ref().filter(|_| !self.is_asked_for);
        let frozen = frozen.map(|reference| reference.frozen.clone());
        if let Some(frozen) = &frozen {
            if self
                .texture
                .as_ref()
                .is_none_or(|(layer, _)| *layer != self.layer)
            {
                let load = |image| {
                    ui.ctx()
                        .load_texture("reference", image, Default::default())
                };
                self.texture = image_of(frozen, self.layer).map(|image| (self.layer, load(image)));
            }
            if let Some((_, texture)) = &self.texture {
                let size = texture.resolution_vec2()
                    * (rect.size() / texture.resolution_vec2()).min_elem();
                let fitted = Rect::from_center_size(rect.center(), size);
                painter.image(texture.id(), fitted, WHOLE_TEXTURE, Color32::WHITE);
            }
        }
        ui.painter()
            .vline(rect.left(), rect.y_range(), (2.0, ui.visuals().panel_fill));

        let area = Area::new(Id::unique("reference")).pivot(Align2::CENTER_BOTTOM);
        area.fixed_pos(rect.center_bottom() - vec2(0.0, 10.0))
            .show(ui.ctx(), |ui| {
                Frame::popup(ui.style()).show(ui, |ui| {
                    ui.set_width(300.0);
                    self.controls(ui, frozen.as_deref(), is_busy);
                });
            });
    }

    fn controls(&mut self, ui: &mut Ui, frozen: Option<&Frozen>, is_busy: bool) {
        ui.horizontal(|ui| {
            for layer in [Layer::Traced, Layer::Rendered, Layer::Differences] {
                ui.selectable_value(&mut self.layer, layer, format!("{layer:?}"));
            }
            if !is_busy {
                self.is_asked_for = ui.button("Trace again").clicked();
            } else if ui.button("Cancel").clicked() {
                self.cancel();
            }
        });
        let Some(frozen) = frozen else {
            ui.label("No trace");
            return;
        };
        match (frozen.traced.get(), frozen.judgement.get()) {
            (_, Some(judgement)) => figures(ui, judgement, &frozen.pose.names),
            _ if !is_busy => _ = ui.label("The trace failed."),
            (Some(_), None) => _ = ui.label("Comparing…"),
            (None, None) => _ = ui.add(ProgressBar::new(frozen.progress()).show_percentage()),
        }
        if self.layer == Layer::Differences {
            ui.weak("Red: falsely lit. Blue: falsely dark. Yellow: edges.");
        }
    }
}

fn figures(ui: &mut Ui, judgement: &Judgement, names: &[String]) {
    let comparison = &judgement.comparison;
    let verdict = if judgement.passed() {
        "Passes"
    } else {
        "Fails"
    };
    let found = 100.0 * judgement.found.share();
    ui.strong(format!(
        "{verdict}, with {found:.1}% of the true shadow found"
    ));
    for finding in &judgement.findings {
        ui.colored_label(ui.visuals().warn_fg_color, &finding.cause);
    }
    let total = &comparison.total;
    let wrong = 100.0 * total.wrong_share();
    ui.label(format!(
        "{wrong:.3}% of {} pixels clear of edges are wrong",
        total.clear
    ));
    ui.label(format!(
        "{} falsely lit, {} falsely dark",
        total.falsely_lit, total.falsely_dark
    ));
    ui.label(format!(
        "Mean error at edges: {:.1}%",
        100.0 * total.edge_error()
    ));
    let objects = names
        .iter()
        .zip(comparison.objects.iter().map(|errors| errors.wrong()));
    if let Some((name, count @ 1..)) = objects.max_by_key(|&(_, count)| count) {
        ui.label(format!("Most are on {name}: {count}"));
    }
}

/// `None` until the thread has made it.
fn image_of(frozen: &Frozen, layer: Layer) -> Option<ColorImage> {
    let (width, height) = frozen.rendered.dimensions();
    let size = [width as usize, height as usize];
    let grey = |picture: &GrayImage| ColorImage::from_gray(size, picture);
    Some(match layer {
        Layer::Traced => grey(frozen.traced.get()?),
        Layer::Rendered => grey(&frozen.rendered),
        Layer::Differences => {
            let all_three = &frozen.judgement.get()?.comparison.side_by_side;
            ColorImage::from_rgb(
                size,
                &all_three.view(2 * width, 0, width, height).to_image(),
            )
        }
    })
}
