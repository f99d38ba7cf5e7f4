//! A tiling texture that dims a sun.

mod component;
mod copying;

use bevy::prelude::*;
use bevy::render::RenderApp;

pub use component::SunCookie;

use crate::base::MainStep;
use crate::bevy_patch::extend_lookup;
use crate::plan::PlanInputs;

pub(super) fn plugin(app: &mut App) {
    extend_lookup(app, include_str!("cookie/lookup.wgsl"));
    app.register_type::<SunCookie>()
        .add_systems(PostUpdate, gather_cookies.in_set(MainStep::GatherInputs));
    if app.get_sub_app(RenderApp).is_some() {
        app.add_plugins(copying::plugin);
    }
}

fn gather_cookies(mut inputs: ResMut<PlanInputs>, cookies: Query<(Entity, &SunCookie)>) {
    inputs.cookies.clear();
    for (light, cookie) in &cookies {
        inputs.cookies.insert(light, standee::Cookie::new(cookie.size, cookie.offset));
    }
}
