//! The live picture, and what marks the unique shadows in it.

use std::f32::consts::TAU;

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Ui, vec2};
use glam::{BVec3, Vec3};
use standee::{Camera, Focus, Plan};
use standee_scene::Pose;
use standee_stage::Show;

use super::{Options, style::SUN_YELLOW, widgets::WHOLE_TEXTURE};
use crate::viewer::{orbit::picture_from_world, picture::Picture};

/// Each camera's part of the picture.
pub fn panel_rects(picture: Rect, cameras: usize) -> impl Iterator<Item = Rect> {
    let size = picture.size() / vec2(cameras as f32, 1.0);
    (0..cameras)
        .map(move |index| Rect::from_min_size(picture.min + vec2(size.x * index as f32, 0.0), size))
}

pub fn live_picture(ui: &Ui, rect: Rect, picture: &Picture, pose: &Pose, options: &Options) {
    if let Some(texture) = picture.texture() {
        ui.painter().image(texture, rect, WHOLE_TEXTURE, Color32::WHITE);
    }
    let panels = panel_rects(rect, pose.viewpoints.len()).zip(&pose.viewpoints);
    for ((panel, viewpoint), plan) in panels.zip(picture.stage.plans()) {
        if options.show != Show::Maps {
            let camera = viewpoint.camera(panel.aspect_ratio());
            characters(&ui.painter_at(panel), &camera, pose, plan, options.has_focus_volumes);
        }
        if panel.left() > rect.left() {
            ui.painter().vline(panel.left(), panel.y_range(), (2.0, ui.visuals().panel_fill));
        }
    }
}

/// Labels each character that has a map. A volume is yellow while it has one, and grey otherwise.
fn characters(painter: &Painter, camera: &Camera, pose: &Pose, plan: &Plan, has_volumes: bool) {
    let panel = painter.clip_rect();
    let screen_from_world = |point| -> Option<Pos2> {
        Some(panel.lerp_inside(picture_from_world(camera, point)?.to_array()))
    };
    for character in &pose.characters {
        let has_map = plan.maps().iter().any(|map| map.role().character() == Some(character.id));
        if !has_map && !has_volumes {
            continue;
        }
        let color = if has_map { SUN_YELLOW } else { Color32::GRAY };
        let lines: Vec<_> = outline(character.focus)
            .into_iter()
            .filter_map(|[from, to]| Some([screen_from_world(from)?, screen_from_world(to)?]))
            .collect();
        // The dark edge keeps the lines clear over the shadow view's white.
        for stroke in [(3.0, Color32::from_black_alpha(110)), (1.5, color)]
            .into_iter()
            .filter(|_| has_volumes)
        {
            lines.iter().for_each(|&line| _ = painter.line_segment(line, stroke));
        }
        let outlined = Rect::from_points(lines.as_flattened()).intersect(panel.shrink(8.0));
        if outlined.is_positive() {
            let name = &pose.names[character.id as usize];
            let state = if has_map { "unique shadow" } else { "no map now" };
            let text = format!("{name}: {state}");
            let label = painter.layout_no_wrap(text, FontId::proportional(12.0), color);
            let foot = outlined.center_top().max(panel.min + vec2(0.0, 24.0));
            let place = Align2::CENTER_BOTTOM.anchor_size(foot, label.size());
            painter.rect_filled(place.expand2(vec2(6.0, 3.0)), 6.0, Color32::from_black_alpha(170));
            painter.galley(place.min, label, color);
        }
    }
}

/// A box's edges or three circles around a ball, in world space.
fn outline(focus: Focus) -> Vec<[Vec3; 2]> {
    const CIRCLE_STEPS: usize = 48;
    let mut lines = Vec::new();
    if let Focus::Bounds(bounds) = focus {
        let corner = |bits: usize| {
            let is_high = BVec3::from([1, 2, 4].map(|axis| bits & axis != 0));
            Vec3::select(is_high, bounds.max.into(), bounds.min.into())
        };
        for axis in [1, 2, 4] {
            let low_corners = (0..8).filter(|bits| bits & axis == 0);
            lines.extend(low_corners.map(|bits| [corner(bits), corner(bits | axis)]));
        }
    } else {
        let (center, radius) = focus.bounding_sphere();
        for [across, along] in [[Vec3::X, Vec3::Y], [Vec3::Y, Vec3::Z], [Vec3::Z, Vec3::X]] {
            let point = |step: usize| {
                let (sin, cos) = (TAU * step as f32 / CIRCLE_STEPS as f32).sin_cos();
                Vec3::from(center) + radius * (across * cos + along * sin)
            };
            lines.extend((0..CIRCLE_STEPS).map(|step| [point(step), point(step + 1)]));
        }
    }
    lines
}
