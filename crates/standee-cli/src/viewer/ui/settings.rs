//! The side panel: the sun, its shadows and the camera.

use eframe::egui::{Panel, ScrollArea, Ui};
use standee::{Lens, Plan};
use standee_scene::{Pose, Scene, settings::SUN_SHADOW};

use super::widgets::{bearing, number, rows, section, switch};
use super::{Options, dome::dome, frames, objects, setting_rows::setting_rows};
use crate::viewer::cascades;
use crate::viewer::{open_scene::OpenScene, orbit::Orbit, picture::Picture, sun_place::SunPlace};

const PANEL_WIDTH: f32 = 296.0;
/// In a window that is narrower than this, the panel would take most of the picture's width.
const NARROW_WIDTH: f32 = 680.0;
/// The share of such a window's height that it takes instead.
const SHARE_BELOW: f32 = 0.45;

pub fn is_narrow(ui: &Ui) -> bool {
    ui.max_rect().width() < NARROW_WIDTH
}

pub fn settings(
    ui: &mut Ui,
    open: &mut OpenScene,
    pose: &Pose,
    options: &mut Options,
    picture: &mut Picture,
) {
    let panel = match is_narrow(ui) {
        true => Panel::bottom("settings below").exact_size(SHARE_BELOW * ui.available_height()),
        false => Panel::right("settings").exact_size(PANEL_WIDTH),
    };
    panel.resizable(false).show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(4.0);
            if frames::is_for_scene(open) {
                section(ui, "Sheet", true, |ui| {
                    ui.weak("If the image is a sheet, give the size of one frame.");
                    rows(ui, "sheet", |ui| frames::frame_rows(ui, open, 0));
                });
            }
            section(ui, "Sun", true, |ui| sun(ui, open, pose));
            for (title, is_fine_tuning) in [("Shadows", false), ("Fine tuning", true)] {
                let plan = picture.stage.plans().next();
                section(ui, title, !is_fine_tuning, |ui| {
                    rows(ui, title, |ui| shadows(ui, &mut open.tuned, is_fine_tuning, plan));
                });
            }
            section(ui, "Objects", false, |ui| objects::objects(ui, open, pose, options));
            section(ui, "Camera", false, |ui| {
                rows(ui, "camera", |ui| camera(ui, open, &mut picture.scale));
            });
        });
    });
}

fn sun(ui: &mut Ui, open: &mut OpenScene, pose: &Pose) {
    let mut moved = dome(ui, pose);
    let scene = &mut open.tuned;
    rows(ui, "sun", |ui| {
        let mut place = match scene.day {
            Some(_) => SunPlace::toward(pose.toward_true_sun()),
            // Exact, and an overhead sun has kept its azimuth.
            None => SunPlace { azimuth: scene.sun.azimuth, elevation: scene.sun.elevation },
        };
        if bearing(ui, "Azimuth", &mut place.azimuth)
            | number(ui, "Elevation", &mut place.elevation, -90.0..=90.0, "°")
        {
            moved = Some(place);
        }
        number(ui, "Intensity", &mut scene.sun.intensity, 0.0..=4.0, "");
        number(ui, "Angular diameter", &mut scene.sun.angular_diameter, 0.0..=10.0, "°");
        if scene.sun.cookie.is_some() {
            switch(ui, "Cookie", &mut open.has_cookie);
        }
    });
    if let Some(place) = moved {
        place.put(scene, open.seconds);
    }
}

fn shadows(ui: &mut Ui, scene: &mut Scene, is_fine_tuning: bool, plan: Option<&Plan>) {
    let shadow = &mut scene.sun.shadow;
    let (was_fitted, old_count) = (shadow.distance.is_none(), shadow.cascades);
    let settings = SUN_SHADOW.iter().filter(|setting| setting.is_fine_tuning == is_fine_tuning);
    setting_rows(ui, settings, shadow, plan);
    // A distance that is switched on starts where the fitted one was.
    if was_fitted && let (Some(distance), Some(plan)) = (&mut shadow.distance, plan) {
        *distance = plan.shadowed_ball().1.ceil();
    }
    if shadow.cascades != old_count {
        cascades::keep_reach(shadow, old_count, &scene.viewpoints);
    }
}

fn camera(ui: &mut Ui, open: &mut OpenScene, render_scale: &mut f32) {
    let views = &mut open.tuned.viewpoints;
    let is_flat = |lens| matches!(lens, Lens::Orthographic { .. });
    let mut wants_flat = is_flat(views[0].lens);
    if switch(ui, "Orthographic", &mut wants_flat) {
        let others = views.iter_mut().filter(|view| is_flat(view.lens) != wants_flat);
        others.for_each(Orbit::swap_lens);
        open.is_cut = true;
    }
    let mut is_split = views.len() > 1;
    if switch(ui, "Split screen", &mut is_split) {
        open.set_split_screen(is_split);
    }
    if open.hero.is_some() {
        switch(ui, "Follow hero", &mut open.follows_hero);
    }
    number(ui, "Render scale", render_scale, 0.25..=1.0, "");
    if ui.button("Reset camera").on_hover_text("Key R").clicked() {
        open.reset_cameras();
    }
}
