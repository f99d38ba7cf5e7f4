//! Words over the picture: the key hint, errors and news.

use eframe::egui::{Align2, Area, Color32, FontId, Frame, Id, Rect, RichText, Ui, vec2};
use web_time::{Duration, Instant};

use super::{Options, frames};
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

/// Points to what the hidden settings would offer for a scene.
pub fn hint_on_opening(open: &OpenScene, options: &Options) -> Option<Notice> {
    let hint = "If the image is a sheet, cut it into frames in the settings.";
    (frames::is_for_scene(open) && !options.has_settings).then(|| Notice::news(hint.into()))
}

/// Something that has gone wrong.
pub struct Problem {
    pub heading: &'static str,
    pub details: String,
    /// `None` if it stays until its cause is gone.
    dismiss: Option<fn(&mut OpenScene, &mut Option<Notice>)>,
}

pub fn problems(open: &OpenScene, picture: &Picture, notice: &Option<Notice>) -> Vec<Problem> {
    let mut all = Vec::new();
    let mut add = |heading, lines: &[String], dismiss: Option<fn(&mut OpenScene, &mut _)>| {
        all.extend((!lines.is_empty()).then(|| Problem {
            heading,
            details: first_lines(lines),
            dismiss,
        }));
    };
    add("Showing the last scene that could be read", open.reload_error.as_slice(), None);
    if let Some(error) = &picture.error {
        add("This frame could not be drawn", &[error.to_string()], None);
    } else if let Some(error) = picture.stage.plans().find_map(|plan| plan.error()) {
        add("Some shadows are left out", &[error.to_string()], None);
    }
    let warnings = if open.has_seen_warnings { &[] } else { open.as_read.warnings() };
    add("The scene opened with warnings", warnings, Some(|open, _| open.has_seen_warnings = true));
    add("Some of the files were left out", &open.unused, Some(|open, _| open.unused.clear()));
    add("The reload dropped unsaved settings", &open.dropped, Some(|open, _| open.dropped.clear()));
    if let Some(Notice::Problem(text)) = notice {
        add("That didn't work", std::slice::from_ref(text), Some(|_, notice| *notice = None));
    }
    all
}

/// One line, with as many hints as fit.
pub fn key_hint(ui: &Ui, picture: Rect, has_hero: bool) {
    let mut hints = vec!["Drag: orbit", "Right-drag: pan", "Wheel: zoom", "H: settings"];
    if ui.input(|input| input.has_touch_screen()) {
        hints = vec!["Drag: orbit", "Pinch: zoom", "Two fingers: pan"];
    } else if has_hero {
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
        for problem in problems(open, picture, notice) {
            let red = Color32::from_rgb(255, 130, 115);
            Frame::popup(ui.style()).stroke((1.0, red)).show(ui, |ui| {
                ui.colored_label(red, problem.heading);
                ui.label(RichText::new(problem.details).monospace().strong());
                if let Some(dismiss) = problem.dismiss.filter(|_| ui.button("Dismiss").clicked()) {
                    dismiss(open, notice);
                }
            });
        }
        if let Some(Notice::News(text, end)) = notice {
            Frame::popup(ui.style()).show(ui, |ui| ui.strong(&*text));
            ui.ctx().request_repaint_after(end.saturating_duration_since(Instant::now()));
        }
    });
}

fn first_lines(lines: &[String]) -> String {
    match lines.split_at_checked(MOST_LINES) {
        Some((first, rest @ [_, ..])) => format!("{}\nand {} more", first.join("\n"), rest.len()),
        _ => lines.join("\n"),
    }
}
