//! The GPU's time over the shadow maps and the picture.

use bevy::core_pipeline::Core3d;
use bevy::core_pipeline::prepass::node::early_prepass;
use bevy::diagnostic::{DiagnosticPath, DiagnosticsStore};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::pbr::{EARLY_SHADOW_PASS, early_prepass_build_indirect_parameters, per_view_shadow_pass};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::diagnostic::{RecordDiagnostics, RenderDiagnosticsPlugin};
use bevy::render::renderer::RenderContext;
use bevy_standee::diagnostics::SHADOW_GPU_TIME;

const CASCADES: DiagnosticPath = DiagnosticPath::const_new("render/cascades/elapsed_gpu");
const PICTURE: [DiagnosticPath; 3] = [
    DiagnosticPath::const_new("render/standee_early_depth/elapsed_gpu"),
    DiagnosticPath::const_new("render/early prepass/elapsed_gpu"),
    DiagnosticPath::const_new("render/main_opaque_pass_3d/elapsed_gpu"),
];

/// Bevy doesn't time its own shadow pass, so this brackets it.
pub fn plugin(app: &mut App) {
    app.add_plugins(RenderDiagnosticsPlugin);
    let pass = per_view_shadow_pass::<EARLY_SHADOW_PASS>;
    let brackets = (
        begin_cascades.before(pass).after(early_prepass_build_indirect_parameters),
        end_cascades.after(pass).before(early_prepass),
    );
    app.sub_app_mut(RenderApp)
        .add_systems(Core3d, brackets)
        // A span must end on the thread that began it.
        .edit_schedule(Core3d, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
}

fn begin_cascades(mut context: RenderContext) {
    let recorder = context.diagnostic_recorder();
    recorder.as_deref().begin_time_span(context.command_encoder(), "cascades".into());
}

fn end_cascades(mut context: RenderContext) {
    let recorder = context.diagnostic_recorder();
    recorder.as_deref().end_time_span(context.command_encoder());
}

fn sum_ms(app: &App, paths: &[DiagnosticPath]) -> Option<f32> {
    let store = app.world().resource::<DiagnosticsStore>();
    let times = paths.iter().filter_map(|path| store.get(path)?.value());
    times.reduce(|a, b| a + b).map(|ms| ms as f32)
}

/// Bevy's cascades and Standee's maps together, a frame or two ago.
pub fn shadow_ms(app: &App) -> Option<f32> {
    sum_ms(app, &[CASCADES, SHADOW_GPU_TIME])
}

/// Any early depth and the opaque pass together, a frame or two ago.
pub fn picture_ms(app: &App) -> Option<f32> {
    sum_ms(app, &PICTURE)
}
