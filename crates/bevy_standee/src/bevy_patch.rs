//! All that leans on how Bevy works inside. What differs between its versions is in
//! `base::version`.
//!
//! Bevy has no hook for a shadow lookup, and an unmodified `StandardMaterial` must use ours. So we
//! edit its shaders as they load, put our maps in its depth texture, and carry our data in bindings
//! that it already has. Each module says what it assumes, and `tests/bevy/internals.rs` fails when
//! that stops being so.

mod back_faces;
mod carriers;
mod cascades;
mod editor;
mod half_clear;
mod indirect_draws;
mod lamp_views;
mod light_order;
mod lookup;
mod pipeline_copies;
mod readiness;
mod recompiling;
mod set_aside;
mod shadow_views;
mod standby;

use bevy::prelude::*;
use bevy::render::RenderApp;

pub(crate) use back_faces::BackFaces;
pub(crate) use carriers::{CardUse, CarriedCards};
pub use editor::has_edited_bevys_shaders;
pub(crate) use editor::{Edit, ModuleEdits, Patch, Patches, add_patch};
#[cfg(feature = "check")]
pub(crate) use lookup::CHECK_MARK;
pub use lookup::core_in_browser;
pub(crate) use lookup::{FAR_FROM_CHARACTERS, extend_lookup};
pub(crate) use pipeline_copies::PipelineCopies;
pub(crate) use readiness::can_draw_all;
pub use recompiling::{ShadowFeatures, is_compiling_lookup};
pub(crate) use set_aside::run_commands;
pub(crate) use shadow_views::{FIRST_FREE_SUBVIEW, ViewKeeper, view_of};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<ShadowFeatures>();
    if app.get_sub_app(RenderApp).is_none() {
        return;
    }
    app.add_plugins((
        editor::plugin,
        lookup::plugin,
        carriers::plugin,
        recompiling::plugin,
        set_aside::plugin,
    ));
    let render_app = app.sub_app_mut(RenderApp);
    back_faces::build(render_app);
    cascades::build(render_app);
    half_clear::build(render_app);
    indirect_draws::build(render_app);
    shadow_views::build(render_app);
}
