//! The side panel: the sun, its shadows and the camera.

use eframe::egui::{Panel, ScrollArea, Ui};
use standee::{Lens, MAX_CASCADES, Plan, SunShadow};
use standee_scene::Pose;

use super::widgets::{bearing, map_rows, number, optional_number, row, rows, section, switch};
use super::{Options, dome::dome, objects};
use crate::viewer::{
    open_scene::OpenScene, orbit::Orbit, picture::Picture, sun_place::SunPlace,
    tuning::BYTES_PER_MIB,
};

const PANEL_WIDTH: f32 = 296.0;

pub fn settings(
    ui: &mut Ui,
    open: &mut OpenScene,
    pose: &Pose,
    options: &mut Options,
    picture: &mut Picture,
) {
    let panel = Panel::right("settings")
        .resizable(false)
        .exact_size(PANEL_WIDTH);
    panel.show(ui, |ui| {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.add_space(4.0);
            section(ui, "Sun", true, |ui| sun(ui, open, pose));
            section(ui, "Shadows", true, |ui| {
                let plan = picture.stage.plans().next();
                rows(ui, "shadows", |ui| {
                    shadows(ui, &mut open.tuned.sun.shadow, plan)
                });
            });
            section(ui, "Fine tuning", false, |ui| {
                rows(ui, "fine tuning", |ui| {
                    fine_tuning(ui, &mut open.tuned.sun.shadow)
                });
            });
            section(ui, "Objects", false, |ui| {
                objects::objects(ui, open, pose, options)
            });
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
            None => SunPlace {
                azimuth: scene.sun.azimuth,
                elevation: scene.sun.elevation,
            },
        };
        if bearing(ui, "Azimuth", &mut place.azimuth)
            | number(ui, "Elevation", &mut place.elevation, -90.0..=90.0, "°")
        {
            moved = Some(place);
        }
        number(ui, "Intensity", &mut scene.sun.intensity, 0.0..=4.0, "");
        number(
            ui,
            "Angular diameter",
            &mut scene.sun.angular_diameter,
            0.0..=10.0,
            "°",
        );
        if scene.sun.cookie.is_some() {
            switch(ui, "Cookie", &mut open.has_cookie);
        }
    });
    if let Some(place) = moved {
        place.put(scene, open.seconds);
    }
}

fn shadows(ui: &mut Ui, shadow: &mut SunShadow, plan: Option<&Plan>) {
    map_rows(
        ui,
        &mut shadow.resolution,
        &mut shadow.filter,
        &mut shadow.quality,
    );
    let fitted = plan.map_or(20.0, |plan| plan.shadowed_ball().1.ceil());
    optional_number(
        ui,
        "Distance",
        &mut shadow.distance,
        fitted,
        1.0..=5000.0,
        " m",
    );
    row(ui, "Cascades", |ui| {
        for count in 1..=MAX_CASCADES as u32 {
            ui.selectable_value(&mut shadow.cascades, count, count.to_string());
        }
    });
    if shadow.cascades > 1 {
        splits(ui, shadow, fitted, plan);
    } else if shadow.distance.is_none() {
        switch(ui, "Follow view", &mut shadow.follow_view);
    }
    number(ui, "Strength", &mut shadow.strength, 0.0..=1.0, "");
    row(ui, "Tint", |ui| {
        // The picker rounds the colour that it is given, even untouched.
        let mut tint = shadow.tint;
        if ui.color_edit_button_rgb(&mut tint).changed() {
            shadow.tint = tint;
        }
    });
    optional_number(
        ui,
        "Pixel grid",
        &mut shadow.pixel_grid,
        16.0,
        1.0..=64.0,
        " /m",
    );
}

fn fine_tuning(ui: &mut Ui, shadow: &mut SunShadow) {
    number(ui, "Pullback", &mut shadow.pullback, 0.0..=500.0, " m");
    number(ui, "Depth bias", &mut shadow.depth_bias, 0.0..=8.0, "");
    number(ui, "Normal bias", &mut shadow.normal_bias, 0.0..=8.0, "");
    number(ui, "Min length", &mut shadow.min_length, 0.0..=2.0, "");
    let lengths = shadow.min_length.max(0.1)..=20.0;
    optional_number(ui, "Max length", &mut shadow.max_length, 4.0, lengths, "");
    shadow.max_length = (shadow.max_length).map(|longest| longest.max(shadow.min_length));
    let mut sunset = shadow.sunset.to_degrees();
    if number(ui, "Sunset", &mut sunset, 0.0..=20.0, "°") {
        shadow.sunset = sunset.to_radians();
    }
    let mut budget = shadow.unique_budget as f32 / BYTES_PER_MIB;
    if number(ui, "Unique budget", &mut budget, 0.0..=1024.0, " MiB") {
        shadow.unique_budget = (budget * BYTES_PER_MIB) as u64;
    }
    switch(ui, "Cache", &mut shadow.cache);
}

/// Splits set by hand start where the plan has them.
fn splits(ui: &mut Ui, shadow: &mut SunShadow, distance: f32, plan: Option<&Plan>) {
    let mut is_manual = shadow.splits.is_some();
    if switch(ui, "Splits", &mut is_manual) {
        let in_use = shadow.cascades as usize - 1;
        let mut ends = plan.into_iter().flat_map(Plan::cascade_ends).take(in_use);
        let mut last = 0.0;
        shadow.splits = is_manual.then(|| {
            std::array::from_fn(|_| {
                last = ends.next().unwrap_or(f32::midpoint(last, distance));
                last
            })
        });
    }
    let splits = shadow.splits.iter_mut().flatten();
    for (cascade, split) in (1..shadow.cascades).zip(splits) {
        number(
            ui,
            &format!("     End of {cascade}"),
            split,
            0.1..=5000.0,
            " m",
        );
    }
}

fn camera(ui: &mut Ui, open: &mut OpenScene, render_scale: &mut f32) {
    let views = &mut open.tuned.viewpoints;
    let is_flat = |lens| matches!(lens, Lens::Orthographic { .. });
    let mut wants_flat = is_flat(views[0].lens);
    if switch(ui, "Orthographic", &mut wants_flat) {
        let others = views
            .iter_mut()
            .filter(|view| is_flat(view.lens) != wants_flat);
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
