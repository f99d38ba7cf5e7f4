//! What the shadows cost, as Bevy diagnostics. Counts are summed over cameras and suns.

use bevy::diagnostic::{Diagnostic, DiagnosticPath, Diagnostics, RegisterDiagnostic};
use bevy::prelude::*;

use crate::base::StandeeSystems;
use crate::plan::ShadowPlans;
use crate::sprites::{Batch, Batches, PAGE};

/// Milliseconds that the GPU spends drawing Standee's maps. It needs Bevy's
/// `RenderDiagnosticsPlugin`, and an adapter with timestamps.
pub const SHADOW_GPU_TIME: DiagnosticPath =
    DiagnosticPath::const_new("render/standee_maps/elapsed_gpu");
/// Maps drawn.
pub const MAPS: DiagnosticPath = DiagnosticPath::const_new("standee/maps");
/// MiB that the maps' texels fill.
pub const MAP_MEMORY: DiagnosticPath = DiagnosticPath::const_new("standee/map_memory");
/// Meshes that cast into maps, drawn or kept, counted once for each map.
pub const MESH_CASTERS: DiagnosticPath = DiagnosticPath::const_new("standee/mesh_casters");
/// [`Standee`](crate::Standee)s, hidden ones included.
pub const SPRITES: DiagnosticPath = DiagnosticPath::const_new("standee/sprites");
/// Batches of sprites: each is one draw in each map, and two on screen.
pub const SPRITE_BATCHES: DiagnosticPath = DiagnosticPath::const_new("standee/sprite_batches");
/// Sprites sent to the GPU, because they or their neighbours changed.
pub const UPLOADED_SPRITES: DiagnosticPath = DiagnosticPath::const_new("standee/uploaded_sprites");

pub(crate) fn plugin(app: &mut App) {
    for path in [MAPS, MESH_CASTERS, SPRITES, SPRITE_BATCHES, UPLOADED_SPRITES] {
        app.register_diagnostic(Diagnostic::new(path));
    }
    app.register_diagnostic(Diagnostic::new(MAP_MEMORY).with_suffix(" MiB"))
        .add_systems(PostUpdate, measure.after(StandeeSystems::FindCasters));
}

fn measure(mut diagnostics: Diagnostics, plans: Res<ShadowPlans>, batches: Res<Batches>) {
    let maps = || plans.views.values().flat_map(|view| view.drawn_maps());
    let casters = plans.views.values().flat_map(|view| &view.meshes);
    let uploaded = |batch: &Batch| {
        let pages = batch.sprites.chunks(PAGE).zip(&batch.changed_pages);
        pages.map(|(page, &changed)| page.len() * usize::from(changed)).sum::<usize>()
    };
    for (path, count) in [
        (MAPS, maps().count()),
        (
            MESH_CASTERS,
            casters.map(|own| own.moving.len() + own.still().map_or(0, |still| still.len())).sum(),
        ),
        (SPRITES, batches.iter().map(Batch::sprite_count).sum()),
        (SPRITE_BATCHES, batches.iter().count()),
        (UPLOADED_SPRITES, batches.iter().map(uploaded).sum()),
    ] {
        diagnostics.add_measurement(&path, || count as f64);
    }
    let bytes: u64 = maps().map(|(_, map)| map.bytes()).sum();
    diagnostics.add_measurement(&MAP_MEMORY, || bytes as f64 / f64::from(1 << 20));
}
