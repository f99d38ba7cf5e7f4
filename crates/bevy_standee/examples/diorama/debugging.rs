//! Keys that change the shadows, and show how they are made.

use bevy::prelude::*;
use bevy_standee::StandeeGizmos;
use bevy_standee::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (adjust_shadows, adjust_view));
}

fn adjust_shadows(keys: Res<ButtonInput<KeyCode>>, mut shadow: Single<&mut SunShadow>) {
    if keys.just_pressed(KeyCode::KeyF) {
        shadow.filter = match shadow.filter {
            Filter::Soft => Filter::Hard,
            Filter::Hard => Filter::Pcss,
            _ => Filter::Soft,
        };
    }
    if keys.just_pressed(KeyCode::KeyP) {
        shadow.pixel_grid = shadow.pixel_grid.xor(Some(16.0));
    }
}

fn adjust_view(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    camera: Single<(Entity, Option<&ShadowDebugView>), With<Camera>>,
    mut gizmos: ResMut<GizmoConfigStore>,
) {
    let (camera, view) = *camera;
    if keys.just_pressed(KeyCode::KeyV) {
        commands.entity(camera).insert(match view {
            None | Some(ShadowDebugView::Off) => ShadowDebugView::Shadow,
            Some(ShadowDebugView::Shadow) => ShadowDebugView::Coverage,
            _ => ShadowDebugView::Off,
        });
    }
    gizmos.config_mut::<StandeeGizmos>().1.maps ^= keys.just_pressed(KeyCode::KeyG);
}
