//! What the user has done to the picture apart from settings: cameras, time, and what is switched off.

use standee::Lens;
use standee_scene::{Scene, Viewpoint};
use toml_edit::{InlineTable, Value};

use super::assignments::Written;
use super::look::typed_degrees;
use super::text::Change;

/// The keys that make `as_read` open as `shown` is.
pub fn view_changes(as_read: &Scene, shown: &Scene) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut change =
        |table: &str, key, value| changes.push(Change { table: table.into(), key, value });
    let [old, new] = [as_read, shown].map(|scene| scene.viewpoints[0]);
    if old != new {
        camera_keys(&new).into_iter().for_each(|(key, value)| change("camera", key, value));
    }
    if as_read.dolly.is_some() && (old.position, old.target) != (new.position, new.target) {
        change("", "dolly", false.into());
    }
    if let (Lens::Orthographic { .. }, Lens::Perspective { .. }) = (old.lens, new.lens) {
        change("camera", "height", false.into());
    }
    if as_read.viewpoints[1..] != shown.viewpoints[1..] {
        let table = |view| InlineTable::from_iter(camera_keys(view));
        change("", "split_screen", shown.viewpoints[1..].iter().map(table).collect());
    }
    if as_read.paused_at != shown.paused_at {
        change("", "paused_at", shown.paused_at.toml());
    }
    if as_read.sun.cookie.is_some() && shown.sun.cookie.is_none() {
        change("sun", "cookie", false.into());
    }
    for (index, (old, new)) in as_read.sprites.iter().zip(&shown.sprites).enumerate() {
        let table = || format!("sprite.{index}");
        if old.directions != new.directions {
            change(&table(), "directions", false.into());
        }
        if (old.position, old.yaw) != (new.position, new.yaw) {
            change(&table(), "position", new.position.to_array().toml());
            change(&table(), "yaw", new.yaw.toml());
        }
    }
    changes
}

fn camera_keys(view: &Viewpoint) -> [(&'static str, Value); 3] {
    let lens = match view.lens {
        Lens::Perspective { fov_y } => ("fov", typed_degrees(fov_y).toml()),
        Lens::Orthographic { height } => ("height", height.toml()),
    };
    [("position", view.position.to_array().toml()), ("target", view.target.to_array().toml()), lens]
}
