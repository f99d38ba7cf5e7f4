//! The sky from above, with a sun to drag about it.

use eframe::egui::{Color32, CursorIcon, Mesh, Rgba, Sense, Shape, Ui, Vec2, vec2};
use glam::Vec3;
use standee_scene::Pose;

use super::style::SUN_YELLOW;
use crate::viewer::{orbit::Orbit, sun_place::SunPlace};

const HORIZON_RADIUS: f32 = 62.0;
/// The ring outside the horizon, where the sun is shown at night, ends at this elevation.
const LOWEST_ELEVATION: f32 = -12.0;

/// Returns where the user is holding the sun. The dome turns so that the camera is at its bottom.
pub fn dome(ui: &mut Ui, pose: &Pose) -> Option<SunPlace> {
    let near_azimuth = SunPlace::toward(-pose.viewpoints[0].ground_axes()[1]).azimuth;
    let offset_of = |azimuth, elevation: f32| {
        let elevation = elevation.max(LOWEST_ELEVATION);
        let point = SunPlace { azimuth, elevation }.dome_point(near_azimuth);
        vec2(point.x, point.y) * HORIZON_RADIUS
    };
    let radius_of = |elevation| offset_of(0.0, elevation).length();
    // No wider than the sky, so that a finger beside it scrolls the panel.
    let size = Vec2::splat(2.0 * radius_of(LOWEST_ELEVATION) + 22.0);
    let (response, painter) =
        ui.vertical_centered(|ui| ui.allocate_painter(size, Sense::DRAG)).inner;
    let center = response.rect.center();

    let held = response.interact_pointer_pos().map(|pointer| {
        let Vec2 { x, y } = (pointer - center) / HORIZON_RADIUS;
        let place = SunPlace::from_dome_point(glam::vec2(x, y), near_azimuth);
        SunPlace {
            azimuth: place.azimuth.round(),
            elevation: place.elevation.round().max(LOWEST_ELEVATION),
        }
    });
    response.on_hover_cursor(CursorIcon::Grab);

    painter.circle_filled(center, radius_of(LOWEST_ELEVATION), Color32::from_rgb(14, 16, 26));
    let color = |linear: Vec3| Rgba::from_rgb(linear.x, linear.y, linear.z).into();
    let mut sky = Mesh::default();
    sky.colored_vertex(center, color(pose.sky.zenith * 0.35));
    for step in 0..60 {
        let rim_color = pose.sky.horizon.lerp(pose.sky.zenith, 0.4) * 0.6;
        sky.colored_vertex(center + offset_of(6.0 * step as f32, 0.0), color(rim_color));
        sky.add_triangle(0, 1 + step, 1 + (step + 1) % 60);
    }
    painter.add(sky);
    for elevation in [30.0, 60.0] {
        painter.circle_stroke(center, radius_of(elevation), (1.2, Color32::from_white_alpha(35)));
    }
    painter.circle_stroke(center, HORIZON_RADIUS - 1.5, (2.5, Color32::from_gray(170)));
    let camera = center + offset_of(near_azimuth, LOWEST_ELEVATION);
    let arrow = [vec2(0.0, -7.0), vec2(5.0, 1.0), vec2(-5.0, 1.0)].map(|corner| camera + corner);
    painter.add(Shape::convex_polygon(arrow.into(), Color32::GRAY, (0.0, Color32::GRAY)));

    let place = held.unwrap_or(SunPlace::toward(pose.toward_true_sun()));
    let sun = center + offset_of(place.azimuth, place.elevation);
    let shine = if place.elevation < 0.0 { 0.45 } else { 1.0 };
    painter.line_segment([center, sun], (1.0, SUN_YELLOW.gamma_multiply(0.5 * shine)));
    painter.circle_filled(sun, 10.0, SUN_YELLOW.gamma_multiply(0.3 * shine));
    painter.circle_filled(sun, 6.0, SUN_YELLOW.gamma_multiply(shine));
    held
}
