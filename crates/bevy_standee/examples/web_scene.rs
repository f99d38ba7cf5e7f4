//! Shows a built-in scene on a web page's canvas, for `scripts/test-web`.
//!
//! The page's query holds `scene`, `show=shadow` and any number of `set=KEY=VALUE`. It logs `drawn`
//! once no pipeline is missing from the picture.

#[path = "scene/offscreen.rs"]
#[expect(dead_code, reason = "it draws to a window")]
mod offscreen;
#[path = "scene/posing.rs"]
#[expect(dead_code, reason = "it draws to a window")]
mod posing;

use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy::render::{Render, RenderApp};
use bevy::window::WindowResolution;
use bevy_standee::{ShadowDebugView, StandeePlugin};
use standee_scene::Scene;

const SIZE: [u32; 2] = [480, 270];

#[cfg(target_arch = "wasm32")]
fn query(key: &str) -> Vec<String> {
    let search = web_sys::window().and_then(|window| window.location().search().ok());
    let query = web_sys::UrlSearchParams::new_with_str(&search.unwrap_or_default());
    let values = query.iter().flat_map(|query| query.get_all(key));
    values.filter_map(|value| value.as_string()).collect()
}

/// On a desktop the query's parts are the arguments.
#[cfg(not(target_arch = "wasm32"))]
fn query(key: &str) -> Vec<String> {
    let value_of = |part: String| Some(part.strip_prefix(key)?.strip_prefix('=')?.to_owned());
    std::env::args().filter_map(value_of).collect()
}

fn pose_scene(world: &mut World) -> Result {
    let name = query("scene").pop().unwrap_or("demo".into());
    let pose = Scene::open(name.as_ref(), &query("set"))?.pose(0.0);
    let is_lit = query("show") != ["shadow"];
    let show = if is_lit { ShadowDebugView::Off } else { ShadowDebugView::Shadow };
    let mut poser = posing::Poser::without_msaa();
    poser.pose_in(world, &pose, (RenderTarget::default(), SIZE), show);
    if is_lit {
        world.entity_mut(poser.cameras[0]).insert(Msaa::default());
    }
    Ok(())
}

fn announce(
    world: &World,
    cameras: Query<(), With<Camera3d>>,
    mut loading: Local<offscreen::Loading>,
    mut has_announced: Local<bool>,
) {
    if !*has_announced && !cameras.is_empty() && loading.is_over(world) {
        *has_announced = true;
        info!("drawn");
    }
}

fn main() {
    let window = WindowPlugin {
        primary_window: Some(Window {
            canvas: Some("#canvas".into()),
            resolution: WindowResolution::from(SIZE),
            ..default()
        }),
        ..default()
    };
    let mut app = App::new();
    app.add_plugins((DefaultPlugins.set(window), StandeePlugin));
    app.add_systems(Startup, pose_scene);
    app.sub_app_mut(RenderApp).add_systems(Render, announce);
    app.run();
}
