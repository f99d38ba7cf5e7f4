//! What the shadows cost, in total and for each map.

use eframe::egui::{Grid, Rect, Ui, Window, vec2};
use standee::Role;
use standee_scene::{Pose, settings::BYTES_PER_MIB};
use standee_stage::{MapStats, Stats};

use crate::viewer::picture::Picture;

pub fn stats(ui: &Ui, within: Rect, is_open: &mut bool, picture: &mut Picture, pose: &Pose) {
    let window = Window::new("Stats").open(is_open).auto_sized().collapsible(false);
    window.default_pos(within.min + vec2(10.0, 10.0)).show(ui.ctx(), |ui| {
        let stats = picture.stage.stats();
        Grid::new("totals").show(ui, |ui| totals(ui, &stats));
        ui.add_space(6.0);
        if stats.maps.is_empty() {
            ui.label("There are no maps in this frame.");
        } else {
            Grid::new("maps")
                .striped(true)
                .spacing([14.0, 4.0])
                .show(ui, |ui| maps(ui, &stats, pose));
        }
        ui.add_space(6.0);
        if pose.viewpoints.len() > 1 {
            ui.weak("These are the first camera's.");
        }
        let [width, height] = picture.size;
        ui.weak(format!("{width} × {height} on {}", picture.gpu.name()));
    });
}

fn totals(ui: &mut Ui, stats: &Stats) {
    let sum = |count: fn(&MapStats) -> u32| stats.maps.iter().map(count).sum::<u32>();
    let gpu_time = match stats.has_timestamps {
        true => milliseconds(stats.gpu_ms),
        false => "unknown: this adapter has no timestamps".into(),
    };
    let (still, moving) = (sum(|map| map.still_meshes), sum(|map| map.moving_meshes));
    let casters = format!("{} sprites; meshes: {still} still, {moving} moving", stats.sprites);
    for (label, value) in [
        ("Shadow pass, GPU", gpu_time),
        ("Shadow pass, CPU", milliseconds(Some(stats.cpu_ms))),
        ("Draws", sum(|map| map.draws).to_string()),
        ("Casters", casters),
        ("Memory", mebibytes(stats.bytes)),
    ] {
        ui.label(label);
        ui.strong(value);
        ui.end_row();
    }
}

fn maps(ui: &mut Ui, stats: &Stats, pose: &Pose) {
    for heading in ["Map", "Size", "Texel", "Memory", "Draws", "Meshes", "GPU"] {
        ui.weak(heading);
    }
    ui.end_row();
    let name_of = |character| pose.names.get(character as usize).map_or("", String::as_str);
    for entry in &stats.maps {
        ui.label(match entry.map.role() {
            Role::Sun { cascade } => format!("sun {}", cascade + 1),
            Role::Outgoing { cascade } => format!("sun {}, old", cascade + 1),
            Role::Unique { character } => name_of(character).to_owned(),
            Role::Seen { character } => format!("{}, in view", name_of(character)),
            Role::UnderLamp { character, lamp } => {
                format!("{}, lamp {}", name_of(character), lamp + 1)
            }
            Role::Outside { character } => format!("{}, outside", name_of(character)),
            Role::Lamp { lamp, .. } => format!("lamp {}", lamp + 1),
            other => format!("{other:?}"),
        });
        ui.label(format!("{}²", entry.map.resolution()));
        ui.label(match entry.map.texel_size() {
            meters @ ..0.1 => format!("{:.1} mm", meters * 1000.0),
            meters => format!("{meters:.2} m"),
        });
        ui.label(mebibytes(entry.map.bytes()));
        ui.label(entry.draws.to_string());
        ui.label((entry.still_meshes + entry.moving_meshes).to_string());
        ui.label(milliseconds(entry.gpu_ms));
        ui.end_row();
    }
}

fn milliseconds(time: Option<f32>) -> String {
    time.map_or("–".into(), |time| format!("{time:.2} ms"))
}

fn mebibytes(bytes: u64) -> String {
    format!("{:.1} MiB", bytes as f32 / BYTES_PER_MIB)
}
