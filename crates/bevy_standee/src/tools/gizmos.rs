//! Outlines of the maps and of what they are fitted to.

use bevy::color::palettes::css::{LIME, ORANGE, YELLOW};
use bevy::gizmos::GizmoPlugin;
use bevy::prelude::*;
use standee::{Focus, Role};

use crate::base::StandeeSystems;
use crate::plan::{PlanInputs, ShadowPlans};

/// Which outlines are drawn. Set it through Bevy's [`GizmoConfigStore`]; all start off.
#[derive(GizmoConfigGroup, Clone, Debug, Default, Reflect)]
#[reflect(Clone, Default)]
#[non_exhaustive]
pub struct StandeeGizmos {
    /// The box that each map looks through: green for the sun's and orange for characters'.
    pub maps: bool,
    /// Each [`UniqueShadow`](crate::UniqueShadow)'s focus, in yellow.
    pub foci: bool,
}

pub(crate) fn plugin(app: &mut App) {
    if app.is_plugin_added::<GizmoPlugin>() {
        app.init_gizmo_group::<StandeeGizmos>()
            .add_systems(PostUpdate, draw.after(StandeeSystems::Plan));
    }
}

fn draw(mut gizmos: Gizmos<StandeeGizmos>, plans: Res<ShadowPlans>, inputs: Res<PlanInputs>) {
    if gizmos.config_ext.maps {
        let clip_from_cube =
            Mat4::from_translation(Vec3::Z / 2.0) * Mat4::from_scale(vec3(2.0, 2.0, 1.0));
        for (_, map) in plans.views.values().flat_map(|view| view.drawn_maps()) {
            let world_from_clip = Mat4::from_cols_array_2d(&map.clip_from_world()).inverse();
            match map.role() {
                Role::Sun { .. } => gizmos.cube(world_from_clip * clip_from_cube, LIME),
                Role::Unique { .. } | Role::Seen { .. } => {
                    gizmos.cube(world_from_clip * clip_from_cube, ORANGE)
                }
                _ => {}
            }
        }
    }
    if gizmos.config_ext.foci {
        for (character, _) in &inputs.characters {
            let (center, radius) = character.focus.bounding_sphere();
            if let Focus::Bounds(bounds) = character.focus {
                let size = 2.0 * Vec3::from(bounds.half_size());
                gizmos.cube(Transform::from_translation(center.into()).with_scale(size), YELLOW);
            } else {
                gizmos.sphere(Vec3::from(center), radius, YELLOW);
            }
        }
    }
}
