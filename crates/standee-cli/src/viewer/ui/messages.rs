//! Words over the picture: the key hint, errors and news.

use eframe::egui::{Align2, Area, Color32, FontId, Frame, Id, Rect, RichText, Ui, vec2};
use web_time::{Duration, Instant};

use crate::viewer::{open_scene::OpenScene, picture::Picture};

const NEWS_LIFE: Duration = Duration::from_secs(4);
const MARGIN: f32 = 10.0;
/// A change to all sprites can drop thousands of settings, which would cover the window.
const MOST_LINES: usize = 8;

/// The outcome of the user's last command.
pub enum Notice {
    /// It goes away by itself.
    News(String, Instant),
    /// It stays until it is dismissed, or the scene is read again without fault.
    Problem(String),
}

impl Notice {
    pub fn news(text: String) -> Self {
        Self::News(text, Instant::now() + NEWS_LIFE)
    }
}

/// One line, with as many hints as fit.
pub fn key_hint(ui: &Ui, picture: Rect, has_hero: bool) {
    let mut hints = vec!["Drag: orbit", "Right-drag: pan", "Wheel: zoom", "H: settings"];
    if has_hero {
        hints.splice(..0, ["WASD: walk", "Space: jump"]);
    }
    let painter = ui.painter_at(picture);
    let line = |count: usize| {
        let text = hints[..count].join("   ·   ");
        painter.layout_no_wrap(text, FontId::proportional(12.0), Color32::from_gray(235))
    };
    let mut lines = (1..=hints.len()).rev().map(line);
    if let Some(line) = lines.find(|line| line.size().x + 4.0 * MARGIN < picture.width()) {
        let place = Align2::CENTER_BOTTOM.align_size_within_rect(line.size(), picture.shrink(14.0));
        let backing = place.expand2(vec2(MARGIN, 4.0));
        painter.rect_filled(backing, MARGIN, Color32::from_black_alpha(150));
        painter.galley(place.min, line, Color32::WHITE);
    }
}

pub fn messages(
    ui: &Ui,
    within: Rect,
    open: &mut OpenScene,
    picture: &Picture,
    notice: &mut Option<Notice>,
) {
    notice.take_if(|notice| matches!(notice, Notice::News(_, end) if *end <= Instant::now()));
    let area = Area::new(Id::unique("messages")).pivot(Align2::LEFT_BOTTOM);
    let area = area.fixed_pos(within.left_bottom() + vec2(MARGIN, -4.0 * MARGIN));
    area.show(ui.ctx(), |ui| {
        ui.set_max_width((within.width() - 2.0 * MARGIN).max(100.0));
        if let Some(error) = &open.reload_error {
            problem(ui, "Showing the last scene that could be read", error, |_| ());
        }
        if let Some(error) = &picture.error {
            problem(ui, "This frame could not be drawn", &error.to_string(), |_| ());
        } else if let Some(error) = picture.stage.plans().find_map(|plan| plan.error()) {
            problem(ui, "Some shadows are left out", &error.to_string(), |_| ());
        }
        if !open.has_seen_warnings && !open.as_read.warnings().is_empty() {
            let details = first_lines(open.as_read.warnings());
            problem(ui, "The scene opened with warnings", &details, |ui| {
                open.has_seen_warnings = ui.button("Dismiss").clicked();
            });
        }
        if !open.dropped.is_empty() {
            let details = first_lines(&open.dropped);
            problem(ui, "The reload dropped unsaved settings", &details, |ui| {
                if ui.button("Dismiss").clicked() {
                    open.dropped.clear();
                }
            });
        }
        let mut is_dismissed = false;
        match notice {
            Some(Notice::News(text, end)) => {
                Frame::popup(ui.style()).show(ui, |ui| ui.strong(&*text));
                ui.ctx().request_repaint_after(end.saturating_duration_since(Instant::now()));
            }
            Some(Notice::Problem(text)) => problem(ui, "That didn't work", text, |ui| {
                is_dismissed = ui.button("Dismiss").clicked();
            }),
            None => {}
        }
        notice.take_if(|_| is_dismissed);
    });
}

fn first_lines(lines: &[String]) -> String {
    match lines.split_at_checked(MOST_LINES) {
        Some((first, rest @ [_, ..])) => format!("{}\nand {} more", first.join("\n"), rest.len()),
        _ => lines.join("\n"),
    }
}

fn problem(ui: &mut Ui, heading: &str, details: &str, footer: impl FnOnce(&mut Ui)) {
    let red = Color32::from_rgb(255, 130, 115);
    Frame::popup(ui.style()).stroke((1.0, red)).show(ui, |ui| {
        ui.colored_label(red, heading);
        ui.label(RichText::new(details).monospace().strong());
        footer(ui);
    });
}
